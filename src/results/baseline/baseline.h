/* A baseline: what each case is known to do, in deqp-runner's format. */
#ifndef CLV_RESULTS_BASELINE_BASELINE_H
#define CLV_RESULTS_BASELINE_BASELINE_H

#include "families/catalogue.h"
#include "results/baseline/entry.h"
#include "results/baseline/rows.h"

#define CLV_NO_COLUMN SIZE_MAX

struct clv_columns {
    size_t name, status, rule, width, extent;
    size_t count;       /* in the heading; 0 if there is none */
    uint64_t free_text; /* a bit for each column of remarks */
};

/* A line that names one of our cases. */
struct clv_baseline_line {
    uint32_t number;
    size_t place;
    struct clv_columns columns;
    struct clv_text text; /* what it alone says, as clv_entry_text() gives it */
    uint64_t rules;       /* a bit for each that it names, */
    uint32_t widths;      /* and all their widths */
};

/* Zeros are a baseline with no file. */
struct clv_baseline {
    struct clv_baseline_entry
        *entries; /* by place in the catalogue, as far as the last that it names */
    size_t entry_count;
    struct clv_baseline_line *lines;
    size_t line_count;
    struct clv_columns last_columns;
    char last_separator;
};

/* Beside the catalogue's cases, a baseline may name the closing of the device, and any custom case.
 * Gives false for any other name. */
bool clv_baseline_place(clv_case_list *catalogue, const char *name, size_t *place);

/* An empty one if the baseline does not name the case. */
const struct clv_baseline_entry *clv_baseline_entry_at(const struct clv_baseline *baseline,
                                                       size_t place);

/* The caller frees the baseline either way. */
bool clv_baseline_parse(struct clv_baseline *baseline, clv_case_list *catalogue,
                        const struct clv_text_file *file);
void clv_baseline_free(struct clv_baseline *baseline);

/* What a case's lines should become. */
struct clv_correction {
    struct clv_baseline_entry entry; /* with no status, they stay */
    struct clv_text reason;          /* for a line that goes at the end */
};

/* The file that `earlier` was read from, with the corrections, one for each case of the
 * catalogue. Every other line
 * keeps its bytes.  */
struct clv_text clv_baseline_text(const struct clv_baseline *earlier,
                                  const struct clv_text_file *file, const clv_case_list *catalogue,
                                  const struct clv_correction *corrections);

/* Holding a run to its baseline and flakes, and writing the next baseline. */

struct clv_expectations {
    const clv_options *options;
    clv_case_list *catalogue;
    struct clv_text_file file;
    struct clv_baseline baseline;
    struct clv_correction *corrections; /* by place */
    size_t correction_count;
};

/* The caller frees the expectations either way. */
bool clv_expectations_load(struct clv_expectations *expectations, const clv_options *options,
                           clv_case_list *catalogue);
void clv_expectations_free(struct clv_expectations *expectations);

/* Gives a case's record its "expectation", "surprise" and "caveat", in place of any that it had. */
void clv_expectations_judge(struct clv_expectations *expectations, const json_t *header,
                            json_t *record);

/* Gives each new line the title of the first bug that has its case, as its reason. */
void clv_expectations_explain(struct clv_expectations *expectations, const json_t *bugs);

/* Writes options.write_baseline, if any. Refuses part of a run, which would make a baseline that
 * only looks whole. */
bool clv_expectations_save(struct clv_expectations *expectations, bool is_whole_run);

#endif
