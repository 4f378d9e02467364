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
    writer->is_unsynced = writer->file.is_open;
    return !writer->file.is_open ||
           (!line->failed &&
            check(writer, "write",
                  clv_locked_file_append(&writer->file, line->chars, line->length)));
}

/* Returns once what was written would last through a power cut. */
static bool sync_file(struct clv_results_writer *writer)
{
    bool was_unsynced = writer->is_unsynced;

    writer->is_unsynced = false;
    return !was_unsynced || check(writer, "write", clv_locked_file_sync(&writer->file));
}

bool clv_writer_add_case(struct clv_results_writer *writer, const json_t *record,
                         const struct clv_text *line)
{
    if (clv_verdict_of(record) == CLV_CANCELLED && !clv_journal_let_go(writer, NULL))
        return false;
    if (!strcmp(writer->begun, clv_string_at(record, "case")))
        *writer->begun = '\0';
    writer->was_skip = clv_verdict_of(record) == CLV_SKIP;
    return clv_writer_add_line(writer, line);
}

bool clv_writer_close(struct clv_results_writer *writer)
{
    bool is_synced = clv_journal_let_go(writer, NULL) && sync_file(writer);
    int error = clv_locked_file_close(&writer->file);

    return is_synced && check(writer, "write", error);
}

/* Takes over `result`, which may be NULL. */
static bool add_to_journal(struct clv_results_writer *writer, const char *key, const char *name,
                           json_t *result)
{
    json_t *entry = json_pack("{ss?so*}", key, *name ? name : NULL, "result", result);
    struct clv_text line = clv_json_line(entry, CLV_FILE_DIGITS);
    bool is_written = clv_writer_add_line(writer, &line);

    clv_text_free(&line);
    json_decref(entry);
    return is_written;
}

/* One sync serves a result and the next case's beginning; those of a row of skips can wait. */
bool clv_journal_begin(struct clv_results_writer *writer, const char *name)
{
    if (!writer->file.is_regular || !strcmp(writer->begun, name))
        return true;
    if (!add_to_journal(writer, CLV_JOURNAL_BEGIN, name, NULL))
        return false;
    snprintf(writer->begun, sizeof writer->begun, "%s", name);
    return writer->was_skip || sync_file(writer);
}

bool clv_journal_progress(struct clv_results_writer *writer, const clv_progress *progress)
{
    const char *last =
        progress->building_count ? progress->building[progress->building_count - 1] : "";

    if (!writer->file.is_regular || !strcmp(last, writer->building))
        return sync_file(writer);
    snprintf(writer->building, sizeof writer->building, "%s", last);
    return add_to_journal(writer, CLV_JOURNAL_BUILDING, last, NULL) && sync_file(writer);
}

bool clv_journal_let_go(struct clv_results_writer *writer, const json_t *record)
{
    json_t *result = *writer->begun && record ? clv_record_for_file(record) : NULL;
    bool is_written;

    json_object_del(result, "case");
    is_written =
        !*writer->begun || add_to_journal(writer, CLV_JOURNAL_UNFINISHED, writer->begun, result);
    *writer->begun = *writer->building = '\0';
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
