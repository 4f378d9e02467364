#include "results/status.h"

#include <math.h>
#include <string.h>

const struct clv_final_status_words clv_final_statuses[CLV_FINAL_STATUS_COUNT] = {
    [CLV_FINAL_SKIPPED] = { "skipped", "Skipped", "skipped", "skip" },
    [CLV_FINAL_UNJUDGED] = { "unjudged", "Unjudged", "skipped", "skip" },
    [CLV_FINAL_UNCONTENDED] = { "uncontended", "Passed without contention", NULL, "pass" },
    [CLV_FINAL_PASSED] = { "passed", "Passed", NULL, "pass" },
    [CLV_FINAL_GROSS] = { "gross", "Gross errors", "skipped", "skip" },
    [CLV_FINAL_KNOWN] = { "known", "Known failures", "skipped", "skip" },
    [CLV_FINAL_UNCHECKED] = { "unchecked", "Not checked", "error", "fail" },
    [CLV_FINAL_FAILED] = { "failed", "Failed", "failure", "fail" },
};

const struct clv_expectation_words clv_expectation_words[CLV_EXPECTATION_COUNT] = {
    [CLV_EXPECTATION_MET] = { "expected", "as expected", "as expected", false },
    [CLV_EXPECTATION_NEW_FAILURE] = { "new-failure", "new failure", "new failures", true },
    [CLV_EXPECTATION_UNEXPECTED_PASS] = { "unexpected-pass", "unexpected pass", "unexpected passes",
                                          true },
    [CLV_EXPECTATION_UNEXPECTED_SKIP] = { "unexpected-skip", "unexpected skip", "unexpected skips",
                                          true },
    [CLV_EXPECTATION_FLAKE] = { "flake", "flake", "flakes", false },
};

bool clv_is_skipped_by_device(const json_t *record)
{
    const char *cause = clv_string_at(record, "skip_cause");

    return strcmp(cause, clv_skip_cause_names[CLV_SKIPPED_BY_OPTIONS]) != 0 &&
           strcmp(cause, clv_skip_cause_names[CLV_SKIPPED_BY_HOST]) != 0;
}

enum clv_expectation clv_expectation_of(const json_t *record)
{
    for (enum clv_expectation i = CLV_EXPECTATION_MET; i < CLV_EXPECTATION_COUNT; i++)
        if (!strcmp(clv_expectation_words[i].name, clv_string_at(record, "expectation")))
            return i;
    return CLV_EXPECTATION_NONE;
}

bool clv_is_driver_fault(clv_verdict verdict)
{
    return verdict == CLV_FAIL || verdict == CLV_CRASH || verdict == CLV_TIMEOUT;
}

/* The part that did not run could hold a new failure. An OpenCL error always ends its case. */
static bool could_hide_more(const json_t *record)
{
    const json_t *breaches = json_object_get(record, "breaches");

    for (size_t i = 0; i < json_array_size(breaches); i++)
        if (!strcmp(clv_string_at(json_array_get(breaches, i), "rule"), "api-error"))
            return false;
    return clv_verdict_of(record) == CLV_FAIL &&
           json_is_true(json_object_get(record, "lower_bound"));
}

clv_final_status clv_final_status_of(const json_t *record)
{
    enum clv_expectation expectation = clv_expectation_of(record);
    clv_verdict verdict = clv_verdict_of(record);

    if (expectation ? clv_expectation_words[expectation].fails : clv_is_driver_fault(verdict))
        return CLV_FINAL_FAILED;
    if (clv_is_driver_fault(verdict))
        return expectation == CLV_EXPECTATION_MET && could_hide_more(record) ? CLV_FINAL_UNCHECKED
                                                                             : CLV_FINAL_KNOWN;
    if (verdict == CLV_PASS && json_is_false(json_object_get(record, "contended")))
        return CLV_FINAL_UNCONTENDED;
    if (verdict == CLV_UNJUDGED && json_is_true(json_object_get(record, "gross_error")))
        return CLV_FINAL_GROSS;
    return verdict == CLV_PASS       ? CLV_FINAL_PASSED
           : verdict == CLV_SKIP     ? CLV_FINAL_SKIPPED
           : verdict == CLV_UNJUDGED ? CLV_FINAL_UNJUDGED
                                     : CLV_FINAL_UNCHECKED;
}

double clv_ulp_of(const json_t *value)
{
    double ulp = json_number_value(value);

    return ulp > 1e307 ? INFINITY : ulp < 0 ? -ulp : ulp;
}

double clv_bound_of(const json_t *accuracy)
{
    const json_t *bound = json_object_get(accuracy, "bound_ulp");

    return json_is_number(bound) ? clv_ulp_of(bound) : INFINITY;
}

const json_t *clv_binades_of(const json_t *accuracy, bool is_negative)
{
    return json_object_get(json_object_get(accuracy, "binades"),
                           is_negative ? "negative" : "positive");
}

bool clv_binade_at(const json_t *binades, size_t index, struct clv_binade_error *binade)
{
    const json_t *pair = json_array_get(binades, index);
    json_int_t exponent = json_integer_value(json_array_get(pair, 0));

    if (!json_is_integer(json_array_get(pair, 0)) || exponent < -CLV_MOST_EXPONENT ||
        exponent > CLV_MOST_EXPONENT)
        return false;
    *binade = (struct clv_binade_error){ (int)exponent, clv_ulp_of(json_array_get(pair, 1)) };
    return true;
}
