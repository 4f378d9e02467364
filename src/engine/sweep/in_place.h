/* The in-place path, for a device that shares the host's memory: inputs are made, and results
 * compared and poisoned, right in the mapped buffers while they are in the cache. */
#ifndef CLV_ENGINE_SWEEP_IN_PLACE_H
#define CLV_ENGINE_SWEEP_IN_PLACE_H

#include "engine/sweep/block.h"

clv_status clv_verify_in_place(struct clv_block *block);

#endif
