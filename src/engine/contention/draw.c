#include "engine/contention/draw.h"

#include "base/random.h"
#include "engine/licence.h"

static uint64_t edge_at(const struct clv_type_info *type, uint32_t index)
{
    uint64_t all = clv_all_bits(type), top = clv_top_bit(type);
    uint64_t low_half = clv_low_bits(clv_bit_count(type) / 2);
    const uint64_t edges[CLV_CONTEST_EDGES] = {
        1,
        all,
        top,
        0,
        top - 1,
        top + 1,
        all / 3,
        all - all / 3,
        low_half,
        low_half + 1,
        all - low_half,
        low_half / 2 + 1,
    };

    return edges[index % CLV_CONTEST_EDGES];
}

/* Makes a normal number of a floating value whose bits a driver need not keep. */
static uint64_t admit(const struct clv_type_info *type, const struct clv_licence *licence,
                      uint64_t bits)
{
    bits &= clv_all_bits(type);
    if (clv_is_nan(type, bits) ||
        (clv_is_inf_or_nan(type, bits) && (licence->finite_only || licence->lacks_inf_nan)) ||
        (clv_is_subnormal(type, bits) && licence->may_flush) ||
        (clv_is_float_zero(type, bits) && licence->ignores_zero_sign))
        return bits ^ clv_least_normal(type);
    return bits;
}

void clv_draw_script(const struct clv_heat *heat, uint32_t cell, struct clv_script *script)
{
    const struct clv_contest *contest = heat->contest;
    const struct clv_operation *operation = contest->rules->operation(contest, heat->shape);
    const struct clv_licence licence = clv_licence_for(contest->base.settings, contest->type);
    bool is_edge = heat->plan.formation == CLV_ONE_ITEM;
    uint32_t edge = heat->round * CLV_ONE_ITEM_STEPS + cell, sharers = clv_sharers(&heat->plan);
    struct clv_turn turn = {
        .type = clv_type_info(contest->type),
        .key = clv_random(contest->base.key, clv_pack_location(&heat->plan, heat->round, cell)),
        .crowd = clv_crowd(&heat->plan),
    };

    turn.random = clv_mix(turn.key);
    turn.first = is_edge ? edge_at(turn.type, edge) : operation->draw_first(&turn);
    script->first = script->last = turn.first = admit(turn.type, &licence, turn.first);
    for (; turn.rank < turn.crowd; turn.rank++) {
        struct clv_operands *operands = &script->operands[turn.rank];

        turn.step = turn.rank / sharers;
        turn.random = clv_mix(turn.key + turn.rank + 1);
        if (is_edge)
            *operands =
                (struct clv_operands){ edge_at(turn.type, edge / CLV_CONTEST_EDGES), turn.random };
        else
            *operands = operation->draw_operands(&turn);
        operands->x = admit(turn.type, &licence, operands->x);
        operands->y = admit(turn.type, &licence, operands->y);
        script->last =
            operation->apply(turn.type, script->last, *operands) & clv_all_bits(turn.type);
    }
}
