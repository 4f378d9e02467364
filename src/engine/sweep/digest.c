#include "engine/sweep/digest.h"

#include "base/random.h"
#include "engine/sweep/helpers.h"
#include "engine/sweep/host_digest.h"
#include "engine/sweep/readback.h"

#include <string.h>

enum {
    FIRST_OPERAND_TOTAL = CLV_MOST_SLOTS * CLV_MAX_OUTPUTS,
    TOTAL_COUNT = FIRST_OPERAND_TOTAL + CLV_MAX_OPERANDS,
    CANARY_PROBES = 256
};

/* One launch, with an output of its own that stays until it has been judged. */
struct slot {
    const struct clv_shape *shape;
    size_t form;
    bool follows; /* the slot before it poisons it; else it gets one value throughout */
    bool is_repeated;
    struct clv_buffer *outputs;
};

struct trial {
    struct clv_block *block;
    struct clv_buffer *totals_buffer;
    struct clv_buffer *operands;
    struct slot slots[CLV_MOST_SLOTS];
    size_t slot_count;
    const struct clv_shape *forms[2];
    size_t form_count;
    uint32_t totals[TOTAL_COUNT][CLV_DIGEST_PARTS][CLV_TOTAL_SPREAD];
    struct clv_block_digests wanted;
};

struct suspicion {
    bool operands;
    bool slots[CLV_MOST_SLOTS];
};

static void add_slot(struct trial *trial, const struct clv_shape *shape, bool follows,
                     bool is_repeated)
{
    trial->slots[trial->slot_count] = (struct slot){
        .shape = shape,
        .form = trial->form_count - 1,
        .follows = follows,
        .is_repeated = is_repeated,
        .outputs = trial->operands + CLV_MAX_OPERANDS + trial->slot_count * CLV_MAX_OUTPUTS,
    };
    trial->slot_count++;
}

/* The device knows no answers, so a form's first poison may equal some. That shape then runs twice,
 * the second time on poison made from its own results. */
static void plan_slots(struct trial *trial)
{
    const struct clv_pass *pass = trial->block->pass;

    trial->totals_buffer = &trial->block->station->buffers[CLV_FIRST_DIGEST_BUFFER];
    trial->operands = trial->totals_buffer + 1;
    for (size_t i = 0; i < pass->main_count; i++) {
        const struct clv_shape *shape = pass->main_shapes[i];
        bool is_new_form = !i || !clv_shapes_agree(pass->sweep, shape, pass->main_shapes[i - 1]);

        if (is_new_form) {
            trial->forms[trial->form_count++] = shape;
            add_slot(trial, shape, false, !pass->sweep->gives_truths);
        }
        if (!is_new_form || !pass->sweep->gives_truths)
            add_slot(trial, shape, true, false);
    }
}

static size_t operand_bytes(const struct clv_block *block, size_t operand)
{
    return block->extent.count * clv_operand_type(block->sweep, operand)->size;
}

static size_t output_bytes(const struct clv_block *block, size_t output)
{
    return clv_result_bytes(block, output, block->extent.count);
}

static clv_status reserve_buffers(struct trial *trial)
{
    struct clv_block *block = trial->block;
    const struct clv_queue *queue = &block->station->queue;
    size_t longest = block->pass->schedule.block_length * block->pass->schedule.blocks_per_digest;

    CLV_TRY(
        clv_buffer_reserve(queue, trial->totals_buffer, CLV_TRANSFER_COPY, sizeof trial->totals));
    for (size_t k = 0; k < block->sweep->operand_count; k++)
        CLV_TRY(clv_buffer_reserve(queue, &trial->operands[k], CLV_TRANSFER_COPY,
                                   longest * clv_operand_type(block->sweep, k)->size));
    for (size_t s = 0; s < trial->slot_count; s++)
        for (size_t k = 0; k < block->sweep->output_count; k++)
            CLV_TRY(
                clv_buffer_reserve(queue, &trial->slots[s].outputs[k], CLV_TRANSFER_COPY,
                                   longest * clv_widest_output(block->sweep, k) + CLV_GUARD_BYTES));
    return CLV_OK;
}

