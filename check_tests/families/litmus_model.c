/* Holds the table of litmus tests to outcomes that are enumerated afresh. */
#include "families/litmus/case.h"
#include "support/test.h"

/* Values by their names: 'a', 'b', 'x' and 'y'. */
struct machine {
    uint32_t values['y' + 1];
    size_t done[2];
    bool has_split_a_side; /* one side came between the other's two accesses */
};

struct outcomes {
    uint32_t all;
    uint32_t serial; /* where one side ran wholly before the other */
};

static bool has_more(const struct clv_litmus_test *test, const struct machine *machine, size_t side)
{
    return machine->done[side] < 2 && test->sides[side][machine->done[side]].location;
}

static struct machine step(const struct clv_litmus_test *test, struct machine machine, size_t side)
{
    const struct clv_litmus_access *access = &test->sides[side][machine.done[side]++];
    bool waits_for_flag = test->has_plain_message && access->location == 'x';

    machine.has_split_a_side |= machine.done[!side] && has_more(test, &machine, !side);
    if (!access->into)
        machine.values[(size_t)access->location] = access->value;
    else if (!waits_for_flag || machine.values['a'])
        machine.values[(size_t)access->into] = machine.values[(size_t)access->location];
    return machine;
}

static void interleave(const struct clv_litmus_test *test, struct machine machine,
                       struct outcomes *found)
{
    uint32_t bit = 1U << CLV_OUTCOME(machine.values[(size_t)test->observed[0]],
                                     machine.values[(size_t)test->observed[1]]);

    for (size_t side = 0; side < 2; side++)
        if (has_more(test, &machine, side))
            interleave(test, step(test, machine, side), found);
    if (has_more(test, &machine, 0) || has_more(test, &machine, 1))
        return;
    found->all |= bit;
    found->serial |= machine.has_split_a_side ? 0 : bit;
}

static struct outcomes enumerate(const struct clv_litmus_test *test)
{
    struct outcomes found = { 0 };

    interleave(test, (struct machine){ 0 }, &found);
    return found;
}

TABLE_TEST(each_row_allows_what_sequential_consistency_does, CLV_LITMUS_COWW)
{
    const struct clv_litmus_test *test = clv_litmus_test(CLV_LITMUS_MP + row);
    struct outcomes found = enumerate(test);
    char name[32];

    ck_assert_uint_eq(clv_legal_outcomes(test, clv_litmus_ordering(CLV_LITMUS_SEQ_CST)), found.all);
    ck_assert_uint_eq(clv_legal_outcomes(test, clv_litmus_ordering(CLV_LITMUS_SEQ_CST_FENCES)),
                      found.all);
    ck_assert(!(found.all >> test->weak & 1));
    ck_assert(!(found.serial >> test->telltale & 1));
    ck_assert(clv_legal_outcomes(test, clv_litmus_ordering(CLV_LITMUS_RELAXED)) >> test->telltale &
              1);
    snprintf(name, sizeof name, "%c=%u %c=%u", test->observed[0], test->weak / 3, test->observed[1],
             test->weak % 3);
    ck_assert_str_eq(test->outcome_names[test->weak], name);
}

/* Relaxed accesses to different locations may act in either order. */
TABLE_TEST(each_row_allows_what_relaxed_reordering_does, CLV_LITMUS_COWW)
{
    const struct clv_litmus_test *test = clv_litmus_test(CLV_LITMUS_MP + row);
    uint32_t reachable = 0;

    for (unsigned swaps = 0; swaps < 4; swaps++) {
        struct clv_litmus_test swapped = *test;

        for (size_t side = 0; side < 2; side++) {
            const struct clv_litmus_access *pair = test->sides[side];

            if (!(swaps >> side & 1) || !pair[1].location || pair[0].location == pair[1].location)
                continue;
            swapped.sides[side][0] = pair[1];
            swapped.sides[side][1] = pair[0];
        }
        reachable |= enumerate(&swapped).all;
    }
    ck_assert_uint_eq(clv_legal_outcomes(test, clv_litmus_ordering(CLV_LITMUS_RELAXED)), reachable);
}

/* On two locations, release and acquire order nothing until a side's first access loads what the
 * other's last one stored. */
TABLE_TEST(release_and_acquire_forbid_only_where_a_load_can_synchronise, CLV_LITMUS_R)
{
    const struct clv_litmus_test *test = clv_litmus_test(CLV_LITMUS_MP + row);
    bool synchronises = test->sides[1][0].into && !test->sides[0][1].into;
    uint32_t legal = test->consistent | (synchronises ? 0 : 1U << test->weak);

    ck_assert_uint_eq(clv_legal_outcomes(test, clv_litmus_ordering(CLV_LITMUS_ACQ_REL)), legal);
    ck_assert_uint_eq(clv_legal_outcomes(test, clv_litmus_ordering(CLV_LITMUS_ACQ_REL_FENCES)),
                      legal);
}
