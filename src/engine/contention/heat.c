#include "engine/contention/heat.h"

#include "engine/contention/kernel.h"
#include "engine/contention/meeting.h"

#include <string.h>

static void write_inputs(const struct clv_heat *heat, const struct clv_exchange *exchange)
{
    const struct clv_arrangement *plan = &heat->plan;
    uint32_t size = clv_type_size(heat->contest->type), sharers = clv_sharers(plan);
    void *operands = exchange->images[CLV_HEAT_OPERANDS];
    struct clv_script script;

    for (uint32_t cell = 0; cell < clv_cell_count(plan); cell++) {
        const struct clv_operands *next = script.operands;
        uint32_t first = clv_first_call(plan, cell);

        clv_draw_script(heat, cell, &script);
        clv_store(exchange->images[CLV_HEAT_CELLS], size, cell, script.first);
        for (uint32_t step = 0; step < plan->stay; step++) {
            for (uint32_t sharer = 0; sharer < sharers; sharer++, next++) {
                size_t call = first + step * plan->items + sharer * plan->lanes;

                clv_store(operands, size, 2 * call, next->x);
                clv_store(operands, size, 2 * call + 1, next->y);
            }
        }
    }
    memset(exchange->images[CLV_HEAT_MEETING], 0, exchange->sizes[CLV_HEAT_MEETING]);
}

static clv_status launch_kernel(const struct clv_heat *heat, uint32_t patience,
                                struct clv_exchange *exchange)
{
    const struct clv_arrangement *plan = &heat->plan;
    struct clv_launch launch = { .items = plan->items, .group = plan->group };

    clv_exchange_add_arguments(exchange, &launch);
    CLV_ARGUMENT(&launch, plan->steps);
    CLV_ARGUMENT(&launch, plan->stay);
    CLV_ARGUMENT(&launch, plan->lanes);
    CLV_ARGUMENT(&launch, plan->team);
    CLV_ARGUMENT(&launch, patience);
    if (clv_takes_local_memory(heat->contest, heat->shape))
        clv_add_argument(&launch, (size_t)clv_span(plan) * clv_type_size(heat->contest->type),
                         NULL);
    return clv_exchange_launch(exchange, heat->shape, &launch);
}

static clv_status run_from(const struct clv_heat *heat, uint32_t patience, cl_int arrivals,
                           struct clv_exchange *exchange)
{
    size_t size = clv_type_size(heat->contest->type);
    size_t buffers_in_use = patience ? CLV_HEAT_BUFFERS : CLV_HEAT_MEETING;

    exchange->count = CLV_HEAT_BUFFERS;
    exchange->sizes[CLV_HEAT_CELLS] = size * clv_cell_count(&heat->plan);
    exchange->sizes[CLV_HEAT_OPERANDS] = 2 * size * clv_call_count(&heat->plan);
    exchange->sizes[CLV_HEAT_OLDS] =
        size * clv_outputs_a_call(heat->shape) * clv_call_count(&heat->plan);
    exchange->sizes[CLV_HEAT_MEETING] = CLV_MEETING_WORDS * sizeof(cl_uint);
    CLV_TRY(clv_exchange_open(exchange));
    write_inputs(heat, exchange);
    ((cl_int *)exchange->images[CLV_HEAT_MEETING])[CLV_MEETING_ARRIVALS] = arrivals;
    for (size_t i = 0; i < buffers_in_use; i++)
        CLV_TRY(clv_exchange_send(exchange, i));
    CLV_TRY(launch_kernel(heat, patience, exchange));
    for (size_t i = 0; i < buffers_in_use; i++)
        if (i != CLV_HEAT_OPERANDS)
            CLV_TRY(clv_exchange_fetch(exchange, i));
    return CLV_OK;
}

clv_status clv_run_heat(const struct clv_heat *heat, uint32_t patience,
                        struct clv_exchange *exchange)
{
    return run_from(heat, patience, 0, exchange);
}

clv_status clv_try_patience(const struct clv_heat *heat, uint32_t patience,
                            struct clv_exchange *exchange, bool *gave_up)
{
    CLV_TRY(run_from(heat, patience, CLV_NEVER_MEETS, exchange));
    *gave_up = !clv_pair_met(exchange->images[CLV_HEAT_MEETING]);
    return CLV_OK;
}
