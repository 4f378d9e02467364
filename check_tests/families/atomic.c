#include "families/atomic/atomic.h"

#include "base/text.h"
#include "race/layout.h"
#include "support/harness.h"

#include <string.h>

#define SLOT "atomic_add(counts + bin, 1)"

/* A atomic test's statement sees p, x, y, id, n and team. */
static const struct fault {
    const char *name, *from, *to;
    const char *rule;    /* among those broken */
    const char *variant; /* the only one blamed, or NULL */
    const char *detail;
} faults[] = {
    { "atomic_inc_global_uint", "old = atomic_inc(p)", "old = id == 1 ? *p : atomic_inc(p)",
      "lost-update", "plain", "work-item 1 of group 0" },
    { "atomic_cmpxchg_global_int", "old = atomic_cmpxchg(p, x, y)",
      "old = id == 0 ? *p : atomic_cmpxchg(p, x, y)", "duplicate-ticket", "plain", "y = 0x" },
    { "atom_add_local_uint", "old = atom_add(p, x)", "old = x + atom_add(p, x)", "impossible-value",
      NULL, "nothing stored" },
    { "atomic_min_global_int", "atomic_min(p, x)", "atomic_min((__global uint *)p, (uint)x)",
      "final-value", NULL, "one work-item" },
    { "atom_max_local_ulong", "atom_max(p, x)", "atom_max((__local long *)p, (long)x)",
      "final-value", NULL, "one work-item" },
    { "atom_xor_global_long", "atom_xor(p, x)", "atom_xor(p, (long)(int)x)", "final-value", NULL,
      "one work-item" },
    { "atomic_xchg_global_float", "  atomic_xchg(p, x)", "  if (id == 0) atomic_xchg(p, -x)",
      "final-value", "discarded", "no order" },
    { "atomic_sub_local_int", "nearby[64];", "nearby[64]; operands++;", "final-value",
      "local-variable", "x = 0x" },
    { "atom_cmpxchg_global_ulong", "guess, sum)", "guess, sum + (id == 5))", "impossible-value",
      "retry-loop", "one work-group" },
    { "atomic_dec_global_int", "old = atomic_dec(p)",
      "old = team > get_local_size(0) && id == 1 ? *p : atomic_dec(p)", "cross-group", "plain",
      "many work-groups" },
    { "atomic_or_global_int", "olds[n] = result;", "if (id != 2) olds[n] = result;", "unwritten",
      NULL, "work-item 2" },
    { "atomic_and_global_int", "olds[n] = result;", "olds[n] = result, olds[steps * items] = 0;",
      "overrun", NULL, "after a buffer" },
    { "add_index", SLOT, "id == 3 ? counts[bin] : " SLOT, "lost-update", "plain", "counted 7" },
    { "add_index", SLOT, SLOT " & ~1", "duplicate-ticket", "plain", "slot 1 is empty" },
    { "add_index", SLOT, "atomic_add(counts, id == 7 ? 2 : 1)", "final-value", "plain",
      "counted 9" },
    { "add_index", SLOT, "id == 9 ? counts[bin] : " SLOT, "cross-group", "plain", "lost-update" },
    { "add_index_bin", SLOT, "1 + " SLOT, "impossible-value", "plain", "should be unused" },
    { "add_index_bin", "slot] = id;", "slot] = id ^ 1 ^ (id == 2) << 9;", "impossible-value",
      "plain", "no new member" },
    { "add_index_bin", "slot < room", "slot < 0", "unwritten", "plain", "is empty" },
};

static clv_result *run_with(const struct fault *fault, const clv_options *options)
{
    const struct rewrite rewrites[] = { { fault->from, fault->to, NULL }, { 0 } };

    return run_rewritten(fault->name, options, rewrites);
}

static size_t first_under(const clv_result *result, const char *rule)
{
    size_t at = 0;

    while (at < clv_result_kept_count(result) &&
           strcmp(clv_result_kept(result, at)->rule, rule) != 0)
        at++;
    ck_assert_msg(at < clv_result_kept_count(result), "nothing broke %s", rule);
    return at;
}

