#include "sweep/digest_run.h"

#include "base/random.h"
#include "engine/build.h"
#include "engine/job.h"

#include <stdlib.h>
#include <string.h>

enum {
    HELPER_GROUP = 256,
    WORDS_PER_FILLER = 4,
    TOTAL_BYTES = sizeof(uint32_t[CLV_DIGEST_PARTS][CLV_TOTAL_SPREAD]),
    ALL_TOTALS_BYTES = CLV_TOTAL_COUNT * TOTAL_BYTES
};

/* The build embeds the portable headers and helpers.cl. */
extern const char clv_helper_source[];

static clv_status build_for(struct clv_pass *pass, uint32_t result_size,
                            struct clv_shared_program *program)
{
    uint32_t operand_size = clv_operand_type(pass->sweep, 0)->size;
    struct clv_text source = { 0 };
    clv_status status;

    clv_text_add(
        &source,
        "#define OPERAND %s\n#define RESULT %s\n#define CANONICALISE clv_canonicalise_%d\n%s",
        clv_type_info(clv_integer_type(operand_size, false))->name,
        clv_type_info(clv_integer_type(result_size, false))->name,
        operand_size == 8 || result_size == 8 ? 64 : 32, clv_helper_source);
    status = clv_text_status(&source);
    if (status == CLV_OK)
        status = clv_build_shared(pass->engine, source.chars, program);
    clv_text_free(&source);
    return status;
}

clv_status clv_helpers_build(struct clv_pass *pass)
{
    for (uint32_t is_vector = 0; is_vector < 2; is_vector++) {
        for (size_t k = 0; k < pass->sweep->output_count; k++) {
            CLV_TRY(build_for(pass,
                              clv_type_info(clv_output_type(pass->sweep, k, 1 + is_vector))->size,
                              &pass->helpers[is_vector][k]));
            if (!pass->helpers[is_vector][k].program) {
                pass->schedule.path = CLV_VERIFY_READBACK;
                return clv_result_add_note(
                    pass->result,
                    "the helper kernels did not build, so the results were read back");
            }
        }
    }
    return CLV_OK;
}

static clv_status launch_helper(struct clv_block *block, struct clv_shared_program helpers,
                                const char *stem, struct clv_launch *launch, size_t items)
{
    struct clv_engine *engine = block->pass->engine;
    char name[CLV_KERNEL_NAME_SIZE];
    struct clv_kernel kernel;
    size_t group;

    clv_kernel_name(name, stem, helpers.tag);
    CLV_TRY(clv_thread_state_kernel(block->thread_state, helpers.program, name, &kernel));
    group = clv_engine_group_size(engine, &kernel, HELPER_GROUP);
    launch->range = clv_linear_range((size_t)clv_round_up(items, group), group);
    return clv_engine_launch(engine, block->thread_state, &kernel, launch, NULL);
}

static clv_status helper_generate(struct clv_block *block, size_t operand,
                                  struct clv_buffer *values)
{
    for (cl_uint offset = 0, count; offset < block->extent.count; offset += count) {
        size_t lanes = block->extent.count - offset;
        const struct clv_section *section =
            clv_section_at(&block->pass->inputs, block->extent.first + offset, &lanes);
        struct clv_sampler sampler = section->samplers[operand];
        cl_ulong first = block->extent.first + offset - section->span.first;
        struct clv_launch launch = { 0 };

        count = (cl_uint)lanes;
        sampler.bits = clv_bit_count(clv_operand_type(block->sweep, operand));
        clv_add_buffer(&launch, values);
        CLV_ARGUMENT(&launch, sampler);
        CLV_ARGUMENT(&launch, first);
        CLV_ARGUMENT(&launch, offset);
        CLV_ARGUMENT(&launch, count);
        CLV_TRY(launch_helper(
            block, block->pass->helpers[0][0], "clv_generate", &launch,
            (size_t)clv_round_up(clv_divide_up(count, CLV_USES_AT_ONCE), CLV_SAMPLE_GROUP)));
    }
    return CLV_OK;
}

