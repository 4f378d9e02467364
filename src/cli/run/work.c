#include "run/work.h"

#include "cts/device.h"
#include "results/record.h"
#include "run/evidence.h"
#include "run/shortage.h"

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

/* Every change in what is in flight is told, since a crash must be placed; a mere count can wait.
 */
static bool is_change(const struct teller *teller, const clv_progress *progress)
{
    return progress->stage != CLV_STAGE_LAUNCH || teller->told.stage != CLV_STAGE_LAUNCH ||
           progress->cases_done != teller->told.cases_done ||
           progress->building_count != teller->told.building_count;
}

static int on_progress(void *user, const clv_progress *progress)
{
    struct teller *teller = user;
    bool has_changed = is_change(teller, progress);
    json_t *content, *building;

    if (!has_changed && seconds_now() - teller->told_at < progress_seconds)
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
    /* The machine may not outlive the next step, so the results file must be safe first. */
    put(content, "awaits_answer", json_boolean(has_changed && teller->work->request->results));
    return !tell(teller->work, "progress", content);
}

bool awaits_answer(const json_t *event)
{
    return json_is_true(json_object_get(json_object_get(event, "progress"), "awaits_answer"));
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

    excuse_shortage(record);
    return tell(work, "result", record) && !stop_unless(work, are_saved);
}

static void run_cases(const struct work *work, clv_context *context)
{
    const struct assignment *assignment = &work->assignment;
    clv_options options = work->request->options;
    clv_run *run = NULL;
    bool goes_on;

    if (assignment->alone)
        options.batch_size = 1;
    goes_on = (!assignment->count || succeeded(clv_run_create(&run, context, assignment->names,
                                                              assignment->count, &options))) &&
              tell(work, "device", device_record(work->request, clv_context_device(context))) &&
              run;
    while (goes_on) {
        clv_result *result;

        goes_on = succeeded(clv_run_next(run, &result)) && result && tell_result(work, result);
        clv_result_destroy(result);
    }
    clv_run_destroy(run);
}

void do_work(const struct work *given)
{
    struct request request = *given->request;
    const struct work *work =
        &(struct work){ &request, given->assignment, given->tell, given->listener };
    clv_context_options options = CLV_CONTEXT_OPTIONS_INIT;
    struct teller teller = { .work = work };
    clv_hooks hooks = CLV_HOOKS_INIT;
    char index[DEVICE_INDEX_SIZE] = "";
    clv_context *context;

    options.opencl_library = work->request->opencl_library;
    if (!work->request->device && !choose_cts_device(index, &options))
        return;
    request.device_index = *index ? index : NULL;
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
