#include "report/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define LABEL "    %-9s "

void clv_show_count(struct clv_text *out, uint64_t count)
{
    char digits[24];
    int length = snprintf(digits, sizeof digits, "%" PRIu64, count);

    for (int i = 0; i < length; i++)
        clv_text_add(out, "%s%c", i && (length - i) % 3 == 0 ? "," : "", digits[i]);
}

/* Keeps a text's lines under their label. */
static void show_text(struct clv_text *out, const char *label, const char *text)
{
    if (!*text)
        return;
    clv_text_add(out, LABEL, label);
    for (; text[strspn(text, "\n")]; text++) {
        if (*text == '\n')
            clv_text_add(out, "\n" LABEL, "");
        else
            clv_text_add_char(out, *text);
    }
    clv_text_add_char(out, '\n');
}

bool clv_value_in_words(char number[CLV_VALUE_TEXT_SIZE], const json_t *type_name,
                        const json_t *bits)
{
    uint32_t type = clv_type_of(type_name);

    return type && clv_value_format(number, CLV_VALUE_TEXT_SIZE, type,
                                    strtoull(clv_string_of(bits), NULL, 16)) == CLV_OK;
}

static void show_value(struct clv_text *out, const json_t *type_name, const json_t *bits)
{
    char number[CLV_VALUE_TEXT_SIZE];

    clv_text_put(out, clv_string_of(bits));
    if (clv_value_in_words(number, type_name, bits))
        clv_text_add(out, " (%s)", number);
}

/* `values` is a list, or a lone value. */
static void show_values(struct clv_text *out, const json_t *types, const json_t *values)
{
    if (!json_is_array(values))
        show_value(out, json_array_get(types, 0), values);
    for (size_t k = 0; k < json_array_size(values); k++) {
        clv_text_put(out, k ? ", " : "");
        show_value(out, json_array_get(types, k), json_array_get(values, k));
    }
}

static void show_operands(struct clv_text *out, const json_t *owner)
{
    const json_t *types = json_object_get(owner, "input_types");

    for (size_t k = 0; k < json_array_size(types) && k < CLV_MAX_OPERANDS; k++) {
        clv_text_add(out, "%s%s %c = ", k ? ", " : "", clv_string_of(json_array_get(types, k)),
                     "xyz"[k]);
        show_value(out, json_array_get(types, k),
                   json_array_get(json_object_get(owner, "input"), k));
    }
}

static void show_input(struct clv_text *out, const json_t *mismatch)
{
    if (!json_array_size(json_object_get(mismatch, "input_types")))
        return;
    clv_text_add(out, LABEL, "input");
    show_operands(out, mismatch);
    if (clv_count_at(mismatch, "width") > 1)
        clv_text_add(out, " in lane %" PRIu64, clv_count_at(mismatch, "lane"));
    clv_text_add_char(out, '\n');
}

/* They matter where a scalar does not fail so. */
static void show_lanes(struct clv_text *out, const json_t *mismatch)
{
    const json_t *types = json_object_get(mismatch, "input_types");
    char number[CLV_VALUE_TEXT_SIZE];

    for (size_t k = 0; k < json_array_size(types) && k < CLV_MAX_OPERANDS; k++) {
        const json_t *lanes = json_array_get(json_object_get(mismatch, "vector"), k);
        size_t count = json_array_size(lanes), alike = 1;

        while (alike < count && json_equal(json_array_get(lanes, alike), json_array_get(lanes, 0)))
            alike++;
        for (size_t lane = 0; alike < count && lane < count; lane++) {
            if (!lane)
                clv_text_add(out, LABEL "%c = (", "lanes", "xyz"[k]);
            clv_text_put(out, clv_value_in_words(number, json_array_get(types, k),
                                                 json_array_get(lanes, lane))
                                  ? number
                                  : "?");
            clv_text_put(out, lane + 1 < count ? ", " : ")\n");
        }
    }
}

