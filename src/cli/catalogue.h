/* Every case, by its place in the library's order. Tables about cases are indexed by that place. */
#ifndef CLI_CATALOGUE_H
#define CLI_CATALOGUE_H

#include "program.h"

struct catalogue {
    clv_case_list *list;
    size_t count;
    struct catalogue_key *keys;
};

/* Complains about a failure. The caller closes the catalogue either way. */
bool catalogue_open(struct catalogue *catalogue);
void catalogue_close(struct catalogue *catalogue);

const char *catalogue_name(const struct catalogue *catalogue, size_t place);

/* How many cases have this name, with or without their family and in any letter case, and the
 * place of one of them. */
size_t catalogue_find(const struct catalogue *catalogue, const char *name, size_t *place);

/* Whether the first `length` characters name a family, in any letter case. */
bool catalogue_has_family(const struct catalogue *catalogue, const char *name, size_t length);

/* Whether a slip or two would make a case's name of it, with or without the family. */
bool catalogue_is_near(const struct catalogue *catalogue, const char *name);

/* Writes `mark` at the place of each case that the patterns select, or fails as
 * clv_case_list_create() does. */
clv_status catalogue_mark(const struct catalogue *catalogue, const char *const *patterns,
                          size_t pattern_count, uint32_t *marks, uint32_t mark);

/* Zeros, with an element for each case and one more, for free(). */
void *catalogue_table(const struct catalogue *catalogue, size_t element_size);

#endif