static clv_status helper_fill(struct clv_block *block, struct clv_buffer *buffer, uint64_t pattern,
                              size_t bytes)
{
    cl_uint words = (cl_uint)(bytes / sizeof pattern);
    struct clv_launch launch = { 0 };

    clv_add_buffer(&launch, buffer);
    CLV_ARGUMENT(&launch, pattern);
    CLV_ARGUMENT(&launch, words);
    return launch_helper(block, block->pass->helpers[0][0], "clv_fill", &launch,
                         (size_t)clv_divide_up(words, WORDS_PER_FILLER));
}

static clv_status helper_digest(struct clv_block *block, struct clv_digest_request request)
{
    struct clv_canonical_rule rule =
        request.canonicalises ? block->sweep->canonical_rule : (struct clv_canonical_rule){ 0 };
    struct clv_launch launch = { 0 };

    request.job.key = block->key;
    request.job.columns = request.bytes / CLV_TILE_BYTES * CLV_TILE_COLUMNS;
    request.job.poisons_next = request.next != NULL;
    clv_add_buffer(&launch, request.data);
    clv_add_buffer(&launch, &request.operands[0]);
    clv_add_buffer(&launch, &request.operands[rule.operands > 1]);
    clv_add_buffer(&launch,
                   request.next ? request.next : request.totals); /* some drivers refuse NULL */
    clv_add_buffer(&launch, request.totals);
    CLV_ARGUMENT(&launch, request.job);
    CLV_ARGUMENT(&launch, rule);
    return launch_helper(block, block->pass->helpers[block->variant->width > 1][request.output],
                         "clv_digest", &launch, (size_t)request.job.columns);
}

enum { CANARY_PROBES = 256 };

static void add_slot(struct clv_digest_run *digest_run, const struct clv_variant *variant,
                     bool follows, bool is_repeated)
{
    digest_run->slots[digest_run->slot_count] = (struct clv_slot){
        .variant = variant,
        .form = digest_run->form_count - 1,
        .follows = follows,
        .is_repeated = is_repeated,
        .outputs =
            digest_run->operands + CLV_MAX_OPERANDS + digest_run->slot_count * CLV_MAX_OUTPUTS,
    };
    digest_run->slot_count++;
}

/* The device knows no answers, so a form's first poison may equal some. That variant then runs
 * twice, the second time on poison made from its own results. */
static void plan_slots(struct clv_digest_run *digest_run)
{
    const struct clv_pass *pass = digest_run->block->pass;

    digest_run->totals_buffer = &digest_run->block->thread_state->buffers[CLV_FIRST_DIGEST_BUFFER];
    digest_run->operands = digest_run->totals_buffer + 1;
    for (size_t i = 0; i < pass->main_count; i++) {
        const struct clv_variant *variant = pass->main_variants[i];
        bool is_new_form =
            !i || !clv_variants_agree(pass->sweep, variant, pass->main_variants[i - 1]);

        if (is_new_form) {
            digest_run->forms[digest_run->form_count++] = variant;
            add_slot(digest_run, variant, false, !pass->sweep->gives_truths);
        }
        if (!is_new_form || !pass->sweep->gives_truths)
            add_slot(digest_run, variant, true, false);
    }
}

