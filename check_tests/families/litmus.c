#include "families/litmus/litmus.h"

#include "families/claims.h"
#include "families/litmus/observe.h"
#include "families/litmus/plan.h"
#include "support/harness.h"

#include <stdlib.h>
#include <string.h>

static struct clv_case_id id_of(uint32_t shape, uint32_t order)
{
    struct clv_case_id id;

    ASSERT_OK(clv_find_litmus(&(clv_litmus){ sizeof(clv_litmus), shape, order }, &id));
    return id;
}

#define WITHIN "within-group within-group-twin local-memory local-memory-twin "

TEST(a_litmus_test_runs_only_where_its_order_and_scope_are_claimed)
{
    struct clv_device device = claiming(LEAST_ATOMICS, LEAST_FENCES);

    assert_variants(id_of(CLV_LITMUS_CORR, CLV_LITMUS_RELAXED), device,
                    "within-group local-memory ");
    assert_variants(id_of(CLV_LITMUS_MP, CLV_LITMUS_ACQ_REL_FENCES), device, WITHIN);
    assert_variants(id_of(CLV_LITMUS_MP, CLV_LITMUS_ACQ_REL), device, "acq_rel for atomics");
    assert_variants(id_of(CLV_LITMUS_SB, CLV_LITMUS_SEQ_CST), device, "seq_cst for atomics");

    /* A fence needs the language's feature as well as the bit, and atomics of its scope. */
    device.fence_capabilities = EVERY_BIT;
    assert_variants(id_of(CLV_LITMUS_SB, CLV_LITMUS_SEQ_CST_FENCES), device, "seq_cst for fences");
    device.features = "__opencl_c_atomic_order_seq_cst __opencl_c_atomic_scope_device";
    assert_variants(id_of(CLV_LITMUS_SB, CLV_LITMUS_SEQ_CST_FENCES), device, WITHIN);
    device.atomic_capabilities |= CL_DEVICE_ATOMIC_SCOPE_DEVICE;
    assert_variants(id_of(CLV_LITMUS_SB, CLV_LITMUS_SEQ_CST_FENCES), device,
                    "across-groups across-groups-twin " WITHIN);
}

static void assert_no_location_is_shared(const struct clv_litmus_plan *plan)
{
    bool *is_taken = calloc(plan->words[CLV_LITMUS_CELLS], sizeof *is_taken);

    for (uint32_t i = 0; i < 2 * plan->size.instances; i++) {
        uint32_t word = clv_litmus_word_of(
            &(struct clv_litmus_results){
                .team_instances = plan->team_instances, plan->stride, plan->shuffle },
            i % 2 ? 'y' : 'x', i / 2);

        ASSERT_QUIETLY(word < plan->words[CLV_LITMUS_CELLS] && !is_taken[word], "word %u", word);
        is_taken[word] = true;
    }
    free(is_taken);
}

TEST(every_litmus_plan_keeps_to_its_limits)
{
    for (uint32_t i = CLV_ONE_GROUP << 10; i < 4 << 10; i++) {
        const struct clv_litmus_limits limits = { .instances =
                                                      (i / 32 % 32) * (i / 32 % 32) * (i / 32 % 5),
                                                  .items = i & 1 ? 48 : UINT64_MAX,
                                                  .group = 1U << i / 2 % 4 * 2,
                                                  .bytes = i & 8 ? 3000 : UINT32_MAX,
                                                  .local_bytes = i & 16 ? 512 : UINT32_MAX };
        struct clv_litmus_size size = clv_litmus_fit(i >> 10, limits);
        struct clv_litmus_plan plan;
        uint64_t words = 0;

        if (!size.instances)
            continue;
        plan = clv_litmus_plan(size, i / 7, 5);
        for (size_t buffer = 0; buffer < CLV_LITMUS_BUFFERS; buffer++)
            words += plan.words[buffer];
        ASSERT_QUIETLY(
            size.instances <= limits.instances && plan.items <= limits.items &&
                size.group <= limits.group && 4 * words <= limits.bytes &&
                plan.players % (size.formation == CLV_ONE_GROUP ? size.group : 2 * size.group) ==
                    0 &&
                (size.formation != CLV_ONE_GROUP || 8 * plan.team_instances <= limits.local_bytes),
            "plan %u breaks a limit", i);
        assert_no_location_is_shared(&plan);
    }
}

/* Of all outcomes if `name` is NULL. */
static uint64_t count_of(const clv_result *result, const char *variant, const char *name)
{
    const clv_outcome *outcome;
    uint64_t count = 0;

    for (size_t i = 0; (outcome = clv_result_outcome(result, i)); i++)
        if (!strcmp(outcome->variant, variant) && (!name || !strcmp(outcome->name, name)))
            count += outcome->count;
    return count;
}

#define SC_LOAD(into, from)                                                                        \
#into " = atomic_load_explicit(" #from ", memory_order_seq_cst, memory_scope_work_group);"

