#include "work.h"

#include "cts_device.h"
#include "record.h"

static bool tell(const struct work *work, const char *kind, json_t *content)
{
    json_t *event = need(json_object());
    bool goes_on;

    put(event, kind, content);
    goes_on = work->tell(work->listener, event);
    json_decref(event);
    return goes_on;
}

static void on_log(void *user, clv_log_level level, const char *message)
{
    const struct work *work = user;

    if (level == CLV_LOG_DRIVER ||
        (level != CLV_LOG_INFO && work->request->switches & SWITCH_VERBOSE))
        tell(work, "log", text_value(message));
}

static int on_progress(void *user, const clv_progress *progress)
{
    json_t *content = need(json_object());
    json_t *building = put(content, "building", json_array());

    for (uint64_t i = 0; i < progress->building_count; i++)
        push(building, text_value(progress->building[i]));
    if (progress->running)
        put(content, "running", text_value(progress->running));
    put(content, "inputs_done", count_value(progress->inputs_done));
    put(content, "input_count", count_value(progress->input_count));
    return !tell(user, "progress", content);
}

static bool run_cases(const struct work *work, clv_context *context)
{
    bool is_sound = true;
    bool goes_on;
    clv_run *run;

    if (!succeeded(
            clv_run_create(&run, context, work->names, work->name_count, &work->request->options)))
        return false;
    goes_on =
        tell(work, "header", header_record(work->request, work->plan, clv_context_device(context)));
    while (goes_on) {
        clv_result *result;

        is_sound = succeeded(clv_run_next(run, &result));
        goes_on = result && tell(work, "result", case_record(work->request, result));
        clv_result_destroy(result);
    }
    clv_run_destroy(run);
    return is_sound;
}

bool do_work(const struct work *work)
{
    clv_context_options options = CLV_CONTEXT_OPTIONS_INIT;
    clv_hooks hooks = CLV_HOOKS_INIT;
    char index[DEVICE_INDEX_SIZE] = "";
    clv_context *context;
    bool is_sound;

    if (!work->request->device && !choose_cts_device(index))
        return false;
    hooks.user = (void *)work;
    hooks.log = on_log;
    hooks.progress = on_progress;
    options.hooks = &hooks;
    options.device = work->request->device ? work->request->device : index;
    if (!succeeded(clv_context_create(&context, &options)))
        return false;
    is_sound = run_cases(work, context);
    clv_context_destroy(context);
    return is_sound;
}
