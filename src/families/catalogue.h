/* Every family's cases and rules, and finding them by name. */
#ifndef CLV_FAMILIES_CATALOGUE_H
#define CLV_FAMILIES_CATALOGUE_H

#include "engine/case.h"
#include "engine/context.h"

#include <clverify/catalogue.h>


struct clv_listed_case {
    struct clv_case_id id;
    char name[CLV_NAME_SIZE];
    bool is_selected;
};

/* A catalogue is one of these with every listed case. A case that is not listed joins its end when
 * it is named. */
struct clv_case_list {
    struct clv_listed_case *cases;
    size_t count;
    struct clv_name_key *keys; /* made by the first look-up by name */
    size_t key_count;
};

/* The built-in families, then the context's. `context` may be NULL. NULL past the end. */
const struct clv_family *clv_family_at(const struct clv_context *context, size_t index);

/* `context` is NULL, or has been entered. clv_case_list_destroy() ends the catalogue. */
clv_status clv_catalogue_create(clv_case_list **catalogue, const struct clv_context *context);
clv_status clv_catalogue_add(clv_case_list *catalogue, struct clv_case_id id);

/* Selects the cases that any of the patterns match; with none, every case. */
clv_status clv_catalogue_select(clv_case_list *catalogue, const char *const *patterns, size_t count);

/* Drops those that are not selected. */
void clv_catalogue_keep_selected(clv_case_list *catalogue);

/* Those three steps. */
clv_status clv_select_cases(clv_case_list **list, const struct clv_context *context, const char *const *patterns, size_t count);

/* The first case that the pattern matches, or else CLV_EINVAL with the nearest name. */
clv_status clv_catalogue_match(clv_case_list *catalogue, const char *pattern, size_t *place);

/* The one case of that name, with or without its family and in any letter case. NULL if there is
 * none, or several. It is valid until the catalogue is next used. */
struct clv_listed_case *clv_catalogue_find(clv_case_list *catalogue, const char *name);

/* Whether the name starts with one of the families, or is a slip or two from that of a case. */
bool clv_catalogue_is_near(clv_case_list *catalogue, const char *name);

/* A misspelt waiver would waive nothing, and leave its user to wonder why. Each must name a rule,
 * and match a case of the context's, or `also`. */
clv_status clv_check_waivers(const clv_options *options, const struct clv_context *context, struct clv_case_id also);

/* The rules of all families and of the engine, in order of precedence. NULL past the end. */
const struct clv_rule_info *clv_rule_at(size_t index);

#endif
