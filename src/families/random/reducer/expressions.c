/* The pass over expressions, from the outside in: each gives way to a literal, or to a part of
 * itself. */
#include "families/random/reducer/reduction.h"

static bool is_literal(const struct clv_tree *tree, clv_ref ref)
{
    const struct clv_node *node = &tree->nodes[ref];

    return node->kind == CLV_LITERAL || node->kind == CLV_SIZE ||
           (node->kind == CLV_VECTOR && !tree->nodes[node->first].next && is_literal(tree, node->first));
}

/* Tries the nearest parts of `within` that have the type of `node`. */
static bool take_a_part(struct clv_reduction *reduction, clv_ref node, clv_ref within)
{
    struct clv_tree *tree = &reduction->tree;

    if (tree->nodes[within].kind >= CLV_MEMBER && tree->nodes[within].kind <= CLV_ADDRESS)
        return false;
    CLV_EACH_CHILD (tree, part, within) {
        if (is_literal(tree, part))
            continue;
        if (tree->nodes[part].type == tree->nodes[node].type) {
            clv_replace_node(tree, node, part);
            if (clv_try_change(reduction))
                return true;
        } else if (take_a_part(reduction, node, part)) {
            return true;
        }
    }
    return false;
}

/* A variable, or one of the work-item's ids, is as plain as a literal. But what defines a variable
 * can go once nothing reads it. */
static void simplify_value(struct clv_reduction *reduction, clv_ref node)
{
    struct clv_tree *tree = &reduction->tree;

    if (is_literal(tree, node))
        return;
    clv_replace_node(tree, node, clv_make_literal(tree, tree->nodes[node].type, reduction->values[node]));
    if (clv_try_change(reduction))
        return;
    while (!reduction->has_stopped && take_a_part(reduction, node, node))
        continue;
}

static void shorten_initialiser(struct clv_reduction *reduction, clv_ref list)
{
    struct clv_tree *tree = &reduction->tree;

    tree->nodes[tree->nodes[list].first].next = 0;
    clv_try_change(reduction);
}

static void simplify(struct clv_reduction *reduction, clv_ref ref, bool is_value)
{
    struct clv_tree *tree = &reduction->tree;
    const struct clv_node *node = &tree->nodes[ref];

    if (reduction->has_stopped)
        return;
    if (is_value && clv_type_at(tree, ref)->form == CLV_NUMBER)
        simplify_value(reduction, ref);
    if (node->kind == CLV_INITIALISER)
        shorten_initialiser(reduction, ref);
    if (node->kind == CLV_ASSIGNMENT && node->form && tree->nodes[node->first].next) {
        tree->nodes[ref].form = 0;
        clv_try_change(reduction);
    }
    CLV_EACH_CHILD (tree, child, ref) {
        bool is_place = node->kind == CLV_ASSIGNMENT || node->kind == CLV_ATOMIC ||
                        node->kind == CLV_ADDRESS || !is_value;

        /* A loop's step is left as it is, since few changes to it are legal. */
        if (node->kind != CLV_FOR || tree->nodes[child].kind != CLV_ASSIGNMENT)
            simplify(reduction, child, !is_place || child != node->first);
    }
}

void clv_simplify_expressions(struct clv_reduction *reduction, clv_ref node)
{
    simplify(reduction, node, true);
}
