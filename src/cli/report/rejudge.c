#include "report/rejudge.h"

#include "values.h"

/* Those that say why a known failure could not show, or why a case was skipped. */
static void recall_options(clv_options *options, const json_t *chosen)
{
    uint64_t threads;

    if (!read_widths(text_at(chosen, "widths"), &options->widths))
        options->widths = 0;
    if (!read_language(text_at(chosen, "cl-std"), &options->language))
        options->language = 0;
    if (json_object_get(chosen, "build-only"))
        options->flags |= CLV_BUILD_ONLY;
    if (read_number(text_at(chosen, "threads"), &threads))
        options->threads = (uint32_t)threads;
    if (read_number(text_at(chosen, "driver-threads"), &threads))
        options->driver_threads = (uint32_t)threads;
}

/* Without a baseline of its own, it keeps the run's judgement but for new flakes. */
static void revise(void *user, json_t *record)
{
    struct rejudge *rejudge = user;
    json_t *trial = need(rejudge->request.baseline ? json_incref(record) : json_copy(record));

    if (!rejudge->knows_options)
        recall_options(&rejudge->request.options,
                       json_object_get(rejudge->run->shards.header, "options"));
    rejudge->knows_options = true;
    expectations_judge(&rejudge->expectations, trial);
    if (trial != record && json_object_get(trial, "expectation")) {
        put(record, "expectation", json_incref(json_object_get(trial, "expectation")));
        json_object_del(record, "surprise");
    }
    json_decref(trial);
}

bool rejudge_start(struct rejudge *rejudge, struct merged *run, size_t count, const char **words)
{
    *rejudge = (struct rejudge){ .run = run };
    if (!count)
        return true;
    run->revise = revise;
    run->user = rejudge;
    return request_parse(&rejudge->request, (int)count, (char **)words) &&
           catalogue_open(&rejudge->catalogue) &&
           expectations_load(&rejudge->expectations, &rejudge->request, &rejudge->catalogue);
}

void rejudge_free(struct rejudge *rejudge)
{
    expectations_free(&rejudge->expectations);
    catalogue_close(&rejudge->catalogue);
    request_free(&rejudge->request);
}
