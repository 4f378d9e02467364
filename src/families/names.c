/* Finding a case by a name that someone has typed. */
#include "families/catalogue.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Each case has two: with its family and without. */
struct clv_name_key {
    char name[CLV_NAME_SIZE];
    size_t place;
    size_t length;
    uint64_t letters;
};

static struct clv_name_key key_of(const char *name, size_t place)
{
    struct clv_name_key key = { "", place, strlen(name), 0 };

    snprintf(key.name, sizeof key.name, "%s", name);
    for (; *name; name++)
        key.letters |= UINT64_C(1) << tolower((unsigned char)*name) % 64;
    return key;
}

static int by_name(const void *a, const void *b)
{
    return strcasecmp(a, b); /* a key starts with its name */
}

static bool make_keys(clv_case_list *catalogue)
{
    if (catalogue->keys)
        return true;
    catalogue->keys =
        clv_note_allocation(calloc(2 * catalogue->count + 1, sizeof *catalogue->keys));
    for (size_t place = 0; catalogue->keys && place < catalogue->count; place++) {
        const char *name = catalogue->cases[place].name;

        catalogue->keys[catalogue->key_count++] = key_of(name, place);
        catalogue->keys[catalogue->key_count++] = key_of(strchr(name, '.') + 1, place);
    }
    if (catalogue->keys)
        qsort(catalogue->keys, catalogue->key_count, sizeof *catalogue->keys, by_name);
    return catalogue->keys;
}

/* Custom cases may differ in letter case alone, so the very name wins. */
static bool find_among_keys(const clv_case_list *catalogue, const char *name, size_t *place)
{
    const struct clv_name_key *end = catalogue->keys + catalogue->key_count;
    const struct clv_name_key *key =
        bsearch(name, catalogue->keys, catalogue->key_count, sizeof *key, by_name);
    size_t found = 0;

    while (key && key > catalogue->keys && !by_name(key - 1, name))
        key--;
    for (; key && key < end && !by_name(key, name); key++, found++) {
        *place = key->place;
        if (!strcmp(catalogue->cases[*place].name, name))
            return true;
    }
    return found == 1;
}

bool clv_catalogue_find(clv_case_list *catalogue, const char *name, size_t *place)
{
    struct clv_case_id unlisted;

    if (!make_keys(catalogue))
        return false;
    if (find_among_keys(catalogue, name, place))
        return true;
    for (*place = catalogue->key_count / 2; *place < catalogue->count; ++*place)
        if (!strcasecmp(catalogue->cases[*place].name, name))
            return true;
    return clv_find_unlisted_case(name, &unlisted) &&
           clv_catalogue_add(catalogue, unlisted) == CLV_OK;
}

bool clv_catalogue_add_name(clv_case_list *catalogue, const char *name, size_t *place)
{
    enum { MOST_CASES = 1 << 14 }; /* since the search among those that were added is linear */
    struct clv_listed_case listed = { 0 };

    if (clv_catalogue_find(catalogue, name, place))
        return true;
    *place = catalogue->count;
    return catalogue->keys && catalogue->count - catalogue->key_count / 2 < MOST_CASES &&
           snprintf(listed.name, sizeof listed.name, "%s", name) < CLV_NAME_SIZE &&
           CLV_APPEND(catalogue->cases, catalogue->count, listed);
}

/* A slip adds, drops or changes a character, or swaps two. `ours` is in lower case. */
static bool is_within(const char *typed, const char *ours, int slips)
{
    while (*ours && tolower((unsigned char)*typed) == *ours)
        typed++, ours++;
    if (!*typed || !*ours)
        return strlen(typed) + strlen(ours) <= (size_t)slips;
    return slips &&
           (is_within(typed + 1, ours + 1, slips - 1) || is_within(typed + 1, ours, slips - 1) ||
            is_within(typed, ours + 1, slips - 1) ||
            (tolower((unsigned char)typed[0]) == ours[1] &&
             tolower((unsigned char)typed[1]) == ours[0] &&
             is_within(typed + 2, ours + 2, slips - 1)));
}

bool clv_catalogue_is_near(clv_case_list *catalogue, const char *name)
{
    const struct clv_name_key typed = key_of(name, 0);
    size_t length = strcspn(name, ".");
    int slips = typed.length < 8 ? 1 : 2;
    const struct clv_family *family;

    for (size_t i = 0; (family = clv_family_at(NULL, i)); i++)
        if (strlen(family->name) == length && !strncasecmp(name, family->name, length))
            return true;
    for (size_t i = 0; make_keys(catalogue) && i < catalogue->key_count; i++) {
        const struct clv_name_key *key = &catalogue->keys[i];

        if (key->length + (size_t)slips - typed.length <= 2 * (size_t)slips &&
            __builtin_popcountll(key->letters ^ typed.letters) <= 2 * slips &&
            is_within(name, key->name, slips))
            return true;
    }
    return false;
}
