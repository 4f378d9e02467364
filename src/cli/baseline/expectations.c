#include "baseline/expectations.h"

#include "baseline/case_lists.h"
#include "baseline/surprise.h"
#include "output_file.h"

#include <stdlib.h>
#include <string.h>

static bool load_baseline(struct expectations *expectations, const char *path)
{
    struct typed_file file;
    bool is_loaded = typed_file_load(&file, "baseline", path) &&
                     baseline_parse(&expectations->baseline, expectations->catalogue, &file);

    typed_file_free(&file);
    if (is_loaded)
        memcpy(expectations->next, expectations->baseline.claims,
               expectations->catalogue->count * sizeof *expectations->next);
    return is_loaded;
}

bool expectations_load(struct expectations *expectations, const struct request *request,
                       const struct catalogue *catalogue)
{
    *expectations = (struct expectations){
        .request = request,
        .catalogue = catalogue,
        .flaky = catalogue_table(catalogue, sizeof *expectations->flaky),
        .next = catalogue_table(catalogue, sizeof *expectations->next),
        .reasons = (char **)catalogue_table(catalogue, sizeof *expectations->reasons),
    };
    return (!request->baseline || load_baseline(expectations, request->baseline)) &&
           read_case_lists(expectations->flaky, catalogue, request, "flakes",
                           read_expression_list) &&
           (!request->write_baseline || output_can_be_saved("baseline", request->write_baseline));
}

void expectations_free(struct expectations *expectations)
{
    baseline_free(&expectations->baseline);
    for (size_t place = 0; expectations->reasons && place < expectations->catalogue->count; place++)
        free(expectations->reasons[place]);
    free((void *)expectations->reasons);
    free(expectations->flaky);
    free(expectations->next);
}

/* What this run could not have shown stays as the baseline had it. */
static void correct(struct claim *claim, const json_t *record, const clv_options *options)
{
    struct claim seen = claim_of(record, claim->status == STATUS_FAIL);
    uint32_t unseen = widths_not_tried(record, options);
    bool fails = false;

    for (size_t rule = 0; seen.status <= STATUS_FAIL && rule < RULE_SLOTS; rule++) {
        if (seen.widths[rule] && claim->widths[rule] & ANY_WIDTH && rule != ANY_RULE)
            seen.widths[rule] = ANY_WIDTH;
        seen.widths[rule] |= claim->widths[rule] & unseen & ALL_WIDTHS;
        if ((seen.widths[rule] & ALL_WIDTHS) == ALL_WIDTHS || seen.widths[rule] == CLV_WIDTH(0))
            seen.widths[rule] = ANY_WIDTH;
        fails |= seen.widths[rule] != 0;
    }
    if (fails)
        seen.status = STATUS_FAIL;
    *claim = seen;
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

static void set_expectation(json_t *record, enum expectation expectation)
{
    put(record, "expectation", text_value(expectation_words[expectation].name));
}

void expectations_judge(struct expectations *expectations, json_t *record)
{
    static const struct claim unlisted;
    const struct request *request = expectations->request;
    const struct claim *claim = &unlisted;
    struct surprise surprise;
    size_t place;

    json_object_del(record, "expectation");
    json_object_del(record, "surprise");
    if (catalogue_find(expectations->catalogue, text_at(record, "case"), &place) != 1 ||
        !claim_of(record, false).status)
        return;
    if (request->baseline)
        claim = &expectations->baseline.claims[place];
    surprise = surprise_of(record, claim, &request->options);
    if (surprise.kind == EXPECTATION_MET) {
        if (request->baseline)
            set_expectation(record, EXPECTATION_MET);
    } else if (verdict_of(record) != CLV_SKIP &&
               (expectations->flaky[place] || claim->status == STATUS_FLAKE)) {
        set_expectation(record, EXPECTATION_FLAKE);
    } else {
        correct(&expectations->next[place], record, &request->options);
        free(expectations->reasons[place]);
        expectations->reasons[place] = reason_for(record, &expectations->next[place]);
        if (request->baseline) {
            set_expectation(record, surprise.kind);
            put(record, "surprise", text_value(surprise.reason));
        }
    }
    free(surprise.reason);
}

bool expectations_save(const struct expectations *expectations, bool is_whole_run)
{
    const char *path = expectations->request->write_baseline;
    char *text;
    bool is_saved;

    if (!path)
        return true;
    if (!is_whole_run)
        return complain("%s is not written, since the run did not finish", path);
    text = baseline_text(&expectations->baseline, expectations->catalogue, expectations->next,
                         expectations->reasons);
    is_saved = output_save("baseline", path, text);
    free(text);
    return is_saved;
}
