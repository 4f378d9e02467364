#include "families/catalogue.h"

#include "engine/context.h"
#include "families/atomic/atomic.h"
#include "families/c11/c11.h"
#include "families/conversion/conversion.h"
#include "families/device/device.h"
#include "families/folding/folding.h"
#include "families/litmus/litmus.h"
#include "families/math/math.h"
#include "families/relational/relational.h"
#include "families/storage/storage.h"
#include "base/match.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <ctype.h>


static const struct clv_family *const families[] = {
    &clv_device_family, &clv_conversion_family, &clv_relational_family,
    &clv_math_family,   &clv_storage_family,    &clv_atomic_family,
    &clv_c11_family,    &clv_litmus_family,     &clv_folding_family,
};

const struct clv_family *clv_family_at(const struct clv_context *context, size_t index)
{
    if (index < CLV_COUNT_OF(families))
        return families[index];
    index -= CLV_COUNT_OF(families);
    return context && index < context->own_family_count ? context->own_families[index] : NULL;
}

/* Families that share a table of rules are neighbours. */
const struct clv_rule_info *clv_rule_at(size_t index)
{
    for (clv_rule rule = 0; rule < CLV_RULE_COUNT; rule++) {
        if (clv_rules[rule].name && !index--)
            return &clv_rules[rule];
        for (size_t i = 0; rule == CLV_RULE_FAMILY && i < CLV_COUNT_OF(families); i++)
            for (const struct clv_rule_info *own = families[i]->rules; own && own->name && (!i || families[i - 1]->rules != families[i]->rules); own++)
                if (!own->waived_as && !index--)
                    return own;
    }
    return NULL;
}

clv_status clv_catalogue_add(clv_case_list *catalogue, struct clv_case_id id)
{
    struct clv_listed_case listed = { .id = id };

    CLV_TRY(clv_case_name(id, listed.name));
    return CLV_APPEND(catalogue->cases, catalogue->count, listed) ? CLV_OK : clv_out_of_memory();
}

clv_status clv_catalogue_create(clv_case_list **catalogue, const struct clv_context *context)
{
    const struct clv_family *family;

    *catalogue = calloc(1, sizeof **catalogue);
    if (!*catalogue)
        return clv_out_of_memory();
    for (size_t i = 0; (family = clv_family_at(context, i)); i++)
        for (size_t row = 0, count = family->count(family); row < count; row++)
            CLV_TRY(clv_catalogue_add(*catalogue, (struct clv_case_id){ family, row }));
    return CLV_OK;
}

void clv_case_list_destroy(clv_case_list *list)
{
    if (!list)
        return;
    free(list->cases);
    free(list->keys);
    free(list);
}

static const char *without_family(const char *name)
{
    const char *dot = strchr(name, '.');

    return dot ? dot + 1 : name;
}

static clv_status explain_no_match(const clv_case_list *all, const char *pattern)
{
    bool has_family = strchr(pattern, '.');
    const char *nearest = "";
    size_t least = SIZE_MAX;

    for (size_t i = 0; i < CLV_COUNT_OF(families); i++) {
        const char *reason = families[i]->explain_absence
                                 ? families[i]->explain_absence(without_family(pattern))
                                 : NULL;
        size_t distance = clv_edit_distance(pattern, families[i]->name);

        if (reason)
            return clv_fail(CLV_EINVAL, "there is no case \"%.200s\": %s", pattern, reason);
        if (distance < least) {
            least = distance;
            nearest = families[i]->name;
        }
    }
    for (size_t i = 0; i < all->count; i++) {
        size_t distance =
            clv_edit_distance(pattern, has_family ? all->cases[i].name : without_family(all->cases[i].name));

        if (distance < least) {
            least = distance;
            nearest = all->cases[i].name;
        }
    }
    return clv_fail(CLV_EINVAL, "no case matches \"%.200s\"; the nearest name is %s", pattern,
                    nearest);
}

