/* A fault: an effect with a trigger, how to plant it, and what a verifier must say of it. */
#ifndef FAULTS_FAULT_H
#define FAULTS_FAULT_H

#include "base/common.h"

enum action {
    WRONG_CODE, /* the wrapped call's `before` or `then` does it all */
    FAIL_TO_BUILD,
    ABORT_COMPILER,
    HANG_COMPILER,
    ABORT_CLOSING,
    HANG_CLOSING,
    /* These strike the launches of any program in which the fault was planted. */
    ARM_LAUNCH, /* `armed` is true in the kernel */
    DROP_LAUNCH,
    REFUSE_LAUNCH,
    STARVE_LAUNCH,
    ABORT_IN_COMPANY, /* if the program has a fused kernel */
    LOSE_CONTEXT      /* every later launch and write in the process is refused too */
};

struct fault {
    const char *name;
    const char *effect;
    const char *trigger;

    /* The case that must show it, and cases that must pass; lists have spaces between. */
    const char *fails;
    const char *neighbours;
    const char *rules;   /* all that it breaks; "value" by default */
    const char *verdict; /* "fail" by default */
    const char *level;   /* the lowest that sees it; "smoke" by default */
    const char *widths;  /* those that it strikes, if not all */
    const char *driver;  /* the one that the tests use; "pocl" by default */
    const char *options; /* more arguments that the run needs */

    /* Calls of `builtin`, a glob that leaves out a conversion's width, are wrapped where the first
     * operand's lanes are of `type`, or where the pointer operand points to `type`. The three
     * snippets are OpenCL C; docs/faults.md lists the variables that they see. */
    const char *builtin;
    const char *type;
    const char *when;
    const char *before;
    const char *then;
    const char *build_option; /* NULL, or one that the program must be built with */

    /* Or each `from` in a program becomes `to`. With `call`, `to` is the body of a macro that takes
     * the place of the function `from`, and `call` is its list of parameters. */
    const char *from;
    const char *to;
    const char *call;

    const char *kernel; /* NULL, or the start of the name of the kernel whose launches are struck */
    unsigned launch;    /* 0 for every launch, or the only one, from 1 */
    enum action action;
    bool needs_literals; /* only calls whose arguments are all literals are wrapped */
};

extern const struct fault faults[];
extern const size_t fault_count;

#endif
