/* Sweeps whose judge needs whole vectors of two operands. */
#include "api/api.h"
#include "support/harness.h"
#include "sweep/sweep.h"

enum { REVERSED, REDUCED };

static void write_call(const struct clv_sweep *sweep, const struct clv_variant *variant,
                       struct clv_text *text)
{
    (void)variant;
    clv_text_put(text, sweep->base.id.row == REDUCED ? "x.s0 - y.s3" : "x - y.s3210");
}

static void list_edges(const struct clv_sweep *sweep, struct clv_values *edges)
{
    (void)sweep;
    clv_values_add(edges, 1);
    clv_values_add(edges, 2);
}

static void expect(const struct clv_sweep *sweep, const struct clv_lanes *lanes)
{
    const uint32_t *x = lanes->operands[0], *y = lanes->operands[1];
    size_t step = sweep->base.id.row == REDUCED ? 4 : 1;

    for (size_t i = 0; i < lanes->count; i += step)
        ((uint32_t *)lanes->outputs[0])[i / step] = x[i] - y[i ^ 3];
}

static void judge(const struct clv_sweep *sweep, uint32_t width, const uint64_t *operands,
                  const uint64_t *got, struct clv_ruling *ruling)
{
    (void)sweep;
    if (!clv_ruling_allow(
            ruling, (uint32_t)(operands[ruling->lane] - operands[2 * width - 1 - ruling->lane]),
            got[0]))
        ruling->rule = CLV_RULE_VALUE;
}

static void name_case(const struct clv_family *family, size_t row, struct clv_text *name)
{
    (void)family;
    clv_text_add(name, "%zu", row);
}

static void describe(const struct clv_family *family, size_t row, struct clv_case *subject)
{
    static const struct clv_sweep_rules rules = {
        .write_call = write_call, .list_edges = list_edges, .expect = expect, .judge = judge
    };
    struct clv_sweep *sweep = (struct clv_sweep *)subject;

    (void)family;
    sweep->rules = &rules;
    sweep->by_width = row == REDUCED ? CLV_ONE_RESULT_A_VECTOR : CLV_LANES_INTERACT;
    sweep->operand_count = 2;
    sweep->output_count = 1;
    sweep->operands[0] = sweep->operands[1] = sweep->outputs[0].scalar = sweep->outputs[0].lane =
        CLV_UINT;
    clv_sweep_complete(sweep);
    clv_case_keep_widths(subject, CLV_WIDTH(4), "it has four lanes");
}

static const struct clv_family family = { .name = "vectors",
                                          .case_size = sizeof(struct clv_sweep),
                                          .name_case = name_case,
                                          .describe = describe };

TABLE_TEST(a_result_is_judged_by_all_the_lanes_of_each_operand, 2)
{
    const struct rewrite wrong_lane[] = { { "y.s3", "y.s2", NULL }, { 0 } };
    const clv_options options = at_level(CLV_QUICK);

    for (int is_faulty = 0; is_faulty < 2; is_faulty++) {
        clv_context *context = open_context(is_faulty ? wrong_lane : NULL);
        const clv_mismatch *mismatch;
        clv_result *result;

        ASSERT_OK(clv_test_one(context, (struct clv_case_id){ &family, row }, &options, &result));
        assert_verdict(result, is_faulty ? CLV_FAIL : CLV_PASS);
        for (size_t i = 0; (mismatch = clv_result_kept(result, i)); i++) {
            ck_assert_uint_eq(mismatch->lane, 0);
            ck_assert_uint_eq(mismatch->expected[0][0],
                              (uint32_t)(mismatch->vector[0][0] - mismatch->vector[1][3]));
        }
        clv_result_destroy(result);
        close_context(context);
    }
}
