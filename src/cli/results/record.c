#include "results/record.h"

#include "farm/driver_build.h"
#include "flags.h"
#include "results/replay.h"
#include "results/standing.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static void put_chosen(json_t *object, const struct request *request, const struct flag *flag)
{
    const char *field = (const char *)request + flag->offset;
    json_t *values = NULL;

    if (flag->choices) {
        put(object, flag->name, text_value(flag->choices[*(const uint32_t *)(const void *)field]));
        return;
    }
    for (size_t i = 0; i < request->given_count; i++) {
        const char *value = request->given[i].value;

        if (request->given[i].flag != flag)
            continue;
        if (!flag->may_repeat)
            put(object, flag->name, value ? text_value(value) : json_true());
        else
            push(values = values ? values : put(object, flag->name, json_array()),
                 text_value(value));
    }
}

static json_t *time_value(void)
{
    time_t now = time(NULL);
    char text[32] = "";
    struct tm utc;

    if (gmtime_r(&now, &utc))
        strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ", &utc);
    return text_value(text);
}

bool is_closing(const json_t *record)
{
    return !strcmp(text_at(record, "case"), CLOSING_CASE);
}

json_t *device_record(const struct request *request, const clv_device_info *device)
{
    json_t *record = need(json_object());

    put(record, "device", text_value(device->name));
    put(record, "platform", text_value(device->platform));
    put(record, "device_version", text_value(device->version));
    put(record, "driver_version", text_value(device->driver_version));
    if (request->results)
        put(record, "driver_build", driver_build_record());
    if (request->device_index)
        put(record, "device_index", text_value(request->device_index));
    return record;
}

json_t *header_record(const struct request *request, const struct plan *plan, const json_t *device)
{
    json_t *record = need(json_object());
    json_t *options, *patterns;

    put(record, "format", count_value(RESULTS_FORMAT));
    put(record, "version", text_value(clv_version()));
    json_object_update(record, (json_t *)device);
    put(record, "seed", count_value(request->options.seed));
    options = put(record, "options", json_object());
    for (const struct flag *flag = flags; flag->name; flag++)
        put_chosen(options, request, flag);
    patterns = put(record, "patterns", json_array());
    for (size_t i = 0; i < request->pattern_count; i++)
        push(patterns, text_value(request->patterns[i]));
    put(record, "case_count", count_value(plan->count));
    put(record, "plan_case_count", count_value(plan->whole_count));
    if (request->shard_count)
        put(record, "shard",
            json_pack("{sIsI}", "index", (json_int_t)request->shard_index, "count",
                      (json_int_t)request->shard_count));
    put(record, "label", text_value(request->label));
    put(record, "plan", bits_value(CLV_ULONG, plan_hash(plan, &request->options)));
    put(record, "started", time_value());
    return record;
}

static void fill_values(json_t *array, const uint32_t *types, const uint64_t *values,
                        uint32_t count)
{
    for (uint32_t k = 0; k < count; k++)
        push(array, bits_value(types[k], values[k]));
}

static void fill_types(json_t *array, const uint32_t *types, uint32_t count)
{
    for (uint32_t k = 0; k < count; k++)
        push(array, text_value(clv_type_name(types[k])));
}

static void put_operands(json_t *record, const clv_mismatch *mismatch)
{
    json_t *vector;

    fill_types(put(record, "input_types", json_array()), mismatch->operand_types,
               mismatch->operand_count);
    fill_values(put(record, "input", json_array()), mismatch->operand_types, mismatch->input,
                mismatch->operand_count);
    vector = put(record, "vector", json_array());
    for (uint32_t k = 0; k < mismatch->operand_count; k++) {
        json_t *lanes = push(vector, json_array());

        for (uint32_t lane = 0; lane < mismatch->width; lane++)
            push(lanes, bits_value(mismatch->operand_types[k], mismatch->vector[k][lane]));
    }
}

