#include "engine/contention/draw.h"

#include "base/random.h"

void clv_draw_script(const struct clv_heat *heat, uint32_t cell, struct clv_script *script)
{
    const struct clv_contest *contest = heat->contest;
    const struct clv_operation *operation = clv_heat_operation(heat);
    enum clv_domain domain = operation->domain;
    const struct clv_licence licence = clv_licence_for(contest->base.settings, contest->type);
    bool is_edge = heat->plan.formation == CLV_ONE_ITEM;
    uint32_t edge = heat->round * CLV_ONE_ITEM_STEPS + cell, sharers = clv_sharers(&heat->plan);
    struct clv_turn turn = {
        .type = clv_type_info(contest->type),
        .key = clv_random(contest->base.key, clv_pack_location(&heat->plan, heat->round, cell)),
        .crowd = clv_crowd(&heat->plan),
    };

    turn.random = clv_mix(turn.key);
    turn.first = is_edge ? clv_domain_edge(domain, turn.type, edge) : operation->draw_first(&turn);
    script->first = script->last = turn.first =
        clv_domain_admit(domain, turn.type, &licence, turn.first);
    for (; turn.rank < turn.crowd; turn.rank++) {
        struct clv_operands *operands = &script->operands[turn.rank];

        turn.step = turn.rank / sharers;
        turn.random = clv_mix(turn.key + turn.rank + 1);
        if (is_edge)
            *operands =
                (struct clv_operands){ clv_domain_edge(domain, turn.type, edge / CLV_CONTEST_EDGES),
                                       turn.random };
        else
            *operands = operation->draw_operands(&turn);
        operands->x = clv_domain_admit(domain, turn.type, &licence, operands->x);
        operands->y = clv_domain_admit(domain, turn.type, &licence, operands->y);
        script->last = clv_domain_fold(domain, turn.type,
                                       operation->apply(turn.type, script->last, *operands));
    }
}
