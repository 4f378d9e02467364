#include "engine/sweep/host_digest.h"

struct digesting {
    struct clv_digest_key key;
    struct clv_block views[2]; /* the block, turned to each shape */
    size_t view_count;
    size_t step; /* lanes that make whole tiles of every type */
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

    clv_operands_at(block, block->operands, scratch, operands);
    clv_block_generate(block, from, digesting->step, operands);
    for (size_t k = 0; k < sweep->operand_count; k++)
        add_tiles(digesting, from, clv_operand_type(sweep, k)->size, operands[k],
                  &digests->operands[k]);
    for (size_t v = 0; v < digesting->view_count; v++) {
        const struct clv_block *view = &digesting->views[v];

        for (size_t k = 0; k < sweep->output_count; k++)
            results[k] = block->expected[k] +
                         (block->has_expected ? from : scratch) * clv_widest_output(sweep, k);
        if (!block->has_expected)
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

clv_status clv_digest_on_host(struct clv_block *block, const struct clv_shape *const *shapes,
                              size_t shape_count, struct clv_block_digests *digests)
{
    struct digesting digesting = { .view_count = shape_count };
    uint32_t *words = (uint32_t *)digests;
    uint64_t narrowest = sizeof(uint64_t);

    clv_digest_key_init(&digesting.key, block->key);
    for (size_t k = 0; k < block->sweep->operand_count; k++)
        narrowest = clv_min(narrowest, clv_operand_type(block->sweep, k)->size);
    for (size_t v = 0; v < shape_count; v++) {
        digesting.views[v] = *block;
        digesting.views[v].shape = shapes[v];
        for (size_t k = 0; k < block->sweep->output_count; k++)
            narrowest = clv_min(narrowest, clv_result_size(&digesting.views[v], k));
    }
    digesting.step = (size_t)(CLV_TILE_BYTES / narrowest);
    CLV_TRY(clv_block_for_shares(block, digest_share, &digesting));
    for (size_t i = 0; i < CLV_COUNT_OF(digesting.totals); i++)
        words[i] = atomic_load(&digesting.totals[i]);
    return CLV_OK;
}