static void show_outputs(struct clv_text *out, const json_t *mismatch)
{
    const json_t *types = json_object_get(mismatch, "output_types");
    const json_t *expected = json_object_get(mismatch, "expected");

    for (size_t i = 0; i < json_array_size(expected); i++) {
        clv_text_add(out, LABEL, i ? "or" : "expected");
        if (i == 1 && json_is_true(json_object_get(mismatch, "is_range"))) {
            clv_text_put(out, "from ");
            show_values(out, types, json_array_get(expected, i++));
            clv_text_put(out, " to ");
        }
        show_values(out, types, json_array_get(expected, i));
        clv_text_add_char(out, '\n');
    }
    if (json_array_size(types)) {
        clv_text_add(out, LABEL, "got");
        show_values(out, types, json_object_get(mismatch, "got"));
        clv_text_add_char(out, '\n');
    }
}

static void show_rule(struct clv_text *out, const json_t *record, const char *rule)
{
    const json_t *breaches = json_object_get(record, "breaches");
    const char *separator = " (width ";

    clv_text_add(out, LABEL "%s", "rule", rule);
    for (size_t i = 0; clv_rule_name(i); i++)
        if (!strcmp(clv_rule_name(i), rule))
            clv_text_add(out, ": %s", clv_rule_summary(i));
    for (size_t i = 0; i < json_array_size(breaches); i++) {
        const json_t *breach = json_array_get(breaches, i);

        if (!strcmp(clv_string_at(breach, "rule"), rule) && clv_count_at(breach, "count") &&
            clv_count_at(breach, "width")) {
            clv_text_add(out, "%s%" PRIu64, separator, clv_count_at(breach, "width"));
            separator = ", ";
        }
    }
    clv_text_put(out, *separator == ',' ? ")\n" : "\n");
}

static void show_mismatch(struct clv_text *out, const json_t *record, const json_t *mismatch)
{
    const char *variant = clv_string_at(mismatch, "variant"), *name;
    json_t *text;

    if (strcmp(clv_string_at(mismatch, "rule"), clv_string_at(record, "verdict")) != 0)
        show_rule(out, record, clv_string_at(mismatch, "rule"));
    else
        clv_text_add(out, LABEL "%" PRIu64 "\n", "width", clv_count_at(mismatch, "width"));
    show_text(out, "call", clv_string_at(mismatch, "call"));
    show_text(out, "variant", strcmp(variant, "plain") ? variant : "");
    show_input(out, mismatch);
    show_lanes(out, mismatch);
    show_outputs(out, mismatch);
    show_text(out, "detail", clv_string_at(mismatch, "detail"));
    json_object_foreach (json_object_get(mismatch, "attachments"), name, text)
        show_text(out, name, clv_string_of(text));
    show_text(out, "replay", clv_string_at(mismatch, "replay"));
    show_text(out, "C file", clv_string_at(mismatch, "reproducer"));
}

static void show_timing(struct clv_text *out, const json_t *timing)
{
    clv_text_add(
        out,
        "    width %-2" PRIu64
        "  best %.4g ns, %.4g clocks; mean %.4g ns, %.4g clocks an element; %.3f s in all\n",
        clv_count_at(timing, "width"), clv_number_at(timing, "best_ns"),
        clv_number_at(timing, "best_clocks"), clv_number_at(timing, "mean_ns"),
        clv_number_at(timing, "mean_clocks"), clv_number_at(timing, "seconds"));
}

static void show_worst_error(struct clv_text *out, const json_t *accuracy)
{
    clv_text_add(out, "%.4g ULP", clv_ulp_of(json_object_get(accuracy, "worst_ulp")));
    if (json_object_get(accuracy, "bound_ulp"))
        clv_text_add(out, " of %g allowed", clv_number_at(accuracy, "bound_ulp"));
}

static void show_accuracy(struct clv_text *out, const json_t *accuracy)
{
    clv_text_add(out, LABEL, "worst");
    show_worst_error(out, accuracy);
    clv_text_put(out, ", at ");
    show_operands(out, accuracy);
    clv_text_put(out, ", which gave ");
    show_value(out, json_object_get(accuracy, "output_type"), json_object_get(accuracy, "got"));
    clv_text_add_char(out, '\n');
}

