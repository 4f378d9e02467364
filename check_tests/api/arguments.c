#include "api/api.h"
#include "support/harness.h"

#include <clverify/catalogue.h>
#include <clverify/conversion.h>
#include <clverify/custom.h>
#include <string.h>

static const clv_conversion int_from_float = { sizeof(clv_conversion), CLV_INT, CLV_FLOAT, 1,
                                               CLV_RTE };

static void *const not_null = (void *)&int_from_float;

TEST(the_main_job_passes_and_its_result_outlives_the_context)
{
    clv_context *context;
    clv_result *result;

    ASSERT_OK(clv_context_create(&context, NULL));
    ASSERT_OK(clv_test_conversion(context, &int_from_float, NULL, &result));
    clv_context_destroy(context);
    assert_verdict(result, CLV_PASS);
    ck_assert_str_eq(clv_result_name(result), "conversion.int_sat_rte_float");
    ck_assert_uint_gt(clv_result_input_count(result), 1 << 25);
    ck_assert(!clv_result_is_exhaustive(result) && !clv_result_count_is_lower_bound(result) &&
              clv_result_seconds(result) > 0);
    clv_result_destroy(result);
}

#define ASSERT_INITIALISERS_AGREE(type, macro)                                                     \
    do {                                                                                           \
        type by_macro = macro, by_function;                                                        \
        memset(&by_function, 0xff, sizeof(type));                                                  \
        ASSERT_OK(type##_init(&by_function, sizeof(type)));                                        \
        ck_assert(!memcmp((char *)&by_macro, (char *)&by_function, sizeof(type)));                 \
        ASSERT_FAILS(type##_init(&by_function, 4), CLV_EINVAL, #macro);                            \
        ASSERT_FAILS(type##_init(NULL, sizeof(type)), CLV_EINVAL, "NULL");                         \
    } while (0)

TEST(each_init_function_does_what_its_macro_does)
{
    ASSERT_INITIALISERS_AGREE(clv_options, CLV_OPTIONS_INIT);
    ASSERT_INITIALISERS_AGREE(clv_input, CLV_INPUT_INIT);
    ASSERT_INITIALISERS_AGREE(clv_hooks, CLV_HOOKS_INIT);
    ASSERT_INITIALISERS_AGREE(clv_context_options, CLV_CONTEXT_OPTIONS_INIT);
    ASSERT_INITIALISERS_AGREE(clv_conversion, CLV_CONVERSION_INIT);
}

static const struct {
    clv_conversion conversion;
    const char *cause;
} bad_conversions[] = {
    { CLV_CONVERSION_INIT, "dest is 0" },
    { { sizeof(clv_conversion), CLV_INT, 12, 0, 0 }, "src is 12" },
    { { sizeof(clv_conversion), CLV_INT, CLV_INT, 0, 5 }, "rounding is 5" },
    { { sizeof(clv_conversion), CLV_FLOAT, CLV_INT, 1, 0 }, "no _sat" },
    { { 0, CLV_INT, CLV_INT, 0, 0 }, "CLV_CONVERSION_INIT" },
    { { 0xdeadbeef, CLV_INT, CLV_INT, 0, 0 }, "CLV_CONVERSION_INIT" },
};

TABLE_TEST(a_bad_conversion_is_refused, CLV_COUNT_OF(bad_conversions))
{
    clv_context *context = open_context(NULL);
    clv_result *result = not_null;

    ASSERT_FAILS(clv_test_conversion(context, &bad_conversions[row].conversion, NULL, &result),
                 CLV_EINVAL, bad_conversions[row].cause);
    ck_assert_ptr_null(result);
    close_context(context);
}

#define OPTIONS(...)                                                                               \
    {                                                                                              \
        .size = sizeof(clv_options), __VA_ARGS__                                                   \
    }
#define INPUT(...)                                                                                 \
    .input_count = 1, .inputs = &(const clv_input)                                                 \
    {                                                                                              \
        .size = sizeof(clv_input), __VA_ARGS__                                                     \
    }
#define WAIVER(text)                                                                               \
    .waiver_count = 1, .waivers = (const char *const[])                                            \
    {                                                                                              \
        text                                                                                       \
    }

static const struct {
    clv_options options;
    const char *cause;
} bad_options[] = {
    { { .size = 8 }, "CLV_OPTIONS_INIT" },
    { OPTIONS(.level = 5), "level" },
    { OPTIONS(.widths = CLV_WIDTH(5)), "widths" },
    { OPTIONS(.threads = 100000), "thread count" },
    { OPTIONS(.max_launch = 47), "least is 48" },

    { OPTIONS(.language = 990), "OpenCL C 9.9" },
    { OPTIONS(.verify = CLV_VERIFY_IN_PLACE, .transfer = CLV_TRANSFER_EVENT), "in place" },
    { OPTIONS(.input_count = 1), "inputs is NULL" },
    { OPTIONS(INPUT(.operand_count = 2)), "takes 1 operand" },
    { OPTIONS(INPUT(.operand_count = 1, .width = 5)), "5 lanes" },
    { OPTIONS(INPUT(.operand_count = 1, .width = 4), .widths = CLV_WIDTH(2)),
      "leave that width out" },
    { OPTIONS(INPUT(.operand_count = 1, .bits = { { 1ULL << 32 } })), "does not fit the float" },
    { OPTIONS(.waiver_count = 1), "is NULL" },
    { OPTIONS(WAIVER("satnan")), "sat-nan" },
    { OPTIONS(WAIVER("value:int_flaot")), "nearest name is conversion.int_float" },
};

TABLE_TEST(bad_options_are_refused, CLV_COUNT_OF(bad_options))
{
    clv_context *context = open_context(NULL);
    clv_result *result = not_null;

    ASSERT_FAILS(clv_test_conversion(context, &int_from_float, &bad_options[row].options, &result),
                 CLV_EINVAL, bad_options[row].cause);
    ck_assert_ptr_null(result);
    close_context(context);
}

TEST(an_input_has_one_operand_by_default)
{
    const clv_options options = OPTIONS(INPUT(.bits = { { 0x3fc00000 } }));
    clv_context *context = open_context(NULL);
    clv_result *result;

    ASSERT_OK(clv_test_conversion(context, &int_from_float, &options, &result));
    assert_verdict(result, CLV_PASS);
    ck_assert_uint_eq(clv_result_input_count(result), 1);
    clv_result_destroy(result);
    ASSERT_FAILS(clv_test_case(context, "isless_float", &options, &result), CLV_EINVAL,
                 "takes 2 operand");
    close_context(context);
}

TEST(a_longer_struct_is_welcome_until_it_sets_what_is_unknown)
{
    struct {
        clv_options known;
        uint64_t newer;
    } longer = { .known = { .size = sizeof longer, .level = CLV_SMOKE } };
    clv_context *context = open_context(NULL);
    clv_result *result;

    ASSERT_OK(clv_test_conversion(context, &int_from_float, &longer.known, &result));
    ck_assert_uint_eq(clv_result_input_count(result), 288);
    clv_result_destroy(result);
    longer.newer = 1;
    ASSERT_FAILS(clv_test_conversion(context, &int_from_float, &longer.known, &result), CLV_ENOTSUP,
                 "newer libclverify");
    close_context(context);
}

TEST(a_struct_from_before_a_field_was_added_gets_its_default)
{
    const struct clv_layout grown = CLV_LAYOUT(clv_conversion, CLV_CONVERSION_INIT, saturate);
    clv_conversion older = int_from_float, imported;

    older.size = offsetof(clv_conversion, rounding);
    ASSERT_OK(clv_import(&imported, &older, &grown));
    ck_assert(imported.size == sizeof imported && imported.saturate && !imported.rounding);
    older.size--;
    ASSERT_FAILS(clv_import(&imported, &older, &grown), CLV_EINVAL, "CLV_CONVERSION_INIT");
}

TEST(null_is_an_error_or_nothing_but_never_a_crash)
{
    clv_context *context = open_context(NULL);
    clv_result *result = not_null;
    clv_run *run = not_null;

    ASSERT_FAILS(clv_test_conversion(NULL, &int_from_float, NULL, &result), CLV_EINVAL,
                 "context must not be NULL");
    ASSERT_FAILS(clv_test_conversion(context, NULL, NULL, &result), CLV_EINVAL,
                 "conversion must not be NULL");
    ASSERT_FAILS(clv_test_conversion(context, &int_from_float, NULL, NULL), CLV_EINVAL,
                 "result must not be NULL");
    ASSERT_FAILS(clv_context_create(NULL, NULL), CLV_EINVAL, "context");
    ASSERT_FAILS(clv_device_list_create(NULL), CLV_EINVAL, "list");
    ASSERT_FAILS(clv_run_create(&run, context, NULL, 1, NULL), CLV_EINVAL, "patterns");
    ASSERT_FAILS(clv_run_next(NULL, &result), CLV_EINVAL, "run");
    ck_assert(!result && !run && !clv_result_verdict(NULL) && !clv_result_name(NULL) &&
              !clv_result_kept(NULL, 0));
    ck_assert(!clv_context_device(NULL) && !clv_device_list_at(NULL, 0) && !clv_type_name(0) &&
              !clv_verdict_name(0));
    clv_cancel(NULL);
    clv_run_destroy(NULL);
    clv_result_destroy(NULL);
    clv_context_destroy(NULL);
    close_context(context);
}

static const struct {
    const char *patterns[2];
    size_t count;
    const char *first; /* or the cause of the error */
} selections[] = {
    { { "conversion" }, 1045, "conversion.char_char" },
    { { "conversion.*_half", "conversion.half_*" }, 145, "conversion.char_half" },
    { { "int_sat_rte_float", "conversion.int_sat_rte_float" }, 1, "conversion.int_sat_rte_float" },
    { { "double_[!r]*", "capabilities" }, 12, "device.capabilities" },
    { { "int_sat_rte_flot" }, 0, "nearest name is conversion.int_sat_rte_float" },
    { { "int_float", "convertion" }, 0, "nearest name is conversion" },
    { { "device.int_float" }, 0, "no case matches" },
    { { "conversion.float_sat_int" }, 0, "no _sat for a floating destination" },
    { { "" }, 0, "no case matches" },
};

TABLE_TEST(patterns_select_cases_in_catalogue_order, CLV_COUNT_OF(selections))
{
    size_t pattern_count = selections[row].patterns[1] ? 2 : 1;
    clv_case_list *list = not_null;

    if (!selections[row].count) {
        ASSERT_FAILS(clv_case_list_create(&list, selections[row].patterns, pattern_count),
                     CLV_EINVAL, selections[row].first);
        ck_assert_ptr_null(list);
        return;
    }
    ASSERT_OK(clv_case_list_create(&list, selections[row].patterns, pattern_count));
    ck_assert_uint_eq(clv_case_list_count(list), selections[row].count);
    ck_assert_str_eq(clv_case_list_name(list, 0), selections[row].first);
    ck_assert_ptr_null(clv_case_list_name(list, selections[row].count));
    clv_case_list_destroy(list);
}

TEST(a_flag_of_a_later_release_is_not_supported)
{
    static const char *const pattern = "int_float";
    clv_context *context = open_context(NULL);
    clv_options options = { .size = sizeof options, .flags = 1U << 31 };
    clv_run *run;

    ASSERT_FAILS(clv_run_create(&run, context, &pattern, 1, &options), CLV_ENOTSUP, "0x80000000");
    close_context(context);
}

static int copy_chars(void *user, const clv_reference_block *block)
{
    (void)user;
    memcpy(block->results, block->operands[0], block->count);
    return 0;
}

TEST(a_custom_flag_of_a_later_release_is_not_supported)
{
    clv_context *context = open_context(NULL);
    clv_custom custom = CLV_CUSTOM_INIT;

    custom.name = "copy";
    custom.expression = "x";
    custom.operand_types[0] = custom.output_type = CLV_CHAR;
    custom.reference = copy_chars;
    custom.flags = 1U << 31;
    ASSERT_FAILS(clv_context_add_custom(context, &custom), CLV_ENOTSUP, "clv_custom.flags");
    custom.flags = 0;
    ASSERT_OK(clv_context_add_custom(context, &custom));
    close_context(context);
}

TEST(a_reserved_field_that_is_set_is_of_a_later_release)
{
    const clv_context_options opening = { .size = sizeof opening, .reserved = 1 };
    const clv_hooks hooks = { .size = sizeof hooks, .reserved = 1 };
    const clv_options options = { .size = sizeof options, .reserved = not_null };
    const clv_custom custom = { .size = sizeof custom, .reserved = not_null };
    clv_context *context;
    clv_result *result;

    ASSERT_FAILS(clv_context_create(&context, &opening), CLV_ENOTSUP,
                 "clv_context_options.reserved");
    context = open_context(NULL);
    ASSERT_FAILS(clv_context_set_hooks(context, &hooks), CLV_ENOTSUP, "clv_hooks.reserved");
    ASSERT_FAILS(clv_test_conversion(context, &int_from_float, &options, &result), CLV_ENOTSUP,
                 "clv_options.reserved");
    ASSERT_FAILS(clv_context_add_custom(context, &custom), CLV_ENOTSUP, "clv_custom.reserved");
    close_context(context);
}
