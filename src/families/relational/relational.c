/* The relational functions: their rules, and their names by function and then by type. */
#include "families/relational/relational.h"

#include "engine/language.h"
#include "engine/settings.h"
#include "sweep/surroundings.h"

#include <string.h>

struct clv_relational_row {
    const char *name;
    const char *symbol; /* of an operator; NULL for a built-in */
    enum clv_relation_kind kind;
    uint32_t true_for;
};

struct clv_relational_case {
    struct clv_sweep sweep;
    const struct clv_relational_row *row;
    struct clv_relation relation;
    struct clv_fp_mode fp_mode; /* as far as it bears on this function */
    uint64_t largest_defined;   /* magnitude of a floating operand */
};

enum { FORM_RESULT_TYPE = CLV_FORM_FAMILY, FORM_UNSIGNED_MASK = CLV_FORM_FAMILY << 1 };

static const struct clv_relational_case *relational_of(const struct clv_sweep *sweep)
{
    return (const struct clv_relational_case *)sweep;
}

static void write_bare_call(const struct clv_relational_case *subject,
                            const struct clv_variant *variant, struct clv_text *text)
{
    static const char *const arguments[CLV_MAX_OPERANDS] = { "x", "x, y", "x, y, z" };
    const struct clv_relational_row *row = subject->row;
    clv_type unsigned_mask = clv_integer_type(subject->relation.type->size, false);

    if (row->symbol)
        clv_text_add(text, subject->sweep.operand_count > 1 ? "x %s y" : "%sx", row->symbol);
    else if (variant->form & FORM_UNSIGNED_MASK)
        clv_text_add(text, "%s(x, y, as_%s%s(z))", row->name, clv_type_info(unsigned_mask)->name,
                     clv_width_suffix(variant->width));
    else
        clv_text_add(text, "%s(%s)", row->name, arguments[subject->sweep.operand_count - 1]);
}

/* Assignment would quietly convert a short or a long, so one variant turns those into -1, which is
 * never legal for an int result. Vectors do not convert: a wrong lane type fails to build. */