/* A whole name that is not listed may still be a family's. */
static struct clv_listed_case *find_whole_name(clv_case_list *catalogue, const char *name, size_t from)
{
    size_t length = strcspn(name, ".");

    for (size_t i = from; i < catalogue->count; i++)
        if (!strcmp(name, catalogue->cases[i].name))
            return &catalogue->cases[i];
    for (size_t i = 0; name[length] && i < CLV_COUNT_OF(families); i++) {
        struct clv_case_id id = { families[i], 0 };

        if (id.family->find_unlisted && strlen(id.family->name) == length && !strncmp(name, id.family->name, length) && id.family->find_unlisted(name + length + 1, &id.row) && clv_catalogue_add(catalogue, id) == CLV_OK)
            return &catalogue->cases[catalogue->count - 1];
    }
    return NULL;
}

static clv_status match(clv_case_list *catalogue, const char *pattern, bool selects, size_t *first)
{
    struct clv_listed_case *found = NULL;

    if (!pattern)
        return clv_fail(CLV_EINVAL, "a pattern is NULL");
    /* Thousands of whole names may be given, and comparing is far faster than matching. */
    if (strchr(pattern, '.') && !strpbrk(pattern, "*?[")) {
        if ((found = find_whole_name(catalogue, pattern, 0)))
            found->is_selected |= selects;
    } else {
        for (size_t i = catalogue->count; i--;)
            if (clv_case_matches(pattern, catalogue->cases[i].name))
                (found = &catalogue->cases[i])->is_selected |= selects;
    }
    *first = found ? (size_t)(found - catalogue->cases) : 0;
    return found ? CLV_OK : explain_no_match(catalogue, pattern);
}

clv_status clv_catalogue_match(clv_case_list *catalogue, const char *pattern, size_t *place)
{
    return match(catalogue, pattern, false, place);
}

clv_status clv_catalogue_select(clv_case_list *catalogue, const char *const *patterns, size_t count)
{
    size_t first;

    if (count && !patterns)
        return clv_fail(CLV_EINVAL, "pattern_count is %zu, but patterns is NULL", count);
    for (size_t i = 0; !count && i < catalogue->count; i++)
        catalogue->cases[i].is_selected = true;
    for (size_t i = 0; i < count; i++)
        CLV_TRY(match(catalogue, patterns[i], true, &first));
    return CLV_OK;
}

void clv_catalogue_keep_selected(clv_case_list *catalogue)
{
    size_t kept = 0;

    for (size_t i = 0; i < catalogue->count; i++)
        if (catalogue->cases[i].is_selected)
            catalogue->cases[kept++] = catalogue->cases[i];
    catalogue->count = kept;
}

clv_status clv_select_cases(clv_case_list **list, const struct clv_context *context, const char *const *patterns, size_t count)
{
    clv_status status = clv_catalogue_create(list, context);

    if (status == CLV_OK)
        status = clv_catalogue_select(*list, patterns, count);
    if (status == CLV_OK) {
        clv_catalogue_keep_selected(*list);
    } else {
        clv_case_list_destroy(*list);
        *list = NULL;
    }
    return status;
}

/* Each case has two: with its family and without. */
struct clv_name_key {
    char name[CLV_NAME_SIZE]; /* in lower case */
    size_t place, length;
    uint64_t letters;
};

static struct clv_name_key key_of(const char *name, size_t place)
{
    struct clv_name_key key = { .place = place, .length = strlen(name) };

    for (size_t i = 0; i < key.length && i + 1 < sizeof key.name; i++) {
        key.name[i] = (char)tolower((unsigned char)name[i]);
        key.letters |= UINT64_C(1) << (unsigned char)key.name[i] % 64;
    }
    return key;
}

static int compare_keys(const void *left, const void *right)
{
    const struct clv_name_key *a = left, *b = right;

    return a->length != b->length ? (a->length < b->length ? -1 : 1) : strcmp(a->name, b->name);
}

