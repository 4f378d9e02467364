/* Trying the rules of any case that converts one operand. */
#ifndef FAMILIES_CONVERTING_H
#define FAMILIES_CONVERTING_H

#include "base/random.h"
#include "support/fixture.h"
#include "sweep/sweep.h"

#include <inttypes.h>

static inline clv_rule rule_for(const struct clv_sweep *sweep, uint64_t x, uint64_t got)
{
    struct clv_ruling ruling = { 0 };

    sweep->rules->judge(sweep, 1, &x, &got, &ruling);
    return ruling.rule;
}

static inline void try_to_fool_the_fold(const struct clv_sweep *sweep, uint64_t x, bool flushed)
{
    const struct clv_type_info *dest = clv_type_info(sweep->outputs[0].lane);
    uint64_t in = 0, out = 0, wanted;
    const struct clv_lanes lanes = {
        .loops = clv_fastest_loops(),
        .width = 1,
        .flushed = flushed,
        .count = 1,
        .operands = { &in },
        .outputs = { &out },
    };

    clv_store(&in, clv_operand_type(sweep, 0)->size, 0, x);
    sweep->rules->expect(sweep, &lanes);
    wanted = clv_load(&out, dest->size, 0);
    for (size_t i = 0; i < 8; i++) {
        const uint64_t tries[] = { wanted,     wanted + 1,
                                   wanted - 1, wanted ^ clv_top_bit(dest),
                                   0,          clv_top_bit(dest),
                                   UINT64_MAX, clv_random(x, 0) };
        uint64_t got = tries[i] & clv_all_bits(dest);
        bool passes_filter =
            got == wanted || (sweep->canonical_rule.operands &&
                              clv_canonicalise_64(sweep->canonical_rule, x, got) == wanted);

        ASSERT_QUIETLY(!passes_filter || !rule_for(sweep, x, got),
                       "%s of 0x%" PRIx64 ": 0x%" PRIx64 " slips through", sweep->base.name, x,
                       got);
    }
}

static inline void try_to_fool_the_fold_on_edges(const struct clv_sweep *sweep)
{
    struct clv_values edges = { 0 };

    sweep->rules->list_edges(sweep, &edges);
    for (size_t e = 0; e < edges.count; e++) {
        try_to_fool_the_fold(sweep, edges.bits[e], false);
        try_to_fool_the_fold(sweep, edges.bits[e], sweep->may_flush);
    }
    clv_values_free(&edges);
}

#endif