static clv_status reserve_buffers(struct clv_digest_run *digest_run)
{
    struct clv_block *block = digest_run->block;
    const struct clv_queue *queue = &block->thread_state->queue;
    size_t longest = block->pass->schedule.block_length * block->pass->schedule.blocks_per_digest;

    CLV_TRY(
        clv_buffer_reserve(queue, digest_run->totals_buffer, CLV_TRANSFER_COPY, ALL_TOTALS_BYTES));
    for (size_t k = 0; k < block->sweep->operand_count; k++)
        CLV_TRY(clv_buffer_reserve(queue, &digest_run->operands[k], CLV_TRANSFER_COPY,
                                   longest * clv_operand_type(block->sweep, k)->size));
    for (size_t s = 0; s < digest_run->slot_count; s++)
        for (size_t k = 0; k < block->sweep->output_count; k++)
            CLV_TRY(
                clv_buffer_reserve(queue, &digest_run->slots[s].outputs[k], CLV_TRANSFER_COPY,
                                   longest * clv_widest_output(block->sweep, k) + CLV_GUARD_BYTES));
    return CLV_OK;
}

static clv_status digest_output(struct clv_digest_run *digest_run, size_t s, size_t output,
                                bool may_poison_next)
{
    struct clv_block *block = digest_run->block;
    const struct clv_slot *slot = &digest_run->slots[s];
    struct clv_digest_request request = {
        .data = &slot->outputs[output],
        .bytes = clv_output_bytes(block, output),
        .operands = digest_run->operands,
        .totals = digest_run->totals_buffer,
        .output = output,
        .canonicalises = output == 0,
        .job.total = s * CLV_MAX_OUTPUTS + output,
        .job.guard_words = CLV_GUARD_BYTES / sizeof(uint64_t),
        .job.guard = clv_block_poison(block, slot->variant, output, false).pattern,
    };

    if (block->pass->recall.is_on) {
        request.job.fingerprint_total = CLV_FIRST_FINGERPRINT_TOTAL + s;
        request.job.fingerprint_words = clv_input_result_bytes(block, output) / sizeof(uint64_t);
        request.job.fingerprint_key = clv_fingerprint_key(block, output) +
                                      clv_first_result_byte(block, output) * CLV_GOLDEN_RATIO;
    }
    if (may_poison_next && s + 1 < digest_run->slot_count && slot[1].follows) {
        request.next = &slot[1].outputs[output];
        request.job.next_poison = clv_block_poison(block, slot[1].variant, output, false);
    }
    return helper_digest(block, request);
}

static clv_status enqueue_slot(struct clv_digest_run *digest_run, size_t s)
{
    struct clv_block *block = digest_run->block;
    const struct clv_slot *slot = &digest_run->slots[s];

    clv_block_choose(block, slot->variant);
    for (size_t k = 0; !slot->follows && k < block->sweep->output_count; k++)
        CLV_TRY(helper_fill(block, &slot->outputs[k],
                            clv_block_poison(block, slot->variant, k, false).pattern,
                            clv_output_bytes(block, k) + CLV_GUARD_BYTES));
    CLV_TRY(clv_block_launch(block, (struct clv_buffer_set){ digest_run->operands, slot->outputs },
                             !slot->is_repeated));
    for (size_t k = 0; k < block->sweep->output_count; k++)
        CLV_TRY(digest_output(digest_run, s, k, true));
    return CLV_OK;
}

clv_status clv_digest_run_start(struct clv_digest_run *digest_run, struct clv_block *block)
{
    *digest_run = (struct clv_digest_run){ .block = block };
    plan_slots(digest_run);
    CLV_TRY(reserve_buffers(digest_run));
    CLV_TRY(helper_fill(block, digest_run->totals_buffer, 0, ALL_TOTALS_BYTES));
    for (size_t k = 0; k < block->sweep->operand_count; k++)
        CLV_TRY(helper_generate(block, k, &digest_run->operands[k]));
    for (size_t s = 0; s < digest_run->slot_count; s++)
        CLV_TRY(enqueue_slot(digest_run, s));
    /* Last, so that a kernel that damages its inputs shows too. */
    for (size_t k = 0; k < block->sweep->operand_count; k++)
        CLV_TRY(helper_digest(block, (struct clv_digest_request){
                                         .data = &digest_run->operands[k],
                                         .bytes = clv_operand_bytes(block, k),
                                         .operands = digest_run->operands,
                                         .totals = digest_run->totals_buffer,
                                         .job.total = CLV_FIRST_OPERAND_TOTAL + k,
                                     }));
    return clv_queue_flush(&block->thread_state->queue);
}

