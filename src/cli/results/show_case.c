#include "results/show_case.h"

#include "results/accuracy.h"
#include "results/standing.h"
#include "values.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define LABEL "    %-9s "

void show_count(FILE *out, uint64_t count)
{
    char digits[24];
    int length = snprintf(digits, sizeof digits, "%" PRIu64, count);

    for (int i = 0; i < length; i++)
        fprintf(out, "%s%c", i && (length - i) % 3 == 0 ? "," : "", digits[i]);
}

/* Keeps a text's lines under their label. */
static void show_text(FILE *out, const char *label, const char *text)
{
    if (!*text)
        return;
    fprintf(out, LABEL, label);
    for (; text[strspn(text, "\n")]; text++) {
        if (*text == '\n')
            fprintf(out, "\n" LABEL, "");
        else
            fputc(*text, out);
    }
    fputc('\n', out);
}

bool value_in_words(char number[CLV_VALUE_TEXT_SIZE], const json_t *type_name, const json_t *bits)
{
    uint32_t type = type_named(text_of(type_name), json_string_length(type_name));

    return type && clv_value_format(number, CLV_VALUE_TEXT_SIZE, type,
                                    strtoull(text_of(bits), NULL, 16)) == CLV_OK;
}

static void show_value(FILE *out, const json_t *type_name, const json_t *bits)
{
    char number[CLV_VALUE_TEXT_SIZE];

    fputs(text_of(bits), out);
    if (value_in_words(number, type_name, bits))
        fprintf(out, " (%s)", number);
}

/* `values` is a list, or a lone value. */
static void show_values(FILE *out, const json_t *types, const json_t *values)
{
    if (!json_is_array(values))
        show_value(out, json_array_get(types, 0), values);
    for (size_t k = 0; k < json_array_size(values); k++) {
        fputs(k ? ", " : "", out);
        show_value(out, json_array_get(types, k), json_array_get(values, k));
    }
}

static void show_operands(FILE *out, const json_t *owner)
{
    const json_t *types = json_object_get(owner, "input_types");

    for (size_t k = 0; k < json_array_size(types) && k < CLV_MAX_OPERANDS; k++) {
        fprintf(out, "%s%s %c = ", k ? ", " : "", text_of(json_array_get(types, k)), "xyz"[k]);
        show_value(out, json_array_get(types, k),
                   json_array_get(json_object_get(owner, "input"), k));
    }
}

static void show_input(FILE *out, const json_t *mismatch)
{
    if (!json_array_size(json_object_get(mismatch, "input_types")))
        return;
    fprintf(out, LABEL, "input");
    show_operands(out, mismatch);
    if (count_at(mismatch, "width") > 1)
        fprintf(out, " in lane %" PRIu64, count_at(mismatch, "lane"));
    fputc('\n', out);
}

static void show_outputs(FILE *out, const json_t *mismatch)
{
    const json_t *types = json_object_get(mismatch, "output_types");
    const json_t *expected = json_object_get(mismatch, "expected");

    for (size_t i = 0; i < json_array_size(expected); i++) {
        fprintf(out, LABEL, i ? "or" : "expected");
        show_values(out, types, json_array_get(expected, i));
        fputc('\n', out);
    }
    if (json_array_size(types)) {
        fprintf(out, LABEL, "got");
        show_values(out, types, json_object_get(mismatch, "got"));
        fputc('\n', out);
    }
}

static void show_rule(FILE *out, const json_t *record, const char *rule)
{
    const json_t *breaches = json_object_get(record, "breaches");
    const char *separator = " (width ";

    fprintf(out, LABEL "%s", "rule", rule);
    for (size_t i = 0; clv_rule_name(i); i++)
        if (!strcmp(clv_rule_name(i), rule))
            fprintf(out, ": %s", clv_rule_summary(i));
    for (size_t i = 0; i < json_array_size(breaches); i++) {
        const json_t *breach = json_array_get(breaches, i);

        if (!strcmp(text_at(breach, "rule"), rule) && count_at(breach, "count") &&
            count_at(breach, "width")) {
            fprintf(out, "%s%" PRIu64, separator, count_at(breach, "width"));
            separator = ", ";
        }
    }
    fputs(*separator == ',' ? ")\n" : "\n", out);
}

static void show_mismatch(FILE *out, const json_t *record, const json_t *mismatch)
{
    const char *variant = text_at(mismatch, "variant"), *name;
    json_t *text;

    show_rule(out, record, text_at(mismatch, "rule"));
    show_text(out, "call", text_at(mismatch, "call"));
    show_text(out, "variant", strcmp(variant, "plain") ? variant : "");
    show_input(out, mismatch);
    show_outputs(out, mismatch);
    show_text(out, "detail", text_at(mismatch, "detail"));
    json_object_foreach(json_object_get(mismatch, "attachments"), name, text)
        show_text(out, name, text_of(text));
    show_text(out, "replay", text_at(mismatch, "replay"));
    show_text(out, "C file", text_at(mismatch, "reproducer"));
}

static void show_timing(FILE *out, const json_t *timing)
{
    fprintf(out,
            "    width %-2" PRIu64
            "  best %.4g ns, %.4g clocks; mean %.4g ns, %.4g clocks an element; %.3f s in all\n",
            count_at(timing, "width"), number_at(timing, "best_ns"),
            number_at(timing, "best_clocks"), number_at(timing, "mean_ns"),
            number_at(timing, "mean_clocks"), number_at(timing, "seconds"));
}

