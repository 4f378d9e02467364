/* The readback path: the host writes the inputs and the poison, and reads every result. The other
 * paths fall back on it for a second opinion. */
#ifndef CLV_ENGINE_SWEEP_READBACK_H
#define CLV_ENGINE_SWEEP_READBACK_H

#include "engine/sweep/judge.h"

clv_status clv_verify_by_readback(struct clv_block *block);

/* Verifies the current shape, moving data the block's way. */
clv_status clv_read_back_shape(struct clv_block *block, bool fills_on_device, bool counted);

/* Runs the current shape again after its first run has been screened, and judges both. An overrun
 * is only looked for if `guards_whole` says that none has been tallied. */
clv_status clv_run_again(struct clv_block *block, bool fills_on_device, bool guards_whole);

#endif
