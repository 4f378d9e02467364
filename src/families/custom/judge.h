/* Holding results to the harness's reference. */
#ifndef CLV_FAMILIES_CUSTOM_JUDGE_H
#define CLV_FAMILIES_CUSTOM_JUDGE_H

#include "families/custom/case.h"

void clv_custom_screen(const struct clv_sweep *sweep, const struct clv_lanes *lanes,
                       struct clv_findings *findings);
void clv_custom_judge(const struct clv_sweep *sweep, uint32_t width, const uint64_t *operands,
                      const uint64_t *got, struct clv_ruling *ruling);

#endif
