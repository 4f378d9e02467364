#include "results/record.h"

#include "engine/options.h"
#include "results/status.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <float.h>

/* A struct's field that is one JSON value. */
struct field {
    const char *key;
    enum { COUNT_32, COUNT_64, REAL, FLAG, FLAG_32, FLAG_64, TEXT } kind;
    size_t offset;
    bool is_always_there;
};

#define KIND_OF(value)                                                                             \
    _Generic(value, uint32_t: COUNT_32, uint64_t: COUNT_64, double: REAL, bool: FLAG, const char *: TEXT)
#define FIELD(type, name, key, is_always_there)                                                    \
    {                                                                                              \
        key, KIND_OF(((type *)0)->name), offsetof(type, name), is_always_there                     \
    }
#define SAME(type, name) FIELD(type, name, #name, true)
#define RESULT_FIELD(type, name, key, is_always_there, ...)                                        \
    FIELD(struct clv_result, name, key, is_always_there),

/* clang-format off */
static const struct field result_fields[] = { CLV_RESULT_NUMBERS(RESULT_FIELD) { 0 } };

static const struct field mismatch_fields[] = {
    SAME(clv_mismatch, rule), SAME(clv_mismatch, width), SAME(clv_mismatch, lane),
    SAME(clv_mismatch, variant), SAME(clv_mismatch, index), SAME(clv_mismatch, call),
    SAME(clv_mismatch, work_item), FIELD(clv_mismatch, detail, "detail", false),
    { "is_range", FLAG_64, offsetof(clv_mismatch, is_range), false },
    { "is_replayable", FLAG_32, offsetof(clv_mismatch, is_replayable), true }, { 0 }
};

static const struct field breach_fields[] = {
    SAME(clv_breach, rule), SAME(clv_breach, width), SAME(clv_breach, count),
    SAME(clv_breach, waived), SAME(clv_breach, varying), { 0 }
};

static const struct field timing_fields[] = {
    SAME(clv_timing, width), SAME(clv_timing, launches), SAME(clv_timing, elements),
    SAME(clv_timing, seconds), SAME(clv_timing, best_ns), SAME(clv_timing, mean_ns),
    SAME(clv_timing, best_clocks), SAME(clv_timing, mean_clocks), { 0 }
};

static const struct field outcome_fields[] = {
    SAME(clv_outcome, name), SAME(clv_outcome, variant), SAME(clv_outcome, count),
    { "forbidden", FLAG_32, offsetof(clv_outcome, is_forbidden), true }, { 0 }
};
/* clang-format on */

const char *const clv_skip_cause_names[] = { [CLV_NOT_SKIPPED] = "",
                                             [CLV_SKIPPED_BY_DEVICE] = "device",
                                             [CLV_SKIPPED_BY_OPTIONS] = "options",
                                             [CLV_SKIPPED_BY_HOST] = "host" };

const char *const clv_bits_names[] = { "", "new", "same", "changed", NULL };

bool clv_is_closing(const json_t *record)
{
    return !strcmp(clv_string_at(record, "case"), CLV_CLOSING_CASE);
}

json_t *clv_json_bits(uint32_t type, uint64_t bits)
{
    return clv_note_allocation(json_sprintf("0x%0*" PRIx64, 2 * (int)clv_type_size(type), bits));
}

/* JSON has no infinity. */
static json_t *real_value(double number)
{
    return json_real(number < DBL_MAX / 2 ? number : DBL_MAX / 2);
}

static json_t *value_at(const void *at, const struct field *field)
{
    switch (field->kind) {
    case COUNT_32:
        return json_integer(*(const uint32_t *)at);
    case COUNT_64:
        return clv_json_count(*(const uint64_t *)at);
    case REAL:
        return real_value(*(const double *)at);
    case FLAG:
        return json_boolean(*(const bool *)at);
    case FLAG_32:
        return json_boolean(*(const uint32_t *)at);
    case FLAG_64:
        return json_boolean(*(const uint64_t *)at);
    default:
        return clv_json_text(*(const char *const *)at);
    }
}

/* Gives the object back. */
static json_t *put_fields(json_t *object, const void *owner, const struct field *field)
{
    for (; field->key; field++) {
        json_t *value = clv_note_allocation(value_at((const char *)owner + field->offset, field));

        if (field->is_always_there || json_is_true(value) || json_number_value(value) != 0 ||
            json_string_length(value))
            clv_put(object, field->key, value);
        else
            json_decref(value);
    }
    return object;
}

