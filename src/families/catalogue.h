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
    struct clv_case_info info;
    clv_case_traits traits;
};

struct clv_case_list {
    struct clv_listed_case *cases;
    size_t count;
};

/* The built-in families, then the context's. `context` may be NULL. NULL past the end. */
const struct clv_family *clv_family_at(const struct clv_context *context, size_t index);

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
