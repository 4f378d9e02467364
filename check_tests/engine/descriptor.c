/* The sweep's descriptor, tried with a family of its own on the variants that conversions do not
 * use.
 */
#include "api/api.h"
#include "support/harness.h"
#include "sweep/sweep.h"

#include <string.h>

enum { TWO_OUTPUTS, MIXED_OPERANDS, REDUCING, BY_POINTER, BOUNDED, ROWS };

static const struct row {
    const char *call;
    clv_type operands[CLV_MAX_OPERANDS];
    clv_type outputs[CLV_MAX_OUTPUTS];
    struct rewrite fault;
    const char *rule;
} rows[ROWS] = {
    [TWO_OUTPUTS] = { "(s = convert_long%s(x), ~x)",
                      { CLV_UINT },
                      { CLV_UINT, CLV_LONG },
                      { "convert_long4(x)", "convert_long4(as_int4(x))", NULL },
                      "value" },
    [MIXED_OPERANDS] = { "x + y + convert_uint%s(z)",
                         { CLV_UINT, CLV_UINT, CLV_UCHAR },
                         { CLV_UINT },
                         { "in1[4 * i]", "in1[4 * i] ^ 1", NULL },
                         "value" },
    [REDUCING] = { "any(as_short%s(x))",
                   { CLV_USHORT },
                   { CLV_INT },
                   { "as_short4(x)", "as_short4(x).xyz", NULL },
                   "value" },
    [BY_POINTER] = { "vload_half%s(i, (__global const half *)in0)",
                     { CLV_USHORT },
                     { CLV_FLOAT },
                     { "vloada_half3", "vload_half3", NULL },
                     "value" },
    [BOUNDED] = { "x + (x & (uint%s)3)",
                  { CLV_UINT },
                  { CLV_UINT },
                  { "(uint4)3", "(uint4)7", NULL },
                  "ulp" },
};

struct test_case {
    struct clv_sweep sweep;
    size_t row;
};

static size_t row_of(const struct clv_sweep *sweep)
{
    return ((const struct test_case *)sweep)->row;
}

static void write_call(const struct clv_sweep *sweep, const struct clv_variant *variant,
                       struct clv_text *text)
{
    if (row_of(sweep) == BY_POINTER && variant->form & CLV_FORM_PADDED)
        clv_text_add(text, "vloada_half3(i, (__global const half *)in0)");
    else
        clv_text_add(text, rows[row_of(sweep)].call, clv_width_suffix(variant->width));
}

static void list_edges(const struct clv_sweep *sweep, struct clv_values *edges)
{
    for (size_t i = 0; i < 4 * (size_t)sweep->operand_count; i++)
        clv_values_add(edges, i);
}

static void compute(const struct clv_sweep *sweep, uint32_t width, const uint64_t *x,
                    uint64_t *results)
{
    const struct clv_convert widen = { clv_type_info(CLV_FLOAT), clv_type_info(CLV_HALF), false,
                                       CLV_RTE };

    results[0] = results[1] = 0;
    switch (row_of(sweep)) {
    case TWO_OUTPUTS:
        results[0] = (uint32_t)~x[0];
        results[1] = x[0];
        break;
    case MIXED_OPERANDS:
        results[0] = (uint32_t)(x[0] + x[1] + x[2]);
        break;
    case REDUCING:
        for (size_t lane = 0; lane < width; lane++)
            results[0] |= x[lane] >> 15;
        break;
    default:
        results[0] = row_of(sweep) == BOUNDED ? x[0] : clv_convert_one(&widen, x[0]);
    }
}

static void expect(const struct clv_sweep *sweep, const struct clv_lanes *lanes)
{
    size_t step = row_of(sweep) == REDUCING ? lanes->width : 1;

    for (size_t i = 0; i < lanes->count / step; i++) {
        uint64_t x[CLV_MAX_LANES] = { 0 }, results[CLV_MAX_OUTPUTS];

        for (size_t k = 0; k < sweep->operand_count; k++)
            for (size_t lane = 0; lane < step; lane++)
                x[k + lane] =
                    clv_load(lanes->operands[k], clv_operand_type(sweep, k)->size, i * step + lane);
        compute(sweep, lanes->width, x, results);
        for (size_t k = 0; k < sweep->output_count && k < CLV_MAX_OUTPUTS; k++)
            clv_store(lanes->outputs[k], clv_type_size(sweep->outputs[k].lane), i, results[k]);
    }
}

static void judge(const struct clv_sweep *sweep, uint32_t width, const uint64_t *operands,
                  const uint64_t *got, struct clv_ruling *ruling)
{
    const uint64_t *wanted = ruling->legal[ruling->legal_count++];

    compute(sweep, width, operands, ruling->legal[0]);
    if (row_of(sweep) == BOUNDED)
        ruling->rule = (uint32_t)(got[0] - wanted[0]) > 3 ? CLV_RULE_ULP : CLV_RULE_NONE;
    else if (row_of(sweep) == BY_POINTER && clv_is_nan(clv_type_info(CLV_FLOAT), wanted[0]))
        ruling->is_undefined = true;
    else if (got[0] != wanted[0] || got[1] != wanted[1])
        ruling->rule = CLV_RULE_VALUE;
}

