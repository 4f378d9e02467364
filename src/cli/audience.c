#include "audience.h"

#include "record.h"
#include "show_case.h"

#include <inttypes.h>

void audience_open(struct audience *audience, const struct request *request, size_t case_count)
{
    *audience = (struct audience){ .request = request, .summary.planned = case_count };
    progress_bar_start(&audience->bar);
}

static bool begin(struct audience *audience, const json_t *header)
{
    if (!results_file_open(&audience->file, audience->request->results) ||
        !results_file_write(&audience->file, header))
        return false;
    audience->has_begun = true;
    printf("%s; %s, driver %s\n", text_at(header, "device"), text_at(header, "platform"),
           text_at(header, "driver_version"));
    printf("level %s, seed %" PRIu64 "\n\n", text_at(json_object_get(header, "options"), "level"),
           count_at(header, "seed"));
    return true;
}

static bool finish_case(struct audience *audience, const json_t *record)
{
    summary_add(&audience->summary, record);
    show_case(stdout, record, audience->request->switches & SWITCH_VERBOSE);
    return results_file_write(&audience->file, record);
}

static void show_progress(struct audience *audience, const json_t *progress)
{
    const char *running = text_at(progress, "running");
    uint64_t done = count_at(progress, "inputs_done");
    uint64_t count = count_at(progress, "input_count");
    const struct position position = {
        .activity = *running ? "running" : "building",
        .case_name =
            *running ? running : text_of(json_array_get(json_object_get(progress, "building"), 0)),
        .cases_done =
            (double)audience->summary.finished + (count ? (double)done / (double)count : 0),
        .case_count = audience->summary.planned,
        .inputs_done = audience->summary.inputs + done,
    };

    progress_bar_draw(&audience->bar, &position);
}

bool audience_tell(struct audience *audience, const json_t *event)
{
    const json_t *header = json_object_get(event, "header");
    const json_t *result = json_object_get(event, "result");
    const json_t *progress = json_object_get(event, "progress");

    if (audience->is_troubled)
        return false;
    if (progress) {
        show_progress(audience, progress);
        return true;
    }
    progress_bar_clear(&audience->bar);
    if (header)
        audience->is_troubled = !audience->has_begun && !begin(audience, header);
    else if (result)
        audience->is_troubled = !finish_case(audience, result);
    else if (json_object_get(event, "trouble"))
        audience->is_troubled = true;
    else
        complain("%s", text_at(event, "log"));
    fflush(stdout);
    return !audience->is_troubled;
}

enum exit_status audience_close(struct audience *audience)
{
    enum exit_status status = summary_status(&audience->summary);

    progress_bar_clear(&audience->bar);
    if (audience->has_begun)
        summary_show(stdout, &audience->summary, seconds_now() - audience->bar.started);
    if (!results_file_close(&audience->file) || audience->is_troubled)
        return status == EXIT_FAILED ? EXIT_FAILED : EXIT_TROUBLE;
    return status;
}
