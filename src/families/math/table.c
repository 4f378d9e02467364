/* The math cases' names and order: by form, then by function, then by type. */
#include "families/math/math.h"

#include "families/math/case.h"
#include "families/math/functions.h"

#include <string.h>

/* Each form of each function on each floating type, whether or not it exists. */
enum {
    TYPES = CLV_DOUBLE - CLV_HALF + 1,
    PER_FORM = (CLV_MATH_FUNCTION_END - 1) * TYPES,
    COMBINATIONS = CLV_MATH_FORM_COUNT * PER_FORM
};

static clv_math combination_at(uint32_t number)
{
    return (clv_math){ .function = 1 + number % PER_FORM / TYPES,
                       .type = CLV_HALF + number % TYPES,
                       .form = number / PER_FORM };
}

/* Every combination of the plain form exists. */
static size_t rows_before(uint32_t combination)
{
    size_t rows = (size_t)clv_min(combination, PER_FORM);

    for (uint32_t number = PER_FORM; number < combination; number++)
        rows += !clv_why_no_math(combination_at(number));
    return rows;
}

static clv_math math_at(size_t row)
{
    uint32_t number = (uint32_t)clv_min(row, PER_FORM);

    for (row -= number; clv_why_no_math(combination_at(number)) || row--;)
        number++;
    return combination_at(number);
}

static size_t count_cases(const struct clv_family *family)
{
    return rows_before(family == &clv_math_family ? COMBINATIONS : CLV_MATH_FORM_NATIVE * PER_FORM);
}

clv_status clv_find_math(const clv_math *math, struct clv_case_id *id)
{
    if (!math->function || math->function >= CLV_MATH_FUNCTION_END)
        return clv_fail(
            CLV_EINVAL,
            "the math function is %u; set it to a clv_math_function, such as CLV_MATH_SIN",
            math->function);
    if (!clv_type_info(math->type))
        return clv_fail(CLV_EINVAL,
                        "the math function's type is %u; set it to a clv_type, such as CLV_FLOAT",
                        math->type);
    if (math->form >= CLV_MATH_FORM_COUNT)
        return clv_fail(CLV_EINVAL,
                        "the math function's form is %u; set it to a clv_math_form, or 0",
                        math->form);
    if (clv_why_no_math(*math))
        return clv_fail(CLV_EINVAL, "there is no such case of %s on %s: %s",
                        clv_math_rows[math->function].name, clv_type_info(math->type)->name,
                        clv_why_no_math(*math));
    id->family = &clv_math_family;
    id->row =
        rows_before(math->form * PER_FORM + (math->function - 1) * TYPES + math->type - CLV_HALF);
    return CLV_OK;
}

static void write_name(clv_math math, struct clv_text *name)
{
    clv_write_math_function(math, name);
    clv_text_add(name, "%s_%s", clv_math_forms[math.form].suffix, clv_type_info(math.type)->name);
}

static void name_case(const struct clv_family *family, size_t row, struct clv_text *name)
{
    (void)family;
    write_name(math_at(row), name);
}

static void describe(const struct clv_family *family, size_t row, struct clv_case *subject)
{
    (void)family;
#ifdef CLV_HAVE_MATH
    clv_describe_math((struct clv_math_case *)subject, math_at(row));
#else
    (void)row;
    clv_case_skip(subject, CLV_SKIPPED_BY_HOST,
                  "this build of the library has no MPFR (CLVERIFY_MATH=OFF)");
#endif
}

static const char *explain_absence(const char *name)
{
    struct clv_text candidate = { 0 };
    const char *reason = NULL;

    for (uint32_t number = PER_FORM; !reason && number < COMBINATIONS; number++) {
        clv_text_clear(&candidate);
        write_name(combination_at(number), &candidate);
        if (!strcmp(name, clv_text_string(&candidate)))
            reason = clv_why_no_math(combination_at(number));
    }
    clv_text_free(&candidate);
    return reason;
}

static const struct clv_rule_info own_rules[] = {
    { "special-value", .is_beyond_cts = true, .waived_as = CLV_RULE_SPECIAL_VALUE },
    { 0 },
};

/* The seconds for 2^32 inputs of half, float and double. The first row with the function counts. */
static const struct {
    const char *functions;
    uint32_t seconds[TYPES];
} costs[] = {
    { "lgamma lgamma_r", { 0, 2400, 5000 } },
    { "remquo", { 1400, 2400, 5000 } },
    { "fmod remainder", { 700, 1400, 4100 } },
    { "tgamma", { 0, 1400, 3000 } },
    { "sincos", { 0, 300, 3000 } },
    { "pow pown powr rootn", { 900, 900, 2200 } },
    { "sin cos tan tanpi exp10", { 0, 300, 1400 } },
    { "hypot", { 450, 450, 1400 } },
    { "atan2 atan2pi", { 230, 300, 900 } },
    { "asin acos atan sinh cosh tanh asinh acosh atanh sinpi cospi asinpi acospi atanpi",
      { 0, 300, 900 } },
    { "erf erfc exp exp2 expm1 log log2 log10 log1p cbrt rsqrt", { 0, 300, 550 } },
    { "ldexp nextafter", { 450, 450, 450 } },
    { "add subtract multiply multiply_add divide copysign fdim fma mad fmax fmin max min maxmag "
      "minmag clamp mix step smoothstep",
      { 230, 150, 150 } },
    { NULL, { 0, 150, 150 } },
};

static void get_info(const struct clv_family *family, size_t row, struct clv_case_info *info)
{
    clv_math math = math_at(row);
    bool is_lgamma = math.function == CLV_MATH_LGAMMA || math.function == CLV_MATH_LGAMMA_R;
    size_t i = 0;

    (void)family;
    while (costs[i].functions &&
           !clv_has_word(costs[i].functions, clv_math_rows[math.function].name))
        i++;
    clv_set_sweep_info(
        info, clv_math_forms[math.form].is_brief ? 0 : costs[i].seconds[math.type - CLV_HALF]);
    clv_scale_build_costs(info, 3);
    info->types = 1U << math.type;
    if (!*clv_math_forms[math.form].prefix)
        info->built_in = clv_math_rows[math.function].name;
    info->is_beyond_cts = math.form == CLV_MATH_FORM_FTZ;
    info->form = clv_math_forms[math.form].condition;
    if (math.function == CLV_MATH_FRACT) {
        info->disputed_rule = CLV_RULE_SIGNED_ZERO;
        info->dispute = "fract(-0.0) is an open question of the OpenCL working group";
    }
    info->rules_beyond_cts = (uint32_t)!clv_math_has_cts_edge_cases(math) << CLV_RULE_SIGNED_ZERO |
                             (uint32_t)is_lgamma << CLV_RULE_SPECIAL_VALUE |
                             (uint32_t)(math.function == CLV_MATH_LGAMMA_R) << CLV_RULE_VALUE;
    if (math.function == CLV_MATH_LDEXP)
        info->variants_beyond_cts = CLV_SWEEP_VARIANTS_BEYOND_CTS " scalar-operand";
    else
        info->variants_beyond_cts = CLV_SWEEP_VARIANTS_BEYOND_CTS " scalar-left compound";
}

#define MATH_FAMILY                                                                                \
    {                                                                                              \
        .name = "math", .rules = own_rules, .case_size = sizeof(struct clv_math_case),             \
        .count = count_cases, .name_case = name_case, .describe = describe,                        \
        .explain_absence = explain_absence, .get_info = get_info                                   \
    }

const struct clv_family clv_math_family = MATH_FAMILY;
const struct clv_family clv_foldable_math_family = MATH_FAMILY;
