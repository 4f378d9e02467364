#include "families/relational/relational.h"

#include "support/fixture.h"
#include "support/harness.h"
#include "sweep/inputs.h"

#include <clverify/catalogue.h>
#include <inttypes.h>

enum { RELAXED = CLV_RELAXED_MATH, DAZ = CLV_DENORMS_ARE_ZERO };

static void set_up(struct fixture *fixture, uint32_t function, uint32_t type, uint64_t config,
                   clv_options options)
{
    struct clv_case_id id;

    ASSERT_OK(clv_find_relational(&(clv_relational){ .function = function, .type = type }, &id));
    set_up_case(fixture, id, fake_device(config), options);
}

enum outcome { LEGAL, ILLEGAL, UNDEFINED };

static enum outcome outcome_of(const struct clv_sweep *sweep, uint32_t width,
                               const uint64_t *operands, uint64_t got)
{
    struct clv_ruling ruling = { 0 };

    sweep->rules->judge(sweep, width, operands, &got, &ruling);
    return ruling.rule ? ILLEGAL : ruling.is_undefined ? UNDEFINED : LEGAL;
}

#define ONE 0x3f800000
#define INF 0x7f800000
#define QNAN 0x7fc00000
#define SIGN 0x80000000
#define ONES 0xffffffff

/* From the specification's table, for: 0 and 1, -0 and 0, infinity and 1, NaN and 1, subnormal and
 * NaN. */
static const char *const truth_tables[] = {
    [CLV_ISEQUAL] = "01000",        [CLV_ISNOTEQUAL] = "10111",    [CLV_ISGREATER] = "00100",
    [CLV_ISGREATEREQUAL] = "01100", [CLV_ISLESS] = "10000",        [CLV_ISLESSEQUAL] = "11000",
    [CLV_ISLESSGREATER] = "10100",  [CLV_ISORDERED] = "11100",     [CLV_ISUNORDERED] = "00011",
    [CLV_ISFINITE] = "11001",       [CLV_ISINF] = "00100",         [CLV_ISNAN] = "00010",
    [CLV_ISNORMAL] = "00000",       [CLV_SIGNBIT] = "01000",       [CLV_EQUAL] = "01000",
    [CLV_NOT_EQUAL] = "10111",      [CLV_LESS] = "10000",          [CLV_LESS_EQUAL] = "11000",
    [CLV_GREATER] = "00100",        [CLV_GREATER_EQUAL] = "01100",
};

TABLE_TEST(each_predicate_has_its_truth_table, CLV_COUNT_OF(truth_tables) - 1)
{
    static const uint64_t pairs[][2] = {
        { 0, ONE }, { SIGN, 0 }, { INF, ONE }, { QNAN, ONE }, { 1, QNAN }
    };
    struct fixture fixture;

    set_up(&fixture, row + 1, CLV_FLOAT, IEEE, (clv_options){ 0 });
    for (size_t i = 0; i < CLV_COUNT_OF(pairs); i++) {
        bool holds = truth_tables[row + 1][i] == '1';

        ck_assert_int_eq(outcome_of(fixture.sweep, 1, pairs[i], holds), LEGAL);
        ck_assert_int_eq(outcome_of(fixture.sweep, 1, pairs[i], !holds), ILLEGAL);
        ck_assert_int_eq(outcome_of(fixture.sweep, 1, pairs[i], ONES), ILLEGAL);
        ck_assert_int_eq(outcome_of(fixture.sweep, 4, pairs[i], holds ? ONES : 0), LEGAL);
        ck_assert_int_eq(outcome_of(fixture.sweep, 4, pairs[i], 1), ILLEGAL);
    }
    tear_down(&fixture);
}

