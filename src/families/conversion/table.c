/* The conversions' names and order: by destination, then saturation, rounding and source. */
#include "families/conversion/conversion.h"

#include "base/match.h"
#include "families/conversion/rules.h"

enum {
    ROUNDINGS = CLV_RTZ + 1,
    ROWS_PER_MODE = ROUNDINGS * CLV_TYPE_COUNT,
    INTEGER_MODES = 2 * CLV_ULONG, /* each integer destination, plain and saturated */
    MODES = INTEGER_MODES + CLV_TYPE_COUNT - CLV_ULONG
};

static const char no_saturation[] = "OpenCL C has no _sat for a floating destination; leave it out";

static size_t count_cases(const struct clv_family *family)
{
    (void)family;
    return (size_t)MODES * ROWS_PER_MODE;
}

static clv_conversion conversion_at(size_t row)
{
    uint32_t mode = (uint32_t)row / ROWS_PER_MODE;

    return (clv_conversion){
        .dest = mode < INTEGER_MODES ? CLV_CHAR + mode / 2 : CLV_HALF + mode - INTEGER_MODES,
        .saturate = mode < INTEGER_MODES && mode % 2,
        .rounding = (uint32_t)row / CLV_TYPE_COUNT % ROUNDINGS,
        .src = CLV_CHAR + (uint32_t)row % CLV_TYPE_COUNT,
    };
}

clv_status clv_find_conversion(const clv_conversion *conversion, struct clv_case_id *id)
{
    const struct clv_type_info *dest = clv_type_info(conversion->dest);
    size_t mode;

    if (!dest || !clv_type_info(conversion->src))
        return clv_fail(CLV_EINVAL,
                        "the conversion's %s is %u; set it to a clv_type, such as CLV_INT",
                        dest ? "src" : "dest", dest ? conversion->src : conversion->dest);
    if (conversion->rounding >= ROUNDINGS)
        return clv_fail(
            CLV_EINVAL,
            "the conversion's rounding is %u; set it to a clv_rounding, such as CLV_RTE",
            conversion->rounding);
    if (conversion->saturate && clv_is_float(dest))
        return clv_fail(CLV_EINVAL, "%s", no_saturation);
    mode = clv_is_float(dest) ? INTEGER_MODES + conversion->dest - CLV_HALF
                              : 2 * (conversion->dest - CLV_CHAR) + (conversion->saturate != 0);
    id->family = &clv_conversion_family;
    id->row =
        (mode * ROUNDINGS + conversion->rounding) * CLV_TYPE_COUNT + conversion->src - CLV_CHAR;
    return CLV_OK;
}

static void name_case(const struct clv_family *family, size_t row, struct clv_text *name)
{
    clv_conversion conversion = conversion_at(row);

    (void)family;
    clv_text_add(name, "%s", clv_type_info(conversion.dest)->name);
    clv_write_conversion_suffixes(&conversion, name);
    clv_text_add(name, "_%s", clv_type_info(conversion.src)->name);
}

static void describe(const struct clv_family *family, size_t row, struct clv_case *subject)
{
    (void)family;
    clv_describe_conversion((struct clv_conversion_case *)subject, conversion_at(row));
}

static const char *explain_absence(const char *name)
{
    bool saturates_float = clv_glob("half_sat_*", name) || clv_glob("float_sat_*", name) ||
                           clv_glob("double_sat_*", name);

    return saturates_float ? no_saturation : NULL;
}

const struct clv_family clv_conversion_family = {
    .name = "conversion",
    .case_size = sizeof(struct clv_conversion_case),
    .count = count_cases,
    .name_case = name_case,
    .describe = describe,
    .explain_absence = explain_absence,
};