TABLE_TEST(a_planted_atomic_fault_breaks_its_rule, CLV_COUNT_OF(faults))
{
    const struct fault *fault = &faults[row];
    clv_options options = at_level(CLV_SMOKE);
    clv_result *result = run_with(fault, &options);

    assert_verdict(result, CLV_FAIL);
    ASSERT_CONTAINS(clv_result_kept(result, first_under(result, fault->rule))->detail,
                    fault->detail);
    if (!strcmp(fault->rule, "cross-group"))
        assert_breaks_only(result, fault->rule);
    for (size_t i = 0; i < clv_result_kept_count(result); i++) {
        ck_assert(!clv_result_kept(result, i)->is_replayable);
        if (fault->variant)
            ck_assert_str_eq(clv_result_kept(result, i)->variant, fault->variant);
    }
    clv_result_destroy(result);
}

static int run_mended_reproducer(const char *text, const struct fault *fault)
{
    struct clv_text mended = { 0 };
    int status;

    for (const char *found; (found = strstr(text, fault->to)); text = found + strlen(fault->to))
        clv_text_add(&mended, "%.*s%s", (int)(found - text), text, fault->from);
    ck_assert_uint_gt(mended.length, 0);
    clv_text_add(&mended, "%s", text);
    status = run_reproducer(clv_text_string(&mended));
    clv_text_free(&mended);
    return status;
}

static const size_t reproduced[] = { 0, 4, 6, 9, 16 };

TABLE_TEST(an_atomic_reproducer_fails_just_while_the_fault_is_there, CLV_COUNT_OF(reproduced))
{
    const struct fault *fault = &faults[reproduced[row]];
    clv_options options = at_level(CLV_SMOKE);
    clv_result *result = run_with(fault, &options);
    const char *text = clv_result_reproducer(result, first_under(result, fault->rule));

    ck_assert_ptr_nonnull(text);
    ck_assert_int_eq(run_reproducer(text), 1);
    ck_assert_int_eq(run_mended_reproducer(text, fault), 0);
    clv_result_destroy(result);
}

TEST(contention_is_what_the_control_shows)
{
    const struct rewrite forgetful[] = { { "*cell = old + 1;", "*cell = old + (id != 1);", NULL },
                                         { 0 } };
    clv_options options = at_level(CLV_SMOKE);
    clv_result *calm = run_rewritten("atomic_inc_local_int", &options, NULL);
    clv_result *racing = run_rewritten("atomic_inc_local_int", &options, forgetful);

    assert_verdict(calm, CLV_PASS);
    assert_verdict(racing, CLV_PASS);
    ck_assert_int_eq(clv_result_contention(calm), CLV_UNCONTENDED);
    ck_assert_int_eq(clv_result_contention(racing), CLV_CONTENDED);
    clv_result_destroy(calm);
    clv_result_destroy(racing);
}

TEST(an_atomic_stops_at_its_first_failure_if_asked)
{
    clv_options options = at_level(CLV_SMOKE);
    clv_result *whole = run_with(&faults[0], &options), *part;

    options.flags = CLV_STOP_AT_FAILURE;
    part = run_with(&faults[0], &options);
    assert_verdict(part, CLV_FAIL);
    ck_assert(clv_result_count_is_lower_bound(part) && !clv_result_count_is_lower_bound(whole));
    ck_assert_uint_lt(clv_result_input_count(part), clv_result_input_count(whole));
    clv_result_destroy(whole);
    clv_result_destroy(part);
}

static const char *const capped[] = { "atom_cmpxchg_global_long", "atomic_xchg_local_uint",
                                      "add_index_bin" };

TABLE_TEST(an_atomic_passes_within_tight_caps, CLV_COUNT_OF(capped))
{
    const uint64_t caps[] = { 1, 500, 3000 };
    clv_context *context = open_context(NULL);
    clv_options options = at_level(CLV_QUICK);

    options.widths = CLV_WIDTH(4);
    options.max_work_group = 1;
    options.max_launch = 48;
    options.max_memory = 1 << 14;
    for (size_t i = 0; i < CLV_COUNT_OF(caps); i++) {
        clv_result *result;

        options.samples = caps[i];
        result = run_one(context, capped[row], &options);
        assert_verdict(result, CLV_PASS);
        ck_assert_uint_ge(clv_result_input_count(result), 1);
        ck_assert_uint_le(clv_result_input_count(result), caps[i]);
        clv_result_destroy(result);
    }
    close_context(context);
}

