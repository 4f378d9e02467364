#include "race/history.h"

#include "base/memory.h"
#include "base/random.h"
#include "support/test.h"

#include <stdlib.h>

enum { MOST_CALLS = 7, CALLERS = 3, HISTORIES = 20000, OPERATIONS = 6 };

/* Small ranges make values come back often, and the large one almost never. */
static const uint64_t ranges[] = { 3, 8, UINT64_C(1) << 40 };

struct sample {
    int operation;
    uint64_t range, key, draws;
    uint64_t operands[MOST_CALLS];
    struct clv_call calls[MOST_CALLS];
    struct clv_history history;
};

static uint64_t draw(struct sample *sample, uint64_t bound)
{
    return clv_random(sample->key, sample->draws++) % bound;
}

static uint64_t apply(const struct sample *sample, uint64_t old, uint64_t x)
{
    const uint64_t results[OPERATIONS] = {
        old + 1, old + x, x, clv_max(old, x), old | x, old % 2 == x % 2 ? x / 2 : old
    };

    return results[sample->operation] % sample->range;
}

static void set_returned(struct sample *sample, uint32_t call, uint64_t value)
{
    sample->calls[call].returned = value;
    sample->calls[call].stored = apply(sample, value, sample->operands[call]);
}

static void swap_calls(struct sample *sample, uint32_t a, uint32_t b)
{
    struct clv_call call = sample->calls[a];
    uint64_t operand = sample->operands[a];

    sample->calls[a] = sample->calls[b];
    sample->operands[a] = sample->operands[b];
    sample->calls[b] = call;
    sample->operands[b] = operand;
}

/* Runs the calls in turn, then lists them by caller, which hides that order. */
static void make_legal(struct sample *sample)
{
    struct clv_history *history = &sample->history;

    history->calls = sample->calls;
    history->count = 1 + draw(sample, MOST_CALLS);
    history->first = history->last = draw(sample, sample->range);
    for (uint32_t i = 0; i < history->count; i++) {
        sample->operands[i] = draw(sample, sample->range);
        sample->calls[i].caller = draw(sample, clv_min(CALLERS, history->count));
        set_returned(sample, i, history->last);
        history->last = sample->calls[i].stored;
        for (uint32_t at = i; at && sample->calls[at].caller < sample->calls[at - 1].caller; at--)
            swap_calls(sample, at, at - 1);
    }
}

static void corrupt(struct sample *sample)
{
    uint32_t a = draw(sample, sample->history.count), b = draw(sample, sample->history.count);
    uint64_t returned = sample->calls[a].returned;

    switch (draw(sample, 5)) {
    case 0:
        set_returned(sample, a, draw(sample, sample->range));
        break;
    case 1:
        set_returned(sample, b, returned);
        break;
    case 2:
        set_returned(sample, a, sample->calls[b].returned);
        set_returned(sample, b, returned);
        break;
    case 3:
        swap_calls(sample, a, b);
        break;
    default:
        sample->history.last = returned;
    }
}

static bool waits_for_another(const struct clv_history *history, uint32_t done, uint32_t call)
{
    for (uint32_t i = 0; i < call; i++)
        if (!(done >> i & 1) && history->calls[i].caller == history->calls[call].caller)
            return true;
    return false;
}

static bool search(const struct clv_history *history, bool in_order, uint32_t done, uint64_t now)
{
    for (uint32_t i = 0; i < history->count; i++)
        if (!(done >> i & 1) && history->calls[i].returned == now &&
            !(in_order && waits_for_another(history, done, i)) &&
            search(history, in_order, done | 1U << i, history->calls[i].stored))
            return true;
    return done == clv_low_bits(history->count) && now == history->last;
}

static bool comes_back_to_a_value(const struct clv_history *history)
{
    for (uint32_t i = 0; i < history->count; i++) {
        const struct clv_call *call = &history->calls[i];

        if (call->stored == call->returned)
            continue;
        if (call->stored == history->first)
            return true;
        for (const struct clv_call *other = history->calls; other < call; other++)
            if (other->stored != other->returned && other->stored == call->stored)
                return true;
    }
    return false;
}

