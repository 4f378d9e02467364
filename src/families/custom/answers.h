/* Asking the harness's reference. */
#ifndef CLV_FAMILIES_CUSTOM_ANSWERS_H
#define CLV_FAMILIES_CUSTOM_ANSWERS_H

#include "families/custom/case.h"

enum { CLV_MOST_ANSWERS = 32 * CLV_LANE_PERIOD };

struct clv_answers {
    union {
        uint64_t results[CLV_MOST_ANSWERS]; /* packed, in the output's type */
        double high[CLV_MOST_ANSWERS];
    };
    double low[CLV_MOST_ANSWERS];
    int32_t scale[CLV_MOST_ANSWERS];
    uint8_t undefined[CLV_MOST_ANSWERS];
};

/* For elements `first` to `first + count` of the operands. Once the reference has given up, it is
 * not asked again, and everything is undefined. */
void clv_custom_ask(const struct clv_custom_case *subject, const void *const *operands,
                    size_t first, size_t count, struct clv_answers *answers);

#endif