static void read_fields(void *owner, const json_t *object, const struct field *field)
{
    for (; field->key; field++) {
        const json_t *value = json_object_get(object, field->key);
        void *at = (char *)owner + field->offset;

        if (field->kind == TEXT)
            *(const char **)at = clv_string_of(value);
        else if (field->kind == REAL)
            *(double *)at = json_number_value(value);
        else if (field->kind == FLAG)
            *(bool *)at = json_is_true(value);
        else if (field->kind == COUNT_64 || field->kind == FLAG_64)
            *(uint64_t *)at = field->kind == FLAG_64 ? json_is_true(value) : clv_count_of(value);
        else
            *(uint32_t *)at =
                field->kind == FLAG_32 ? json_is_true(value) : (uint32_t)clv_count_of(value);
    }
}

static json_t *push_struct(json_t *record, const char *key, const void *owner,
                           const struct field *fields)
{
    return put_fields(clv_push(clv_list_at(record, key), json_object()), owner, fields);
}

static void push_values(json_t *array, const uint32_t *types, const uint64_t *values,
                        uint32_t count)
{
    for (uint32_t k = 0; k < count; k++)
        clv_push(array, clv_json_bits(types[k], values[k]));
}

static void put_typed_values(json_t *object, const char *types_key, const char *key,
                             const uint32_t *types, const uint64_t *values, uint32_t count)
{
    json_t *names = clv_list_at(object, types_key);

    for (uint32_t k = 0; k < count; k++)
        clv_push(names, json_string(clv_type_name(types[k])));
    push_values(clv_list_at(object, key), types, values, count);
}

static void push_mismatch(json_t *record, const struct clv_kept_mismatch *kept)
{
    const clv_mismatch *mismatch = &kept->mismatch;
    json_t *object = push_struct(record, "mismatches", mismatch, mismatch_fields), *list;

    put_typed_values(object, "input_types", "input", mismatch->operand_types, mismatch->input,
                     mismatch->operand_count);
    list = clv_list_at(object, "vector");
    for (uint32_t k = 0; k < mismatch->operand_count; k++) {
        json_t *lanes = clv_push(list, json_array());

        for (uint32_t lane = 0; lane < mismatch->width; lane++)
            clv_push(lanes, clv_json_bits(mismatch->operand_types[k], mismatch->vector[k][lane]));
    }
    put_typed_values(object, "output_types", "got", mismatch->output_types, mismatch->got,
                     mismatch->output_count);
    list = clv_list_at(object, "expected");
    /* A legal result is a value where there is one output, and a list where there are two. */
    for (uint32_t i = 0; i < mismatch->expected_count; i++)
        push_values(mismatch->output_count == 1 ? list : clv_push(list, json_array()),
                    mismatch->output_types, mismatch->expected[i], mismatch->output_count);
    list = *mismatch->attachments ? clv_put(object, "attachments", json_object()) : NULL;
    for (const clv_attachment *const *attachment = mismatch->attachments; *attachment; attachment++)
        clv_put(list, (*attachment)->name, clv_json_text((*attachment)->text));
    if (kept->reproducer)
        clv_put(object, CLV_REPRODUCER_TEXT, clv_json_text(kept->reproducer));
}

static void put_accuracy(json_t *object, const struct clv_result *result)
{
    const clv_accuracy *accuracy = &result->accuracy;
    json_t *binades, *signs[2];

    clv_put(object, "worst_ulp", real_value(accuracy->worst_ulp));
    if (isfinite(accuracy->bound_ulp))
        clv_put(object, "bound_ulp", json_real(accuracy->bound_ulp));
    put_typed_values(object, "input_types", "input", accuracy->operand_types, accuracy->input,
                     accuracy->operand_count);
    clv_put(object, "got", clv_json_bits(accuracy->output_type, accuracy->got));
    clv_put(object, "output_type", json_string(clv_type_name(accuracy->output_type)));
    binades = clv_put(object, "binades", json_object());
    signs[0] = clv_list_at(binades, "positive");
    signs[1] = clv_list_at(binades, "negative");
    for (size_t i = 0; i < result->binade_count; i++) {
        json_t *pair = clv_push(signs[result->binades[i].is_negative != 0], json_array());

        clv_push(pair, json_integer(result->binades[i].exponent));
        clv_push(pair, real_value(result->binades[i].worst_ulp));
    }
}

static void put_levels(json_t *object, const char *key, const uint64_t *counts,
                       const struct clv_result *result)
{
    for (size_t i = 0; i < CLV_LOWER_LEVELS && result->level_inputs[i]; i++)
        clv_push(clv_list_at(object, key), clv_json_count(counts[i]));
}

