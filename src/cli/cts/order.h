/* A command line of one of the Khronos suite's programs. */
#ifndef CLI_CTS_ORDER_H
#define CLI_CTS_ORDER_H

#include "cts/suites.h"

/* Flags for every run, in scripts that cannot be changed. */
#define CTS_FLAGS_VARIABLE "CLVERIFY_CTS_FLAGS"

/* Gives -t and -a the meaning that they had before 2026. */
#define CTS_OLD_FLAG "--before-2026"

/* The flags of `clverify run` that are passed on. Ends with NULL. */
extern const char *const cts_own_flags[];

struct cts_order {
    const struct cts_suite *suite;
    clv_case_list *catalogue; /* every case */
    json_t *names;
    json_t *own_flags; /* words for `clverify run` */
    json_t *device;    /* values for the variables that choose one */
    json_t *echo;      /* the arguments as the suite's JSON gives them, but unsorted */
    uint64_t start, count;
    size_t number_count;
    uint64_t width;   /* 0: all */
    uint64_t threads; /* 0: the default */
    uint64_t wimpy_factor;
    uint32_t toggles; /* a bit for each letter given an odd number of times */
    bool is_wimpy, is_single_threaded, is_timed, is_random, is_old;
    bool wants_help, wants_list;
};

/* `more` is the text of CTS_FLAGS_VARIABLE, or NULL. Complains about a bad command line. The caller
 * frees the order either way. */
bool cts_order_parse(struct cts_order *order, const struct cts_suite *suite, const char *more,
                     int count, char **arguments);
void cts_order_free(struct cts_order *order);

bool is_toggled(const struct cts_order *order, char letter);

/* In the suite's words and on standard output, where scripts look. Gives false. */
bool refuse_test_name(const char *name);

#endif
