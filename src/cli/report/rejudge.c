#include "report/rejudge.h"

/* Without a baseline of its own, it keeps the run's judgement but for new flakes. */
static void revise(void *user, json_t *record)
{
    struct rejudge *rejudge = user;
    json_t *trial = need(rejudge->request.baseline ? json_incref(record) : json_copy(record));

    expectations_judge(&rejudge->expectations, rejudge->run->shards.header, trial);
    if (trial != record && json_object_get(trial, "expectation")) {
        put(record, "expectation", json_incref(json_object_get(trial, "expectation")));
        json_object_del(record, "surprise");
        json_object_del(record, "caveat");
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