static void put_digest(json_t *record, const struct clv_result *result)
{
    json_t *digest = clv_put(record, "digest", json_object());

    clv_put(digest, "inputs", clv_json_bits(CLV_ULONG, result->inputs_hash));
    clv_put(digest, "results", clv_json_bits(CLV_ULONG, result->fingerprint));
    clv_put(record, "bits", json_string(clv_bits_names[result->bits]));
}

json_t *clv_record_of(const struct clv_result *result)
{
    json_t *record = clv_json_object();

    clv_put(record, "case", clv_json_text(result->name));
    clv_put(record, "verdict", json_string(clv_verdict_name(result->verdict)));
    if (*result->message)
        clv_put(record, "message", clv_json_text(result->message));
    if (result->verdict == CLV_SKIP)
        clv_put(record, "skip_cause", json_string(clv_skip_cause_names[result->skip_cause]));
    put_fields(record, result, result_fields);
    if (result->contention)
        clv_put(record, "contended", json_boolean(result->contention == CLV_CONTENDED));
    if (result->bits)
        put_digest(record, result);
    clv_list_at(record, "mismatches");
    for (size_t i = 0; i < result->kept_count; i++)
        push_mismatch(record, &result->kept[i]);
    for (size_t i = 0; i < result->breach_count; i++)
        put_levels(push_struct(record, "breaches", &result->breaches[i], breach_fields),
                   "level_counts", result->breaches[i].at_level, result);
    put_levels(record, "level_inputs", result->level_inputs, result);
    for (size_t i = 0; i < result->note_count; i++)
        clv_push(clv_list_at(record, "notes"), clv_json_text(result->notes[i]));
    for (size_t i = 0; i < result->timing_count; i++)
        push_struct(record, "timings", &result->timings[i], timing_fields);
    if (result->accuracy.size)
        put_accuracy(clv_put(record, "accuracy", json_object()), result);
    for (size_t i = 0; i < result->outcome_count; i++)
        push_struct(record, "outcomes", &result->outcomes[i], outcome_fields);
    return record;
}

json_t *clv_bare_record(const char *name, clv_verdict verdict, const char *message, double seconds)
{
    struct clv_result result = { .name = name,
                                 .verdict = verdict,
                                 .skip_cause = CLV_SKIPPED_BY_OPTIONS,
                                 .cut_short = verdict != CLV_SKIP,
                                 .seconds = seconds };

    clv_result_say(&result, "%s", message);
    return clv_record_of(&result);
}

/* A double has thousands of binades, and a plot needs only four digits of each. */
static void shorten(const json_t *binades)
{
    for (size_t i = 0; i < json_array_size(binades); i++) {
        json_t *ulp = json_array_get(json_array_get(binades, i), 1);
        char digits[32];

        snprintf(digits, sizeof digits, "%.4g", json_number_value(ulp));
        json_real_set(ulp, strtod(digits, NULL));
    }
}

static void shorten_for_file(json_t *record)
{
    const json_t *mismatches = json_object_get(record, "mismatches");
    const char *rule = "";

    for (size_t i = 0; i < json_array_size(mismatches); i++) {
        json_t *mismatch = json_array_get(mismatches, i);

        if (!strcmp(rule, clv_string_at(mismatch, "rule")) ||
            json_string_length(json_object_get(mismatch, CLV_REPRODUCER_TEXT)) >
                CLV_LONGEST_STORED_REPRODUCER)
            json_object_del(mismatch, CLV_REPRODUCER_TEXT);
        rule = clv_string_at(mismatch, "rule");
    }
    if (!json_object_get(record, "breaches"))
        json_object_del(record, "level_inputs");
    json_object_del(record, "summary");
    shorten(clv_binades_of(json_object_get(record, "accuracy"), false));
    shorten(clv_binades_of(json_object_get(record, "accuracy"), true));
}

json_t *clv_record_for_file(const json_t *record)
{
    json_t *copy = clv_note_allocation(json_deep_copy(record));

    shorten_for_file(copy);
    shorten_for_file(json_object_get(copy, "built_in"));
    return copy;
}

struct clv_text clv_record_line(const json_t *record)
{
    json_t *copy = clv_record_for_file(record);
    struct clv_text line = clv_json_line(copy, CLV_FILE_DIGITS);

    json_decref(copy);
    return line;
}

clv_verdict clv_verdict_of(const json_t *record)
{
    for (uint32_t verdict = CLV_PASS; clv_verdict_name(verdict); verdict++)
        if (!strcmp(clv_verdict_name(verdict), clv_string_at(record, "verdict")))
            return (clv_verdict)verdict;
    return (clv_verdict)0;
}

