/* CSV after RFC 4180: a row for each case. Columns may be appended, and never moved. */
#include "report/formats.h"
#include "report/wording.h"
#include "results/accuracy.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char heading[] = "case,verdict,expectation,inputs,exhaustive,mismatch_count,seconds,"
                              "rules,worst_ulp,bound_ulp,worst_input,contended,message,replay,"
                              "device,driver_version,label\r\n";

/* A spreadsheet would run such a cell, unless an apostrophe comes first. */
static bool looks_like_formula(const char *text)
{
    const char *start = text + strspn(text, " \t\r\n");

    return *text == '\t' || *text == '\r' || (*start && strchr("=+-@", *start));
}

static void write_text(FILE *out, const char *text, const char *after)
{
    bool is_quoted = text[strcspn(text, "\",;\t\r\n")];
    struct string plain;

    fputs(is_quoted ? "\"" : "", out);
    fputs(looks_like_formula(text) ? "'" : "", out);
    write_plain(string_open(&plain), text, "\t\r\n");
    for (const char *c = string_close(&plain); *c; c++) {
        if (*c == '"')
            putc_unlocked('"', out);
        putc_unlocked(*c, out);
    }
    free(plain.chars);
    fputs(is_quoted ? "\"" : "", out);
    fputs(after, out);
}

static void write_flag(FILE *out, const json_t *value)
{
    fputs(!value ? "," : json_is_true(value) ? "true," : "false,", out);
}

static void write_ulp(FILE *out, const json_t *value)
{
    if (value)
        fprintf(out, "%g", ulp_of(value));
    fputc(',', out);
}

static void write_row(FILE *out, const json_t *record, const json_t *header, const char *devices)
{
    const json_t *accuracy = json_object_get(record, "accuracy");
    char *worst_input = joined(json_object_get(accuracy, "input"), " ");
    char *rules = broken_rules(record);

    write_text(out, text_at(record, "case"), ",");
    write_text(out, text_at(record, "verdict"), ",");
    write_text(out, text_at(record, "expectation"), ",");
    fprintf(out, "%" PRIu64 ",", count_at(record, "inputs"));
    write_flag(out, json_object_get(record, "exhaustive"));
    fprintf(out, "%" PRIu64 ",%.3f,", count_at(record, "mismatch_count"),
            number_at(record, "seconds"));
    write_text(out, rules, ",");
    write_ulp(out, json_object_get(accuracy, "worst_ulp"));
    write_ulp(out, json_object_get(accuracy, "bound_ulp"));
    write_text(out, worst_input, ",");
    write_flag(out, json_object_get(record, "contended"));
    write_text(out, text_at(record, "message"), ",");
    write_text(out, first_replay(record), ",");
    write_text(out, devices, ",");
    write_text(out, text_at(header, "driver_version"), ",");
    write_text(out, text_at(header, "label"), "\r\n");
    free(worst_input);
    free(rules);
}

void write_csv(FILE *out, const struct merged *run)
{
    char *devices = device_names(run);
    json_t *record;

    fputs(heading, out);
    if (json_array_size(run->gaps)) {
        char *gaps = joined(run->gaps, "; ");

        record = need(json_pack("{ssssss}", "case", GAP_CASE, "verdict", "error", "message", gaps));
        write_row(out, record, run->shards.header, devices);
        json_decref(record);
        free(gaps);
    }
    for (size_t i = 0; i < run->count; i++) {
        record = merged_record(run, &run->cases[i]);
        write_row(out, record, run->shards.header, devices);
        json_decref(record);
    }
    free(devices);
}
