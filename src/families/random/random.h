/* The family "random": a case is one generated kernel, in a program of its own. */
#ifndef CLV_FAMILIES_RANDOM_H
#define CLV_FAMILIES_RANDOM_H

#include "engine/job_family.h"
#include "families/random/generator/generator.h"

extern const struct clv_job_family clv_random_family;

enum { CLV_RULE_MISCOMPILED = CLV_RULE_FAMILY };

enum {
    CLV_LISTED_KERNELS = 64, /* of each mode; any other number may be named too */
    CLV_KERNEL_NUMBERS = 1 << 28
};

extern const char *const clv_mode_names[CLV_MODE_COUNT + 1];

struct clv_case_id clv_random_case_id(clv_random_kernel kernel);
clv_random_kernel clv_kernel_at(size_t row);
clv_status clv_find_random(const clv_random_kernel *kernel, struct clv_case_id *id);

/* In limits.c. The first reads the option `without`. The third is NULL, or says why the mode has no
 * kernels, and sets `cause`. */
clv_status clv_read_features(const char *names, uint64_t *features);
clv_status clv_find_limits(struct clv_kernel_limits *limits, const struct clv_settings *settings);
const char *clv_why_no_kernels(const struct clv_settings *settings, clv_random_mode mode,
                               clv_skip_cause *cause);

/* 0 if the default one will do. */
uint32_t clv_language_for(const struct clv_kernel_limits *limits, const struct clv_usage *usage);

/* A family whose one case is a tree that is given, such as a reduced one. It may be copied as bytes
 * to another process, which then calls clv_adopt_given_kernel(). */
struct clv_given_kernel {
    struct clv_job_family family;
    clv_random_kernel origin;
    struct clv_tree tree;
};

void clv_adopt_given_kernel(struct clv_given_kernel *given);

/* NULL for any other family. */
const struct clv_given_kernel *clv_given_kernel_of(const struct clv_family *family);

/* In case.c. */
struct clv_random_case {
    struct clv_case base;
    struct clv_case_kind kind;
    struct clv_tree tree;
    struct clv_interpretation run;
};

/* Of a case that has its tree and its interpretation. */
void clv_describe_kernel(struct clv_random_case *own, const struct clv_kernel_limits *limits);
clv_status clv_make_random_job(struct clv_job_request *request, struct clv_job *job);
void clv_check_random_job(const struct clv_job_request *request, const struct clv_job *job,
                          struct clv_job_check *check);

#endif
