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

#define OUT_OF_RANGE "OpenCL C: Out-of-Range Behavior and Saturated Conversions"

static const struct clv_rule_info own_rules[] = {
    { "sat-nan", "a saturated conversion of NaN must give 0", OUT_OF_RANGE, .is_beyond_cts = true },
    { "signed-wrap", "narrowing to a signed integer did not wrap, as the CTS demands", OUT_OF_RANGE,
      .is_left_to_compiler = true },
    { "out-of-range",
      "an operand just outside the integer's range did not round into it, as the CTS demands",
      .section = OUT_OF_RANGE },
    { 0 },
};

static uint32_t seconds_for(clv_conversion what)
{
    if (clv_type_size(what.src) <= 2)
        return 0;
    if (what.dest == CLV_HALF && what.src >= CLV_FLOAT)
        return what.src == CLV_DOUBLE && what.rounding <= CLV_RTE ? 1000 : 200;
    return what.src == CLV_DOUBLE ? 100 : what.dest >= CLV_LONG || what.src == CLV_FLOAT ? 75 : 50;
}

static void get_info(const struct clv_family *family, size_t row, struct clv_case_info *info)
{
    clv_conversion what = conversion_at(row);

    clv_set_sweep_info(info, seconds_for(what));
    info->from = (clv_type)what.src;
    info->to = (clv_type)what.dest;
    info->types = 1U << what.src | 1U << what.dest;
    snprintf(info->cell_pattern, sizeof info->cell_pattern, "%s.%s*_%s", family->name,
             clv_type_name(what.dest), clv_type_name(what.src));
}

const struct clv_family clv_conversion_family = {
    .name = "conversion",
    .case_size = sizeof(struct clv_conversion_case),
    .count = count_cases,
    .name_case = name_case,
    .describe = describe,
    .get_info = get_info,
    .rules = own_rules,
    .grid_title = "Conversions",
    .explain_absence = explain_absence,
};
