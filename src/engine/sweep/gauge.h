/* Judging under an error bound. Each distinct chunk of results goes through the family's screen
 * once; a later shape that gives the same results has the same faults. So a fault that is
 * everywhere costs little more than none. */
#ifndef CLV_ENGINE_SWEEP_GAUGE_H
#define CLV_ENGINE_SWEEP_GAUGE_H

#include "engine/sweep/chunk.h"

/* A bit for each rule that earlier blocks have failed the case on at this width, with all the
 * mismatches that will be kept. */
uint32_t clv_known_floods(const struct clv_block *block);

/* Makes `got` the chunk's expected results, with the rule that each breaks. True if it takes a
 * second run to be sure of them. `confirmed` starts as zero in each share. */
bool clv_gauge_first_run(struct clv_chunk *chunk, unsigned char *const *got, uint32_t *confirmed);

/* What the block's second_run holds. */
enum clv_rerun {
    CLV_NO_RERUN,
    CLV_RERUN_ON_OTHER_POISON,
    CLV_RERUN_ON_SAME_POISON /* but for the top bits */
};

/* Tallies the faults of the block's gauged results. */
clv_status clv_tally_gauged(struct clv_block *block, enum clv_rerun rerun);

#endif
