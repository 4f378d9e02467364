/* The Khronos suite's programs, their tests, and the cases that stand in for each test. */
#ifndef CLI_CTS_SUITES_H
#define CLI_CTS_SUITES_H

#include "json.h"

#define CTS_PROGRAM_PREFIX "test_"

struct cts_order;

/* What to run for one test. Both lists hold names of cases, and may be empty. */
struct cts_work {
    json_t *plain;
    json_t *relaxed;         /* with -cl-fast-relaxed-math */
    bool is_edges_only;      /* at the level smoke, whatever the flags */
    bool ignores_zero_signs; /* under --waive beyond-cts */
    bool is_unsupported;     /* nothing here does what it does */
};

struct cts_suite {
    const char *name;         /* its program is test_NAME */
    const char *letters;      /* its own flags of one letter */
    const char *const *tests; /* ends with NULL */
    bool takes_numbers;       /* START [COUNT], widths and a wimpy factor */
    bool names_cases;         /* its arguments name cases within its one test */
    bool is_exhaustive;       /* by default */
    uint64_t wimpy_inputs;    /* before the factor divides them */
    uint64_t wimpy_factor;
    /* Complains about an order that names nothing. */
    bool (*choose)(struct cts_work *work, const struct cts_order *order, size_t test);
};

/* NULL if there is none. The name may start with test_. */
const struct cts_suite *find_cts_suite(const char *name);

#endif
