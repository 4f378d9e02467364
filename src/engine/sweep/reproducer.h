/* A sweep's part of a reproducer. */
#ifndef CLV_ENGINE_SWEEP_REPRODUCER_H
#define CLV_ENGINE_SWEEP_REPRODUCER_H

#include "engine/sweep/sweep.h"

/* Every work-item gets the guilty vector. */
void clv_sweep_write_reproducer(const struct clv_case *subject, const struct clv_shape *shape,
                                const clv_mismatch *mismatch, struct clv_text *text);

/* The OpenCL host type that holds a type's bits: "cl_uint". */
void clv_write_bits_type(struct clv_text *text, uint32_t type);

/* `static int is_wrong(got0[, got1])`, which prints what was expected and got unless that is legal.
 * The mismatch has values. */
void clv_write_result_check(struct clv_text *text, const struct clv_sweep *sweep,
                            const clv_mismatch *mismatch);

/* A value of the output's type that is no legal result. */
uint64_t clv_reproducer_poison(const clv_mismatch *mismatch, size_t output);

#endif
