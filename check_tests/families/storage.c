#include "families/storage/storage.h"

#include "engine/context.h"
#include "families/converting.h"
#include "numeric/loops/loop.h"
#include "support/harness.h"
#include "sweep/inputs.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { CASES = 44, NAMED_CASES = 22, HALF_INFINITY = 0x7c00, HALF_SIGN = 0x8000 };

#define STORAGE(what, data, ...)                                                                   \
    {                                                                                              \
        .size = sizeof(clv_storage), .function = (what), .type = CLV_##data, __VA_ARGS__           \
    }
#define LOAD(...) STORAGE(CLV_VLOAD_HALF, FLOAT, __VA_ARGS__)
#define STORE(data, ...) STORAGE(CLV_VSTORE_HALF, data, __VA_ARGS__)

static void set_up(struct fixture *fixture, clv_storage storage, struct clv_device device,
                   clv_options options)
{
    struct clv_case_id id;

    ASSERT_OK(clv_find_storage(&storage, &id));
    set_up_case(fixture, id, device, options);
}

static struct clv_device without_half(uint64_t float_config, bool embedded)
{
    struct clv_device device = fake_device(float_config);

    device.info.has_half = 0;
    device.info.half_config = 0;
    device.info.embedded = embedded;
    return device;
}

/* The oracle works on values, not on bits, and shares nothing with the library's reference. It
 * gives infinity the value 2^16, as rounding does. */
static double half_value(uint32_t magnitude)
{
    int exponent = (int)(magnitude >> 10);

    return exponent ? ldexp(1024 + magnitude % 1024, exponent - 25) : ldexp(magnitude, -24);
}

static uint64_t oracle_store(double x, clv_rounding rounding)
{
    uint32_t sign = signbit(x) ? HALF_SIGN : 0, below = 0;
    double middle;

    if (isinf(x))
        return sign | HALF_INFINITY;
    for (uint32_t step = 1 << 14; step; step /= 2)
        if (below + step < HALF_INFINITY && half_value(below + step) <= fabs(x))
            below += step;
    if (half_value(below) == fabs(x) || rounding == CLV_RTZ)
        return sign | below;
    if (rounding == CLV_RTP || rounding == CLV_RTN)
        return sign | (below + ((rounding == CLV_RTN) == (sign != 0)));
    middle = (half_value(below) + half_value(below + 1)) / 2;
    return sign | (below + (fabs(x) > middle || (fabs(x) == middle && below % 2)));
}

static void assert_only_legal(const struct clv_sweep *sweep, uint64_t x, uint64_t right)
{
    const struct clv_type_info *dest = clv_type_info(sweep->outputs[0].lane);
    bool is_nan = clv_is_nan(dest, right);

    ASSERT_QUIETLY(!rule_for(sweep, x, right), "%s of 0x%" PRIx64 " may not be 0x%" PRIx64,
                   sweep->base.name, x, right);
    for (uint32_t bit = 0; bit < clv_bit_count(dest); bit++) {
        uint64_t other = right ^ UINT64_C(1) << bit;

        ASSERT_QUIETLY(!rule_for(sweep, x, other) == (is_nan && clv_is_nan(dest, other)),
                       "%s of 0x%" PRIx64 ": 0x%" PRIx64 " is misjudged", sweep->base.name, x,
                       other);
    }
}

TEST(every_load_is_judged_as_the_oracle_says)
{
    struct fixture fixture;

    set_up(&fixture, (clv_storage)LOAD(), without_half(FLUSHING, false), (clv_options){ 0 });
    for (uint32_t x = 0; x <= UINT16_MAX; x++) {
        uint32_t magnitude = x % HALF_SIGN, bits;
        float value = magnitude < HALF_INFINITY    ? (float)half_value(magnitude)
                      : magnitude == HALF_INFINITY ? INFINITY
                                                   : NAN;

        memcpy(&bits, &value, sizeof bits);
        assert_only_legal(fixture.sweep, x, bits | x / HALF_SIGN << 31);
    }
    tear_down(&fixture);
}

static double value_of(clv_type type, uint64_t bits)
{
    union {
        uint32_t bits;
        float value;
    } narrow = { (uint32_t)bits };
    union {
        uint64_t bits;
        double value;
    } wide = { bits };

    return type == CLV_FLOAT ? narrow.value : wide.value;
}

