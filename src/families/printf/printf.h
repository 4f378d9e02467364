/* The family "printf": what it prints, and what it returns. */
#ifndef CLV_FAMILIES_PRINTF_H
#define CLV_FAMILIES_PRINTF_H

#include "engine/job_family.h"

extern const struct clv_job_family clv_printf_family;

enum { CLV_MOST_LINES = 64, CLV_PRINTF_ELEMENTS = CLV_MOST_LINES * CLV_MAX_LANES };

/* One job's calls, each of which prints one line. */
struct clv_printing {
    const struct clv_job_request *request;
    clv_type type;                          /* of `in`, the kernel's input */
    uint64_t elements[CLV_PRINTF_ELEMENTS]; /* its bits */
    size_t element_count;
    struct clv_text calls, patterns; /* a line for each; pattern.h has the patterns' form */
    bool is_literal;
};

/* In numbers.c. Each adds no line past the case's last job. `number` counts from 0. */
void clv_print_scalars(struct clv_printing *printing, uint64_t number);
void clv_print_vectors(struct clv_printing *printing, uint64_t number);

/* Whether %g prints a finite value as %f does, and not as %e. `precision` is -1 if there is none,
 * and becomes that conversion's. */
bool clv_general_is_fixed(double value, int *precision);

#endif
