/* The geometric judge, on made-up devices, against the specification's values and against MPFR. */
#include "families/catalogue.h"
#include "numeric/ulp.h"
#include "support/fixture.h"
#include "sweep/inputs.h"

#include <float.h>
#include <math.h>
#include <mpfr.h>

#define INF INFINITY

enum { EMBEDDED = IEEE | CL_FP_SOFT_FLOAT };

/* clang-format off */
static const struct example {
    const char *name;
    uint64_t config;
    uint32_t width, lane;
    double operands[8], got;
    const char *verdict; /* a rule, "legal" or "undefined" */
} examples[] = {
    { "length_float", IEEE, 2, 0, { 3, 4 }, 5 + 0x3p-21, "legal" },
    { "length_float", IEEE, 2, 0, { 3, 4 }, 5 + 0x4p-21, "ulp" },
    { "length_float", IEEE, 3, 0, { 3, 4, 0 }, 5 + 0x4p-21, "legal" },
    { "length_float", EMBEDDED, 2, 0, { 3, 4 }, 6, "undefined" },
    { "length_half", IEEE, 1, 0, { -3 }, 3 + 0x1p-9, "ulp" },
    { "length_float", IEEE, 2, 0, { 0x3p100, 0x4p100 }, INF, "ulp" },
    { "length_float", IEEE, 2, 0, { FLT_MAX, FLT_MAX }, INF, "legal" },
    { "length_double", IEEE, 2, 0, { 0x3p-1070, 0x4p-1070 }, 0x5p-1070, "legal" },
    { "length_double", IEEE, 2, 0, { 0x3p-1070, 0x4p-1070 }, 0, "ulp" },
    { "length_float", FLUSHING, 2, 0, { 0x3p-140, 0x4p-140 }, 0, "legal" },
    { "length_float", FLUSHING, 2, 0, { 0x1p-126, 0x1p-127 }, 0x1p-126, "legal" },
    { "length_float", IEEE, 2, 0, { 0x1p-126, 0x1p-127 }, 0x1p-126, "ulp" },
    { "length_float", IEEE, 2, 0, { INF, 1 }, NAN, "special-value" },
    { "length_float", IEEE, 2, 0, { INF, NAN }, 1, "undefined" },
    { "distance_float", IEEE, 1, 0, { INF, INF }, 1, "undefined" },
    { "distance_float", IEEE, 1, 0, { NAN, 1 }, 1, "special-value" },
    { "normalize_float", IEEE, 2, 1, { 0, -0.0 }, -0.0, "legal" },
    { "normalize_float", IEEE, 2, 1, { 0, -0.0 }, 0, "signed-zero" },
    { "normalize_float", IEEE, 2, 0, { 0, 0 }, NAN, "special-value" },
    { "normalize_float", IEEE, 2, 0, { 1, NAN }, 1, "special-value" },
    { "normalize_float", IEEE, 2, 0, { -INF, 7 }, -1, "legal" },
    { "normalize_float", IEEE, 2, 1, { -INF, 7 }, 0, "legal" },
    { "normalize_float", IEEE, 2, 0, { INF, INF }, 1, "special-value" },
    { "normalize_float", FLUSHING, 2, 0, { 0x1p-140, 0 }, 0x1p-140, "legal" },
    { "normalize_float", IEEE, 2, 0, { 0x1p-140, 0 }, 0x1p-140, "ulp" },
    { "normalize_double", IEEE, 2, 1, { DBL_MAX, DBL_MIN }, 0, "legal" },
    { "fast_length_float", IEEE, 1, 0, { 1.5 }, 1.5 + 0x2000p-23, "legal" },
    { "fast_length_float", IEEE, 1, 0, { 1.5 }, 1.5 + 0x2001p-23, "ulp" },
    { "fast_normalize_float", IEEE, 2, 0, { 0x1p64, 1 }, NAN, "undefined" },
    { "fast_normalize_float", IEEE, 1, 0, { -0.0 }, 0, "legal" },
    { "dot_float", IEEE, 2, 0, { 2, 2, 2, -2 }, 0xcp-23, "legal" },
    { "dot_float", IEEE, 2, 0, { 2, 2, 2, -2 }, 0xdp-23, "ulp" },
    { "dot_float", IEEE, 2, 0, { 2, 2, 2, -2 }, NAN, "ulp" },
    { "dot_float", IEEE, 2, 0, { 0x1p64, 2, 2, -2 }, NAN, "undefined" },
    { "dot_double", IEEE, 2, 0, { 2, 2, 2, -2 }, 0xcp-23, "legal" },
    { "dot_double", IEEE, 2, 0, { 2, 2, 2, -2 }, 0xdp-23, "ulp" },
    { "cross_float", IEEE, 3, 2, { 1, 0, 0, 0, 1, 0 }, 1, "legal" },
    { "cross_float", IEEE, 3, 2, { 1, 0, 0, 0, 1, 0 }, -1, "ulp" },
    { "cross_float", IEEE, 4, 3, { 1, 2, 3, 4, 5, 6, 7, 8 }, 1e-30, "value" },
};
/* clang-format on */