TABLE_TEST(stores_are_judged_as_the_oracle_says, 10)
{
    clv_storage storage = { .function = CLV_VSTORE_HALF + row / 2 % 2,
                            .type = CLV_FLOAT + row % 2,
                            .rounding = row / 2 };
    struct clv_inputs inputs;
    struct fixture fixture;

    set_up(&fixture, storage, without_half(IEEE, false), at_level(CLV_QUICK));
    ASSERT_OK(clv_inputs_init(&inputs, fixture.sweep, clv_fastest_loops()));
    for (uint64_t i = 0; i < inputs.count; i += i < inputs.edge_count ? 1 : 7) {
        uint64_t x = clv_input_at(&inputs, 0, i);
        double value = value_of(storage.type, x);

        assert_only_legal(fixture.sweep, x,
                          isnan(value) ? 0x7e00 : oracle_store(value, storage.rounding));
    }
    clv_inputs_free(&inputs);
    tear_down(&fixture);
}

enum { FULL, EMBEDDED, TWO_TO_MINUS_24 = 0x33800000, JUST_UNDER_TWO = 0x3fffffff };

static const struct {
    clv_storage storage;
    uint32_t config, profile, flush, flags;
    uint64_t x, got;
    clv_rule rule;
} rulings[] = {
    /* Only the embedded profile may flush a stored half. */
    { LOAD(), FLUSHING, FULL, CLV_FLUSH_ALLOW, CLV_DENORMS_ARE_ZERO, 1, 0, CLV_RULE_VALUE },
    { LOAD(), IEEE, EMBEDDED, 0, 0, 1, 0, CLV_RULE_NONE },
    { LOAD(), IEEE, EMBEDDED, 0, 0, 1, TWO_TO_MINUS_24, CLV_RULE_NONE },
    { LOAD(), IEEE, EMBEDDED, 0, 0, 0x400, 0, CLV_RULE_VALUE },
    { LOAD(), IEEE, EMBEDDED, CLV_FLUSH_FORBID, 0, 1, 0, CLV_RULE_VALUE },
    { STORE(FLOAT), FLUSHING, FULL, 0, 0, TWO_TO_MINUS_24, 0, CLV_RULE_VALUE },
    { STORE(FLOAT), IEEE, EMBEDDED, 0, 0, TWO_TO_MINUS_24, 0, CLV_RULE_NONE },
    { STORE(FLOAT), IEEE, EMBEDDED, 0, 0, 0x38800000, 0, CLV_RULE_VALUE },
    /* A subnormal source follows its own type's claims. */
    { STORE(FLOAT, CLV_RTP), IEEE, FULL, 0, 0, 1, 0, CLV_RULE_VALUE },
    { STORE(FLOAT, CLV_RTP), FLUSHING, FULL, 0, 0, 1, 0, CLV_RULE_NONE },
    { STORE(FLOAT, CLV_RTP), FLUSHING, FULL, 0, 0, 1, 1, CLV_RULE_NONE },
    { STORE(DOUBLE, CLV_RTP), FLUSHING, FULL, 0, 0, 1, 0, CLV_RULE_VALUE },
    { STORE(DOUBLE, CLV_RTP), IEEE, FULL, 0, CLV_DENORMS_ARE_ZERO, 1, 0, CLV_RULE_NONE },
    /* The default rounding. */
    { STORE(FLOAT), IEEE, FULL, 0, 0, JUST_UNDER_TWO, 0x3fff, CLV_RULE_VALUE },
    { STORE(FLOAT), TO_ZERO, EMBEDDED, 0, 0, JUST_UNDER_TWO, 0x3fff, CLV_RULE_NONE },
    { STORE(FLOAT), TO_ZERO, EMBEDDED, 0, 0, JUST_UNDER_TWO, 0x4000, CLV_RULE_NONE },
    { STORE(FLOAT), TO_ZERO, EMBEDDED, 0, 0, JUST_UNDER_TWO, 0x4001, CLV_RULE_VALUE },
    { STORE(FLOAT, CLV_RTE), TO_ZERO, EMBEDDED, 0, 0, JUST_UNDER_TWO, 0x3fff, CLV_RULE_VALUE },
    { STORE(DOUBLE), TO_ZERO, EMBEDDED, 0, 0, 0x3fffffffffffffff, 0x3fff, CLV_RULE_VALUE },
    /* Zeros, infinities and NaNs. */
    { STORE(FLOAT), IEEE, FULL, 0, 0, 0x80000000, 0, CLV_RULE_SIGNED_ZERO },
    { STORE(FLOAT), NO_INF_NAN, EMBEDDED, 0, 0, 0x7f800001, HALF_INFINITY, CLV_RULE_VALUE },
    { STORE(FLOAT), IEEE, FULL, 0, CLV_RELAXED_MATH, 0x7f800001, HALF_INFINITY, CLV_RULE_NONE },
};

