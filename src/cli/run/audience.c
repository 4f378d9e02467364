#include "run/audience.h"

#include "farm/driver_build.h"
#include "farm/same_run.h"
#include "results/plain.h"
#include "results/record.h"
#include "results/show_case.h"

#include <inttypes.h>
#include <string.h>

static void count_case(void *listener, json_t *record)
{
    struct audience *audience = listener;

    expectations_judge(&audience->expectations,
                       audience->header ? audience->header : audience->earlier.header, record);
    summary_add(&audience->summary, record);
}

bool audience_open(struct audience *audience, struct request *request, const struct plan *plan)
{
    audience->request = request;
    audience->plan = plan;
    audience->summary.planned = plan->count;
    audience->journal.file = &audience->file;
    progress_bar_start(&audience->bar);
    audience->bar.is_wanted &= !audience->take;
    if (!expectations_load(&audience->expectations, request, &plan->catalogue))
        return false;
    if (request->switches & SWITCH_RESUME &&
        !(results_file_adopt(&audience->file, request->results) &&
          earlier_run_read(&audience->earlier, request, plan, count_case, audience)))
        return false;
    agenda_create(&audience->agenda, request, plan, &audience->earlier);
    audience->bar.cases_before = audience->summary.finished;
    audience->bar.inputs_before = audience->summary.inputs;
    return true;
}

static bool open_results(struct audience *audience, const json_t *header)
{
    const struct earlier_run *earlier = &audience->earlier;
    struct results_file *file = &audience->file;

    if (!(audience->request->switches & SWITCH_RESUME))
        return results_file_create(file, audience->request->results) &&
               results_file_write(file, header);
    if (!earlier->header)
        return results_file_restart(file, "", 0) && results_file_write(file, header);
    return is_same_device(earlier->header, audience->request, header) &&
           results_file_restart(file, earlier->kept.chars, earlier->kept.length);
}

static void show_header(const struct audience *audience, const json_t *header)
{
    const struct request *request = audience->request;

    show_origin(stdout, header);
    printf("level %s, seed %" PRIu64 "\n", text_at(json_object_get(header, "options"), "level"),
           count_at(header, "seed"));
    if (request->shard_count)
        printf("shard %u/%u: %zu of the %zu cases\n", request->shard_index, request->shard_count,
               audience->plan->count, audience->plan->whole_count);
    if (audience->earlier.header)
        printf("resuming: %" PRIu64 " of the %zu cases are finished\n", audience->summary.finished,
               audience->plan->count);
    putchar('\n');
}

static bool finish_case(struct audience *audience, json_t *record)
{
    count_case(audience, record);
    if (audience->take)
        audience->take(audience->taker, record);
    else
        show_case(stdout, record, audience->request->switches & SWITCH_VERBOSE);
    audience->has_seen_enough |= standing_of(record) == STANDING_FAILED &&
                                 audience->request->switches & SWITCH_STOP_AT_FAILURE;
    return results_file_write(&audience->file, record);
}

static bool begin_next_case(struct audience *audience)
{
    return audience->has_seen_enough || audience->next == audience->agenda.count ||
           journal_begin(&audience->journal, audience->agenda.names[audience->next]);
}

static bool begin(struct audience *audience, const json_t *device)
{
    json_t *header = audience->header = header_record(audience->request, audience->plan, device);
    const json_t *settled = audience->agenda.settled;
    bool goes_on = audience->has_begun = open_results(audience, header);

    if (goes_on && audience->take)
        audience->take(audience->taker, header);
    else if (goes_on)
        show_header(audience, header);
    audience->request->device_index = json_string_value(json_object_get(header, "device_index"));
    for (size_t i = 0; goes_on && i < json_array_size(settled); i++)
        goes_on = finish_case(audience, json_array_get(settled, i));
    return goes_on && begin_next_case(audience);
}

/* Each worker loads the driver afresh. */
static bool is_same_build(struct audience *audience, const json_t *device)
{
    const char *library = differing_library(audience->header, device);

    return !library || complain("the driver has changed during the run: %s differs", library);
}

/* One sync serves a result and the next case's beginning; those of a row of skips can wait. */
static bool take_result(struct audience *audience, json_t *record)
{
    const char *begun = audience->journal.begun;

    if (verdict_of(record) == CLV_CANCELLED)
        return journal_let_go(&audience->journal, NULL) && finish_case(audience, record);
    if (!finish_case(audience, record))
        return false;
    if (!begun || strcmp(begun, text_at(record, "case")) != 0) /* it was held */
        return true;
    audience->journal.begun = NULL;
    audience->next++;
    return begin_next_case(audience) &&
           (verdict_of(record) == CLV_SKIP || results_file_sync(&audience->file));
}

bool audience_hold(struct audience *audience, const json_t *record, bool is_final)
{
    audience->next++;
    audience->is_troubled = audience->is_troubled ||
                            !journal_let_go(&audience->journal, is_final ? record : NULL) ||
                            !begin_next_case(audience) || !results_file_sync(&audience->file);
    return !audience->is_troubled;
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
    const json_t *device = json_object_get(event, "device");
    const json_t *progress = json_object_get(event, "progress");
    json_t *result = json_object_get(event, "result");

    if (audience->is_troubled || audience->has_seen_enough)
        return false;
    if (progress) {
        show_progress(audience, progress);
        audience->is_troubled = !journal_progress(&audience->journal, progress);
        return !audience->is_troubled;
    }
    progress_bar_clear(&audience->bar);
    if (device)
        audience->is_troubled = !(audience->has_begun ? is_same_build : begin)(audience, device);
    else if (result)
        audience->is_troubled = !take_result(audience, result);
    else if (json_object_get(event, "trouble"))
        audience->is_troubled = true;
    else
        complain("%s", text_at(event, "log"));
    fflush(stdout);
    return !audience->is_troubled && !audience->has_seen_enough;
}

enum exit_status audience_close(struct audience *audience)
{
    enum exit_status status = summary_status(&audience->summary);
    bool is_well = journal_let_go(&audience->journal, NULL) && !audience->is_troubled;

    progress_bar_clear(&audience->bar);
    if (audience->has_begun && !audience->take)
        summary_show(stdout, &audience->summary, seconds_now() - audience->bar.started);
    is_well &= results_file_close(&audience->file);
    is_well &= audience->has_begun &&
               expectations_save(&audience->expectations, summary_is_whole(&audience->summary));
    expectations_free(&audience->expectations);
    earlier_run_free(&audience->earlier, audience->plan);
    agenda_free(&audience->agenda);
    json_decref(audience->header);
    return is_well || (audience->has_begun && status == EXIT_FAILED) ? status : EXIT_TROUBLE;
}
