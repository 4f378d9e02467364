#include "families/c11/c11.h"

#include "engine/source.h"
#include "families/c11/claims.h"
#include "families/claims.h"
#include "race/atomic_test.h"
#include "support/harness.h"

#include <mpfr.h>

static struct clv_case_id id_of(uint32_t operation, uint32_t type, uint32_t space)
{
    struct clv_case_id id;

    ASSERT_OK(clv_find_c11(&(clv_c11){ sizeof(clv_c11), operation, type, space }, &id));
    return id;
}

#define ORDER_FEATURES "__opencl_c_atomic_order_acq_rel __opencl_c_atomic_order_seq_cst "
#define OTHER_FEATURES                                                                             \
    "__opencl_c_atomic_scope_device __opencl_c_atomic_scope_all_devices __opencl_c_subgroups "     \
    "__opencl_c_generic_address_space"

static struct clv_device claiming_everything(void)
{
    struct clv_device device = claiming(EVERY_BIT, EVERY_BIT);

    device.features = ORDER_FEATURES OTHER_FEATURES;
    device.info.extensions =
        "cl_khr_int64_base_atomics cl_khr_int64_extended_atomics cl_ext_float_atomics";
    device.half_atomics = device.float_atomics = device.double_atomics = 0x70007;
    return device;
}

TEST(a_claim_without_its_feature_macro_is_not_used)
{
    assert_variants(id_of(CLV_C11_LOAD, CLV_INT, CLV_GLOBAL), claiming(EVERY_BIT, EVERY_BIT),
                    "relaxed-work_group racy-twin ");
}

TEST(a_device_with_the_least_claims_gets_only_relaxed_calls_within_a_group)
{
    struct clv_device least = claiming(LEAST_ATOMICS, LEAST_FENCES);

    assert_variants(id_of(CLV_C11_FETCH_ADD, CLV_LONG, CLV_GLOBAL), least,
                    "relaxed-work_group discarded racy-twin ");
    assert_variants(id_of(CLV_C11_LOAD, CLV_DOUBLE, CLV_LOCAL), least,
                    "relaxed-work_group local-variable racy-twin ");
    assert_variants(id_of(CLV_C11_FETCH_ADD, CLV_FLOAT, CLV_GLOBAL), least,
                    "lacks cl_ext_float_atomics");
    assert_variants(id_of(CLV_C11_LOAD, CLV_HALF, CLV_GLOBAL), least, "lacks cl_ext_float_atomics");
}

TEST(each_access_gets_just_its_legal_orders)
{
    struct clv_device device = claiming(LEAST_ATOMICS | CL_DEVICE_ATOMIC_ORDER_SEQ_CST, 0);

    device.features = ORDER_FEATURES;
    assert_variants(id_of(CLV_C11_LOAD, CLV_INT, CLV_GLOBAL), device,
                    "relaxed-work_group acquire-work_group seq_cst-work_group racy-twin ");
    assert_variants(id_of(CLV_C11_CLEAR, 0, CLV_GLOBAL), device,
                    "relaxed-work_group release-work_group seq_cst-work_group racy-twin ");
    assert_variants(id_of(CLV_C11_COMPARE_EXCHANGE_WEAK, CLV_INT, CLV_GLOBAL), device,
                    "relaxed-work_group acquire-work_group release-work_group acq_rel-work_group "
                    "seq_cst-work_group acquire-relaxed-work_group acq_rel-relaxed-work_group "
                    "seq_cst-relaxed-work_group seq_cst-acquire-work_group global-expected "
                    "retry-loop racy-twin ");
}

TEST(each_claim_of_the_device_decides_its_own_cases)
{
    struct clv_device device = claiming(LEAST_ATOMICS | CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES, 0);

    device.features = OTHER_FEATURES;
    device.info.extensions = "cl_khr_int64_base_atomics cl_ext_float_atomics";
    device.float_atomics = 4 << 16;
    assert_variants(id_of(CLV_C11_FETCH_MIN, CLV_FLOAT, CLV_LOCAL), device,
                    "relaxed-device relaxed-sub_group relaxed-work_group relaxed-all_devices "
                    "default-scope discarded local-variable racy-twin ");
    assert_variants(id_of(CLV_C11_FETCH_MIN, CLV_FLOAT, CLV_GLOBAL), device, "does not claim");
    assert_variants(id_of(CLV_C11_FETCH_ADD, CLV_FLOAT, CLV_LOCAL), device, "does not claim");
    assert_variants(id_of(CLV_C11_ATOMIC_INIT, CLV_C11_SIZE_T, CLV_GLOBAL), device,
                    "int64_extended");
    device.address_bits = 32;
    assert_variants(id_of(CLV_C11_ATOMIC_INIT, CLV_C11_SIZE_T, CLV_GLOBAL), device,
                    "plain generic-pointer ");
    device.languages = 1 << 12;
    assert_variants(id_of(CLV_C11_LOAD, CLV_INT, CLV_GLOBAL), device,
                    "neither OpenCL C 2.0 nor 3.0");
}

