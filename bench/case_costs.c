/* Prints "name,seconds" for each long sweep: the CPU time of 2^21 of its inputs, without the build,
 * scaled to the 2^32 of the level exhaustive. The arguments are patterns. */
#include <clverify/clverify.h>

#include <stdio.h>
#include <time.h>

/* Only the cases that go on to 2^32 inputs have any this far in. */
enum { FIRST_INDEX = 1 << 23, INDEX_COUNT = 1 << 21 };

static int note_first_launch(void *user, const clv_progress *progress)
{
    clock_t *started = user;

    if (progress->stage == CLV_STAGE_LAUNCH && !*started)
        *started = clock();
    return 0;
}

static void print_cost(void *user, const clv_result *result)
{
    clock_t *started = user;

    if (clv_result_input_count(result) == INDEX_COUNT)
        printf("%s,%.0f\n", clv_result_name(result),
               (double)(clock() - *started) / CLOCKS_PER_SEC * 0x1p32 / INDEX_COUNT);
    fflush(stdout);
    *started = 0;
}

int main(int argc, char **argv)
{
    clv_context_options setup = CLV_CONTEXT_OPTIONS_INIT;
    clv_options options = CLV_OPTIONS_INIT;
    clv_hooks hooks = CLV_HOOKS_INIT;
    clv_context *context = NULL;
    clv_result *result = NULL;
    clv_run *run = NULL;
    clock_t started = 0;
    clv_status status;

    hooks.user = &started;
    hooks.progress = note_first_launch;
    hooks.case_end = print_cost;
    setup.hooks = &hooks;
    options.first_index = FIRST_INDEX;
    options.index_count = INDEX_COUNT;
    options.threads = 1; /* so that no build overlaps a case */
    status = clv_context_create(&context, &setup);
    if (status == CLV_OK)
        status = clv_run_create(&run, context, (const char *const *)argv + 1, (size_t)argc - 1,
                                &options);
    while (status == CLV_OK && (status = clv_run_next(run, &result)) == CLV_OK && result)
        clv_result_destroy(result);
    if (status != CLV_OK)
        fprintf(stderr, "%s\n", clv_last_error());
    clv_run_destroy(run);
    clv_context_destroy(context);
    return status != CLV_OK;
}
