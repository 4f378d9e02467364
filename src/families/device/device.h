/* The family "device": checks of the driver as a whole. */
#ifndef CLV_FAMILIES_DEVICE_H
#define CLV_FAMILIES_DEVICE_H

#include "engine/engine.h"
#include "engine/reproducer.h"

enum { CLV_RULE_CAPABILITY = CLV_RULE_FAMILY };

extern const struct clv_family clv_device_family;

clv_status clv_check_capabilities(struct clv_case *subject, struct clv_engine *engine);
clv_status clv_make_claim_reproducer(const struct clv_case *subject,
                                     const struct clv_variant *variant,
                                     const clv_mismatch *mismatch, struct clv_job *job,
                                     struct clv_expected *expected);
clv_status clv_export_thread_programs(struct clv_case *subject, struct clv_engine *engine);
clv_status clv_check_threads(struct clv_case *subject, struct clv_engine *engine);
clv_status clv_check_callbacks(struct clv_case *subject, struct clv_engine *engine);

#endif