static void set_up(struct fixture *fixture, const char *name, uint64_t config)
{
    struct clv_device device = fake_device(config);
    clv_options options = CLV_OPTIONS_INIT;
    char whole[CLV_NAME_SIZE];
    struct clv_case_id id;

    snprintf(whole, sizeof whole, "geometric.%s", name);
    ck_assert(clv_find_case(whole, &id));
    device.info.embedded = config == EMBEDDED;
    options.level = CLV_QUICK;
    set_up_case(fixture, id, device, options);
}

static uint64_t bits_for(const struct clv_sweep *sweep, double value)
{
    return clv_round_real(clv_operand_type(sweep, 0), (struct clv_real){ .high = value }, CLV_RTE);
}

TEST(the_geometric_judge_follows_the_specification)
{
    for (size_t i = 0; i < CLV_COUNT_OF(examples); i++) {
        struct clv_ruling ruling = { .lane = examples[i].lane };
        uint64_t operands[8], got;
        struct fixture fixture;
        const char *verdict;

        set_up(&fixture, examples[i].name, examples[i].config);
        for (size_t k = 0; k < CLV_COUNT_OF(operands); k++)
            operands[k] = bits_for(fixture.sweep, examples[i].operands[k]);
        got = bits_for(fixture.sweep, examples[i].got);
        fixture.sweep->rules->judge(fixture.sweep, examples[i].width, operands, &got, &ruling);
        verdict = ruling.rule           ? clv_rules[ruling.rule].name
                  : ruling.is_undefined ? "undefined"
                                        : "legal";
        ck_assert_msg(!strcmp(verdict, examples[i].verdict), "example %zu, of %s, is %s", i,
                      examples[i].name, verdict);
        tear_down(&fixture);
    }
}

/* The first lane of a call on 3-vectors, rounded to the nearest double. */
static double truth_of(const char *name, const double *x, const double *y)
{
    mpfr_t sum, a, b;
    double truth;

    mpfr_inits2(4400, sum, a, b, NULL);
    mpfr_set_zero(sum, 1);
    for (int i = 0; i < 3; i++) {
        mpfr_set_d(a, x[i], MPFR_RNDN);
        if (strstr(name, "distance"))
            mpfr_sub_d(a, a, y[i], MPFR_RNDN);
        mpfr_set(b, a, MPFR_RNDN);
        if (strstr(name, "dot") || strstr(name, "cross"))
            mpfr_set_d(b, *name == 'd' ? y[i] : i == 1 ? y[2] : i == 2 ? -y[1] : 0, MPFR_RNDN);
        mpfr_fma(sum, a, b, sum, MPFR_RNDN);
    }
    if (!strstr(name, "dot") && !strstr(name, "cross"))
        mpfr_sqrt(sum, sum, MPFR_RNDN);
    if (strstr(name, "normalize"))
        mpfr_d_div(sum, x[0], sum, MPFR_RNDN);
    truth = mpfr_get_d(sum, MPFR_RNDN);
    mpfr_clears(sum, a, b, NULL);
    return truth;
}

static const char *const names[] = { "dot_float",       "dot_double",       "cross_half",
                                     "cross_double",    "length_half",      "length_double",
                                     "distance_float",  "distance_double",  "normalize_half",
                                     "normalize_float", "normalize_double", "fast_distance_float" };