static const struct {
    uint32_t function, type, config, flags, width;
    enum outcome outcome;
    uint64_t operands[CLV_MAX_OPERANDS], got;
} rulings[] = {
    { CLV_ISNAN, CLV_DOUBLE, IEEE, 0, 2, LEGAL, { UINT64_MAX }, UINT64_MAX },
    { CLV_ISNAN, CLV_DOUBLE, IEEE, 0, 2, ILLEGAL, { UINT64_MAX }, ONES },
    { CLV_ISNAN, CLV_HALF, IEEE, 0, 2, LEGAL, { 0x7c01 }, 0xffff },
    { CLV_ISNORMAL, CLV_FLOAT, FLUSHING, 0, 1, ILLEGAL, { 1 }, 1 },
    { CLV_ISEQUAL, CLV_FLOAT, IEEE, 0, 1, ILLEGAL, { 1, 0 }, 1 },
    { CLV_ISEQUAL, CLV_FLOAT, FLUSHING, 0, 1, LEGAL, { 1, 0 }, 1 },
    { CLV_ISEQUAL, CLV_FLOAT, FLUSHING, 0, 1, LEGAL, { 1, 0 }, 0 },
    { CLV_ISEQUAL, CLV_FLOAT, FLUSHING, 0, 1, ILLEGAL, { 0x00800000, 0 }, 1 },
    { CLV_ISLESS, CLV_FLOAT, FLUSHING, 0, 1, LEGAL, { 2, 1 }, 1 }, /* x alone is flushed */
    { CLV_ISLESS, CLV_FLOAT, FLUSHING, 0, 1, ILLEGAL, { 1, 0 }, 1 },
    { CLV_ISEQUAL, CLV_DOUBLE, FLUSHING, 0, 1, ILLEGAL, { 1, 0 }, 1 },
    { CLV_ISEQUAL, CLV_DOUBLE, IEEE, DAZ, 1, LEGAL, { 1, 0 }, 1 },
    { CLV_ISEQUAL, CLV_HALF, IEEE, DAZ, 1, ILLEGAL, { 1, 0 }, 1 },
    { CLV_SIGNBIT, CLV_FLOAT, FLUSHING, 0, 1, LEGAL, { SIGN + 1 }, 0 },
    { CLV_SIGNBIT, CLV_FLOAT, FLUSHING, 0, 1, ILLEGAL, { SIGN }, 0 },
    { CLV_SIGNBIT, CLV_FLOAT, IEEE, 0, 1, ILLEGAL, { SIGN + QNAN }, 0 },
    { CLV_SIGNBIT, CLV_FLOAT, IEEE, RELAXED, 1, LEGAL, { SIGN }, 0 },
    { CLV_SIGNBIT, CLV_FLOAT, IEEE, RELAXED, 1, ILLEGAL, { SIGN + ONE }, 0 },
    { CLV_ISNAN, CLV_FLOAT, IEEE, RELAXED, 1, UNDEFINED, { QNAN }, 0 },
    { CLV_ISNAN, CLV_FLOAT, IEEE, RELAXED, 1, ILLEGAL, { INF - 1 }, 1 },
    { CLV_LESS, CLV_FLOAT, IEEE, RELAXED, 1, UNDEFINED, { ONE, INF }, 0 },
    { CLV_LESS, CLV_FLOAT, NO_INF_NAN, 0, 1, UNDEFINED, { ONE, QNAN }, 1 },
    { CLV_LESS, CLV_FLOAT, NO_INF_NAN, 0, 1, ILLEGAL, { ONE, INF }, 0 },
    { CLV_ISLESS, CLV_FLOAT, NO_INF_NAN, 0, 1, ILLEGAL, { ONE, QNAN }, 1 },
    { CLV_LESS, CLV_INT, IEEE, RELAXED, 1, LEGAL, { ONES, QNAN }, 1 },
    { CLV_LESS, CLV_UINT, IEEE, 0, 1, ILLEGAL, { ONES, 0 }, 1 },
    { CLV_SELECT, CLV_INT, IEEE, 0, 1, LEGAL, { 5, 7, 1 }, 7 },
    { CLV_SELECT, CLV_INT, IEEE, 0, 2, LEGAL, { 5, 7, 1 }, 5 },
    { CLV_SELECT, CLV_FLOAT, FLUSHING, 0, 1, ILLEGAL, { 1, ONE, 0 }, 0 },
    { CLV_SELECT, CLV_FLOAT, IEEE, 0, 1, LEGAL, { INF + 1, ONE, 0 }, QNAN + 1 },
    { CLV_SELECT, CLV_FLOAT, IEEE, 0, 1, ILLEGAL, { INF + 1, ONE, 0 }, INF },
    { CLV_SELECT, CLV_FLOAT, IEEE, 0, 1, ILLEGAL, { SIGN, ONE, 0 }, 0 },
    { CLV_SELECT, CLV_FLOAT, IEEE, RELAXED, 1, LEGAL, { SIGN, ONE, 0 }, 0 },
    { CLV_SELECT, CLV_FLOAT, IEEE, RELAXED, 1, ILLEGAL, { 0, ONE, ONES }, 0 },
    { CLV_BITSELECT, CLV_UCHAR, IEEE, 0, 1, LEGAL, { 0x0f, 0xf0, 0x3c }, 0x33 },
    { CLV_BITSELECT, CLV_FLOAT, IEEE, RELAXED, 1, UNDEFINED, { ONE, 2, ONES }, 0 },
    { CLV_BITSELECT, CLV_FLOAT, IEEE, RELAXED, 1, UNDEFINED, { ONE, 1 << 30, 1 << 30 }, 0 },
    { CLV_ANY, CLV_INT, IEEE, 0, 1, ILLEGAL, { 1 }, 1 },
    { CLV_ANY, CLV_CHAR, IEEE, 0, 3, LEGAL, { 0, 0, 0x80 }, 1 },
    { CLV_NOT, CLV_FLOAT, IEEE, 0, 1, LEGAL, { SIGN }, 1 },
    { CLV_NOT, CLV_FLOAT, IEEE, 0, 1, ILLEGAL, { 0x7fc00000 }, 1 },
    { CLV_ALL, CLV_CHAR, IEEE, 0, 3, ILLEGAL, { 0x80, 0x80, 0x7f }, 1 },
    { CLV_ALL, CLV_INT, IEEE, 0, 2, ILLEGAL, { SIGN, SIGN }, ONES },
};

