#include "engine/sweep/digest.h"

#include "engine/sweep/inquiry.h"

static size_t matching_slots(const struct clv_trial *trial)
{
    size_t count = 0;

    for (size_t s = 0; s < trial->slot_count; s++)
        count += clv_slot_matches(trial, s);
    return count;
}

/* A digest that has not been seen to move clears nothing. */
static bool is_suspect(const struct clv_trial *trial, struct clv_suspicion *suspicion)
{
    bool is_proven = trial->block->digest_is_proven;
    bool any = suspicion->operands = !is_proven || !clv_operands_match(trial);

    for (size_t s = trial->slot_count; s--;) {
        suspicion->slots[s] = !is_proven || !clv_slot_matches(trial, s);
        /* Of a shape's two launches one is judged: the first if it alone went wrong. */
        if (trial->slots[s].is_repeated && suspicion->slots[s + 1])
            suspicion->slots[s] = false;
        any = any || suspicion->slots[s];
    }
    return any;
}

/* A device that may flush can do so or not, but seldom changes its mind. */
static clv_status try_other_flushing(struct clv_trial *trial)
{
    struct clv_block *block = trial->block;
    struct clv_block_digests first_try = trial->wanted;
    size_t matched = matching_slots(trial);

    block->expects_flushing = !block->expects_flushing;
    CLV_TRY(clv_digest_on_host(block, trial->forms, trial->form_count, &trial->wanted));
    if (matching_slots(trial) <= matched) {
        block->expects_flushing = !block->expects_flushing;
        trial->wanted = first_try;
    }
    return CLV_OK;
}

clv_status clv_verify_by_digest(struct clv_block *block)
{
    struct clv_suspicion suspicion = { 0 };
    struct clv_trial trial;

    CLV_TRY(clv_trial_start(&trial, block));
    CLV_TRY(clv_trial_finish(&trial));
    if (block->sweep->may_flush && matching_slots(&trial) < trial.slot_count)
        CLV_TRY(try_other_flushing(&trial));
    return is_suspect(&trial, &suspicion) ? clv_look_into(&trial, &suspicion) : CLV_OK;
}
