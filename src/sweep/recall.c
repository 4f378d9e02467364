/* After its heading, a sweep's digests have the hash of its rules; then for each block a byte, with
 * a bit for each fingerprint that differs from the one before it, and those fingerprints; and then
 * the peaks of its errors, if it has a bound. */
#include "sweep/recall.h"

#include "base/random.h"
#include "engine/digests.h"
#include "sweep/checker.h"

#include <stdlib.h>
#include <string.h>

/* Only a tight cap makes more, and they would fill the file. */
enum { MOST_KEPT_BLOCKS = 1 << 16 };

static uint64_t hash_rules(const struct clv_pass *pass)
{
    const clv_device_info *device = &pass->engine->settings.device->info;
    const struct clv_schedule *schedule = &pass->schedule;
    const uint64_t numbers[] = {
        device->opencl_version, device->language_version,    device->embedded,
        device->has_long,       device->half_config,         device->float_config,
        device->double_config,  schedule->block_length,      schedule->block_count,
        schedule->path,         schedule->blocks_per_digest,
    };
    uint64_t hash = clv_hash_text(0, device->extensions);

    for (size_t i = 0; i < CLV_COUNT_OF(numbers); i++)
        hash = clv_random(hash, numbers[i]);
    for (size_t i = 0; i < pass->main_count; i++)
        hash = clv_random(hash, pass->main_variants[i]->width);
    return hash;
}

/* A harness's reference may change unseen. An exact one costs the host no more than a fingerprint,
 * so only the digest path gains by doing without. */
static bool is_worth_keeping(const struct clv_pass *pass)
{
    return !clv_case_info(pass->sweep->base.id).has_foreign_rules && !pass->inputs.given &&
           pass->schedule.block_count > 1 && pass->schedule.block_count <= MOST_KEPT_BLOCKS &&
           (pass->checker->take_as_legal || pass->schedule.path == CLV_VERIFY_DIGEST);
}

/* False at the end. */
static bool take(const struct clv_text *digests, size_t *at, void *bytes, size_t size)
{
    if (size > digests->length - *at)
        return false;
    memcpy(bytes, digests->chars + *at, size);
    *at += size;
    return true;
}

static bool read_blocks(struct clv_pass *pass, const struct clv_text *digests)
{
    struct clv_recall *recall = &pass->recall;
    size_t at = sizeof(struct clv_digests_heading);
    uint64_t rules;

    if (!take(digests, &at, &rules, sizeof rules) || rules != recall->rules)
        return false;
    for (size_t number = 0; number < pass->schedule.block_count; number++) {
        uint64_t latest = 0;
        uint8_t news;

        if (!take(digests, &at, &news, sizeof news))
            return false;
        for (size_t i = 0; i < pass->main_count; i++) {
            if (news >> i & 1 && !take(digests, &at, &latest, sizeof latest))
                return false;
            recall->blocks[number].earlier.of[i] = latest;
        }
    }
    return !recall->peaks ||
           take(digests, &at, recall->peaks, pass->errors.peak_count * sizeof *recall->peaks);
}

clv_status clv_recall_open(struct clv_pass *pass)
{
    const struct clv_text *digests = clv_kept_digests(pass->engine);
    struct clv_recall *recall = &pass->recall;
    size_t count = (size_t)pass->schedule.block_count, peaks = pass->errors.peak_count;

    recall->is_on = digests && pass->main_count;
    if (!recall->is_on || !is_worth_keeping(pass))
        return CLV_OK;
    recall->rules = hash_rules(pass);
    recall->blocks = calloc(count, sizeof *recall->blocks);
    recall->peaks = peaks ? calloc(peaks, sizeof *recall->peaks) : NULL;
    if (!recall->blocks || (peaks && !recall->peaks))
        return clv_out_of_memory();
    if (!read_blocks(pass, digests))
        memset(recall->blocks, 0, count * sizeof *recall->blocks);
    return CLV_OK;
}

void clv_recall_free(struct clv_recall *recall)
{
    free(recall->blocks);
    free(recall->peaks);
}

uint64_t clv_fingerprint_key(const struct clv_block *block, size_t output)
{
    return clv_random(block->sweep->base.key, output);
}

uint64_t clv_first_result_byte(const struct clv_block *block, size_t output)
{
    return block->extent.first / clv_lanes_per_result(block) * clv_result_size(block, output);
}

size_t clv_input_result_bytes(const struct clv_block *block, size_t output)
{
    const struct clv_extent *extent = &block->extent;
    uint64_t lanes = clv_round_up(extent->judged.end - extent->first, CLV_LANE_PERIOD);

    return clv_result_bytes(block, output, (size_t)clv_min(lanes, extent->count));
}

static size_t place_of_variant(const struct clv_block *block)
{
    size_t place = 0;

    while (block->pass->main_variants[place] != block->variant)
        place++;
    return place;
}

void clv_add_fingerprint(struct clv_block *block, uint64_t fingerprint)
{
    uint64_t *sum = &block->fingerprints.of[place_of_variant(block)];

    *sum = clv_join_fingerprints(*sum, fingerprint);
}

const struct clv_fingerprints *clv_earlier_fingerprints(const struct clv_block *block)
{
    const struct clv_recall *recall = &block->pass->recall;

    return recall->blocks && block->may_be_recalled && !recall->judges_again &&
                   recall->blocks[block->number].earlier.of[0]
               ? &recall->blocks[block->number].earlier
               : NULL;
}

struct fingerprinting {
    unsigned char *const *got;
    _Atomic uint32_t halves[2];
};

