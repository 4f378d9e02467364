#include "session/dispatcher.h"

#include "engine/batch.h"
#include "support/test.h"

enum { SHORT = CLV_SLICE_BUILD_COST, LONG = 2 * SHORT, LONGER = 3 * SHORT, SLICES = 4 };

static const struct {
    uint64_t build_costs[SLICES];
    uint64_t run_cost; /* of each */
    size_t order[SLICES];
} plans[] = {
    { { 1, 1, 1, SHORT }, 0, { 0, 1, 2, 3 } },
    { { SHORT, SHORT, LONG, LONGER }, 0, { 0, 3, 2, 1 } },
    { { SHORT, SHORT, LONG, LONGER }, 1000ULL * SHORT, { 0, 1, 2, 3 } },
};

TABLE_TEST(long_builds_follow_the_first_slice_unless_much_work_is_left, CLV_COUNT_OF(plans))
{
    struct clv_slice slices[SLICES], *list[SLICES];
    const struct clv_dispatcher dispatcher = {
        .slices = list, .slice_count = SLICES, .thread_count = SLICES, .keeps_order = true
    };

    for (size_t i = 0; i < SLICES; i++) {
        slices[i] = (struct clv_slice){ .cases.count = 1,
                                        .build_cost = plans[row].build_costs[i],
                                        .run_cost = plans[row].run_cost };
        list[i] = &slices[i];
    }
    for (size_t i = 0; i < SLICES; i++) {
        struct clv_slice *next = clv_next_slice(&dispatcher);

        ck_assert_ptr_eq(next, &slices[plans[row].order[i]]);
        next->is_taken = true;
    }
    ck_assert_ptr_null(clv_next_slice(&dispatcher));
}
