#include "results/merged.h"

#include "results/plain.h"
#include "results/record.h"
#include "results/replay.h"
#include "results/standing.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *temporary_folder(void)
{
    const char *folder = getenv("TMPDIR");

    return folder && *folder ? folder : "/tmp";
}

static bool cannot_spool(void)
{
    return complain("cannot use a temporary file in %s: %s; set TMPDIR to a folder with room",
                    temporary_folder(), strerror(errno));
}

bool merged_start(struct merged *run)
{
    char path[PATH_MAX];
    int descriptor;

    *run = (struct merged){ .gaps = need(json_array()), .places = need(json_object()) };
    shards_start(&run->shards);
    snprintf(path, sizeof path, "%s/clverify-XXXXXX", temporary_folder());
    descriptor = mkstemp(path);
    if (descriptor < 0)
        return cannot_spool();
    unlink(path);
    run->spool = need(fdopen(descriptor, "w"));
    return true;
}

const struct merged_case *merged_find(const struct merged *run, const char *name)
{
    return json_object_get(run->places, name) ? &run->cases[count_at(run->places, name)] : NULL;
}

static bool spool(struct merged *run, struct merged_case *entry,
                  const struct results_reader *reader)
{
    char *revised = run->revise || reader->is_upgraded ? json_line(reader->record) : NULL;
    const char *line = revised ? revised : strchr(reader->line, '{');
    bool is_written;

    entry->offset = run->spooled;
    entry->length = strlen(line);
    run->spooled += (off_t)entry->length;
    is_written = fputs(line, run->spool) != EOF || cannot_spool();
    free(revised);
    return is_written;
}

/* Gives the case's entry, or NULL if it has one that this line may not replace. */
static struct merged_case *make_entry(struct merged *run, const struct results_reader *reader)
{
    const char *name = text_at(reader->record, "case");
    struct merged_case *earlier = (struct merged_case *)merged_find(run, name);
    struct merged_case entry = { .file = json_array_size(run->shards.files) - 1 };

    if (!earlier) {
        entry.name = need(strdup(name));
        put(run->places, name, count_value(run->count));
        run->cases = append(run->cases, &run->count, &entry, sizeof entry);
        return &run->cases[run->count - 1];
    }
    if (earlier->file == entry.file && earlier->verdict == CLV_CANCELLED) /* it had no result */
        return earlier;
    complain("%s, line %" PRIu64 ": the case %s is doubled; it already has a result in %s",
             reader->name, reader->line_number, name,
             text_of(json_array_get(run->shards.files, earlier->file)));
    return NULL;
}

static bool add_case(struct merged *run, const struct results_reader *reader)
{
    json_t *record = reader->record;
    struct merged_case *entry;

    /* Each shard closes the device, and the first that was lost there stands for them all. */
    if (is_closing(record) && merged_find(run, CLOSING_CASE))
        return true;
    entry = make_entry(run, reader);
    if (!entry)
        return false;
    if (run->revise)
        run->revise(run->user, record);
    entry->verdict = verdict_of(record);
    entry->standing = standing_of(record);
    entry->seconds = number_at(record, "seconds");
    entry->has_accuracy = json_is_object(json_object_get(record, "accuracy"));
    entry->has_outcomes = json_array_size(json_object_get(record, "outcomes"));
    return spool(run, entry, reader);
}

static void note_incomplete(struct merged *run, const struct results_reader *reader,
                            uint64_t finished, uint64_t planned)
{
    struct string command;

    fputs("clverify run", string_open(&command));
    write_arguments(command.file, reader->header, true);
    fputs(" --results", command.file);
    write_word(command.file, reader->name);
    push_sentence(run->gaps,
                  "%s is incomplete: it has %" PRIu64 " of its %" PRIu64
                  " cases%s; finish it with: %s --resume",
                  reader->name, finished, planned,
                  reader->is_torn ? ", and its last line is torn" : "", string_close(&command));
    free(command.chars);
}

/* Looks over the cases from `first` on, which are one file's. */
static bool check_count(struct merged *run, const struct results_reader *reader, size_t first)
{
    uint64_t planned = count_at(reader->header, "case_count");
    bool stops = json_object_get(json_object_get(reader->header, "options"), "stop-at-failure");
    bool has_stopped = false;
    uint64_t count = 0, finished = 0;

    for (size_t i = first; i < run->count; i++) {
        bool is_planned = strcmp(run->cases[i].name, CLOSING_CASE) != 0;

        count += is_planned;
        finished += is_planned && run->cases[i].verdict != CLV_CANCELLED;
        has_stopped |= stops && is_planned && run->cases[i].standing == STANDING_FAILED;
    }
    if (count > planned)
        return complain("%s has %" PRIu64 " cases, and its header plans only %" PRIu64,
                        reader->name, count, planned);
    if (finished < planned && !has_stopped)
        note_incomplete(run, reader, finished, planned);
    return true;
}