static void show_outcome(struct clv_text *out, const json_t *outcome)
{
    const char *variant = clv_string_at(outcome, "variant");

    clv_text_add(out, LABEL "%s%s%s: ", "outcome", variant, *variant ? ", " : "",
                 clv_string_at(outcome, "name"));
    clv_show_count(out, clv_count_at(outcome, "count"));
    clv_text_put(out,
                 json_is_true(json_object_get(outcome, "forbidden")) ? " (forbidden)\n" : "\n");
}

/* Where the worst error lies, and a litmus test's histogram. */
static void show_measures(struct clv_text *out, const json_t *record)
{
    const json_t *outcomes = json_object_get(record, "outcomes");

    if (json_object_get(record, "accuracy"))
        show_accuracy(out, json_object_get(record, "accuracy"));
    for (size_t i = 0; i < json_array_size(outcomes); i++)
        show_outcome(out, json_array_get(outcomes, i));
}

/* Every input runs at each width, and in several variants, so there can be more than inputs. */
static void show_mismatch_count(struct clv_text *out, const json_t *record)
{
    const json_t *breaches = json_object_get(record, "breaches");
    uint64_t count = clv_count_at(record, "mismatch_count"), widths = 0;
    struct clv_text rules = clv_broken_rules(record);

    for (size_t i = 0; i < json_array_size(breaches); i++)
        if (clv_count_at(json_array_get(breaches, i), "count"))
            widths |= UINT64_C(1) << clv_count_at(json_array_get(breaches, i), "width") % 64;
    clv_text_add(out, "%s: %s", clv_text_string(&rules),
                 json_is_true(json_object_get(record, "lower_bound")) ? "at least " : "");
    clv_show_count(out, count);
    clv_text_put(out, count == 1 ? " mismatch" : " mismatches");
    if (__builtin_popcountll(widths >> 1) > 1)
        clv_text_add(out, " over %d widths", __builtin_popcountll(widths >> 1));
    else if (count > clv_count_at(record, "inputs") && clv_count_at(record, "inputs"))
        clv_text_put(out, " over its variants");
    clv_text_free(&rules);
}

static void show_headline(struct clv_text *out, const json_t *record)
{
    uint64_t inputs = clv_count_at(record, "inputs");
    uint64_t mismatches = clv_count_at(record, "mismatch_count");
    const char *message = clv_string_at(record, "message");

    clv_text_add(out, "%-9s %-36s ", clv_string_at(record, "verdict"),
                 clv_string_at(record, "case"));
    if (mismatches) {
        show_mismatch_count(out, record);
        clv_text_put(out, inputs ? "; " : "");
    }
    if (inputs) {
        clv_show_count(out, inputs);
        clv_text_add(out, " input%s%s, %.2f s", inputs == 1 ? "" : "s",
                     json_is_true(json_object_get(record, "exhaustive")) ? " (exhaustive)" : "",
                     clv_number_at(record, "seconds"));
    }
    if (json_object_get(record, "accuracy")) {
        clv_text_put(out, ", worst ");
        show_worst_error(out, json_object_get(record, "accuracy"));
    }
    if (*clv_contention_words(record))
        clv_text_add(out, ", %s", clv_contention_words(record));
    if (!strcmp(clv_string_at(record, "bits"), clv_bits_names[CLV_BITS_CHANGED]))
        clv_text_put(out, ", bits changed");
    if (inputs && json_object_get(record, CLV_LEVEL_KEY))
        clv_text_add(out, ", at %s", clv_string_at(record, CLV_LEVEL_KEY));
    clv_text_add(out, "%s%s\n", *message && (inputs || mismatches) ? "; " : "", message);
}

/* Gives whether the case failed in a way that the baseline knows. */
static bool show_expectation(struct clv_text *out, const json_t *record)
{
    const char *expectation = clv_string_at(record, "expectation");
    bool is_met = clv_expectation_of(record) == CLV_EXPECTATION_MET;
    bool is_known = is_met && clv_is_driver_fault(clv_verdict_of(record));

    if (is_known || (*expectation && !is_met)) {
        const char *more = clv_string_at(record, is_met ? "caveat" : "surprise");
        struct clv_text text = { 0 };

        clv_text_add(&text, "%s%s%s", expectation, *more ? ": " : "", more);
        show_text(out, "baseline", clv_text_string(&text));
        clv_text_free(&text);
    }
    return is_known;
}