TABLE_TEST(relations_are_judged_by_the_specification, CLV_COUNT_OF(rulings))
{
    struct fixture fixture;

    set_up(&fixture, rulings[row].function, rulings[row].type, rulings[row].config,
           (clv_options){ .flags = rulings[row].flags });
    ck_assert_int_eq(
        outcome_of(fixture.sweep, rulings[row].width, rulings[row].operands, rulings[row].got),
        rulings[row].outcome);
    tear_down(&fixture);
}

static void try_to_fool_the_filter(const struct clv_sweep *sweep, const uint64_t *edge,
                                   uint32_t width, bool flushed)
{
    const struct clv_type_info *dest = clv_type_info(clv_output_type(sweep, 0, width));
    uint64_t in[CLV_MAX_OPERANDS][2] = { { 0 } }, out[2] = { 0 }, wanted;
    const struct clv_lanes lanes = { .loops = clv_fastest_loops(),
                                     .width = width,
                                     .flushed = flushed,
                                     .count = width,
                                     .operands = { in[0], in[1], in[2] },
                                     .outputs = { out } };

    for (size_t k = 0; k < sweep->operand_count; k++)
        clv_store(in[k], clv_operand_type(sweep, k)->size, 0, edge[k]);
    sweep->rules->expect(sweep, &lanes);
    wanted = clv_load(out, dest->size, 0);
    for (size_t i = 0; i < 4; i++) {
        const uint64_t tries[] = { wanted, wanted ^ 1, ~wanted, wanted ^ clv_top_bit(dest) };
        uint64_t got = tries[i] & clv_all_bits(dest), canonical = got;

        for (size_t k = 0; k < sweep->canonical_rule.operands; k++)
            canonical = clv_canonicalise_64(sweep->canonical_rule, edge[k], canonical);
        ASSERT_QUIETLY(canonical != wanted || outcome_of(sweep, width, edge, got) != ILLEGAL,
                       "%s of 0x%" PRIx64 ": 0x%" PRIx64 " slips through", sweep->base.name,
                       edge[0], got);
    }
}

