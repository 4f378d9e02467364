#include "session/resume.h"

#include "results/header.h"
#include "results/status.h"
#include "results/writer.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

struct field {
    const char *key;
    const char *words;
};

static void write_value(struct clv_text *out, const json_t *value)
{
    if (json_is_object(value))
        clv_text_add(out, "%lld/%lld", json_integer_value(json_object_get(value, "index")),
                     json_integer_value(json_object_get(value, "count")));
    else if (!value || json_is_true(value))
        clv_text_put(out, value ? "given" : "not given");
    else
        clv_write_json(out, value, JSON_ENCODE_ANY | JSON_ENSURE_ASCII);
}

static void compare(struct clv_text *out, const json_t *earlier, const json_t *now,
                    const struct field *fields, size_t count)
{
    for (const struct field *field = fields; field < fields + count; field++) {
        const json_t *was = json_object_get(earlier, field->key);
        const json_t *is = json_object_get(now, field->key);

        if (was == is || json_equal(was, is))
            continue;
        clv_text_add(out, "%s%s was ", out->length ? "; " : "", field->words);
        write_value(out, was);
        clv_text_put(out, " and is now ");
        write_value(out, is);
    }
}

static bool conclude(struct clv_text *differences, const char *path, const char *what)
{
    bool is_same =
        !differences->length ||
        clv_refuse(
            "cannot resume %s, which is from another %s: %s. Without --resume it is set aside",
            path, what, differences->chars);

    clv_text_free(differences);
    return is_same;
}

static void explain_hash(struct clv_text *out, const json_t *earlier, const json_t *now)
{
    static const struct field selection[] = {
        { "seed", "the seed" },
        { "patterns", "the list of patterns" },
        { "plan_case_count", "the number of cases" },
    };

    compare(out, earlier, now, selection, CLV_COUNT_OF(selection));
    CLV_EACH_OPTION (option) {
        char flag[32];

        snprintf(flag, sizeof flag, "--%s", option->info.name);
        if (option->roles & (CLV_DECIDES_RESULTS | CLV_REPLAYS_RUN) &&
            !clv_has_word("seed shard", option->info.name))
            compare(out, json_object_get(earlier, "options"), json_object_get(now, "options"),
                    &(struct field){ option->info.name, flag }, 1);
    }
    if (!out->length)
        clv_text_put(out,
                     "the options are the same, but not the cases that are selected or skipped");
}

static bool is_same_plan(const json_t *earlier, const json_t *now, const char *path)
{
    static const struct field fields[] = { { "version", "clverify's version" },
                                           { "shard", "the shard" },
                                           { "label", "the label" } };

    struct clv_text differences = { 0 };
    struct clv_text *out = &differences;

    compare(out, earlier, now, fields, CLV_COUNT_OF(fields));
    if (!json_equal(json_object_get(earlier, "plan"), json_object_get(now, "plan")))
        explain_hash(out, earlier, now);

    return conclude(&differences, path, "plan");
}

static bool is_same_device(const json_t *earlier, const json_t *header, const char *path)
{
    static const struct field device[] = { { "device", "the device" },
                                           { "platform", "the platform" } };
    static const struct field driver[] = { { "driver_version", "the driver version" },
                                           { "device_version", "the OpenCL version" } };
    struct clv_text differences = { 0 };
    struct clv_text *out = &differences;
    const char *what;

    compare(out, earlier, header, device, CLV_COUNT_OF(device));
    what = out->length ? "device" : "driver version";
    compare(out, earlier, header, driver, CLV_COUNT_OF(driver));
    if (!out->length && clv_differing_library(earlier, header)) {
        what = "build of the driver";
        clv_text_add(out, "%s has changed", clv_differing_library(earlier, header));
    }
    return conclude(&differences, path, what);
}

struct reading {
    struct clv_earlier_run *earlier;
    const struct clv_plan *plan;
    struct clv_earlier_case *building;
};

static void keep(struct clv_earlier_run *earlier, const json_t *record)
{
    clv_write_json(&earlier->kept, record, JSON_COMPACT | JSON_REAL_PRECISION(CLV_FILE_DIGITS));
    clv_text_add_char(&earlier->kept, '\n');
}

/* NULL unless the line has the key, with a case of this shard. */
static struct clv_earlier_case *case_at(const struct reading *reading, const json_t *line,
                                        const char *key)
{
    size_t place;

    if (!clv_catalogue_find(reading->plan->catalogue, clv_string_at(line, key), &place) ||
        !clv_is_planned(reading->plan, place))
        return NULL;
    return &reading->earlier->cases[place];
}

