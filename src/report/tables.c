/* CSV after RFC 4180: a row for each case. Columns may be appended, and never moved. */
#include "report/reports.h"

#include <inttypes.h>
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

static void write_text(struct clv_text *out, const char *text, const char *after)
{
    bool is_quoted = text[strcspn(text, "\",;\t\r\n")];
    struct clv_text plain = { 0 };

    clv_text_put(out, is_quoted ? "\"" : "");
    clv_text_put(out, looks_like_formula(text) ? "'" : "");
    clv_text_add_plain(&plain, text, "\t\r\n");
    for (const char *c = clv_text_string(&plain); *c; c++) {
        if (*c == '"')
            clv_text_add_char(out, '"');
        clv_text_add_char(out, *c);
    }
    clv_text_free(&plain);
    clv_text_put(out, is_quoted ? "\"" : "");
    clv_text_put(out, after);
}

static void write_flag(struct clv_text *out, const json_t *value)
{
    clv_text_put(out, !value ? "," : json_is_true(value) ? "true," : "false,");
}

static void write_ulp(struct clv_text *out, const json_t *value)
{
    if (value)
        clv_text_add(out, "%g", clv_ulp_of(value));
    clv_text_add_char(out, ',');
}

static void write_row(struct clv_text *out, const json_t *record, const json_t *header,
                      const char *devices)
{
    const json_t *accuracy = json_object_get(record, "accuracy");
    struct clv_text worst_input = clv_joined(json_object_get(accuracy, "input"), " ");
    struct clv_text rules = clv_broken_rules(record);

    write_text(out, clv_string_at(record, "case"), ",");
    write_text(out, clv_string_at(record, "verdict"), ",");
    write_text(out, clv_string_at(record, "expectation"), ",");
    clv_text_add(out, "%" PRIu64 ",", clv_count_at(record, "inputs"));
    write_flag(out, json_object_get(record, "exhaustive"));
    clv_text_add(out, "%" PRIu64 ",%.3f,", clv_count_at(record, "mismatch_count"),
                 clv_number_at(record, "seconds"));
    write_text(out, clv_text_string(&rules), ",");
    write_ulp(out, json_object_get(accuracy, "worst_ulp"));
    write_ulp(out, json_object_get(accuracy, "bound_ulp"));
    write_text(out, clv_text_string(&worst_input), ",");
    write_flag(out, json_object_get(record, "contended"));
    write_text(out, clv_string_at(record, "message"), ",");
    write_text(out, clv_first_replay(record), ",");
    write_text(out, devices, ",");
    write_text(out, clv_string_at(header, "driver_version"), ",");
    write_text(out, clv_string_at(header, "label"), "\r\n");
    clv_text_free(&worst_input);
    clv_text_free(&rules);
}

void clv_write_csv(struct clv_text *out, struct clv_merged *run)
{
    struct clv_text devices = clv_device_names(run);
    json_t *record;

    clv_text_put(out, heading);
    if (json_array_size(run->gaps)) {
        struct clv_text gaps = clv_joined(run->gaps, "; ");

        record = clv_note_allocation(json_pack("{ssssss}", "case", CLV_GAP_CASE, "verdict", "error",
                                               "message", clv_text_string(&gaps)));
        write_row(out, record, run->shards.header, clv_text_string(&devices));
        json_decref(record);
        clv_text_free(&gaps);
    }
    for (size_t i = 0; i < run->count; i++) {
        record = clv_merged_record(run, &run->cases[i]);
        write_row(out, record, run->shards.header, clv_text_string(&devices));
        json_decref(record);
    }
    clv_text_free(&devices);
}

/* The Khronos suite's JSON. */
void clv_write_cts_json(struct clv_text *out, struct clv_merged *run)
{
    json_t *results = clv_json_object();
    struct clv_text arguments = clv_run_arguments(run);

    for (size_t i = 0; i < run->count; i++)
        clv_put(results, run->cases[i].name,
                clv_json_text(clv_final_statuses[run->cases[i].final_status].cts_result));
    if (json_array_size(run->gaps))
        clv_put(results, CLV_GAP_CASE, clv_json_text("fail"));
    clv_write_tabbed_json(out,
                          clv_note_allocation(json_pack("{sssoso}", "cmd", "clverify run", "args",
                                                        clv_json_text(clv_text_string(&arguments)),
                                                        "results", results)));
    clv_text_free(&arguments);
}
