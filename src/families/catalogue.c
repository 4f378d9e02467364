#include "families/catalogue.h"

#include "base/parse.h"
#include "engine/context.h"
#include "families/argument/argument.h"
#include "families/atomic/atomic.h"
#include "families/c11/c11.h"
#include "families/conversion/conversion.h"
#include "families/device/device.h"
#include "families/folding/folding.h"
#include "families/geometric/geometric.h"
#include "families/image/image.h"
#include "families/integer/integer.h"
#include "families/litmus/litmus.h"
#include "families/math/math.h"
#include "families/operator/operator.h"
#include "families/printf/printf.h"
#include "families/random/random.h"
#include "families/relational/relational.h"
#include "families/storage/storage.h"
#include "families/subgroup/subgroup.h"
#include "families/vector/vector.h"
#include "families/workgroup/workgroup.h"
#include "families/workitem/workitem.h"

#include <stdlib.h>
#include <string.h>

/* clang-format off */
static const struct clv_family *const families[] = {
    &clv_device_family,
    &clv_conversion_family,
    &clv_relational_family,
    &clv_integer_family,
    &clv_operator_family.base,
    &clv_math_family,
    &clv_geometric_family,
    &clv_storage_family,
    &clv_vector_family.base,
    &clv_workitem_family.base,
    &clv_workgroup_family.base,
    &clv_subgroup_family.base,
    &clv_argument_family.base,
    &clv_image_family.base,
    &clv_printf_family.base,
    &clv_atomic_family,
    &clv_c11_family,
    &clv_litmus_family,
    &clv_folding_family,
    &clv_random_family.base,
};
/* clang-format on */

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
            for (const struct clv_rule_info *own = families[i]->rules;
                 own && own->name && (!i || families[i - 1]->rules != families[i]->rules); own++)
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
    const struct clv_family *family;

    for (size_t i = 0; (family = clv_family_at(NULL, i)); i++) {
        const char *reason =
            family->explain_absence ? family->explain_absence(without_family(pattern)) : NULL;
        size_t distance = clv_edit_distance(pattern, family->name);

        if (reason)
            return clv_fail(CLV_EINVAL, "there is no case \"%.200s\": %s", pattern, reason);
        if (distance < least) {
            least = distance;
            nearest = family->name;
        }
    }
    for (size_t i = 0; i < all->count; i++) {
        size_t distance = clv_edit_distance(
            pattern, has_family ? all->cases[i].name : without_family(all->cases[i].name));

        if (distance < least) {
            least = distance;
            nearest = all->cases[i].name;
        }
    }
    if (least > clv_min(strlen(without_family(pattern)) / 4 + 1, 3))
        return clv_fail(CLV_EINVAL, "no case matches \"%.200s\"; clverify list has their names",
                        pattern);
    return clv_fail(CLV_EINVAL, "no case matches \"%.200s\"; the nearest name is %s", pattern,
                    nearest);
}

/* NULL if the whole name is in none. */
static const struct clv_family *family_of(const char *name)
{
    const struct clv_family *family;
    size_t length = strcspn(name, ".");

    for (size_t i = 0; name[length] && (family = clv_family_at(NULL, i)); i++)
        if (strlen(family->name) == length && !strncmp(name, family->name, length))
            return family;
    return NULL;
}

bool clv_find_unlisted_case(const char *name, struct clv_case_id *id)
{
    id->family = family_of(name);
    return id->family && id->family->find_unlisted &&
           id->family->find_unlisted(id->family, without_family(name), &id->row);
}

bool clv_find_case(const char *name, struct clv_case_id *id)
{
    char listed[CLV_NAME_SIZE];
    size_t count;

    if (clv_find_unlisted_case(name, id))
        return true;
    count = id->family ? id->family->count(id->family) : 0;
    for (id->row = 0; id->row < count; id->row++)
        if (clv_case_name(*id, listed) == CLV_OK && !strcmp(listed, name))
            return true;
    return false;
}

clv_status clv_catalogue_match(clv_case_list *catalogue, const char *pattern, uint32_t line,
                               size_t *first)
{
    /* Thousands of whole names may be given, and comparing is far faster than matching. */
    bool is_whole_name = strchr(pattern, '.') && !strpbrk(pattern, "*?[");
    struct clv_case_id unlisted;

    *first = catalogue->count;
    for (size_t place = catalogue->count; place--;) {
        struct clv_listed_case *listed = &catalogue->cases[place];

        if (listed->id.family && (is_whole_name ? !strcmp(pattern, listed->name)
                                                : clv_case_matches(pattern, listed->name))) {
            listed->marks[CLV_SELECTED] |= line;
            *first = place;
        }
    }
    if (*first < catalogue->count)
        return CLV_OK;
    if (!clv_find_unlisted_case(pattern, &unlisted))
        return explain_no_match(catalogue, pattern);
    CLV_TRY(clv_catalogue_add(catalogue, unlisted));
    catalogue->cases[*first].marks[CLV_SELECTED] = line;
    return CLV_OK;
}

clv_status clv_catalogue_select(clv_case_list *catalogue, const char *const *patterns, size_t count)
{
    size_t first;

    if (count && !patterns)
        return clv_fail(CLV_EINVAL, "pattern_count is %zu, but patterns is NULL", count);
    for (size_t i = 0; i < count; i++)
        CLV_TRY(patterns[i] ? clv_catalogue_match(catalogue, patterns[i], 1, &first)
                            : clv_fail(CLV_EINVAL, "a pattern is NULL"));
    for (size_t place = 0; !count && place < catalogue->count; place++)
        catalogue->cases[place].marks[CLV_SELECTED] = 1;
    return CLV_OK;
}

void clv_catalogue_keep_selected(clv_case_list *catalogue)
{
    size_t kept = 0;

    for (size_t i = 0; i < catalogue->count; i++) {
        struct clv_listed_case *listed = &catalogue->cases[kept];
        const char *title;

        if (!catalogue->cases[i].marks[CLV_SELECTED])
            continue;
        *listed = catalogue->cases[i];
        listed->info = clv_case_info(listed->id);
        title = listed->id.family->grid_title;
        listed->traits = (clv_case_traits){ sizeof listed->traits,
                                            listed->info.types,
                                            .grid_from = listed->info.from,
                                            .grid_to = listed->info.to,
                                            .grid_title = title ? title : "",
                                            .cell_pattern = listed->info.cell_pattern };
        memcpy(listed->traits.milliseconds, listed->info.milliseconds,
               sizeof listed->info.milliseconds);
        kept++;
    }
    catalogue->count = kept;
}

clv_status clv_select_cases(clv_case_list **list, const struct clv_context *context,
                            const char *const *patterns, size_t count)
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

static clv_status check_waived_rule(const char *waiver, size_t length)
{
    struct clv_text known = { 0 };
    bool is_known = length == strlen(CLV_BEYOND_CTS) && !strncmp(waiver, CLV_BEYOND_CTS, length);

    for (size_t i = 0; !is_known && clv_rule_at(i); i++) {
        is_known = strlen(clv_rule_at(i)->name) == length &&
                   !strncmp(waiver, clv_rule_at(i)->name, length);
        clv_text_add(&known, "%s, ", clv_rule_at(i)->name);
    }
    if (!is_known)
        clv_set_error("there is no rule \"%.*s\" to waive; choose from %sor " CLV_BEYOND_CTS,
                      (int)clv_min(length, 100), waiver, clv_text_string(&known));
    clv_text_free(&known);
    return is_known ? CLV_OK : CLV_EINVAL;
}

clv_status clv_check_waivers(const clv_options *options, const struct clv_context *context,
                             struct clv_case_id also)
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
