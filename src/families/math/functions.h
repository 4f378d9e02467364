/* What the rows of functions.def say about each function, apart from its references. */
#ifndef CLV_FAMILIES_MATH_FUNCTIONS_H
#define CLV_FAMILIES_MATH_FUNCTIONS_H

#include "base/common.h"
#include "base/text.h"
#include "engine/rule.h"

#include <clverify/math.h>

enum { CLV_MATH_FUNCTION_END = CLV_MATH_STEP + 1 };

/* The bound that stands for correct rounding. */
#define CLV_CORRECTLY_ROUNDED 0.5

enum clv_math_trait {
    /* Where the result is prescribed, so that no bound applies. A NaN always is. */
    CLV_TRAIT_AT_ZERO = 1 << 0,  /* an operand is zero */
    CLV_TRAIT_AT_INF = 1 << 1,   /* an operand is infinite */
    CLV_TRAIT_AT_ONE = 1 << 2,   /* the first operand is 1 */
    CLV_TRAIT_AT_ROOTS = 1 << 3, /* the true result is zero or infinite */

    CLV_TRAIT_OPERATOR = 1 << 4,
    CLV_TRAIT_SHORT = 1 << 5,     /* it has half_ and native_ forms */
    CLV_TRAIT_CAN_ROUND = 1 << 6, /* a build option makes it correctly rounded */
    CLV_TRAIT_PICKS = 1 << 7,     /* one of its operands, so either of two zeros */
    CLV_TRAIT_SIGNS_NAN = 1 << 8, /* it sets the sign bit of a NaN too */
    CLV_TRAIT_IRREGULAR = 1 << 9  /* even ordinary operands may be undefined, or have two answers */
};

/* Its limit under relaxed math; see limit.c. */
enum clv_relaxation {
    CLV_RELAXED_KEPT,
    CLV_RELAXED_RECIPROCAL,
    CLV_RELAXED_QUOTIENT,
    CLV_RELAXED_COARSE,
    CLV_RELAXED_SINE,
    CLV_RELAXED_SINE_PI,
    CLV_RELAXED_GROWING,
    CLV_RELAXED_LOGARITHM,
    CLV_RELAXED_DERIVED,
    CLV_RELAXED_DERIVED_TO_1,
    CLV_RELAXED_DERIVED_TO_88
};

/* Where its hard inputs lie; see inputs/samples.c. */
enum clv_input_domain {
    CLV_INPUT_DOMAIN_ANY,
    CLV_INPUT_DOMAIN_POSITIVE,
    CLV_INPUT_DOMAIN_UNIT,
    CLV_INPUT_DOMAIN_AROUND_ONE,
    CLV_INPUT_DOMAIN_ABOVE_ONE,
    CLV_INPUT_DOMAIN_INTEGERS,
    CLV_INPUT_DOMAIN_ANGLES,
    CLV_INPUT_DOMAIN_GROWTH,
    CLV_INPUT_DOMAIN_SIGMOID,
    CLV_INPUT_DOMAIN_GAMMA,
    CLV_INPUT_DOMAIN_SUM,
    CLV_INPUT_DOMAIN_PRODUCT,
    CLV_INPUT_DOMAIN_QUOTIENT,
    CLV_INPUT_DOMAIN_FMA,
    CLV_INPUT_DOMAIN_POWER,
    CLV_INPUT_DOMAIN_ROOT,
    CLV_INPUT_DOMAIN_SCALE,
    CLV_INPUT_DOMAIN_MODULO,
    CLV_INPUT_DOMAIN_BLEND,
    CLV_INPUT_DOMAIN_BETWEEN
};

/* In ULP; infinite where there is none. */
struct clv_math_bounds {
    double full_float, embedded_float, any_double, full_half, embedded_half;
    double absolute; /* if not 0, it stands in place of full_float */
};

struct clv_math_row {
    const char *name;
    const char *signature;
    struct clv_math_bounds bounds;
    enum clv_relaxation relaxation;
    uint32_t traits;
    enum clv_input_domain input_domain;
    bool is_estimated;
};

/* By clv_math_function. */
extern const struct clv_math_row clv_math_rows[CLV_MATH_FUNCTION_END];

static inline uint32_t clv_math_output_count(const struct clv_math_row *row)
{
    return row->signature[1] == ':' ? 1 : 2;
}

/* The signature's letters for the operands, which end at a space or with the string. */
static inline const char *clv_math_operand_letters(const struct clv_math_row *row)
{
    return row->signature + clv_math_output_count(row) + 1;
}

enum { CLV_MATH_FORM_COUNT = CLV_MATH_FORM_RELAXED + 1 };

struct clv_math_form_info {
    const char *prefix; /* of the built-in's name */
    const char *suffix; /* of the case's */
    const char *build_option;
    uint32_t needs;      /* a trait, or 0 */
    const char *lacking; /* what to say of a function without it */
    bool is_brief;
    const char *condition; /* NULL, or how it differs from the plain form, for triage */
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
