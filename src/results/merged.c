#include "results/merged.h"

#include "base/parse.h"
#include "results/files.h"
#include "results/header.h"
#include "results/joining.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NAMED_SHARDS = 20, INDEX_KEY_SIZE = 24 };

static void shards_start(struct clv_shards *shards)
{
    *shards = (struct clv_shards){ .files = clv_json_array(),
                                   .by_index = clv_json_object(),
                                   .devices = clv_json_object() };
}

/* A run that was not sharded is shard 1 of 1. */
static uint64_t shard_number(const json_t *header, const char *key)
{
    const json_t *shard = json_object_get(header, "shard");

    return shard ? clv_count_at(shard, key) : 1;
}

static const char *index_key(char key[INDEX_KEY_SIZE], uint64_t index)
{
    snprintf(key, INDEX_KEY_SIZE, "%" PRIu64, index);
    return key;
}

static const char *what_differs_in_plan(const json_t *a, const json_t *b)
{
    if (clv_count_at(a, "seed") != clv_count_at(b, "seed"))
        return "the seeds differ";
    if (clv_level_of(a) != clv_level_of(b))
        return "the levels differ";
    if (strcmp(clv_string_at(a, "version"), clv_string_at(b, "version")) != 0)
        return "the releases of clverify differ";
    return "the cases or the options differ";
}

/* The names of devices may differ: a CPU driver's takes in the model of each machine. */
static bool has_same_driver(const struct clv_shards *shards, const char *name, const json_t *header)
{
    static const char *const driver_keys[] = { "platform", "driver_version" };
    const char *first_name = clv_string_of(json_array_get(shards->files, 0));
    const json_t *first = shards->header;

    for (size_t i = 0; i < CLV_COUNT_OF(driver_keys); i++)
        if (strcmp(clv_string_at(header, driver_keys[i]), clv_string_at(first, driver_keys[i])) !=
            0)
            return clv_refuse("%s is from another driver than %s: its %s is \"%s\", not \"%s\"",
                              name, first_name, driver_keys[i],
                              clv_string_at(header, driver_keys[i]),
                              clv_string_at(first, driver_keys[i]));
    if (clv_differing_library(header, first))
        return clv_refuse("%s is from another build of the driver than %s: %s differs", name,
                          first_name, clv_differing_library(header, first));
    return true;
}

static bool belongs(const struct clv_shards *shards, const char *name, const json_t *header)
{
    const char *first_name = clv_string_of(json_array_get(shards->files, 0));
    const json_t *first = shards->header;

    if (strcmp(clv_string_at(header, "plan"), clv_string_at(first, "plan")) != 0)
        return clv_refuse("%s is from another plan than %s: %s", name, first_name,
                          what_differs_in_plan(header, first));
    if (shard_number(header, "count") != shard_number(first, "count"))
        return clv_refuse(
            "%s is from another plan than %s: it is one of %" PRIu64 " shards, not of %" PRIu64,
            name, first_name, shard_number(header, "count"), shard_number(first, "count"));
    if (!has_same_driver(shards, name, header))
        return false;
    /* Release 1.0 recorded no build, and its shards could each have a label of their own. */
    if ((json_object_get(header, "driver_build") || json_object_get(first, "driver_build")) &&
        strcmp(clv_string_at(header, "label"), clv_string_at(first, "label")) != 0)
        return clv_refuse("%s is from another run than %s: its label is \"%s\", not \"%s\"", name,
                          first_name, clv_string_at(header, "label"),
                          clv_string_at(first, "label"));
    return true;
}

static bool shards_add(struct clv_shards *shards, const char *name, json_t *header)
{
    char key[INDEX_KEY_SIZE];
    const json_t *twin =
        json_object_get(shards->by_index, index_key(key, shard_number(header, "index")));

    if (shards->header && !belongs(shards, name, header))
        return false;
    if (twin && json_object_get(header, "shard"))
        return clv_refuse("shard %s/%" PRIu64 " is doubled: it is in %s and in %s", key,
                          shard_number(header, "count"), clv_string_of(twin), name);
    if (twin)
        return clv_refuse("the run is doubled: %s and %s each hold the whole plan; compare them "
                          "with clverify diff",
                          clv_string_of(twin), name);
    if (!shards->header)
        shards->header = json_incref(header);
    clv_put(shards->by_index, key, json_incref(clv_push(shards->files, clv_json_text(name))));
    clv_put(shards->devices, clv_string_at(header, "device"), json_true());
    shards->planned += clv_count_at(header, "case_count");
    return true;
}

