/* A sweep's inputs. Each is a function of the seed, the case and its index, and lies in lane
 * index % width. A level, a range or a cap only chooses among the indices. */
#ifndef CLV_SWEEP_INPUTS_H
#define CLV_SWEEP_INPUTS_H

#include "sweep/sweep.h"

enum { CLV_SMOKE_INPUTS = 6 * CLV_LANE_PERIOD };

struct clv_span {
    uint64_t first;
    uint64_t end;
};

/* Indices that one set of samplers fills. The last section goes on past its end. */
struct clv_section {
    struct clv_span span;
    struct clv_sampler samplers[CLV_MAX_OPERANDS];
};

struct clv_inputs {
    const struct clv_sweep *sweep;
    const struct clv_loops *loops;
    const clv_input *given; /* if any, each fills CLV_LANE_PERIOD indices */
    uint64_t given_count;
    struct clv_values edges;
    uint64_t edge_count;
    uint64_t edge_end;    /* the edges' arrangements come first */
    uint64_t crafted_end; /* up to here, the family makes some of the samples */
    struct clv_section sections[2];
    struct clv_span chosen[2]; /* either may be empty */
    uint64_t count;
    uint64_t level_ends[CLV_LOWER_LEVELS]; /* as in a tally */
    bool exhaustive;
};

/* The caller frees them, after a failure too. */
clv_status clv_inputs_init(struct clv_inputs *inputs, const struct clv_sweep *sweep,
                           const struct clv_loops *loops);
void clv_inputs_free(struct clv_inputs *inputs);

void clv_inputs_generate(const struct clv_inputs *inputs, size_t operand, uint64_t first,
                         size_t count, void *values);
uint64_t clv_input_at(const struct clv_inputs *inputs, size_t operand, uint64_t index);

static inline bool clv_is_in_long_run(const struct clv_inputs *inputs, uint64_t index)
{
    return inputs->chosen[1].end > inputs->chosen[1].first &&
           index >= inputs->sections[1].span.first;
}

/* The section of an index past the edges, and how many of the next `count` indices lie in it. */
const struct clv_section *clv_section_at(const struct clv_inputs *inputs, uint64_t index,
                                         size_t *count);

#endif
