/* A location's first value and operands: a function of the seed, the case and the location. */
#ifndef CLV_ENGINE_CONTENTION_DRAW_H
#define CLV_ENGINE_CONTENTION_DRAW_H

#include "engine/contention/contest.h"
#include "engine/contention/layout.h"

/* The lone work-item tries each edge as an operand on each edge as a first value. */
enum { CLV_EDGE_CALLS = CLV_CONTEST_EDGES * CLV_CONTEST_EDGES };

/* One launch of one shape. */
struct clv_heat {
    const struct clv_contest *contest;
    const struct clv_shape *shape;
    struct clv_arrangement plan;
    uint32_t round;
};

static inline const struct clv_operation *clv_heat_operation(const struct clv_heat *heat)
{
    return heat->contest->rules->operation(heat->contest, heat->shape);
}

/* One form for all the bits that the heat's operation counts as the same. */
static inline uint64_t clv_heat_fold(const struct clv_heat *heat, uint64_t bits)
{
    return clv_domain_fold(clv_heat_operation(heat)->domain, clv_type_info(heat->contest->type),
                           bits);
}

struct clv_script {
    uint64_t first;
    uint64_t last; /* folded, after the calls in order of rank */
    struct clv_operands operands[CLV_LARGEST_CROWD];
};

void clv_draw_script(const struct clv_heat *heat, uint32_t cell, struct clv_script *script);

#endif
