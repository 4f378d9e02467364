/* Where an operation met values for which it is undefined, a defined one takes its place. So a
 * kernel has no guards that would hide its arithmetic from the optimiser. */
#include "families/random/generator/draft.h"

static void repair_divisor(struct clv_draft *draft, clv_ref divisor)
{
    struct clv_tree *tree = draft->tree;
    const struct clv_node *node = &tree->nodes[divisor];
    bool is_odd = node->kind == CLV_OPERATION && node->form == CLV_OPERATION_OR;

    clv_replace_node(tree, divisor,
                     is_odd ? clv_make_literal(tree, node->type, 7)
                            : CLV_FORMULA(draft, "| a 1", divisor));
}

static void repair_operation(struct clv_draft *draft, clv_ref ref)
{
    struct clv_tree *tree = draft->tree;
    struct clv_node *node = &tree->nodes[ref];
    clv_ref second = tree->nodes[node->first].next;
    bool may_call = node->kind == CLV_OPERATION && CLV_DREW(draft, BUILT_INS);

    switch (node->form) {
    case CLV_OPERATION_DIVIDE:
    case CLV_OPERATION_REMAINDER:
        repair_divisor(draft, second);
        break;
    case CLV_OPERATION_NEGATION:
        node->form = CLV_OPERATION_COMPLEMENT;
        break;
    case CLV_OPERATION_CLAMP:
        node->form = CLV_OPERATION_MAX;
        tree->nodes[second].next = 0;
        break;
    case CLV_OPERATION_MAD24:
    case CLV_OPERATION_MAD_HI:
        node->form = CLV_OPERATION_MAD_SAT;
        break;
    case CLV_OPERATION_MUL24:
        node->form = CLV_OPERATION_MUL_HI;
        break;
    default:
        if (!second)
            clv_add_child(tree, ref, clv_make_literal(tree, tree->nodes[node->first].type, 1));
        node->form = !may_call                              ? CLV_OPERATION_XOR
                     : node->form == CLV_OPERATION_ADD      ? CLV_OPERATION_ADD_SAT
                     : node->form == CLV_OPERATION_SUBTRACT ? CLV_OPERATION_SUB_SAT
                                                            : CLV_OPERATION_HADD;
    }
}

static void repair_conversion(struct clv_draft *draft, clv_ref ref)
{
    struct clv_tree *tree = draft->tree;
    struct clv_node *node = &tree->nodes[ref];
    bool is_from_integer = clv_type_at(tree, node->first)->element < CLV_HALF;

    if (clv_type_at(tree, ref)->element < CLV_HALF &&
        (is_from_integer || CLV_ALLOWS(draft, CONVERSIONS)))
        node->form = is_from_integer ? CLV_WRAPS : CLV_SATURATES;
    else
        clv_replace_node(tree, ref, clv_draw_literal(draft, node->type));
}

void clv_repair(struct clv_draft *draft, const struct clv_interpretation *run)
{
    struct clv_tree *tree = draft->tree;

    /* Children mostly come before their parents, which may copy them. */
    for (clv_ref ref = 1, last = tree->node_count; ref <= last; ref++) {
        const struct clv_node *node = &tree->nodes[ref];

        if (!(run->marks[ref] & CLV_NEEDS_REPAIR))
            continue;
        if (node->kind == CLV_CONVERSION)
            repair_conversion(draft, ref);
        else if (node->kind == CLV_REAL)
            clv_replace_node(tree, ref, node->first);
        else if (node->kind == CLV_OPERATION || node->kind == CLV_ASSIGNMENT)
            repair_operation(draft, ref);
    }
}