TEST(opencl_2_has_every_order_and_scope_without_a_claim)
{
    struct clv_device device = claiming(0, 0);

    device.info.opencl_version = 200;
    device.languages = 1 << 20;
    assert_variants(id_of(CLV_C11_LOAD, CLV_INT, CLV_GLOBAL), device,
                    "relaxed-device acquire-device seq_cst-device relaxed-work_group "
                    "acquire-work_group seq_cst-work_group relaxed-all_devices acquire-all_devices "
                    "seq_cst-all_devices default-scope default-order generic-pointer racy-twin ");
}

static const struct {
    const char *given;
    const char *passed; /* NULL: the case is skipped */
    const char *widest_scope;
} languages[] = {
    { "", "-w -cl-std=CL3.0", "memory_scope_all_devices" },
    { "-cl-std=CL2.0", "-w -cl-std=CL2.0", "memory_scope_all_svm_devices" },
    { "-cl-std=CL1.2", NULL, NULL },
};

TABLE_TEST(a_language_in_the_build_options_is_obeyed, CLV_COUNT_OF(languages))
{
    clv_options options = CLV_OPTIONS_INIT;
    struct clv_text passed = { 0 };
    const struct clv_case *subject;
    struct fixture fixture;

    options.build_options = languages[row].given;
    set_up_case(&fixture, id_of(CLV_C11_LOAD, CLV_INT, CLV_GLOBAL), claiming_everything(), options);
    subject = &fixture.sweep->base;
    ck_assert_int_eq(clv_case_is_skipped(subject), !languages[row].passed);
    if (languages[row].passed) {
        clv_write_build_options(&passed, subject);
        ck_assert_str_eq(clv_text_string(&passed), languages[row].passed);
        ck_assert_str_eq(clv_scope_name(subject, CLV_ALL_DEVICES), languages[row].widest_scope);
    }
    clv_text_free(&passed);
    tear_down(&fixture);
}

TEST(a_case_may_have_any_number_of_variants)
{
    struct fixture fixture;
    struct clv_case *subject;

    set_up_case(&fixture, id_of(CLV_C11_LOAD, CLV_INT, CLV_GLOBAL), claiming_everything(),
                at_level(CLV_SMOKE));
    subject = &fixture.sweep->base;
    while (subject->variant_count < 1000)
        clv_case_add_variant(subject, subject->variants[0]);
    ck_assert_uint_eq(subject->variant_count, 1000);
    ck_assert_str_eq(subject->variants[999].name, subject->variants[0].name);
    ck_assert_int_eq(subject->failure.status, CLV_OK);
    tear_down(&fixture);
}

TEST(a_device_that_claims_everything_skips_no_c11_case)
{
    ck_assert_uint_eq(clv_c11_family.count(&clv_c11_family), 266);
    for (size_t i = 0; i < 266; i++) {
        struct fixture fixture;

        set_up_case(&fixture, (struct clv_case_id){ &clv_c11_family, i }, claiming_everything(),
                    at_level(CLV_SMOKE));
        ck_assert(fixture.sweep->base.variant_count);
        tear_down(&fixture);
    }
}

/* With the type's precision, MPFR says whether a sum had to round. */
static void assert_sums_are_exact(const struct clv_type_info *type, const struct clv_script *script,
                                  uint32_t crowd, uint32_t step)
{
    mpfr_t sum;

    mpfr_init2(sum, type->fraction_bits + 1);
    mpfr_set_d(sum, clv_number_of(type, script->first), MPFR_RNDN);
    for (uint32_t i = 0; i < crowd; i++) {
        double addend = clv_number_of(type, script->operands[i * step % crowd].x);

        ASSERT_QUIETLY(!mpfr_add_d(sum, sum, addend, MPFR_RNDN), "a sum of %s rounds", type->name);
    }
    ASSERT_QUIETLY(mpfr_nan_p(sum) ? clv_is_nan(type, script->last)
                                   : !mpfr_cmp_d(sum, clv_number_of(type, script->last)),
                   "a sum of %s is wrong", type->name);
    mpfr_clear(sum);
}

TABLE_TEST(floating_sums_are_exact_in_any_order, 3)
{

    struct clv_script script;
    struct fixture fixture;

    set_up_case(&fixture, id_of(CLV_C11_FETCH_ADD, CLV_HALF + row, CLV_GLOBAL),
                claiming_everything(), at_level(CLV_STANDARD));
    for (uint32_t i = 0; i < 3 * CLV_FORMATION_COUNT; i++) {
        const struct clv_round round = { fixture.sweep->base.variants, i / 3, i % 3, 1 << 16,
                                         CLV_LARGEST_GROUP };
        struct clv_atomic_round launch = clv_atomic_round(&fixture.sweep->base, &round);

        for (uint32_t cell = 0; cell < clv_min(clv_cell_count(&launch.plan), 128); cell++) {
            clv_draw_script(&launch, cell, &script);
            for (uint32_t step = 1; step < 16; step += 6)
                assert_sums_are_exact(clv_type_info(CLV_HALF + row), &script,
                                      clv_crowd(&launch.plan), step);
        }
    }
    tear_down(&fixture);
}

