#include "families/math/functions.h"

#include <math.h>

enum {
    AT_ZERO = CLV_TRAIT_AT_ZERO,
    AT_INF = CLV_TRAIT_AT_INF,
    AT_ONE = CLV_TRAIT_AT_ONE,
    AT_ROOTS = CLV_TRAIT_AT_ROOTS,
    OPERATOR = CLV_TRAIT_OPERATOR,
    SHORT = CLV_TRAIT_SHORT,
    CAN_ROUND = CLV_TRAIT_CAN_ROUND,
    PICKS = CLV_TRAIT_PICKS,
    SIGNS_NAN = CLV_TRAIT_SIGNS_NAN,
    IRREGULAR = CLV_TRAIT_IRREGULAR
};

#define CR CLV_CORRECTLY_ROUNDED
#define NONE INFINITY
#define ULP(...) (__VA_ARGS__, 0)
#define ABSOLUTE(error) (NONE, NONE, NONE, NONE, NONE, error)
#define EXACT ULP(0, 0, 0, 0, 0)
#define ROUNDED ULP(CR, CR, CR, CR, CR)
#define UNBOUNDED ULP(NONE, NONE, NONE, NONE, NONE)

#define UNWRAP(...) __VA_ARGS__
#define ESTIMATED(id, name, signature, bounds, relaxed, traits, input_domain, ...)                 \
    [CLV_MATH_##id] = { #name,                                                                     \
                        signature,                                                                 \
                        { UNWRAP bounds },                                                         \
                        CLV_RELAXED_##relaxed,                                                     \
                        traits,                                                                    \
                        CLV_INPUT_DOMAIN_##input_domain,                                           \
                        true },
#define COMPUTED(id, name, signature, bounds, relaxed, traits, input_domain, ...)                  \
    [CLV_MATH_##id] = { #name,                                                                     \
                        signature,                                                                 \
                        { UNWRAP bounds },                                                         \
                        CLV_RELAXED_##relaxed,                                                     \
                        traits,                                                                    \
                        CLV_INPUT_DOMAIN_##input_domain,                                           \
                        false },

const struct clv_math_row clv_math_rows[CLV_MATH_FUNCTION_END] = {
#include "families/math/functions.def"
};

#define NO_SHORT_FORM "OpenCL C has no half_ or native_ form of it"

const struct clv_math_form_info clv_math_forms[CLV_MATH_FORM_COUNT] = {
    [CLV_MATH_FORM_PLAIN] = { "", "", NULL, 0, NULL, false, NULL },
    [CLV_MATH_FORM_CORRECTLY_ROUNDED] = { "", "_cr", "-cl-fp32-correctly-rounded-divide-sqrt",
                                          CLV_TRAIT_CAN_ROUND,
                                          "only divide, reciprocal and sqrt have a correctly "
                                          "rounded form",
                                          false, "when correctly rounded" },
    [CLV_MATH_FORM_HALF] = { "half_", "", NULL, CLV_TRAIT_SHORT, NO_SHORT_FORM, false, NULL },
    [CLV_MATH_FORM_NATIVE] = { "native_", "", NULL, CLV_TRAIT_SHORT, NO_SHORT_FORM, false, NULL },
    [CLV_MATH_FORM_GENERIC] = { "", "_generic", NULL, 0, NULL, true, "with a generic pointer" },
    [CLV_MATH_FORM_FTZ] = { "", "_ftz", "-cl-denorms-are-zero", 0, NULL, true,
                            "under -cl-denorms-are-zero" },
    [CLV_MATH_FORM_RELAXED] = { "", "_relaxed", "-cl-fast-relaxed-math", 0, NULL, true,
                                "under -cl-fast-relaxed-math" },
};

const char *clv_why_no_math(clv_math math)
{
    const struct clv_math_row *row = &clv_math_rows[math.function];
    const struct clv_math_form_info *form = &clv_math_forms[math.form];

    if (math.type < CLV_HALF)
        return "the math functions take only half, float and double";
    if (math.form == CLV_MATH_FORM_GENERIC)
        return clv_math_output_count(row) > 1 ? NULL : "it takes no pointer";
    if (form->needs & ~row->traits)
        return form->lacking;
    return math.form && math.type != CLV_FLOAT ? "that form is for float alone" : NULL;
}

void clv_write_math_function(clv_math math, struct clv_text *text)
{
    const char *prefix = clv_math_forms[math.form].prefix;
    bool is_recip = *prefix && math.function == CLV_MATH_RECIPROCAL;

    clv_text_add(text, "%s%s", prefix, is_recip ? "recip" : clv_math_rows[math.function].name);
}

bool clv_math_has_cts_edge_cases(clv_math math)
{
    return math.form == CLV_MATH_FORM_PLAIN &&
           clv_has_word("acospi asinpi atan2pi atanpi ceil cospi exp10 fdim fmod nextafter pow "
                        "pown powr rint rootn round sinpi tanpi trunc",
                        clv_math_rows[math.function].name);
}