/* The first `count`, with the words that each part is spread over added up. */
static clv_status read_totals(const struct clv_digest_run *digest_run, struct clv_digest *totals,
                              size_t count)
{
    uint32_t(*spread)[CLV_DIGEST_PARTS][CLV_TOTAL_SPREAD] = malloc(count * TOTAL_BYTES);
    clv_status status;

    if (!spread)
        return clv_out_of_memory();
    status = clv_buffer_read(&digest_run->block->thread_state->queue, digest_run->totals_buffer, 0,
                             spread, count * TOTAL_BYTES);
    for (size_t total = 0; status == CLV_OK && total < count; total++) {
        for (size_t part = 0; part < CLV_DIGEST_PARTS; part++) {
            uint32_t sum = 0;

            for (size_t i = 0; i < CLV_TOTAL_SPREAD; i++)
                sum += spread[total][part][i];
            totals[total].part[part] = sum;
        }
    }
    free(spread);
    return status;
}

static struct clv_digest device_digest(const struct clv_digest_run *digest_run, size_t total)
{
    struct clv_digest digest = digest_run->totals[total];

    for (uint32_t part = 0; part < CLV_DIGEST_PARTS; part++)
        digest.part[part] -= clv_salt(digest_run->block->key, total, part);
    return digest;
}

static bool total_is(const struct clv_digest_run *digest_run, size_t total,
                     const struct clv_digest *wanted)
{
    struct clv_digest got = device_digest(digest_run, total);

    return !memcmp(&got, wanted, sizeof got);
}

bool clv_slot_matches(const struct clv_digest_run *digest_run, size_t s)
{
    for (size_t k = 0; k < digest_run->block->sweep->output_count; k++)
        if (!total_is(digest_run, s * CLV_MAX_OUTPUTS + k,
                      &digest_run->wanted.results[digest_run->slots[s].form][k]))
            return false;
    return true;
}

bool clv_operands_match(const struct clv_digest_run *digest_run)
{
    for (size_t k = 0; k < digest_run->block->sweep->operand_count; k++)
        if (!total_is(digest_run, CLV_FIRST_OPERAND_TOTAL + k, &digest_run->wanted.operands[k]))
            return false;
    return true;
}

bool clv_slots_are_alike(const struct clv_digest_run *digest_run, size_t a, size_t b)
{
    for (size_t k = 0; k < digest_run->block->sweep->output_count; k++) {
        struct clv_digest digest = device_digest(digest_run, a * CLV_MAX_OUTPUTS + k);

        if (!total_is(digest_run, b * CLV_MAX_OUTPUTS + k, &digest))
            return false;
    }
    return true;
}

/* A seeded lane whose result canonicalising does not wipe out, or the block's length. */
static size_t find_canary_lane(const struct clv_block *block)
{
    const struct clv_canonical_rule *rule = &block->sweep->canonical_rule;

    for (uint64_t probe = 0; probe < CANARY_PROBES; probe++) {
        size_t lane = (size_t)(clv_random(block->key, probe) % block->extent.count);
        uint64_t result = 1;

        for (size_t k = 0; k < rule->operands; k++)
            result = clv_canonicalise_64(
                *rule, clv_input_at(&block->pass->inputs, k, block->extent.first + lane), result);
        if (result)
            return lane;
    }
    return block->extent.count;
}

