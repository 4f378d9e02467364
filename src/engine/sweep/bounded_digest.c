#include "engine/sweep/bounded_digest.h"

#include "engine/sweep/gauge.h"
#include "engine/sweep/inquiry.h"
#include "engine/sweep/readback.h"

#include <string.h>

/* The first width's two launches. */
enum { FIRST, REPEAT };

/* The first is in doubt, and the second has another digest. If only its guard differs, a fresh run
 * is the judge of that. */
static clv_status judge_both_launches(const struct clv_trial *trial)
{
    struct clv_block *block = trial->block;
    bool are_equal = true;

    CLV_TRY(clv_read_slot(block, &trial->slots[REPEAT], 0, block->second_run));
    for (size_t k = 0; k < block->sweep->output_count; k++)
        are_equal &= !memcmp(block->expected[k], block->second_run[k], clv_output_bytes(block, k));
    return are_equal ? clv_run_again(block, false, true)
                     : clv_tally_gauged(block, CLV_RERUN_ON_SAME_POISON);
}

static clv_status read_guards(struct clv_block *block, const struct clv_slot *slot, bool *are_whole)
{
    unsigned char got[CLV_GUARD_BYTES], wanted[CLV_GUARD_BYTES];

    *are_whole = true;
    for (size_t k = 0; k < block->sweep->output_count; k++) {
        CLV_TRY(clv_buffer_read(&block->station->queue, &slot->outputs[k],
                                clv_output_bytes(block, k), got, sizeof got));
        clv_write_guard(wanted, clv_block_poison(block, slot->shape, k, false));
        *are_whole &= !memcmp(got, wanted, sizeof got);
    }
    return CLV_OK;
}

/* Makes the slot's results the expected ones, and tallies them. A helper kernel wrote this guard,
 * so a broken one is judged in a fresh run. */
static clv_status gauge_slot(struct clv_block *block, const struct clv_slot *slot,
                             bool *guards_whole)
{
    bool is_clean;

    CLV_TRY(clv_read_slot(block, slot, 0, block->first_run));
    CLV_TRY(read_guards(block, slot, guards_whole));
    CLV_TRY(clv_screen(block, block->first_run, NULL, &is_clean));
    return is_clean && *guards_whole ? clv_judge_one_run(block) : clv_run_again(block, false, true);
}

/* Vectors often agree with each other where they differ from scalars, so each of these stands for
 * the next too, provided that the digest kernel got the first width's digest right. */
static clv_status gauge_other_slots(const struct clv_trial *trial, size_t from)
{
    struct clv_block *block = trial->block;
    size_t latest = 0;
    bool may_stand = false;

    for (size_t s = from; s < trial->slot_count; s++) {
        if (clv_slot_matches(trial, s))
            continue;
        clv_block_choose(block, trial->slots[s].shape);
        if (may_stand && clv_slot_matches(trial, FIRST) && clv_slots_are_alike(trial, latest, s)) {
            CLV_TRY(clv_judge_one_run(block));
            continue;
        }
        CLV_TRY(gauge_slot(block, &trial->slots[s], &may_stand));
        latest = s;
    }
    return CLV_OK;
}

/* A slot with the first one's digest has its faults, and shows that those were no accident. */
static clv_status gauge_slots(const struct clv_trial *trial)
{
    struct clv_block *block = trial->block;
    bool is_clean;

    clv_block_choose(block, trial->slots[FIRST].shape);
    CLV_TRY(clv_screen(block, block->expected, NULL, &is_clean));
    for (size_t s = REPEAT; s < trial->slot_count; s++) {
        clv_block_choose(block, trial->slots[s].shape);
        if (clv_slot_matches(trial, s))
            CLV_TRY(clv_judge_one_run(block));
    }
    if (is_clean || clv_slot_matches(trial, REPEAT))
        return gauge_other_slots(trial, REPEAT);
    clv_block_choose(block, trial->slots[REPEAT].shape);
    CLV_TRY(judge_both_launches(trial));
    return gauge_other_slots(trial, REPEAT + 1);
}

clv_status clv_gauge_by_digest(struct clv_block *block)
{
    struct clv_trial trial;

    CLV_TRY(clv_trial_start(&trial, block));
    CLV_TRY(clv_read_slot(block, &trial.slots[FIRST], 0, block->expected));
    block->has_expected = true;
    CLV_TRY(clv_trial_finish(&trial));
    return block->digest_is_proven && clv_operands_match(&trial) ? gauge_slots(&trial)
                                                                 : clv_look_into_all(&trial);
}
