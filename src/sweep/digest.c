/* The digest path: what the host makes of the digests, under either checker. */
#include "engine/job.h"
#include "sweep/digest_run.h"
#include "sweep/paths.h"

#include <string.h>

/* What digests cannot clear is read back, and judged beside a second run from the host's inputs. */
struct suspicion {
    bool operands;
    bool slots[CLV_MOST_SLOTS];
};

/* The digest kernel may be the faulty one, so the inputs themselves have the last word. */
static clv_status check_operands(const struct clv_digest_run *digest_run, size_t offset,
                                 bool *are_right)
{
    struct clv_block *block = digest_run->block;
    unsigned char piece[CLV_FULL_GRANULE];

    CLV_TRY(clv_block_prepare(block));
    for (size_t k = 0; k < block->sweep->operand_count; k++) {
        size_t start = offset * clv_operand_type(block->sweep, k)->size;

        for (size_t at = 0; *are_right && at < clv_operand_bytes(block, k); at += sizeof piece) {
            CLV_TRY(clv_buffer_read(&block->thread_state->queue, &digest_run->operands[k],
                                    start + at, piece, sizeof piece));
            *are_right = !memcmp(piece, block->operands[k] + at, sizeof piece);
        }
    }
    return CLV_OK;
}

/* Judges what the slot's launch left, beside a second run from the host's inputs. The guard is
 * judged in the second run alone, since a helper kernel wrote this one. */
static clv_status read_back_slot(const struct clv_digest_run *digest_run,
                                 const struct clv_slot *slot, size_t offset, bool *is_clean)
{
    struct clv_block *block = digest_run->block;

    CLV_TRY(clv_block_prepare(block));
    CLV_TRY(clv_read_slot(block, slot, offset, block->first_run));
    CLV_TRY(clv_screen(block, block->first_run, NULL, is_clean));
    return clv_run_again(block, false, true);
}

/* Whether a slot with the digest of the one just judged must have its very faults. Equal digests
 * leave a NaN's payload open, and mean little unless the digest kernel got the operands right. */
static bool stands_for_its_like(const struct clv_block *block, const struct suspicion *suspicion)
{
    if (suspicion->operands ||
        clv_is_float(clv_type_info(clv_output_type(block->sweep, 0, block->variant->width))) ||
        clv_tally_has(&block->tally, CLV_RULE_OVERRUN, block->variant->width))
        return false;
    for (size_t k = 0; k < block->sweep->output_count; k++)
        if (memcmp(block->first_run[k], block->second_run[k], clv_output_bytes(block, k)) != 0)
            return false;
    return true;
}

/* The block has been moved to the one that starts `offset` lanes into the digest run. */
static clv_status read_back_block(const struct clv_digest_run *digest_run,
                                  const struct suspicion *suspicion, size_t offset,
                                  bool *found_fault)
{
    struct clv_block *block = digest_run->block;
    bool operands_are_right = true, may_stand = false;
    size_t latest = 0;

    clv_block_choose(block, digest_run->slots[0].variant);
    if (suspicion->operands)
        CLV_TRY(check_operands(digest_run, offset, &operands_are_right));
    for (size_t s = 0; s < digest_run->slot_count; s++) {
        const struct clv_slot *slot = &digest_run->slots[s];
        bool is_clean = true;

        clv_block_choose(block, slot->variant);
        if (!operands_are_right && !slot->is_repeated)
            CLV_TRY(clv_read_back_variant(block, false, false));
        if (!operands_are_right || !suspicion->slots[s])
            continue;
        if (may_stand && slot->form == digest_run->slots[latest].form &&
            clv_slots_are_alike(digest_run, latest, s)) {
            CLV_TRY(clv_tally_block(block, CLV_RERUN_ON_OTHER_POISON));
            continue;
        }
        CLV_TRY(read_back_slot(digest_run, slot, offset, &is_clean));
        may_stand = stands_for_its_like(block, suspicion);
        latest = s;
        *found_fault = *found_fault || !is_clean;
    }
    return CLV_OK;
}