/* Plants one wrong element, to see the digest move, and takes it out again. */
static clv_status prove_digest(struct clv_digest_run *digest_run)
{
    struct clv_block *block = digest_run->block;
    const struct clv_queue *queue = &block->thread_state->queue;
    struct clv_buffer *output = digest_run->slots[0].outputs;
    size_t lane = find_canary_lane(block);
    struct clv_digest again;
    uint64_t original = 0, wrong = 0;
    uint32_t size;

    if (lane == block->extent.count)
        return CLV_OK;
    clv_block_choose(block, digest_run->slots[0].variant);
    size = clv_result_size(block, 0);
    CLV_TRY(clv_buffer_read(queue, output, lane * size, &original, size));
    block->pass->engine->loops->poison(clv_block_poison(block, block->variant, 0, true), &original,
                                       &wrong, size);
    CLV_TRY(clv_buffer_write(queue, output, lane * size, &wrong, size));
    CLV_TRY(helper_fill(block, digest_run->totals_buffer, 0, TOTAL_BYTES));
    CLV_TRY(digest_output(digest_run, 0, 0, false));
    CLV_TRY(read_totals(digest_run, &again, 1));
    CLV_TRY(clv_buffer_write(queue, output, lane * size, &original, size));
    block->digest_is_proven = memcmp(&again, &digest_run->totals[0], sizeof again) != 0;
    if (!block->digest_is_proven)
        atomic_store(&block->pass->digest_is_blind, true);
    return CLV_OK;
}

/* The hash has the digests too, which the host has checked, so that it does not rest on the
 * device's word for the fingerprints. */
static void take_fingerprints(const struct clv_digest_run *digest_run)
{
    struct clv_block *block = digest_run->block;

    for (size_t s = 0; s < digest_run->slot_count; s++) {
        const uint32_t *halves = digest_run->totals[CLV_FIRST_FINGERPRINT_TOTAL + s].part;

        clv_block_choose(block, digest_run->slots[s].variant);
        if (!digest_run->slots[s].is_repeated)
            clv_add_fingerprint(block, (uint64_t)halves[1] << 32 | halves[0]);
    }
    block->hash_of_totals = block->key;
    for (size_t total = 0; total < CLV_TOTAL_COUNT; total++)
        for (size_t part = 0; part < CLV_DIGEST_PARTS; part++)
            block->hash_of_totals =
                clv_mix(block->hash_of_totals + digest_run->totals[total].part[part]);
}

static clv_status fetch_totals(struct clv_digest_run *digest_run)
{
    struct clv_block *block = digest_run->block;

    if (digest_run->has_totals)
        return CLV_OK;
    CLV_TRY(read_totals(digest_run, digest_run->totals, CLV_TOTAL_COUNT));
    digest_run->has_totals = true;
    if (block->pass->recall.is_on)
        take_fingerprints(digest_run);
    return block->digest_is_proven ? CLV_OK : prove_digest(digest_run);
}

clv_status clv_digest_run_recall(struct clv_digest_run *digest_run)
{
    struct clv_block *block = digest_run->block;
    const struct clv_fingerprints *earlier = clv_earlier_fingerprints(block);

    if (!earlier)
        return CLV_OK;
    CLV_TRY(fetch_totals(digest_run));
    block->was_recalled = block->digest_is_proven && earlier->of[0] == block->hash_of_totals;
    return CLV_OK;
}

clv_status clv_digest_run_finish(struct clv_digest_run *digest_run, unsigned char *const *results)
{
    CLV_TRY(clv_digest_on_host(digest_run, results));
    return fetch_totals(digest_run);
}

clv_status clv_read_slot(struct clv_block *block, const struct clv_slot *slot, size_t offset,
                         unsigned char *const *results)
{
    for (size_t k = 0; k < block->sweep->output_count; k++)
        CLV_TRY(clv_buffer_read(&block->thread_state->queue, &slot->outputs[k],
                                clv_result_bytes(block, k, offset), results[k],
                                clv_output_bytes(block, k)));
    return CLV_OK;
}

struct digesting {
    struct clv_digest_key key;
    struct clv_block views[2]; /* the block, turned to each variant */
    size_t view_count;
    unsigned char *const *results; /* NULL for the reference's */
    size_t step;                   /* lanes that make whole tiles of every type */
    _Atomic uint32_t totals[sizeof(struct clv_block_digests) / sizeof(uint32_t)];
};