TABLE_TEST(mpfrs_result_is_legal_and_the_legal_range_is_tight, CLV_COUNT_OF(names))
{
    struct fixture fixture;
    struct clv_inputs inputs;
    const struct clv_sweep *sweep;
    size_t ranges = 0;

    set_up(&fixture, names[row], IEEE);
    sweep = fixture.sweep;
    ASSERT_OK(clv_inputs_init(&inputs, sweep, clv_fastest_loops()));
    for (uint64_t vector = 0; vector < 3000; vector++) {
        const struct clv_type_info *type = clv_operand_type(sweep, 0);
        uint64_t first = 3 * vector + (vector < 300 ? 0 : inputs.edge_end), operands[6] = { 0 };
        uint64_t got, nan = clv_quiet_nan(type);
        struct clv_ruling right = { 0 }, wrong = { 0 };
        double values[6] = { 0 };

        for (size_t i = 0; i < 3 * (size_t)sweep->operand_count; i++)
            values[i] =
                clv_value_of(type, operands[i] = clv_input_at(&inputs, i / 3, first + i % 3));
        got = bits_for(sweep, truth_of(names[row], values, values + 3));
        sweep->rules->judge(sweep, 3, operands, &got, &right);
        sweep->rules->judge(sweep, 3, operands, &nan, &wrong);
        if (clv_is_nan(type, got) || !wrong.has_range || wrong.rule != CLV_RULE_ULP)
            continue;
        ASSERT_QUIETLY(!right.rule, "%s refuses MPFR's result at %a", names[row], values[0]);
        for (size_t end = 1; end <= 2; end++) {
            uint64_t last = wrong.legal[end][0];
            uint64_t past = (last >= clv_top_bit(type)) == (end == 1) ? last + 1 : last - 1;
            struct clv_ruling at = { 0 }, beyond = { 0 };

            sweep->rules->judge(sweep, 3, operands, &last, &at);
            sweep->rules->judge(sweep, 3, operands, &past, &beyond);
            ASSERT_QUIETLY(!at.rule && (beyond.rule || clv_is_float_zero(type, last)),
                           "%s: the range around %a does not end at %a", names[row],
                           clv_value_of(type, got), clv_value_of(type, last));
        }
        ranges++;
    }
    ck_assert_uint_gt(ranges, 2000);
    clv_inputs_free(&inputs);
    tear_down(&fixture);
}

/* Results at and just past each end of what is legal, on the case's own inputs. */
TABLE_TEST(the_screen_agrees_with_the_judge, CLV_COUNT_OF(names))
{
    struct fixture fixture;
    struct clv_inputs inputs;
    struct clv_findings findings;
    size_t wrong = 0;

    set_up(&fixture, names[row], IEEE);
    ASSERT_OK(clv_inputs_init(&inputs, fixture.sweep, clv_fastest_loops()));
    for (uint64_t index = 0; index < 12000; index += 3) {
        uint32_t size = clv_operand_type(fixture.sweep, 0)->size;
        uint64_t operands[6] = { 0 }, arrays[3][3] = { { 0 } }, got[3];
        const struct clv_lanes lanes = {
            .width = 3, .count = 3, .operands = { arrays[0], arrays[1] }, .outputs = { arrays[2] }
        };

        for (size_t i = 0; i < 3 * fixture.sweep->operand_count; i++)
            clv_store(arrays[i / 3], size, i % 3,
                      operands[i] = clv_input_at(&inputs, i / 3, index + i % 3));
        for (uint32_t lane = 0; lane < 3; lane++) {
            struct clv_ruling ruling = { .lane = lane };
            uint64_t turn = index / 3 % 9;

            fixture.sweep->rules->judge(fixture.sweep, 3, operands,
                                        &(uint64_t){ bits_for(fixture.sweep, NAN) }, &ruling);
            clv_store(arrays[2], size, lane, ruling.legal[turn / 3][0] + turn % 3 - 1);
            got[lane] = clv_load(arrays[2], size, lane);
        }
        fixture.sweep->rules->screen(fixture.sweep, &lanes, &findings);
        for (uint32_t lane = 0; lane < 3; lane++) {
            struct clv_ruling ruling = { .lane = lane };

            fixture.sweep->rules->judge(fixture.sweep, 3, operands, &got[lane], &ruling);
            ASSERT_QUIETLY(findings.rules[lane] == ruling.rule, "%s differs at input %d",
                           names[row], (int)(index + lane));
            wrong += ruling.rule != CLV_RULE_NONE;
        }
    }
    ck_assert_uint_gt(wrong, 500);
    clv_inputs_free(&inputs);
    tear_down(&fixture);
}
