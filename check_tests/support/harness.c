#include "support/harness.h"

#include "base/text.h"

#include <clverify/run.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_REWRITES = 8, SKIPPED = 77 };

static const struct rewrite *active_rewrites;
static bool took_effect[MOST_REWRITES];
static struct clv_text rewritten;

/* In a child, since a driver's threads would not survive the fork into each test. */
int check_preconditions(void)
{
    clv_device_list *devices;
    int status;

    setenv("OCL_ICD_VENDORS", "pocl.icd", 1);
    if (fork() == 0)
        _exit(clv_device_list_create(&devices) != CLV_OK);
    if (wait(&status) > 0 && status == 0)
        return 0;
    puts("skipped: PoCL is not installed");
    return getenv("CLVERIFY_REQUIRE_DRIVERS") ? 1 : SKIPPED;
}

static int rewrite_program(void *user, const clv_program_info *program, const char **source,
                           const char **options)
{
    (void)user;
    (void)options;
    for (size_t i = 0; active_rewrites[i].from; i++) {
        const struct rewrite *rewrite = &active_rewrites[i];
        struct clv_text next = { 0 };
        const char *rest = *source;

        if (rewrite->unless && strstr(program->source, rewrite->unless))
            continue;
        for (const char *found; (found = strstr(rest, rewrite->from));
             rest = found + strlen(rewrite->from)) {
            clv_text_add(&next, "%.*s%s", (int)(found - rest), rest, rewrite->to);
            took_effect[i] = true;
        }
        clv_text_add(&next, "%s", rest);
        clv_text_free(&rewritten);
        rewritten = next;
        *source = rewritten.chars;
    }
    return 0;
}

clv_context *open_context(const struct rewrite *rewrites)
{
    clv_context_options options = CLV_CONTEXT_OPTIONS_INIT;
    clv_hooks hooks = CLV_HOOKS_INIT;
    clv_context *context;

    active_rewrites = rewrites;
    memset(took_effect, 0, sizeof took_effect);
    hooks.edit_program = rewrites ? rewrite_program : NULL;
    options.hooks = &hooks;
    ASSERT_OK(clv_context_create(&context, &options));
    return context;
}

void close_context(clv_context *context)
{
    clv_context_destroy(context);
    clv_text_free(&rewritten);
    for (size_t i = 0; active_rewrites && active_rewrites[i].from; i++)
        ck_assert_msg(took_effect[i], "no program had \"%s\"", active_rewrites[i].from);
}

clv_result *run_one(clv_context *context, const char *pattern, const clv_options *options)
{
    clv_result *result;
    clv_run *run;

    ASSERT_OK(clv_run_create(&run, context, &pattern, 1, options));
    ck_assert_uint_eq(clv_run_count(run), 1);
    ASSERT_OK(clv_run_next(run, &result));
    clv_run_destroy(run);
    return result;
}

clv_result *run_rewritten(const char *pattern, const clv_options *options,
                          const struct rewrite *rewrites)
{
    clv_context *context = open_context(rewrites);
    clv_result *result = run_one(context, pattern, options);

    close_context(context);
    return result;
}

clv_options at_level(clv_level level)
{
    clv_options options = CLV_OPTIONS_INIT;

    options.level = level;
    return options;
}

clv_options on_path(clv_verify path)
{
    clv_options options = at_level(CLV_STANDARD);

    options.verify = path;
    options.samples = 1 << 20;
    options.max_launch = 1 << 16;
    return options;
}

void assert_verdict(const clv_result *result, clv_verdict verdict)
{
    const clv_mismatch *first = clv_result_kept(result, 0);

    ck_assert_msg(clv_result_verdict(result) == verdict, "%s: %s, not %s; %s %s %.1000s",
                  clv_result_name(result), clv_verdict_name(clv_result_verdict(result)),
                  clv_verdict_name(verdict), clv_result_message(result), first ? first->rule : "",
                  first ? first->detail : "");
}

void assert_breaks_only(const clv_result *result, const char *rule)
{
    assert_verdict(result, CLV_FAIL);
    ck_assert_uint_gt(clv_result_kept_count(result), 0);
    for (size_t i = 0; i < clv_result_kept_count(result); i++)
        ck_assert_str_eq(clv_result_kept(result, i)->rule, rule);
}

void assert_same_mismatches(const clv_result *a, const clv_result *b)
{
    ck_assert_uint_eq(clv_result_input_count(a), clv_result_input_count(b));
    ck_assert_uint_eq(clv_result_mismatch_count(a), clv_result_mismatch_count(b));
    ck_assert_uint_eq(clv_result_kept_count(a), clv_result_kept_count(b));
    for (size_t i = 0; i < clv_result_kept_count(a); i++) {
        const clv_mismatch *x = clv_result_kept(a, i), *y = clv_result_kept(b, i);

        ck_assert_str_eq(x->rule, y->rule);
        ck_assert_str_eq(x->variant, y->variant);
        ck_assert_mem_eq(x, y, offsetof(clv_mismatch, got));
        if (strcmp(x->rule, "unwritten") != 0) /* else it is the poison, which each path picks */
            ck_assert_mem_eq(x->got, y->got, sizeof x->got);
    }
}

int run_reproducer(const char *text)
{
    /* The shell's own failures stay apart from the reproducer's statuses. */
    /* NOLINTNEXTLINE(cert-env33-c) */
    FILE *shell = popen("a=$(mktemp) && cc -std=c99 -Wall -Werror -xc - -lOpenCL -o $a || exit 1; "
                        "$a >/dev/null; s=$?; rm $a; exit $((s + 10))",
                        "w");

    ck_assert_ptr_nonnull(text);
    fputs(text, shell);
    return WEXITSTATUS(pclose(shell)) - 10;
}
