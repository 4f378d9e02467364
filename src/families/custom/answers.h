/* Asking the harness's reference. */
#ifndef CLV_FAMILIES_CUSTOM_ANSWERS_H
#define CLV_FAMILIES_CUSTOM_ANSWERS_H

#include "families/custom/case.h"

struct clv_answers {
    union {
        uint64_t results[CLV_CHUNK]; /* packed, in the output's type */
        double high[CLV_CHUNK];
    };
    double low[CLV_CHUNK];
    int32_t scale[CLV_CHUNK];
    uint8_t undefined[CLV_CHUNK];
};

/* What a reference is given. It zeroes the answers. */
clv_reference_block clv_custom_block(const clv_custom *custom, const void *const *operands,
                                     size_t count, struct clv_answers *answers);

/* For a chunk of inputs at most. Once the reference has given up, it is not asked again, and
 * everything is undefined. */
void clv_custom_ask(const struct clv_custom_case *subject, const void *const *operands,
                    size_t count, size_t following, struct clv_answers *answers);

#endif
