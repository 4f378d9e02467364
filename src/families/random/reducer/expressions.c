/* The pass over expressions, from the outside in: each gives way to a literal, or to a part of
 * itself. */
#include "families/random/reducer/reduction.h"

static bool is_literal(const struct clv_tree *tree, clv_ref ref)
{
    const struct clv_node *node = &tree->nodes[ref];

    return node->kind == CLV_LITERAL || node->kind == CLV_SIZE ||
           (node->kind == CLV_VECTOR && !tree->nodes[node->first].next &&
            is_literal(tree, node->first));
}

static bool is_place(const struct clv_tree *tree, clv_ref node)
{
    return tree->nodes[node].kind >= CLV_MEMBER && tree->nodes[node].kind <= CLV_ADDRESS;
}

/* Tries the nearest parts of `within` that have the type of `node`. */
static bool take_a_part(struct clv_reduction *reduction, clv_ref node, clv_ref within)
{
    struct clv_tree *tree = &reduction->tree;

    if (is_place(tree, within))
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

/* For a value that need only be unknown to the compiler, or differ among work-items. */
static bool take_a_query(struct clv_reduction *reduction, clv_ref node, enum clv_query query)
{
    struct clv_tree *tree = &reduction->tree;
    const struct clv_tree_type type = *clv_type_at(tree, node);
    clv_ref value = clv_add_node(tree, CLV_WORK_ITEM, clv_number_type(tree, CLV_UINT, 1), query, 0);

    if (type.element != CLV_UINT)
        value = clv_add_child(tree,
                              clv_add_node(tree, CLV_CONVERSION,
                                           clv_number_type(tree, type.element, 1), CLV_CASTS, 0),
                              value);
    if (type.width > 1)
        value = clv_add_child(tree, clv_add_node(tree, CLV_VECTOR, tree->nodes[node].type, 0, 0),
                              value);
    clv_replace_node(tree, node, value);
    return clv_try_change(reduction);
}

static void simplify_value(struct clv_reduction *reduction, clv_ref node)
{
    struct clv_tree *tree = &reduction->tree;

    if (is_literal(tree, node))
        return;
    clv_replace_node(tree, node,
                     clv_make_literal(tree, tree->nodes[node].type, reduction->values[node]));
    if (clv_try_change(reduction))
        return;
    while (!reduction->has_stopped && take_a_part(reduction, node, node))
        continue;
    if ((is_place(tree, node) || (tree->nodes[node].kind == CLV_OPERATION &&
                                  tree->nodes[node].form < CLV_FIRST_OPERATOR)) &&
        !take_a_query(reduction, node, CLV_LOCAL_ID))
        take_a_query(reduction, node, CLV_GROUP_COUNT);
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
        bool has_place = node->kind == CLV_ASSIGNMENT || node->kind == CLV_ATOMIC ||
                         node->kind == CLV_ADDRESS || !is_value;

        /* A loop's step is left as it is, since few changes to it are legal. */
        if (node->kind != CLV_FOR || tree->nodes[child].kind != CLV_ASSIGNMENT)
            simplify(reduction, child, !has_place || child != node->first);
    }
}

void clv_simplify_expressions(struct clv_reduction *reduction, clv_ref node)
{
    simplify(reduction, node, true);
}
