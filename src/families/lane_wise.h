/* A case's rules, applied to the caller's own scalars without a device. */
#ifndef CLV_FAMILIES_LANE_WISE_H
#define CLV_FAMILIES_LANE_WISE_H

#include "engine/case.h"

#include <clverify/reference.h>

/* It must not move. */
struct clv_lane_wise {
    struct clv_settings settings;
    struct clv_case *subject;
    clv_signature signature;
};

/* The caller closes it, after a failure too. */
clv_status clv_lane_wise_open(struct clv_lane_wise *call, const char *name);
void clv_lane_wise_close(struct clv_lane_wise *call);

/* Each is for the element `index` of the arrays. */
clv_status clv_reference_at(const struct clv_lane_wise *call, const void *const *operands,
                            void *const *results, size_t index, bool *is_defined);
double clv_error_at(const struct clv_lane_wise *call, const void *const *operands,
                    const void *const *results, size_t index);

#endif
