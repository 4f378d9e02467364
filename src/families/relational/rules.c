#include "families/relational/rules.h"

#include "engine/language.h"

#include <string.h>

enum { FORM_RESULT_TYPE = CLV_FORM_FAMILY, FORM_UNSIGNED_MASK = CLV_FORM_FAMILY << 1 };

static const struct clv_relational_case *relational_of(const struct clv_sweep *sweep)
{
    return (const struct clv_relational_case *)sweep;
}

static void write_bare_call(const struct clv_relational_case *subject,
                            const struct clv_shape *shape, struct clv_text *text)
{
    static const char *const arguments[CLV_MAX_OPERANDS] = { "x", "x, y", "x, y, z" };
    const struct clv_relational_row *row = subject->row;
    clv_type unsigned_mask = clv_integer_type(subject->relation.type->size, false);

    if (row->symbol)
        clv_text_add(text, subject->sweep.operand_count > 1 ? "x %s y" : "%sx", row->symbol);
    else if (shape->form & FORM_UNSIGNED_MASK)
        clv_text_add(text, "%s(x, y, as_%s%s(z))", row->name, clv_type_info(unsigned_mask)->name,
                     clv_width_suffix(shape->width));
    else
        clv_text_add(text, "%s(%s)", row->name, arguments[subject->sweep.operand_count - 1]);
}

/* Assignment would quietly convert a short or a long, so one shape turns those into -1, which is
 * never legal for an int result. Vectors do not convert: a wrong lane type fails to build. */
static void write_call(const struct clv_sweep *sweep, const struct clv_shape *shape,
                       struct clv_text *text)
{
    if (shape->form & FORM_RESULT_TYPE) {
        clv_text_add(text, "sizeof(");
        write_bare_call(relational_of(sweep), shape, text);
        clv_text_add(text, ") != sizeof(int) ? -1 : ");
    }
    write_bare_call(relational_of(sweep), shape, text);
}

static void list_edges(const struct clv_sweep *sweep, struct clv_values *edges)
{
    clv_add_relation_edges(edges, &relational_of(sweep)->relation);
}

static uint64_t sample_reduction(const struct clv_sweep *sweep, size_t operand, uint64_t index)
{
    return clv_reduction_sample(clv_operand_type(sweep, operand), sweep->base.key, index);
}

static void expect(const struct clv_sweep *sweep, const struct clv_lanes *lanes)
{
    struct clv_relation relation = relational_of(sweep)->relation;

    relation.flushes = lanes->flushed;
    lanes->loops->relate(&relation, lanes->width, lanes->operands, lanes->outputs[0], lanes->count);
    clv_fold_results(lanes->loops, &sweep->fold, relation.type->size, lanes->operands,
                     clv_type_info(clv_output_type(sweep, 0, lanes->width))->size,
                     lanes->outputs[0], lanes->outputs[0], lanes->count);
}

static bool is_beyond_domain(const struct clv_relational_case *subject,
                             const struct clv_type_info *type, uint64_t bits)
{
    return clv_is_float(type) && clv_magnitude(type, bits) > subject->largest_defined;
}

static bool is_undefined(const struct clv_relational_case *subject, const uint64_t *operands,
                         uint64_t exact)
{
    const struct clv_sweep *sweep = &subject->sweep;

    for (size_t k = 0; k < sweep->operand_count; k++)
        if (is_beyond_domain(subject, clv_operand_type(sweep, k), operands[k]))
            return true;
    return is_beyond_domain(subject, clv_type_info(sweep->outputs[0].lane), exact);
}

static bool may_act_as_either_zero(const struct clv_relational_case *subject,
                                   const struct clv_type_info *type, uint64_t bits)
{
    return (subject->fp_mode.may_flush && clv_is_subnormal(type, bits)) ||
           (subject->fp_mode.ignores_zero_sign && clv_is_float_zero(type, bits));
}

/* Signalling NaNs need no support. select chooses a value, where bitselect moves bits. */
static bool is_quieted(const struct clv_relational_case *subject, uint64_t chosen, uint64_t got)
{
    const struct clv_type_info *type = subject->relation.type;

    return subject->relation.kind == CLV_RELATION_SELECT && clv_is_nan(type, chosen) &&
           clv_magnitude(type, chosen) < clv_quiet_nan(type) && clv_is_nan(type, got);
}

/* Allows the result of each way to read the operands from `next` on. True if `got` is among them.
 */
static bool allow_readings(const struct clv_relational_case *subject, uint32_t width,
                           const uint64_t *operands, size_t next, uint64_t got,
                           struct clv_ruling *ruling)
{
    const struct clv_sweep *sweep = &subject->sweep;
    uint64_t sign = clv_top_bit(subject->relation.type);
    uint64_t read[CLV_MAX_OPERANDS];
    bool is_legal;

    if (next == sweep->operand_count) {
        uint64_t result = clv_relate_one(&subject->relation, width, operands);

        is_legal = clv_ruling_allow(ruling, result, got) || is_quieted(subject, result, got);
        if (may_act_as_either_zero(subject, clv_type_info(sweep->outputs[0].lane), result))
            is_legal |= clv_ruling_allow(ruling, result ^ sign, got);
        return is_legal;
    }
    is_legal = allow_readings(subject, width, operands, next + 1, got, ruling);
    if (!may_act_as_either_zero(subject, clv_operand_type(sweep, next), operands[next]))
        return is_legal;
    memcpy(read, operands, sweep->operand_count * sizeof *read);
    for (int negative = 0; negative < 2; negative++) {
        read[next] = negative ? sign : 0;
        is_legal |= allow_readings(subject, width, read, next + 1, got, ruling);
    }
    return is_legal;
}

