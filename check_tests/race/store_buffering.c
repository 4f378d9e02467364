#include "os/threads.h"
#include "support/harness.h"

#include <clverify/context.h>
#include <clverify/options.h>
#include <stdio.h>
#include <stdlib.h>

enum { RUNS = 20 };

/* Before the loader's first call, which this process has yet to make. */
static void plant_through_the_layer(const char *fault)
{
    const char *build = getenv("CLVERIFY_BUILD");
    char layer[4096];

    snprintf(layer, sizeof layer, "%s/libclverify_faults.so", build ? build : "build");
    ck_assert(!setenv("OPENCL_LAYERS", layer, 1) && !setenv("CLVERIFY_FAULT", fault, 1));
}

TEST(store_buffering_is_caught_where_seq_cst_is_relaxed)
{
    clv_options options = at_level(CLV_STANDARD);
    clv_context *context;
    bool can_race;

    plant_through_the_layer("seq-cst-is-relaxed");
    context = open_context(NULL);
    can_race = clv_cpu_count() > 1 && clv_context_device(context)->compute_units > 1;
    for (; options.seed < RUNS; options.seed++) {
        clv_result *result = run_one(context, "litmus.sb_seq_cst", &options);

        if (can_race) {
            assert_breaks_only(result, "forbidden-outcome");
            ASSERT_CONTAINS(clv_result_kept(result, 0)->detail, "a=0 b=0");
        } else {
            ck_assert_int_eq(clv_result_contention(result), CLV_UNCONTENDED);
        }
        clv_result_destroy(result);
    }
    close_context(context);
}
