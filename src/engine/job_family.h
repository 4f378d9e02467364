/* A family that is not lane-wise: a table of cases, a function that makes their jobs, and one that
 * checks each job's outputs. Each job runs twice, on different poison. */
#ifndef CLV_ENGINE_JOB_FAMILY_H
#define CLV_ENGINE_JOB_FAMILY_H

#include "engine/job.h"

/* Asks for one of a case's jobs. The same request must always give the same job. */
struct clv_job_request {
    struct clv_case *subject; /* for its settings, and to say what it needs */
    const void *row;          /* of the table */
    uint64_t number;          /* from 0 */
    uint64_t key;             /* for clv_random() */

    /* The job's kernel, unless it has a program of its own. Neighbouring jobs that have the same
     * text share one. */
    struct clv_text preamble, parameters, body;
    const char *variant;                /* a static string; "plain" at first */
    const char *optional_feature_probe; /* NULL, or makes it an optional variant with that probe */
};

struct clv_job_check;

struct clv_job_family {
    struct clv_family base;
    const void *rows; /* each begins with the case's name, as a `const char *` */
    size_t row_size, row_count;

    /* Calls clv_job_begin(), or leaves the job empty if the case has no more. */
    clv_status (*make_job)(struct clv_job_request *request, struct clv_job *job);
    void (*check)(const struct clv_job_request *request, const struct clv_job *job,
                  struct clv_job_check *check);
};

/* The element of an output must be `bits`, where any NaN stands for all. */
void clv_expect(struct clv_job_check *check, size_t argument, size_t element, uint64_t bits);

/* The same, with more to say of a mismatch. */
struct clv_expected_element {
    size_t argument, element;
    uint64_t bits;
    clv_rule rule;        /* none, or the one that any fault here comes under */
    uint32_t width, lane; /* by default a scalar */
};

/* The format tells what was computed. It is only written for a mismatch. */
void clv_expect_from(struct clv_job_check *check, struct clv_expected_element expectation,
                     const char *format, ...) CLV_PRINTF(3, 4);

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