static clv_status digest_output(struct trial *trial, size_t s, size_t output, bool may_poison_next)
{
    struct clv_block *block = trial->block;
    const struct slot *slot = &trial->slots[s];
    struct clv_digest_request request = {
        .data = &slot->outputs[output],
        .bytes = output_bytes(block, output),
        .operands = trial->operands,
        .totals = trial->totals_buffer,
        .output = output,
        .folds = output == 0,
        .job.total = s * CLV_MAX_OUTPUTS + output,
        .job.guard_words = CLV_GUARD_BYTES / sizeof(uint64_t),
        .job.guard = clv_block_poison(block, slot->shape, output, false).pattern,
    };

    if (may_poison_next && s + 1 < trial->slot_count && slot[1].follows) {
        request.next = &slot[1].outputs[output];
        request.job.next_poison = clv_block_poison(block, slot[1].shape, output, false);
    }
    return clv_helper_digest(block, request);
}

static clv_status enqueue_slot(struct trial *trial, size_t s)
{
    struct clv_block *block = trial->block;
    const struct slot *slot = &trial->slots[s];

    clv_block_choose(block, slot->shape);
    for (size_t k = 0; !slot->follows && k < block->sweep->output_count; k++)
        CLV_TRY(clv_helper_fill(block, &slot->outputs[k],
                                clv_block_poison(block, slot->shape, k, false).pattern,
                                output_bytes(block, k) + CLV_GUARD_BYTES));
    CLV_TRY(clv_block_launch(block, (struct clv_buffer_set){ trial->operands, slot->outputs },
                             !slot->is_repeated));
    for (size_t k = 0; k < block->sweep->output_count; k++)
        CLV_TRY(digest_output(trial, s, k, true));
    return CLV_OK;
}

static clv_status enqueue_all(struct trial *trial)
{
    struct clv_block *block = trial->block;

    CLV_TRY(reserve_buffers(trial));
    CLV_TRY(clv_helper_fill(block, trial->totals_buffer, 0, sizeof trial->totals));
    for (size_t k = 0; k < block->sweep->operand_count; k++)
        CLV_TRY(clv_helper_generate(block, k, &trial->operands[k]));
    for (size_t s = 0; s < trial->slot_count; s++)
        CLV_TRY(enqueue_slot(trial, s));
    /* Last, so that a kernel that damages its inputs shows too. */
    for (size_t k = 0; k < block->sweep->operand_count; k++)
        CLV_TRY(clv_helper_digest(block, (struct clv_digest_request){
                                             .data = &trial->operands[k],
                                             .bytes = operand_bytes(block, k),
                                             .operands = trial->operands,
                                             .totals = trial->totals_buffer,
                                             .job.total = FIRST_OPERAND_TOTAL + k,
                                         }));
    return clv_queue_flush(&block->station->queue);
}

static struct clv_digest device_digest(const struct trial *trial, size_t total)
{
    struct clv_digest digest;

    for (uint32_t part = 0; part < CLV_DIGEST_PARTS; part++) {
        digest.part[part] = 0 - clv_salt(trial->block->key, total, part);
        for (size_t i = 0; i < CLV_TOTAL_SPREAD; i++)
            digest.part[part] += trial->totals[total][part][i];
    }
    return digest;
}

static bool total_is(const struct trial *trial, size_t total, const struct clv_digest *wanted)
{
    struct clv_digest got = device_digest(trial, total);

    return !memcmp(&got, wanted, sizeof got);
}

static bool slot_matches(const struct trial *trial, size_t s)
{
    for (size_t k = 0; k < trial->block->sweep->output_count; k++)
        if (!total_is(trial, s * CLV_MAX_OUTPUTS + k,
                      &trial->wanted.results[trial->slots[s].form][k]))
            return false;
    return true;
}

static bool operands_match(const struct trial *trial)
{
    for (size_t k = 0; k < trial->block->sweep->operand_count; k++)
        if (!total_is(trial, FIRST_OPERAND_TOTAL + k, &trial->wanted.operands[k]))
            return false;
    return true;
}

static size_t matching_slots(const struct trial *trial)
{
    size_t count = 0;

    for (size_t s = 0; s < trial->slot_count; s++)
        count += slot_matches(trial, s);
    return count;
}

