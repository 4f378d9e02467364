/* Whatever the filter is sure of, MPFR must agree with: on edges and seeded samples, for results on
 * each side of every bound, under every mode and instruction set. */
#include "base/random.h"
#include "families/math/case.h"
#include "families/math/functions.h"
#include "families/math/judge/reference.h"
#include "families/math/math.h"
#include "support/fixture.h"
#include "sweep/inputs.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { LANES = 4 * CLV_LANE_PERIOD, CANDIDATES = 14 };

/* Stands in for the C library's, with the flaws that other libraries have. */
enum flaw { SOUND, IN_DOUBLE, SHORT_PI };

#ifdef _WIN32 /* the real one has this flaw */
static enum flaw tangent = SHORT_PI;
#else
static enum flaw tangent;

long double tanl(long double x)
{
    if (tangent == IN_DOUBLE)
        return tan((double)x);
    if (tangent == SHORT_PI && fabsl(x) > 3 && fabsl(x) < 4)
        x = remainderl(x, 3.14159265358979323846264338327950288L);
    return sinl(x) / cosl(x);
}
#endif

struct evaluation {
    struct fixture fixture;
    uint64_t operands[CLV_MAX_OPERANDS][LANES];
    uint64_t got[CLV_MAX_OUTPUTS][LANES];
    struct clv_ruling references[LANES];
    size_t lanes_tried, lanes_unsure;
};

static struct clv_lanes lanes_of(struct evaluation *evaluation)
{
    return (struct clv_lanes){ .width = 1,
                               .count = LANES,
                               .operands = { evaluation->operands[0], evaluation->operands[1],
                                             evaluation->operands[2] },
                               .outputs = { evaluation->got[0], evaluation->got[1] } };
}

/* One step further from the middle of the range, in the order of values. */
static uint64_t step(const struct clv_type_info *type, uint64_t bits, bool upward)
{
    bool is_negative = clv_is_float(type) && bits & clv_top_bit(type);

    if (clv_is_float_zero(type, bits))
        return upward ? 1 : clv_top_bit(type) + 1;
    return (upward != is_negative ? bits + 1 : bits - 1) & clv_all_bits(type);
}

static uint64_t candidate(const struct clv_type_info *type, const struct clv_ruling *reference,
                          size_t output, size_t number)
{
    uint64_t nearest = reference->legal[0][output], sign = clv_top_bit(type);
    uint64_t low = reference->legal[reference->has_range ? 1 : 0][output];
    uint64_t high = reference->legal[reference->has_range ? 2 : 0][output];
    const uint64_t candidates[CANDIDATES] = {
        nearest,
        low,
        high,
        step(type, low, false),
        step(type, high, true),
        nearest ^ sign,
        nearest ^ 0x100,
        0,
        (nearest & sign) | clv_infinity(type),
        (nearest & sign) | (clv_infinity(type) - 1),
        clv_quiet_nan(type) | sign,
        clv_infinity(type) + 1,
        step(type, nearest, true),
        step(type, nearest, false),
    };

    return candidates[number] & clv_all_bits(type);
}

/* The judge lists the legal results of an illegal one. */
static void find_references(struct evaluation *evaluation)
{
    const struct clv_sweep *sweep = evaluation->fixture.sweep;
    struct clv_lanes lanes = lanes_of(evaluation);

    for (size_t i = 0; i < LANES; i++) {
        uint64_t operands[CLV_MAX_OPERANDS], got[CLV_MAX_OUTPUTS];

        clv_lane_values(sweep, &lanes, i, operands, got);
        got[0] = got[1] = 0x5a5b5c5d5e5f5051 & clv_all_bits(clv_type_info(sweep->outputs[0].lane));
        got[1] &= sweep->output_count > 1 ? clv_all_bits(clv_type_info(sweep->outputs[1].lane)) : 0;
        evaluation->references[i] = (struct clv_ruling){ 0 };
        sweep->rules->judge(sweep, 1, operands, got, &evaluation->references[i]);
    }
}