uint64_t clv_shards_plan_size(const struct clv_shards *shards)
{
    uint64_t size = clv_count_at(shards->header, "plan_case_count");

    return size > shards->planned ? size : shards->planned;
}

static void shards_note_missing(const struct clv_shards *shards, json_t *gaps)
{
    uint64_t count = shard_number(shards->header, "count");
    uint64_t missing = count - json_object_size(shards->by_index);
    struct clv_text list = { 0 };
    char key[INDEX_KEY_SIZE];

    for (uint64_t index = 1, named = 0; named < missing && named < MOST_NAMED_SHARDS; index++)
        if (!json_object_get(shards->by_index, index_key(key, index)))
            clv_text_add(&list, "%s%s/%" PRIu64, named++ ? ", " : "", key, count);
    if (missing > MOST_NAMED_SHARDS)
        clv_text_add(&list, " and %" PRIu64 " more", missing - MOST_NAMED_SHARDS);
    if (missing)
        clv_push_format(gaps, missing == 1 ? "shard %s is missing" : "shards %s are missing",
                        clv_text_string(&list));
    else if (shards->planned < clv_shards_plan_size(shards))
        clv_push_format(gaps,
                        "cases are missing: the files cover %" PRIu64 " of the plan's %" PRIu64,
                        shards->planned, clv_shards_plan_size(shards));
    clv_text_free(&list);
}

static void shards_free(struct clv_shards *shards)
{
    json_decref(shards->header);
    json_decref(shards->files);
    json_decref(shards->by_index);
    json_decref(shards->devices);
}

static bool cannot_spool(void)
{
    return clv_refuse("cannot use a temporary file in %s: %s; set TMPDIR to a folder with room",
                      clv_temporary_folder(), strerror(errno));
}

bool clv_merged_start(struct clv_merged *run)
{
    *run = (struct clv_merged){ .gaps = clv_json_array(), .places = clv_json_object() };
    shards_start(&run->shards);
    if (clv_catalogue_create(&run->catalogue, NULL) != CLV_OK)
        return false;
    run->spool = clv_open_unnamed();
    return run->spool || cannot_spool();
}

const struct clv_merged_case *clv_merged_find(const struct clv_merged *run, const char *name)
{
    return json_object_get(run->places, name) ? &run->cases[clv_count_at(run->places, name)] : NULL;
}

/* `line` is the record as text, if that is at hand. */
static bool store(struct clv_merged *run, struct clv_merged_case *entry, const json_t *record,
                  const char *line)
{
    struct clv_text written = line ? (struct clv_text){ 0 } : clv_record_line(record);
    bool is_written;

    line = line ? line : clv_text_string(&written);
    entry->verdict = clv_verdict_of(record);
    entry->final_status = clv_final_status_of(record);
    entry->seconds = clv_number_at(record, "seconds");
    entry->has_accuracy = json_is_object(json_object_get(record, "accuracy"));
    entry->has_outcomes = json_array_size(json_object_get(record, "outcomes"));
    entry->offset = run->spooled;
    entry->length = strlen(line);
    run->spooled += entry->length;
    is_written = !written.failed && (fputs(line, run->spool) != EOF || cannot_spool());
    clv_text_free(&written);
    return is_written;
}

/* Gives the case's entry, or NULL if it has one that this line may not replace. */
static struct clv_merged_case *make_entry(struct clv_merged *run,
                                          const struct clv_results_reader *reader)
{
    const char *name = clv_string_at(reader->record, "case");
    struct clv_merged_case *earlier = (struct clv_merged_case *)clv_merged_find(run, name);
    struct clv_merged_case entry = { .file = json_array_size(run->shards.files) - 1 };

    if (!earlier) {
        entry.name = clv_arena_copy(&run->names, name);
        if (!entry.name || !CLV_APPEND(run->cases, run->count, entry))
            return NULL;
        clv_put(run->places, name, clv_json_count(run->count - 1));
        return &run->cases[run->count - 1];
    }
    if (earlier->file == entry.file && earlier->verdict == CLV_CANCELLED) /* it had no result */
        return earlier;
    clv_refuse("%s, line %" PRIu64 ": the case %s is doubled; it already has a result in %s",
               reader->name, reader->line_number, name,
               clv_string_of(json_array_get(run->shards.files, earlier->file)));
    return NULL;
}

