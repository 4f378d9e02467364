/* A sweep's kernel text. The parameters are the operands' buffers, then the outputs'; a fused
 * kernel adds the count of work-items that have work, and the selector. */
#ifndef CLV_ENGINE_SWEEP_KERNEL_H
#define CLV_ENGINE_SWEEP_KERNEL_H

#include "engine/sweep/sweep.h"

void clv_sweep_write_preamble(const struct clv_case *subject, struct clv_text *text);
void clv_sweep_write_head(const struct clv_case *subject, const struct clv_shape *shape, bool fused,
                          struct clv_text *text);
void clv_sweep_write_body(const struct clv_case *subject, const struct clv_shape *shape, bool fused,
                          struct clv_text *text);
void clv_sweep_write_call(const struct clv_case *subject, const struct clv_shape *shape,
                          struct clv_text *text);

#endif