static void judge(const struct clv_sweep *sweep, uint32_t width, const uint64_t *operands,
                  const uint64_t *results, struct clv_ruling *ruling)
{
    const struct clv_relational_case *subject = relational_of(sweep);

    ruling->is_undefined =
        is_undefined(subject, operands, clv_relate_one(&subject->relation, width, operands));
    if (!ruling->is_undefined && !allow_readings(subject, width, operands, 0, results[0], ruling))
        ruling->rule = CLV_RULE_VALUE;
}

static const struct clv_sweep_rules lane_rules = {
    .write_call = write_call,
    .list_edges = list_edges,
    .expect = expect,
    .judge = judge,
};

static const struct clv_sweep_rules reduction_rules = {
    .write_call = write_call,
    .list_edges = list_edges,
    .expect = expect,
    .judge = judge,
    .sample = sample_reduction,
};

static void describe_signature(struct clv_relational_case *subject, clv_type type)
{
    const struct clv_relation *relation = &subject->relation;
    struct clv_sweep *sweep = &subject->sweep;
    clv_type signed_lane = clv_integer_type(relation->type->size, true);
    bool reduces = clv_relation_reduces(relation);
    bool selects = clv_relation_selects(relation);

    sweep->rules = reduces ? &reduction_rules : &lane_rules;
    sweep->operand_count = clv_relation_operand_count(relation);
    for (size_t k = 0; k < sweep->operand_count; k++) {
        sweep->operands[k] = relation->kind == CLV_RELATION_SELECT && k == 2 ? signed_lane : type;
        sweep->samplers[k] = clv_relation_sampler(relation, k);
    }
    sweep->output_count = 1;
    sweep->outputs[0].scalar = selects ? type : CLV_INT;
    sweep->outputs[0].lane = selects ? type : reduces ? CLV_INT : signed_lane;
    sweep->gives_truths = !selects;
    if (reduces)
        sweep->by_width = CLV_ONE_RESULT_A_VECTOR;
    else if (relation->kind != CLV_RELATION_BITSELECT)
        sweep->by_width = CLV_SCALAR_DIFFERS;
}

static void describe_fp_mode(struct clv_relational_case *subject, clv_type type)
{
    const struct clv_relation *relation = &subject->relation;
    struct clv_sweep *sweep = &subject->sweep;
    struct clv_fp_mode *fp_mode = &subject->fp_mode;

    *fp_mode = clv_fp_mode_for(sweep->base.settings, type);
    /* Selecting moves bits and does no arithmetic, so it has nothing to flush. */
    fp_mode->may_flush &= !clv_relation_selects(relation);
    /* Without INF_NAN the built-ins must still know a NaN; only the operators are excused. */
    fp_mode->lacks_inf_nan &= subject->row->symbol != NULL;
    sweep->may_flush = fp_mode->may_flush && relation->kind == CLV_RELATION_ORDER;
    subject->largest_defined = UINT64_MAX;
    if (!fp_mode->finite_only && !fp_mode->lacks_inf_nan)
        return;
    subject->largest_defined = clv_infinity(relation->type) - fp_mode->finite_only;
    sweep->fold = (struct clv_fold){
        .operands = clv_min(sweep->operand_count, 2),
        .sign = clv_top_bit(relation->type),
        .largest_positive = subject->largest_defined,
        .largest_negative = subject->largest_defined,
        .out_infinity = UINT64_MAX,
    };
}

static void add_variants(struct clv_relational_case *subject)
{
    const struct clv_relation *relation = &subject->relation;

    for (size_t place = 0; place < CLV_WIDTH_COUNT; place++) {
        uint32_t width = clv_width_at(place);

        if (relation->kind == CLV_RELATION_SELECT)
            clv_case_add_shape(&subject->sweep.base,
                               (struct clv_shape){ .variant = "unsigned-mask",
                                                   .width = width,
                                                   .form = FORM_UNSIGNED_MASK });
        else if (clv_relation_reduces(relation) || (width == 1 && !clv_relation_selects(relation)))
            clv_case_add_shape(&subject->sweep.base,
                               (struct clv_shape){ .variant = "result-type",
                                                   .width = width,
                                                   .form = FORM_RESULT_TYPE });
    }
}

void clv_describe_relational(struct clv_relational_case *subject,
                             const struct clv_relational_row *row, clv_type type)
{
    struct clv_sweep *sweep = &subject->sweep;

    subject->row = row;
    subject->relation = (struct clv_relation){ .kind = row->kind,
                                               .true_for = row->true_for,
                                               .type = clv_type_info(type) };
    describe_signature(subject, type);
    describe_fp_mode(subject, type);
    clv_sweep_complete(sweep);
    add_variants(subject);
    if (clv_relation_reduces(&subject->relation) &&
        clv_chosen_language(sweep->base.settings) >= 300)
        clv_case_keep_widths(&sweep->base, CLV_ALL_WIDTHS & ~CLV_WIDTH(1),
                             "any and all of a scalar are deprecated from OpenCL C 3.0");
}
