/* Custom cases under a bound in ULP. The kernels give known bits, so each error is known too. */
#include "base/common.h"
#include "support/harness.h"

#include <clverify/custom.h>
#include <math.h>
#include <mpfr.h>

struct answer {
    double high, low;
    int32_t scale;
};

static int give_answer(void *user, const clv_reference_block *block)
{
    const struct answer *answer = user;

    for (uint32_t i = 0; i < block->count; i++) {
        block->high[i] = answer->high;
        block->low[i] = answer->low;
        block->scale[i] = answer->scale;
    }
    return 0;
}

#define ONE 0x3ff0000000000000
#define NO_ERROR (-1)

static const struct {
    clv_type type;
    uint32_t flush;
    uint64_t got;
    struct answer answer;
    double bound;
    const char *rule; /* NULL: it passes */
    double error;
} rows[] = {
    { CLV_FLOAT, 0, 0x3fc00002, { 1.5, 0, 0 }, 2, NULL, 2 },
    { CLV_FLOAT, 0, 0x3fc00002, { 1.5 - 0x1p-50, 0, 0 }, 2, "ulp", 2 },
    { CLV_FLOAT, 0, 0x3f800001, { 1, 0, 0 }, 1, "ulp", 2 }, /* the ULP of 1 is the gap below it */
    { CLV_DOUBLE, 0, ONE + 3, { 1 + 0x1p-52, 0, 0 }, 2, NULL, 2 },
    { CLV_DOUBLE, 0, ONE + 3, { 1 + 0x1p-52, -0x1p-100, 0 }, 2, "ulp", 2 },
    { CLV_DOUBLE, 0, ONE + 3, { 0x1p-54, 1 + 0x1p-52, 0 }, 1.75, NULL, 1.75 },
    { CLV_DOUBLE, 0, 2, { 1.25, 0, -1074 }, 0.75, NULL, 0.75 },
    { CLV_DOUBLE, 0, 2, { 1.25, 0, -1074 }, 0.7, "ulp", 0.75 },
    { CLV_DOUBLE, 0, 0x7fefffffffffffff, { 1, 0, 1024 }, 1, NULL, 1 },
    { CLV_DOUBLE, 0, 0x7ff0000000000000, { 1, 0, INT32_MAX }, 1, NULL, 0 },
    { CLV_FLOAT, 0, 0x7f800000, { 1e38, 0, 0 }, 4, "ulp", NO_ERROR },
    { CLV_FLOAT, 0, 0x7fc00000, { 1, 0, 0 }, 4, "ulp", NO_ERROR },
    { CLV_FLOAT, 0, 0xffc00001, { NAN, 0, 0 }, 4, NULL, NO_ERROR },
    { CLV_FLOAT, 0, 0x7f7fffff, { INFINITY, NAN, 0 }, 4, "special-value", NO_ERROR },
    { CLV_FLOAT, 0, 0, { -0.0, 0, 0 }, 4, "signed-zero", NO_ERROR },
    { CLV_FLOAT, 0, 0, { 0x1p-140, 0, 0 }, 4, "ulp", 512 },
    { CLV_FLOAT, CLV_FLUSH_ALLOW, 0x80000000, { 0x1p-140, 0, 0 }, 4, NULL, NO_ERROR },
    { CLV_FLOAT, CLV_FLUSH_ALLOW, 0, { 0x1p-126 + 0x3p-149, 0, 0 }, 4, NULL, NO_ERROR },
    { CLV_FLOAT, CLV_FLUSH_ALLOW, 0, { 0x1p-126 + 0x4p-149, 0, 0 }, 4, "ulp", 0x800004 },
};

TABLE_TEST(a_result_is_held_to_the_bound_exactly, CLV_COUNT_OF(rows))
{
    bool is_float = rows[row].type == CLV_FLOAT;
    clv_input input = { .size = sizeof input, .operand_count = 1, .bits = { { rows[row].got } } };
    clv_options options = {
        .size = sizeof options, .input_count = 1, .inputs = &input, .flush = rows[row].flush
    };
    clv_custom custom = { .size = sizeof custom,
                          .name = "known",
                          .widths = CLV_WIDTH(2),
                          .operand_types = { is_float ? CLV_UINT : CLV_ULONG },
                          .output_type = rows[row].type,
                          .expression = is_float ? "as_float$N(x)" : "as_double$N(x)",
                          .max_ulp = rows[row].bound,
                          .reference = give_answer,
                          .user = (void *)&rows[row].answer };
    clv_context *context = open_context(NULL);
    const clv_accuracy *accuracy;
    clv_result *result;

    ASSERT_OK(clv_test_custom(context, &custom, &options, &result));
    if (rows[row].rule)
        assert_breaks_only(result, rows[row].rule);
    else
        assert_verdict(result, CLV_PASS);
    accuracy = clv_result_accuracy(result);
    ck_assert_double_eq_tol(accuracy ? accuracy->worst_ulp : NO_ERROR, rows[row].error, 1e-6);
    ck_assert(!accuracy || accuracy->bound_ulp == rows[row].bound);
    clv_result_destroy(result);
    close_context(context);
}

static int multiply(void *user, const clv_reference_block *block)
{
    const double *x = block->operands[0], *y = block->operands[1];
    MPFR_DECL_INIT(product, 106);
    long scale;

    (void)user;
    for (uint32_t i = 0; i < block->count; i++) {
        mpfr_set_d(product, x[i], MPFR_RNDN);
        mpfr_mul_d(product, product, y[i], MPFR_RNDN);
        block->high[i] = mpfr_get_d_2exp(&scale, product, MPFR_RNDN);
        if (!mpfr_regular_p(product))
            continue;
        mpfr_mul_2si(product, product, -scale, MPFR_RNDN);
        mpfr_sub_d(product, product, block->high[i], MPFR_RNDN);
        block->low[i] = mpfr_get_d(product, MPFR_RNDN);
        block->scale[i] = (int32_t)scale;
    }
    return 0;
}

TEST(a_product_of_doubles_is_within_half_an_ulp_until_its_last_bit_is_forced)
{
    clv_custom custom = { .size = sizeof custom,
                          .name = "product",
                          .expression = "x * y",
                          .operand_types = { CLV_DOUBLE, CLV_DOUBLE },
                          .output_type = CLV_DOUBLE,
                          .max_ulp = 0.5,
                          .lowest_binade = -600,
                          .highest_binade = 600,
                          .reference = multiply };
    clv_context *context = open_context(NULL);
    clv_options options = at_level(CLV_QUICK);
    const clv_mismatch *mismatch;
    clv_result *result;

    options.widths = CLV_WIDTH(1) | CLV_WIDTH(8);
    ASSERT_OK(clv_test_custom(context, &custom, &options, &result));
    assert_verdict(result, CLV_PASS);
    ck_assert_double_eq(clv_result_accuracy(result)->worst_ulp, 0.5);
    clv_result_destroy(result);

    custom.expression = "isnormal(x * y) ? as_double$N(as_ulong$N(x * y) | 1) : x * y";
    ASSERT_OK(clv_test_custom(context, &custom, &options, &result));
    assert_breaks_only(result, "ulp");
    mismatch = clv_result_kept(result, 0);
    ck_assert(mismatch->expected_count == 3 && mismatch->got[0] == mismatch->expected[0][0] + 1);
    ck_assert_ptr_nonnull(clv_result_reproducer(result, 0));
    clv_result_destroy(result);
    close_context(context);
}