TABLE_TEST(the_profile_and_the_claims_decide_what_is_legal, CLV_COUNT_OF(rulings))
{
    struct fixture fixture;

    set_up(&fixture, rulings[row].storage, without_half(rulings[row].config, rulings[row].profile),
           (clv_options){ .flush = rulings[row].flush, .flags = rulings[row].flags });
    ck_assert_int_eq(rule_for(fixture.sweep, rulings[row].x, rulings[row].got), rulings[row].rule);
    try_to_fool_the_fold_on_edges(fixture.sweep);
    tear_down(&fixture);
}

TEST(the_struct_and_the_names_agree)
{
    static const char *const functions[] = { "", "vload", "vloada", "vstore", "vstorea" };
    static const char *const roundings[] = { "", "_rte", "_rtp", "_rtn", "_rtz" };
    size_t found = 0;

    for (uint32_t i = 0; i < 4 * 5 * 2 * 2; i++) {
        clv_storage storage = { 0, 1 + i % 4, CLV_FLOAT + i / 4 % 2, i / 8 % 5, i / 40 * 7 };
        char name[CLV_NAME_SIZE], wanted[CLV_NAME_SIZE];
        bool stores = storage.function >= CLV_VSTORE_HALF;
        struct clv_case_id id;

        if (clv_find_storage(&storage, &id) != CLV_OK)
            continue;
        ASSERT_OK(clv_case_name(id, name));
        snprintf(wanted, sizeof wanted, "storage.%s_half%s%s%s%s", functions[storage.function],
                 roundings[storage.rounding], stores ? "_" : "",
                 stores ? clv_type_name(storage.type) : "", storage.generic ? "_generic" : "");
        ck_assert_str_eq(name, wanted);
        found++;
    }
    ck_assert_uint_eq(found, CASES);
    ck_assert_uint_eq(clv_storage_family.count(&clv_storage_family), CASES);
}

TEST(each_width_has_one_long_sweep_and_every_address_space)
{
    for (size_t i = 0; i < NAMED_CASES; i++) {
        uint32_t swept = 0, local = 0, constant = 0, widths = CLV_ALL_WIDTHS;
        struct fixture fixture;
        const struct clv_case *base;

        set_up_case(&fixture, (struct clv_case_id){ &clv_storage_family, i },
                    without_half(IEEE, false), (clv_options){ 0 });
        base = &fixture.sweep->base;

        for (const struct clv_variant *variant = base->variants;
             variant < base->variants + base->variant_count; variant++) {
            swept += variant->is_main ? CLV_WIDTH(variant->width) : 0;
            local += variant->form & CLV_FORM_LOCAL ? CLV_WIDTH(variant->width) : 0;
            constant += variant->form & CLV_FORM_CONSTANT ? CLV_WIDTH(variant->width) : 0;
        }
        widths -= strstr(base->name, "a_half") ? CLV_WIDTH(1) : 0;
        ck_assert(swept == widths && local == widths);
        ck_assert_uint_eq(constant, strstr(base->name, "vload") ? widths : 0);
        tear_down(&fixture);
    }
}

static const char generic_feature[] = "__opencl_c_fp64 __opencl_c_generic_address_space";
static const struct {
    const char *features;
    uint64_t languages;
    clv_options options;
    uint32_t language;
} generics[] = {
    { "", 1 << 12, { 0 }, 0 },
    { "", 1 << 12 | 1 << 20, { 0 }, 200 },
    { "", 1 << 12 | 1 << 30, { 0 }, 0 },
    { "", 1 << 12 | 1 << 30, { .language = 300 }, 0 },
    { generic_feature, 1 << 12 | 1 << 30, { 0 }, 300 },
    { generic_feature, 1 << 12 | 1 << 30, { .language = 120 }, 0 },
    { generic_feature, 1 << 12 | 1 << 30, { .build_options = "-w -cl-std=CL1.2 -w" }, 0 },
};

