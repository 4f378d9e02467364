/* A harness for Microsoft's ABI, with no C library at all: so nothing of one crosses the API. */
#include <clverify/clverify.h>

__declspec(dllimport) __declspec(noreturn) void ExitProcess(unsigned code);
void start(void);

static int calls;

static int count_call(void *user, const clv_progress *progress)
{
    *(int *)user += progress->case_count == 1;
    return 0;
}

void start(void)
{
    static clv_context_options where = CLV_CONTEXT_OPTIONS_INIT;
    static clv_conversion what = CLV_CONVERSION_INIT;
    static clv_options options = CLV_OPTIONS_INIT;
    static clv_hooks hooks = CLV_HOOKS_INIT;
    clv_context *context;
    clv_result *result;
    char *text;

    hooks.progress = count_call;
    hooks.user = &calls;
    where.hooks = &hooks;
    where.isolated = 1;
    what.dest = CLV_INT;
    what.src = CLV_SHORT;
    options.level = CLV_SMOKE;
    if (clv_context_create(&context, &where) != CLV_OK ||
        clv_test_conversion(context, &what, &options, &result) != CLV_OK ||
        clv_result_write(&text, result, CLV_AS_TEXT) != CLV_OK)
        ExitProcess(2);
    if (clv_result_verdict(result) != CLV_PASS || *text != 'p' || !calls)
        ExitProcess(1);
    clv_free(text);
    clv_result_destroy(result);
    clv_context_destroy(context);
    ExitProcess(42);
}
