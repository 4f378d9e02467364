#include "work.h"

#include "cts_device.h"
#include "evidence.h"
#include "record.h"

#include <stdlib.h>

static const double progress_seconds = 0.05;

struct teller {
    const struct work *work;
    double told_at;
    clv_progress told; /* only its numbers are still valid */
};

static bool tell(const struct work *work, const char *kind, json_t *content)
{
    json_t *event = need(json_object());
    bool goes_on;

    put(event, kind, content);
    goes_on = work->tell(work->listener, event);
    json_decref(event);
    return goes_on;
}

/* Files that were asked for and cannot be written end the run. */
static int stop_unless(const struct work *work, bool is_saved)
{
    if (!is_saved)
        tell(work, "trouble", json_true());
    return !is_saved;
}

static void on_log(void *user, clv_log_level level, const char *message)
{
    const struct work *work = ((struct teller *)user)->work;

    if (level == CLV_LOG_DRIVER ||
        (level != CLV_LOG_INFO && work->request->switches & SWITCH_VERBOSE))
        tell(work, "log", text_value(message));
}

/* Every change in what is in flight is news, since a crash must be placed; a mere count can wait.
 */
static bool is_news(const struct teller *teller, const clv_progress *progress)
{
    return progress->stage != CLV_STAGE_LAUNCH || teller->told.stage != CLV_STAGE_LAUNCH ||
           progress->cases_done != teller->told.cases_done ||
           progress->building_count != teller->told.building_count ||
           seconds_now() - teller->told_at >= progress_seconds;
}

static int on_progress(void *user, const clv_progress *progress)
{
    struct teller *teller = user;
    json_t *content, *building;

    if (!is_news(teller, progress))
        return 0;
    teller->told = *progress;
    teller->told_at = seconds_now();
    content = need(json_object());
    building = put(content, "building", json_array());
    for (uint64_t i = 0; i < progress->building_count; i++)
        push(building, text_value(progress->building[i]));
    if (progress->running)
        put(content, "running", text_value(progress->running));
    put(content, "inputs_done", count_value(progress->inputs_done));
    put(content, "input_count", count_value(progress->input_count));
    return !tell(teller->work, "progress", content);
}

static int before_build(void *user, const clv_program_info *program, struct _cl_program **built)
{
    const struct work *work = ((struct teller *)user)->work;

    (void)built;
    return stop_unless(work, dump_program(work->request, program));
}

static int after_build(void *user, const clv_program_info *program, clv_status status,
                       const char *log)
{
    const struct work *work = ((struct teller *)user)->work;

    (void)status;
    return stop_unless(work, dump_build_log(work->request, program, log));
}

static bool tell_result(const struct work *work, const clv_result *result)
{
    json_t *record = case_record(work->request, result);
    bool are_saved = save_reproducers(work->request, result, record);

    return tell(work, "result", record) && !stop_unless(work, are_saved);
}

static clv_run *start_run(const struct work *work, clv_context *context)
{
    const char **names = (const char **)need(calloc(work->count + 1, sizeof *names));
    clv_options options = work->request->options;
    clv_run *run;

    for (size_t i = 0; i < work->count; i++)
        names[i] = clv_case_list_name(work->plan, work->first + i);
    if (work->alone)
        options.batch_size = 1;
    if (work->count == clv_case_list_count(work->plan))
        succeeded(clv_run_create(&run, context, work->request->patterns,
                                 work->request->pattern_count, &options));
    else
        succeeded(clv_run_create(&run, context, names, work->count, &options));
    free((void *)names);
    return run;
}

static void run_cases(const struct work *work, clv_context *context)
{
    clv_run *run = start_run(work, context);
    bool goes_on =
        run &&
        tell(work, "header", header_record(work->request, work->plan, clv_context_device(context)));

    while (goes_on) {
        clv_result *result;

        goes_on = succeeded(clv_run_next(run, &result)) && result && tell_result(work, result);
        clv_result_destroy(result);
    }
    clv_run_destroy(run);
}

void do_work(const struct work *work)
{
    clv_context_options options = CLV_CONTEXT_OPTIONS_INIT;
    struct teller teller = { .work = work };
    clv_hooks hooks = CLV_HOOKS_INIT;
    char index[DEVICE_INDEX_SIZE] = "";
    clv_context *context;

    if (!work->request->device && !choose_cts_device(index))
        return;
    hooks.user = &teller;
    hooks.log = on_log;
    hooks.progress = on_progress;
    hooks.supply_program = before_build;
    hooks.program_built = after_build;
    options.hooks = &hooks;
    options.device = work->request->device ? work->request->device : index;
    if (!succeeded(clv_context_create(&context, &options)))
        return;
    run_cases(work, context);
    clv_context_destroy(context);
}
