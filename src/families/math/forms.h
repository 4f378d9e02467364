/* The forms in which a function is tested. */
#ifndef CLV_FAMILIES_MATH_FORMS_H
#define CLV_FAMILIES_MATH_FORMS_H

#include "base/text.h"
#include "engine/rule.h"
#include "families/math/functions.h"

enum { CLV_MATH_FORM_COUNT = CLV_MATH_FORM_RELAXED + 1 };

struct clv_math_form_info {
    const char *prefix; /* of the built-in's name */
    const char *suffix; /* of the case's */
    const char *build_option;
    uint32_t needs;      /* a trait, or 0 */
    const char *lacking; /* what to say of a function without it */
    bool is_brief;
};

extern const struct clv_math_form_info clv_math_forms[CLV_MATH_FORM_COUNT];

/* NULL if the function has that type and form. */
const char *clv_why_no_math(clv_math math);

/* "sin", "half_recip". */
void clv_write_math_function(clv_math math, struct clv_text *text);

/* A prescribed result that "beyond-cts" waives at this input, though not at every one. */
enum { CLV_RULE_SPECIAL_BEYOND_CTS = CLV_RULE_FAMILY };

/* Whether the CTS holds some of its prescribed results to their bits, and so sees a zero's sign. */
bool clv_math_has_cts_edge_cases(clv_math math);

#endif
