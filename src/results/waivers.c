#include "results/waivers.h"

#include <string.h>

static bool is_waived(const struct clv_case_rules *rules, const json_t *object)
{
    const char *name = clv_string_at(object, "rule");

    return rules->waived >> clv_rule_named(rules, name, strlen(name)) & 1;
}

/* Gives how many mismatches it has waived. */
static uint64_t waive_breach(json_t *breach)
{
    uint64_t count = clv_count_at(breach, "count");

    clv_put(breach, "waived", clv_json_count(clv_count_at(breach, "waived") + count));
    clv_put(breach, "count", json_integer(0));
    clv_put(breach, "varying", json_integer(0));
    json_object_del(breach, "level_counts");
    return count;
}

bool clv_waive_in_record(json_t *record, const clv_options *options, clv_case_list *catalogue)
{
    json_t *breaches = json_object_get(record, "breaches");
    json_t *mismatches = json_object_get(record, "mismatches");
    const char *name = clv_string_at(record, "case");
    uint64_t waived = 0, left = 0;
    struct clv_case_rules rules;
    struct clv_case_id id = { 0 };
    size_t place;

    if (!options->waiver_count || clv_verdict_of(record) != CLV_FAIL ||
        json_is_true(json_object_get(record, "lower_bound")))
        return false;
    if (clv_catalogue_find(catalogue, name, &place))
        id = catalogue->cases[place].id;
    rules = clv_rules_of(id, name, options);
    for (size_t i = 0; i < json_array_size(breaches); i++) {
        json_t *breach = json_array_get(breaches, i);

        waived += is_waived(&rules, breach) ? waive_breach(breach) : 0;
        left += clv_count_at(breach, "count");
    }
    if (!waived)
        return false;
    for (size_t i = json_array_size(mismatches); i--;)
        if (is_waived(&rules, json_array_get(mismatches, i)))
            json_array_remove(mismatches, i);
    clv_put(record, "mismatch_count", clv_json_count(left));
    clv_push_format(clv_list_at(record, "notes"), "%llu mismatches were waived after the run",
                    (unsigned long long)waived);
    if (left)
        return true;
    clv_put(
        record, "verdict",
        json_string(clv_verdict_name(clv_count_at(record, "inputs") ? CLV_PASS : CLV_UNJUDGED)));
    json_object_del(record, "expectation");
    json_object_del(record, "surprise");
    json_object_del(record, "caveat");
    return true;
}
