/* Verifies a few atomics on the default device, and says whether work-items really contended.
 *
 *     cc atomics.c $(pkg-config --cflags --libs clverify) -o atomics
 */
#include <clverify/clverify.h>

#include <stdio.h>

/* Gives the exit status. */
static int verify(clv_context *context, clv_atomic_operation operation, clv_atomic_space space)
{
    clv_atomic what = CLV_ATOMIC_INIT;
    clv_options options = CLV_OPTIONS_INIT;
    clv_result *result;
    clv_verdict verdict;

    what.operation = operation;
    what.type = CLV_INT;
    what.space = space;
    options.level = CLV_QUICK;
    if (clv_test_atomic(context, &what, &options, &result) != CLV_OK) {
        fprintf(stderr, "%s\n", clv_last_error());
        return 2;
    }

    verdict = clv_result_verdict(result);
    printf("%s: %s, %s\n", clv_result_name(result), clv_verdict_name(verdict),
           clv_result_contention(result) == CLV_CONTENDED ? "contended" : "no contention seen");
    for (size_t i = 0; i < clv_result_kept_count(result); i++) {
        const clv_mismatch *mismatch = clv_result_kept(result, i);

        printf("%s, %s: %s\n", mismatch->call, mismatch->variant, mismatch->detail);
    }
    clv_result_destroy(result);
    return verdict == CLV_PASS ? 0 : 1;
}

int main(void)
{
    clv_context *context;
    int status;

    if (clv_context_create(&context, NULL) != CLV_OK) {
        fprintf(stderr, "%s\n", clv_last_error());
        return 2;
    }
    status = verify(context, CLV_ATOMIC_CMPXCHG, CLV_GLOBAL);
    if (!status)
        status = verify(context, CLV_ATOMIC_MIN, CLV_LOCAL);
    if (!status)
        status = verify(context, CLV_ATOMIC_ADD_INDEX_BIN, CLV_GLOBAL);
    clv_context_destroy(context);
    return status;
}