TABLE_TEST(no_illegal_relation_gets_past_the_reference_and_the_fold, 4)
{
    static const uint64_t configs[] = { IEEE, FLUSHING, NO_INF_NAN, IEEE };

    for (uint32_t i = 0; i < 3 * CLV_BITSELECT; i++) {
        struct clv_values edges = { 0 };
        struct fixture fixture;

        set_up(&fixture, 1 + i / 3, CLV_HALF + i % 3, configs[row],
               (clv_options){ .flags = row == 3 ? RELAXED : 0 });
        fixture.sweep->rules->list_edges(fixture.sweep, &edges);
        for (size_t e = 0; e < edges.count; e += fixture.sweep->operand_count)
            for (uint32_t form = 0; form < 4; form++)
                try_to_fool_the_filter(fixture.sweep, &edges.bits[e], 1 + form % 2,
                                       form / 2 && fixture.sweep->may_flush);
        clv_values_free(&edges);
        tear_down(&fixture);
    }
}

static bool has_input(const struct clv_inputs *inputs, uint64_t end, uint64_t bits, uint64_t mask)
{
    for (uint64_t index = 0; index < end; index++)
        if ((clv_input_at(inputs, 0, index) & mask) == bits)
            return true;
    return false;
}

TEST(doubles_reach_every_bit_at_once_and_every_exponent_soon)
{
    const uint64_t sign = UINT64_C(1) << 63, infinity = UINT64_C(0x7ff) << 52;
    struct clv_inputs inputs;
    struct fixture fixture;

    set_up(&fixture, CLV_ISNAN, CLV_DOUBLE, IEEE, at_level(CLV_SMOKE));
    ASSERT_OK(clv_inputs_init(&inputs, fixture.sweep, clv_fastest_loops()));
    for (uint64_t i = 0; i < 4 * UINT64_C(52); i++) {
        uint64_t bits = UINT64_C(1) << i / 4 | (i & 1 ? sign : 0) | (i & 2 ? infinity : 0);

        ASSERT_QUIETLY(has_input(&inputs, inputs.count, bits, UINT64_MAX), "no 0x%" PRIx64, bits);
    }
    for (uint64_t top = 0; top < 4096; top++)
        ASSERT_QUIETLY(has_input(&inputs, inputs.edge_count, top << 52, sign | infinity),
                       "no 0x%" PRIx64, top);
    clv_inputs_free(&inputs);
    tear_down(&fixture);
}

static bool has_top_bits(const struct clv_inputs *inputs, uint64_t end, uint32_t width,
                         uint64_t wanted)
{
    for (uint64_t first = 0; first < end; first += width) {
        uint64_t tops = 0;

        for (uint32_t lane = 0; lane < width; lane++)
            tops |= clv_input_at(inputs, 0, first + lane) >> 15 << lane;
        if (tops == wanted)
            return true;
    }
    return false;
}

