/* Setting up the input generator for a type. */
#ifndef CLV_NUMERIC_SAMPLER_H
#define CLV_NUMERIC_SAMPLER_H

#include "numeric/portable/sample.h"
#include "numeric/type.h"

/* Most magnitudes fall in the binades 2^lowest to 2^highest, as far as the type has them, and are
 * negative too if `negative`; the rest roam the whole type. The caller sets the keys. */
struct clv_sampler clv_sampler_for(const struct clv_type_info *type, int lowest, int highest,
                                   bool negative);

/* Every binade and sign alike. */
struct clv_sampler clv_sampler_for_whole(const struct clv_type_info *type);

/* The same, without infinities and NaNs. */
struct clv_sampler clv_sampler_finite(struct clv_sampler sampler);

/* Counts up, one step for every 2^shift indices. */
struct clv_sampler clv_sampler_in_order(uint32_t shift);

#endif
