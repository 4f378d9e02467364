/* The paths by which a block's results reach the checker. */
#ifndef CLV_SWEEP_PATHS_H
#define CLV_SWEEP_PATHS_H

#include "base/common.h"
#include "sweep/block.h"
#include "sweep/checker.h"

#include <clverify/options.h>

/* A mode of transfer, as a variant of a case. */
struct clv_transfer_mode {
    const char *variant;
    clv_transfer transfer;
    bool fills_on_device;
};

enum { CLV_TRANSFER_MODE_COUNT = 6 };

extern const struct clv_transfer_mode clv_transfer_modes[CLV_TRANSFER_MODE_COUNT];

/* The readback path: the host writes the inputs and the poison, and reads every result. The other
 * paths fall back on it for a second opinion. */

clv_status clv_verify_by_readback(struct clv_block *block);

/* Verifies the current variant, moving data the block's way. */
clv_status clv_read_back_variant(struct clv_block *block, bool fills_on_device, bool counted);

/* Runs the current variant again after its first run has been screened, and judges both. An overrun
 * is only looked for if `guards_whole` says that none has been tallied. */
clv_status clv_run_again(struct clv_block *block, bool fills_on_device, bool guards_whole);

/* The in-place path, for a device that shares the host's memory: inputs are made, and results
 * compared and poisoned, right in the mapped buffers while they are in the cache. */

clv_status clv_verify_in_place(struct clv_block *block);

/* What runs on the edges and a small sample only: the other modes of transfer, and the other
 * kernel variants. */

/* Follows the block's main variants, and shortens the block. */
clv_status clv_verify_extra_variants(struct clv_block *block);

/* The digest path, for a device across a bus: it makes its own inputs, and only digests come back.
 * A digest can clear a block but never convict one: whatever differs is read back and run again. */

clv_status clv_verify_by_digest(struct clv_block *block);

/* The digest path under an error bound, where no digest can be foreseen. The first width is read
 * back and judged, and stands for each launch that has its digest. */

clv_status clv_verify_ulp_by_digest(struct clv_block *block);

#endif