uint32_t clv_type_of(const json_t *name)
{
    for (uint32_t type = CLV_CHAR; clv_type_name(type); type++)
        if (!strcmp(clv_type_name(type), clv_string_of(name)))
            return type;
    return 0;
}

static uint64_t bits_of(const json_t *value)
{
    return strtoull(clv_string_of(value), NULL, 16);
}

/* `values` is a list, or a lone value. */
static void read_values(uint64_t *bits, const json_t *values, size_t most)
{
    for (size_t k = 0; k < most; k++)
        bits[k] = bits_of(k || json_is_array(values) ? json_array_get(values, k) : values);
}

/* Gives how many there are, as far as this release knows them. */
static uint32_t read_types(uint32_t *types, const json_t *names, uint32_t most)
{
    uint32_t count = 0;

    for (; count < most && clv_type_of(json_array_get(names, count)); count++)
        types[count] = clv_type_of(json_array_get(names, count));
    return count;
}

clv_mismatch clv_mismatch_of(const json_t *object)
{
    const json_t *expected = json_object_get(object, "expected");
    clv_mismatch mismatch = { .size = sizeof mismatch };

    read_fields(&mismatch, object, mismatch_fields);
    mismatch.width = mismatch.width <= CLV_MAX_LANES ? mismatch.width : 0;
    mismatch.operand_count = read_types(mismatch.operand_types,
                                        json_object_get(object, "input_types"), CLV_MAX_OPERANDS);
    mismatch.output_count =
        read_types(mismatch.output_types, json_object_get(object, "output_types"), CLV_MAX_OUTPUTS);
    mismatch.expected_count = (uint32_t)clv_min(json_array_size(expected), CLV_MAX_EXPECTED);
    read_values(mismatch.input, json_object_get(object, "input"), mismatch.operand_count);
    read_values(mismatch.got, json_object_get(object, "got"), mismatch.output_count);
    for (size_t k = 0; k < mismatch.operand_count; k++)
        read_values(mismatch.vector[k], json_array_get(json_object_get(object, "vector"), k),
                    mismatch.width);
    for (size_t i = 0; i < mismatch.expected_count; i++)
        read_values(mismatch.expected[i], json_array_get(expected, i), mismatch.output_count);
    return mismatch;
}

/* Room for the elements of a list. If memory is short, their count is 0. */
static void *room_for(struct clv_result *result, const json_t *list, size_t size, size_t *count)
{
    void *room = json_array_size(list)
                     ? clv_arena_allocate(&result->arena, json_array_size(list), size)
                     : NULL;

    *count = room ? json_array_size(list) : 0;
    return room;
}

static void read_kept(struct clv_result *result, struct clv_kept_mismatch *kept,
                      const json_t *object)
{
    static const clv_attachment *const none[] = { NULL };
    json_t *attachments = json_object_get(object, "attachments"), *text;
    size_t count = json_object_size(attachments), next = 0;
    clv_attachment *each = count ? clv_arena_allocate(&result->arena, count, sizeof *each) : NULL;
    const clv_attachment **list =
        each ? (const clv_attachment **)clv_arena_allocate(&result->arena, count, sizeof(void *))
             : NULL;
    const char *name;

    kept->mismatch = clv_mismatch_of(object);
    kept->mismatch.attachments = list ? list : none;
    kept->reproducer = json_string_value(json_object_get(object, CLV_REPRODUCER_TEXT));
    if (!list)
        return;
    json_object_foreach (attachments, name, text) {
        each[next] = (clv_attachment){ sizeof *each, 0, name, clv_string_of(text) };
        list[next] = &each[next];
        next++;
    }
}

static void read_accuracy(struct clv_result *result, const json_t *object)
{
    size_t most = json_array_size(clv_binades_of(object, false)) +
                  json_array_size(clv_binades_of(object, true));
    clv_accuracy *accuracy = &result->accuracy;
    struct clv_binade_error binade;

    *accuracy = (clv_accuracy){ .size = sizeof *accuracy,
                                .output_type = clv_type_of(json_object_get(object, "output_type")),
                                .worst_ulp = clv_ulp_of(json_object_get(object, "worst_ulp")),
                                .bound_ulp = clv_bound_of(object),
                                .got = bits_of(json_object_get(object, "got")) };
    accuracy->operand_count = read_types(accuracy->operand_types,
                                         json_object_get(object, "input_types"), CLV_MAX_OPERANDS);
    read_values(accuracy->input, json_object_get(object, "input"), accuracy->operand_count);
    result->binades = clv_arena_allocate(&result->arena, most, sizeof *result->binades);
    for (uint32_t is_negative = 0; result->binades && is_negative < 2; is_negative++) {
        const json_t *binades = clv_binades_of(object, is_negative);

        for (size_t i = 0; i < json_array_size(binades); i++)
            if (clv_binade_at(binades, i, &binade))
                result->binades[result->binade_count++] =
                    (clv_binade){ sizeof(clv_binade), is_negative, binade.exponent, binade.ulp };
    }
}

