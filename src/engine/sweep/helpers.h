/* Building and launching the kernels of helpers.cl. */
#ifndef CLV_ENGINE_SWEEP_HELPERS_H
#define CLV_ENGINE_SWEEP_HELPERS_H

#include "engine/sweep/block.h"
#include "engine/sweep/digest_job.h"

/* If they do not build, leaves a note and turns the pass to the readback path. */
clv_status clv_helpers_build(struct clv_pass *pass);

clv_status clv_helper_generate(struct clv_block *block, size_t operand, struct clv_buffer *values);
clv_status clv_helper_fill(struct clv_block *block, struct clv_buffer *buffer, uint64_t pattern,
                           size_t bytes);

struct clv_digest_request {
    struct clv_buffer *data;
    size_t bytes;
    struct clv_buffer *operands;
    struct clv_buffer *next; /* NULL, or poisoned on the way */
    struct clv_buffer *totals;
    size_t output; /* whose helper to use */
    bool folds;
    struct clv_digest_job job; /* all but its key, columns and poisons_next */
};

clv_status clv_helper_digest(struct clv_block *block, struct clv_digest_request request);

#endif
