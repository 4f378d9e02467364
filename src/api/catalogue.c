#include "api/catalogue.h"

#include "api/import.h"
#include "base/match.h"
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

#include <stdlib.h>
#include <string.h>

static const struct clv_family *const families[] = {
    &clv_device_family, &clv_conversion_family, &clv_relational_family,
    &clv_math_family,   &clv_storage_family,    &clv_atomic_family,
    &clv_c11_family,    &clv_litmus_family,     &clv_folding_family,
};

/* NULL past the end. */
static const struct clv_family *family_at(const clv_context *context, size_t index)
{
    if (index < CLV_COUNT_OF(families))
        return families[index];
    index -= CLV_COUNT_OF(families);
    return context && index < context->own_family_count ? context->own_families[index] : NULL;
}

static clv_status list_everything(clv_case_list *list, const clv_context *context)
{
    const struct clv_family *family;
    size_t total = 0;

    for (size_t i = 0; (family = family_at(context, i)); i++)
        total += family->count(family);
    list->ids = calloc(total + 1, sizeof *list->ids);
    list->names = calloc(total + 1, sizeof *list->names);
    if (!list->ids || !list->names)
        return clv_out_of_memory();
    for (size_t i = 0; (family = family_at(context, i)); i++) {
        size_t count = family->count(family);

        for (size_t row = 0; row < count; row++, list->count++) {
            list->ids[list->count] = (struct clv_case_id){ family, row };
            CLV_TRY(clv_case_name(list->ids[list->count], list->names[list->count]));
        }
    }
    return CLV_OK;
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
            clv_edit_distance(pattern, has_family ? all->names[i] : without_family(all->names[i]));

        if (distance < least) {
            least = distance;
            nearest = all->names[i];
        }
    }
    return clv_fail(CLV_EINVAL, "no case matches \"%.200s\"; the nearest name is %s", pattern,
                    nearest);
}

static clv_status mark_matches(const clv_case_list *all, const char *pattern, bool *is_chosen)
{
    bool found = false;
    bool is_whole_name;

    if (!pattern)
        return clv_fail(CLV_EINVAL, "a pattern is NULL");
    /* Thousands of whole names may be given, and comparing is far faster than matching. */
    is_whole_name = strchr(pattern, '.') && !strpbrk(pattern, "*?[");
    for (size_t i = 0; i < all->count; i++)
        if (is_whole_name ? !strcmp(pattern, all->names[i])
                          : clv_case_matches(pattern, all->names[i]))
            is_chosen[i] = found = true;
    return found ? CLV_OK : explain_no_match(all, pattern);
}

static clv_status keep_matches(clv_case_list *list, const char *const *patterns,
                               size_t pattern_count)
{
    bool *is_chosen = calloc(list->count + 1, sizeof *is_chosen);
    clv_status status = is_chosen ? CLV_OK : clv_out_of_memory();
    size_t kept = 0;

    for (size_t i = 0; status == CLV_OK && i < pattern_count; i++)
        status = mark_matches(list, patterns[i], is_chosen);
    for (size_t i = 0; status == CLV_OK && i < list->count; i++) {
        if (!is_chosen[i])
            continue;
        list->ids[kept] = list->ids[i];
        memmove(list->names[kept++], list->names[i], CLV_NAME_SIZE);
    }
    list->count = kept;
    free(is_chosen);
    return status;
}

clv_status clv_select_cases(clv_case_list **list, const clv_context *context,
                            const char *const *patterns, size_t pattern_count)
{
    clv_status status;

    *list = NULL;
    if (pattern_count && !patterns)
        return clv_fail(CLV_EINVAL, "pattern_count is %zu, but patterns is NULL", pattern_count);
    *list = calloc(1, sizeof **list);
    status = *list ? list_everything(*list, context) : clv_out_of_memory();
    if (status == CLV_OK && pattern_count)
        status = keep_matches(*list, patterns, pattern_count);
    if (status != CLV_OK) {
        clv_case_list_destroy(*list);
        *list = NULL;
    }
    return status;
}

clv_status clv_case_list_create(clv_case_list **list, const char *const *patterns,
                                size_t pattern_count)
{
    CLV_REQUIRE(list);
    return clv_select_cases(list, NULL, patterns, pattern_count);
}

clv_status clv_case_list_create_in(clv_case_list **list, clv_context *context,
                                   const char *const *patterns, size_t pattern_count)
{
    clv_status status;

    CLV_REQUIRE(list);
    *list = NULL;
    CLV_REQUIRE(context);
    CLV_TRY(clv_context_enter(context));
    status = clv_select_cases(list, context, patterns, pattern_count);
    clv_context_leave(context);
    return status;
}

void clv_case_list_destroy(clv_case_list *list)
{
    if (!list)
        return;
    free(list->ids);
    free(list->names);
    free(list);
}

size_t clv_case_list_count(const clv_case_list *list)
{
    return list ? list->count : 0;
}

const char *clv_case_list_name(const clv_case_list *list, size_t index)
{
    return index < clv_case_list_count(list) ? list->names[index] : NULL;
}
