/* A family that is not lane-wise: a table of cases, a function that makes their jobs, and one that
 * checks each job's outputs. Each job runs twice, on different poison. */
#ifndef CLV_ENGINE_JOB_FAMILY_H
#define CLV_ENGINE_JOB_FAMILY_H

#include "engine/job.h"

/* Asks for one of a case's jobs. The same request must always give the same job. */
struct clv_job_request {
    struct clv_case *subject; /* for its settings, and to say what it needs */
    const void *row;          /* of the table */
    clv_type type;            /* the case's, if its row has types */
    uint64_t number;          /* from 0 */
    uint64_t key;             /* for clv_random() */
    size_t largest_group;     /* that its kernel and the caps allow; no text may depend on it */
    bool needs_contents;      /* else the arguments need not be filled in */

    /* The job's kernel, unless it has a program of its own. Neighbouring jobs that have the same
     * text share one. */
    struct clv_text preamble, parameters, body;
    const char *variant;   /* a static string; "plain" at first */
    bool is_absent;        /* the device lacks what this one job needs, so it is passed over */
    const char *attribute; /* NULL, or a static string */
    const char *optional_feature_probe; /* NULL, or makes it an optional variant with that probe */
};

struct clv_job_check;

/* A case for each type in the set, named NAME_TYPE. With none, the row is one case. */
struct clv_typed_row {
    const char *name;
    uint32_t types; /* a bit for each clv_type */
};

enum {
    CLV_EVERY_TYPE = (2 << CLV_DOUBLE) - (1 << CLV_CHAR),
    CLV_EVERY_INTEGER = (2 << CLV_ULONG) - (1 << CLV_CHAR)
};

struct clv_job_family {
    struct clv_family base;
    const void *rows; /* each begins with the case's name, as a `const char *` */
    size_t row_size, row_count;
    bool has_types; /* then each row begins as a clv_typed_row does */

    /* Says what a case needs beside its type, or skips it. May be NULL. */
    void (*require)(struct clv_case *subject, const void *row, clv_type type);

    /* Calls clv_job_begin(), or leaves the job empty if the case has no more. */
    clv_status (*make_job)(struct clv_job_request *request, struct clv_job *job);
    void (*check)(const struct clv_job_request *request, const struct clv_job *job,
                  struct clv_job_check *check);

    /* For a reproducer whose right answer depends on the driver: writes `expected->code`, unless
     * the mismatch's own values will do. Its place is in `expected` already. May be NULL. */
    void (*write_check)(const struct clv_job_request *request, const struct clv_job *job,
                        struct clv_expected *expected);
};

/* The element of an output must be `bits`, where any NaN stands for all. */
void clv_expect(struct clv_job_check *check, size_t argument, size_t element, uint64_t bits);

/* The same, with more to say. */
struct clv_expected_element {
    size_t argument, element;
    uint64_t bits;
    uint64_t others[CLV_MAX_EXPECTED - 1]; /* that are legal too */
    uint32_t other_count;
    bool is_range;         /* so is any float from the first of those to the second */
    uint64_t ignored_bits; /* they are zero in each legal result */
    uint32_t only_run;     /* 0 for both, or 1 or 2 where the runs need not agree */
    clv_rule rule;         /* none, or the one that any fault here comes under */
    uint32_t width, lane;  /* by default a scalar */
};

/* The format tells what was computed. It is only written for a mismatch. */
void clv_expect_from(struct clv_job_check *check, struct clv_expected_element expectation,
                     const char *format, ...) CLV_PRINTF(3, 4);

/* True if both runs gave these bits, and then the element counts as judged. Otherwise it is still
 * to be expected. This saves working out what else is legal. */
bool clv_has_bits(struct clv_job_check *check, size_t argument, size_t element, uint64_t bits);

/* Judges what is no element, and is legal unless `detail` says what is wrong. `place` orders the
 * job's mismatches. */
void clv_judge(struct clv_job_check *check, clv_rule rule, size_t place, const char *call,
               const char *detail);

/* Zeros that last until the check returns; NULL if memory is short, which makes the case an error.
 */
void *clv_check_allocate(struct clv_job_check *check, size_t count, size_t size);
void clv_check_lacks_memory(struct clv_job_check *check);

/* Any of the type's bits, but no signalling NaN, and nothing that the options leave undefined. */
uint64_t clv_movable_bits(const struct clv_settings *settings, clv_type type, uint64_t bits);

/* Adds a buffer of such elements, drawn from the request's key. */
clv_status clv_add_random_elements(const struct clv_job_request *request, struct clv_job *job,
                                   enum clv_direction direction, clv_type type, size_t count);

/* The table's row for a case, and the case's type or 0. */
const void *clv_job_row(const struct clv_family *family, size_t row, clv_type *type);

size_t clv_count_job_cases(const struct clv_family *family);
void clv_name_job_case(const struct clv_family *family, size_t row, struct clv_text *name);
void clv_describe_job_case(const struct clv_family *family, size_t row, struct clv_case *subject);

/* The first designators of a clv_job_family. */
#define CLV_JOB_FAMILY(family_name, table)                                                         \
    .base.name = (family_name), .base.case_size = sizeof(struct clv_case),                         \
    .base.count = clv_count_job_cases, .base.name_case = clv_name_job_case,                        \
    .base.describe = clv_describe_job_case, .rows = (table), .row_size = sizeof *(table),          \
    .row_count = CLV_COUNT_OF(table)

#endif