TEST(a_forbidden_outcome_fails_and_the_histogram_counts_it)
{
    const struct rewrite blind[] = { { SC_LOAD(a, y), "", NULL },
                                     { SC_LOAD(b, x), "b = own % 2;", NULL },
                                     { 0 } };
    clv_options options = at_level(CLV_SMOKE);
    clv_result *result = run_rewritten("litmus.sb_seq_cst", &options, blind);
    const clv_mismatch *first = clv_result_kept(result, 0);
    const clv_outcome *outcome;

    assert_breaks_only(result, "forbidden-outcome");
    ck_assert_uint_eq(count_of(result, "within-group", "a=0 b=0"), 32);
    ck_assert_uint_eq(count_of(result, "local-memory", "a=0 b=1"), 32);
    ck_assert_uint_eq(count_of(result, "across-groups", "a=0 b=0"), 0);
    ck_assert_uint_ge(count_of(result, "across-groups", NULL), 128);
    ck_assert_uint_eq(clv_result_mismatch_count(result), 64);
    ck_assert_uint_eq(clv_result_input_count(result),
                      count_of(result, "across-groups", NULL) + 128);
    ck_assert(first->expected_count == 3 && first->got[0] == 0 && first->got[1] == 0);
    for (size_t i = 0; (outcome = clv_result_outcome(result, i)); i++)
        ck_assert_int_eq(outcome->is_forbidden,
                         !strcmp(outcome->name, "a=0 b=0") && !strstr(outcome->variant, "twin"));
    clv_result_destroy(result);
}

TEST(a_litmus_test_is_contended_just_when_its_control_shows_the_weak_outcome)
{
    const struct rewrite stale[] = { { "b = atomic_load_explicit(x, memory_order_relaxed",
                                       "a = 1, atomic_load_explicit(x, memory_order_relaxed",
                                       NULL },
                                     { 0 } };
    const struct rewrite apart[] = { { "b = atomic_load_explicit(x, memory_order_relaxed",
                                       "a = 0, atomic_load_explicit(x, memory_order_relaxed",
                                       NULL },
                                     { 0 } };
    clv_options options = at_level(CLV_SMOKE);
    clv_result *racing = run_rewritten("litmus.mp_acq_rel", &options, stale);
    clv_result *calm = run_rewritten("litmus.mp_acq_rel", &options, apart);

    assert_verdict(racing, CLV_PASS);
    assert_verdict(calm, CLV_PASS);
    ck_assert_uint_eq(count_of(racing, "within-group-twin", "a=1 b=0"), 64);
    ck_assert_int_eq(clv_result_contention(racing), CLV_CONTENDED);
    ck_assert_int_eq(clv_result_contention(calm), CLV_UNCONTENDED);
    clv_result_destroy(racing);
    clv_result_destroy(calm);
}

static const struct {
    const char *from, *to, *rule;
} mishaps[] = {
    { "*b_out = b;", "if (own != 3) *b_out = b;", "unwritten" },
    { "*b_out = b;", "*b_out = b, seen[items * steps] = 0;", "overrun" },
    { "(x, 1,", "(x, 7,", "forbidden-outcome" },
};

TABLE_TEST(even_a_relaxed_litmus_test_can_fail, CLV_COUNT_OF(mishaps))
{
    const struct rewrite rewrites[] = { { mishaps[row].from, mishaps[row].to, NULL }, { 0 } };
    clv_options options = at_level(CLV_SMOKE);
    clv_result *result = run_rewritten("litmus.sb_relaxed", &options, rewrites);

    assert_breaks_only(result, mishaps[row].rule);
    clv_result_destroy(result);
}

TEST(the_litmus_call_keeps_to_its_caps_or_says_why_not)
{
    clv_context *context = open_context(NULL);
    clv_options options = at_level(CLV_QUICK);
    clv_result *result;
    clv_litmus what;

    ASSERT_OK(clv_litmus_init(&what, sizeof what));
    ASSERT_FAILS(clv_test_litmus(context, &what, &options, &result), CLV_EINVAL, "shape is 0");
    what.shape = CLV_LITMUS_MP_PLAIN;
    ASSERT_FAILS(clv_test_litmus(context, &what, &options, &result), CLV_EINVAL, "order is 0");
    what.order = CLV_LITMUS_RELAXED;
    ASSERT_FAILS(clv_test_litmus(context, &what, &options, &result), CLV_EINVAL, "data race");
    ck_assert_ptr_null(result);
    what = (clv_litmus){ what.size, CLV_LITMUS_2PLUS2W, CLV_LITMUS_SEQ_CST_FENCES };
    options.max_work_group = 2;
    options.max_memory = 1 << 14;
    for (options.samples = 1; options.samples < 1000; options.samples *= 30) {
        ASSERT_OK(clv_test_litmus(context, &what, &options, &result));
        ck_assert_str_eq(clv_result_name(result), "litmus.2plus2w_seq_cst_fences");
        assert_verdict(result, CLV_PASS);
        ck_assert_uint_le(clv_result_input_count(result), options.samples);
        clv_result_destroy(result);
    }
    ck_assert_uint_eq(clv_litmus_family.count(&clv_litmus_family), 54);
    close_context(context);
}
