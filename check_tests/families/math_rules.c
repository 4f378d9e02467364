/* The math family's judge and inputs, on made-up devices, against values from the specification. */
#include "families/math/judge/judge.h"
#include "families/math/math.h"
#include "support/fixture.h"
#include "sweep/inputs.h"

#include <float.h>
#include <math.h>

#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

enum {
    EMBEDDED = IEEE | CL_FP_SOFT_FLOAT,
    OLD = IEEE | CL_FP_FMA /* compiles only OpenCL C 1.2 */
};

#define INF INFINITY
#define TINY 0x1p-149
#define SIGNALLING 0x1.234p1000 /* stands for a signalling NaN */
#define ABOVE_ONE(steps) (1 + (steps)*0x1p-23)
#define BELOW_ONE(steps) (1 - (steps)*0x1p-24)

/* clang-format off */
static const struct example {
    const char *name;
    uint64_t config;
    double operands[CLV_MAX_OPERANDS];
    double got[CLV_MAX_OUTPUTS];
    const char *verdict; /* a rule, "legal" or "undefined" */
} examples[] = {
    /* A bound is inclusive, and at a power of two the ULP is the gap below. */
    { "exp2_float", IEEE, { 3 }, { 8 * BELOW_ONE(3) }, "legal" },
    { "exp2_float", IEEE, { 3 }, { 8 * BELOW_ONE(4) }, "ulp" },
    { "exp2_float", IEEE, { 3 }, { 8 * ABOVE_ONE(1) }, "legal" },
    { "exp2_float", IEEE, { 3 }, { 8 * ABOVE_ONE(2) }, "ulp" },
    { "exp2_float", EMBEDDED, { 3 }, { 8 * ABOVE_ONE(2) }, "legal" },
    { "cbrt_double", IEEE, { -8 }, { -2 - 0x1p-51 }, "legal" },
    { "cbrt_double", IEEE, { -8 }, { -2 - 0x1p-50 }, "ulp" },
    { "exp_float", IEEE, { 1e-30 }, { ABOVE_ONE(3) }, "legal" },
    { "exp_float", IEEE, { -1e-30 }, { ABOVE_ONE(2) }, "ulp" },
    { "sin_float", IEEE, { 0x1.8p-100 }, { 0x1.8p-100 - 0x4p-123 }, "legal" },
    { "sin_float", IEEE, { 0x1.8p-100 }, { 0x1.8p-100 + 0x4p-123 }, "ulp" },
    { "tan_half", IEEE, { 0x1.8p-10 }, { 0x1.8p-10 + 0x3p-20 }, "ulp" },
    { "tan_half", EMBEDDED, { 0x1.8p-10 }, { 0x1.8p-10 + 0x3p-20 }, "legal" },
    { "divide_float", IEEE, { 4, 3 }, { 0x1.55555ap0 }, "legal" },
    { "divide_float", IEEE, { 4, 3 }, { 0x1.555550p0 }, "ulp" },
    { "divide_cr_float", IEEE, { 4, 3 }, { 0x1.555554p0 }, "value" },
    { "divide_double", IEEE, { 4, 3 }, { 0x1.5555555555556p0 }, "value" },
    { "log_float", IEEE, { 2 }, { NAN }, "value" },
    { "lgamma_float", IEEE, { 5 }, { NAN }, "value" },
    /* A derived function may give whatever its formula can. */
    { "tan_relaxed_float", IEEE, { 1 }, { 42 }, "ulp" },
    { "tan_relaxed_float", IEEE, { 0x1p-20 }, { 0x1p-12 }, "legal" },
    { "tan_relaxed_float", IEEE, { 0x1p-20 }, { 0x1p-10 }, "ulp" },
    { "tan_relaxed_float", IEEE, { 4 }, { 42 }, "undefined" },
    { "exp10_relaxed_float", IEEE, { 2 }, { 100.05 }, "legal" },
    { "exp10_relaxed_float", IEEE, { 2 }, { 100.1 }, "ulp" },
    { "exp10_relaxed_float", IEEE, { 2 }, { NAN }, "value" },
    { "pow_relaxed_float", IEEE, { ABOVE_ONE(1), 0x1p20 }, { 1 }, "legal" },
    { "pow_relaxed_float", IEEE, { -2, 3 }, { 8 }, "ulp" },
    { "pow_relaxed_float", IEEE, { 0, 0 }, { 42 }, "undefined" },
    { "pow_relaxed_float", IEEE, { -1, 0x1p25 }, { 42 }, "undefined" },
    { "expm1_relaxed_float", IEEE, { 0x1p-30 }, { 0 }, "legal" },
    { "asinh_relaxed_float", IEEE, { -1e10 }, { -INF }, "undefined" },
    /* Overflow. */
    { "hypot_float", IEEE, { 0x1.fffff8p127, 1 }, { INF }, "legal" },
    { "hypot_float", IEEE, { 0x1.fffff6p127, 1 }, { INF }, "ulp" },
    { "hypot_double", IEEE, { DBL_MAX, 1 }, { INF }, "legal" },
    { "exp_float", IEEE, { 1000 }, { FLT_MAX }, "ulp" },
    { "exp_float", TO_ZERO, { 1000 }, { FLT_MAX }, "legal" },
    { "exp_double", IEEE, { 1e300 }, { INF }, "legal" },
    { "exp_double", IEEE, { -1e300 }, { 0 }, "legal" },
    { "exp_double", IEEE, { 709.782712 }, { INF }, "ulp" },
    /* Correct rounding. */
    { "add_float", IEEE, { 1, 0x1p-24 }, { 1 }, "legal" },
    { "add_float", IEEE, { 1, 0x1p-24 }, { ABOVE_ONE(1) }, "value" },
    { "add_float", TO_ZERO, { 1, -0x1p-100 }, { BELOW_ONE(1) }, "legal" },
    { "add_float", TO_ZERO, { 1, -0x1p-100 }, { 1 }, "value" },
    { "multiply_float", IEEE, { -1e-30, 1e-30 }, { 0 }, "signed-zero" },
    { "multiply_float", TO_ZERO, { -1, 0 }, { 0 }, "legal" },
    { "multiply_float", EMBEDDED, { -1, 0 }, { 0 }, "legal" },
    { "multiply_float", EMBEDDED, { 1, 0 }, { -0.0 }, "signed-zero" },
    { "add_float", EMBEDDED, { -0.0, -0.0 }, { 0 }, "legal" },
    { "multiply_add_float", EMBEDDED, { -1, 0, -0.0 }, { 0 }, "legal" },
    { "add_double", EMBEDDED, { -0.0, -0.0 }, { 0 }, "signed-zero" },
    { "ldexp_float", TO_ZERO, { ABOVE_ONE(1), 200 }, { INF }, "legal" },
    { "ldexp_float", TO_ZERO, { ABOVE_ONE(1), 200 }, { FLT_MAX }, "value" },
    { "multiply_float", NO_INF_NAN, { 1e30, 1e30 }, { 7 }, "undefined" },
    { "fma_float", IEEE, { ABOVE_ONE(1), ABOVE_ONE(1), -ABOVE_ONE(2) }, { 0x1p-46 }, "legal" },
    { "fma_float", IEEE, { ABOVE_ONE(1), ABOVE_ONE(1), -ABOVE_ONE(2) }, { 0 }, "value" },
    { "mad_float", IEEE, { ABOVE_ONE(1), ABOVE_ONE(1), -ABOVE_ONE(2) }, { 0 }, "legal" },
    { "mad_float", IEEE, { ABOVE_ONE(1), ABOVE_ONE(1), -ABOVE_ONE(2) }, { 0x1p-45 }, "value" },
    { "mad_float", EMBEDDED, { 1, 2, 3 }, { 7 }, "undefined" },
    { "mad_double", IEEE, { 1, 2, 3 }, { 7 }, "undefined" },
    { "ldexp_float", IEEE, { ABOVE_ONE(1), -150 }, { TINY }, "legal" },
    { "ldexp_float", IEEE, { 1, -150 }, { TINY }, "value" },
    { "ldexp_double", IEEE, { -1, INT32_MAX }, { -INF }, "legal" },
    { "ldexp_double", IEEE, { -1, INT32_MIN }, { -0.0 }, "legal" },
    { "rint_float", IEEE, { -0.5 }, { -0.0 }, "legal" },
    { "round_float", IEEE, { 0x1.fffffep-2 }, { 1 }, "value" },
    { "round_half", IEEE, { -2.5 }, { -3 }, "legal" },
    /* Prescribed results. */
    { "exp_float", IEEE, { 0 }, { ABOVE_ONE(1) }, "special-value" },
    { "exp10_float", IEEE, { 0 }, { ABOVE_ONE(1) }, "legal" },
    { "half_exp_float", IEEE, { -0.0 }, { BELOW_ONE(1) }, "special-value" },
    { "sin_double", IEEE, { -0.0 }, { 0 }, "signed-zero" },
    { "log_float", IEEE, { 1 }, { TINY }, "special-value" },
    { "log_float", IEEE, { -1 }, { SIGNALLING }, "quiet-nan" },
    { "log_float", IEEE, { SIGNALLING }, { SIGNALLING }, "legal" },
    { "tanh_float", IEEE, { INF }, { BELOW_ONE(1) }, "special-value" },
    { "tanh_float", IEEE, { 100 }, { BELOW_ONE(1) }, "legal" },
    { "atan_float", IEEE, { INF }, { 0x1.921fb4p0 }, "legal" },
    { "atan2pi_double", IEEE, { -INF, -INF }, { -0.75 }, "legal" },
    { "atan2pi_float", IEEE, { 0, -0.0 }, { BELOW_ONE(1) }, "special-value" },
    { "sinpi_float", IEEE, { -1 }, { 0 }, "signed-zero" },
    { "sinpi_float", IEEE, { 1e30 }, { 0 }, "legal" },
    { "cospi_float", IEEE, { -1.5 }, { -0.0 }, "signed-zero" },
    { "tanpi_float", IEEE, { 3 }, { -0.0 }, "legal" },
    { "tanpi_float", IEEE, { -0.5 }, { -INF }, "legal" },
    { "tanpi_float", IEEE, { 2.5 }, { FLT_MAX }, "special-value" },
    { "pow_float", IEEE, { NAN, 0 }, { 1 }, "legal" },
    { "pow_float", IEEE, { 1, NAN }, { NAN }, "special-value" },
    { "pow_float", IEEE, { 1, SIGNALLING }, { NAN }, "legal" },
    { "pow_float", IEEE, { -1, INF }, { 1 }, "legal" },
    { "pown_float", IEEE, { 0.3, 0 }, { ABOVE_ONE(1) }, "special-value" },
    { "pown_double", IEEE, { -0.0, -3 }, { -INF }, "legal" },
    { "powr_float", IEEE, { 1, NAN }, { 1 }, "special-value" },
    { "powr_float", IEEE, { 0, 0 }, { NAN }, "legal" },
    { "powr_float", IEEE, { -0.0, -3 }, { INF }, "legal" },
    { "rootn_float", IEEE, { -8, 3 }, { -2 }, "legal" },
    { "rootn_float", IEEE, { -8, INT32_MIN }, { NAN }, "legal" },
    { "rootn_float", IEEE, { -0.0, 2 }, { -0.0 }, "signed-zero" },
    { "hypot_float", IEEE, { NAN, -INF }, { INF }, "legal" },
    { "tgamma_float", IEEE, { -2 }, { INF }, "special-value" },
    { "lgamma_float", IEEE, { 2 }, { 1e-8 }, "special-value" },
    { "lgamma_float", IEEE, { -3 }, { 7 }, "special-value" },
    { "lgamma_float", IEEE, { 3 }, { 7 }, "legal" },
    { "rsqrt_float", IEEE, { -0.0 }, { -INF }, "legal" },
    { "nan_float", IEEE, { 1 }, { SIGNALLING }, "quiet-nan" },
    { "copysign_float", IEEE, { NAN, -1 }, { NAN }, "special-value" },
    { "fabs_float", IEEE, { -NAN }, { -NAN }, "legal" },
    { "fabs_float", IEEE, { -0.0 }, { -0.0 }, "signed-zero" },
    { "fmax_float", IEEE, { -0.0, 0 }, { -0.0 }, "legal" },
    { "fmax_float", IEEE, { -1, 0 }, { -0.0 }, "signed-zero" },
    { "fmin_float", IEEE, { NAN, 1 }, { NAN }, "special-value" },
    { "fmin_float", IEEE, { SIGNALLING, 1 }, { NAN }, "legal" },
    { "maxmag_float", IEEE, { -3, 2 }, { -3 }, "legal" },
    { "maxmag_float", IEEE, { -3, 3 }, { 3 }, "legal" },
    { "minmag_double", IEEE, { -3, 2 }, { 2 }, "legal" },
    { "minmag_double", IEEE, { NAN, -2 }, { -2 }, "legal" },
    { "nextafter_float", IEEE, { -0.0, 1 }, { TINY }, "legal" },
    { "nextafter_float", IEEE, { -TINY, 1 }, { -0.0 }, "legal" },
    { "nextafter_float", IEEE, { FLT_MIN, 0 }, { FLT_MIN - TINY }, "legal" },
    { "nextafter_float", IEEE, { FLT_MAX, INF }, { INF }, "legal" },
    { "nextafter_float", TO_ZERO, { FLT_MAX, INF }, { INF }, "legal" },
    { "nextafter_half", IEEE, { -INF, 0 }, { -65504 }, "legal" },
    { "nextafter_half", IEEE, { 1, 0 }, { 1 - 0x1p-11 }, "legal" },
    { "nextafter_double", IEEE, { DBL_MIN, 1 }, { DBL_MIN + 0x1p-1074 }, "legal" },
    /* Second outputs, and integers. */
    { "fract_float", IEEE, { -1e-30 }, { BELOW_ONE(1), -1 }, "legal" },
    { "fract_float", IEEE, { -0.0 }, { 0, -0.0 }, "signed-zero" },
    { "fract_float", IEEE, { -INF }, { -0.0, -INF }, "legal" },
    { "modf_float", IEEE, { -0.25 }, { -0.25, 0 }, "signed-zero" },
    { "sincos_float", IEEE, { 1e-10 }, { 1e-10, BELOW_ONE(5) }, "ulp" },
    { "frexp_float", IEEE, { TINY }, { 0.5, -148 }, "legal" },
    { "frexp_float", IEEE, { NAN }, { NAN, 129 }, "special-value" },
    { "lgamma_r_float", IEEE, { -0.5 }, { 1.2, 1 }, "value" },
    { "lgamma_r_float", IEEE, { -2 }, { INF, 1 }, "special-value" },
    { "lgamma_r_float", IEEE, { NAN }, { NAN, 5 }, "legal" },
    { "remquo_float", IEEE, { -131, 1 }, { -0.0, -3 }, "legal" },
    { "remquo_float", IEEE, { -131, 1 }, { -0.0, -131 }, "legal" },
    { "remquo_float", IEEE, { -131, 1 }, { -0.0, 125 }, "value" },
    { "remquo_float", IEEE, { 72, 1 }, { 0, 0 }, "value" },
    { "remquo_float", IEEE, { 1, 0 }, { NAN, 1 }, "special-value" },
    { "remainder_double", IEEE, { 7, 2 }, { -1 }, "legal" },
    { "ilogb_float", IEEE, { 0 }, { -INT32_MAX }, "legal" },
    { "ilogb_float", IEEE, { NAN }, { INT32_MIN }, "legal" },
    { "ilogb_float", IEEE, { INF }, { INT32_MIN }, "special-value" },
    { "ilogb_double", IEEE, { 0x3p-1074 }, { -1073 }, "legal" },
    /* Flushing. */
    { "log_float", IEEE, { TINY }, { -INF }, "ulp" },
    { "log_float", FLUSHING, { TINY }, { -INF }, "legal" },
    { "log_ftz_float", IEEE, { -TINY }, { -INF }, "legal" },
    { "reciprocal_float", FLUSHING, { TINY }, { -INF }, "legal" },
    { "ldexp_float", FLUSHING, { 1, -140 }, { -0.0 }, "legal" },
    { "ldexp_float", FLUSHING, { 1, -126 }, { 0 }, "value" },
    { "multiply_float", FLUSHING, { 0x1.fffffep-1, FLT_MIN }, { 0 }, "legal" },
    { "sin_float", FLUSHING, { FLT_MIN + 3 * TINY }, { 0 }, "legal" },
    { "sin_float", FLUSHING, { FLT_MIN + 5 * TINY }, { 0 }, "ulp" },
    { "sin_float", FLUSHING, { -0.0 }, { 0 }, "signed-zero" },
    { "fma_float", FLUSHING, { FLT_MAX, -TINY, 0 }, { -0.0 }, "signed-zero" },
    { "nextafter_float", FLUSHING, { 0, 1 }, { FLT_MIN }, "legal" },
    { "nextafter_float", IEEE, { 0, 1 }, { FLT_MIN }, "special-value" },
    { "frexp_float", FLUSHING, { TINY }, { 0, 0 }, "legal" },
    { "frexp_float", FLUSHING, { TINY }, { 0, -148 }, "value" },
    { "exp2_double", FLUSHING, { -1060 }, { 0 }, "ulp" },
    { "half_exp2_float", IEEE, { -130 }, { 0 }, "legal" },
    /* The common functions. */
    { "clamp_float", IEEE, { NAN, 1, 2 }, { 1 }, "legal" },
    { "clamp_float", IEEE, { 5, 1, 2 }, { 2 }, "legal" },
    { "clamp_float", IEEE, { 0, 2, 1 }, { 7 }, "undefined" },
    { "max_float", IEEE, { INF, 1 }, { 7 }, "undefined" },
    { "sign_float", IEEE, { -0.0 }, { 0 }, "signed-zero" },
    { "sign_float", IEEE, { NAN }, { -0.0 }, "legal" },
    { "sign_double", IEEE, { -TINY }, { -1 }, "legal" },
    { "step_float", IEEE, { 2, 1 }, { 0 }, "legal" },
    { "step_float", IEEE, { NAN, 1 }, { 0 }, "special-value" },
    { "mix_float", IEEE, { 0, 100, 0.25 }, { 25.0009 }, "legal" },
    { "mix_float", IEEE, { 0, 100, 0.25 }, { 25.0011 }, "ulp" },
    { "mix_float", IEEE, { 0, 100, 2 }, { 7 }, "undefined" },
    { "smoothstep_float", IEEE, { 0, 4, 1 }, { 0.156259 }, "legal" },
    { "smoothstep_float", IEEE, { 0, 4, 1 }, { 0.156261 }, "ulp" },
    { "smoothstep_float", IEEE, { 0, 4, 1 }, { NAN }, "value" },
    { "degrees_float", IEEE, { 1 }, { 57.2957795 }, "legal" },
    { "radians_double", IEEE, { 180 }, { 3.141592653589793 }, "legal" },
    /* The other forms. */
    { "half_sqrt_float", IEEE, { 2.25 }, { 1.5 + 0x2000p-23 }, "legal" },
    { "half_sqrt_float", IEEE, { 2.25 }, { 1.5 + 0x2001p-23 }, "ulp" },
    { "half_sin_float", IEEE, { 65536 }, { 7 }, "ulp" },
    { "half_sin_float", IEEE, { 65537 }, { 7 }, "undefined" },
    { "native_sin_float", IEEE, { 0 }, { 7 }, "undefined" },
    { "sin_relaxed_float", IEEE, { 0 }, { 0x1p-11 }, "legal" },
    { "sin_relaxed_float", IEEE, { 0 }, { 0x1.000002p-11 }, "ulp" },
    { "sin_relaxed_float", IEEE, { 4 }, { 7 }, "undefined" },
    { "sin_relaxed_float", OLD, { 1 }, { 7 }, "undefined" },
    { "exp2_relaxed_float", IEEE, { 10 }, { 1024 * BELOW_ONE(23) }, "legal" },
    { "exp2_relaxed_float", IEEE, { 10 }, { 1024 * BELOW_ONE(24) }, "ulp" },
    { "log2_relaxed_float", IEEE, { 1 }, { 0x1p-21 }, "legal" },
    { "log2_relaxed_float", IEEE, { 4 }, { 2 * BELOW_ONE(4) }, "ulp" },
    { "acos_relaxed_float", IEEE, { 0.5 }, { 1.048 }, "ulp" },
    { "divide_relaxed_float", EMBEDDED, { 4, 3 }, { 0x1.555550p0 }, "legal" },
    { "divide_relaxed_float", EMBEDDED, { 4, 3 }, { 0x1.55555cp0 }, "ulp" },
    { "divide_relaxed_float", IEEE, { 0x1p63, 3 }, { 7 }, "undefined" },
    { "copysign_relaxed_float", IEEE, { 1, -0.0 }, { 1 }, "legal" },
    { "sqrt_relaxed_float", IEEE, { 4 }, { 2.001 }, "ulp" },
};
/* clang-format on */

