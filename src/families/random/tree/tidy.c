/* Takes out what can have no effect. */
#include "families/random/tree/tree.h"

/* A call may write through a pointer, and a group function is worth keeping. */
static bool is_inert(const struct clv_tree *tree, clv_ref node)
{
    enum clv_node_kind kind = tree->nodes[node].kind;

    return kind != CLV_CALL && kind != CLV_COLLECTIVE && kind != CLV_SUB_GROUP;
}

static bool is_dead(const struct clv_tree *tree, const struct clv_usage *usage, clv_ref ref)
{
    const struct clv_node *node = &tree->nodes[ref];
    clv_variable_ref root = node->kind == CLV_ASSIGNMENT ? clv_root_of(tree, node->first) : 0;

    if (node->kind == CLV_DECLARATION)
        return !usage->is_used[node->value] && is_inert(tree, node->first);
    return root && !usage->is_read[root] && tree->variables[root].space != CLV_IN_GLOBAL;
}

static bool remove_in(struct clv_tree *tree, const struct clv_usage *usage, clv_ref parent)
{
    bool has_changed = false;

    CLV_EACH_CHILD (tree, child, parent) {
        if (tree->nodes[parent].kind == CLV_BLOCK && is_dead(tree, usage, child)) {
            clv_remove_child(tree, parent, child);
            has_changed = true;
        } else if (tree->nodes[child].kind >= CLV_IF) {
            has_changed |= remove_in(tree, usage, child);
        }
    }
    return has_changed;
}

static void remove_argument(struct clv_tree *tree, clv_ref parent, clv_ref helper, uint32_t number)
{
    if (tree->nodes[parent].kind == CLV_CALL && tree->nodes[parent].value == helper)
        clv_remove_child(tree, parent, clv_child(tree, parent, number));
    CLV_EACH_CHILD (tree, child, parent)
        remove_argument(tree, child, helper, number);
}

static bool remove_parameter(struct clv_tree *tree, const struct clv_usage *usage, clv_ref helper)
{
    uint32_t number = 0;

    CLV_EACH_CHILD (tree, parameter, helper) {
        if (tree->nodes[parameter].next && !usage->is_used[tree->nodes[parameter].value]) {
            clv_remove_child(tree, helper, parameter);
            remove_argument(tree, tree->top, helper, number);
            remove_argument(tree, tree->kernel, helper, number);
            return true;
        }
        number++;
    }
    return false;
}

void clv_remove_dead_declarations(struct clv_tree *tree)
{
    struct clv_usage usage;

    for (bool has_changed = !tree->is_full; has_changed;) {
        clv_find_usage(tree, &usage);
        has_changed = remove_in(tree, &usage, tree->kernel);
        CLV_EACH_CHILD (tree, helper, tree->top)
            if (clv_is_called(tree, &usage, helper))
                has_changed |=
                    remove_in(tree, &usage, helper) || remove_parameter(tree, &usage, helper);
    }
}
