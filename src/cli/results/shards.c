#include "results/shards.h"

#include "farm/driver_build.h"
#include "results/plain.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NAMED_SHARDS = 20, INDEX_KEY_SIZE = 24 };

void shards_start(struct shards *shards)
{
    *shards = (struct shards){ .files = need(json_array()),
                               .by_index = need(json_object()),
                               .devices = need(json_object()) };
}

/* A run that was not sharded is shard 1 of 1. */
static uint64_t shard_number(const json_t *header, const char *key)
{
    const json_t *shard = json_object_get(header, "shard");

    return shard ? count_at(shard, key) : 1;
}

static const char *index_key(char key[INDEX_KEY_SIZE], uint64_t index)
{
    snprintf(key, INDEX_KEY_SIZE, "%" PRIu64, index);
    return key;
}

static const char *what_differs_in_plan(const json_t *a, const json_t *b)
{
    if (count_at(a, "seed") != count_at(b, "seed"))
        return "the seeds differ";
    if (strcmp(text_at(json_object_get(a, "options"), "level"),
               text_at(json_object_get(b, "options"), "level")) != 0)
        return "the levels differ";
    if (strcmp(text_at(a, "version"), text_at(b, "version")) != 0)
        return "the releases of clverify differ";
    return "the cases or the options differ";
}

/* The names of devices may differ: a CPU driver's takes in the model of each machine. */
static bool belongs(const struct shards *shards, const char *name, const json_t *header)
{
    static const char *const driver_keys[] = { "platform", "driver_version" };
    const char *first_name = text_of(json_array_get(shards->files, 0));
    const json_t *first = shards->header;

    if (strcmp(text_at(header, "plan"), text_at(first, "plan")) != 0)
        return complain("%s is from another plan than %s: %s", name, first_name,
                        what_differs_in_plan(header, first));
    if (shard_number(header, "count") != shard_number(first, "count"))
        return complain(
            "%s is from another plan than %s: it is one of %" PRIu64 " shards, not of %" PRIu64,
            name, first_name, shard_number(header, "count"), shard_number(first, "count"));
    for (size_t i = 0; i < COUNT_OF(driver_keys); i++)
        if (strcmp(text_at(header, driver_keys[i]), text_at(first, driver_keys[i])) != 0)
            return complain("%s is from another driver than %s: its %s is \"%s\", not \"%s\"", name,
                            first_name, driver_keys[i], text_at(header, driver_keys[i]),
                            text_at(first, driver_keys[i]));
    if (differing_library(header, first))
        return complain("%s is from another build of the driver than %s: %s differs", name,
                        first_name, differing_library(header, first));
    /* Release 1.0 recorded no build, and its shards could each have a label of their own. */
    if ((json_object_get(header, "driver_build") || json_object_get(first, "driver_build")) &&
        strcmp(text_at(header, "label"), text_at(first, "label")) != 0)
        return complain("%s is from another run than %s: its label is \"%s\", not \"%s\"", name,
                        first_name, text_at(header, "label"), text_at(first, "label"));
    return true;
}

bool shards_add(struct shards *shards, const char *name, json_t *header)
{
    char key[INDEX_KEY_SIZE];
    const json_t *twin =
        json_object_get(shards->by_index, index_key(key, shard_number(header, "index")));

    if (shards->header && !belongs(shards, name, header))
        return false;
    if (twin && json_object_get(header, "shard"))
        return complain("shard %s/%" PRIu64 " is doubled: it is in %s and in %s", key,
                        shard_number(header, "count"), text_of(twin), name);
    if (twin)
        return complain("the run is doubled: %s and %s each hold the whole plan; compare them "
                        "with clverify diff",
                        text_of(twin), name);
    if (!shards->header)
        shards->header = json_incref(header);
    put(shards->by_index, key, json_incref(push(shards->files, text_value(name))));
    put(shards->devices, text_at(header, "device"), json_true());
    shards->planned += count_at(header, "case_count");
    return true;
}

uint64_t shards_plan_size(const struct shards *shards)
{
    uint64_t size = count_at(shards->header, "plan_case_count");

    return size > shards->planned ? size : shards->planned;
}

void shards_note_missing(const struct shards *shards, json_t *gaps)
{
    uint64_t count = shard_number(shards->header, "count");
    uint64_t missing = count - json_object_size(shards->by_index);
    struct string list;
    char key[INDEX_KEY_SIZE];

    string_open(&list);
    for (uint64_t index = 1, named = 0; named < missing && named < MOST_NAMED_SHARDS; index++)
        if (!json_object_get(shards->by_index, index_key(key, index)))
            fprintf(list.file, "%s%s/%" PRIu64, named++ ? ", " : "", key, count);
    if (missing > MOST_NAMED_SHARDS)
        fprintf(list.file, " and %" PRIu64 " more", missing - MOST_NAMED_SHARDS);
    string_close(&list);
    if (missing)
        push_sentence(gaps, missing == 1 ? "shard %s is missing" : "shards %s are missing",
                      list.chars);
    else if (shards->planned < shards_plan_size(shards))
        push_sentence(gaps, "cases are missing: the files cover %" PRIu64 " of the plan's %" PRIu64,
                      shards->planned, shards_plan_size(shards));
    free(list.chars);
}

void shards_free(struct shards *shards)
{
    json_decref(shards->header);
    json_decref(shards->files);
    json_decref(shards->by_index);
    json_decref(shards->devices);
}
