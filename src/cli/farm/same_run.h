/* Whether a run may go on in an earlier file. Each complains with what differs. */
#ifndef CLI_FARM_SAME_RUN_H
#define CLI_FARM_SAME_RUN_H

#include "json.h"
#include "plan.h"

bool is_same_plan(const json_t *earlier, const struct request *request, const struct plan *plan);
bool is_same_device(const json_t *earlier, const struct request *request, const json_t *header);

#endif
