#include "base/text.h"
#include "device/opencl.h"
#include "os/threads.h"
#include "support/harness.h"

#include <clverify/run.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* What the hooks saw, one letter a kind of call, with repeats left out. */
static struct diary {
    struct clv_text calls;
    struct clv_text source;
    pthread_t thread;
    clv_context *context;
    size_t mismatches;
    uint64_t cancel_at; /* inputs done; 0: never */
    atomic_bool is_running;
} diary;

static void enter(void *user, char letter)
{
    ck_assert_ptr_eq(user, &diary);
    ck_assert(pthread_equal(pthread_self(), diary.thread));
    ck_assert_int_eq(fegetround(), FE_DOWNWARD);
    ck_assert_int_eq(clv_context_set_hooks(diary.context, NULL), CLV_EBUSY);
    if (!diary.calls.length || diary.calls.chars[diary.calls.length - 1] != letter)
        clv_text_add(&diary.calls, "%c", letter);
}

static void on_log(void *user, clv_log_level level, const char *message)
{
    if (level == CLV_LOG_INFO && strstr(message, "waived"))
        enter(user, 'n');
}

static void on_begin(void *user, const char *name)
{
    clv_run *run;

    enter(user, '(');
    ASSERT_FAILS(clv_run_create(&run, diary.context, &name, 1, NULL), CLV_EBUSY,
                 "serving another call");
}

static void on_end(void *user, const clv_result *result)
{
    enter(user, ')');
    ck_assert_uint_eq(diary.mismatches, clv_result_kept_count(result));
    diary.mismatches = 0;
}

static int on_progress(void *user, const clv_progress *progress)
{
    enter(user, progress->stage == CLV_STAGE_BUILD ? 'b' : 'l');
    if (progress->stage == CLV_STAGE_BUILD)
        ASSERT_CONTAINS(progress->building[0], "conversion.int_sat");
    else
        ASSERT_CONTAINS(progress->running, "conversion.int_sat");
    ck_assert(progress->inputs_done <= progress->input_count &&
              progress->cases_done < progress->case_count);
    atomic_store(&diary.is_running, progress->inputs_done > 0);
    return diary.cancel_at && progress->inputs_done >= diary.cancel_at;
}

static void on_mismatch(void *user, const char *name, const clv_mismatch *mismatch)
{
    enter(user, 'm');
    ck_assert_str_eq(name, "conversion.int_sat_rte_float");
    ck_assert_str_eq(mismatch->rule, "value");
    diary.mismatches++;
}

static int on_edit(void *user, const clv_program_info *program, const char **source,
                   const char **options)
{
    enter(user, 'e');
    ck_assert_uint_eq(program->case_count, 2);
    clv_text_add(
        &diary.source,
        "#undef convert_int_sat_rte\n#define convert_int_sat_rte(x) ((void)(x), WRONG)\n%s",
        *source);
    *source = diary.source.chars;
    *options = "-w -DWRONG=1";
    return 0;
}

static int on_supply(void *user, const clv_program_info *program, cl_program *built)
{
    const char *source = program->source;
    cl_int error;

    enter(user, 's');
    ck_assert_str_eq(program->build_options, "-w -DWRONG=1");
    *built = clCreateProgramWithSource(program->context, 1, &source, NULL, &error);
    ck_assert_int_eq(clBuildProgram(*built, 1, &program->device, "-w -DWRONG=77", NULL, NULL),
                     CL_SUCCESS);
    return 0;
}

static clv_run *start(clv_hooks hooks, clv_options options)
{
    static const char *const patterns[] = { "int_sat_float", "int_sat_rte_float" };
    clv_run *run;

    hooks.size = sizeof hooks;
    hooks.user = &diary;
    diary.thread = pthread_self();
    diary.context = open_context(NULL);
    fesetround(FE_DOWNWARD);
    options.threads = 4;
    options.widths = CLV_WIDTH(1);
    ASSERT_OK(clv_context_set_hooks(diary.context, &hooks));
    ASSERT_OK(clv_run_create(&run, diary.context, patterns, 2, &options));
    return run;
}

static void finish(clv_run *run)
{
    clv_result *result;

    ASSERT_OK(clv_run_next(run, &result));
    ck_assert_ptr_null(result);
    close_context(diary.context); /* the run keeps it alive */
    clv_run_destroy(run);
    ck_assert_int_eq(fegetround(), FE_DOWNWARD);
    clv_text_free(&diary.calls);
    clv_text_free(&diary.source);
}

static void assert_next(clv_run *run, clv_verdict verdict, uint64_t first_got)
{
    clv_result *result;

    ASSERT_OK(clv_run_next(run, &result));
    assert_verdict(result, verdict);
    ck_assert_int_eq(clv_result_count_is_lower_bound(result), verdict == CLV_CANCELLED);
    if (verdict == CLV_FAIL)
        ck_assert_uint_eq(clv_result_kept(result, 0)->got[0], first_got);
    clv_result_destroy(result);
}

