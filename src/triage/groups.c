/* Decides which symptoms are one bug. docs/triage.md has the three steps. */
#include "triage/triage.h"

#include <string.h>

static void join(struct clv_triage *triage, size_t one, size_t other)
{
    size_t first = (size_t)clv_min(one, other), second = (size_t)clv_max(one, other);

    for (size_t i = second; i < triage->count; i++)
        if (triage->symptoms[i].group == second)
            triage->symptoms[i].group = first;
}

/* Joins the symptom's group with that of the first one that had the same key, and frees the key. */
static void join_by_key(struct clv_triage *triage, json_t *firsts, size_t place,
                        struct clv_text key)
{
    const json_t *first = json_object_get(firsts, clv_text_string(&key));

    if (first)
        join(triage, triage->symptoms[clv_count_of(first)].group, triage->symptoms[place].group);
    else if (key.length)
        clv_note_allocation(
            json_object_set_new_nocheck(firsts, key.chars, clv_json_count(place)) ? NULL : firsts);
    clv_text_free(&key);
}

static const char *if_same(const char *one, const char *other)
{
    return strcmp(one, other) ? "" : one;
}

struct clv_traits clv_shared_traits(const struct clv_triage *triage, const struct clv_symptom *one)
{
    struct clv_traits shared = one->traits;

    for (size_t i = one->group; i < triage->count; i++) {
        const struct clv_traits *own = &triage->symptoms[i].traits;

        if (triage->symptoms[i].group != one->group || strcmp(own->rule, shared.rule) != 0)
            continue;
        shared.form = if_same(shared.form, own->form);
        shared.variant = if_same(shared.variant, own->variant);
        shared.site = if_same(shared.site, own->site);
        shared.values = if_same(shared.values, own->values);
        for (size_t k = 0; k < CLV_MAX_OPERANDS; k++)
            shared.operands[k] &= own->operands[k];
        shared.other_lanes &= own->other_lanes;
        shared.needs_vectors &= own->needs_vectors;
    }
    return shared;
}

bool clv_are_alike(const struct clv_symptom *one, const struct clv_symptom *other)
{
    return !strcmp(one->built_in, other->built_in) &&
           !strcmp(one->traits.rule, other->traits.rule) && !strcmp(one->family, other->family) &&
           !strcmp(one->kinds, other->kinds) && !strcmp(one->traits.site, other->traits.site);
}

static size_t first_alike(const struct clv_triage *triage, size_t place)
{
    size_t first = 0;

    while (first < place && (triage->symptoms[first].group != first ||
                             !clv_are_alike(&triage->symptoms[first], &triage->symptoms[place])))
        first++;
    return first;
}

static uint32_t most_telling(uint32_t classes)
{
    return classes & -classes;
}

/* Empty if nothing but a wrong result marks the fault, as with most in a math library. */
static struct clv_text key_across_built_ins(const struct clv_triage *triage, size_t group)
{
    const struct clv_symptom *first = &triage->symptoms[group];
    const struct clv_traits shared = clv_shared_traits(triage, first);
    bool is_in_variant = *shared.variant && strcmp(shared.variant, "plain") != 0;

    if (*shared.site)
        return clv_format("%s|%s|%s", first->family, shared.rule, shared.site);
    if (shared.other_lanes)
        return clv_format("%s|%s|lanes", first->family, shared.rule);
    if (!*shared.form && !is_in_variant && !*shared.values)
        return (struct clv_text){ 0 };
    return clv_format("%s|%s|%s|%s|%x|%s", first->family, shared.rule, shared.form, shared.variant,
                      most_telling(shared.operands[0]),
                      shared.needs_vectors && is_in_variant ? "vectors" : shared.values);
}

/* A case's symptoms are neighbours, and share the storage of their name. */
static size_t first_of_case(const struct clv_triage *triage, size_t place)
{
    while (place && triage->symptoms[place - 1].name == triage->symptoms[place].name)
        place--;
    return place;
}

static bool has_symptom_in(const struct clv_triage *triage, size_t place, size_t group)
{
    const char *name = triage->symptoms[place].name;

    for (place = first_of_case(triage, place);
         place < triage->count && triage->symptoms[place].name == name; place++)
        if (triage->symptoms[place].group == group)
            return true;
    return false;
}

static bool lies_within(const struct clv_triage *triage, size_t group, size_t other)
{
    for (size_t i = group; i < triage->count; i++)
        if (triage->symptoms[i].group == group && !has_symptom_in(triage, i, other))
            return false;
    return true;
}

/* One fault often breaks several rules, such as `ulp` and `special-value`. */
static void join_if_never_alone(struct clv_triage *triage, size_t group)
{
    const char *name = triage->symptoms[group].name;

    for (size_t place = first_of_case(triage, group);
         place < triage->count && triage->symptoms[place].name == name; place++) {
        size_t other = triage->symptoms[place].group;

        if (other != group && lies_within(triage, group, other)) {
            join(triage, group, other);
            return;
        }
    }
}

void clv_group_symptoms(struct clv_triage *triage)
{
    json_t *across = clv_json_object();

    for (size_t i = 0; i < triage->count; i++)
        triage->symptoms[i].group = first_alike(triage, i);
    for (size_t i = 0; i < triage->count; i++)
        if (triage->symptoms[i].group == i)
            join_by_key(triage, across, i, key_across_built_ins(triage, i));
    for (size_t i = triage->count; i--;)
        if (triage->symptoms[i].group == i)
            join_if_never_alone(triage, i);
    json_decref(across);
}

static uint64_t rank_as_example(const struct clv_symptom *symptom)
{
    const json_t *mismatch = clv_mismatch_in(symptom);
    uint64_t length = json_string_length(json_object_get(mismatch, CLV_REPRODUCER_TEXT));

    return (uint64_t)!json_object_get(mismatch, "reproducer") << 62 | (uint64_t)!length << 61 |
           (uint64_t)symptom->is_known << 60 | (uint64_t)(*symptom->traits.form != 0) << 59 |
           (uint64_t)(symptom->mismatch != 0) << 58 |
           clv_min(clv_count_at(mismatch, "width"), CLV_MAX_LANES) << 40 | length;
}

struct clv_symptom *clv_example_of(const struct clv_triage *triage, size_t group)
{
    struct clv_symptom *best = &triage->symptoms[group];

    for (struct clv_symptom *each = best; each < triage->symptoms + triage->count; each++)
        if (each->group == group && rank_as_example(each) < rank_as_example(best))
            best = each;
    return best;
}