static struct clv_finding check(const struct clv_history *history)
{
    void *memory = malloc(clv_history_memory(history->count));
    struct clv_finding finding;

    clv_check_history(history, memory, &finding);
    free(memory);
    return finding;
}

TABLE_TEST(the_history_checker_agrees_with_a_search_of_all_orders, OPERATIONS)
{
    size_t illegal = 0;

    for (uint64_t seed = 0; seed < HISTORIES; seed++) {
        struct sample sample = { row, ranges[seed % CLV_COUNT_OF(ranges)], .key = seed };
        const struct clv_history *history = &sample.history;
        bool is_legal;

        make_legal(&sample);
        ASSERT_QUIETLY(!check(history).rule, "legal history %d was blamed", (int)seed);
        for (uint64_t faults = 1 + draw(&sample, 2); faults--;)
            corrupt(&sample);
        is_legal = search(history, !comes_back_to_a_value(history), 0, history->first);
        ASSERT_QUIETLY(!check(history).rule == is_legal, "history %d was misjudged", (int)seed);
        illegal += !is_legal;
    }
    ck_assert_uint_gt(illegal, HISTORIES / 4);
    ck_assert_uint_lt(illegal, HISTORIES);
}

static const struct {
    struct clv_call calls[2];
    uint64_t last;
    bool is_known_short;
    clv_rule rule;
    uint32_t witness;
    const char *story;
} stories[] = {
    { { { 0, 5, .stored = 6 }, { 1, 5, .stored = 6 } },
      6,
      true,
      CLV_RULE_LOST_UPDATE,
      0,
      "was lost" },
    { { { 0, 5, .stored = 6 }, { 1, 5, .stored = 6 } },
      7,
      false,
      CLV_RULE_DUPLICATE_TICKET,
      0,
      "the same value" },
    { { { 0, 5, .stored = 6 }, { 1, 9, .stored = 10 } },
      7,
      false,
      CLV_RULE_IMPOSSIBLE_VALUE,
      1,
      "nothing stored" },
    /* Two exchanges that each return the other's value: the counts of values all agree. */
    { { { 0, 8, .stored = 9 }, { 1, 9, .stored = 8 } },
      5,
      false,
      CLV_RULE_IMPOSSIBLE_VALUE,
      0,
      "only a later one" },
    { { { 0, 6, .stored = 7 }, { 0, 5, .stored = 6 } },
      7,
      false,
      CLV_RULE_IMPOSSIBLE_VALUE,
      1,
      "an earlier value" },
    { { { 0, 6, .stored = 7 }, { 1, 5, .stored = 6 } },
      6,
      true,
      CLV_RULE_FINAL_VALUE,
      0,
      "the last call" },
};

TABLE_TEST(a_finding_names_its_rule_and_its_witness, CLV_COUNT_OF(stories))
{
    const struct clv_history history = { 5, stories[row].last, stories[row].calls, 2,
                                         .is_known_short = stories[row].is_known_short };
    struct clv_finding finding = check(&history);

    ck_assert_int_eq(finding.rule, stories[row].rule);
    ck_assert_uint_eq(finding.witnesses[0], stories[row].witness);
    ASSERT_CONTAINS(finding.story, stories[row].story);
}

/* A quadratic checker would not finish. */
TEST(a_long_history_is_checked_to_its_end)
{
    const uint32_t count = 1 << 19;
    struct clv_call *calls = calloc(count, sizeof *calls);
    struct clv_history history = { 0, (uint64_t)count << 32, calls, .count = count };

    ck_assert_ptr_nonnull(calls);
    for (uint32_t i = 0; i < count; i++) {
        uint64_t place = i * UINT64_C(40503) % count;

        calls[i] = (struct clv_call){ i, place << 32, .stored = (place + 1) << 32 };
    }
    ck_assert_int_eq(check(&history).rule, CLV_RULE_NONE);
    calls[count - 1] = calls[count - 2];
    ck_assert_int_ne(check(&history).rule, CLV_RULE_NONE);
    free(calls);
}