static void show_loss(struct clv_text *out, const json_t *record)
{
    struct clv_text frames = clv_joined(json_object_get(record, "frames"), "\n");

    show_text(out, "stage", clv_string_at(record, "stage"));
    show_text(out, "frames", clv_text_string(&frames));
    clv_text_free(&frames);
}

static void show_mismatches(struct clv_text *out, const json_t *record, bool verbose)
{
    const json_t *mismatches = json_object_get(record, "mismatches");

    show_loss(out, record);
    for (size_t i = 0; i < json_array_size(mismatches); i++) {
        const json_t *mismatch = json_array_get(mismatches, i);

        if (i && !verbose && clv_count_at(mismatch, "width") &&
            !strcmp(clv_string_at(mismatch, "rule"),
                    clv_string_at(json_array_get(mismatches, i - 1), "rule")))
            continue;
        clv_text_put(out, i ? "\n" : "");
        show_mismatch(out, record, mismatch);
    }
    if (!json_array_size(mismatches) || clv_verdict_of(record) == CLV_FAIL)
        show_text(out, "replay", clv_string_at(record, "replay"));
}

void clv_show_evidence(struct clv_text *out, const json_t *record)
{
    struct clv_text text = { 0 };

    show_text(&text, "example", clv_string_at(record, "case"));
    if (clv_verdict_of(record) != CLV_FAIL)
        show_text(&text, clv_string_at(record, "verdict"), clv_string_at(record, "message"));
    show_mismatches(&text, record, false);
    clv_text_add_plain(out, clv_text_string(&text), "\n\t");
    clv_text_free(&text);
}

const json_t *clv_timing_at_width(const json_t *timings, const json_t *like)
{
    for (size_t i = 0; i < json_array_size(timings) && i < CLV_WIDTH_COUNT; i++)
        if (clv_count_at(json_array_get(timings, i), "width") == clv_count_at(like, "width"))
            return json_array_get(timings, i);
    return NULL;
}

double clv_best_ns_at_width(const json_t *record, const json_t *like)
{
    return clv_number_at(clv_timing_at_width(json_object_get(record, "timings"), like), "best_ns");
}

/* A user's function and the driver's built-in, in two columns. */
static void show_beside_built_in(struct clv_text *out, const json_t *record, const json_t *built_in)
{
    const json_t *timings = json_object_get(record, "timings");
    const json_t *accuracy = json_object_get(record, "accuracy");
    const json_t *theirs = json_object_get(built_in, "accuracy");

    clv_text_add(out, LABEL "%-14s built-in\n" LABEL "%-14s %s\n", "", "yours", "verdict",
                 clv_string_at(record, "verdict"), clv_string_at(built_in, "verdict"));
    if (accuracy && theirs)
        clv_text_add(out, LABEL "%-14.4g %.4g\n", "worst ULP",
                     clv_ulp_of(json_object_get(accuracy, "worst_ulp")),
                     clv_ulp_of(json_object_get(theirs, "worst_ulp")));
    for (size_t i = 0; i < json_array_size(timings); i++) {
        const json_t *timing = json_array_get(timings, i);
        double own = clv_number_at(timing, "best_ns");
        double other = clv_best_ns_at_width(built_in, timing);

        if (own > 0 && other > 0)
            clv_text_add(
                out,
                "    width %-3" PRIu64 " %-14.4g %-9.4g ns an element; yours is %.2f times %s\n",
                clv_count_at(timing, "width"), own, other, own < other ? other / own : own / other,
                own < other ? "faster" : "slower");
    }
}

static void write_case(struct clv_text *out, const json_t *record, bool verbose)
{
    const json_t *notes = json_object_get(record, "notes");
    const json_t *built_in = json_object_get(record, "built_in");
    const json_t *timings = built_in && !verbose ? NULL : json_object_get(record, "timings");

    if (clv_is_left_out(record) && !verbose) /* the totals count these */
        return;
    show_headline(out, record);
    if (show_expectation(out, record) && !verbose)
        return;
    show_mismatches(out, record, verbose);
    if (verbose || clv_verdict_of(record) == CLV_FAIL ||
        clv_final_status_of(record) == CLV_FINAL_GROSS)
        show_measures(out, record);
    for (size_t i = 0; i < json_array_size(notes); i++)
        show_text(out, "note", clv_string_of(json_array_get(notes, i)));
    for (size_t i = 0; i < json_array_size(timings); i++)
        show_timing(out, json_array_get(timings, i));
    if (built_in)
        show_beside_built_in(out, record, built_in);
}

