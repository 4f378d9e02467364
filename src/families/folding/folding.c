/* Other families' calls with literal operands, which a compiler may work out by itself. */
#include "families/folding/folding.h"

#include "families/conversion/conversion.h"
#include "families/folding/case.h"
#include "families/geometric/geometric.h"
#include "families/integer/integer.h"
#include "families/math/math.h"
#include "families/operator/operator.h"
#include "families/relational/relational.h"
#include "sweep/kernel.h"
#include "sweep/mismatch.h"
#include "sweep/surroundings.h"

static const struct clv_family *const origins[] = {
    &clv_conversion_family, &clv_relational_family,        &clv_foldable_math_family,
    &clv_integer_family,    &clv_foldable_operator_family, &clv_foldable_geometric_family,
};

static size_t count_cases(const struct clv_family *family)
{
    size_t count = 0;

    (void)family;
    for (size_t i = 0; i < CLV_COUNT_OF(origins); i++)
        count += origins[i]->count(origins[i]);
    return count;
}

static struct clv_case_id origin_of(size_t row)
{
    const struct clv_family *const *origin = origins;

    for (; origin < origins + CLV_COUNT_OF(origins) - 1 && row >= (*origin)->count(*origin);
         origin++)
        row -= (*origin)->count(*origin);
    return (struct clv_case_id){ *origin, row };
}

static void name_case(const struct clv_family *family, size_t row, struct clv_text *name)
{
    struct clv_case_id origin = origin_of(row);

    (void)family;
    clv_text_add(name, "%s_", origin.family->name);
    origin.family->name_case(origin.family, origin.row, name);
}

static const struct clv_case *origin_case(const struct clv_case *subject)
{
    return &((const struct clv_folding_case *)subject)->origin->base;
}

static void write_preamble(const struct clv_case *subject, struct clv_text *text)
{
    origin_case(subject)->kind->write_preamble(origin_case(subject), text);
}

static void write_head(const struct clv_case *subject, const struct clv_variant *variant,
                       bool fused, struct clv_text *text)
{
    if (clv_has_one_literal(variant))
        clv_sweep_write_head(origin_case(subject), variant, fused, text);
    else
        clv_text_add(text, "__global uint2 *out)\n{\n");
}

static void write_call(const struct clv_case *subject, const struct clv_variant *variant,
                       struct clv_text *text)
{
    const struct clv_folding_case *folded = (const struct clv_folding_case *)subject;
    const struct clv_variant *plain = NULL;

    if (clv_has_one_literal(variant)) {
        origin_case(subject)->kind->write_call(origin_case(subject), variant, text);
        return;
    }
    for (size_t place = 0; !plain && place < CLV_WIDTH_COUNT; place++)
        plain = clv_folded_variant(folded, variant, place);
    if (plain)
        clv_describe_folded_call(folded, variant, plain, text);
}

static clv_status check_input(const struct clv_case *subject, const clv_input *input)
{
    return clv_case_check_input(origin_case(subject), input);
}

static void release(struct clv_case *base)
{
    struct clv_folding_case *subject = (struct clv_folding_case *)base;

    clv_case_destroy((struct clv_case *)subject->origin);
    clv_values_free(&subject->literals);
}

static size_t list_edges(const struct clv_case *subject, clv_input *inputs, size_t most)
{
    return clv_sweep_list_edges(origin_case(subject), inputs, most);
}

static void aim_at(const struct clv_case *subject, const struct clv_variant *variant,
                   clv_mismatch *mismatch)
{
    clv_sweep_aim_at(origin_case(subject), variant, mismatch);
}

static const struct clv_case_kind folding_kind = {
    .write_preamble = write_preamble,
    .write_head = write_head,
    .write_body = clv_folding_write_body,
    .write_call = write_call,
    .make_reproducer = clv_folding_make_reproducer,
    .check_input = check_input,
    .list_edges = list_edges,
    .aim_at = aim_at,
    .run = clv_folding_run,
    .release = release,
};

/* They are never fused: a branch that the compiler wrongly finds undefined would run another
 * case's. */
static void add_folded_variants(struct clv_folding_case *subject)
{
    const clv_options *options = &subject->base.settings->options;
    bool is_by_width = options->level > CLV_SMOKE || options->batch_size == 1 ||
                       clv_has_program_cache(options) || subject->origin->has_long_code;

    for (size_t place = 0; place < (is_by_width ? CLV_WIDTH_COUNT : 1); place++) {
        struct clv_variant variant = { .name = "literal",
                                       .width = is_by_width ? clv_width_at(place) : 0,
                                       .stands_alone = true };

        if (is_by_width && !clv_folded_variant(subject, &variant, place))
            continue;
        for (; variant.first_lane < subject->lane_count;
             variant.first_lane += (uint32_t)clv_lanes_per_folded_kernel(subject)) {
            variant.program_number = variant.first_lane / CLV_LANES_PER_FOLDED_PROGRAM;
            clv_case_add_variant(&subject->base, variant);
        }
    }
}

static clv_status take_origin(struct clv_folding_case *subject, size_t row)
{
    struct clv_case *origin;

    CLV_TRY(clv_case_create(&origin, origin_of(row), subject->base.settings));
    subject->origin = (struct clv_sweep *)origin;
    if (clv_case_is_skipped(origin)) {
        clv_case_skip(&subject->base, origin->result->skip_cause, origin->result->message);
        return CLV_OK;
    }
    CLV_TRY(clv_failure_raise(&origin->failure));
    CLV_TRY(clv_choose_literals(subject));
    subject->base.language = origin->language;
    subject->base.build_option = origin->build_option;
    add_folded_variants(subject);
    clv_add_literal_variants(subject->origin);
    for (size_t i = 0; i < origin->variant_count; i++)
        if (clv_has_one_literal(&origin->variants[i]))
            clv_case_add_variant(&subject->base, origin->variants[i]);
    return clv_failure_raise(&origin->failure);
}

static void describe(const struct clv_family *family, size_t row, struct clv_case *subject)
{
    (void)family;
    subject->kind = &folding_kind;
    clv_first_failure(&subject->failure, take_origin((struct clv_folding_case *)subject, row));
}

static void get_info(const struct clv_family *family, size_t row, struct clv_case_info *info)
{
    const struct clv_case_info origin = clv_case_info(origin_of(row));
    size_t deepest = CLV_EXHAUSTIVE - CLV_SMOKE;
    /* A compiler inlines the function once for each lane, so this grows with both. The time of a
     * sweep tells how long the function is, on NVIDIA and on Mesa alike. */
    uint32_t each =
        (uint32_t)clv_max(origin.build_milliseconds[0], origin.milliseconds[deepest] / 1000);

    (void)family;
    clv_set_build_costs(info, 2 * each, 4 * each, 12 * each, 96 * each);
    /* A kernel makes a few hundred calls, but a driver may finish compiling it at the launch. */
    info->launch_seconds = 20 + info->build_milliseconds[CLV_STANDARD - CLV_SMOKE] / 1000;
    info->compiles_slowly = true;
    info->types = origin.types;
    info->rules = origin.rules;
    info->origin = origin_of(row);
    info->built_in = origin.built_in;
    info->form = "on literals";
    info->is_beyond_cts = true;
    info->disputed_rule = origin.disputed_rule;
    info->dispute = origin.dispute;
    info->variants_beyond_cts = "literal literal-x literal-y literal-z";
}

const struct clv_family clv_folding_family = {
    .name = "folding",
    .case_size = sizeof(struct clv_folding_case),
    .count = count_cases,
    .name_case = name_case,
    .describe = describe,
    .get_info = get_info,
};
