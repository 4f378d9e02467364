/* The memory orders and scopes, and which of them a device claims. The family "litmus" asks too. */
#ifndef CLV_FAMILIES_C11_CLAIMS_H
#define CLV_FAMILIES_C11_CLAIMS_H

#include "engine/case.h"

enum clv_order { CLV_RELAXED, CLV_ACQUIRE, CLV_RELEASE, CLV_ACQ_REL, CLV_SEQ_CST };

/* From the narrowest. */
enum clv_scope { CLV_SUB_GROUP, CLV_WORK_GROUP, CLV_DEVICE, CLV_ALL_DEVICES, CLV_SCOPE_COUNT };

/* Sets the OpenCL C that the case needs, or skips it. */
void clv_require_c11(struct clv_case *subject);

/* The rest are for a case that has been through that. */
bool clv_claims_atomics(const struct clv_case *subject, enum clv_order order, enum clv_scope scope);
bool clv_claims_fences(const struct clv_case *subject, enum clv_order order, enum clv_scope scope);

/* Whether the language has an optional feature that OpenCL C 2.0 always has. */
bool clv_claims_feature(const struct clv_case *subject, const char *feature);

/* "memory_order_relaxed", "memory_scope_device". */
const char *clv_order_name(enum clv_order order);
const char *clv_scope_name(const struct clv_case *subject, enum clv_scope scope);

/* The feature probe of a variant that names the scope, or NULL. */
const char *clv_scope_feature_probe(const struct clv_case *subject, enum clv_scope scope);

#endif
