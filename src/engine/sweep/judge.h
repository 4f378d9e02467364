/* Judging a block's results: a fast screen of the first run, then, where that finds a suspect
 * chunk, a look at each element of two runs. */
#ifndef CLV_ENGINE_SWEEP_JUDGE_H
#define CLV_ENGINE_SWEEP_JUDGE_H

#include "engine/sweep/block.h"

/* Marks each chunk of `got` that has an illegal result, and keeps a copy of it. With `next`, a
 * shape that agrees with the current one, poisons `got` for it in the same pass. */
clv_status clv_screen(struct clv_block *block, unsigned char *const *got,
                      const struct clv_shape *next, bool *is_clean);

/* Tallies what is wrong in the screened run or in second_run. Needs the block's operands. */
clv_status clv_judge_both_runs(struct clv_block *block);

/* In place of that, for a run that the screen found clean. Under a bound, it may have repeated an
 * earlier shape's faults. */
clv_status clv_judge_one_run(struct clv_block *block);

void clv_write_guard(unsigned char *guard, struct clv_poison poison);

/* Tallies an overrun unless the guard is whole. */
clv_status clv_check_guard(struct clv_block *block, size_t output, const unsigned char *guard,
                           struct clv_poison poison, bool *is_whole);

#endif
