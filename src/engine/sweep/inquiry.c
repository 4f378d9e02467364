#include "engine/sweep/inquiry.h"

#include "engine/sweep/readback.h"

#include <string.h>

/* The digest kernel may be the faulty one, so the inputs themselves have the last word. */
static clv_status check_operands(const struct clv_trial *trial, size_t offset, bool *are_right)
{
    struct clv_block *block = trial->block;
    unsigned char piece[CLV_FULL_GRANULE];

    CLV_TRY(clv_block_prepare(block));
    for (size_t k = 0; k < block->sweep->operand_count; k++) {
        size_t start = offset * clv_operand_type(block->sweep, k)->size;

        for (size_t at = 0; *are_right && at < clv_operand_bytes(block, k); at += sizeof piece) {
            CLV_TRY(clv_buffer_read(&block->station->queue, &trial->operands[k], start + at, piece,
                                    sizeof piece));
            *are_right = !memcmp(piece, block->operands[k] + at, sizeof piece);
        }
    }
    return CLV_OK;
}

/* Judges what the slot's launch left, beside a second run from the host's inputs. The guard is
 * judged in the second run alone, since a helper kernel wrote this one. */
static clv_status look_into_slot(const struct clv_trial *trial, const struct clv_slot *slot,
                                 size_t offset, bool *is_clean)
{
    struct clv_block *block = trial->block;

    CLV_TRY(clv_block_prepare(block));
    CLV_TRY(clv_read_slot(block, slot, offset, block->first_run));
    CLV_TRY(clv_screen(block, block->first_run, NULL, is_clean));
    return clv_run_again(block, false, true);
}

/* The block has been moved to the one that starts `offset` lanes into the trial. */
static clv_status look_into_block(const struct clv_trial *trial,
                                  const struct clv_suspicion *suspicion, size_t offset,
                                  bool *found_fault)
{
    struct clv_block *block = trial->block;
    bool operands_are_right = true;

    clv_block_choose(block, trial->slots[0].shape);
    if (suspicion->operands)
        CLV_TRY(check_operands(trial, offset, &operands_are_right));
    for (size_t s = 0; s < trial->slot_count; s++) {
        const struct clv_slot *slot = &trial->slots[s];
        bool is_clean = true;

        clv_block_choose(block, slot->shape);
        if (!operands_are_right && !slot->is_repeated)
            CLV_TRY(clv_read_back_shape(block, false, false));
        if (operands_are_right && suspicion->slots[s])
            CLV_TRY(look_into_slot(trial, slot, offset, &is_clean));
        *found_fault = *found_fault || !is_clean;
    }
    return CLV_OK;
}

clv_status clv_look_into(const struct clv_trial *trial, const struct clv_suspicion *suspicion)
{
    struct clv_block *block = trial->block;
    size_t length = block->pass->schedule.block_length;
    struct clv_extent whole = block->extent;
    uint64_t key = block->key;
    bool found_fault = false;

    for (size_t offset = 0; offset < whole.count; offset += length) {
        if (whole.count > length)
            clv_block_move(block,
                           (struct clv_extent){ whole.first + offset,
                                                (size_t)clv_min(length, whole.count - offset),
                                                whole.judged });
        block->key = key; /* so that the first run's poison is known for what it is */
        CLV_TRY(look_into_block(trial, suspicion, offset, &found_fault));
    }
    if (block->digest_is_proven && !found_fault && !block->tally.count)
        atomic_fetch_add(&block->pass->false_alarms, 1);
    return CLV_OK;
}

clv_status clv_look_into_all(const struct clv_trial *trial)
{
    struct clv_suspicion suspicion = { .operands = true };

    for (size_t s = 0; s < trial->slot_count; s++)
        suspicion.slots[s] = !trial->slots[s].is_repeated;
    return clv_look_into(trial, &suspicion);
}
