/* The device's half of the digest path: it makes a block's inputs, runs each width, and reduces
 * everything to digests, with the kernels of helpers.cl. The results stay on the device, in case
 * the host wants to see them. */
#ifndef CLV_SWEEP_DIGEST_RUN_H
#define CLV_SWEEP_DIGEST_RUN_H

#include "sweep/block.h"
#include "sweep/digest_job.h"

/* If they do not build, leaves a note and turns the pass to the readback path. */
clv_status clv_helpers_build(struct clv_pass *pass);

struct clv_digest_request {
    struct clv_buffer *data;
    size_t bytes;
    struct clv_buffer *operands;
    struct clv_buffer *next; /* NULL, or poisoned on the way */
    struct clv_buffer *totals;
    size_t output; /* whose helper to use */
    bool canonicalises;
    struct clv_digest_job job; /* all but its key, columns and poisons_next */
};

/* What a block should have. The device never sees them. */
struct clv_block_digests {
    struct clv_digest operands[CLV_MAX_OPERANDS];
    struct clv_digest results[2][CLV_MAX_OUTPUTS]; /* for each form */
};

enum {
    CLV_FIRST_OPERAND_TOTAL = CLV_MOST_SLOTS * CLV_MAX_OUTPUTS,
    CLV_FIRST_FINGERPRINT_TOTAL = CLV_FIRST_OPERAND_TOTAL + CLV_MAX_OPERANDS,
    CLV_TOTAL_COUNT = CLV_FIRST_FINGERPRINT_TOTAL + CLV_MOST_SLOTS
};

/* One launch, with an output of its own that stays until it has been judged. */
struct clv_slot {
    const struct clv_variant *variant;
    size_t form;
    bool follows; /* the slot before it poisons it; else it gets one value throughout */
    bool is_repeated;
    struct clv_buffer *outputs;
};

struct clv_digest_run {
    struct clv_block *block;
    struct clv_buffer *totals_buffer;
    struct clv_buffer *operands;
    struct clv_slot slots[CLV_MOST_SLOTS];
    size_t slot_count;
    const struct clv_variant *forms[2];
    size_t form_count;
    struct clv_digest totals[CLV_TOTAL_COUNT];
    bool has_totals;
    struct clv_block_digests wanted;
};

static inline size_t clv_operand_bytes(const struct clv_block *block, size_t operand)
{
    return block->extent.count * clv_operand_type(block->sweep, operand)->size;
}

static inline size_t clv_output_bytes(const struct clv_block *block, size_t output)
{
    return clv_result_bytes(block, output, block->extent.count);
}

/* Enqueues everything, and does not wait. */
clv_status clv_digest_run_start(struct clv_digest_run *digest_run, struct clv_block *block);

/* If an earlier run found the block legal, fetches the totals, and sets the block's was_recalled
 * where they are the same. */
clv_status clv_digest_run_recall(struct clv_digest_run *digest_run);

/* Works out `wanted`, from `results` or else from the reference. It makes the rest afresh, a few
 * tiles at a time, and keeps none of it. */
clv_status clv_digest_on_host(struct clv_digest_run *digest_run, unsigned char *const *results);

/* Does that, fetches the device's totals, and tries to prove the digest if need be. */
clv_status clv_digest_run_finish(struct clv_digest_run *digest_run, unsigned char *const *results);

/* Whether the device's digests are the wanted ones. */
bool clv_slot_matches(const struct clv_digest_run *digest_run, size_t s);
bool clv_operands_match(const struct clv_digest_run *digest_run);

bool clv_slots_are_alike(const struct clv_digest_run *digest_run, size_t a, size_t b);

/* Reads the block's results, which start `offset` lanes into the slot's. */
clv_status clv_read_slot(struct clv_block *block, const struct clv_slot *slot, size_t offset,
                         unsigned char *const *results);

#endif
