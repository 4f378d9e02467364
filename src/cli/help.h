#ifndef CLI_HELP_H
#define CLI_HELP_H

#include <stdio.h>

void print_help(FILE *out);

#endif
