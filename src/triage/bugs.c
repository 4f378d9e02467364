/* Puts each group of symptoms into words, and ranks them. */
#include "triage/triage.h"

#include "numeric/type.h"
#include "report/bugs.h"
#include "report/text.h"
#include "results/header.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_NAMED = 3 };

struct group {
    const struct clv_triage *triage;
    const struct clv_symptom *example;
    struct clv_traits shared;
    /* Sets, as the keys of objects. The rules have their first symptoms' places. */
    json_t *cases, *built_ins, *rules, *forms, *passes;
    uint32_t widths, types, passing_types;
    const char *caveat;
    bool is_checked_by_cts, is_known;
    bool has_plain_result; /* the plain case of one of its built-ins was judged */
};

static bool fails_plainly(const struct clv_triage *triage, const struct clv_symptom *symptom)
{
    for (size_t i = 0; i < triage->count; i++) {
        const struct clv_symptom *other = &triage->symptoms[i];

        if (!*other->traits.form && !strcmp(other->family, symptom->family) &&
            !strcmp(other->built_in, symptom->built_in))
            return true;
    }
    return false;
}

static void add_passes(struct group *group, const struct clv_symptom *symptom)
{
    const json_t *passes = clv_passes_of(group->triage, symptom);

    if (!group->has_plain_result)
        group->has_plain_result = !*symptom->traits.form || fails_plainly(group->triage, symptom);
    for (size_t i = 0; i < json_array_size(passes); i++) {
        const json_t *pass = json_array_get(passes, i);
        const char *form = clv_string_of(json_array_get(pass, 1));

        clv_put(group->passes, clv_string_of(json_array_get(pass, 0)), json_string(form));
        group->has_plain_result |= !*form;
        if (!strcmp(form, symptom->traits.form))
            group->passing_types |= (uint32_t)clv_count_of(json_array_get(pass, 2));
    }
}

static void gather(struct group *group, size_t first)
{
    const struct clv_triage *triage = group->triage;

    for (size_t i = first; i < triage->count; i++) {
        const struct clv_symptom *symptom = &triage->symptoms[i];

        if (symptom->group != first)
            continue;
        if (!json_object_get(group->built_ins, symptom->built_in))
            add_passes(group, symptom);
        if (!json_object_get(group->rules, symptom->traits.rule))
            clv_put(group->rules, symptom->traits.rule, clv_json_count(i));
        clv_put(group->cases, symptom->name, json_true());
        clv_put(group->built_ins, symptom->built_in, json_true());
        clv_put(group->forms, symptom->traits.form, json_true());
        group->widths |= symptom->widths;
        group->types |= symptom->types;
        group->caveat = group->caveat ? group->caveat : symptom->caveat;
        group->is_checked_by_cts |= symptom->is_checked_by_cts;
        group->is_known &= symptom->is_known;
    }
}

static json_t *keys_of(json_t *set)
{
    json_t *keys = clv_json_array();

    for (void *item = json_object_iter(set); item; item = json_object_iter_next(set, item))
        clv_push(keys, clv_json_text(json_object_iter_key(item)));
    return keys;
}

/* "sin, cos, tan and 3 more" */
static void write_some(struct clv_text *out, json_t *set)
{
    size_t count = json_object_size(set), named = count > MOST_NAMED + 1 ? MOST_NAMED : count;
    void *item = json_object_iter(set);

    for (size_t i = 0; i < named; i++, item = json_object_iter_next(set, item))
        clv_text_add(out, "%s%s",
                     !i              ? ""
                     : i + 1 < count ? ", "
                                     : " and ",
                     json_object_iter_key(item));
    if (named < count)
        clv_text_add(out, " and %zu more", count - named);
}

/* Takes over the sentence. */
static void add_sentence(json_t *list, struct clv_text *sentence)
{
    if (sentence->length)
        clv_push(list, clv_json_text(sentence->chars));
    clv_text_free(sentence);
}

static const char *class_name(uint32_t classes)
{
    return clv_value_classes[__builtin_ctz(classes)];
}

/* The first few mismatches of a job are all from its first variant, so they tell nothing. */
static bool is_in_one_variant(const struct group *group)
{
    const struct clv_traits *shared = &group->shared;

    return json_array_size(json_object_get(clv_mismatch_in(group->example), "input")) &&
           *shared->variant && !clv_has_word("plain used", shared->variant) && !*shared->form;
}