static clv_status fall_back(const struct clv_digest_run *digest_run,
                            const struct suspicion *suspicion)
{
    struct clv_block *block = digest_run->block;
    size_t length = block->pass->schedule.block_length;
    struct clv_extent whole = block->extent;
    uint64_t key = block->key;
    bool found_fault = false;

    block->is_in_doubt = true;
    for (size_t offset = 0; offset < whole.count; offset += length) {
        if (whole.count > length)
            clv_block_move(block,
                           (struct clv_extent){ whole.first + offset,
                                                (size_t)clv_min(length, whole.count - offset),
                                                whole.judged });
        block->key = key; /* so that the first run's poison is known for what it is */
        CLV_TRY(read_back_block(digest_run, suspicion, offset, &found_fault));
    }
    if (block->digest_is_proven && !found_fault && !block->tally.count)
        atomic_fetch_add(&block->pass->false_alarms, 1);
    return CLV_OK;
}

/* For when the inputs or the digest are in doubt, so that equal digests prove nothing. */
static clv_status fall_back_for_all(const struct clv_digest_run *digest_run)
{
    struct suspicion suspicion = { .operands = true };

    for (size_t s = 0; s < digest_run->slot_count; s++)
        suspicion.slots[s] = !digest_run->slots[s].is_repeated;
    return fall_back(digest_run, &suspicion);
}

static size_t matching_slots(const struct clv_digest_run *digest_run)
{
    size_t count = 0;

    for (size_t s = 0; s < digest_run->slot_count; s++)
        count += clv_slot_matches(digest_run, s);
    return count;
}

/* A digest that has not been seen to move clears nothing. */
static bool is_suspect(const struct clv_digest_run *digest_run, struct suspicion *suspicion)
{
    bool is_proven = digest_run->block->digest_is_proven;
    bool any = suspicion->operands = !is_proven || !clv_operands_match(digest_run);

    for (size_t s = digest_run->slot_count; s--;) {
        suspicion->slots[s] = !is_proven || !clv_slot_matches(digest_run, s);
        /* Of a variant's two launches one is judged: the first if it alone went wrong. */
        if (digest_run->slots[s].is_repeated && suspicion->slots[s + 1])
            suspicion->slots[s] = false;
        any = any || suspicion->slots[s];
    }
    return any;
}

/* A device that may flush can do so or not, but seldom changes its mind. */
static clv_status try_other_flushing(struct clv_digest_run *digest_run)
{
    struct clv_block *block = digest_run->block;
    struct clv_block_digests first_try = digest_run->wanted;
    size_t matched = matching_slots(digest_run);

    block->expects_flushing = !block->expects_flushing;
    CLV_TRY(clv_digest_on_host(digest_run, NULL));
    if (matching_slots(digest_run) <= matched) {
        block->expects_flushing = !block->expects_flushing;
        digest_run->wanted = first_try;
    }
    return CLV_OK;
}

clv_status clv_verify_by_digest(struct clv_block *block)
{
    struct suspicion suspicion = { 0 };
    struct clv_digest_run digest_run;

    CLV_TRY(clv_digest_run_start(&digest_run, block));
    CLV_TRY(clv_digest_run_recall(&digest_run));
    if (block->was_recalled)
        return CLV_OK;
    CLV_TRY(clv_digest_run_finish(&digest_run, NULL));
    if (block->sweep->may_flush && matching_slots(&digest_run) < digest_run.slot_count)
        CLV_TRY(try_other_flushing(&digest_run));
    return is_suspect(&digest_run, &suspicion) ? fall_back(&digest_run, &suspicion) : CLV_OK;
}

/* The first width's two launches. */
enum { FIRST, REPEAT };

/* The first is in doubt, and the second has another digest. If only its guard differs, a fresh run
 * is the judge of that. */
static clv_status judge_both_launches(const struct clv_digest_run *digest_run)
{
    struct clv_block *block = digest_run->block;
    bool are_equal = true;

    block->is_in_doubt = true;
    CLV_TRY(clv_read_slot(block, &digest_run->slots[REPEAT], 0, block->second_run));
    for (size_t k = 0; k < block->sweep->output_count; k++)
        are_equal &= !memcmp(block->known[k], block->second_run[k], clv_output_bytes(block, k));
    return are_equal ? clv_run_again(block, false, true)
                     : clv_tally_block(block, CLV_RERUN_ON_SAME_POISON);
}