TABLE_TEST(hooks_run_in_order_on_the_callers_thread_and_in_its_state, 2)
{
    const char *waiver = "sat-nan";
    clv_options options = on_path(CLV_VERIFY_AUTO);
    clv_hooks hooks = {
        .log = on_log,
        .case_begin = on_begin,
        .case_end = on_end,
        .progress = on_progress,
        .mismatch = on_mismatch,
        .edit_program = on_edit,
        .supply_program = row ? on_supply : NULL,
    };
    clv_run *run;

    options.waivers = &waiver;
    options.waiver_count = 1;
    run = start(hooks, options);
    assert_next(run, CLV_PASS, 0);
    assert_next(run, CLV_FAIL, row ? 77 : 1);
    ck_assert_str_eq(diary.calls.chars, row ? "bes(l)(lnm)" : "be(l)(lnm)");
    finish(run);
}

static const char wrong_conversion[] = "#undef convert_int_rte\n#define convert_int_rte(x) WRONG\n";

static int edit_in_a_fault(void *user, const clv_program_info *program, const char **source,
                           const char **options)
{
    clv_text_free(user);
    clv_text_add(user, "%s%s", wrong_conversion, program->source);
    *source = clv_text_string(user);
    *options = "-w -DWRONG=1";
    return 0;
}

static cl_program build_with_a_fault(const clv_program_info *program)
{
    const char *parts[] = { wrong_conversion, program->source };
    cl_program built = clCreateProgramWithSource(program->context, 2, parts, NULL, NULL);

    ck_assert_int_eq(clBuildProgram(built, 1, &program->device, "-w -DWRONG=1", NULL, NULL), 0);
    return built;
}

static int supply_faulty_source(void *user, const clv_program_info *program, cl_program *built)
{
    (void)user;
    *built = build_with_a_fault(program);
    return 0;
}

static int supply_faulty_binary(void *user, const clv_program_info *program, cl_program *built)
{
    cl_program offline = build_with_a_fault(program);
    unsigned char *binary;
    size_t size;

    (void)user;
    clGetProgramInfo(offline, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL);
    binary = malloc(size);
    clGetProgramInfo(offline, CL_PROGRAM_BINARIES, sizeof binary, (void *)&binary, NULL);
    *built = clCreateProgramWithBinary(program->context, 1, &program->device, &size,
                                       (const unsigned char **)&binary, NULL, NULL);
    ck_assert_int_eq(clBuildProgram(*built, 1, &program->device, NULL, NULL, NULL), CL_SUCCESS);
    clReleaseProgram(offline);
    free(binary);
    return 0;
}

TABLE_TEST(a_reproducer_holds_what_the_hooks_changed, 3)
{
    struct clv_text edited = { 0 };
    const clv_hooks hooks[] = {
        { .size = sizeof *hooks, .user = &edited, .edit_program = edit_in_a_fault },
        { .size = sizeof *hooks, .supply_program = supply_faulty_source },
        { .size = sizeof *hooks, .supply_program = supply_faulty_binary },
    };
    clv_context *context = open_context(NULL);
    clv_options options = at_level(CLV_SMOKE);
    clv_result *result;

    options.widths = CLV_WIDTH(1);
    ASSERT_OK(clv_context_set_hooks(context, &hooks[row]));
    result = run_one(context, "int_rte_float", &options);
    close_context(context);
    assert_verdict(result, CLV_FAIL);
    ck_assert_int_eq(run_reproducer(clv_result_reproducer(result, 0)), 1);
    clv_result_destroy(result);
    clv_text_free(&edited);
}

TEST(the_progress_hook_cancels)
{
    clv_run *run = start((clv_hooks){ .progress = on_progress }, at_level(CLV_EXHAUSTIVE));

    diary.cancel_at = 1 << 20;
    assert_next(run, CLV_CANCELLED, 0);
    finish(run);
}

static void *cancel_once_running(void *unused)
{
    while (!atomic_load(&diary.is_running))
        sched_yield();
    clv_cancel(diary.context);
    return unused;
}

TEST(another_thread_cancels_and_later_calls_are_not_affected)
{
    clv_run *run = start((clv_hooks){ .progress = on_progress }, at_level(CLV_EXHAUSTIVE));
    clv_options smoke = at_level(CLV_SMOKE);
    clv_result *later;
    pthread_t other;

    ck_assert_int_eq(pthread_create(&other, NULL, cancel_once_running, NULL), 0);
    assert_next(run, CLV_CANCELLED, 0);
    pthread_join(other, NULL);
    later = run_one(diary.context, "int_sat_float", &smoke);
    assert_verdict(later, CLV_PASS);
    clv_result_destroy(later);
    finish(run);
}