static uint64_t bits_for(clv_type type, double value)
{
    const struct clv_type_info *info = clv_type_info(type);

    if (!clv_is_float(info))
        return (uint32_t)(int32_t)value;
    return value == SIGNALLING ? clv_infinity(info) + 1
                               : clv_round_real(info, (struct clv_real){ value }, CLV_RTE);
}

static void set_up(struct fixture *fixture, const char *name, uint64_t config, clv_level level)
{
    struct clv_device device = fake_device(config | CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT);
    clv_options options = CLV_OPTIONS_INIT;
    struct clv_case_id id = { &clv_math_family, 0 };
    size_t count = clv_math_family.count(&clv_math_family);
    char found[CLV_NAME_SIZE];

    for (;; id.row++) {
        ASSERT_QUIETLY(id.row < count, "there is no %s", name);
        if (clv_case_name(id, found) == CLV_OK && !strcmp(found + strlen("math."), name))
            break;
    }
    device.info.embedded = config == EMBEDDED || config == TO_ZERO || config == NO_INF_NAN;
    device.info.language_version = device.info.opencl_version = config == OLD ? 120 : 300;
    options.level = level;
    set_up_case(fixture, id, device, options);
}

TEST(the_judge_follows_the_specification)
{
    for (const struct example *example = examples; example < examples + CLV_COUNT_OF(examples);
         example++) {
        uint64_t operands[CLV_MAX_OPERANDS], got[CLV_MAX_OUTPUTS] = { 0 };
        struct clv_ruling ruling = { 0 };
        struct fixture fixture;
        const char *verdict;

        set_up(&fixture, example->name, example->config, CLV_QUICK);
        for (size_t k = 0; k < fixture.sweep->operand_count; k++)
            operands[k] = bits_for(fixture.sweep->operands[k], example->operands[k]);
        for (size_t k = 0; k < fixture.sweep->output_count; k++)
            got[k] = bits_for(fixture.sweep->outputs[k].lane, example->got[k]);
        fixture.sweep->rules->judge(fixture.sweep, 1, operands, got, &ruling);
        verdict = ruling.rule           ? clv_rules[ruling.rule].name
                  : ruling.is_undefined ? "undefined"
                                        : "legal";
        ck_assert_msg(!strcmp(verdict, example->verdict), "%s(%a, %a) = %a is %s, not %s",
                      example->name, example->operands[0], example->operands[1], example->got[0],
                      verdict, example->verdict);
        tear_down(&fixture);
    }
}

