/* Verifying a driver thread's blocks in pieces that keep each launch short. */
#ifndef CLV_ENGINE_SWEEP_PIECES_H
#define CLV_ENGINE_SWEEP_PIECES_H

#include "engine/sweep/block.h"

/* The lanes that a pass's first launches may have. */
uint64_t clv_first_pace(const struct clv_engine *engine);

/* On a device that is fast enough, all but the first few blocks are one piece. */
clv_status clv_verify_in_pieces(struct clv_block *block, struct clv_extent whole, bool by_digest);

#endif
