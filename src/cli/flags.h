/* The flags of `clverify run`. The one table serves the parser, the help and replay commands. */
#ifndef CLI_FLAGS_H
#define CLI_FLAGS_H

#include "request.h"

/* Which replay commands need a flag. */
enum flag_reach {
    REACH_NONE,    /* it changes neither the kernels nor the inputs */
    REACH_COMPANY, /* a replay of a fault that needs the other cases */
    REACH_INPUTS,  /* a replay of the whole case */
    REACH_KERNELS  /* every replay */
};

struct flag {
    const char *name;
    const char *value_name; /* NULL for a switch */
    const char *help;
    enum flag_reach reach;
    /* Complains about a bad value. */
    bool (*apply)(const struct flag *flag, const char *value, struct request *request);
    size_t offset; /* of its field in the request */
    size_t size;
    uint32_t bit;               /* of a switch */
    const char *const *choices; /* by the field's value */
    bool may_repeat;
    const char *heading; /* in the help, of the group that starts here */
};

/* Ends with a NULL name. */
extern const struct flag flags[];

/* By the first `length` characters of `name`, which has no dashes before it. NULL if there is none.
 */
const struct flag *find_flag(const char *name, size_t length);

extern const char *const transfer_names[];

#endif
