/* A folding case for each row of the families below. */
#include "families/folding/folding.h"

#include "families/conversion/conversion.h"
#include "families/folding/literals.h"
#include "families/math/math.h"
#include "families/relational/relational.h"

static const struct clv_family *const origins[] = {
    &clv_conversion_family,
    &clv_relational_family,
    &clv_foldable_math_family,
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

static void write_head(const struct clv_case *subject, const struct clv_shape *shape, bool fused,
                       struct clv_text *text)
{
    (void)subject;
    (void)shape;
    (void)fused;
    clv_text_add(text, "__global uint2 *out)\n{\n");
}

static void write_call(const struct clv_case *subject, const struct clv_shape *shape,
                       struct clv_text *text)
{
    const struct clv_shape *plain = NULL;

    for (size_t place = 0; !plain && place < CLV_WIDTH_COUNT; place++)
        plain = clv_folded_shape((const struct clv_folding_case *)subject, shape, place);
    if (plain)
        origin_case(subject)->kind->write_call(origin_case(subject), plain, text);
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

static const struct clv_case_kind folding_kind = {
    .write_preamble = write_preamble,
    .write_head = write_head,
    .write_body = clv_folding_write_body,
    .write_call = write_call,
    .make_reproducer = clv_folding_make_reproducer,
    .check_input = check_input,
    .run = clv_folding_run,
    .release = release,
};

static clv_status take_origin(struct clv_folding_case *subject, size_t row)
{
    const clv_options *options = &subject->base.settings->options;
    bool is_split = options->level >= CLV_STANDARD || options->batch_size == 1;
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
    /* Never fused: a branch that the compiler wrongly finds undefined would run another case's. */
    for (size_t place = 0; subject->lane_count && place < (is_split ? CLV_WIDTH_COUNT : 1);
         place++) {
        struct clv_shape shape = { .variant = "literal",
                                   .width = is_split ? clv_width_at(place) : 0,
                                   .stands_alone = true };

        if (!is_split || clv_folded_shape(subject, &shape, place))
            clv_case_add_shape(&subject->base, shape);
    }
    return CLV_OK;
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

    (void)family;
    clv_set_costs(info, 300, 400, 1000, 6000);
    info->types = origin.types;
    info->rules = origin.rules;
    info->variants_beyond_cts = "literal";
}

const struct clv_family clv_folding_family = {
    .name = "folding",
    .case_size = sizeof(struct clv_folding_case),
    .count = count_cases,
    .name_case = name_case,
    .describe = describe,
    .get_info = get_info,
};