static void put_outputs(json_t *record, const clv_mismatch *mismatch)
{
    const uint32_t *types = mismatch->output_types;
    json_t *expected;

    fill_types(put(record, "output_types", json_array()), types, mismatch->output_count);
    expected = put(record, "expected", json_array());
    /* A legal result is a value where there is one output, and a list of them where there are two.
     */
    for (uint32_t i = 0; i < mismatch->expected_count; i++)
        fill_values(mismatch->output_count == 1 ? expected : push(expected, json_array()), types,
                    mismatch->expected[i], mismatch->output_count);
    fill_values(put(record, "got", json_array()), types, mismatch->got, mismatch->output_count);
}

static void fill_mismatch(json_t *record, const struct request *request, const char *name,
                          const clv_mismatch *mismatch)
{
    char *replay = replay_command(request, name, mismatch);

    put(record, "rule", text_value(mismatch->rule));
    put(record, "width", count_value(mismatch->width));
    put(record, "lane", count_value(mismatch->lane));
    put(record, "variant", text_value(mismatch->variant));
    put(record, "index", count_value(mismatch->index));
    put(record, "call", text_value(mismatch->call));
    put_operands(record, mismatch);
    put_outputs(record, mismatch);
    if (*mismatch->detail)
        put(record, "detail", text_value(mismatch->detail));
    for (const clv_attachment *const *attachment = mismatch->attachments; *attachment; attachment++)
        put(attachment == mismatch->attachments ? put(record, "attachments", json_object())
                                                : json_object_get(record, "attachments"),
            (*attachment)->name, text_value((*attachment)->text));
    put(record, "replay", text_value(replay));
    free(replay);
}

/* The list under `key`, which is made when first needed. */
static json_t *list_at(json_t *record, const char *key)
{
    json_t *list = json_object_get(record, key);

    return list ? list : put(record, key, json_array());
}

static void fill_breach(json_t *record, const clv_result *result, const clv_breach *breach)
{
    put(record, "rule", text_value(breach->rule));
    put(record, "width", count_value(breach->width));
    put(record, "count", count_value(breach->count));
    put(record, "waived", count_value(breach->waived));
    put(record, "varying", count_value(breach->varying));
    for (uint32_t i = 0; clv_result_level_input_count(result, CLV_SMOKE + i); i++)
        push(list_at(record, "level_counts"), count_value(breach->at_level[i]));
}

static void fill_timing(json_t *record, const clv_timing *timing)
{
    put(record, "width", count_value(timing->width));
    put(record, "launches", count_value(timing->launches));
    put(record, "elements", count_value(timing->elements));
    put(record, "seconds", json_real(timing->seconds));
    put(record, "best_ns", json_real(timing->best_ns));
    put(record, "mean_ns", json_real(timing->mean_ns));
    put(record, "best_clocks", json_real(timing->best_clocks));
    put(record, "mean_clocks", json_real(timing->mean_clocks));
}

/* JSON has no infinity. */
static json_t *ulp_value(double ulp)
{
    return json_real(ulp < DBL_MAX / 2 ? ulp : DBL_MAX / 2);
}

/* A double has thousands of binades, and a plot needs only four digits of each. */
static json_t *short_ulp_value(double ulp)
{
    char digits[32];

    snprintf(digits, sizeof digits, "%.4g", ulp);
    return ulp_value(strtod(digits, NULL));
}

static void fill_binades(json_t *binades, const clv_result *result)
{
    json_t *positive = put(binades, "positive", json_array());
    json_t *negative = put(binades, "negative", json_array());

    for (size_t i = 0; i < clv_result_binade_count(result); i++) {
        const clv_binade *binade = clv_result_binade(result, i);
        json_t *pair = push(binade->is_negative ? negative : positive, json_array());

        push(pair, json_integer(binade->exponent));
        push(pair, short_ulp_value(binade->worst_ulp));
    }
}

