/* Judging one location of a finished launch, and telling what broke. */
#ifndef CLV_ENGINE_CONTENTION_JUDGE_H
#define CLV_ENGINE_CONTENTION_JUDGE_H

#include "engine/contention/draw.h"
#include "engine/contention/history.h"

/* The calls are in order of rank. */
struct clv_location {
    uint32_t cell;
    struct clv_script script;
    uint64_t last;
    struct clv_call calls[CLV_LARGEST_CROWD];
    uint64_t reports[CLV_LARGEST_CROWD]; /* under CLV_FORM_REPORTS */
    uint32_t first_poisoned; /* the first call with poison for an output, or UINT32_MAX */
    struct clv_finding finding;
};

/* Of a compare-exchange: whether it found the value that it expected. An operation of one operand
 * is a loop of them, which must end in success. */
bool clv_is_due_to_succeed(const struct clv_heat *heat, const struct clv_location *location,
                           uint32_t rank);

/* Fills in all of `location` but its cell, from the kernel's two outputs. */
clv_status clv_judge_location(const struct clv_heat *heat, const void *cells, const void *olds,
                              struct clv_scratch *scratch, struct clv_location *location);

/* Counts the location's finding as a mismatch under `rule`. */
clv_status clv_report_location(const struct clv_heat *heat, const struct clv_location *location,
                               enum clv_rule rule);

#endif