#define WEAK "succeeded = atomic_compare_exchange_weak"
#define STRONG "succeeded = atomic_compare_exchange_strong"
#define LOOK "*expected = atomic_load(p), succeeded = false;"

/* A statement sees p, x, y, id, expected and team. */
static const struct {
    const char *name, *from, *to;
    const char *rule; /* the first that is broken; NULL for conduct that is legal */
    const char *story;
} conducts[] = {
    { "compare_exchange_weak_local_uint", WEAK, "if (n % 3 == 0) " LOOK " else " WEAK, NULL, NULL },
    { "compare_exchange_weak_local_uint", WEAK, LOOK " if (0) " WEAK, NULL,
      "no weak compare-exchange ever succeeded" },
    { "compare_exchange_strong_local_float", STRONG,
      "if (x == 0 && atomic_load(p) == 0) *expected = atomic_load(p); " STRONG, "compare-exchange",
      "the bits differed" },
    { "load_local_long", "else old = ", "else old = (int)", "impossible-value", "nothing stored" },
    { "test_and_set_local_flag", "old = ", "old = id != 3 & ", "duplicate-ticket", "same value" },
    { "init_local_uint", "atomic_init(p, x)", "atomic_init(p, x | 1)", "impossible-value",
      "read back" },
    /* Calls of work-group scope may do anything where groups share a location. */
    { "fetch_xor_global_uint", "(p, x, memory_order_acquire, memory_scope_work_group)",
      "(p, x + (team > get_local_size(0)), memory_order_acquire, memory_scope_work_group)", NULL,
      NULL },
};

TABLE_TEST(a_c11_atomic_is_held_to_just_what_it_promises, CLV_COUNT_OF(conducts))
{
    const struct rewrite rewrites[] = { { conducts[row].from, conducts[row].to, NULL }, { 0 } };
    clv_options options = at_level(CLV_SMOKE);
    clv_result *result;

    /* PoCL 3.1 lacks a compare-exchange whose `expected` is in global memory. */
    options.waivers = (const char *[]){ "build:*compare_exchange*" };
    options.waiver_count = 1;
    result = run_rewritten(conducts[row].name, &options, rewrites);
    assert_verdict(result, conducts[row].rule    ? CLV_FAIL
                           : conducts[row].story ? CLV_UNJUDGED
                                                 : CLV_PASS);
    if (conducts[row].rule) {
        ck_assert_str_eq(clv_result_kept(result, 0)->rule, conducts[row].rule);
        ASSERT_CONTAINS(clv_result_kept(result, 0)->detail, conducts[row].story);
    } else if (conducts[row].story) {
        ASSERT_CONTAINS(clv_result_message(result), conducts[row].story);
    }
    clv_result_destroy(result);
}

static const struct {
    uint32_t operation, type, space;
    const char *complaint;
} bad_requests[] = {
    { 0, CLV_INT, 0, "operation is 0" },
    { CLV_C11_CLEAR + 1, CLV_INT, 0, "operation is 16" },
    { CLV_C11_LOAD, 0, 0, "type is 0" },
    { CLV_C11_LOAD, CLV_INT, 2, "space is 2" },
    { CLV_C11_LOAD, CLV_SHORT, 0, "take int, uint" },
    { CLV_C11_LOAD, CLV_C11_FLAG, 0, "take a flag" },
    { CLV_C11_CLEAR, CLV_INT, 0, "take a flag" },
    { CLV_C11_FETCH_XOR, CLV_FLOAT, 0, "integers only" },
    { CLV_C11_COMPARE_EXCHANGE_WEAK, CLV_HALF, 0, "no compare-exchange on half" },
};

TEST(the_c11_call_finds_its_case_or_says_why_not)
{
    clv_context *context = open_context(NULL);
    clv_options options = at_level(CLV_SMOKE);
    clv_result *result;
    clv_c11 what;

    ASSERT_OK(clv_c11_init(&what, sizeof what));
    for (size_t i = 0; i < CLV_COUNT_OF(bad_requests); i++) {
        what = (clv_c11){ what.size, bad_requests[i].operation, bad_requests[i].type,
                          bad_requests[i].space };
        ASSERT_FAILS(clv_test_c11(context, &what, &options, &result), CLV_EINVAL,
                     bad_requests[i].complaint);
        ck_assert_ptr_null(result);
    }
    ASSERT_FAILS(clv_test_c11(context, NULL, NULL, &result), CLV_EINVAL, "NULL");
    what = (clv_c11){ what.size, CLV_C11_ATOMIC_INIT, CLV_C11_SIZE_T, CLV_LOCAL };
    ASSERT_OK(clv_test_c11(context, &what, &options, &result));
    ck_assert_str_eq(clv_result_name(result), "c11.init_local_size_t");
    assert_verdict(result, CLV_PASS);
    ck_assert_int_eq(clv_result_contention(result), CLV_CONTENTION_NOT_SOUGHT);
    clv_result_destroy(result);
    close_context(context);
}
