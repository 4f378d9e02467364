/* clverify cts: in place of the Khronos suite's programs. */
#ifndef CLI_CTS_COMMAND_H
#define CLI_CTS_COMMAND_H

#include "cts/suites.h"

/* The first argument names the suite. */
int cts_command(int count, char **arguments);

/* `program` is what the user typed to reach it. */
int cts_program(const struct cts_suite *suite, const char *program, int count, char **arguments);

#endif
