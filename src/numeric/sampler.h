/* A type's edges, and how its samples are drawn. */
#ifndef CLV_NUMERIC_SAMPLER_H
#define CLV_NUMERIC_SAMPLER_H

#include "numeric/portable/sample.h"
#include "numeric/type.h"

/* Zero is an empty list. Running out of memory is remembered, so check once, at the end. */
struct clv_values {
    uint64_t *bits;
    size_t count;
    bool failed;
};

void clv_values_add(struct clv_values *values, uint64_t bits);
void clv_values_free(struct clv_values *values);

/* Adds `magnitude` with each sign that the type has, if it is within the type's range. */
void clv_add_signed(struct clv_values *values, const struct clv_type_info *type,
                    uint64_t magnitude);

/* The same, and its two neighbours. */
void clv_add_around(struct clv_values *values, const struct clv_type_info *type,
                    uint64_t magnitude);

/* Zeros, ones, limits, and for a floating type infinities, NaNs of each kind and subnormals. */
void clv_add_type_edges(struct clv_values *values, const struct clv_type_info *type);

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