static void show_worst_error(FILE *out, const json_t *accuracy)
{
    fprintf(out, "%.4g ULP", ulp_of(json_object_get(accuracy, "worst_ulp")));
    if (json_object_get(accuracy, "bound_ulp"))
        fprintf(out, " of %g allowed", number_at(accuracy, "bound_ulp"));
}

static void show_accuracy(FILE *out, const json_t *accuracy)
{
    fprintf(out, LABEL, "worst");
    show_worst_error(out, accuracy);
    fputs(", at ", out);
    show_operands(out, accuracy);
    fputs(", which gave ", out);
    show_value(out, json_object_get(accuracy, "output_type"), json_object_get(accuracy, "got"));
    fputc('\n', out);
}

static void show_outcome(FILE *out, const json_t *outcome)
{
    const char *variant = text_at(outcome, "variant");

    fprintf(out, LABEL "%s%s%s: ", "outcome", variant, *variant ? ", " : "",
            text_at(outcome, "name"));
    show_count(out, count_at(outcome, "count"));
    fputs(json_is_true(json_object_get(outcome, "forbidden")) ? " (forbidden)\n" : "\n", out);
}

/* Where the worst error lies, and a litmus test's histogram. */
static void show_measures(FILE *out, const json_t *record)
{
    const json_t *outcomes = json_object_get(record, "outcomes");

    if (json_object_get(record, "accuracy"))
        show_accuracy(out, json_object_get(record, "accuracy"));
    for (size_t i = 0; i < json_array_size(outcomes); i++)
        show_outcome(out, json_array_get(outcomes, i));
}

static void show_headline(FILE *out, const json_t *record)
{
    uint64_t inputs = count_at(record, "inputs");
    uint64_t mismatches = count_at(record, "mismatch_count");
    const char *message = text_at(record, "message");

    fprintf(out, "%-9s %-36s ", text_at(record, "verdict"), text_at(record, "case"));
    if (mismatches) {
        fputs(json_is_true(json_object_get(record, "lower_bound")) ? "at least " : "", out);
        show_count(out, mismatches);
        fprintf(out, " mismatch%s%s", mismatches == 1 ? "" : "es", inputs ? " in " : "");
    }
    if (inputs) {
        show_count(out, inputs);
        fprintf(out, " input%s%s, %.2f s", inputs == 1 ? "" : "s",
                json_is_true(json_object_get(record, "exhaustive")) ? " (exhaustive)" : "",
                number_at(record, "seconds"));
    }
    if (json_object_get(record, "accuracy")) {
        fputs(", worst ", out);
        show_worst_error(out, json_object_get(record, "accuracy"));
    }
    if (*contention_words(record))
        fprintf(out, ", %s", contention_words(record));
    fprintf(out, "%s%s\n", *message && (inputs || mismatches) ? "; " : "", message);
}

/* Gives whether the case failed in a way that the baseline knows. */
static bool show_expectation(FILE *out, const json_t *record)
{
    const char *expectation = text_at(record, "expectation");
    bool is_met = expectation_of(record) == EXPECTATION_MET;
    bool is_known = is_met && is_driver_fault(verdict_of(record));

    if (is_known || (*expectation && !is_met)) {
        const char *more = text_at(record, is_met ? "caveat" : "surprise");
        struct string text;

        fprintf(string_open(&text), "%s%s%s", expectation, *more ? ": " : "", more);
        show_text(out, "baseline", string_close(&text));
        free(text.chars);
    }
    return is_known;
}

static void write_case(FILE *out, const json_t *record, bool verbose)
{
    const json_t *mismatches = json_object_get(record, "mismatches");
    const json_t *notes = json_object_get(record, "notes");
    const json_t *timings = json_object_get(record, "timings");

    show_headline(out, record);
    if (show_expectation(out, record) && !verbose)
        return;
    for (size_t i = 0; i < json_array_size(mismatches); i++) {
        const json_t *mismatch = json_array_get(mismatches, i);

        if (i && !verbose && count_at(mismatch, "width") &&
            !strcmp(text_at(mismatch, "rule"), text_at(json_array_get(mismatches, i - 1), "rule")))
            continue;
        fputs(i ? "\n" : "", out);
        show_mismatch(out, record, mismatch);
    }
    show_text(out, "replay", text_at(record, "replay"));
    if (verbose || verdict_of(record) == CLV_FAIL || standing_of(record) == STANDING_GROSS)
        show_measures(out, record);
    for (size_t i = 0; i < json_array_size(notes); i++)
        show_text(out, "note", text_of(json_array_get(notes, i)));
    for (size_t i = 0; i < json_array_size(timings); i++)
        show_timing(out, json_array_get(timings, i));
}

void show_case(FILE *out, const json_t *record, bool verbose)
{
    struct string text;

    write_case(string_open(&text), record, verbose);
    write_plain(out, string_close(&text), "\n\t");
    free(text.chars);
}

const char *contention_words(const json_t *record)
{
    const json_t *contended = json_object_get(record, "contended");

    return !contended ? "" : json_is_true(contended) ? "contended" : "no contention seen";
}
