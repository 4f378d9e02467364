#include "catalogue.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Each case has two: with its family and without. */
struct catalogue_key {
    const char *name;
    size_t place;
};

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

        catalogue->keys[2 * place] = (struct catalogue_key){ name, place };
        catalogue->keys[2 * place + 1] = (struct catalogue_key){ strchr(name, '.') + 1, place };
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
    const struct catalogue_key wanted = { name, 0 };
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