/* Leaves some lanes to the judge, and decides the others itself. */
static void screen(const struct clv_sweep *sweep, const struct clv_lanes *lanes,
                   struct clv_findings *findings)
{
    for (size_t i = 0; i < lanes->count; i++) {
        uint64_t x, got;

        clv_lane_values(sweep, lanes, i, &x, &got);
        findings->errors[i] = (float)(uint32_t)(got - x);
        findings->rules[i] = x % 5 == 0                ? CLV_UNSURE
                             : findings->errors[i] > 3 ? CLV_RULE_ULP
                                                       : CLV_RULE_NONE;
    }
}

static struct clv_sweep_rules bounded = {
    .write_call = write_call, .list_edges = list_edges, .screen = screen, .judge = judge
};

static void describe(const struct clv_family *family, size_t row, struct clv_case *subject)
{
    static const struct clv_sweep_rules rules = {
        .write_call = write_call, .list_edges = list_edges, .expect = expect, .judge = judge
    };
    struct clv_sweep *sweep = (struct clv_sweep *)subject;

    (void)family;
    ((struct test_case *)subject)->row = row;
    sweep->rules = row == BOUNDED ? &bounded : &rules;
    for (uint32_t k = 0; k < CLV_MAX_OPERANDS && rows[row].operands[k]; k = ++sweep->operand_count)
        sweep->operands[k] = rows[row].operands[k];
    for (uint32_t k = 0; k < CLV_MAX_OUTPUTS && rows[row].outputs[k]; k = ++sweep->output_count)
        sweep->outputs[k].scalar = sweep->outputs[k].lane = rows[row].outputs[k];
    sweep->by_width = row == REDUCING ? CLV_ONE_RESULT_A_VECTOR : CLV_SAME_AT_EVERY_WIDTH;

    clv_sweep_complete(sweep);
    if (row == MIXED_OPERANDS)
        clv_case_add_variant(subject, (struct clv_variant){ .name = "mixed",
                                                            .width = 4,
                                                            .form = CLV_FORM_SCALAR_OPERAND << 1 });
    for (size_t i = 0; row == BY_POINTER && i < subject->variant_count; i++)
        subject->variants[i].form |= CLV_FORM_OPERAND_POINTER;
}

static void name_case(const struct clv_family *family, size_t row, struct clv_text *name)
{
    (void)family;
    clv_text_add(name, "row_%zu", row);
}

static clv_result *run_row(size_t row, clv_verify path, const struct rewrite *rewrites)
{
    static const struct clv_family family = { .name = "test",
                                              .case_size = sizeof(struct test_case),
                                              .name_case = name_case,
                                              .describe = describe };
    clv_context *context = open_context(rewrites);
    clv_options options = on_path(path);
    clv_result *result;

    options.samples = 1 << 18;
    options.max_launch = 1 << 15;
    options.widths = CLV_WIDTH(1) | CLV_WIDTH(3) | CLV_WIDTH(4);
    ASSERT_OK(clv_test_one(context, (struct clv_case_id){ &family, row }, &options, &result));
    close_context(context);
    return result;
}

TABLE_TEST(each_kind_of_case_passes_and_fails_alike_on_every_path, ROWS)
{
    const struct rewrite fault[] = { rows[row].fault, { 0 } };
    clv_result *read_back = run_row(row, CLV_VERIFY_READBACK, fault);

    assert_breaks_only(read_back, rows[row].rule);
    for (clv_verify path = CLV_VERIFY_DIGEST; path <= CLV_VERIFY_READBACK; path++) {
        clv_result *sound = run_row(row, path, NULL);
        clv_result *faulty = run_row(row, path, fault);

        assert_verdict(sound, CLV_PASS);
        ck_assert(row == BY_POINTER || !clv_result_note_count(sound));
        assert_same_mismatches(faulty, read_back);
        clv_result_destroy(sound);
        clv_result_destroy(faulty);
    }
    clv_result_destroy(read_back);
}

static void pass_everything(const struct clv_sweep *sweep, const struct clv_lanes *lanes,
                            struct clv_findings *findings)
{
    (void)sweep;
    memset(findings->rules, CLV_RULE_NONE, lanes->count);
    memset(findings->errors, 0, lanes->count * sizeof *findings->errors);
}

static void fail_everything(const struct clv_sweep *sweep, const struct clv_lanes *lanes,
                            struct clv_findings *findings)
{
    pass_everything(sweep, lanes, findings);
    memset(findings->rules, CLV_RULE_ULP, lanes->count);
}

TABLE_TEST(the_judge_overrules_a_screen_that_is_wrong, 2)
{
    const struct rewrite fault[] = { { "= x + (x", "= x + 9 + (x", NULL }, { 0 } };
    clv_result *result;

    bounded.screen = row ? fail_everything : pass_everything;
    result = run_row(BOUNDED, CLV_VERIFY_READBACK, row ? NULL : fault);
    assert_verdict(result, row ? CLV_PASS : CLV_FAIL);
    ASSERT_CONTAINS(clv_result_note(result, 0), "an audit overruled");
    clv_result_destroy(result);
}
