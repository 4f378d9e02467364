/* The conversions: their rules, and their names by destination, saturation, rounding and source. */
#include "families/conversion/conversion.h"

#include "base/parse.h"
#include "sweep/surroundings.h"

enum { FORM_IMPLICIT = CLV_FORM_FAMILY, FLUSHED_AT_ONCE = 512 };

static const struct clv_conversion_case *conversion_of(const struct clv_sweep *sweep)
{
    return (const struct clv_conversion_case *)sweep;
}

void clv_write_conversion_suffixes(const clv_conversion *conversion, struct clv_text *text)
{
    static const char *const roundings[] = {
        [CLV_ROUND_DEFAULT] = "", [CLV_RTE] = "_rte", [CLV_RTP] = "_rtp",
        [CLV_RTN] = "_rtn",       [CLV_RTZ] = "_rtz",
    };

    clv_text_add(text, "%s%s", conversion->saturate ? "_sat" : "", roundings[conversion->rounding]);
}

static void write_call(const struct clv_sweep *sweep, const struct clv_variant *variant,
                       struct clv_text *text)
{
    const struct clv_conversion_case *subject = conversion_of(sweep);

    if (variant->form & FORM_IMPLICIT) {
        clv_text_add(text, "/* implicit */ x");
        return;
    }
    clv_text_add(text, "convert_%s%s", subject->convert.dest->name,
                 clv_width_suffix(variant->width));
    clv_write_conversion_suffixes(&subject->written, text);
    clv_text_add(text, "(x)");
}

void clv_list_conversion_edges(const struct clv_sweep *sweep, struct clv_values *edges)
{
    clv_add_convert_edges(edges, &conversion_of(sweep)->convert);
}

static void expect_flushed(const struct clv_conversion_case *subject, const struct clv_lanes *lanes)
{
    const struct clv_convert *convert = &subject->convert;
    const unsigned char *in = lanes->operands[0];
    unsigned char *out = lanes->outputs[0];
    uint64_t flushed[FLUSHED_AT_ONCE];

    for (size_t done = 0; done < lanes->count; done += FLUSHED_AT_ONCE) {
        size_t count = (size_t)clv_min(FLUSHED_AT_ONCE, lanes->count - done);

        lanes->loops->flush(subject->largest_flushed, convert->src->size,
                            in + done * convert->src->size, flushed, count);
        lanes->loops->convert(convert, flushed, out + done * convert->dest->size, count);
    }
}

void clv_expect_conversion(const struct clv_sweep *sweep, const struct clv_lanes *lanes)
{
    const struct clv_conversion_case *subject = conversion_of(sweep);
    const struct clv_convert *convert = &subject->convert;

    if (lanes->flushed)
        expect_flushed(subject, lanes);
    else
        lanes->loops->convert(convert, lanes->operands[0], lanes->outputs[0], lanes->count);
    /* The reference canonicalises NaNs and out-of-range values itself. */
    if (sweep->canonical_rule.loose_zero_count || subject->finite_only)
        clv_canonicalise_results(lanes->loops, &sweep->canonical_rule, convert->src->size,
                                 lanes->operands, convert->dest->size, lanes->outputs[0],
                                 lanes->outputs[0], lanes->count);
}

static bool is_undefined(const struct clv_conversion_case *subject, uint64_t x, uint64_t exact)
{
    const struct clv_canonical_rule *rule = &subject->sweep.canonical_rule;

    if (subject->finite_only && clv_is_inf_or_nan(subject->convert.dest, exact))
        return true;
    return rule->operands &&
           (x & ~rule->sign) > (x & rule->sign ? rule->largest_negative : rule->largest_positive);
}

/* OpenCL C calls an operand out of range even where rounding brings it in, as with -0.5 to uint. */
static bool is_out_of_range(const struct clv_convert *convert, uint64_t x)
{
    struct clv_convert outward = *convert;

    outward.rounding = x & clv_top_bit(convert->src) ? CLV_RTN : CLV_RTP;
    return clv_is_float(convert->src) && !clv_is_float(convert->dest) && !convert->saturate &&
           !clv_convert_fits(&outward, x);
}

static clv_rule broken_rule(const struct clv_convert *convert, uint64_t x, uint64_t exact,
                            uint64_t got)
{
    struct clv_convert clamped = *convert;

    if (convert->saturate && clv_is_nan(convert->src, x))
        return CLV_RULE_SAT_NAN;
    if (clv_is_float_zero(convert->dest, exact) && clv_is_float_zero(convert->dest, got))
        return CLV_RULE_SIGNED_ZERO;
    if (is_out_of_range(convert, x))
        return CLV_RULE_OUT_OF_RANGE;
    if (convert->saturate || clv_is_float(convert->src) || clv_is_float(convert->dest) ||
        !convert->dest->is_signed)
        return CLV_RULE_VALUE;
    clamped.saturate = true;
    return clv_convert_one(&clamped, x) != exact ? CLV_RULE_SIGNED_WRAP : CLV_RULE_VALUE;
}

void clv_judge_conversion(const struct clv_conversion_case *subject,
                          const struct clv_convert *convert, uint64_t x, uint64_t got,
                          struct clv_ruling *ruling)
{
    uint64_t exact = clv_convert_one(convert, x);
    bool may_be_zero = clv_magnitude(convert->src, x) - 1 < subject->largest_flushed ||
                       (subject->ignores_zero_sign && clv_is_float_zero(convert->dest, exact));
    bool is_legal;