static void finish(struct reading *reading, struct clv_earlier_case *subject, json_t *record)
{
    subject->is_finished = true;
    reading->earlier->recall(reading->earlier->listener, record);
    keep(reading->earlier, record);
}

/* What kept it from being checked may have been put right. The journal must say that it ended, or
 * it would look as if it had taken the machine down. */
static void forget(struct reading *reading, struct clv_earlier_case *subject, const json_t *record)
{
    json_t *line = clv_note_allocation(
        json_pack("{ss}", CLV_JOURNAL_UNFINISHED, clv_string_at(record, "case")));

    subject->losses -= subject->losses > 0;
    json_decref(subject->held);
    subject->held = NULL;
    keep(reading->earlier, line);
    json_decref(line);
}

static bool take_case(struct reading *reading, json_t *record)
{
    struct clv_earlier_case *subject = case_at(reading, record, "case");
    const char *fault = !subject                  ? "is not in the plan"
                        : subject->is_finished    ? "has a result already"
                        : !clv_verdict_of(record) ? "has an unknown verdict"
                                                  : NULL;

    if (clv_is_closing(record)) {
        reading->earlier->has_closing = true;
        finish(reading, &(struct clv_earlier_case){ 0 }, record);
        return true;
    }
    if (fault)
        return clv_refuse("cannot resume %s: the case on line %" PRIu64 " %s",
                          reading->earlier->reader.name, reading->earlier->reader.line_number,
                          fault);
    if (clv_final_status_of(record) != CLV_FINAL_UNCHECKED && !clv_is_left_out(record))
        finish(reading, subject, record);
    else if (clv_verdict_of(record) != CLV_CANCELLED)
        forget(reading, subject, record);
    return true;
}

static void take_journal_line(struct reading *reading, const json_t *line)
{
    struct clv_earlier_case *begun = case_at(reading, line, CLV_JOURNAL_BEGIN);
    struct clv_earlier_case *let_go = case_at(reading, line, CLV_JOURNAL_UNFINISHED);

    if (begun)
        begun->losses++;
    if (let_go) {
        let_go->losses -= let_go->losses > 0;
        json_decref(let_go->held);
        let_go->held = clv_journal_held_result(line);
    }
    if (let_go || json_object_get(line, CLV_JOURNAL_BUILDING))
        reading->building = case_at(reading, line, CLV_JOURNAL_BUILDING);
    keep(reading->earlier, line);
}

static bool take_lines(struct reading *reading)
{
    struct clv_earlier_run *earlier = reading->earlier;

    keep(earlier, earlier->reader.header);
    for (json_t *line; (line = clv_results_reader_next(&earlier->reader));) {
        if (!json_object_get(line, "case"))
            take_journal_line(reading, line);
        else if (!take_case(reading, line))
            return false;
    }
    for (size_t place = 0; place < reading->plan->place_count; place++) {
        struct clv_earlier_case *subject = &earlier->cases[place];

        if (subject->held && !subject->is_finished && clv_verdict_of(subject->held) != CLV_ERROR)
            finish(reading, subject, subject->held);
        subject->was_in_flight = subject->losses || subject == reading->building;
    }
    return true;
}

bool clv_earlier_run_read(struct clv_earlier_run *earlier, const struct clv_plan *plan,
                          const json_t *now)
{
    const struct clv_results_reader *reader = &earlier->reader;

    if (!reader->header)
        return true;
    return is_same_plan(reader->header, now, reader->name) &&
           is_same_device(reader->header, now, reader->name) &&
           CLV_EXTEND(earlier->cases, earlier->case_count, plan->place_count) &&
           take_lines(&(struct reading){ earlier, plan, NULL }) && !reader->has_failed;
}

json_t *clv_earlier_run_next(struct clv_earlier_run *earlier)
{
    while (earlier->given < earlier->kept.length) {
        const char *line = earlier->kept.chars + earlier->given;
        size_t length = strcspn(line, "\n") + 1;
        json_t *record = clv_note_allocation(json_loadb(line, length, 0, NULL));

        if (!record)
            return NULL;
        earlier->given += length;
        if (json_object_get(record, "case"))
            return record;
        json_decref(record);
    }
    return NULL;
}

void clv_earlier_run_free(struct clv_earlier_run *earlier)
{
    for (size_t place = 0; place < earlier->case_count; place++)
        json_decref(earlier->cases[place].held);
    clv_results_reader_close(&earlier->reader);
    free(earlier->cases);
    clv_text_free(&earlier->kept);
}
