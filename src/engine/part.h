/* Running a part of one case, in the search for what crashes or hangs the driver. */
#ifndef CLV_ENGINE_PART_H
#define CLV_ENGINE_PART_H

#include "engine/engine.h"

/* Before the case is described. A case that lacks the part is skipped. */
clv_status clv_choose_part(struct clv_engine *engine, struct clv_case_id id, struct clv_part part);

void clv_skip_if_part_is_absent(const struct clv_engine *engine, struct clv_case *subject);
bool clv_is_variant_built(const struct clv_engine *engine, size_t place);

/* For a part that is only to be reproduced: gives the concluded result its one mismatch. */
clv_status clv_reproduce_part(const struct clv_engine *engine, struct clv_case *subject);

#endif