static void fill_accuracy(json_t *record, const clv_result *result)
{
    const clv_accuracy *accuracy = clv_result_accuracy(result);

    put(record, "worst_ulp", ulp_value(accuracy->worst_ulp));
    if (isfinite(accuracy->bound_ulp))
        put(record, "bound_ulp", json_real(accuracy->bound_ulp));
    fill_values(put(record, "input", json_array()), accuracy->operand_types, accuracy->input,
                accuracy->operand_count);
    fill_types(put(record, "input_types", json_array()), accuracy->operand_types,
               accuracy->operand_count);
    put(record, "got", bits_value(accuracy->output_type, accuracy->got));
    put(record, "output_type", text_value(clv_type_name(accuracy->output_type)));
    fill_binades(put(record, "binades", json_object()), result);
}

static void fill_outcome(json_t *record, const clv_outcome *outcome)
{
    put(record, "name", text_value(outcome->name));
    put(record, "variant", text_value(outcome->variant));
    put(record, "count", count_value(outcome->count));
    put(record, "forbidden", json_boolean(outcome->is_forbidden));
}

/* The fields that every case has. Without a result, its counts are zero. */
static json_t *start_record(const char *name, clv_verdict verdict, const char *message,
                            double seconds, const clv_result *result)
{
    json_t *record = need(json_object());

    put(record, "case", text_value(name));
    put(record, "verdict", text_value(clv_verdict_name(verdict)));
    if (*message)
        put(record, "message", text_value(message));
    if (verdict == CLV_SKIP)
        put(record, "skip_cause",
            text_value(
                skip_cause_names[result ? clv_result_skip_cause(result) : CLV_SKIPPED_BY_OPTIONS]));
    put(record, "inputs", count_value(clv_result_input_count(result)));
    put(record, "exhaustive", json_boolean(clv_result_is_exhaustive(result)));
    if (clv_result_contention(result))
        put(record, "contended", json_boolean(clv_result_contention(result) == CLV_CONTENDED));
    if (clv_result_has_gross_error(result))
        put(record, "gross_error", json_true());
    put(record, "mismatch_count", count_value(clv_result_mismatch_count(result)));
    if (result ? clv_result_count_is_lower_bound(result) : verdict != CLV_SKIP)
        put(record, "lower_bound", json_true());
    put(record, "seconds", json_real(seconds));
    list_at(record, "mismatches");
    return record;
}

json_t *case_record(const struct request *request, const clv_result *result)
{
    const char *name = clv_result_name(result);
    json_t *record = start_record(name, clv_result_verdict(result), clv_result_message(result),
                                  clv_result_seconds(result), result);

    for (size_t i = 0; clv_result_kept(result, i); i++)
        fill_mismatch(push(list_at(record, "mismatches"), json_object()), request, name,
                      clv_result_kept(result, i));
    for (size_t i = 0; i < clv_result_breach_count(result); i++)
        fill_breach(push(list_at(record, "breaches"), json_object()), result,
                    clv_result_breach(result, i));
    for (uint32_t level = CLV_SMOKE;
         clv_result_breach_count(result) && clv_result_level_input_count(result, level); level++)
        push(list_at(record, "level_inputs"),
             count_value(clv_result_level_input_count(result, level)));
    for (size_t i = 0; i < clv_result_note_count(result); i++)
        push(list_at(record, "notes"), text_value(clv_result_note(result, i)));
    for (size_t i = 0; i < clv_result_timing_count(result); i++)
        fill_timing(push(list_at(record, "timings"), json_object()), clv_result_timing(result, i));
    if (clv_result_accuracy(result))
        fill_accuracy(put(record, "accuracy", json_object()), result);
    for (size_t i = 0; i < clv_result_outcome_count(result); i++)
        fill_outcome(push(list_at(record, "outcomes"), json_object()),
                     clv_result_outcome(result, i));
    return record;
}

json_t *lost_case_record(const struct request *request, const char *name, clv_verdict verdict,
                         const char *cause, double seconds)
{
    json_t *record = start_record(name, verdict, cause, seconds, NULL);

    if (verdict == CLV_CRASH || verdict == CLV_TIMEOUT) {
        char *replay = replay_command(request, name, NULL);

        put(record, "replay", text_value(replay));
        free(replay);
    }
    return record;
}
