/* Results as text and as JSON, results files, reports and comparisons. None of it needs a driver,
 * and all of it gives CLV_ENOTSUP in a build without CLVERIFY_SESSIONS. Of a call's `hooks`, which
 * may be NULL, only `log` is called. */
#ifndef CLVERIFY_REPORTS_H
#define CLVERIFY_REPORTS_H

#include <clverify/run.h>

CLV_BEGIN_DECLS

typedef enum clv_format {
    CLV_FORMAT_TEXT = 1,      /* as the program shows it: the first mismatch under each rule */
    CLV_FORMAT_FULL_TEXT = 2, /* as with --verbose */
    CLV_FORMAT_JSON = 3,      /* its line in a results file */
    CLV_FORMAT_FULL_JSON = 4  /* with every digit, the summaries and the reproducers' sources */
} clv_format;

/* `format` is a clv_format. The caller destroys the text. Any thread. */
CLV_API clv_status clv_result_format(const clv_result *result, uint32_t format, char **text);
CLV_API void clv_text_destroy(char *text);

/* Reads either kind of JSON back. The caller destroys the result. Any thread. */
CLV_API clv_status clv_result_parse(const char *json, clv_result **result);

/* The results of one run, in catalogue order. Each call on one may come from any thread, but only
 * one at a time. */
typedef struct clv_results clv_results;

/* Reads a results file, or the shards of a run; a folder stands for its *.jsonl files. What is
 * missing is no error, but is logged, and makes the summary's exit status 2. Of `options`, which may
 * be NULL, it takes `baseline` and `flakes` in place of the run's own, and the files for
 * clv_results_write(). The caller destroys the results. */
CLV_API clv_status clv_results_read(clv_results **results, const char *const *paths, size_t path_count, const clv_options *options, const clv_hooks *hooks);
CLV_API void clv_results_destroy(clv_results *results);

/* Writes `junit`, `html`, `csv`, `cts_json` and `write_baseline`. One that fails stops no other. */
CLV_API clv_status clv_results_write(clv_results *results, const clv_hooks *hooks);

CLV_API size_t clv_results_count(const clv_results *results);

/* The caller destroys the result. */
CLV_API clv_status clv_results_at(const clv_results *results, size_t index, clv_result **result);

/* These two are owned by the results. The header is the first file's first line, as JSON. */
CLV_API const clv_summary *clv_results_summary(const clv_results *results);
CLV_API const char *clv_results_header(const clv_results *results);

/* Tells what changed between two runs, each a results file or a folder of shards. The exit status
 * is that of `clverify diff`. The caller destroys the text. Any thread. */
CLV_API clv_status clv_diff(const char *old_path, const char *new_path, const clv_hooks *hooks, uint32_t *exit_status, char **text);

CLV_END_DECLS

#endif
