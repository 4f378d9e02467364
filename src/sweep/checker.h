/* Judging a block's results: a fast screen of the first run, then, where that finds a suspect
 * chunk, a look at each element of two runs. */
#ifndef CLV_SWEEP_CHECKER_H
#define CLV_SWEEP_CHECKER_H

#include "sweep/block.h"

/* Marks each chunk of `got` that has an illegal result, and keeps a copy of it. With `next`, a
 * variant that agrees with the current one, poisons `got` for it in the same pass. */
clv_status clv_screen(struct clv_block *block, unsigned char *const *got,
                      const struct clv_variant *next, bool *is_clean);

/* What the block's second_run holds. */
enum clv_rerun {
    CLV_NO_RERUN,
    CLV_RERUN_ON_OTHER_POISON,
    CLV_RERUN_ON_SAME_POISON /* but for the top bits */
};

/* How a sweep's results are judged: exactly, or under a bound in ULP. */
struct clv_checker {
    bool has_reference;    /* it can fill in `known` before a launch */
    uint32_t bytes_a_lane; /* of its verdicts */
    uint32_t
        shared_block_mib; /* of a block's arrays on a CPU, so that those in use fit its cache */
    uint32_t blocks_per_digest;

    /* These three may be NULL. They come before the pass, after it, and before each screen. */
    clv_status (*begin_pass)(struct clv_pass *pass);
    clv_status (*report)(struct clv_pass *pass);
    void (*begin_screen)(struct clv_block *block);

    /* Makes results that an earlier run judged legal the known ones, and sets the block's
     * was_recalled, unless they could be poison. May be NULL. */
    clv_status (*take_as_legal)(struct clv_block *block, unsigned char *const *got);

    /* True if the chunk needs a second run. `confirmed` starts as zero in each share. */
    bool (*screen_chunk)(struct clv_chunk *chunk, unsigned char *const *got, uint32_t *confirmed);

    /* Tallies what is wrong in the screened run, and in any rerun. A run that needs none may still
     * have repeated an earlier variant's faults. */
    clv_status (*tally)(struct clv_block *block, enum clv_rerun rerun);

    /* The arrays that hold the screened run's chunk from that lane, right or wrong. */
    unsigned char *const *(*screened_results)(const struct clv_block *block, size_t from);

    clv_status (*verify_by_digest)(struct clv_block *block);
};

extern const struct clv_checker clv_exact_checker, clv_ulp_checker;

const struct clv_checker *clv_checker_of(const struct clv_sweep *sweep);

static inline clv_status clv_tally_block(struct clv_block *block, enum clv_rerun rerun)
{
    return block->pass->checker->tally(block, rerun);
}

/* Whether `known` is still to be filled in by the reference. */
static inline bool clv_lacks_reference(const struct clv_block *block)
{
    return !block->has_known && block->pass->checker->has_reference;
}

void clv_write_guard(unsigned char *guard, struct clv_poison poison);

/* Tallies an overrun unless the guard is whole. */
clv_status clv_check_guard(struct clv_block *block, size_t output, const unsigned char *guard,
                           struct clv_poison poison, bool *is_whole);

#endif
