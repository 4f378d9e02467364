#include "base/system.h"
#include "support/harness.h"

enum { RUNS = 20, MOST_TRIES = 60 };

/* Before the loader's first call, which this process has yet to make. */
static void plant_through_the_layer(const char *fault)
{
    const char *build = getenv("CLVERIFY_BUILD");
    char layer[4096];

    snprintf(layer, sizeof layer, "%s/libclverify_faults.so", build ? build : "build");
    ck_assert(!setenv("OPENCL_LAYERS", layer, 1) && !setenv("CLVERIFY_FAULT", fault, 1));
}

/* A host whose other cores are all taken cannot make a race. A run that owns up to having seen no
 * contention is not one of the twenty; one that claims contention, and passes, is a miss. */
TEST(store_buffering_is_caught_where_seq_cst_is_relaxed)
{
    clv_options options = at_level(CLV_STANDARD);
    int caught = 0, missed = 0;
    clv_context *context;
    bool can_race;

    plant_through_the_layer("seq-cst-is-relaxed");
    context = open_context(NULL);
    can_race = clv_cpu_count() > 1 && clv_context_device(context)->compute_units > 1;
    for (; caught + missed < RUNS && options.seed < (can_race ? MOST_TRIES : 1); options.seed++) {
        clv_result *result = run_one(context, "litmus.sb_seq_cst", &options);

        if (clv_result_verdict(result) == CLV_PASS) {
            missed += clv_result_contention(result) == CLV_CONTENDED;
        } else {
            assert_breaks_only(result, "forbidden-outcome");
            ASSERT_CONTAINS(clv_result_kept(result, 0)->detail, "a=0 b=0");
            caught++;
        }
        clv_result_destroy(result);
    }
    printf("store buffering: caught %d times in %d tries\n", caught, (int)options.seed);
    ck_assert_msg(caught >= RUNS - 1 || !can_race, "caught %d, missed %d", caught, missed);
    close_context(context);
}
