/* The math family's screen and judge. */
#ifndef CLV_FAMILIES_MATH_JUDGE_JUDGE_H
#define CLV_FAMILIES_MATH_JUDGE_JUDGE_H

#include "sweep/sweep.h"

void clv_math_screen(const struct clv_sweep *sweep, const struct clv_lanes *lanes,
                     struct clv_findings *findings);
void clv_math_judge(const struct clv_sweep *sweep, uint32_t width, const uint64_t *operands,
                    const uint64_t *got, struct clv_ruling *ruling);

extern const char *const clv_math_remarks[];

#endif
