/* The input generator: a value is a function of a sampler and an index.
 *
 * Indices come in groups. A group is "like" (one sign and binade in every lane) or unlike, "wild"
 * (the type's whole range) or usual, and "cut" (runs of low zeros or ones, which make ties and
 * near-ties) or uniformly random in every bit. Making one costs more than most references, so a
 * long run of samples uses each group several times, with its random bits drawn afresh.
 */
#ifndef CLV_NUMERIC_PORTABLE_SAMPLE_H
#define CLV_NUMERIC_PORTABLE_SAMPLE_H

#ifndef __OPENCL_VERSION__
#include "numeric/portable/portable.h"
#endif

#define CLV_SAMPLE_GROUP 64

#define CLV_SAMPLE_IN_ORDER 0 /* the index itself, less its `low` lowest bits */
#define CLV_SAMPLE_INTEGER 1
#define CLV_SAMPLE_FLOAT 2
#define CLV_SAMPLE_PARTNER 3 /* a float, at times equal, adjacent or opposite to its leader's */
#define CLV_SAMPLE_INTEGER_PARTNER 4 /* the same for an integer */

/* A scale is a float's biased exponent, or the count of leading zeros in a 64-bit magnitude. */
struct clv_sampler {
    clv_u64 mode;
    clv_u64 key;
    clv_u64 leader_key;
    clv_u64 bits; /* of the type */
    clv_u64 fraction_bits;
    clv_u64 low; /* the usual scales */
    clv_u64 span;
    clv_u64 negative; /* 1 if usual values may be negative */
    clv_u64 wild_low;
    clv_u64 wild_span;
    clv_u64 wild_negative;
    clv_u64 unused_bits; /* of an integer's magnitude, into which a nudge must not carry */
    clv_u64 reuse_bits;  /* a group is used 2^reuse_bits times in a row */
};

CLV_PORTABLE int clv_sample_is_partner(clv_u64 mode)
{
    return mode == CLV_SAMPLE_PARTNER || mode == CLV_SAMPLE_INTEGER_PARTNER;
}

struct clv_sample_group {
    clv_u64 seed;
    clv_u64 low;
    clv_u64 span;
    clv_u64 negative;
    clv_u64 own_shape;    /* the bits of a shape that each lane draws for itself */
    clv_u64 shared_shape; /* and the rest */
    clv_u64 cut;          /* all ones or zero */
    clv_u64 follows;      /* 1 or 0 */
};

/* Bits of a shape: 0-15 scale, 16 sign, 17-22 cut position, 23-24 nudge, 25-27 a partner's step. */
#define CLV_SHAPE_SCALE_AND_SIGN CLV_U64(0x1ffff)

CLV_PORTABLE struct clv_sample_group clv_sample_group(struct clv_sampler sampler, clv_u64 number)
{
    struct clv_sample_group group;
    clv_u64 traits = clv_keyed(sampler.leader_key, number);
    int wild = (traits & 7) == 0;
    clv_u64 shared = (traits >> 3 & 3) == 0 ? CLV_SHAPE_SCALE_AND_SIGN : 0;

    group.follows = clv_sample_is_partner(sampler.mode) && (traits >> 5 & 3) == 0;
    group.seed = clv_keyed(group.follows ? sampler.leader_key : sampler.key, ~number);
    group.low = wild ? sampler.wild_low : sampler.low;
    group.span = wild ? sampler.wild_span : sampler.span;
    group.negative = wild ? sampler.wild_negative : sampler.negative;
    group.own_shape = ~shared;
    group.shared_shape = group.seed >> 32 & shared;
    group.cut = 0 - (traits >> 7 & 1);
    return group;
}

struct clv_sample {
    clv_u64 value; /* bits above the type's are rubbish */
    clv_u64 random_bits;
};

/* `mode` is the sampler's, passed apart so that a loop can fix it. `step` is the index within the
 * group times CLV_GOLDEN_RATIO. */
CLV_PORTABLE struct clv_sample clv_sample_lane(clv_u64 mode, struct clv_sampler sampler,
                                               struct clv_sample_group group, clv_u64 step)
{
    clv_u64 random = clv_stir(group.seed + step);
    clv_u64 shape = ((random ^ random >> 29) & group.own_shape) | group.shared_shape;
    clv_u64 scale = group.low + ((shape & 0xffff) * group.span >> 16);
    clv_u64 negative = shape >> 16 & group.negative;
    clv_u64 cut_position = shape >> 17 & (sampler.bits - 1);
    clv_u64 kept = ~(group.cut >> 1 >> cut_position);
    clv_u64 nudge = ((shape >> 23 & 1) - (shape >> 24 & 1)) & group.cut;
    clv_u64 apart = (shape >> 25 & group.follows) - (shape >> 26 & group.follows);
    clv_u64 opposite = shape >> 27 & group.follows;
    int is_integer = mode == CLV_SAMPLE_INTEGER || mode == CLV_SAMPLE_INTEGER_PARTNER;
    clv_u64 shift = is_integer ? scale : 64 - sampler.fraction_bits;
    struct clv_sample sample;

    sample.random_bits = kept >> shift;
    sample.value = (random >> shift & sample.random_bits) + nudge;
    if (mode == CLV_SAMPLE_INTEGER_PARTNER) {
        sample.value += apart;
        negative ^= opposite;
    }
    if (is_integer) {
        sample.value = ((sample.value & ~sampler.unused_bits) ^ (0 - negative)) + negative;
        return sample;
    }
    sample.value &= (CLV_U64(1) << sampler.fraction_bits) - 1;
    sample.value |= scale << sampler.fraction_bits | negative << (sampler.bits - 1);
    if (mode == CLV_SAMPLE_PARTNER) {
        sample.value += apart;
        sample.value ^= opposite << (sampler.bits - 1);
    }
    return sample;
}

/* What the random bits are changed by in one use of a group; `use` is index / CLV_SAMPLE_GROUP. */
CLV_PORTABLE clv_u64 clv_sample_redraw(struct clv_sampler sampler, clv_u64 use)
{
    return sampler.reuse_bits ? clv_stir(sampler.leader_key + use * CLV_GOLDEN_RATIO) : 0;
}

/* Unless `is_first`, `sample` is what the call for the index one group earlier left there. */
CLV_PORTABLE clv_u64 clv_sample_next(struct clv_sampler sampler, clv_u64 index,
                                     struct clv_sample *sample, int is_first)
{
    clv_u64 use = index / CLV_SAMPLE_GROUP;
    clv_u64 number = use >> sampler.reuse_bits;

    if (sampler.mode == CLV_SAMPLE_IN_ORDER)
        return index >> sampler.low;
    if (is_first || use == number << sampler.reuse_bits)
        *sample = clv_sample_lane(sampler.mode, sampler, clv_sample_group(sampler, number),
                                  index % CLV_SAMPLE_GROUP * CLV_GOLDEN_RATIO);
    return sample->value ^ (sample->random_bits & clv_sample_redraw(sampler, use));
}

#endif
