/* A call as programs write it. From the level quick up, these variants run on the edges and a small
 * sample, as a scalar and at one vector width. */
#ifndef CLV_SWEEP_SURROUNDINGS_H
#define CLV_SWEEP_SURROUNDINGS_H

#include "engine/reproducer.h"
#include "sweep/inputs.h"

/* In literals.c: a variant for each operand and each value that compilers treat specially, in which
 * that operand is a literal. */

void clv_add_literal_variants(struct clv_sweep *sweep);

/* CLV_MAX_OPERANDS if it has none. */
size_t clv_literal_operand(const struct clv_variant *variant);
void clv_write_literal_operand(const struct clv_sweep *sweep, const struct clv_variant *variant,
                               struct clv_text *text);

/* In uses.c: the variant "used", whose kernel also widens and compares the result, takes its size,
 * counts how often each argument is evaluated, and then does ordinary arithmetic. */

void clv_add_used_variants(struct clv_sweep *sweep);

/* The type of the kernel's last buffer, `uses`. */
clv_type clv_use_type(const struct clv_sweep *sweep);
bool clv_widens_to_double(const struct clv_sweep *sweep);

/* The statements before the body, after its stores, and after the body. A fused kernel has the
 * first and the last only once. The counters are nx, ny, nz and ni. */
void clv_declare_uses(const struct clv_sweep *sweep, struct clv_text *text);
void clv_write_last_uses(const struct clv_case *subject, const struct clv_variant *variant,
                         struct clv_text *text);
void clv_write_uses(const struct clv_sweep *sweep, const struct clv_variant *variant,
                    struct clv_text *text);
clv_status clv_verify_uses(struct clv_engine *engine, const struct clv_inputs *inputs);
clv_status clv_make_use_reproducer(const struct clv_sweep *sweep, const struct clv_variant *variant,
                                   const clv_mismatch *mismatch, struct clv_job *job,
                                   struct clv_expected *expected);

/* The main variants that these are made from: the scalar one, and the one of width 4 or else the
 * narrowest vector. Either is NULL if the case or the level lacks it. */
void clv_find_models(const struct clv_sweep *sweep, const struct clv_variant *models[2]);

#endif
