#include "results/writer.h"

#include <string.h>

static bool check(const struct clv_results_writer *writer, const char *action, int error)
{
    return clv_check_file_error(action, "results", writer->path, error);
}

static bool open_file(struct clv_results_writer *writer, const char *path)
{
    int error = clv_locked_file_open(&writer->file, path);

    writer->path = path;
    if (error == EWOULDBLOCK)
        return clv_refuse("another run is writing %s; wait for it, or give --results another file",
                          path);
    return check(writer, "create", error);
}

bool clv_writer_create(struct clv_results_writer *writer, const char *path)
{
    struct clv_locked_file earlier;
    bool is_open;

    if (!open_file(writer, path))
        return false;
    if (!clv_has_content(path))
        return true;
    earlier = writer->file;
    writer->file = (struct clv_locked_file){ 0 };
    is_open = clv_keep_earlier("results", path, true) && open_file(writer, path);
    clv_locked_file_close(&earlier);
    return is_open;
}

bool clv_writer_adopt(struct clv_results_writer *writer, const char *path)
{
    return open_file(writer, path) &&
           (writer->file.is_regular ||
            clv_refuse("--resume needs a plain file, which %s is not", path));
}

bool clv_writer_restart(struct clv_results_writer *writer, const struct clv_text *text)
{
    return !text->failed && check(writer, "rewrite",
                                  clv_locked_file_replace(&writer->file, writer->path,
                                                          clv_text_string(text), text->length));
}

bool clv_writer_add_line(struct clv_results_writer *writer, const struct clv_text *line)
{
    int error;

    if (!writer->file.is_open || line->failed)
        return !writer->file.is_open;
    if (writer->monitor)
        clv_lock(writer->monitor);
    error = clv_locked_file_append(&writer->file, line->chars, line->length);
    if (writer->monitor)
        clv_unlock(writer->monitor);
    return check(writer, "write", error);
}

bool clv_writer_close(struct clv_results_writer *writer)
{
    bool is_synced = check(writer, "write", clv_locked_file_sync(&writer->file));
    int error = clv_locked_file_close(&writer->file);

    return is_synced && check(writer, "write", error);
}

/* Returns once what was written would last through a power cut. */
static bool sync_file(struct clv_journal *journal)
{
    bool was_unsynced = journal->is_unsynced;

    journal->is_unsynced = false;
    return !was_unsynced ||
           check(journal->writer, "write", clv_locked_file_sync(&journal->writer->file));
}

bool clv_journal_add_case(struct clv_journal *journal, const json_t *record,
                          const struct clv_text *line)
{
    if (clv_verdict_of(record) == CLV_CANCELLED && !clv_journal_let_go(journal, NULL))
        return false;
    if (!strcmp(journal->begun, clv_string_at(record, "case")))
        *journal->begun = '\0';
    journal->was_skip = clv_verdict_of(record) == CLV_SKIP;
    journal->is_unsynced = true;
    return clv_writer_add_line(journal->writer, line);
}

/* Takes over `result`, which may be NULL. */
static bool add_to_journal(struct clv_journal *journal, const char *key, const char *name,
                           json_t *result)
{
    json_t *entry = json_pack("{ss?so*}", key, *name ? name : NULL, "result", result);
    struct clv_text line = clv_json_line(entry, CLV_FILE_DIGITS);
    bool is_written = clv_writer_add_line(journal->writer, &line);

    journal->is_unsynced = true;
    clv_text_free(&line);
    json_decref(entry);
    return is_written;
}

/* One sync serves a result and the next case's beginning; those of a row of skips can wait. */
bool clv_journal_begin(struct clv_journal *journal, const char *name)
{
    if (!journal->writer->file.is_regular || !strcmp(journal->begun, name))
        return true;
    if (!add_to_journal(journal, CLV_JOURNAL_BEGIN, name, NULL))
        return false;
    snprintf(journal->begun, sizeof journal->begun, "%s", name);
    return journal->was_skip || sync_file(journal);
}

bool clv_journal_progress(struct clv_journal *journal, const clv_progress *progress)
{
    const char *last =
        progress->building_count ? progress->building[progress->building_count - 1] : "";

    if (!journal->writer->file.is_regular || !strcmp(last, journal->building))
        return sync_file(journal);
    snprintf(journal->building, sizeof journal->building, "%s", last);
    return add_to_journal(journal, CLV_JOURNAL_BUILDING, last, NULL) && sync_file(journal);
}

bool clv_journal_let_go(struct clv_journal *journal, const json_t *record)
{
    json_t *result = *journal->begun && record ? clv_record_for_file(record) : NULL;
    bool is_written;

    json_object_del(result, "case");
    is_written =
        !*journal->begun || add_to_journal(journal, CLV_JOURNAL_UNFINISHED, journal->begun, result);
    journal->was_skip = clv_verdict_of(record) == CLV_SKIP;
    *journal->begun = *journal->building = '\0';
    return is_written;
}

json_t *clv_journal_held_result(const json_t *line)
{
    json_t *result = json_object_get(line, "result"), *record;

    if (!*clv_string_at(result, "verdict"))
        return NULL;
    record = json_pack("{ss}", "case", clv_string_at(line, CLV_JOURNAL_UNFINISHED));
    return clv_note_allocation(json_object_update_missing(record, result) == 0 ? record : NULL);
}
