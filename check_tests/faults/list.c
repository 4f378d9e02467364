/* Prints the table of faults as JSON Lines, for the tests and the benchmark. */
#include "layer/fault.h"

#include <stdio.h>

static void print_field(const char *key, const char *value, const char *otherwise)
{
    printf(", \"%s\": \"%s\"", key, value ? value : otherwise);
}

int main(void)
{
    for (const struct fault *fault = faults; fault < faults + fault_count; fault++) {
        printf("{\"name\": \"%s\"", fault->name);
        print_field("effect", fault->effect, "");
        print_field("trigger", fault->trigger, "");
        print_field("fails", fault->fails, "");
        print_field("neighbours", fault->neighbours, "");
        print_field("verdict", fault->verdict, "fail");
        print_field("rules", fault->rules, fault->verdict ? "" : "value");
        print_field("level", fault->level, "smoke");
        print_field("widths", fault->widths, "");
        print_field("options", fault->options, "");
        print_field("driver", fault->driver, "pocl");
        print_field("builtin", fault->builtin, "");
        puts("}");
    }
    return ferror(stdout);
}
