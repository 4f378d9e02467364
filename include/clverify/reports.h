/* Results as text and JSON, a run's totals, and results files: merging, reports and comparing.
 *
 * A library built with CLVERIFY_SESSIONS off gives CLV_ENOTSUP for each status here. */
#ifndef CLVERIFY_REPORTS_H
#define CLVERIFY_REPORTS_H

#include <clverify/run.h>

CLV_BEGIN_DECLS

typedef enum clv_result_form {
    CLV_AS_TEXT = 1,      /* lines as the program shows them */
    CLV_AS_FULL_TEXT = 2, /* as it does with --verbose */
    CLV_AS_JSON = 3,      /* its line of a results file */
    CLV_AS_FULL_JSON = 4  /* that with the reproducers and the summary, and every digit */
} clv_result_form;

/* The text is for clv_free(). Any thread. */
CLV_API clv_status clv_result_write(char **text, const clv_result *result, uint32_t form);

/* From either form of JSON. The caller destroys the result. Any thread. */
CLV_API clv_status clv_result_read(const char *json, clv_result **result);

/* Given NULL, CLV_FINAL_UNCHECKED. Any thread. */
CLV_API clv_final_status clv_result_final_status(const clv_result *result);

/* 1 if it is from the earlier run that CLV_RESUME went on with. Any thread. */
CLV_API int clv_result_is_resumed(const clv_result *result);

/* With clv_options.implementation: the result of the driver's built-in on the same inputs, without
 * its mismatches; else NULL. Owned by the result. Any thread. */
CLV_API const clv_result *clv_result_built_in(const clv_result *result);

/* The totals of a run. */
typedef struct clv_summary {
    uint32_t size;
    /* The program's: 0 if nothing failed, 1 if a case did, 2 if one was not checked or a file not
     * written, 77 if every case was skipped. */
    uint32_t exit_status;
    uint64_t seed;
    uint64_t case_count; /* planned */
    uint64_t finished;   /* with those of an earlier run, whether or not they have been given yet */
    uint64_t failed;     /* with CLV_FINAL_FAILED */
    uint64_t unchecked;
    uint64_t input_count;
    const char *header;  /* the first line of its results file */
    const char *heading; /* lines on the device, and on what is run */
    const char *text;    /* lines with the totals, and the first failures */
    uint64_t left_out;   /* skipped, since the time was up */
    double seconds_left; /* an estimate */
} clv_summary;

/* So far. Owned by the run, and valid until the next call on it. A call on the context. */
CLV_API clv_status clv_run_summary(const clv_summary **summary, clv_run *run);

/* The probable bugs so far, as CLV_AS_TEXT or CLV_AS_JSON, for clv_free(). A call on the context.
 */
CLV_API clv_status clv_run_triage(char **text, clv_run *run, uint32_t form);

/* Lists the cases that a run with these patterns and options would try, and checks the files that
 * it would read. Needs no driver. Here and below, `options` and `hooks` may be NULL, and only the
 * log hook is called. The caller destroys the list. Any thread. */
CLV_API clv_status clv_case_list_create_planned(clv_case_list **list, const char *const *patterns,
                                                size_t pattern_count, const clv_options *options,
                                                const clv_hooks *hooks);

/* One run, read from its results file or from all its shards. Each call on one may come from any
 * thread, but only one at a time. */
typedef struct clv_results clv_results;

/* A folder stands for its files whose names end in .jsonl. Runs of one driver at different levels
 * are joined. A run with cases or shards missing is read all the same, and its summary says so. Of
 * the options, `waivers`, `baseline` and `flakes` judge the cases anew, and `write_baseline`,
 * `reproducers` and the reports are for clv_results_write(). The caller destroys the results. Any
 * thread. */
CLV_API clv_status clv_results_read(clv_results **results, const char *const *paths,
                                    size_t path_count, const clv_options *options,
                                    const clv_hooks *hooks);
CLV_API void clv_results_destroy(clv_results *results);

/* Writes each report, the baseline and the reproducers that the options named. Any thread. */
CLV_API clv_status clv_results_write(clv_results *results);

/* In catalogue order; NULL past the end. The caller destroys the result. Any thread. */
CLV_API clv_status clv_results_at(clv_results *results, size_t index, clv_result **result);

/* Owned by the results, and valid until the next call on them. Any thread. */
CLV_API clv_status clv_results_summary(const clv_summary **summary, clv_results *results);

/* The probable bugs, as CLV_AS_TEXT or CLV_AS_JSON, for clv_free(). Any thread. */
CLV_API clv_status clv_results_triage(char **text, clv_results *results, uint32_t form);

/* What changed between the last two of the runs, each a results file or a folder of shards, for
 * clv_free(). `exit_status` gets 1 if something got worse, else 2 if not all could be compared,
 * else 0. With `max_slowdown` above 0, a case whose time grew beyond that ratio got worse. Of the
 * options, `json` and `html` name files to write; the page has every run. Any thread. */
CLV_API clv_status clv_diff(char **text, uint32_t *exit_status, const char *const *paths,
                            size_t path_count, double max_slowdown, const clv_options *options,
                            const clv_hooks *hooks);

CLV_END_DECLS

#endif
