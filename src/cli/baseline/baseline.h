/* A baseline: what each case is known to do, in deqp-runner's format. */
#ifndef CLI_BASELINE_BASELINE_H
#define CLI_BASELINE_BASELINE_H

#include "baseline/claim.h"
#include "baseline/typed_file.h"
#include "catalogue.h"

#define NO_COLUMN SIZE_MAX

struct columns {
    size_t name, status, rule, width, extent;
    size_t count;       /* in the heading; 0 if there is none */
    uint64_t free_text; /* a bit for each column of remarks */
};

/* A line that names one of our cases. */
struct baseline_line {
    uint32_t number;
    size_t place;
    struct columns columns;
    char *claim;     /* what it alone claims, as claim_text() gives it */
    uint64_t rules;  /* a bit for each that it names, */
    uint32_t widths; /* and all their widths */
};

/* Zeros are a baseline with no file. */
struct baseline {
    struct claim *claims; /* by place; see baseline_place() */
    size_t claim_count;
    struct baseline_line *lines;
    size_t line_count;
    struct columns last_columns;
    char last_separator;
};

/* A baseline may name the closing of the device too, whose place follows the catalogue's. Gives
 * false for any other name. */
bool baseline_place(const struct catalogue *catalogue, const char *name, size_t *place);
const char *baseline_name(const struct catalogue *catalogue, size_t place);

/* Complains about a bad file. The caller frees the baseline either way. */
bool baseline_parse(struct baseline *baseline, const struct catalogue *catalogue,
                    const struct typed_file *file);
void baseline_free(struct baseline *baseline);

/* What a case's lines should become. */
struct correction {
    struct claim claim; /* with no status, they stay */
    char *reason;       /* for a line that goes at the end */
};

/* The file that `earlier` was read from, with the corrections, which are by place. Every other line
 * keeps its bytes. The caller frees the text's chars. */
struct string baseline_text(const struct baseline *earlier, const struct typed_file *file,
                            const struct catalogue *catalogue,
                            const struct correction *corrections);

#endif
