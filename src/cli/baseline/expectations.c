#include "baseline/expectations.h"

#include "baseline/case_lists.h"
#include "baseline/correction.h"
#include "baseline/surprise.h"
#include "output_file.h"

#include <stdlib.h>
#include <string.h>

/* Without --baseline, the file to be written is the one that is corrected. */
static bool load_baseline(struct expectations *expectations)
{
    const struct request *request = expectations->request;
    const char *flag = request->baseline ? "baseline" : "write-baseline";
    const char *path = request->baseline ? request->baseline : request->write_baseline;

    if ((request->baseline || (path && output_has_content(path))) &&
        !typed_file_load(&expectations->file, flag, path))
        return false;
    return baseline_parse(&expectations->baseline, expectations->catalogue, &expectations->file) ||
           (!request->baseline &&
            complain("--write-baseline corrects the file that is there; mend it, or name another"));
}

bool expectations_load(struct expectations *expectations, const struct request *request,
                       const struct catalogue *catalogue)
{
    *expectations = (struct expectations){
        .request = request,
        .catalogue = catalogue,
        .flaky = catalogue_table(catalogue, sizeof *expectations->flaky),
        .corrections = catalogue_table(catalogue, sizeof *expectations->corrections),
    };
    return (!request->write_baseline || output_can_be_saved("baseline", request->write_baseline)) &&
           load_baseline(expectations) &&
           read_case_lists(expectations->flaky, catalogue, request, "flakes", read_expression_list);
}

static void correction_free(struct correction *correction)
{
    claim_free(&correction->claim);
    free(correction->reason);
}

void expectations_free(struct expectations *expectations)
{
    baseline_free(&expectations->baseline);
    typed_file_free(&expectations->file);
    for (size_t place = 0; expectations->corrections && place <= expectations->catalogue->count;
         place++)
        correction_free(&expectations->corrections[place]);
    free(expectations->corrections);
    free(expectations->flaky);
}

/* The run's own words, until someone gives a better reason. */
static char *reason_for(const json_t *record, const struct claim *claim)
{
    struct string reason;
    size_t rule = 1;

    while (rule < RULE_SLOTS && !claim->widths[rule])
        rule++;
    fprintf(string_open(&reason), "%s: %.200s", status_name(claim->status),
            rule < RULE_SLOTS ? clv_rule_summary(rule - 1) : text_at(record, "message"));
    return string_close(&reason);
}

static void correct(struct expectations *expectations, size_t place, const json_t *record,
                    const struct conditions *run)
{
    struct correction *correction = &expectations->corrections[place];

    correction_free(correction);
    correction->claim = corrected_claim(&expectations->baseline.claims[place], record, run);
    correction->reason = reason_for(record, &correction->claim);
}

static void mark(json_t *record, const struct surprise *surprise)
{
    put(record, "expectation", text_value(expectation_words[surprise->kind].name));
    if (expectation_words[surprise->kind].fails)
        put(record, "surprise", text_value(surprise->reason));
    if (surprise->kind == EXPECTATION_MET && surprise->caveat)
        put(record, "caveat", text_value(surprise->caveat));
}

void expectations_judge(struct expectations *expectations, const json_t *header, json_t *record)
{
    const struct request *request = expectations->request;
    const struct conditions run = conditions_of(header);
    const struct claim *claim;
    struct surprise surprise;
    bool is_flaky;
    size_t place;

    json_object_del(record, "expectation");
    json_object_del(record, "surprise");
    json_object_del(record, "caveat");
    if (!baseline_place(expectations->catalogue, text_at(record, "case"), &place) ||
        !claim_of(record, false).status)
        return;
    claim = &expectations->baseline.claims[place];
    is_flaky = verdict_of(record) != CLV_SKIP &&
               (expectations->flaky[place] || claim->status == STATUS_FLAKE);
    surprise = surprise_of(record, claim, &run);
    /* With no baseline to meet, a line that is merely wider than the fault is made exact too. */
    if (!is_flaky && (surprise.kind != EXPECTATION_MET ||
                      (!request->baseline && verdict_of(record) == CLV_FAIL)))
        correct(expectations, place, record, &run);
    if (is_flaky && surprise.kind != EXPECTATION_MET)
        surprise.kind = EXPECTATION_FLAKE;
    if (request->baseline)
        mark(record, &surprise);
    else if (expectations->flaky[place] && is_driver_fault(verdict_of(record)))
        mark(record, &(struct surprise){ .kind = EXPECTATION_FLAKE });
    free(surprise.reason);
    free(surprise.caveat);
}

bool expectations_save(const struct expectations *expectations, bool is_whole_run)
{
    const char *path = expectations->request->write_baseline;
    struct string text;
    bool is_saved;

    if (!path)
        return true;
    if (!is_whole_run)
        return complain("%s is not written, since the run did not finish", path);
    text = baseline_text(&expectations->baseline, &expectations->file, expectations->catalogue,
                         expectations->corrections);
    is_saved = output_save("baseline", path, text.chars, text.length);
    free(text.chars);
    return is_saved;
}