static const struct {
    const char *name;
    uint64_t operand, got;
    int remark;
} remarkable[] = {
    { "sqrt_ftz_float", 0x80000001, 0x80000000, CLV_REMARK_FLUSHED_SPECIAL },
    { "log1p_relaxed_float", 0x30000000, 0, CLV_REMARK_DERIVED },
    { "fabs_float", 0xffc00000, 0xffc00000, CLV_REMARK_NEGATIVE_NAN },
};

TABLE_TEST(what_is_doubtful_gets_a_note, CLV_COUNT_OF(remarkable))
{
    struct clv_ruling ruling = { 0 };
    struct fixture fixture;

    set_up(&fixture, remarkable[row].name, IEEE, CLV_QUICK);
    fixture.sweep->rules->judge(fixture.sweep, 1, &remarkable[row].operand, &remarkable[row].got,
                                &ruling);
    ck_assert_int_eq(ruling.rule, CLV_RULE_NONE);
    ck_assert_uint_eq(ruling.remarks, 1U << remarkable[row].remark);
    tear_down(&fixture);
}

static const struct {
    const char *name;
    double edge;
} hard_inputs[] = {
    { "sin_float", 0x1.f37c8ap+95 }, /* the nearest of all to a multiple of pi / 2 */
    { "cos_double", 0x1.6ac5b262ca1ffp+849 },
    { "exp_float", 0x1.62e42ep+6 }, /* the last before overflow */
    { "exp_float", 0x1.62e430p+6 },
    { "exp_double", 0x1.62e42fefa39efp+9 },
    { "exp2_double", -1075 },
    { "sinh_half", 11.78125 },
};

