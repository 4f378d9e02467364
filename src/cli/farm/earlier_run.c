#include "farm/earlier_run.h"

#include "farm/journal.h"
#include "farm/same_run.h"
#include "results/reader.h"
#include "results/record.h"
#include "results/standing.h"

#include <inttypes.h>
#include <stdlib.h>

struct reading {
    struct earlier_run *earlier;
    const struct plan *plan;
    struct results_reader reader;
    struct earlier_case *building;
    recall_case *recall;
    void *listener;
};

static void keep(struct earlier_run *earlier, const json_t *record)
{
    char *line = json_line(record);

    fputs(line, earlier->kept.file);
    free(line);
}

/* NULL unless the line has the key, with a case of this shard. */
static struct earlier_case *case_at(const struct reading *reading, const json_t *line,
                                    const char *key)
{
    size_t place;

    if (catalogue_find(&reading->plan->catalogue, text_at(line, key), &place) != 1 ||
        !reading->plan->is_here[place])
        return NULL;
    return &reading->earlier->cases[place];
}

static void finish(struct reading *reading, struct earlier_case *subject, json_t *record)
{
    subject->is_finished = true;
    reading->recall(reading->listener, record);
    keep(reading->earlier, record);
}

/* What kept it from being checked may have been put right. The journal must say that it ended, or
 * it would look as if it had taken the machine down. */
static void forget(struct reading *reading, struct earlier_case *subject, const json_t *record)
{
    json_t *line = need(json_pack("{ss}", JOURNAL_UNFINISHED, text_at(record, "case")));

    subject->losses -= subject->losses > 0;
    json_decref(subject->held);
    subject->held = NULL;
    keep(reading->earlier, line);
    json_decref(line);
}

static bool take_case(struct reading *reading, json_t *record)
{
    struct earlier_case *subject = case_at(reading, record, "case");
    const char *fault = !subject               ? "is not in the plan"
                        : subject->is_finished ? "has a result already"
                        : !verdict_of(record)  ? "has an unknown verdict"
                                               : NULL;

    if (is_closing(record)) {
        reading->earlier->has_closing = true;
        finish(reading, &(struct earlier_case){ 0 }, record);
        return true;
    }
    if (fault)
        return complain("cannot resume %s: the case on line %" PRIu64 " %s", reading->reader.name,
                        reading->reader.line_number, fault);
    if (standing_of(record) != STANDING_UNCHECKED)
        finish(reading, subject, record);
    else if (verdict_of(record) != CLV_CANCELLED)
        forget(reading, subject, record);
    return true;
}

static void take_journal_line(struct reading *reading, const json_t *line)
{
    struct earlier_case *begun = case_at(reading, line, JOURNAL_BEGIN);
    struct earlier_case *let_go = case_at(reading, line, JOURNAL_UNFINISHED);

    if (begun)
        begun->losses++;
    if (let_go) {
        let_go->losses -= let_go->losses > 0;
        json_decref(let_go->held);
        let_go->held = journal_held_result(line);
    }
    if (let_go || json_object_get(line, JOURNAL_BUILDING))
        reading->building = case_at(reading, line, JOURNAL_BUILDING);
    keep(reading->earlier, line);
}

static bool take_lines(struct reading *reading)
{
    struct earlier_run *earlier = reading->earlier;

    keep(earlier, earlier->header);
    for (json_t *line; (line = results_reader_next(&reading->reader));) {
        if (!json_object_get(line, "case"))
            take_journal_line(reading, line);
        else if (!take_case(reading, line))
            return false;
    }
    for (size_t place = 0; place < reading->plan->catalogue.count; place++) {
        struct earlier_case *subject = &earlier->cases[place];

        if (subject->held && !subject->is_finished && verdict_of(subject->held) != CLV_ERROR)
            finish(reading, subject, subject->held);
        subject->was_in_flight = subject->losses || subject == reading->building;
    }
    return true;
}

bool earlier_run_read(struct earlier_run *earlier, struct request *request, const struct plan *plan,
                      recall_case *recall, void *listener)
{
    struct reading reading = { earlier, plan, { 0 }, NULL, recall, listener };
    bool is_read = results_reader_open(&reading.reader, request->results);

    earlier->cases = catalogue_table(&plan->catalogue, sizeof *earlier->cases);
    earlier->header = json_incref(reading.reader.header);
    string_open(&earlier->kept);
    if (is_read && earlier->header) {
        if (request->switches & SWITCH_RANDOM_SEED)
            request->options.seed = count_at(earlier->header, "seed");
        is_read = is_same_plan(earlier->header, request, plan) && take_lines(&reading);
    }
    string_close(&earlier->kept);
    return results_reader_close(&reading.reader) && is_read;
}

void earlier_run_free(struct earlier_run *earlier, const struct plan *plan)
{
    for (size_t place = 0; earlier->cases && place < plan->catalogue.count; place++)
        json_decref(earlier->cases[place].held);
    json_decref(earlier->header);
    free(earlier->cases);
    free(earlier->kept.chars);
}
