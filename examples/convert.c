/* Verifies convert_int_sat_rte(float) on the default device.
 *
 *     cc convert.c $(pkg-config --cflags --libs clverify) -o convert
 */
#include <clverify/clverify.h>

#include <inttypes.h>
#include <stdio.h>

int main(void)
{
    clv_conversion what = CLV_CONVERSION_INIT;
    clv_context *context;
    clv_result *result;
    clv_verdict verdict;

    what.dest = CLV_INT;
    what.src = CLV_FLOAT;
    what.saturate = 1;
    what.rounding = CLV_RTE;
    if (clv_context_create(&context, NULL) != CLV_OK ||
        clv_test_conversion(context, &what, NULL, &result) != CLV_OK) {
        fprintf(stderr, "%s\n", clv_last_error());
        clv_context_destroy(context);
        return 2;
    }

    verdict = clv_result_verdict(result);
    printf("%s on %s: %s, %" PRIu64 " inputs\n", clv_result_name(result),
           clv_context_device(context)->name, clv_verdict_name(verdict),
           clv_result_input_count(result));
    for (size_t i = 0; i < clv_result_kept_count(result); i++) {
        const clv_mismatch *mismatch = clv_result_kept(result, i);

        printf("  %s: %s of 0x%" PRIx64 " gave 0x%" PRIx64 ", not 0x%" PRIx64 "\n", mismatch->rule,
               mismatch->call, mismatch->input[0], mismatch->got[0], mismatch->expected[0][0]);
    }
    clv_result_destroy(result);
    clv_context_destroy(context);
    return verdict == CLV_PASS ? 0 : 1;
}
