/* One conversion as a sweep: its call, and which results are legal. */
#ifndef CLV_FAMILIES_CONVERSION_RULES_H
#define CLV_FAMILIES_CONVERSION_RULES_H

#include "engine/sweep/sweep.h"

#include <clverify/conversion.h>

struct clv_conversion_case {
    struct clv_sweep sweep;
    clv_conversion written; /* as in the kernel's text */
    struct clv_convert convert;
    uint64_t largest_flushed; /* up to this magnitude, a floating source may give zero */
    bool ignores_zero_sign;
    bool finite_only;
};

void clv_write_conversion_suffixes(const clv_conversion *conversion, struct clv_text *text);
void clv_describe_conversion(struct clv_conversion_case *subject, clv_conversion written);

#endif