TABLE_TEST(generic_pointers_get_a_language_that_has_them_or_skip, CLV_COUNT_OF(generics))
{
    struct clv_device device = fake_device(IEEE);
    struct fixture fixture;

    device.features = generics[row].features;
    device.languages = generics[row].languages;
    set_up(&fixture, (clv_storage)LOAD(0, 1), device, generics[row].options);
    ck_assert_uint_eq(fixture.sweep->base.language, generics[row].language);
    ck_assert_int_eq(clv_case_is_skipped(&fixture.sweep->base), !generics[row].language);
    tear_down(&fixture);
}

TEST(only_the_option_leaves_half_out)
{
    for (uint32_t is_out = 0; is_out < 2; is_out++) {
        struct fixture fixture;

        set_up(&fixture, (clv_storage)STORE(FLOAT), without_half(IEEE, false),
               (clv_options){ .flags = is_out ? CLV_NO_HALF : 0 });
        ck_assert_int_eq(clv_case_is_skipped(&fixture.sweep->base), is_out);
        tear_down(&fixture);
    }
}

TEST(the_c_api_runs_a_case_and_names_each_mistake)
{
    static const struct {
        clv_storage storage;
        const char *cause;
    } mistakes[] = {
        { CLV_STORAGE_INIT, "function is 0" },
        { STORAGE(CLV_VSTOREA_HALF + 1, FLOAT), "function is 5" },
        { STORAGE(CLV_VSTORE_HALF, HALF), "type is 9" },
        { STORE(FLOAT, CLV_RTZ + 1), "rounding is 5" },
        { LOAD(CLV_RTE), "no rounding" },
        { STORAGE(CLV_VLOADA_HALF, DOUBLE), "no other type" },
        { { 0 }, "CLV_STORAGE_INIT" },
    };
    clv_context *context = open_context(NULL);
    clv_options options = at_level(CLV_QUICK);
    clv_storage storage;
    clv_result *result;

    for (size_t i = 0; i < CLV_COUNT_OF(mistakes); i++) {
        ASSERT_FAILS(clv_test_storage(context, &mistakes[i].storage, NULL, &result), CLV_EINVAL,
                     mistakes[i].cause);
        ck_assert_ptr_null(result);
    }
    ASSERT_FAILS(clv_test_storage(context, NULL, NULL, &result), CLV_EINVAL, "NULL");
    ASSERT_OK(clv_storage_init(&storage, sizeof storage));
    ck_assert_mem_eq(&storage, &mistakes[0].storage, sizeof storage);
    storage.function = CLV_VLOADA_HALF;
    storage.type = CLV_FLOAT;
    for (uint32_t width = 1; width <= 2; width++) {
        options.widths = CLV_WIDTH(width);
        ASSERT_OK(clv_test_storage(context, &storage, &options, &result));
        ck_assert_str_eq(clv_result_name(result), "storage.vloada_half");
        assert_verdict(result, width == 1 ? CLV_SKIP : CLV_PASS);
        clv_result_destroy(result);
    }
    close_context(context);
}

static const struct {
    const char *name;
    uint32_t width;
    const char *variant, *rule;
    struct rewrite rewrites[2];
} variant_faults[] = {
    { "vstore_half_float",
      2,
      "unaligned",
      "value",
      { { "vstore_half2(x, i, out0 + 1)", "vstore_half2(2 * x, i, out0 + 1)", NULL } } },
    { "vstorea_half_float",
      3,
      "global",
      "unwritten",
      { { "vstorea_half3(x, i, out0)", "vstorea_half2(x.xy, 2 * i, out0)", NULL } } },
    { "vstore_half_double",
      3,
      "plain",
      "overrun",
      { { "vstore_half3(x, i, out0);",
          "vstore_half3(x, i, out0); if (i + 1 == count) vstore_half(0.0f, 3 * i + 3, out0);",
          NULL } } },
};