static void compare(struct evaluation *evaluation, bool counts_doubts)
{
    const struct clv_sweep *sweep = evaluation->fixture.sweep;
    struct clv_findings findings[CLV_INSTRUCTION_SET_COUNT];
    struct clv_lanes lanes = lanes_of(evaluation);
    size_t sets = 0;

    for (int set = 0; set < CLV_INSTRUCTION_SET_COUNT; set++) {
        lanes.loops = clv_loops_for(set);
        lanes.is_long_run = set != CLV_BASELINE;
        if (lanes.loops)
            sweep->rules->screen(sweep, &lanes, &findings[sets++]);
    }
    for (size_t i = 0; i < LANES; i++) {
        uint64_t x[CLV_MAX_OPERANDS] = { 0 }, got[CLV_MAX_OUTPUTS] = { 0 };
        struct clv_ruling ruling = { 0 };

        clv_lane_values(sweep, &lanes, i, x, got);
        sweep->rules->judge(sweep, 1, x, got, &ruling);
        for (const struct clv_findings *found = findings; found < findings + sets; found++) {
            /* Beside a power of two, the filter takes the smaller ULP. */
            double least =
                ruling.error * 0.999 - (sweep->outputs[0].lane == CLV_DOUBLE ? 4 : 0.001);
            bool is_measured = ruling.has_error && found->errors[i] >= 0 && ruling.error < 1e30 &&
                               sweep->output_count == 1 && !ruling.is_undefined;

            ASSERT_QUIETLY(
                found->rules[i] == CLV_UNSURE ||
                    (found->rules[i] == ruling.rule &&
                     (!is_measured || (found->errors[i] >= least / (ruling.rule ? 2 : 1) &&
                                       found->errors[i] <= 2 * (2 * ruling.error - least)))),
                "%s(%" PRIx64 ", %" PRIx64 ", %" PRIx64 ") = %" PRIx64 ", %" PRIx64
                ": rule %d and %g ULP, but MPFR says %d and %g; float config %d",
                sweep->base.name, x[0], x[1], x[2], got[0], got[1], found->rules[i],
                found->errors[i], ruling.rule, ruling.error,
                (int)evaluation->fixture.device.info.float_config);
            evaluation->lanes_tried += counts_doubts;
            evaluation->lanes_unsure += counts_doubts && found->rules[i] == CLV_UNSURE;
        }
    }
}

static void try_candidates(struct evaluation *evaluation)
{
    const struct clv_sweep *sweep = evaluation->fixture.sweep;

    find_references(evaluation);
    for (size_t number = 0; number < CANDIDATES; number++) {
        for (size_t k = 0; k < sweep->output_count; k++) {
            const struct clv_type_info *type = clv_type_info(sweep->outputs[k].lane);

            /* Of two outputs, each lane spoils one. */
            for (size_t i = 0; i < LANES; i++)
                clv_store(evaluation->got[k], type->size, i,
                          candidate(type, &evaluation->references[i], k,
                                    i % sweep->output_count == k ? number : 0));
        }
        compare(evaluation, !number);
    }
}

static void try_inputs(struct evaluation *evaluation, const struct clv_inputs *inputs,
                       uint64_t first)
{
    for (size_t k = 0; k < evaluation->fixture.sweep->operand_count; k++)
        clv_inputs_generate(inputs, k, first, LANES, evaluation->operands[k]);
    try_candidates(evaluation);
}

static void try_runs(struct evaluation *evaluation, uint64_t key)
{
    static const int binades[] = { -140, -100, -31, -29, -28, 0, 2, 4, 7, 23, 28, 100 };

    for (size_t i = 0; i < LANES; i++) {
        uint64_t start = clv_power_of_two(clv_type_info(CLV_FLOAT), binades[i / 16]);

        clv_store(evaluation->operands[0], 4, i,
                  (i & 8) << 28 | (start + clv_random(key, i) % clv_min(start, 1 << 23)));
    }
    try_candidates(evaluation);
    /* A whole batch with one estimate, in which a single result may differ. */
    for (size_t i = 0; i < LANES; i++)
        clv_store(evaluation->operands[0], 4, i, key % 2 ? 0x0d000000 + i : 0x70000000 + i);
    find_references(evaluation);
    for (size_t odd = 0; odd < 3; odd++) {
        const struct clv_sweep *sweep = evaluation->fixture.sweep;

        for (size_t k = 0; k < sweep->output_count; k++)
            for (size_t i = 0; i < LANES; i++)
                clv_store(evaluation->got[k], 4, i,
                          evaluation->references[i].legal[0][k] ^
                              (odd == 2 || i == odd * (LANES - 1) ? 0x100 : 0));
        compare(evaluation, false);
    }
}

