/* What the clv_test_* calls share. */
#ifndef CLV_API_RUN_H
#define CLV_API_RUN_H

#include "engine/case.h"

#include <clverify/run.h>

clv_status clv_test_one(clv_context *context, struct clv_case_id id, const clv_options *options,
                        clv_result **result);

#endif
