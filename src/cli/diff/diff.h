/* clverify diff */
#ifndef CLI_DIFF_DIFF_H
#define CLI_DIFF_DIFF_H

#include "results/merged.h"

enum exit_status show_differences(FILE *out, const struct merged *old, const struct merged *new);

int diff_command(int count, char **arguments);

#endif
