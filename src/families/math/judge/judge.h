/* The math family's screen and judge. */
#ifndef CLV_FAMILIES_MATH_JUDGE_JUDGE_H
#define CLV_FAMILIES_MATH_JUDGE_JUDGE_H

#include "families/math/judge/reference.h"
#include "sweep/sweep.h"

void clv_math_screen(const struct clv_sweep *sweep, const struct clv_lanes *lanes,
                     struct clv_findings *findings);
void clv_math_judge(const struct clv_sweep *sweep, uint32_t width, const uint64_t *operands,
                    const uint64_t *got, struct clv_ruling *ruling);

extern const char *const clv_math_remarks[];

/* One input, and what the device made of it. */
struct clv_math_evaluation {
    const struct clv_math_case *subject;
    double operands[CLV_MAX_OPERANDS];
    uint32_t zeroable;  /* a bit for each operand that may act as either zero */
    bool is_signalling; /* some operand is */
    const uint64_t *got;
};

struct clv_math_evaluation clv_math_evaluation_of(const struct clv_math_case *subject,
                                                  const uint64_t *operands, const uint64_t *got);

/* Fills in all but the legal results. The rule is CLV_UNSURE where the reference's error matters.
 * `known` is NULL, or its value for the operands as they are. */
void clv_math_rule_on(const struct clv_math_evaluation *evaluation,
                      clv_reference_function *reference, const struct clv_reference *known,
                      struct clv_ruling *ruling);

/* Adds the legal results, for a mismatch. */
void clv_math_list_legal(const struct clv_math_evaluation *evaluation, struct clv_ruling *ruling);

enum { CLV_REMARK_FLUSHED_SPECIAL, CLV_REMARK_DERIVED, CLV_REMARK_NEGATIVE_NAN, CLV_REMARK_COUNT };

#endif
