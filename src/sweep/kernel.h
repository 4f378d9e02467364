/* A sweep's kernel text. The parameters are the operands' buffers, then the outputs', then any
 * `uses`; a fused kernel adds the count of work-items that have work, and the selector. */
#ifndef CLV_SWEEP_KERNEL_H
#define CLV_SWEEP_KERNEL_H

#include "sweep/sweep.h"

/* Work-items whose data fit the least local or constant memory that a device may have. */
enum { CLV_SMALL_GROUP = 8, CLV_LEAST_MEMORY = 1024 };

/* The largest work-group, up to `wanted`, that the variant's kernel can run in. */
size_t clv_variant_group(const struct clv_variant *variant, size_t wanted);

/* The elements that lie before the data, in the buffer of an operand or an output. */
size_t clv_operand_shift(const struct clv_variant *variant, size_t operand);
size_t clv_output_shift(const struct clv_variant *variant, size_t output);

void clv_sweep_write_preamble(const struct clv_case *subject, struct clv_text *text);
void clv_sweep_write_head(const struct clv_case *subject, const struct clv_variant *variant,
                          bool fused, struct clv_text *text);
void clv_sweep_write_body(const struct clv_case *subject, const struct clv_variant *variant,
                          bool fused, struct clv_text *text);
void clv_sweep_write_call(const struct clv_case *subject, const struct clv_variant *variant,
                          struct clv_text *text);

/* For a user's function. The first is as in struct clv_case_kind. The second writes its source, and
 * a function for each width that calls it lane by lane. */
bool clv_sweep_call_implementation(struct clv_case *subject, uint32_t own_widths);
void clv_write_implementation(const struct clv_sweep *sweep, struct clv_text *text);
void clv_write_implementation_call(const struct clv_sweep *sweep, uint32_t width,
                                   struct clv_text *text);

#endif
