/* The family "conversion". */
#ifndef CLV_FAMILIES_CONVERSION_CONVERSION_H
#define CLV_FAMILIES_CONVERSION_CONVERSION_H

#include "engine/case.h"
#include "engine/settings.h"
#include "sweep/sweep.h"

#include <clverify/conversion.h>

extern const struct clv_family clv_conversion_family;

/* CLV_EINVAL for one that OpenCL C does not have. */
clv_status clv_find_conversion(const clv_conversion *conversion, struct clv_case_id *id);

struct clv_conversion_case {
    struct clv_sweep sweep;
    clv_conversion written; /* as in the kernel's text */
    struct clv_convert convert;
    uint64_t largest_flushed; /* up to this magnitude, a floating source may give zero */
    bool ignores_zero_sign;
    bool finite_only;
};

void clv_write_conversion_suffixes(const clv_conversion *conversion, struct clv_text *text);

/* For other built-ins that convert. The first sets all of the sweep but its rules and variants. */
void clv_set_conversion(struct clv_conversion_case *subject, clv_conversion written,
                        struct clv_fp_mode src, struct clv_fp_mode dest);
void clv_list_conversion_edges(const struct clv_sweep *sweep, struct clv_values *edges);
void clv_expect_conversion(const struct clv_sweep *sweep, const struct clv_lanes *lanes);

/* Adds to the ruling. `convert` is the subject's, or differs from it in the rounding. */
void clv_judge_conversion(const struct clv_conversion_case *subject,
                          const struct clv_convert *convert, uint64_t x, uint64_t got,
                          struct clv_ruling *ruling);

enum { CLV_RULE_SAT_NAN = CLV_RULE_FAMILY, CLV_RULE_SIGNED_WRAP, CLV_RULE_OUT_OF_RANGE };

#endif