void clv_show_case(struct clv_text *out, const json_t *record, bool verbose)
{
    struct clv_text text = { 0 };

    write_case(&text, record, verbose);
    clv_text_add_plain(out, clv_text_string(&text), "\n\t");
    clv_text_free(&text);
}

const char *clv_contention_words(const json_t *record)
{
    const json_t *contended = json_object_get(record, "contended");

    return !contended ? "" : json_is_true(contended) ? "contended" : "no contention seen";
}

static struct clv_text joined_keys(json_t *object, const char *separator)
{
    const char *before = "";
    struct clv_text text = { 0 };

    for (void *item = json_object_iter(object); item; item = json_object_iter_next(object, item)) {
        clv_text_add(&text, "%s%s", before, json_object_iter_key(item));
        before = separator;
    }
    return text;
}

struct clv_text clv_family_of(const char *name)
{
    return clv_format("%.*s", (int)strcspn(name, "."), name);
}

struct clv_text clv_broken_rules(const json_t *record)
{
    const json_t *breaches = json_object_get(record, "breaches");
    const json_t *mismatches = json_object_get(record, "mismatches");
    json_t *rules = clv_json_object();
    struct clv_text text;

    for (size_t i = 0; i < json_array_size(breaches); i++)
        if (clv_count_at(json_array_get(breaches, i), "count"))
            clv_put(rules, clv_string_at(json_array_get(breaches, i), "rule"), json_true());
    for (size_t i = 0; i < json_array_size(mismatches); i++)
        clv_put(rules, clv_string_at(json_array_get(mismatches, i), "rule"), json_true());
    text = joined_keys(rules, " ");
    json_decref(rules);
    return text;
}

static void add_clause(struct clv_text *out, const char *text)
{
    if (*text)
        clv_text_add(out, "%s%s", out->length ? "; " : "", text);
}

struct clv_text clv_case_reason(const json_t *record)
{
    struct clv_text reason = { 0 };
    struct clv_text *out = &reason;

    if (clv_count_at(record, "mismatch_count"))
        show_mismatch_count(out, record);
    add_clause(out, clv_string_at(record, "message"));
    if (clv_final_status_of(record) == CLV_FINAL_KNOWN)
        add_clause(out, clv_expectation_of(record) == CLV_EXPECTATION_FLAKE ? "a known flake"
                                                                            : "a known failure");
    add_clause(out, clv_string_at(record, "surprise"));
    add_clause(out, clv_string_at(record, "caveat"));
    if (clv_final_status_of(record) == CLV_FINAL_UNJUDGED && !out->length)
        add_clause(out, "there was nothing to judge");
    return reason;
}

struct clv_text clv_case_text(const json_t *record)
{
    struct clv_text details = { 0 };

    clv_show_case(&details, record, false);
    return details;
}

struct clv_text clv_device_names(struct clv_merged *run)
{
    return joined_keys(run->shards.devices, ", ");
}

struct clv_text clv_run_arguments(struct clv_merged *run)
{
    struct clv_text words = { 0 };

    clv_write_arguments(&words, run->shards.header, false);
    if (words.length) /* less the first space */
        memmove(words.chars, words.chars + 1, words.length--);
    return words;
}

const char *clv_first_replay(const json_t *record)
{
    const json_t *mismatch = json_array_get(json_object_get(record, "mismatches"), 0);

    return clv_string_at(mismatch ? mismatch : record, "replay");
}

clv_status clv_hand_over(char **out, struct clv_text *text)
{
    clv_text_put(text, "");
    if (clv_check_shortage() == CLV_OK) {
        *out = text->chars;
        return CLV_OK;
    }
    clv_text_free(text);
    return CLV_ENOMEM;
}