TEST(every_arrangement_keeps_to_its_limits_and_can_be_unpacked)
{
    for (uint32_t i = 0; i < 4096; i++) {
        const struct clv_layout_limits limits = { .calls = (i / 64) * (i / 64) * (i / 256 + 1),
                                                  .items = i & 1 ? 6144 : UINT64_MAX,
                                                  .group = 1U << i / 2 % 4 * 2 << i / 512 % 2,
                                                  .is_local = i & 8 };
        struct clv_arrangement plan = clv_arrange(i / 16 % CLV_FORMATION_COUNT, limits);
        const struct clv_round round = { NULL, plan.formation, i, limits.calls, limits.group };
        struct clv_round again;
        uint32_t cell;

        if (!plan.items)
            continue;
        ASSERT_QUIETLY(clv_call_count(&plan) <= limits.calls && plan.items <= limits.items &&
                           plan.group <= limits.group && clv_crowd(&plan) <= CLV_LARGEST_CROWD &&
                           clv_cell_count(&plan) * clv_crowd(&plan) == clv_call_count(&plan) &&
                           (!limits.is_local || clv_span(&plan) <= CLV_MOST_LOCAL_CELLS),
                       "arrangement %u breaks a limit", i);
        again = clv_unpack_round(clv_pack_round(&round, 7), NULL, &cell);
        ASSERT_QUIETLY(again.formation == round.formation && again.number == i &&
                           again.size == round.size && again.group == round.group && cell == 7,
                       "arrangement %u does not come back", i);
    }
}

static const struct {
    uint32_t operation, type, space, spelling;
    const char *outcome; /* the case, or the complaint */
} requests[] = {
    { CLV_ATOMIC_ADD, CLV_INT, 0, 0, "atomic.atomic_add_global_int" },
    { CLV_ATOMIC_MIN, CLV_ULONG, CLV_LOCAL, 0, "atomic.atom_min_local_ulong" },
    { CLV_ATOMIC_XOR, CLV_UINT, 0, CLV_SPELLING_ATOM, "atomic.atom_xor_global_uint" },
    { CLV_ATOMIC_XCHG, CLV_FLOAT, CLV_LOCAL, 0, "atomic.atomic_xchg_local_float" },
    { CLV_ATOMIC_ADD_INDEX, 0, 0, 0, "atomic.add_index" },
    { CLV_ATOMIC_ADD_INDEX_BIN, CLV_INT, 0, 0, "atomic.add_index_bin" },
    { 0, CLV_INT, 0, 0, "operation is 0" },
    { CLV_ATOMIC_ADD, 0, 0, 0, "type is 0" },
    { CLV_ATOMIC_ADD, CLV_INT, 2, 0, "space is 2" },
    { CLV_ATOMIC_ADD, CLV_INT, 0, 3, "spelling is 3" },
    { CLV_ATOMIC_ADD, CLV_SHORT, 0, 0, "take int, uint" },
    { CLV_ATOMIC_ADD, CLV_FLOAT, 0, 0, "only legacy atomic on float" },
    { CLV_ATOMIC_XCHG, CLV_FLOAT, 0, CLV_SPELLING_ATOM, "only legacy atomic on float" },
    { CLV_ATOMIC_ADD, CLV_LONG, 0, CLV_SPELLING_ATOMIC, "64-bit atomics atom_" },
    { CLV_ATOMIC_ADD_INDEX, 0, CLV_LOCAL, 0, "on a global int" },
};

TEST(the_atomic_call_finds_its_case_or_says_why_not)
{
    clv_context *context = open_context(NULL);
    clv_options options = at_level(CLV_SMOKE);
    clv_result *result;
    clv_atomic what;

    options.flags = CLV_BUILD_ONLY;
    ASSERT_OK(clv_atomic_init(&what, sizeof what));
    for (size_t i = 0; i < CLV_COUNT_OF(requests); i++) {
        what = (clv_atomic){ what.size, requests[i].operation, requests[i].type, requests[i].space,
                             requests[i].spelling };
        if (strchr(requests[i].outcome, '.')) {
            ASSERT_OK(clv_test_atomic(context, &what, &options, &result));
            ck_assert_str_eq(clv_result_name(result), requests[i].outcome);
            assert_verdict(result, CLV_UNJUDGED);
            clv_result_destroy(result);
        } else {
            ASSERT_FAILS(clv_test_atomic(context, &what, &options, &result), CLV_EINVAL,
                         requests[i].outcome);
            ck_assert_ptr_null(result);
        }
    }
    ASSERT_FAILS(clv_test_atomic(context, NULL, NULL, &result), CLV_EINVAL, "NULL");
    ck_assert_uint_eq(clv_atomic_family.count(&clv_atomic_family), 136);
    close_context(context);
}