static clv_status fingerprint_share(struct clv_block *block, size_t from, size_t to, void *argument)
{
    struct fingerprinting *fingerprinting = argument;

    for (size_t k = 0; k < block->sweep->output_count; k++) {
        size_t first = clv_result_bytes(block, k, from);
        size_t end =
            (size_t)clv_min(clv_result_bytes(block, k, to), clv_input_result_bytes(block, k));
        uint64_t part = first >= end ? 0
                                     : block->pass->engine->loops->fingerprint(
                                           clv_fingerprint_key(block, k),
                                           clv_first_result_byte(block, k) + first,
                                           fingerprinting->got[k] + first, end - first);

        atomic_fetch_add(&fingerprinting->halves[0], (uint32_t)part);
        atomic_fetch_add(&fingerprinting->halves[1], (uint32_t)(part >> 32));
    }
    return CLV_OK;
}

clv_status clv_recall_results(struct clv_block *block, unsigned char *const *got)
{
    const struct clv_fingerprints *earlier = clv_earlier_fingerprints(block);
    struct fingerprinting fingerprinting = { .got = got };
    size_t place;

    if (!block->pass->recall.is_on)
        return CLV_OK;
    CLV_TRY(clv_block_for_shares(block, fingerprint_share, &fingerprinting));
    clv_add_fingerprint(block, (uint64_t)fingerprinting.halves[1] << 32 | fingerprinting.halves[0]);
    place = place_of_variant(block);
    if (!earlier || !block->pass->checker->take_as_legal ||
        earlier->of[place] != block->fingerprints.of[place])
        return CLV_OK;
    /* A width with the results of the one before it finds them known already. */
    if (block->was_recalled && block->has_known && place &&
        earlier->of[place - 1] == earlier->of[place] &&
        block->fingerprints.of[place - 1] == earlier->of[place])
        return CLV_OK;
    return block->pass->checker->take_as_legal(block, got);
}

void clv_settle_fingerprints(struct clv_block *block)
{
    struct clv_pass *pass = block->pass;
    struct clv_recall *recall = &pass->recall;
    bool is_legal = !block->is_in_doubt && clv_tally_is_empty(&block->tally);
    bool is_on_host = pass->schedule.path != CLV_VERIFY_DIGEST;

    for (size_t i = 0; i < pass->main_count; i++) {
        if (!recall->judges_again)
            recall->totals.of[i] =
                clv_join_fingerprints(recall->totals.of[i], block->fingerprints.of[i]);
        if (recall->blocks)
            recall->blocks[block->number].now.of[i] = !is_legal    ? 0
                                                      : is_on_host ? block->fingerprints.of[i]
                                                                   : block->hash_of_totals;
    }
    if (recall->blocks)
        recall->blocks[block->number].was_recalled = block->was_recalled;
}

static bool is_unchanged(const struct clv_pass *pass, uint64_t number)
{
    const struct clv_recalled_block *blocks = pass->recall.blocks;

    return number < pass->schedule.block_count && blocks[number].was_recalled &&
           !memcmp(&blocks[number].earlier, &blocks[number].now, sizeof blocks->now);
}

bool clv_recall_errors(struct clv_pass *pass)
{
    const uint64_t *peaks = pass->recall.peaks;
    bool has_recalled = false;

    for (size_t number = 0; peaks && number < pass->schedule.block_count; number++)
        has_recalled |= pass->recall.blocks[number].was_recalled;
    for (size_t i = 0; has_recalled && i < pass->errors.peak_count; i++)
        if (!is_unchanged(pass, clv_block_of_peak(peaks[i])) &&
            clv_height_of_peak(pass->errors.peaks[i]) < clv_height_of_peak(peaks[i]))
            return false;
    for (size_t i = 0; has_recalled && i < pass->errors.peak_count; i++)
        if (is_unchanged(pass, clv_block_of_peak(peaks[i])))
            clv_raise_peak(&pass->errors.peaks[i], peaks[i]);
    return true;
}

static void write_blocks(const struct clv_pass *pass, struct clv_text *digests)
{
    /* The block with the worst error is always judged, which tells that error's input. */
    uint64_t worst = clv_block_of_worst(&pass->errors);

    clv_text_add_bytes(digests, &pass->recall.rules, sizeof pass->recall.rules);
    for (size_t number = 0; number < pass->schedule.block_count; number++) {
        const uint64_t *now = pass->recall.blocks[number].now.of;
        uint8_t news = 0;

        for (size_t i = 0; number != worst && i < pass->main_count; i++)
            news |= (uint8_t)((now[i] != (i ? now[i - 1] : 0)) << i);
        clv_text_add_bytes(digests, &news, sizeof news);
        for (size_t i = 0; i < pass->main_count; i++)
            if (news >> i & 1)
                clv_text_add_bytes(digests, &now[i], sizeof *now);
    }
    for (size_t i = 0; i < pass->errors.peak_count; i++)
        clv_text_add_bytes(digests, &(uint64_t){ pass->errors.peaks[i] }, sizeof(uint64_t));
}

clv_status clv_keep_digests(struct clv_pass *pass)
{
    struct clv_text *digests = clv_kept_digests(pass->engine);

    if (!pass->recall.is_on)
        return CLV_OK;
    for (size_t i = 0; i < pass->main_count; i++)
        clv_result_add_bits(pass->result, pass->main_variants[i]->width, pass->recall.totals.of[i]);
    digests->length = sizeof(struct clv_digests_heading);
    for (size_t number = 0; pass->recall.blocks && number < pass->schedule.block_count; number++)
        pass->result->recalled_blocks += pass->recall.blocks[number].was_recalled;
    if (pass->recall.blocks)
        write_blocks(pass, digests);
    return clv_text_status(digests);
}
