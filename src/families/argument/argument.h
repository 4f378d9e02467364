/* The family "argument": how values reach a kernel, by argument, by pointer or from program scope.
 */
#ifndef CLV_FAMILIES_ARGUMENT_H
#define CLV_FAMILIES_ARGUMENT_H

#include "engine/job_family.h"

extern const struct clv_job_family clv_argument_family;

/* Every job has two work-groups of two, where the device allows. */
enum { CLV_ARGUMENT_ITEMS = 4 };

/* One job. The same code writes its kernel and, given a `check`, judges what that shows. Its output
 * is its last argument, and `i` is the global id. */
struct clv_argument_job {
    struct clv_job_request *request;
    struct clv_job *job;
    struct clv_job_check *check;
    uint32_t form; /* the row's */
    size_t words;  /* that each work-item has shown so far; none if there is no such job */
};

typedef void clv_argument_jobs(struct clv_argument_job *own);

/* In values.c. */
clv_argument_jobs clv_values_by_value, clv_many_arguments;

/* In structs.c, with bits for the form. */
clv_argument_jobs clv_struct_arguments;

enum {
    CLV_NESTED = 1,
    CLV_PACKED = 2,
    CLV_ALIGNED = 4,
    CLV_UNIONS = 8,
    CLV_IN_GLOBAL_BUFFER = 16,
    CLV_IN_CONSTANT_BUFFER = 32,
    CLV_MODIFIED = 64
};

/* In pointers.c. The form of the last is one of these. */
clv_argument_jobs clv_local_pointers, clv_constant_pointers, clv_null_pointers,
    clv_program_constants, clv_program_pointers, clv_program_variables, clv_generic_pointers;

enum { CLV_TO_GLOBAL, CLV_TO_LOCAL, CLV_TO_PRIVATE, CLV_GET_FENCE, CLV_ANY_SPACE };

/* Each adds to a text, unless the job is being checked. A parameter ends in a comma. */
void clv_add_preamble(const struct clv_argument_job *own, const char *format, ...) CLV_PRINTF(2, 3);
void clv_add_parameter(const struct clv_argument_job *own, const char *format, ...)
    CLV_PRINTF(2, 3);
void clv_add_line(const struct clv_argument_job *own, const char *format, ...) CLV_PRINTF(2, 3);

/* Adds an argument with these bytes: a value, or else a buffer. */
void clv_pass(const struct clv_argument_job *own, enum clv_argument_kind kind, const void *bytes,
              size_t size);

/* A scalar expression must have the bits; with the second, each work-item's own. */
void clv_show(struct clv_argument_job *own, clv_type type, uint64_t bits, const char *format, ...)
    CLV_PRINTF(4, 5);
void clv_show_each(struct clv_argument_job *own, clv_type type,
                   const uint64_t bits[CLV_ARGUMENT_ITEMS], const char *expression);

#endif