/* What the fault needs, each as a clause. */
static json_t *list_conditions(const struct group *group)
{
    const struct clv_traits *shared = &group->shared;
    json_t *conditions = clv_json_array();
    const char *lead = group->has_plain_result ? "only " : "";
    struct clv_text forms = { 0 }, operands = { 0 };

    for (void *item = json_object_iter(group->forms); item && !json_object_get(group->forms, "");
         item = json_object_iter_next(group->forms, item))
        clv_text_add(&forms, "%s%s", forms.length ? " or " : lead, json_object_iter_key(item));
    add_sentence(conditions, &forms);
    if (is_in_one_variant(group))
        clv_push_format(conditions, "in the variant %s", shared->variant);
    if (shared->needs_vectors)
        clv_push_format(conditions, "only in vectors");
    if (shared->other_lanes)
        clv_push_format(conditions, "when another lane is %s", class_name(shared->other_lanes));
    for (size_t k = 0; k < CLV_MAX_OPERANDS && !shared->other_lanes; k++)
        if (shared->operands[k])
            clv_text_add(&operands, "%s%c is %s", operands.length ? " and " : "when ", "xyz"[k],
                         class_name(shared->operands[k]));
    add_sentence(conditions, &operands);
    return conditions;
}

static json_t *title_of(const struct group *group, const json_t *conditions, const json_t *header)
{
    const char *function =
        strrchr(clv_string_at(json_object_get(header, "options"), "implementation"), ':');
    const struct clv_symptom *example = group->example;
    const char *stage = clv_string_at(example->record, "stage");
    struct clv_text title = { 0 };
    json_t *text;

    if (function)
        clv_text_add(&title, "%s, in place of ", function + 1);
    /* Some cases are named after no function, as printf.vector_int is. */
    if (!function && json_object_size(group->built_ins) == 1 && !example->names_a_function)
        clv_text_add(&title, "%s.", example->family);
    write_some(&title, group->built_ins);
    if (example->verdict != CLV_FAIL)
        clv_text_add(&title, ": the driver %s%s",
                     example->verdict == CLV_CRASH ? "crashes" : "hangs",
                     !*stage                   ? ""
                     : !strcmp(stage, "build") ? " in the build"
                                               : " in a kernel's launch");
    else
        clv_text_add(&title, ": %s", example->rule ? example->rule->summary : example->traits.rule);
    for (size_t i = 0; i < json_array_size(conditions); i++)
        clv_text_add(&title, ", %s", clv_string_of(json_array_get(conditions, i)));
    if (json_object_size(group->rules) > 1)
        clv_text_add(&title, "; it breaks %zu rules", json_object_size(group->rules));
    text = clv_json_text(clv_text_string(&title));
    clv_text_free(&title);
    return text;
}

static void add_types(json_t *list, uint32_t types)
{
    struct clv_text sentence = { 0 };

    for (uint32_t type = CLV_CHAR; clv_type_name(type); type++)
        if (types >> type & 1)
            clv_text_add(&sentence, "%s%s", sentence.length ? ", " : "with ", clv_type_name(type));
    add_sentence(list, &sentence);
}

static void add_widths(json_t *list, uint32_t widths)
{
    struct clv_text sentence = { 0 };

    if (widths)
        clv_text_put(&sentence, widths & (widths - 1) ? "at the widths " : "at width ");
    clv_write_widths(&sentence, widths, ", ");
    add_sentence(list, &sentence);
}

static void add_forms(json_t *list, json_t *forms)
{
    for (void *item = json_object_iter(forms); item; item = json_object_iter_next(forms, item))
        if (*json_object_iter_key(item))
            clv_push_format(list, "also %s", json_object_iter_key(item));
}

static void list_passes(json_t *list, const struct group *group)
{
    struct clv_text sentence = { 0 };

    add_types(list, group->passing_types & ~group->types);
    write_some(&sentence, group->passes);
    add_sentence(list, &sentence);
}

