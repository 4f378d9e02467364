/* The libFuzzer target. The first byte chooses a parser, and the rest is its input. */
#include "cli/baseline/baseline.h"
#include "cli/baseline/case_lists.h"
#include "cli/cts/order.h"
#include "cli/diff/diff.h"
#include "cli/report/formats.h"
#include "cli/request.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { MOST_WORDS = 32 };

static struct catalogue catalogue;

static void require(bool condition)
{
    if (!condition)
        abort();
}

/* Zeros part the files, as shards of one run. */
static bool read_run(struct merged *run, const char *bytes, size_t size)
{
    bool is_read = merged_start(run);

    for (size_t start = 0, length; is_read && start < size; start += length + 1) {
        struct results_reader reader;

        length = strnlen(bytes + start, size - start);
        if (start + length + 1 < size && !bytes[start + length + 1])
            length = size - start; /* but a run of them is what a power cut leaves */
        is_read = results_reader_open_memory(&reader, "fuzz", bytes + start, length) &&
                  merged_add(run, &reader);
        require(reader.whole_length <= length);
        is_read &= results_reader_close(&reader);
    }
    return is_read && merged_finish(run, true);
}

static void write_everything(const struct merged *run)
{
    struct string text;

    for (size_t i = 0; i < REPORT_FORMAT_COUNT; i++) {
        json_t *parsed = NULL;

        report_formats[i].write(string_open(&text), run);
        string_close(&text);
        if (report_formats[i].write == write_cts_json)
            require((parsed = json_loads(text.chars, 0, NULL)));
        else
            require((parsed = json_stringn(text.chars, text.length))); /* it is UTF-8 */
        json_decref(parsed);
        free(text.chars);
    }
    require(show_differences(string_open(&text), run, run) != EXIT_FAILED);
    free(string_close(&text));
}

static void fuzz_results(const char *bytes, size_t size)
{
    struct merged run;

    if (read_run(&run, bytes, size))
        write_everything(&run);
    merged_free(&run);
}

/* A word a line, for the flags of `run` and their values, and for each of the suite's programs. */
static void fuzz_command_line(const char *bytes, size_t size)
{
    static const char *const suites[] = { "conversions", "bruteforce", "atomics" };
    char *text = need(strndup(bytes, size));
    char *words[MOST_WORDS], *rest;
    struct request request;
    int count = 0;

    while (count < MOST_WORDS && (words[count] = strtok_r(count ? NULL : text, "\n", &rest)))
        count++;
    request_parse(&request, count, words);
    request_free(&request);
    for (size_t i = 0; i < COUNT_OF(suites); i++) {
        struct cts_order order;

        cts_order_parse(&order, find_cts_suite(suites[i]), count ? words[0] : NULL, count, words);
        cts_order_free(&order);
    }
    free(text);
}

static void fuzz_baseline(const char *bytes, size_t size)
{
    struct baseline baseline;

    baseline_parse(&baseline, &catalogue, &(struct typed_file){ "fuzz", bytes, size });
    baseline_free(&baseline);
}

static void fuzz_list(case_list_reader *reader, const char *bytes, size_t size)
{
    uint32_t *lines = catalogue_table(&catalogue, sizeof *lines);

    reader(lines, &catalogue, &(struct typed_file){ "fuzz", bytes, size });
    free(lines);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *bytes = (const char *)data + 1;

    require(catalogue.list || catalogue_open(&catalogue));
    switch (size ? data[0] : 0) {
    case 'R':
        fuzz_results(bytes, size - 1);
        break;
    case 'A':
        fuzz_command_line(bytes, size - 1);
        break;
    case 'B':
        fuzz_baseline(bytes, size - 1);
        break;
    case 'C':
        fuzz_list(read_case_list, bytes, size - 1);
        break;
    case 'E':
        fuzz_list(read_expression_list, bytes, size - 1);
        break;
    default:
        break;
    }
    return 0;
}
