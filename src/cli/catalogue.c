#include "catalogue.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Each case has two: with its family and without. */
struct catalogue_key {
    const char *name;
    size_t place;
    size_t length;
    uint64_t letters;
};

static struct catalogue_key key_of(const char *name, size_t place)
{
    struct catalogue_key key = { name, place, strlen(name), 0 };

    for (; *name; name++)
        key.letters |= UINT64_C(1) << tolower((unsigned char)*name) % 64;
    return key;
}

static int by_name(const void *a, const void *b)
{
    return strcasecmp(((const struct catalogue_key *)a)->name,
                      ((const struct catalogue_key *)b)->name);
}

bool catalogue_open(struct catalogue *catalogue)
{
    *catalogue = (struct catalogue){ 0 };
    if (!succeeded(clv_case_list_create(&catalogue->list, NULL, 0)))
        return false;
    catalogue->count = clv_case_list_count(catalogue->list);
    catalogue->keys = catalogue_table(catalogue, 2 * sizeof *catalogue->keys);
    for (size_t place = 0; place < catalogue->count; place++) {
        const char *name = catalogue_name(catalogue, place);

        catalogue->keys[2 * place] = key_of(name, place);
        catalogue->keys[2 * place + 1] = key_of(strchr(name, '.') + 1, place);
    }
    qsort(catalogue->keys, 2 * catalogue->count, sizeof *catalogue->keys, by_name);
    return true;
}

void catalogue_close(struct catalogue *catalogue)
{
    clv_case_list_destroy(catalogue->list);
    free(catalogue->keys);
}

const char *catalogue_name(const struct catalogue *catalogue, size_t place)
{
    return clv_case_list_name(catalogue->list, place);
}

size_t catalogue_find(const struct catalogue *catalogue, const char *name, size_t *place)
{
    const struct catalogue_key wanted = { .name = name };
    const struct catalogue_key *end = catalogue->keys + 2 * catalogue->count;
    const struct catalogue_key *key =
        bsearch(&wanted, catalogue->keys, 2 * catalogue->count, sizeof wanted, by_name);
    size_t found = 0;

    while (key && key > catalogue->keys && !by_name(key - 1, &wanted))
        key--;
    for (; key && key < end && !by_name(key, &wanted); key++, found++)
        *place = key->place;
    return found;
}

static int by_start(const void *start, const void *key)
{
    return strncasecmp(start, ((const struct catalogue_key *)key)->name, strlen(start));
}

bool catalogue_has_family(const struct catalogue *catalogue, const char *name, size_t length)
{
    char start[64];

    snprintf(start, sizeof start, "%.*s.", (int)length, name);
    return bsearch(start, catalogue->keys, 2 * catalogue->count, sizeof *catalogue->keys, by_start);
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

bool catalogue_is_near(const struct catalogue *catalogue, const char *name)
{
    const struct catalogue_key typed = key_of(name, 0);
    int slips = typed.length < 8 ? 1 : 2;

    for (size_t i = 0; i < 2 * catalogue->count; i++) {
        const struct catalogue_key *key = &catalogue->keys[i];

        if (key->length + (size_t)slips - typed.length <= 2 * (size_t)slips &&
            __builtin_popcountll(key->letters ^ typed.letters) <= 2 * slips &&
            is_within(name, key->name, slips))
            return true;
    }
    return false;
}

clv_status catalogue_mark(const struct catalogue *catalogue, const char *const *patterns,
                          size_t pattern_count, uint32_t *marks, uint32_t mark)
{
    clv_case_list *matches;
    clv_status status = clv_case_list_create(&matches, patterns, pattern_count);
    size_t next = 0;

    if (status != CLV_OK)
        return status;
    for (size_t place = 0; place < catalogue->count && clv_case_list_name(matches, next); place++) {
        if (!strcmp(catalogue_name(catalogue, place), clv_case_list_name(matches, next))) {
            marks[place] = mark;
            next++;
        }
    }
    clv_case_list_destroy(matches);
    return CLV_OK;
}

void *catalogue_table(const struct catalogue *catalogue, size_t element_size)
{
    return need(calloc(catalogue->count + 1, element_size));
}