    ruling->is_undefined = is_undefined(subject, x, exact);
    if (ruling->is_undefined)
        return;
    is_legal = clv_ruling_allow(
        ruling, exact, clv_is_nan(convert->dest, got) ? clv_quiet_nan(convert->dest) : got);
    if (may_be_zero)
        is_legal |= clv_ruling_allow(ruling, 0, got);
    if (may_be_zero && clv_is_float(convert->dest))
        is_legal |= clv_ruling_allow(ruling, clv_top_bit(convert->dest), got);
    if (!is_legal)
        ruling->rule = broken_rule(convert, x, exact, got);
}

static void judge(const struct clv_sweep *sweep, uint32_t width, const uint64_t *operands,
                  const uint64_t *results, struct clv_ruling *ruling)
{
    const struct clv_conversion_case *subject = conversion_of(sweep);

    (void)width;
    clv_judge_conversion(subject, &subject->convert, operands[0], results[0], ruling);
}

static const struct clv_sweep_rules rules = {
    .write_call = write_call,
    .list_edges = clv_list_conversion_edges,
    .expect = clv_expect_conversion,
    .judge = judge,
};

/* Zero is legal for a subnormal source, and for a result that is subnormal before rounding. */
static uint64_t largest_flushed(const struct clv_convert *convert, bool src_may_flush,
                                bool dest_may_flush)
{
    const struct clv_type_info *src = convert->src;
    uint64_t largest = src_may_flush ? clv_least_normal(src) - 1 : 0;

    if (dest_may_flush && convert->dest->size <= src->size)
        largest = clv_max(largest, clv_power_of_two(src, 1 - clv_bias(convert->dest)) - 1);
    return largest;
}

static uint64_t largest_defined(const struct clv_conversion_case *subject, bool negative)
{
    const struct clv_convert *convert = &subject->convert;
    bool to_plain_integer = !clv_is_float(convert->dest) && !convert->saturate;

    if (to_plain_integer || (subject->finite_only && clv_is_float(convert->dest)))
        return clv_convert_largest_fitting(convert, negative);
    return subject->finite_only ? clv_infinity(convert->src) - 1 : UINT64_MAX;
}

static struct clv_canonical_rule canonical_rule_for(const struct clv_conversion_case *subject)
{
    const struct clv_convert *convert = &subject->convert;
    struct clv_canonical_rule rule = {
        .operands = !convert->saturate || subject->finite_only,
        .sign = clv_top_bit(convert->src),
        .largest_positive = largest_defined(subject, false),
        .largest_negative = largest_defined(subject, true),
        .out_infinity = UINT64_MAX,
    };

    if (clv_is_float(convert->dest)) {
        rule.loose_zero_from = !subject->ignores_zero_sign;
        rule.loose_zero_count = subject->ignores_zero_sign ? rule.sign : subject->largest_flushed;
        rule.out_sign = clv_top_bit(convert->dest);
        rule.out_infinity = clv_infinity(convert->dest);
        rule.out_nan = clv_quiet_nan(convert->dest);
    }
    return rule;
}

void clv_set_conversion(struct clv_conversion_case *subject, clv_conversion written,
                        struct clv_fp_mode src, struct clv_fp_mode dest)
{
    struct clv_sweep *sweep = &subject->sweep;

    subject->written = written;
    subject->convert = (struct clv_convert){
        .dest = clv_type_info(written.dest),
        .src = clv_type_info(written.src),
        .saturate = written.saturate,
        .rounding = written.rounding ? (clv_rounding)written.rounding : dest.rounding,
    };
    subject->ignores_zero_sign = dest.ignores_zero_sign;
    subject->finite_only = src.finite_only || dest.finite_only;
    if (clv_is_float(subject->convert.src)) {
        subject->largest_flushed =
            largest_flushed(&subject->convert, src.may_flush, dest.may_flush);
        sweep->may_flush = subject->largest_flushed != 0;
        sweep->canonical_rule = canonical_rule_for(subject);
    }
    sweep->operand_count = sweep->output_count = 1;
    sweep->operands[0] = (clv_type)written.src;
    sweep->outputs[0].scalar = sweep->outputs[0].lane = (clv_type)written.dest;
    sweep->samplers[0] = clv_convert_sampler(&subject->convert);
}

static void describe_conversion(struct clv_conversion_case *subject, clv_conversion written)
{
    struct clv_sweep *sweep = &subject->sweep;

    clv_set_conversion(subject, written,
                       clv_fp_mode_for(sweep->base.settings, (clv_type)written.src),
                       clv_fp_mode_for(sweep->base.settings, (clv_type)written.dest));
    sweep->rules = &rules;
    clv_sweep_complete(sweep);
    if (!written.saturate && !written.rounding)
        clv_case_add_variant(
            &sweep->base,
            (struct clv_variant){ .name = "implicit", .width = 1, .form = FORM_IMPLICIT });
    clv_add_used_variants(sweep);
}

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
    describe_conversion((struct clv_conversion_case *)subject, conversion_at(row));
}

static const char *explain_absence(const char *name)
{
    bool saturates_float = clv_glob("half_sat_*", name) || clv_glob("float_sat_*", name) ||
                           clv_glob("double_sat_*", name);

    return saturates_float ? no_saturation : NULL;
}

#define OUT_OF_RANGE "OpenCL C: Out-of-Range Behavior and Saturated Conversions"

static const struct clv_rule_info own_rules[] = {
    { "sat-nan", "a saturated conversion of NaN must give 0", OUT_OF_RANGE, .is_beyond_cts = true,
      .caveat = "until April 2026 the specification said only that a NaN \"should\" give 0" },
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
    info->built_in = "convert_TYPE";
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
