/* The libFuzzer target. The first byte chooses a parser, and the rest is its input. */
#include "cli/cts/cts.h"
#include "report/bugs.h"
#include "report/diff.h"
#include "results/baseline/baseline.h"
#include "results/baseline/case_lists.h"
#include "triage/triage.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { MOST_WORDS = 32 };

static void require(bool condition)
{
    if (!condition)
        abort();
}

/* Zeros part the files, as shards of one run. */
static bool read_run(struct clv_merged *run, const char *bytes, size_t size)
{
    bool is_read = clv_merged_start(run);

    for (size_t start = 0, length; is_read && start < size; start += length + 1) {
        struct clv_results_reader reader;

        length = strnlen(bytes + start, size - start);
        if (start + length + 1 < size && !bytes[start + length + 1])
            length = size - start; /* but a run of them is what a power cut leaves */
        is_read = clv_results_reader_start(&reader, "fuzz",
                                           fmemopen((void *)(bytes + start), length, "r")) &&
                  clv_merged_add(run, &reader);
        is_read &= clv_results_reader_close(&reader);
    }
    return is_read && clv_merged_finish(run, true);
}

static void write_everything(struct clv_merged *run)
{
    static void (*const writers[])(struct clv_text *, struct clv_merged *) = {
        clv_write_cts_json, clv_write_junit,    clv_write_html,
        clv_write_csv,      clv_write_markdown, clv_write_bugs_json
    };
    struct clv_merged twice[] = { *run, *run };
    struct clv_comparison comparison = { twice, 2, .max_slowdown = 1 };
    struct clv_text text = { 0 };

    for (size_t i = 0; i < CLV_COUNT_OF(writers); i++) {
        json_t *parsed;

        writers[i](&text, run);
        parsed = i ? json_stringn(clv_text_string(&text), text.length) /* it is UTF-8 */
                   : json_loads(text.chars, 0, NULL);
        require(parsed);
        json_decref(parsed);
        clv_text_clear(&text);
    }
    clv_compare_runs(&text, &comparison);
    require(comparison.status != CLV_EXIT_FAILED);
    clv_write_comparison_html(&text, &comparison);
    clv_write_comparison_json(&text, &comparison);
    json_decref(comparison.changes);
    clv_text_free(&text);
    for (size_t i = 0; i < run->count; i++) {
        json_t *record = clv_merged_record(run, &run->cases[i]);
        clv_result *result;

        require(clv_result_of(record, &result) == CLV_OK);
        clv_result_destroy(result);
        json_decref(record);
    }
}

static void list_bugs(struct clv_merged *run)
{
    struct clv_triage triage = { .catalogue = run->catalogue };

    for (size_t i = 0; i < run->count; i++) {
        json_t *record = clv_merged_record(run, &run->cases[i]);

        clv_triage_add(&triage, run->shards.header, record);
        json_decref(record);
    }
    run->bugs = clv_list_bugs(&triage, run->shards.header);
    clv_triage_free(&triage);
}

static void fuzz_results(const char *bytes, size_t size)
{
    struct clv_merged run;

    if (read_run(&run, bytes, size)) {
        list_bugs(&run);
        write_everything(&run);
    }
    clv_merged_free(&run);
}

/* A word a line, for each of the suite's programs, and for the flags of `run` and their values. */
static void fuzz_command_line(const char *bytes, size_t size)
{
    static const char *const suites[] = { "conversions", "bruteforce", "atomics" };
    char *text = strndup(bytes, size), *words[MOST_WORDS + 2] = { "run" }, *rest;
    struct arguments arguments;
    int count = 0;

    while (count < MOST_WORDS && (words[count + 1] = strtok_r(count ? NULL : text, "\n", &rest)))
        count++;
    for (size_t i = 0; i < CLV_COUNT_OF(suites); i++) {
        struct cts_args args;

        cts_args_parse(&args, find_cts_suite(suites[i]), words[1], count, words + 1);
        cts_args_free(&args);
    }
    parse_arguments(&arguments, count + 1, words, NULL);
    clv_flags_destroy(arguments.flags);
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const struct clv_text_file file = { "fuzz", (const char *)data + 1, size - 1 };
    static clv_case_list *catalogue;
    struct clv_baseline baseline;
    int kind = size ? data[0] : 0;

    require(catalogue || clv_catalogue_create(&catalogue, NULL) == CLV_OK);
    if (kind == 'R')
        fuzz_results(file.bytes, file.size);
    if (kind == 'A')
        fuzz_command_line(file.bytes, file.size);
    if (kind == 'C' || kind == 'E')
        clv_read_case_list(catalogue, kind == 'C' ? CLV_SELECTED : CLV_SKIPPED, &file);
    if (kind == 'B') {
        clv_baseline_parse(&baseline, catalogue, &file);
        clv_baseline_free(&baseline);
    }
    clv_tell_notices(NULL);
    clv_take_shortage();
    return 0;
}
