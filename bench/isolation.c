/* What isolation costs a harness: the same work with and without it, in turns, each in a new
 * process.
 *
 *     cc -O2 isolation.c $(pkg-config --cflags --libs clverify) -o isolation && ./isolation 28 12
 *
 * The arguments are the power of two of the inputs, and the turns. */
#define _XOPEN_SOURCE 700
#include <clverify/clverify.h>

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* As cheap as a reference can be, so that the cost of reaching it shows in full. */
static int complement(void *user, const clv_reference_block *block)
{
    (void)user;
    for (uint32_t i = 0; i < block->count; i++)
        ((uint32_t *)block->results)[i] = ~((const uint32_t *)block->operands[0])[i];
    return 0;
}

static int passes(const char *pattern, uint32_t isolated, uint64_t samples)
{
    clv_context_options how = CLV_CONTEXT_OPTIONS_INIT;
    clv_options options = CLV_OPTIONS_INIT;
    clv_custom custom = CLV_CUSTOM_INIT;
    clv_context *context;
    clv_result *result;
    clv_run *run;
    int has_passed = 1;

    how.isolated = isolated;
    options.level = samples ? CLV_EXHAUSTIVE : CLV_QUICK;
    options.samples = samples;
    custom.name = "complement";
    custom.expression = "~x";
    custom.operand_types[0] = custom.output_type = CLV_UINT;
    custom.reference = complement;
    if (clv_context_create(&context, &how) || clv_context_add_custom(context, &custom) ||
        clv_run_create(&run, context, &pattern, 1, &options))
        return 0;
    while ((has_passed &= clv_run_next(run, &result) == CLV_OK) && result) {
        has_passed = clv_result_final_status(result) < CLV_FINAL_UNCHECKED;
        clv_result_destroy(result);
    }
    clv_run_destroy(run);
    clv_context_destroy(context);
    return has_passed;
}

static double seconds_of(const char *pattern, uint32_t isolated, uint64_t samples)
{
    struct timespec start, end;
    int status;

    fflush(stdout);
    clock_gettime(CLOCK_MONOTONIC, &start);
    if (fork() == 0)
        exit(!passes(pattern, isolated, samples));
    if (wait(&status) < 0 || status) {
        fprintf(stderr, "%s did not pass\n", pattern);
        exit(1);
    }
    clock_gettime(CLOCK_MONOTONIC, &end);
    return (double)(end.tv_sec - start.tv_sec) + (double)(end.tv_nsec - start.tv_nsec) / 1e9;
}

int main(int count, char **arguments)
{
    const uint64_t samples = UINT64_C(1) << (count > 1 ? strtol(arguments[1], NULL, 10) & 63 : 28);
    const long turns = count > 2 ? strtol(arguments[2], NULL, 10) : 12;
    const struct {
        const char *pattern;
        uint64_t samples; /* 0: the level `quick` */
    } rows[] = { { "int_sat_rte_float", samples },
                 { "custom", samples },
                 { "conversion.*_*short", 0 } };

    puts("| Work | In process, at best | Isolated, at best | Ratio |\n|---|---|---|---|");
    for (size_t row = 0; row < sizeof rows / sizeof *rows; row++) {
        double best[2] = { 1e9, 1e9 };

        for (long turn = 0; turn < 2 * turns; turn++) {
            double seconds = seconds_of(rows[row].pattern, turn % 2, rows[row].samples);

            best[turn % 2] = seconds < best[turn % 2] ? seconds : best[turn % 2];
        }
        printf("| %s | %.3g s | %.3g s | %.3f |\n", rows[row].pattern, best[0], best[1],
               best[1] / best[0]);
    }
    return 0;
}
