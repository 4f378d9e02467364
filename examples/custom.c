/* Verifies two built-ins that the library does not know: one exact, and one within a bound.
 *
 *     cc custom.c $(pkg-config --cflags --libs clverify) -lm -o custom
 */
#include <clverify/clverify.h>

#include <math.h>
#include <stdio.h>

/* A reference is called from several threads at once. */
static int halving_add(void *user, const clv_reference_block *block)
{
    const uint32_t *x = block->operands[0], *y = block->operands[1];
    uint32_t *results = block->results;

    (void)user;
    for (uint32_t i = 0; i < block->count; i++)
        results[i] = (uint32_t)(((uint64_t)x[i] + y[i]) / 2);
    return 0;
}

static int sigmoid(void *user, const clv_reference_block *block)
{
    const float *x = block->operands[0];

    (void)user;
    for (uint32_t i = 0; i < block->count; i++) {
        block->high[i] = 1 / (1 + exp(-(double)x[i]));
        block->undefined[i] = x[i] < -80;
    }
    return 0;
}

static clv_status add_cases(clv_context *context)
{
    clv_custom exact = CLV_CUSTOM_INIT, bounded = CLV_CUSTOM_INIT;
    clv_status status;

    exact.name = "hadd_uint";
    exact.expression = "hadd(x, y)";
    exact.operand_types[0] = exact.operand_types[1] = exact.output_type = CLV_UINT;
    exact.reference = halving_add;

    bounded.name = "sigmoid_float";
    bounded.preamble = "float$N sigmoid$N(float$N v) { return 1.0f / (1.0f + exp(-v)); }";
    bounded.expression = "sigmoid$N(x)";
    bounded.operand_types[0] = bounded.output_type = CLV_FLOAT;
    bounded.reference = sigmoid;
    bounded.max_ulp = 10;
    bounded.lowest_binade = -12;
    bounded.highest_binade = 6;

    status = clv_context_add_custom(context, &exact);
    return status == CLV_OK ? clv_context_add_custom(context, &bounded) : status;
}

int main(void)
{
    const char *pattern = "custom";
    clv_options options = CLV_OPTIONS_INIT;
    clv_context *context;
    clv_result *result;
    clv_run *run = NULL;
    clv_status status = clv_context_create(&context, NULL);
    int failed = 0;

    options.level = CLV_QUICK;
    if (status == CLV_OK)
        status = add_cases(context);
    if (status == CLV_OK)
        status = clv_run_create(&run, context, &pattern, 1, &options);
    while (status == CLV_OK && (status = clv_run_next(run, &result)) == CLV_OK && result) {
        puts(clv_result_summary(result));
        if (clv_result_accuracy(result))
            printf("  the worst error is %.2f ULP\n", clv_result_accuracy(result)->worst_ulp);
        failed |= clv_result_verdict(result) != CLV_PASS;
        clv_result_destroy(result);
    }
    if (status != CLV_OK)
        fprintf(stderr, "%s\n", clv_last_error());
    clv_run_destroy(run);
    clv_context_destroy(context);
    return status != CLV_OK ? 2 : failed;
}
