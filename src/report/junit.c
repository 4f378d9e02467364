/* JUnit XML: a suite for each family. */
#include "report/reports.h"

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
