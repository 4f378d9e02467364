/* JUnit XML: a suite for each family. */
#include "report/formats.h"
#include "report/markup.h"
#include "report/wording.h"

#include <stdlib.h>
#include <string.h>

/* Jenkins's schema has `skipped` for a suite, but not for the whole. */
static void write_counts(FILE *out, const struct merged *run, size_t first, size_t end,
                         size_t more_errors, bool is_suite)
{
    size_t counts[STANDING_COUNT];
    double seconds = 0;

    merged_tally(run, first, end, counts);
    for (size_t i = first; i < end; i++)
        seconds += run->cases[i].seconds;
    fprintf(out, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\"", end - first + more_errors,
            counts[STANDING_FAILED], counts[STANDING_UNCHECKED] + more_errors);
    if (is_suite)
        fprintf(out, " skipped=\"%zu\"",
                counts[STANDING_SKIPPED] + counts[STANDING_UNJUDGED] + counts[STANDING_GROSS] +
                    counts[STANDING_KNOWN]);
    fprintf(out, " time=\"%.3f\">\n", seconds);
}

static void write_properties(FILE *out, const struct merged *run, size_t first, size_t end)
{
    static const char *const keys[] = { "platform", "device_version", "driver_version",
                                        "label",    "version",        "plan" };
    char *devices = device_names(run);
    char *arguments = run_arguments(run);
    size_t counts[STANDING_COUNT];

    merged_tally(run, first, end, counts);
    fputs("    <properties>\n", out);
    markup(out, "      <property name=\"device\" value=\"%s\"/>\n", devices);
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        markup(out, "      <property name=\"%s\" value=\"%s\"/>\n", keys[i],
               text_at(run->shards.header, keys[i]));
    markup(out, "      <property name=\"arguments\" value=\"%s\"/>\n", arguments);
    fprintf(out,
            "      <property name=\"passed_without_contention\" value=\"%zu\"/>\n"
            "      <property name=\"gross_errors\" value=\"%zu\"/>\n",
            counts[STANDING_UNCONTENDED], counts[STANDING_GROSS]);
    fputs("    </properties>\n", out);
    free(devices);
    free(arguments);
}

static void write_outcome(FILE *out, const struct merged *run, const struct merged_case *entry)
{
    const char *element = standings[entry->standing].junit_element;
    json_t *record = merged_record(run, entry);
    char *reason = case_reason(record);
    char *story = case_story(record);
    const char *expectation = text_at(record, "expectation");

    if (entry->standing == STANDING_UNCONTENDED)
        markup(out, "      <system-out>%s</system-out>\n", story);
    else if (entry->standing < STANDING_UNCHECKED)
        markup(out, "      <%s message=\"%s\"/>\n", element, reason);
    else
        markup(out, "      <%s type=\"%s\" message=\"%s\">%s</%s>\n", element,
               *expectation && !is_driver_fault(entry->verdict) ? expectation
                                                                : text_at(record, "verdict"),
               reason, story, element);
    if (entry->standing == STANDING_KNOWN || entry->standing == STANDING_GROSS)
        markup(out, "      <system-out>%s</system-out>\n", story);
    free(reason);
    free(story);
    json_decref(record);
}

static void write_suite(FILE *out, const struct merged *run, size_t first, size_t end)
{
    char *family = family_of(run->cases[first].name);

    markup(out, "  <testsuite name=\"%s\"", family);
    write_counts(out, run, first, end, 0, true);
    write_properties(out, run, first, end);
    for (const struct merged_case *entry = run->cases + first; entry < run->cases + end; entry++) {
        const char *dot = strchr(entry->name, '.');
        bool has_outcome = entry->standing != STANDING_PASSED;

        markup(out, "    <testcase classname=\"%s\" name=\"%s\"", family,
               dot ? dot + 1 : entry->name);
        fprintf(out, " time=\"%.3f\"%s>\n", entry->seconds, has_outcome ? "" : "/");
        if (has_outcome) {
            write_outcome(out, run, entry);
            fputs("    </testcase>\n", out);
        }
    }
    fputs("  </testsuite>\n", out);
    free(family);
}

static void write_gaps(FILE *out, const struct merged *run)
{
    char *gaps = joined(run->gaps, "; ");

    fputs("  <testsuite name=\"" GAP_FAMILY "\"", out);
    write_counts(out, run, 0, 0, 1, true);
    markup(out,
           "    <testcase classname=\"" GAP_FAMILY "\" name=\"" GAP_NAME "\" time=\"0\">\n"
           "      <error type=\"incomplete\" message=\"%s\"/>\n"
           "    </testcase>\n"
           "  </testsuite>\n",
           gaps);
    free(gaps);
}

void write_junit(FILE *out, const struct merged *run)
{
    bool has_gaps = json_array_size(run->gaps);

    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"clverify\"", out);
    write_counts(out, run, 0, run->count, has_gaps, false);
    if (has_gaps)
        write_gaps(out, run);
    for (size_t first = 0, end; first < run->count; first = end)
        write_suite(out, run, first, end = merged_family_end(run, first));
    fputs("</testsuites>\n", out);
}
