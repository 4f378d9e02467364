/* Refusing a file, and saving one so that no earlier one is lost.
 *
 * From this room up, a function that deals with files gives a bool. With false it has set the
 * message, or memory is short. `what` is the kind of file, for that message. */
#ifndef CLV_RESULTS_FILES_H
#define CLV_RESULTS_FILES_H

#include "base/text.h"
#include "os/files.h"

static inline bool clv_refused(void)
{
    return false;
}

/* A macro, so that analysers see what comes back. */
#define clv_refuse(...) (clv_set_error(__VA_ARGS__), clv_refused())

/* The cause may quote the file, so it is given in plain ASCII. */
void clv_refuse_line(const char *path, uint64_t line, const char *format, va_list arguments)
    CLV_PRINTF(3, 0);

/* True for an `error` of 0; else "cannot ACTION the WHAT file PATH: ERROR; what to do". */
bool clv_check_file_error(const char *action, const char *what, const char *path, int error);

static inline clv_status clv_status_of_files(bool succeeded)
{
    return clv_take_shortage() ? clv_out_of_memory() : succeeded ? CLV_OK : CLV_EFILE;
}

/* For steps that are each tried whatever became of the others. An earlier failure becomes a notice.
 */
void clv_keep_last_failure(struct clv_failure *last, clv_status status);

/* Whether there is a plain file of that name, with something in it to lose. */
bool clv_has_content(const char *path);

/* Either may be NULL. */
bool clv_are_one_file(const char *a, const char *b);

/* For before a long run. `path` may be NULL. */
bool clv_can_be_saved(const char *what, const char *path);

/* Moves or copies it to PATH.1, or the first such name that is free, and gives a notice. */
bool clv_keep_earlier(const char *what, const char *path, bool moves);

/* Each replaces the file whole or not at all. The second keeps an earlier one that differs. */
bool clv_save(const char *what, const char *path, const struct clv_text *text);
bool clv_save_keeping_earlier(const char *what, const char *path, const struct clv_text *text);

#endif
