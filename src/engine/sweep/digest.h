/* The digest path, for a device across a bus: it makes its own inputs, and only digests come back.
 * A digest can clear a block but never convict one: whatever differs is read back and run again. */
#ifndef CLV_ENGINE_SWEEP_DIGEST_H
#define CLV_ENGINE_SWEEP_DIGEST_H

#include "engine/sweep/block.h"

clv_status clv_verify_by_digest(struct clv_block *block);

#endif
