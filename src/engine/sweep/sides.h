/* What runs on the edges and a small sample only: the other ways of moving data, and the other
 * kernel shapes. */
#ifndef CLV_ENGINE_SWEEP_SIDES_H
#define CLV_ENGINE_SWEEP_SIDES_H

#include "engine/sweep/block.h"

/* Follows the block's main shapes, and shortens the block. */
clv_status clv_verify_sides(struct clv_block *block);

#endif
