/* One folding case: its literals, and where their results lie. */
#ifndef CLV_FAMILIES_FOLDING_LITERALS_H
#define CLV_FAMILIES_FOLDING_LITERALS_H

#include "engine/engine.h"
#include "engine/reproducer.h"
#include "sweep/sweep.h"

struct clv_folding_case {
    struct clv_case base;
    struct clv_sweep *origin;
    struct clv_values literals; /* one value for each operand of each lane */
    uint64_t first_index;       /* of the first lane */
    size_t lane_count;          /* the last vector of a width repeats earlier lanes if need be */
    size_t lanes_per_input;     /* more than 1 for given inputs */
};

/* Chooses the edges whose results are defined, or takes the given inputs. */
clv_status clv_choose_literals(struct clv_folding_case *subject);

/* Sets those that the literals go past. */
void clv_find_folding_level_ends(const struct clv_folding_case *subject,
                                 uint64_t ends[CLV_LOWER_LEVELS]);
uint64_t clv_literal(const struct clv_folding_case *subject, size_t operand, size_t lane);

/* The origin's plain shape for a width, or NULL if the folding shape leaves that width out. A shape
 * of width 0 has them all. */
const struct clv_shape *clv_folded_shape(const struct clv_folding_case *subject,
                                         const struct clv_shape *shape, size_t place);

/* A width's calls: how many there are, and the lane at which each starts. */
size_t clv_folded_calls(const struct clv_folding_case *subject, uint32_t width);
size_t clv_folded_lane(const struct clv_folding_case *subject, uint32_t width, size_t call);
uint32_t clv_results_per_call(const struct clv_folding_case *subject, uint32_t width);

/* The kernel's one buffer has a region of this many 64-bit words for each width and output. */
size_t clv_region_words(const struct clv_folding_case *subject);
size_t clv_region_start(const struct clv_folding_case *subject, uint32_t width, size_t output);

void clv_folding_write_body(const struct clv_case *subject, const struct clv_shape *shape,
                            bool fused, struct clv_text *text);
clv_status clv_folding_make_reproducer(const struct clv_case *subject,
                                       const struct clv_shape *shape, const clv_mismatch *mismatch,
                                       struct clv_job *job, struct clv_expected *expected);
clv_status clv_folding_run(struct clv_case *subject, struct clv_engine *engine);

#endif