/* The example, and then the first mismatch under each other rule. */
static void put_evidence(json_t *bug, const struct group *group)
{
    const json_t *mismatch = clv_mismatch_in(group->example), *place;
    struct clv_text text = { 0 };
    const char *rule;

    clv_show_evidence(&text, group->example->record);
    json_object_foreach (group->rules, rule, place) {
        if (!strcmp(rule, group->example->traits.rule))
            continue;
        clv_text_add_char(&text, '\n');
        clv_show_evidence(&text, group->triage->symptoms[clv_count_of(place)].record);
    }
    clv_put(bug, "example", clv_json_text(group->example->name));
    clv_put(bug, "evidence", clv_json_text(clv_text_string(&text)));
    clv_put(bug, "replay", clv_json_text(clv_first_replay(group->example->record)));
    for (const char *const *key = (const char *[]){ "reproducer", CLV_REPRODUCER_TEXT, NULL }; *key;
         key++)
        if (json_is_string(json_object_get(mismatch, *key)))
            clv_put(bug, *key, json_incref(json_object_get(mismatch, *key)));
    clv_text_free(&text);
}

static json_t *bug_of(const struct group *group, const json_t *header)
{
    const struct clv_rule_info *rule = group->example->rule;
    json_t *bug = clv_json_object(), *shared = list_conditions(group);
    struct clv_text markdown = { 0 };

    clv_put(bug, "title", title_of(group, shared, header));
    clv_put(bug, "cases", keys_of(group->cases));
    clv_put(bug, "rules", keys_of(group->rules));
    add_types(shared, group->types);
    add_widths(shared, group->widths >= CLV_WIDTH(2) ? group->widths & CLV_ALL_WIDTHS : 0);
    if (json_object_get(group->forms, ""))
        add_forms(shared, group->forms);
    clv_put(bug, "shared", shared);
    list_passes(clv_list_at(bug, "passes"), group);
    clv_put(bug, "section",
            json_string(rule ? rule->section : clv_rules[CLV_RULE_API_ERROR].section));
    clv_put(bug, "checked_by_cts", json_boolean(group->is_checked_by_cts));
    if (group->caveat)
        clv_put(bug, "caveat", json_string(group->caveat));
    clv_put(bug, "known", json_boolean(group->is_known));
    put_evidence(bug, group);
    clv_write_bug_markdown(&markdown, bug, header);
    clv_put(bug, "markdown", clv_json_text(clv_text_string(&markdown)));
    clv_text_free(&markdown);
    return bug;
}

struct ranked {
    json_t *bug;
    uint64_t weight;
    size_t first;
};

static struct ranked rank_group(const struct clv_triage *triage, size_t first, const json_t *header)
{
    const struct clv_symptom *example = clv_example_of(triage, first);
    struct group group = { triage,
                           example,
                           clv_shared_traits(triage, example),
                           clv_json_object(),
                           clv_json_object(),
                           clv_json_object(),
                           clv_json_object(),
                           clv_json_object(),
                           .is_known = true };
    struct ranked ranked = { .first = first };

    gather(&group, first);
    ranked.bug = bug_of(&group, header);
    ranked.weight = 8U * !group.is_known + 4U * group.is_checked_by_cts + 2U * !group.caveat +
                    (example->verdict != CLV_FAIL);
    ranked.weight = ranked.weight << 32 | json_object_size(group.cases);
    json_decref(group.cases);
    json_decref(group.built_ins);
    json_decref(group.rules);
    json_decref(group.forms);
    json_decref(group.passes);
    return ranked;
}

static int compare_weights(const void *left, const void *right)
{
    const struct ranked *a = left, *b = right;

    if (a->weight != b->weight)
        return a->weight > b->weight ? -1 : 1;
    return (a->first > b->first) - (a->first < b->first);
}

json_t *clv_list_bugs(struct clv_triage *triage, const json_t *header)
{
    struct ranked *order = clv_note_allocation(calloc(triage->count + 1, sizeof *order));
    json_t *bugs = clv_json_array();
    size_t count = 0;

    if (order && triage->count)
        clv_sort_passes(triage);
    clv_group_symptoms(triage);
    for (size_t i = 0; order && i < triage->count; i++)
        if (triage->symptoms[i].group == i)
            order[count++] = rank_group(triage, i, header);
    if (order)
        qsort(order, count, sizeof *order, compare_weights);
    for (size_t i = 0; i < count; i++)
        clv_push(bugs, order[i].bug);
    free(order);
    return bugs;
}