bool clv_merged_add_case(struct clv_merged *run, const struct clv_results_reader *reader)
{
    json_t *record = reader->record;
    struct clv_merged_case *entry;

    /* Each shard closes the device, and the first that was lost there stands for them all. */
    if (clv_is_closing(record) && clv_merged_find(run, CLV_CLOSING_CASE))
        return true;
    entry = make_entry(run, reader);
    return entry && store(run, entry, record,
                          reader->line && !reader->is_upgraded ? strchr(reader->line, '{') : NULL);
}

static void note_incomplete(struct clv_merged *run, const struct clv_results_reader *reader,
                            uint64_t finished, uint64_t planned)
{
    struct clv_text command = { 0 };

    if (reader->file || json_object_get(json_object_get(reader->header, "options"), "results")) {
        clv_text_put(&command, "; finish it with: clverify run");
        clv_write_arguments(&command, reader->header, true);
        clv_text_put(&command, " --results");
        clv_text_add_word(&command, reader->name);
        clv_text_put(&command, " --resume");
    }
    clv_push_format(run->gaps, "%s is incomplete: it has %" PRIu64 " of its %" PRIu64 " cases%s%s",
                    reader->name, finished, planned,
                    reader->is_torn ? ", and its last line is torn" : "",
                    clv_text_string(&command));
    clv_text_free(&command);
}

bool clv_merged_end_file(struct clv_merged *run, const struct clv_results_reader *reader,
                         size_t first)
{
    uint64_t planned = clv_count_at(reader->header, "case_count");
    bool stops = json_object_get(json_object_get(reader->header, "options"), "stop-at-failure");
    bool has_stopped = false;
    uint64_t count = 0, finished = 0;

    for (size_t i = first; i < run->count; i++) {
        bool is_planned = strcmp(run->cases[i].name, CLV_CLOSING_CASE) != 0;

        count += is_planned;
        finished += is_planned && run->cases[i].verdict != CLV_CANCELLED;
        has_stopped |= stops && is_planned && run->cases[i].final_status == CLV_FINAL_FAILED;
    }
    if (count > planned)
        return clv_refuse("%s has %" PRIu64 " cases, and its header plans only %" PRIu64,
                          reader->name, count, planned);
    if (finished < planned && !has_stopped)
        note_incomplete(run, reader, finished, planned);
    return true;
}

bool clv_merged_begin_file(struct clv_merged *run, const struct clv_results_reader *reader)
{
    return shards_add(&run->shards, reader->name, reader->header);
}

static bool add_to_other_run(struct clv_merged *run, struct clv_results_reader *reader)
{
    if (!has_same_driver(&run->shards, reader->name, reader->header))
        return false;
    if (!run->other) {
        run->other = clv_note_allocation(calloc(1, sizeof *run->other));
        if (!run->other || !clv_merged_start(run->other))
            return false;
        run->other->joins_levels = run->joins_levels;
        run->other->joins_plans = run->joins_plans;
    }
    return clv_merged_add(run->other, reader);
}

bool clv_merged_add(struct clv_merged *run, struct clv_results_reader *reader)
{
    size_t first = run->count;

    if (clv_is_another_run(run, reader->header))
        return add_to_other_run(run, reader);
    if (!reader->header) {
        clv_push_format(run->gaps, "%s is incomplete: it %s", reader->name,
                        reader->is_torn ? "ends within its first line" : "is empty");
        return true;
    }
    if (!clv_merged_begin_file(run, reader))
        return false;
    for (const json_t *record; (record = clv_results_reader_next(reader));)
        if (json_object_get(record, "case") && !clv_merged_add_case(run, reader))
            return false;
    return !reader->has_failed && clv_merged_end_file(run, reader, first);
}

static bool add_file(struct clv_merged *run, const char *path)
{
    struct clv_results_reader reader;
    bool is_added = clv_results_reader_open(&reader, path) && clv_merged_add(run, &reader);

    return clv_results_reader_close(&reader) && is_added;
}

struct folder {
    struct clv_merged *run;
    const char *path;
    size_t file_count;
    bool has_failed;
};

static bool add_member(void *user, const char *name)
{
    struct folder *folder = user;
    struct clv_text path;

    if (!clv_glob("*.jsonl", name))
        return true;
    path = clv_format("%s/%s", folder->path, name);
    folder->file_count++;
    folder->has_failed = !add_file(folder->run, clv_text_string(&path));
    clv_text_free(&path);
    return !folder->has_failed;
}

bool clv_merged_add_path(struct clv_merged *run, const char *path)
{
    struct folder folder = { run, path, 0, false };
    int error;

    if (!clv_file_status(path).is_folder)
        return add_file(run, path);
    error = clv_list_folder(path, add_member, &folder);
    if (error)
        return clv_refuse("cannot read the folder %s: %s", path, strerror(error));
    return folder.file_count
               ? !folder.has_failed
               : clv_refuse("the folder %s has no file whose name ends in .jsonl", path);
}