static void add_tiles(const struct digesting *digesting, size_t from, uint32_t size,
                      const void *tiles, struct clv_digest *digest)
{
    digesting->views[0].pass->engine->loops->digest(&digesting->key, from * size / CLV_TILE_BYTES,
                                                    tiles, digesting->step * size / CLV_TILE_BYTES,
                                                    digest);
}

static void digest_step(const struct digesting *digesting, size_t from, size_t scratch,
                        struct clv_block_digests *digests)
{
    const struct clv_block *block = &digesting->views[0];
    const struct clv_sweep *sweep = block->sweep;
    unsigned char *operands[CLV_MAX_OPERANDS] = { 0 };
    unsigned char *results[CLV_MAX_OUTPUTS] = { 0 };

    clv_operands_from(block, block->operands, scratch, operands);
    clv_block_generate(block, from, digesting->step, operands);
    for (size_t k = 0; k < sweep->operand_count; k++)
        add_tiles(digesting, from, clv_operand_type(sweep, k)->size, operands[k],
                  &digests->operands[k]);
    for (size_t v = 0; v < digesting->view_count; v++) {
        const struct clv_block *view = &digesting->views[v];

        for (size_t k = 0; k < sweep->output_count; k++)
            results[k] = digesting->results
                             ? digesting->results[k] + from * clv_widest_output(sweep, k)
                             : block->second_run[k] + scratch * clv_widest_output(sweep, k);
        if (!digesting->results)
            clv_block_expect(view, digesting->step, operands, results);
        for (size_t k = 0; k < sweep->output_count; k++)
            add_tiles(digesting, from, clv_result_size(view, k), results[k],
                      &digests->results[v][k]);
    }
}

_Static_assert(CLV_MOST_BLOCKS_PER_DIGEST *CLV_TILE_BYTES <= CLV_SHARE,
               "one block's arrays hold a step for each share");

static clv_status digest_share(struct clv_block *block, size_t from, size_t to, void *argument)
{
    struct digesting *digesting = argument;
    union {
        struct clv_block_digests digests;
        uint32_t words[CLV_COUNT_OF(digesting->totals)];
    } share = { 0 };

    (void)block;
    for (size_t at = from; at < to; at += digesting->step)
        digest_step(digesting, at, from / CLV_SHARE * digesting->step, &share.digests);
    for (size_t i = 0; i < CLV_COUNT_OF(share.words); i++)
        if (share.words[i])
            atomic_fetch_add(&digesting->totals[i], share.words[i]);
    return CLV_OK;
}

clv_status clv_digest_on_host(struct clv_digest_run *digest_run, unsigned char *const *results)
{
    struct digesting digesting = { .view_count = digest_run->form_count, .results = results };
    struct clv_block *block = digest_run->block;
    uint32_t *words = (uint32_t *)&digest_run->wanted;
    uint64_t narrowest = sizeof(uint64_t);

    clv_digest_key_init(&digesting.key, block->key);
    for (size_t k = 0; k < block->sweep->operand_count; k++)
        narrowest = clv_min(narrowest, clv_operand_type(block->sweep, k)->size);
    for (size_t v = 0; v < digest_run->form_count; v++) {
        digesting.views[v] = *block;
        digesting.views[v].variant = digest_run->forms[v];
        for (size_t k = 0; k < block->sweep->output_count; k++)
            narrowest = clv_min(narrowest, clv_result_size(&digesting.views[v], k));
    }
    digesting.step = (size_t)(CLV_TILE_BYTES / narrowest);
    CLV_TRY(clv_block_for_shares(block, digest_share, &digesting));
    for (size_t i = 0; i < CLV_COUNT_OF(digesting.totals); i++)
        words[i] = atomic_load(&digesting.totals[i]);
    return CLV_OK;
}