static void try_case(clv_math math, uint64_t config, const char *build_options, uint64_t rounds)
{
    static struct evaluation evaluation;
    clv_options options = CLV_OPTIONS_INIT;
    struct clv_device device = fake_device(config);
    struct clv_inputs inputs;
    struct clv_case_id id;
    uint64_t key = clv_random(config, math.function);

    device.info.embedded = config == TO_ZERO;
    device.info.language_version = 300;
    options.level = config == IEEE ? CLV_STANDARD : CLV_QUICK;
    options.flags = config == FLUSHING ? CLV_DENORMS_ARE_ZERO : 0;
    options.build_options = build_options;
    evaluation.lanes_tried = evaluation.lanes_unsure = 0;
    ASSERT_OK(clv_find_math(&math, &id));
    set_up_case(&evaluation.fixture, id, device, options);
    ASSERT_OK(clv_inputs_init(&inputs, evaluation.fixture.sweep, clv_fastest_loops()));
    for (uint64_t round = 0; round < rounds; round++) {
        /* The edges in order and shuffled, then crafted and random samples. */
        try_inputs(&evaluation, &inputs,
                   round % 2 ? clv_random(key, round) % inputs.edge_end : round / 2 * LANES);
        try_inputs(&evaluation, &inputs, inputs.edge_end + clv_random(~key, round) % (1 << 17));
    }
    /* Runs of neighbours all over the range, as in the full sweep, which take the shortcuts. */
    if (math.type == CLV_FLOAT && config == IEEE && !math.form &&
        evaluation.fixture.sweep->operand_count == 1)
        try_runs(&evaluation, key);
    /* SLEEF's reduction fails on some of the hard angles, and huge floats have one of our own. */
    for (uint64_t first = 0;
         math.type != CLV_HALF && config == IEEE && !math.form && !build_options &&
         clv_math_rows[math.function].input_domain == CLV_INPUT_DOMAIN_ANGLES &&
         first < inputs.edge_count;
         first += LANES)
        try_inputs(&evaluation, &inputs, first);
    if (math.function == CLV_MATH_TAN && math.type != CLV_HALF)
        ck_assert(clv_trusts_wide(clv_math_case_of(evaluation.fixture.sweep)) ==
                  (tangent == SOUND || (tangent == IN_DOUBLE && math.type != CLV_DOUBLE)));
#ifdef __GLIBC__ /* whose functions are good enough; MPFR would take many times as long */
    ck_assert_msg(tangent != SOUND || !clv_math_rows[math.function].is_estimated ||
                      clv_trusts_wide(clv_math_case_of(evaluation.fixture.sweep)),
                  "%s does not trust the C library", evaluation.fixture.sweep->base.name);
#endif
    ck_assert_msg(evaluation.lanes_unsure <= evaluation.lanes_tried / 8,
                  "%s leaves %zu of %zu right results to MPFR", evaluation.fixture.sweep->base.name,
                  evaluation.lanes_unsure, evaluation.lanes_tried);
    clv_inputs_free(&inputs);
    tear_down(&evaluation.fixture);
}

TABLE_TEST(the_filter_agrees_with_mpfr, CLV_MATH_FUNCTION_END - 1)
{
    uint64_t rounds = getenv("CLVERIFY_FULL_CHECK") ? 3 : 1;
    clv_math math = { .function = row + 1 };

    for (math.type = CLV_HALF; math.type <= CLV_DOUBLE; math.type++) {
        for (math.form = 0; math.form < CLV_MATH_FORM_COUNT; math.form++)
            if (!clv_why_no_math(math) && math.form != CLV_MATH_FORM_GENERIC &&
                math.form != CLV_MATH_FORM_FTZ)
                try_case(math, IEEE, NULL, rounds);
        math.form = CLV_MATH_FORM_PLAIN;
        try_case(math, FLUSHING, NULL, rounds);
        try_case(math, IEEE, row % 2 ? "-cl-finite-math-only" : "-cl-no-signed-zeros", 1);
        if (math.type != CLV_DOUBLE)
            try_case(math, TO_ZERO, NULL, rounds);
    }
}

TABLE_TEST(a_flawed_c_library_is_found_out_and_changes_no_ruling, 2)
{
    tangent = row ? SHORT_PI : IN_DOUBLE;
    try_case((clv_math){ .function = CLV_MATH_TAN, .type = CLV_DOUBLE }, IEEE, NULL, 1);
    try_case((clv_math){ .function = CLV_MATH_TAN, .type = CLV_FLOAT }, IEEE, NULL, 1);
}
