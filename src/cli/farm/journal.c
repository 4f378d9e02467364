#include "farm/journal.h"

static bool write_line(struct journal *journal, json_t *line)
{
    bool is_written = !journal->file->is_regular || results_file_write(journal->file, line);

    json_decref(line);
    return is_written;
}

bool journal_begin(struct journal *journal, const char *name)
{
    bool is_written = write_line(journal, need(json_pack("{ss}", JOURNAL_BEGIN, name)));

    journal->begun = is_written ? name : NULL;
    return is_written;
}

bool journal_progress(struct journal *journal, const json_t *progress)
{
    const json_t *building = json_object_get(progress, "building");
    json_t *last = json_array_get(building, json_array_size(building) - 1);

    if (last != journal->building && !json_equal(last, journal->building)) {
        json_decref(journal->building);
        journal->building = json_incref(last);
        if (!write_line(journal, need(json_pack("{sO?}", JOURNAL_BUILDING, last))))
            return false;
    }
    return results_file_sync(journal->file);
}

bool journal_let_go(struct journal *journal, const json_t *result)
{
    json_t *line;

    json_decref(journal->building);
    journal->building = NULL;
    if (!journal->begun)
        return true;
    line = need(json_pack("{ss}", JOURNAL_UNFINISHED, journal->begun));
    journal->begun = NULL;
    if (result)
        json_object_del(put(line, "result", json_deep_copy(result)), "case");
    return write_line(journal, line);
}

json_t *journal_held_result(const json_t *line)
{
    json_t *result = json_object_get(line, "result");
    json_t *record;

    if (!*text_at(result, "verdict"))
        return NULL;
    record = need(json_pack("{ss}", "case", text_at(line, JOURNAL_UNFINISHED)));
    json_object_update_missing(record, result);
    return record;
}