TABLE_TEST(a_fault_of_one_variant_is_laid_at_its_door, CLV_COUNT_OF(variant_faults))
{
    clv_options options = at_level(CLV_SMOKE);
    clv_result *result;

    options.widths = CLV_WIDTH(variant_faults[row].width);
    result = run_rewritten(variant_faults[row].name, &options, variant_faults[row].rewrites);
    ck_assert_str_eq(clv_result_kept(result, 0)->rule, variant_faults[row].rule);
    for (size_t i = 0; i < clv_result_kept_count(result); i++)
        ck_assert_str_eq(clv_result_kept(result, i)->variant, variant_faults[row].variant);
    clv_result_destroy(result);
}

TEST(vstorea_half3_may_write_the_fourth_slot)
{
    const struct rewrite rewrites[] = {
        { "vstorea_half3(x,", "vstorea_half4((float4)(x, 7),", NULL }, { 0 }
    };
    clv_options options = at_level(CLV_SMOKE);
    clv_result *result;

    options.widths = CLV_WIDTH(3);
    result = run_rewritten("vstorea_half_float", &options, rewrites);
    assert_verdict(result, CLV_PASS);
    clv_result_destroy(result);
}

static clv_result *load_from_constant_memory(uint64_t bytes, const char *shift)
{
    const struct rewrite rewrites[] = { { "(__constant half *)any_in0", shift, NULL }, { 0 } };
    clv_context *context = open_context(rewrites);
    clv_options options = at_level(CLV_QUICK);
    clv_result *result;

    context->driver.device.max_constant_buffer = bytes;
    options.widths = CLV_WIDTH(4);
    result = run_one(context, "storage.vload_half", &options);
    close_context(context);
    return result;
}

TEST(little_constant_memory_gets_the_same_inputs_in_pieces)
{
    const char *always = "(__constant half *)any_in0 - (i % 4 == 1)";
    const char *if_long = "(__constant half *)any_in0 - (8 * count + 2 > 1024)";
    clv_result *results[] = { load_from_constant_memory(1 << 20, always),
                              load_from_constant_memory(1024, always),
                              load_from_constant_memory(1 << 20, if_long),
                              load_from_constant_memory(1024, if_long) };

    ck_assert_uint_gt(clv_result_mismatch_count(results[0]), 1000);
    ck_assert_uint_eq(clv_result_mismatch_count(results[1]), clv_result_mismatch_count(results[0]));
    assert_verdict(results[2], CLV_FAIL);
    assert_verdict(results[3], CLV_PASS);
    for (size_t i = 0; i < CLV_COUNT_OF(results); i++)
        clv_result_destroy(results[i]);
}

/* These strike a few inputs, spread over the blocks. */
static const struct {
    const char *name;
    struct rewrite rewrites[2];
} rare_faults[] = {
    { "vloada_half",
      { { "vloada_half4(i, in0)",
          "vloada_half4(i, in0) * (vload_half(4 * i, in0) == -0x1.234p3f ? 2 : 1)", NULL } } },
    { "vstorea_half_rtn_float",
      { { "vstorea_half3_rtn(x, offset, p)",
          "vstorea_half3_rtn(as_uint(x.x) % 4093 == 77 ? -x : x, offset, p)", NULL } } },
};

TABLE_TEST(digests_find_what_reading_back_finds, CLV_COUNT_OF(rare_faults))
{
    clv_options digest = on_path(CLV_VERIFY_DIGEST), read_back = on_path(CLV_VERIFY_READBACK);
    clv_result *sound, *by_digest, *by_reading;

    digest.widths = read_back.widths = CLV_WIDTH(3) | CLV_WIDTH(4);
    sound = run_rewritten(rare_faults[row].name, &digest, NULL);
    by_digest = run_rewritten(rare_faults[row].name, &digest, rare_faults[row].rewrites);
    by_reading = run_rewritten(rare_faults[row].name, &read_back, rare_faults[row].rewrites);
    assert_verdict(sound, CLV_PASS);
    ck_assert_uint_eq(clv_result_note_count(sound), 0);
    assert_verdict(by_digest, CLV_FAIL);
    assert_same_mismatches(by_digest, by_reading);
    clv_result_destroy(sound);
    clv_result_destroy(by_digest);
    clv_result_destroy(by_reading);
}