/* A seeded lane whose result folding does not wipe out, or the block's length. */
static size_t find_canary_lane(const struct clv_block *block)
{
    const struct clv_fold *fold = &block->sweep->fold;

    for (uint64_t probe = 0; probe < CANARY_PROBES; probe++) {
        size_t lane = (size_t)(clv_random(block->key, probe) % block->extent.count);
        uint64_t result = 1;

        for (size_t k = 0; k < fold->operands; k++)
            result = clv_fold_64(
                *fold, clv_input_at(&block->pass->inputs, k, block->extent.first + lane), result);
        if (result)
            return lane;
    }
    return block->extent.count;
}

/* Plants one wrong element, to see the digest move, and takes it out again. */
static clv_status prove_digest(struct trial *trial)
{
    struct clv_block *block = trial->block;
    const struct clv_queue *queue = &block->station->queue;
    struct clv_buffer *output = trial->slots[0].outputs;
    size_t lane = find_canary_lane(block);
    uint32_t again[CLV_DIGEST_PARTS][CLV_TOTAL_SPREAD];
    uint64_t original = 0, wrong = 0;
    uint32_t size;

    if (lane == block->extent.count)
        return CLV_OK;
    clv_block_choose(block, trial->slots[0].shape);
    size = clv_result_size(block, 0);
    CLV_TRY(clv_buffer_read(queue, output, lane * size, &original, size));
    block->pass->engine->loops->poison(clv_block_poison(block, block->shape, 0, true), &original,
                                       &wrong, size);
    CLV_TRY(clv_buffer_write(queue, output, lane * size, &wrong, size));
    CLV_TRY(clv_helper_fill(block, trial->totals_buffer, 0, sizeof again));
    CLV_TRY(digest_output(trial, 0, 0, false));
    CLV_TRY(clv_buffer_read(queue, trial->totals_buffer, 0, again, sizeof again));
    CLV_TRY(clv_buffer_write(queue, output, lane * size, &original, size));
    block->digest_is_proven = memcmp(again, trial->totals[0], sizeof again) != 0;
    if (!block->digest_is_proven)
        atomic_store(&block->pass->digest_is_blind, true);
    return CLV_OK;
}

/* The digest kernel may be the faulty one, so the inputs themselves have the last word. */
static clv_status check_operands(const struct trial *trial, size_t offset, bool *are_right)
{
    struct clv_block *block = trial->block;
    unsigned char piece[CLV_FULL_GRANULE];

    CLV_TRY(clv_block_prepare(block));
    for (size_t k = 0; k < block->sweep->operand_count; k++) {
        size_t start = offset * clv_operand_type(block->sweep, k)->size;

        for (size_t at = 0; *are_right && at < operand_bytes(block, k); at += sizeof piece) {
            CLV_TRY(clv_buffer_read(&block->station->queue, &trial->operands[k], start + at, piece,
                                    sizeof piece));
            *are_right = !memcmp(piece, block->operands[k] + at, sizeof piece);
        }
    }
    return CLV_OK;
}

static clv_status read_slot(struct clv_block *block, const struct slot *slot, size_t offset,
                            unsigned char *const *results)
{
    for (size_t k = 0; k < block->sweep->output_count; k++)
        CLV_TRY(clv_buffer_read(&block->station->queue, &slot->outputs[k],
                                clv_result_bytes(block, k, offset), results[k],
                                output_bytes(block, k)));
    return CLV_OK;
}

/* Judges what the slot's launch left, beside a second run from the host's inputs. The guard is
 * judged in the second run alone, since a helper kernel wrote this one. */
static clv_status look_into_slot(const struct trial *trial, const struct slot *slot, size_t offset,
                                 bool *is_clean)
{
    struct clv_block *block = trial->block;

    CLV_TRY(clv_block_prepare(block));
    CLV_TRY(read_slot(block, slot, offset, block->first_run));
    CLV_TRY(clv_screen(block, block->first_run, NULL, is_clean));
    return clv_run_again(block, false, true);
}

