/* The reports that other tools read: JUnit XML, CSV and the JSON of the CTS. */
#include "report/reports.h"

#include <inttypes.h>
#include <string.h>

/* Jenkins's schema has `skipped` for a suite, but not for the whole. */
static void write_counts(struct clv_text *out, struct clv_merged *run, size_t first, size_t end,
                         size_t more_errors, bool is_suite)
{
    size_t counts[CLV_FINAL_STATUS_COUNT];
    double seconds = 0;

    clv_merged_tally(run, first, end, counts);
    for (size_t i = first; i < end; i++)
        seconds += run->cases[i].seconds;
    clv_text_add(out, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\"", end - first + more_errors,
                 counts[CLV_FINAL_FAILED], counts[CLV_FINAL_UNCHECKED] + more_errors);
    if (is_suite)
        clv_text_add(out, " skipped=\"%zu\"",
                     counts[CLV_FINAL_SKIPPED] + counts[CLV_FINAL_UNJUDGED] +
                         counts[CLV_FINAL_GROSS] + counts[CLV_FINAL_KNOWN]);
    clv_text_add(out, " time=\"%.3f\">\n", seconds);
}

static void write_properties(struct clv_text *out, struct clv_merged *run, size_t first, size_t end)
{
    static const char *const keys[] = { "platform", "device_version", "driver_version",
                                        "label",    "version",        "plan" };
    struct clv_text devices = clv_device_names(run);
    struct clv_text arguments = clv_run_arguments(run);
    size_t counts[CLV_FINAL_STATUS_COUNT];

    clv_merged_tally(run, first, end, counts);
    clv_text_put(out, "    <properties>\n");
    clv_markup(out, "      <property name=\"device\" value=\"%s\"/>\n", clv_text_string(&devices));
    for (size_t i = 0; i < CLV_COUNT_OF(keys); i++)
        clv_markup(out, "      <property name=\"%s\" value=\"%s\"/>\n", keys[i],
                   clv_string_at(run->shards.header, keys[i]));
    clv_markup(out, "      <property name=\"arguments\" value=\"%s\"/>\n",
               clv_text_string(&arguments));
    clv_text_add(out,
                 "      <property name=\"passed_without_contention\" value=\"%zu\"/>\n"
                 "      <property name=\"gross_errors\" value=\"%zu\"/>\n",
                 counts[CLV_FINAL_UNCONTENDED], counts[CLV_FINAL_GROSS]);
    clv_text_put(out, "    </properties>\n");
    clv_text_free(&devices);
    clv_text_free(&arguments);
}

static void write_outcome(struct clv_text *out, struct clv_merged *run,
                          const struct clv_merged_case *entry)
{
    const char *element = clv_final_statuses[entry->final_status].junit_element;
    json_t *record = clv_merged_record(run, entry);
    struct clv_text reason = clv_case_reason(record);
    struct clv_text details = clv_case_text(record);
    const char *expectation = clv_string_at(record, "expectation");

    if (entry->final_status == CLV_FINAL_UNCONTENDED)
        clv_markup(out, "      <system-out>%s</system-out>\n", clv_text_string(&details));
    else if (entry->final_status < CLV_FINAL_UNCHECKED)
        clv_markup(out, "      <%s message=\"%s\"/>\n", element, clv_text_string(&reason));
    else
        clv_markup(out, "      <%s type=\"%s\" message=\"%s\">%s</%s>\n", element,
                   *expectation && !clv_is_driver_fault(entry->verdict)
                       ? expectation
                       : clv_string_at(record, "verdict"),
                   clv_text_string(&reason), clv_text_string(&details), element);
    if (entry->final_status == CLV_FINAL_KNOWN || entry->final_status == CLV_FINAL_GROSS)
        clv_markup(out, "      <system-out>%s</system-out>\n", clv_text_string(&details));
    clv_text_free(&reason);
    clv_text_free(&details);
    json_decref(record);
}

static void write_suite(struct clv_text *out, struct clv_merged *run, size_t first, size_t end)
{
    struct clv_text family = clv_family_of(run->cases[first].name);

    clv_markup(out, "  <testsuite name=\"%s\"", clv_text_string(&family));
    write_counts(out, run, first, end, 0, true);
    write_properties(out, run, first, end);
    for (const struct clv_merged_case *entry = run->cases + first; entry < run->cases + end;
         entry++) {
        const char *dot = strchr(entry->name, '.');
        bool has_outcome = entry->final_status != CLV_FINAL_PASSED;

        clv_markup(out, "    <testcase classname=\"%s\" name=\"%s\"", clv_text_string(&family),
                   dot ? dot + 1 : entry->name);
        clv_text_add(out, " time=\"%.3f\"%s>\n", entry->seconds, has_outcome ? "" : "/");
        if (has_outcome) {
            write_outcome(out, run, entry);
            clv_text_put(out, "    </testcase>\n");
        }
    }
    clv_text_put(out, "  </testsuite>\n");
    clv_text_free(&family);
}

static void write_gaps(struct clv_text *out, struct clv_merged *run)
{
    struct clv_text gaps = clv_joined(run->gaps, "; ");

    clv_text_put(out, "  <testsuite name=\"" CLV_GAP_FAMILY "\"");
    write_counts(out, run, 0, 0, 1, true);
    clv_markup(out,
               "    <testcase classname=\"" CLV_GAP_FAMILY "\" name=\"" CLV_GAP_NAME
               "\" time=\"0\">\n"
               "      <error type=\"incomplete\" message=\"%s\"/>\n"
               "    </testcase>\n"
               "  </testsuite>\n",
               clv_text_string(&gaps));
    clv_text_free(&gaps);
}

void clv_write_junit(struct clv_text *out, struct clv_merged *run)
{
    bool has_gaps = json_array_size(run->gaps);

    clv_text_put(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"clverify\"");
    write_counts(out, run, 0, run->count, has_gaps, false);
    if (has_gaps)
        write_gaps(out, run);
    for (size_t first = 0, end; first < run->count; first = end)
        write_suite(out, run, first, end = clv_merged_family_end(run, first));
    clv_text_put(out, "</testsuites>\n");
}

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
