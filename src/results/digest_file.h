/* The file of --digests: an entry for each case and level, whose bytes are the engine's. Entries
 * are appended, and a later one replaces an earlier, so a run that is killed leaves a usable file.
 * Whatever is wrong with it costs only time. Reading and writing are for any thread. */
#ifndef CLV_RESULTS_DIGEST_FILE_H
#define CLV_RESULTS_DIGEST_FILE_H

#include "base/json.h"
#include "os/threads.h"
#include "results/files.h"

/* Zero is no file, and each call then does nothing. */
struct clv_digest_file {
    const char *path;
    struct clv_monitor monitor;
    struct clv_locked_file file; /* closed if it cannot be written */
    struct clv_text bytes;       /* all that it holds */
    json_t *offsets;             /* of the latest entries, by key */
    size_t live_size;            /* of those */
    bool is_full;
};

/* `path` may be NULL. The caller closes the file either way. */
bool clv_digest_file_open(struct clv_digest_file *file, const char *path);
void clv_digest_file_close(struct clv_digest_file *file);

/* `digests` is left empty if the file has none. */
void clv_digest_file_read(struct clv_digest_file *file, const char *name, uint32_t level,
                          struct clv_text *digests);
void clv_digest_file_write(struct clv_digest_file *file, const char *name, uint32_t level,
                           const struct clv_text *digests);

#endif