static void read_levels(uint64_t *counts, const json_t *list)
{
    for (size_t i = 0; i < CLV_LOWER_LEVELS; i++)
        counts[i] = clv_count_of(json_array_get(list, i));
}

static void read_lists(struct clv_result *result, const json_t *record)
{
    const json_t *list = json_object_get(record, "mismatches");

    result->kept = room_for(result, list, sizeof *result->kept, &result->kept_count);
    for (size_t i = 0; i < result->kept_count; i++)
        read_kept(result, &result->kept[i], json_array_get(list, i));
    list = json_object_get(record, "breaches");
    result->breaches = room_for(result, list, sizeof *result->breaches, &result->breach_count);
    for (size_t i = 0; i < result->breach_count; i++) {
        result->breaches[i].size = sizeof *result->breaches;
        read_fields(&result->breaches[i], json_array_get(list, i), breach_fields);
        read_levels(result->breaches[i].at_level,
                    json_object_get(json_array_get(list, i), "level_counts"));
    }
    list = json_object_get(record, "outcomes");
    result->outcomes = room_for(result, list, sizeof *result->outcomes, &result->outcome_count);
    for (size_t i = 0; i < result->outcome_count; i++) {
        result->outcomes[i].size = sizeof *result->outcomes;
        read_fields(&result->outcomes[i], json_array_get(list, i), outcome_fields);
    }
    list = json_object_get(record, "timings");
    result->timing_count = (size_t)clv_min(json_array_size(list), CLV_WIDTH_COUNT);
    for (size_t i = 0; i < result->timing_count; i++) {
        result->timings[i].size = sizeof *result->timings;
        read_fields(&result->timings[i], json_array_get(list, i), timing_fields);
    }
    list = json_object_get(record, "notes");
    for (size_t i = 0; i < json_array_size(list); i++)
        CLV_APPEND(result->notes, result->note_count, clv_string_of(json_array_get(list, i)));
}

static void release(json_t *record)
{
    json_decref(record);
}

clv_status clv_result_of(json_t *record, struct clv_result **out)
{
    struct clv_result *result = clv_result_new(clv_string_at(record, "case"));
    const json_t *contended = json_object_get(record, "contended");
    json_t *built_in = json_object_get(record, "built_in");

    *out = NULL;
    if (!result)
        return clv_out_of_memory();
    result->record = json_incref(record);
    result->release_record = release;
    result->verdict = clv_verdict_of(record);
    clv_result_say(result, "%s", clv_string_at(record, "message"));
    for (size_t cause = 0; cause < CLV_COUNT_OF(clv_skip_cause_names); cause++)
        if (!strcmp(clv_skip_cause_names[cause], clv_string_at(record, "skip_cause")))
            result->skip_cause = (clv_skip_cause)cause;
    result->contention = !contended                ? CLV_CONTENTION_NOT_SOUGHT
                         : json_is_true(contended) ? CLV_CONTENDED
                                                   : CLV_UNCONTENDED;
    for (clv_bits bits = CLV_BITS_NEW; clv_bits_names[bits]; bits++)
        if (!strcmp(clv_bits_names[bits], clv_string_at(record, "bits")))
            result->bits = bits;
    result->level = clv_level_named(clv_string_at(record, CLV_LEVEL_KEY));
    read_fields(result, record, result_fields);
    read_levels(result->level_inputs, json_object_get(record, "level_inputs"));
    read_lists(result, record);
    if (json_is_object(json_object_get(record, "accuracy")))
        read_accuracy(result, json_object_get(record, "accuracy"));
    clv_result_summarise(result);
    if (clv_check_shortage() != CLV_OK ||
        (json_is_object(built_in) && !json_object_get(built_in, "built_in") &&
         clv_result_of(built_in, &result->built_in) != CLV_OK)) {
        clv_result_destroy(result);
        return CLV_ENOMEM;
    }
    *out = result;
    return CLV_OK;
}