static void write_call(const struct clv_sweep *sweep, const struct clv_variant *variant,
                       struct clv_text *text)
{
    if (variant->form & FORM_RESULT_TYPE) {
        clv_text_add(text, "sizeof(");
        write_bare_call(relational_of(sweep), variant, text);
        clv_text_add(text, ") != sizeof(int) ? -1 : ");
    }
    write_bare_call(relational_of(sweep), variant, text);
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
    clv_canonicalise_results(lanes->loops, &sweep->canonical_rule, relation.type->size,
                             lanes->operands,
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
    sweep->canonical_rule = (struct clv_canonical_rule){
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
            clv_case_add_variant(&subject->sweep.base,
                                 (struct clv_variant){ .name = "unsigned-mask",
                                                       .width = width,
                                                       .form = FORM_UNSIGNED_MASK });
        else if (clv_relation_reduces(relation) || (width == 1 && !clv_relation_selects(relation)))
            clv_case_add_variant(&subject->sweep.base,
                                 (struct clv_variant){ .name = "result-type",
                                                       .width = width,
                                                       .form = FORM_RESULT_TYPE });
    }
}

static void describe_relational(struct clv_relational_case *subject,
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
    clv_add_used_variants(sweep);
}

enum {
    LESS = CLV_ORDER_LESS,
    EQUAL = CLV_ORDER_EQUAL,
    GREATER = CLV_ORDER_GREATER,
    UNORDERED = CLV_ORDER_NONE,
    FINITE = CLV_CLASS_ZERO | CLV_CLASS_SUBNORMAL | CLV_CLASS_NORMAL
};

static const struct clv_relational_row functions[] = {
    [CLV_ISEQUAL] = { "isequal", NULL, CLV_RELATION_ORDER, EQUAL },
    [CLV_ISNOTEQUAL] = { "isnotequal", NULL, CLV_RELATION_ORDER, LESS | GREATER | UNORDERED },
    [CLV_ISGREATER] = { "isgreater", NULL, CLV_RELATION_ORDER, GREATER },
    [CLV_ISGREATEREQUAL] = { "isgreaterequal", NULL, CLV_RELATION_ORDER, GREATER | EQUAL },
    [CLV_ISLESS] = { "isless", NULL, CLV_RELATION_ORDER, LESS },
    [CLV_ISLESSEQUAL] = { "islessequal", NULL, CLV_RELATION_ORDER, LESS | EQUAL },
    [CLV_ISLESSGREATER] = { "islessgreater", NULL, CLV_RELATION_ORDER, LESS | GREATER },
    [CLV_ISORDERED] = { "isordered", NULL, CLV_RELATION_ORDER, LESS | EQUAL | GREATER },
    [CLV_ISUNORDERED] = { "isunordered", NULL, CLV_RELATION_ORDER, UNORDERED },
    [CLV_ISFINITE] = { "isfinite", NULL, CLV_RELATION_CLASS, FINITE },
    [CLV_ISINF] = { "isinf", NULL, CLV_RELATION_CLASS, CLV_CLASS_INFINITE },
    [CLV_ISNAN] = { "isnan", NULL, CLV_RELATION_CLASS, CLV_CLASS_NAN },
    [CLV_ISNORMAL] = { "isnormal", NULL, CLV_RELATION_CLASS, CLV_CLASS_NORMAL },
    [CLV_SIGNBIT] = { "signbit", NULL, CLV_RELATION_SIGN, 0 },
    [CLV_EQUAL] = { "equal", "==", CLV_RELATION_ORDER, EQUAL },
    [CLV_NOT_EQUAL] = { "not_equal", "!=", CLV_RELATION_ORDER, LESS | GREATER | UNORDERED },
    [CLV_LESS] = { "less", "<", CLV_RELATION_ORDER, LESS },
    [CLV_LESS_EQUAL] = { "less_equal", "<=", CLV_RELATION_ORDER, LESS | EQUAL },
    [CLV_GREATER] = { "greater", ">", CLV_RELATION_ORDER, GREATER },
    [CLV_GREATER_EQUAL] = { "greater_equal", ">=", CLV_RELATION_ORDER, GREATER | EQUAL },
    [CLV_SELECT] = { "select", NULL, CLV_RELATION_SELECT, 0 },
    [CLV_BITSELECT] = { "bitselect", NULL, CLV_RELATION_BITSELECT, 0 },
    [CLV_ANY] = { "any", NULL, CLV_RELATION_ANY, 0 },
    [CLV_ALL] = { "all", NULL, CLV_RELATION_ALL, 0 },
    [CLV_NOT] = { "not", "!", CLV_RELATION_CLASS, CLV_CLASS_ZERO },
};

/* Each function with each type, whether or not OpenCL C has that overload. */
enum { PAIRINGS = (CLV_COUNT_OF(functions) - 1) * CLV_TYPE_COUNT };

static clv_relational pairing_at(uint32_t number)
{
    return (clv_relational){ .function = 1 + number / CLV_TYPE_COUNT,
                             .type = CLV_CHAR + number % CLV_TYPE_COUNT };
}

/* NULL if the overload exists. */
static const char *why_absent(clv_relational relational)
{
    const struct clv_relational_row *function = &functions[relational.function];
    const struct clv_relation relation = { .kind = function->kind };
    const struct clv_type_info *type = clv_type_info(relational.type);

    if (clv_relation_reduces(&relation))
        return type->is_signed && !clv_is_float(type)
                   ? NULL
                   : "any and all take only char, short, int and long";
    if ((function->symbol && function->kind == CLV_RELATION_ORDER) ||
        clv_relation_selects(&relation) || clv_is_float(type))
        return NULL;
    return "the predicates take only half, float and double; integers have operators such as less";
}

static size_t rows_before(uint32_t pairing)
{
    size_t rows = 0;

    for (uint32_t number = 0; number < pairing; number++)
        rows += !why_absent(pairing_at(number));
    return rows;
}

static clv_relational relational_at(size_t row)
{
    uint32_t number = 0;

    while (why_absent(pairing_at(number)) || row--)
        number++;
    return pairing_at(number);
}

static size_t count_cases(const struct clv_family *family)
{
    (void)family;
    return rows_before(PAIRINGS);
}

clv_status clv_find_relational(const clv_relational *relational, struct clv_case_id *id)
{
    if (!relational->function || relational->function >= CLV_COUNT_OF(functions))
        return clv_fail(CLV_EINVAL,
                        "the relational's function is %u; set it to a clv_relational_function, "
                        "such as CLV_ISNAN",
                        relational->function);
    if (!clv_type_info(relational->type))
        return clv_fail(CLV_EINVAL,
                        "the relational's type is %u; set it to a clv_type, such as CLV_FLOAT",
                        relational->type);
    if (why_absent(*relational))
        return clv_fail(CLV_EINVAL, "OpenCL C has no %s of %s: %s",
                        functions[relational->function].name, clv_type_info(relational->type)->name,
                        why_absent(*relational));
    id->family = &clv_relational_family;
    id->row =
        rows_before((relational->function - 1) * CLV_TYPE_COUNT + relational->type - CLV_CHAR);
    return CLV_OK;
}

static void name_case(const struct clv_family *family, size_t row, struct clv_text *name)
{
    clv_relational relational = relational_at(row);

    (void)family;
    clv_text_add(name, "%s_%s", functions[relational.function].name,
                 clv_type_info(relational.type)->name);
}

static void describe(const struct clv_family *family, size_t row, struct clv_case *subject)
{
    clv_relational relational = relational_at(row);

    (void)family;
    describe_relational((struct clv_relational_case *)subject, &functions[relational.function],
                        (clv_type)relational.type);
}

static const char *explain_absence(const char *name)
{
    for (uint32_t number = 0; number < PAIRINGS; number++) {
        clv_relational relational = pairing_at(number);
        const char *function = functions[relational.function].name;
        size_t length = strlen(function);

        if (!strncmp(name, function, length) && name[length] == '_' &&
            !strcmp(name + length + 1, clv_type_info(relational.type)->name))
            return why_absent(relational);
    }
    return NULL;
}

static void get_info(const struct clv_family *family, size_t row, struct clv_case_info *info)
{
    clv_relational what = relational_at(row);
    const struct clv_relation relation = { .kind = functions[what.function].kind };
    uint32_t bytes = clv_type_size(what.type) * (relation.kind == CLV_RELATION_ORDER ? 2 : 1);
    uint32_t seconds = what.function == CLV_SELECT || what.type == CLV_HALF ? 120 : 70;

    (void)family;
    if (clv_relation_reduces(&relation))
        seconds = 500;
    else if (bytes <= 2 && !clv_relation_selects(&relation))
        seconds = 0;
    clv_set_sweep_info(info, seconds);
    info->types = 1U << what.type;
}

const struct clv_family clv_relational_family = {
    .name = "relational",
    .case_size = sizeof(struct clv_relational_case),
    .count = count_cases,
    .name_case = name_case,
    .describe = describe,
    .get_info = get_info,
    .explain_absence = explain_absence,
};