static bool make_keys(clv_case_list *catalogue)
{
    if (catalogue->keys || !(catalogue->keys = clv_note_allocation(calloc(2 * catalogue->count + 1, sizeof *catalogue->keys))))
        return catalogue->keys;
    for (size_t i = 0; i < catalogue->count; i++) {
        catalogue->keys[catalogue->key_count++] = key_of(catalogue->cases[i].name, i);
        catalogue->keys[catalogue->key_count++] = key_of(without_family(catalogue->cases[i].name), i);
    }
    qsort(catalogue->keys, catalogue->key_count, sizeof *catalogue->keys, compare_keys);
    return true;
}

struct clv_listed_case *clv_catalogue_find(clv_case_list *catalogue, const char *name)
{
    const struct clv_name_key wanted = key_of(name, 0), *key;

    if (!make_keys(catalogue))
        return NULL;
    key = bsearch(&wanted, catalogue->keys, catalogue->key_count, sizeof wanted, compare_keys);
    if (!key)
        return find_whole_name(catalogue, name, catalogue->key_count / 2);
    if ((key > catalogue->keys && !compare_keys(key - 1, key)) || !compare_keys(key + 1, key))
        return find_whole_name(catalogue, name, 0);
    return &catalogue->cases[key->place];
}

bool clv_catalogue_is_near(clv_case_list *catalogue, const char *name)
{
    const struct clv_name_key typed = key_of(name, 0);
    size_t slips = typed.length < 8 ? 1 : 2, length = strcspn(name, ".");

    for (size_t i = 0; i < CLV_COUNT_OF(families); i++)
        if (strlen(families[i]->name) == length && !strncasecmp(name, families[i]->name, length))
            return true;
    for (size_t i = 0; make_keys(catalogue) && i < catalogue->key_count; i++) {
        const struct clv_name_key *key = &catalogue->keys[i];

        if (key->length + slips - typed.length <= 2 * slips && (size_t)__builtin_popcountll(key->letters ^ typed.letters) <= 2 * slips && clv_edit_distance(typed.name, key->name) <= slips)
            return true;
    }
    return false;
}

static clv_status check_waived_rule(const char *waiver, size_t length)
{
    struct clv_text known = { 0 };
    bool is_known = length == strlen(CLV_BEYOND_CTS) && !strncmp(waiver, CLV_BEYOND_CTS, length);

    for (size_t i = 0; !is_known && clv_rule_at(i); i++) {
        is_known = strlen(clv_rule_at(i)->name) == length && !strncmp(waiver, clv_rule_at(i)->name, length);
        clv_text_add(&known, "%s, ", clv_rule_at(i)->name);
    }
    if (!is_known)
        clv_set_error("there is no rule \"%.*s\" to waive; choose from %sor " CLV_BEYOND_CTS, (int)clv_min(length, 100), waiver, clv_text_string(&known));
    clv_text_free(&known);
    return is_known ? CLV_OK : CLV_EINVAL;
}

clv_status clv_check_waivers(const clv_options *options, const struct clv_context *context, struct clv_case_id also)
{
    char name[CLV_NAME_SIZE] = "";

    if (also.family)
        CLV_TRY(clv_case_name(also, name));
    for (uint32_t i = 0; i < options->waiver_count; i++) {
        const char *waiver = options->waivers[i], *pattern = waiver + strcspn(waiver, ":");
        clv_case_list *matches;
        clv_status status;

        CLV_TRY(check_waived_rule(waiver, (size_t)(pattern - waiver)));
        if (!*pattern++ || (*name && clv_case_matches(pattern, name)))
            continue;
        status = clv_select_cases(&matches, context, &pattern, 1);
        clv_case_list_destroy(matches);
        if (status != CLV_OK)
            return clv_fail(status, "in the waiver \"%.200s\": %s", waiver, clv_last_error());
    }
    return CLV_OK;
}
