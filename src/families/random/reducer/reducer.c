/* The order of the passes, and those that change the range, the types and the flags. */
#include "families/random/reducer/reduction.h"

#include "base/memory.h"
#include "base/random.h"

#include <stdlib.h>

static uint64_t hash_kernel(struct clv_reduction *reduction)
{
    const struct clv_tree *tree = &reduction->tree;
    struct clv_text text = { 0 };
    uint64_t hash;

    clv_print_kernel(tree, "", &text);
    clv_text_add(&text, "%d %u", tree->is_unoptimised, tree->dimensions);
    for (size_t i = 0; i < 3; i++)
        clv_text_add(&text, " %u %u", tree->group[i], tree->groups[i]);
    hash = clv_hash_text(0, clv_text_string(&text));
    reduction->status = clv_text_status(&text);
    clv_text_free(&text);
    return hash;
}

static bool has_symptom(struct clv_reduction *reduction)
{
    enum clv_answer answer;
    uint64_t hash;

    reduction->status = clv_interpret(&reduction->tree, &reduction->run);
    if (reduction->status != CLV_OK || reduction->run.fault)
        return false;
    hash = hash_kernel(reduction);
    if (hash == reduction->best_hash || reduction->status != CLV_OK)
        return reduction->status == CLV_OK;
    for (size_t i = 0; i < reduction->tried_count; i++)
        if (reduction->tried[i] == hash)
            return false;
    if (!CLV_APPEND(reduction->tried, reduction->tried_count, hash)) {
        reduction->status = clv_out_of_memory();
        return false;
    }
    answer = reduction->test(reduction->user, &reduction->tree, &reduction->run);
    reduction->has_stopped = answer == CLV_STOP_REDUCING;
    reduction->has_shrunk |= answer == CLV_SYMPTOM_REMAINS;
    reduction->best_hash = answer == CLV_SYMPTOM_REMAINS ? hash : reduction->best_hash;
    return answer == CLV_SYMPTOM_REMAINS;
}

bool clv_try_change(struct clv_reduction *reduction)
{
    bool remains;

    if (reduction->tidies)
        clv_remove_dead_declarations(&reduction->tree);
    remains = !reduction->has_stopped && has_symptom(reduction);
    reduction->has_stopped |= reduction->status != CLV_OK;
    if (!remains) {
        reduction->tree = *reduction->best;
        return false;
    }
    *reduction->best = reduction->tree;
    for (size_t i = 0; i < CLV_MOST_NODES; i++)
        reduction->values[i] = reduction->run.marks[i] ? reduction->run.first_values[i] : 0;
    return true;
}

static void shrink_range(struct clv_reduction *reduction)
{
    struct clv_tree *tree = &reduction->tree;

    tree->groups[0] = tree->groups[1] = tree->groups[2] = 1;
    clv_try_change(reduction);
    for (size_t i = 3; i--;) {
        for (uint32_t size = 1; size < tree->group[i]; size *= 2) {
            tree->group[i] = size;
            clv_try_change(reduction);
        }
    }
    while (tree->dimensions > 1 && tree->group[tree->dimensions - 1] == 1 &&
           tree->groups[tree->dimensions - 1] == 1) {
        tree->dimensions--;
        if (!clv_try_change(reduction))
            break;
    }
}

static void drop_flags(struct clv_reduction *reduction)
{
    struct clv_tree *tree = &reduction->tree;

    tree->is_unoptimised = false;
    clv_try_change(reduction);
    tree->requires_group_size = false;
    clv_try_change(reduction);
    for (clv_variable_ref ref = 1; ref <= tree->variable_count; ref++) {
        struct clv_variable *variable = &tree->variables[ref];

        if (variable->flags & (CLV_IS_VOLATILE | CLV_IS_RESTRICT)) {
            variable->flags &= (uint8_t) ~(CLV_IS_VOLATILE | CLV_IS_RESTRICT);
            clv_try_change(reduction);
        }
    }
}

static void drop_members(struct clv_reduction *reduction)
{
    struct clv_tree *tree = &reduction->tree;
    struct clv_usage usage;

    for (clv_type_ref ref = tree->type_count; ref; ref--) {
        struct clv_tree_type *type = &tree->types[ref];

        for (uint32_t member = 0; type->form == CLV_STRUCT && member < type->length; member++) {
            uint32_t dropped = type->dropped | 1U << member;

            clv_find_usage(tree, &usage);
            if (!usage.has_type[ref] || usage.used_members[ref] >> member & 1 ||
                dropped == clv_low_bits(type->length))
                continue;
            type->dropped = (uint8_t)dropped;
            clv_try_change(reduction);
        }
    }
}

static void for_each_function(struct clv_reduction *reduction,
                              void (*pass)(struct clv_reduction *reduction, clv_ref block))
{
    const struct clv_tree *tree = &reduction->tree;
    struct clv_usage usage;

    pass(reduction, tree->kernel);
    for (uint32_t number = 0; number < 32; number++) {
        clv_find_usage(tree, &usage);
        CLV_EACH_CHILD (tree, helper, tree->top)
            if (tree->nodes[helper].form == number && clv_is_called(tree, &usage, helper))
                pass(reduction, clv_last_child(tree, helper));
    }
}

static void run_passes(struct clv_reduction *reduction)
{
    reduction->best_hash = hash_kernel(reduction);
    clv_try_change(reduction);
    reduction->run.most_steps = 4 * reduction->run.steps + 100000;
    do {
        reduction->has_shrunk = false;
        reduction->tidies = true;
        reduction->tidies = clv_try_change(reduction);
        for_each_function(reduction, clv_delete_statements);
        for_each_function(reduction, clv_unwrap_statements);
        shrink_range(reduction);
        drop_flags(reduction);
        for_each_function(reduction, clv_simplify_expressions);
        drop_members(reduction);
        for_each_function(reduction, clv_replace_statements);
        for_each_function(reduction, clv_inline_variables);
    } while (reduction->has_shrunk && !reduction->has_stopped);
}

clv_status clv_reduce(struct clv_tree *tree, clv_symptom_test *test, void *user)
{
    struct clv_reduction *reduction = calloc(1, sizeof *reduction);
    clv_status status;

    if (!reduction)
        return clv_out_of_memory();
    reduction->best = tree;
    reduction->tree = *tree;
    reduction->test = test;
    reduction->user = user;
    run_passes(reduction);
    status = reduction->status;
    clv_interpretation_free(&reduction->run);
    free(reduction->tried);
    free(reduction);
    return status;
}