/* The number under the first `length` bytes of `name`; a key that is new gets the next one. */
static size_t rank_of(json_t *ranks, const char *name, size_t length)
{
    struct clv_text key = clv_format("%.*s", (int)length, name);
    size_t rank = json_object_size(ranks);

    if (json_object_get(ranks, clv_text_string(&key)))
        rank = (size_t)clv_count_at(ranks, clv_text_string(&key));
    else
        clv_put(ranks, clv_text_string(&key), clv_json_count(rank));
    clv_text_free(&key);
    return rank;
}

static void rank(struct clv_merged_case *entry, const char *name, json_t *families, json_t *names)
{
    entry->family_rank = rank_of(families, name, strcspn(name, "."));
    entry->rank = rank_of(names, name, strlen(name));
}

static int compare_ranks(const void *left, const void *right)
{
    const struct clv_merged_case *a = left, *b = right;

    if (a->family_rank != b->family_rank)
        return a->family_rank < b->family_rank ? -1 : 1;
    return (a->rank > b->rank) - (a->rank < b->rank);
}

/* Another release's cases follow those of their family that this one knows. */
static void put_in_order(struct clv_merged *run)
{
    json_t *families = clv_json_object(), *names = clv_json_object();

    for (size_t i = 0; i < run->catalogue->count; i++)
        rank(&(struct clv_merged_case){ 0 }, run->catalogue->cases[i].name, families, names);
    for (size_t i = 0; i < run->count; i++)
        rank(&run->cases[i], run->cases[i].name, families, names);
    if (run->count)
        qsort(run->cases, run->count, sizeof *run->cases, compare_ranks);
    for (size_t i = 0; i < run->count; i++)
        clv_put(run->places, run->cases[i].name, clv_json_count(i));
    json_decref(families);
    json_decref(names);
}

bool clv_merged_finish(struct clv_merged *run, bool needs_every_shard)
{
    if (run->shards.header && needs_every_shard)
        shards_note_missing(&run->shards, run->gaps);
    if (!run->shards.header)
        return clv_refuse("%s", clv_string_of(json_array_get(run->gaps, 0)));
    if (run->other &&
        !(clv_merged_finish(run->other, needs_every_shard) && clv_join_other_run(run)))
        return false;
    put_in_order(run);
    return fflush(run->spool) == 0 || cannot_spool();
}

void clv_merged_tell_gaps(const struct clv_merged *run)
{
    for (size_t i = 0; i < json_array_size(run->gaps); i++)
        clv_notice("%s", clv_string_of(json_array_get(run->gaps, i)));
}

bool clv_merged_replace(struct clv_merged *run, struct clv_merged_case *entry, const json_t *record)
{
    return record && store(run, entry, record, NULL);
}

void clv_merged_free(struct clv_merged *run)
{
    if (run->other)
        clv_merged_free(run->other);
    free(run->other);
    json_decref(run->bugs);
    clv_arena_free(&run->names);
    clv_case_list_destroy(run->catalogue);
    free(run->cases);
    shards_free(&run->shards);
    json_decref(run->gaps);
    json_decref(run->places);
    if (run->spool)
        fclose(run->spool);
}

json_t *clv_merged_record(struct clv_merged *run, const struct clv_merged_case *entry)
{
    char *line = clv_note_allocation(malloc(entry->length));
    int error = line ? clv_read_at(run->spool, entry->offset, line, entry->length) : 0;
    json_t *record =
        line && !error ? clv_note_allocation(json_loadb(line, entry->length, 0, NULL)) : NULL;

    run->read_error = error ? error : run->read_error;
    free(line);
    return record;
}

bool clv_merged_was_read(const struct clv_merged *run)
{
    errno = run->read_error;
    return !run->read_error || cannot_spool();
}

size_t clv_merged_family_end(const struct clv_merged *run, size_t first)
{
    size_t end = first;

    while (end < run->count && run->cases[end].family_rank == run->cases[first].family_rank)
        end++;
    return end;
}

void clv_merged_tally(const struct clv_merged *run, size_t first, size_t end,
                      size_t counts[CLV_FINAL_STATUS_COUNT])
{
    memset(counts, 0, CLV_FINAL_STATUS_COUNT * sizeof *counts);
    for (size_t i = first; i < end; i++)
        counts[run->cases[i].final_status]++;
}
