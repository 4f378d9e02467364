/* The digests that a block should have, which the device never sees. */
#ifndef CLV_ENGINE_SWEEP_HOST_DIGEST_H
#define CLV_ENGINE_SWEEP_HOST_DIGEST_H

#include "engine/sweep/block.h"

struct clv_block_digests {
    struct clv_digest operands[CLV_MAX_OPERANDS];
    struct clv_digest results[2][CLV_MAX_OUTPUTS]; /* for each of `shapes` */
};

/* `shapes` are one or two that disagree. Uses the block's expected results if it has them, and *
 * makes everything else afresh, a few tiles at a time, and keeps none of it. */
clv_status clv_digest_on_host(struct clv_block *block, const struct clv_shape *const *shapes,
                              size_t shape_count, struct clv_block_digests *digests);

#endif