/* The block has been moved to the one that starts `offset` lanes into the trial. */
static clv_status look_into_block(const struct trial *trial, const struct suspicion *suspicion,
                                  size_t offset, bool *found_fault)
{
    struct clv_block *block = trial->block;
    bool operands_are_right = true;

    clv_block_choose(block, trial->slots[0].shape);
    if (suspicion->operands)
        CLV_TRY(check_operands(trial, offset, &operands_are_right));
    for (size_t s = 0; s < trial->slot_count; s++) {
        const struct slot *slot = &trial->slots[s];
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

static clv_status look_into(const struct trial *trial, const struct suspicion *suspicion)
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

/* A digest that has not been seen to move clears nothing. */
static bool is_suspect(const struct trial *trial, struct suspicion *suspicion)
{
    bool is_proven = trial->block->digest_is_proven;
    bool any = suspicion->operands = !is_proven || !operands_match(trial);

    for (size_t s = trial->slot_count; s--;) {
        suspicion->slots[s] = !is_proven || !slot_matches(trial, s);
        /* Of a shape's two launches one is judged: the first if it alone went wrong. */
        if (trial->slots[s].is_repeated && suspicion->slots[s + 1])
            suspicion->slots[s] = false;
        any = any || suspicion->slots[s];
    }
    return any;
}

/* With the inputs or the digest in doubt, no slot can stand for another. */
static clv_status look_into_all(const struct trial *trial)
{
    struct suspicion suspicion = { .operands = true };

    for (size_t s = 0; s < trial->slot_count; s++)
        suspicion.slots[s] = !trial->slots[s].is_repeated;
    return look_into(trial, &suspicion);
}

/* The first is in doubt, and the second has another digest. If only its guard differs, a fresh run
 * is the judge of that. */
static clv_status judge_both_launches(const struct trial *trial)
{
    struct clv_block *block = trial->block;
    bool are_equal = true;
    clv_status status;

    CLV_TRY(read_slot(block, &trial->slots[1], 0, block->second_run));
    for (size_t k = 0; k < block->sweep->output_count; k++)
        are_equal &= !memcmp(block->expected[k], block->second_run[k], output_bytes(block, k));
    if (are_equal)
        return clv_run_again(block, false, true);
    block->repeats_poison = true;
    status = clv_judge_both_runs(block);
    block->repeats_poison = false;
    return status;
}

/* Slots 0 and 1 are the first width's two launches, and the block expects the first one's results.
 * A slot with their digest has their faults, and shows that those were no accident. */
static clv_status settle_bounded(const struct trial *trial)
{
    struct clv_block *block = trial->block;
    bool is_clean, unused;

    if (!block->digest_is_proven || !operands_match(trial))
        return look_into_all(trial);
    clv_block_choose(block, trial->slots[0].shape);
    CLV_TRY(clv_screen(block, block->expected, NULL, &is_clean));
    for (size_t s = 1; s < trial->slot_count; s++) {
        clv_block_choose(block, trial->slots[s].shape);
        if (slot_matches(trial, s))
            CLV_TRY(clv_judge_one_run(block));
    }
    for (size_t s = 1; s < trial->slot_count; s++) {
        clv_block_choose(block, trial->slots[s].shape);
        if (!slot_matches(trial, s))
            CLV_TRY(s == 1 && !is_clean ? judge_both_launches(trial)
                                        : look_into_slot(trial, &trial->slots[s], 0, &unused));
    }
    return CLV_OK;
}

/* A device that may flush can do so or not, but seldom changes its mind. */
static clv_status try_other_flushing(struct trial *trial)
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
    const struct clv_sweep *sweep = block->sweep;
    struct trial trial = { .block = block };
    struct suspicion suspicion = { 0 };

    plan_slots(&trial);
    if (!trial.slot_count)
        return CLV_OK;
    CLV_TRY(enqueue_all(&trial));
    /* Where no digest can be foreseen, the first width is read back and stands for the rest. */
    if (clv_is_bounded(sweep))
        CLV_TRY(read_slot(block, &trial.slots[0], 0, block->expected));
    block->has_expected = clv_is_bounded(sweep);
    CLV_TRY(clv_digest_on_host(block, trial.forms, trial.form_count, &trial.wanted));
    CLV_TRY(clv_buffer_read(&block->station->queue, trial.totals_buffer, 0, trial.totals,
                            sizeof trial.totals));
    if (!block->digest_is_proven)
        CLV_TRY(prove_digest(&trial));
    if (sweep->may_flush && !clv_is_bounded(sweep) && matching_slots(&trial) < trial.slot_count)
        CLV_TRY(try_other_flushing(&trial));
    if (clv_is_bounded(sweep))
        return settle_bounded(&trial);
    return is_suspect(&trial, &suspicion) ? look_into(&trial, &suspicion) : CLV_OK;
}
