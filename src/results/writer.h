/* Writing a results file. Whatever goes wrong, it holds whole lines only. Each call does nothing if
 * no file is open.
 *
 * Its journal is the lines that say what was under way, so that a resumed run can tell what took a
 * machine down. They reach the disk before the driver is called. */
#ifndef CLV_RESULTS_WRITER_H
#define CLV_RESULTS_WRITER_H

#include "engine/case.h"
#include "os/threads.h"
#include "results/files.h"
#include "results/record.h"

#define CLV_JOURNAL_BEGIN "begin"
#define CLV_JOURNAL_BUILDING "building"
#define CLV_JOURNAL_UNFINISHED "unfinished"

struct clv_results_writer {
    const char *path;
    struct clv_locked_file file;
    struct clv_monitor *monitor; /* NULL, or guards the file while several threads have journals */
};

/* One for each worker. */
struct clv_journal {
    struct clv_results_writer *writer;
    bool is_unsynced;
    bool was_skip;                /* the latest case */
    char begun[CLV_NAME_SIZE];    /* the case that has begun and not ended, or "" */
    char building[CLV_NAME_SIZE]; /* the last of the cases being built, or "" */
};

/* An earlier file of that name is set aside, unless another run is writing it. */
bool clv_writer_create(struct clv_results_writer *writer, const char *path);

/* Takes over an earlier file, if there is one and no other run is writing it, and changes nothing
 * until clv_writer_restart() makes `text` its whole content. */
bool clv_writer_adopt(struct clv_results_writer *writer, const char *path);
bool clv_writer_restart(struct clv_results_writer *writer, const struct clv_text *text);

bool clv_writer_add_line(struct clv_results_writer *writer, const struct clv_text *line);
bool clv_writer_close(struct clv_results_writer *writer);

bool clv_journal_begin(struct clv_journal *journal, const char *name);
bool clv_journal_progress(struct clv_journal *journal, const clv_progress *progress);
bool clv_journal_add_case(struct clv_journal *journal, const json_t *record,
                          const struct clv_text *line);

/* The run lets go of the begun case, if any, in good order. `record` is NULL, or one that is final
 * but cannot be written yet. */
bool clv_journal_let_go(struct clv_journal *journal, const json_t *record);

/* The record that such a line holds, for json_decref(), or NULL. */
json_t *clv_journal_held_result(const json_t *line);

#endif
