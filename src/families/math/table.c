/* The math cases' names and order: by form, then by function, then by type. */
#include "families/math/math.h"

#include "families/math/case.h"
#include "families/math/forms.h"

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
                  "this build of the library has no MPFR and SLEEF (CLVERIFY_MATH=OFF)");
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

#define MATH_FAMILY                                                                                \
    {                                                                                              \
        .name = "math", .case_size = sizeof(struct clv_math_case), .count = count_cases,           \
        .name_case = name_case, .describe = describe, .explain_absence = explain_absence           \
    }

const struct clv_family clv_math_family = MATH_FAMILY;
const struct clv_family clv_foldable_math_family = MATH_FAMILY;