TABLE_TEST(the_edges_hold_the_hard_inputs, CLV_COUNT_OF(hard_inputs))
{
    struct clv_values edges = { 0 };
    struct fixture fixture;
    size_t at = 0;

    set_up(&fixture, hard_inputs[row].name, IEEE, CLV_QUICK);
    fixture.sweep->rules->list_edges(fixture.sweep, &edges);
    while (at < edges.count &&
           edges.bits[at] != bits_for(fixture.sweep->operands[0], hard_inputs[row].edge))
        at++;
    ck_assert_uint_lt(at, edges.count);
    clv_values_free(&edges);
    tear_down(&fixture);
}

enum { SAMPLES = 1 << 15 };

TEST(samples_of_fma_cancel_underflow_and_reach_every_bit)
{
    static double operands[CLV_MAX_OPERANDS][SAMPLES];
    size_t cancelling = 0, subnormal = 0, overflowing = 0, mixed_middles = 0;
    struct clv_inputs inputs;
    struct fixture fixture;

    set_up(&fixture, "fma_double", IEEE, CLV_QUICK);
    ASSERT_OK(clv_inputs_init(&inputs, fixture.sweep, clv_fastest_loops()));
    for (size_t k = 0; k < CLV_MAX_OPERANDS; k++)
        clv_inputs_generate(&inputs, k, inputs.edge_end, SAMPLES, operands[k]);
    for (size_t i = 0; i < SAMPLES; i++) {
        double result = fma(operands[0][i], operands[1][i], operands[2][i]);
        uint32_t middle = (uint32_t)(clv_input_at(&inputs, 0, inputs.edge_end + i) >> 10);

        cancelling += isnormal(result) && fabs(result) < fabs(operands[2][i]) * 0x1p-48;
        subnormal += fpclassify(result) == FP_SUBNORMAL;
        overflowing += isinf(result) && isfinite(operands[2][i]);
        mixed_middles += __builtin_popcount(middle) > 8 && __builtin_popcount(middle) < 24;
    }
    ck_assert_uint_gt(cancelling, SAMPLES / 50);
    ck_assert_uint_gt(subnormal, SAMPLES / 50);
    ck_assert_uint_gt(overflowing, SAMPLES / 500);
    ck_assert_uint_gt(mixed_middles, SAMPLES / 3);
    clv_inputs_free(&inputs);
    tear_down(&fixture);
}

static const struct {
    const char *name;
    clv_level level;
    bool is_exhaustive;
} coverages[] = {
    { "sin_half", CLV_QUICK, true },         { "sin_float", CLV_STANDARD, false },
    { "sin_float", CLV_EXHAUSTIVE, true },   { "pow_half", CLV_EXHAUSTIVE, true },
    { "sin_double", CLV_EXHAUSTIVE, false }, { "sin_ftz_float", CLV_EXHAUSTIVE, false },
};

TABLE_TEST(only_a_whole_domain_is_called_exhaustive, CLV_COUNT_OF(coverages))
{
    struct clv_inputs inputs;
    struct fixture fixture;

    set_up(&fixture, coverages[row].name, IEEE, coverages[row].level);
    ASSERT_OK(clv_inputs_init(&inputs, fixture.sweep, clv_fastest_loops()));
    ck_assert_int_eq(inputs.exhaustive, coverages[row].is_exhaustive);
    clv_inputs_free(&inputs);
    tear_down(&fixture);
}
