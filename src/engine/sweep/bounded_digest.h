/* The digest path under an error bound, where no digest can be foreseen. The first width is read
 * back and judged, and stands for each launch that has its digest. */
#ifndef CLV_ENGINE_SWEEP_BOUNDED_DIGEST_H
#define CLV_ENGINE_SWEEP_BOUNDED_DIGEST_H

#include "engine/sweep/block.h"

clv_status clv_gauge_by_digest(struct clv_block *block);

#endif
