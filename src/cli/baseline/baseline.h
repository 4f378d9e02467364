/* A baseline: what each case is known to do, in deqp-runner's format. */
#ifndef CLI_BASELINE_BASELINE_H
#define CLI_BASELINE_BASELINE_H

#include "baseline/claim.h"
#include "baseline/typed_file.h"
#include "catalogue.h"

/* A line of the file, so that it can be written again with its reasons. */
struct baseline_line {
    bool has_case;
    size_t place;
    char *remark; /* the comment beside the case, or else the whole line */
};

/* Zeros are a baseline with no file. */
struct baseline {
    struct claim *claims; /* by place */
    struct baseline_line *lines;
    size_t line_count;
};

/* Complains about a bad file. The caller frees the baseline either way. */
bool baseline_parse(struct baseline *baseline, const struct catalogue *catalogue,
                    const struct typed_file *file);
void baseline_free(struct baseline *baseline);

/* The file of `claims`, for free(), with the order and the comments of `earlier`. A case that is
 * new to it, or has a new status, goes at the end under its entry in `reasons`. */
char *baseline_text(const struct baseline *earlier, const struct catalogue *catalogue,
                    const struct claim *claims, char *const *reasons);

#endif