bool merged_add(struct merged *run, struct results_reader *reader)
{
    size_t first = run->count;

    if (!reader->header) {
        push_sentence(run->gaps, "%s is incomplete: it %s", reader->name,
                      reader->is_torn ? "ends within its first line" : "is empty");
        return true;
    }
    if (!shards_add(&run->shards, reader->name, reader->header))
        return false;
    for (const json_t *record; (record = results_reader_next(reader));)
        if (json_object_get(record, "case") && !add_case(run, reader))
            return false;
    return !reader->has_failed && check_count(run, reader, first);
}

static bool add_file(struct merged *run, const char *path)
{
    struct results_reader reader;
    bool is_added = results_reader_open(&reader, path) && merged_add(run, &reader);

    return results_reader_close(&reader) && is_added;
}

static int is_results_name(const struct dirent *entry)
{
    const char *ending = strrchr(entry->d_name, '.');

    return *entry->d_name != '.' && ending && !strcmp(ending, ".jsonl");
}

static bool add_folder(struct merged *run, const char *folder)
{
    struct dirent **entries;
    int count = scandir(folder, &entries, is_results_name, alphasort);
    bool is_added = count > 0;

    if (count < 0)
        return complain("cannot read the folder %s: %s", folder, strerror(errno));
    if (!count)
        complain("the folder %s has no file whose name ends in .jsonl", folder);
    for (int i = 0; i < count; i++) {
        struct string path;

        fprintf(string_open(&path), "%s/%s", folder, entries[i]->d_name);
        string_close(&path);
        is_added = is_added && add_file(run, path.chars);
        free(path.chars);
        free(entries[i]);
    }
    free((void *)entries);
    return is_added;
}

bool merged_add_path(struct merged *run, const char *path)
{
    struct stat status;

    return stat(path, &status) == 0 && S_ISDIR(status.st_mode) ? add_folder(run, path)
                                                               : add_file(run, path);
}

/* The number under the first `length` bytes of `name`; a key that is new gets the next one. */
static size_t rank_of(json_t *ranks, const char *name, size_t length)
{
    char *key = need(strndup(name, length));
    size_t rank = json_object_size(ranks);

    if (json_object_get(ranks, key))
        rank = (size_t)count_at(ranks, key);
    else
        put(ranks, key, count_value(rank));
    free(key);
    return rank;
}

static void rank(struct merged_case *entry, const char *name, json_t *families, json_t *names)
{
    entry->family_rank = rank_of(families, name, strcspn(name, "."));
    entry->rank = rank_of(names, name, strlen(name));
}

static int compare_ranks(const void *left, const void *right)
{
    const struct merged_case *a = left, *b = right;

    if (a->family_rank != b->family_rank)
        return a->family_rank < b->family_rank ? -1 : 1;
    return (a->rank > b->rank) - (a->rank < b->rank);
}

/* Another release's cases follow those of their family that this one knows. */
static bool put_in_order(struct merged *run)
{
    json_t *families, *names;
    clv_case_list *known;

    if (!succeeded(clv_case_list_create(&known, NULL, 0)))
        return false;
    families = need(json_object());
    names = need(json_object());
    for (size_t i = 0; i < clv_case_list_count(known); i++)
        rank(&(struct merged_case){ 0 }, clv_case_list_name(known, i), families, names);
    for (size_t i = 0; i < run->count; i++)
        rank(&run->cases[i], run->cases[i].name, families, names);
    if (run->count)
        qsort(run->cases, run->count, sizeof *run->cases, compare_ranks);
    for (size_t i = 0; i < run->count; i++)
        put(run->places, run->cases[i].name, count_value(i));
    json_decref(families);
    json_decref(names);
    clv_case_list_destroy(known);
    return true;
}

bool merged_finish(struct merged *run, bool needs_every_shard)
{
    if (run->shards.header && needs_every_shard)
        shards_note_missing(&run->shards, run->gaps);
    for (size_t i = 0; i < json_array_size(run->gaps); i++)
        complain("%s", text_of(json_array_get(run->gaps, i)));
    return run->shards.header && (fflush(run->spool) == 0 || cannot_spool()) && put_in_order(run);
}

void merged_free(struct merged *run)
{
    for (size_t i = 0; i < run->count; i++)
        free(run->cases[i].name);
    free(run->cases);
    shards_free(&run->shards);
    json_decref(run->gaps);
    json_decref(run->places);
    if (run->spool)
        fclose(run->spool);
}

json_t *merged_record(const struct merged *run, const struct merged_case *entry)
{
    char *line = need(malloc(entry->length));
    json_t *record;

    if (pread(fileno(run->spool), line, entry->length, entry->offset) != (ssize_t)entry->length) {
        cannot_spool();
        _Exit(EXIT_TROUBLE);
    }
    record = need(json_loadb(line, entry->length, 0, NULL));
    free(line);
    return record;
}

size_t merged_family_end(const struct merged *run, size_t first)
{
    size_t end = first;

    while (end < run->count && run->cases[end].family_rank == run->cases[first].family_rank)
        end++;
    return end;
}

void merged_tally(const struct merged *run, size_t first, size_t end, size_t counts[STANDING_COUNT])
{
    memset(counts, 0, STANDING_COUNT * sizeof *counts);
    for (size_t i = first; i < end; i++)
        counts[run->cases[i].standing]++;
}