static clv_status read_guards(struct clv_block *block, const struct clv_slot *slot, bool *are_whole)
{
    unsigned char got[CLV_GUARD_BYTES], wanted[CLV_GUARD_BYTES];

    *are_whole = true;
    for (size_t k = 0; k < block->sweep->output_count; k++) {
        CLV_TRY(clv_buffer_read(&block->thread_state->queue, &slot->outputs[k],
                                clv_output_bytes(block, k), got, sizeof got));
        clv_write_guard(wanted, clv_block_poison(block, slot->variant, k, false));
        *are_whole &= !memcmp(got, wanted, sizeof got);
    }
    return CLV_OK;
}

/* Makes the slot's results the known ones, and tallies them. A helper kernel wrote this guard,
 * so a broken one is judged in a fresh run. */
static clv_status check_slot(struct clv_block *block, const struct clv_slot *slot,
                             bool *guards_whole)
{
    bool is_clean;

    CLV_TRY(clv_read_slot(block, slot, 0, block->first_run));
    CLV_TRY(read_guards(block, slot, guards_whole));
    CLV_TRY(clv_screen(block, block->first_run, NULL, &is_clean));
    return is_clean && *guards_whole ? clv_tally_block(block, CLV_NO_RERUN)
                                     : clv_run_again(block, false, true);
}

/* Vectors often agree with each other where they differ from scalars, so each of these stands for
 * the next too, provided that the digest kernel got the first width's digest right. */
static clv_status check_other_slots(const struct clv_digest_run *digest_run, size_t from)
{
    struct clv_block *block = digest_run->block;
    size_t latest = 0;
    bool may_stand = false;

    for (size_t s = from; s < digest_run->slot_count; s++) {
        if (clv_slot_matches(digest_run, s))
            continue;
        clv_block_choose(block, digest_run->slots[s].variant);
        if (may_stand && clv_slot_matches(digest_run, FIRST) &&
            clv_slots_are_alike(digest_run, latest, s)) {
            CLV_TRY(clv_tally_block(block, CLV_NO_RERUN));
            continue;
        }
        CLV_TRY(check_slot(block, &digest_run->slots[s], &may_stand));
        latest = s;
    }
    return CLV_OK;
}

/* A slot with the first one's digest has its faults, and shows that those were no accident. */
static clv_status check_slots(const struct clv_digest_run *digest_run)
{
    struct clv_block *block = digest_run->block;
    bool is_clean;

    clv_block_choose(block, digest_run->slots[FIRST].variant);
    CLV_TRY(clv_screen(block, block->known, NULL, &is_clean));
    for (size_t s = REPEAT; s < digest_run->slot_count; s++) {
        clv_block_choose(block, digest_run->slots[s].variant);
        if (clv_slot_matches(digest_run, s))
            CLV_TRY(clv_tally_block(block, CLV_NO_RERUN));
    }
    if (is_clean || clv_slot_matches(digest_run, REPEAT))
        return check_other_slots(digest_run, REPEAT);
    clv_block_choose(block, digest_run->slots[REPEAT].variant);
    CLV_TRY(judge_both_launches(digest_run));
    return check_other_slots(digest_run, REPEAT + 1);
}

clv_status clv_verify_ulp_by_digest(struct clv_block *block)
{
    struct clv_digest_run digest_run;

    CLV_TRY(clv_digest_run_start(&digest_run, block));
    CLV_TRY(clv_digest_run_recall(&digest_run));
    if (block->was_recalled)
        return CLV_OK;
    /* The screen would only copy them there, so they are read straight to where they will be known.
     */
    CLV_TRY(clv_read_slot(block, &digest_run.slots[FIRST], 0, block->known));
    CLV_TRY(clv_digest_run_finish(&digest_run, block->known));
    return block->digest_is_proven && clv_operands_match(&digest_run)
               ? check_slots(&digest_run)
               : fall_back_for_all(&digest_run);
}