TABLE_TEST(each_lane_alone_decides_any_and_all, 2)
{
    struct clv_inputs inputs;
    struct fixture fixture;

    set_up(&fixture, CLV_ANY + row, CLV_SHORT, IEEE, at_level(CLV_SMOKE));
    ASSERT_OK(clv_inputs_init(&inputs, fixture.sweep, clv_fastest_loops()));
    for (size_t place = 0; place < CLV_WIDTH_COUNT; place++) {
        uint32_t width = clv_width_at(place);
        uint64_t all = clv_low_bits(width), usual = row ? all : 0;

        ck_assert(has_top_bits(&inputs, inputs.count, width, 0));
        ck_assert(has_top_bits(&inputs, inputs.count, width, all));
        for (uint64_t odd = 1; odd <= all; odd *= 2) {
            ck_assert(has_top_bits(&inputs, inputs.count, width, usual ^ odd));
            ck_assert(has_top_bits(&inputs, inputs.edge_count, width, usual ^ all ^ odd));
        }
    }
    clv_inputs_free(&inputs);
    tear_down(&fixture);
}

TEST(opencl_c_3_is_not_asked_for_a_scalar_any)
{
    struct fixture fixture;

    set_up(&fixture, CLV_ANY, CLV_INT, IEEE, (clv_options){ .language = 300 });
    ck_assert_uint_eq(fixture.sweep->base.variants[0].width, 2);
    tear_down(&fixture);
    set_up(&fixture, CLV_ALL, CLV_INT, IEEE,
           (clv_options){ .language = 300, .widths = CLV_WIDTH(1) });
    ck_assert(clv_case_is_skipped(&fixture.sweep->base));
    tear_down(&fixture);
    set_up(&fixture, CLV_ANY, CLV_INT, IEEE, (clv_options){ .language = 200 });
    ck_assert_uint_eq(fixture.sweep->base.variants[0].width, 1);
    tear_down(&fixture);
}

struct fault {
    const char *name;
    const char *rule_or_variant;
    uint32_t width;
    struct rewrite rewrites[2];
};

static const struct fault early_faults[] = {
    { "isnan_float", "plain", 4, { { "isnan(x)", "(isnan(x) & 1)", NULL } } },
    { "isnan_double", "result-type", 1, { { "isnan(x)", "(long)isnan(x)", NULL } } },
    { "any_short", "result-type", 2, { { "any(x)", "(short)any(x)", NULL } } },
    { "all_long", "plain", 16, { { "= all(x)", "= all(x.s0123456789abcdff)", NULL } } },
    { "any_int", "plain", 1, { { "= any(x)", "= x != 0", NULL } } },
    { "select_long", "plain", 1, { { "select(x, y, z)", "(int)z ? y : x", NULL } } },
    { "select_float", "unsigned-mask", 2, { { "as_uint2(z)", "as_uint2(z != 0)", NULL } } },
    { "less_ulong", "plain", 8, { { "x < y", "as_long8(x) < as_long8(y)", NULL } } },
    { "isequal_double",
      "plain",
      1,
      { { "= isequal(x, y)", "= isequal(x, y) || (x > 0.5 && x < 2 && (float)x == (float)y)",
          NULL } } },
};

TABLE_TEST(the_smoke_level_finds_each_usual_mistake, CLV_COUNT_OF(early_faults))
{
    const struct fault *fault = &early_faults[row];
    clv_options options = at_level(CLV_SMOKE);
    clv_result *result;

    options.widths = CLV_WIDTH(fault->width);
    result = run_rewritten(fault->name, &options, fault->rewrites);
    assert_breaks_only(result, "value");
    ck_assert_str_eq(clv_result_kept(result, 0)->variant, fault->rule_or_variant);
    clv_result_destroy(result);
}

static const struct fault rare_faults[] = {
    { "isnan_double",
      "value",
      1,
      { { "= isnan(x)", "= isnan(x) ^ ((as_long(x) & 0xfff) == 0x234)", NULL } } },
    { "isless_float",
      "value",
      4,
      { { "= isless(x, y)", "= isless(x, y) ^ ((as_int4(y) & 0xfff) == 0x234)", NULL } } },
    { "less_equal_long",
      "unwritten",
      1,
      { { "= x <= y;", "= x <= y; if ((x & 0xfff) == 0x234) return;", NULL } } },
    { "select_short",
      "value",
      4,
      { { "= select(x, y, z)", "= select(x, y, z) + ((x & (short)0xfff) == (short)0x234)",
          NULL } } },
};

