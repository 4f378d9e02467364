/* Every family's cases and rules, and finding them by name. */
#ifndef CLV_FAMILIES_CATALOGUE_H
#define CLV_FAMILIES_CATALOGUE_H

#include "engine/case.h"
#include "engine/context.h"

#include <clverify/catalogue.h>

/* What patterns and files of cases can say of a case. */
enum clv_mark { CLV_SELECTED, CLV_SKIPPED, CLV_FLAKY, CLV_MARK_COUNT };

struct clv_listed_case {
    struct clv_case_id id; /* without a family if only its name is known */
    char name[CLV_NAME_SIZE];
    uint32_t marks[CLV_MARK_COUNT]; /* 0, or the line that gave it, or 1 */
    struct clv_case_info info;      /* these two in a list that is handed out */
    clv_case_traits traits;
};

/* A catalogue is one of these with every listed case. Others join its end when they are named, so a
 * case keeps its place, but not its address. */
struct clv_case_list {
    struct clv_listed_case *cases;
    size_t count;
    struct clv_name_key *keys; /* of the first cases, made by the first look-up by name */
    size_t key_count;
};

/* The built-in families, then the context's. `context` may be NULL. NULL past the end. */
const struct clv_family *clv_family_at(const struct clv_context *context, size_t index);

/* `context` is NULL, or has been entered. clv_case_list_destroy() ends the catalogue, after a
 * failure too. */
clv_status clv_catalogue_create(clv_case_list **catalogue, const struct clv_context *context);
clv_status clv_catalogue_add(clv_case_list *catalogue, struct clv_case_id id);

/* Selects what the pattern matches, with `line` as the mark, or else gives CLV_EINVAL with the
 * nearest name. `first` gets the place of one. */
clv_status clv_catalogue_match(clv_case_list *catalogue, const char *pattern, uint32_t line,
                               size_t *first);

/* No patterns select every case. */
clv_status clv_catalogue_select(clv_case_list *catalogue, const char *const *patterns,
                                size_t count);

/* Makes it a list to hand out. */
void clv_catalogue_keep_selected(clv_case_list *catalogue);

/* The place of the one case of that name, with or without its family and in any letter case. */
bool clv_catalogue_find(clv_case_list *catalogue, const char *name, size_t *place);

/* Likewise, but a name that it lacks is added, for a case that only a file knows. */
bool clv_catalogue_add_name(clv_case_list *catalogue, const char *name, size_t *place);

/* Whether the name starts with one of the families, or is a slip or two from that of a case. */
bool clv_catalogue_is_near(clv_case_list *catalogue, const char *name);

/* The library's own case of that whole name: one that is made from its name, or any. The second
 * goes through the family's names. */
bool clv_find_unlisted_case(const char *name, struct clv_case_id *id);
bool clv_find_case(const char *name, struct clv_case_id *id);

/* The cases that any of the patterns match; with none, every case. `context` is NULL, or has been
 * entered. */
clv_status clv_select_cases(clv_case_list **list, const struct clv_context *context,
                            const char *const *patterns, size_t count);

/* A misspelt waiver would waive nothing, and leave its user to wonder why. Each must name a rule,
 * and match a case of the context's, or `also`. */
clv_status clv_check_waivers(const clv_options *options, const struct clv_context *context,
                             struct clv_case_id also);

/* The rules of all families and of the engine, in order of precedence. NULL past the end. */
const struct clv_rule_info *clv_rule_at(size_t index);

#endif
