/* A nightly harness. It adds a case of its own, outlives the driver's crashes and hangs, holds the
 * run to the known failures in known.csv, and leaves nightly.jsonl and nightly.xml.
 *
 *     cc nightly.c $(pkg-config --cflags --libs clverify) -o nightly
 */
#include <clverify/clverify.h>

#include <stdio.h>

static int larger(void *user, const clv_reference_block *block)
{
    const int32_t *x = block->operands[0], *y = block->operands[1];

    (void)user;
    for (uint32_t i = 0; i < block->count; i++)
        ((int32_t *)block->results)[i] = x[i] > y[i] ? x[i] : y[i];
    return 0;
}

int main(void)
{
    const char *patterns[] = { "conversion.int_rt?_float", "custom" };
    clv_context_options how = CLV_CONTEXT_OPTIONS_INIT;
    clv_options options = CLV_OPTIONS_INIT;
    clv_custom own = CLV_CUSTOM_INIT;
    const clv_summary *summary = NULL;
    clv_context *context = NULL;
    clv_result *result;
    clv_run *run = NULL;
    clv_status status;
    int exit_status;

    how.isolated = 1;
    own.name = "max_int";
    own.expression = "max(x, y)";
    own.operand_types[0] = own.operand_types[1] = own.output_type = CLV_INT;
    own.reference = larger;
    options.level = CLV_QUICK;
    options.baseline = "known.csv";
    options.results = "nightly.jsonl";
    options.junit = "nightly.xml";

    if ((status = clv_context_create(&context, &how)) == CLV_OK &&
        (status = clv_context_add_custom(context, &own)) == CLV_OK)
        status = clv_run_create(&run, context, patterns, 2, &options);
    while (status == CLV_OK && (status = clv_run_next(run, &result)) == CLV_OK && result) {
        puts(clv_result_summary(result));
        clv_result_destroy(result);
    }
    if (status == CLV_OK && clv_run_summary(&summary, run) == CLV_OK)
        fputs(summary->text, stdout);
    else
        fprintf(stderr, "%s\n", clv_last_error());
    exit_status = summary ? (int)summary->exit_status : 2;
    clv_run_destroy(run);
    clv_context_destroy(context);
    return exit_status;
}