TABLE_TEST(the_paths_agree_on_a_rare_wrong_relation, CLV_COUNT_OF(rare_faults))
{
    const struct fault *fault = &rare_faults[row];
    clv_context *context = open_context(fault->rewrites);
    clv_options options = on_path(CLV_VERIFY_READBACK);
    clv_result *read_back;

    options.widths = CLV_WIDTH(fault->width);
    options.keep = 200;
    read_back = run_one(context, fault->name, &options);
    assert_breaks_only(read_back, fault->rule_or_variant);
    ck_assert_uint_gt(clv_result_mismatch_count(read_back), 50);
    for (int i = 0; i < 2; i++) {
        clv_result *result;

        options.verify = i ? CLV_VERIFY_DIGEST : CLV_VERIFY_IN_PLACE;
        result = run_one(context, fault->name, &options);
        assert_same_mismatches(result, read_back);
        ck_assert_uint_eq(clv_result_note_count(result), 0);
        clv_result_destroy(result);
    }
    clv_result_destroy(read_back);
    close_context(context);
}

/* Scalars wider and narrower than lanes, and each count of operands. */
static const char *const sound_relations[] = { "isnan_double", "isless_float", "greater_short",
                                               "select_int" };

TABLE_TEST(sound_relations_pass_on_their_digests_alone, CLV_COUNT_OF(sound_relations))
{
    clv_context *context = open_context(NULL);
    clv_options options = on_path(CLV_VERIFY_DIGEST);

    options.widths = CLV_WIDTH(1) | CLV_WIDTH(3) | CLV_WIDTH(16);
    for (int i = 0; i < (row < 2 ? 2 : 1); i++) {
        clv_result *result;

        options.flags = i ? RELAXED : 0;
        result = run_one(context, sound_relations[row], &options);
        assert_verdict(result, CLV_PASS);
        ck_assert_uint_eq(clv_result_note_count(result), 0);
        clv_result_destroy(result);
    }
    close_context(context);
}

TEST(the_relational_call_runs_what_exists_and_explains_what_does_not)
{
    static const struct {
        uint32_t function, type;
        const char *cause;
    } refused[] = {
        { 0, CLV_FLOAT, "function is 0" },       { CLV_NOT + 1, CLV_INT, "function is 26" },
        { CLV_ISNAN, 0, "type is 0" },           { CLV_ISNAN, CLV_INT, "no isnan of int" },
        { CLV_ANY, CLV_UINT, "no any of uint" }, { CLV_ALL, CLV_FLOAT, "no all of float" },
    };
    const char *absent = "relational.any_float";
    clv_context *context = open_context(NULL);
    clv_options options = at_level(CLV_SMOKE);
    clv_relational what;
    clv_case_list *list;
    clv_result *result;

    ASSERT_OK(clv_relational_init(&what, sizeof what));
    for (size_t i = 0; i < CLV_COUNT_OF(refused); i++) {
        what.function = refused[i].function;
        what.type = refused[i].type;
        ASSERT_FAILS(clv_test_relational(context, &what, &options, &result), CLV_EINVAL,
                     refused[i].cause);
        ck_assert_ptr_null(result);
    }
    ASSERT_FAILS(clv_case_list_create(&list, &absent, 1), CLV_EINVAL, "take only char");
    what.function = CLV_LESS_EQUAL;
    what.type = CLV_UCHAR;
    options.level = CLV_QUICK;
    ASSERT_OK(clv_test_relational(context, &what, &options, &result));
    ck_assert_str_eq(clv_result_name(result), "relational.less_equal_uchar");
    assert_verdict(result, CLV_PASS);
    ck_assert(clv_result_is_exhaustive(result));
    clv_result_destroy(result);
    close_context(context);
}
