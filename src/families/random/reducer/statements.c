/* The passes over statements. A change that is kept may remove others, so they go by a statement's
 * place in its block, from the last. */
#include "families/random/reducer/reduction.h"

static uint32_t count_children(const struct clv_tree *tree, clv_ref parent)
{
    uint32_t count = 0;

    CLV_EACH_CHILD (tree, child, parent)
        count++;
    return count;
}

static bool mentions(const struct clv_tree *tree, clv_ref node, uint64_t variable)
{
    bool is_found = tree->nodes[node].kind == CLV_VARIABLE && tree->nodes[node].value == variable;

    CLV_EACH_CHILD (tree, child, node)
        is_found = is_found || mentions(tree, child, variable);
    return is_found;
}

/* What the rest of the block cannot do without stays. */
static void delete_range(struct clv_tree *tree, clv_ref block, uint32_t first, uint32_t end)
{
    while (end-- > first) {
        clv_ref child = clv_child(tree, block, end);
        const struct clv_node *node = &tree->nodes[child];
        bool is_needed = node->kind == CLV_RETURN && node->first;

        for (clv_ref later = node->next; node->kind == CLV_DECLARATION && later;
             later = tree->nodes[later].next)
            is_needed |= mentions(tree, later, node->value);
        if (child && !is_needed)
            clv_remove_child(tree, block, child);
    }
}

static void for_each_inner_block(struct clv_reduction *reduction, clv_ref block,
                                 void (*pass)(struct clv_reduction *reduction, clv_ref block))
{
    const struct clv_tree *tree = &reduction->tree;

    for (uint32_t place = count_children(tree, block); place-- && !reduction->has_stopped;)
        CLV_EACH_CHILD (tree, part, clv_child(tree, block, place))
            if (tree->nodes[part].kind == CLV_BLOCK)
                pass(reduction, part);
}

void clv_delete_statements(struct clv_reduction *reduction, clv_ref block)
{
    struct clv_tree *tree = &reduction->tree;

    for (uint32_t size = (count_children(tree, block) + 1) / 2; size; size /= 2) {
        for (uint32_t end = count_children(tree, block); end && !reduction->has_stopped;) {
            uint32_t first = end - (uint32_t)clv_min(size, end);

            delete_range(tree, block, first, end);
            clv_try_change(reduction);
            end = (uint32_t)clv_min(first, count_children(tree, block));
        }
    }
    for_each_inner_block(reduction, block, clv_delete_statements);
}

/* The statements of `inner` take the place of `statement`. A loop's counter stays. */
static void splice(struct clv_tree *tree, clv_ref block, clv_ref statement, clv_ref inner)
{
    struct clv_node *node = &tree->nodes[statement];
    clv_ref rest = node->next, last = clv_last_child(tree, inner);

    if (tree->nodes[last].kind == CLV_BREAK) {
        clv_remove_child(tree, inner, last);
        last = clv_last_child(tree, inner);
    }
    if (last) {
        tree->nodes[last].next = (uint16_t)rest;
        node->next = tree->nodes[inner].first;
    }
    if (node->kind == CLV_FOR)
        clv_replace_node(tree, statement, node->first);
    else
        clv_remove_child(tree, block, statement);
}

static void unwrap(struct clv_reduction *reduction, clv_ref block, clv_ref statement)
{
    struct clv_tree *tree = &reduction->tree;
    enum clv_node_kind kind = tree->nodes[statement].kind;

    if (kind < CLV_IF || kind == CLV_CASE)
        return;
    CLV_EACH_CHILD (tree, part, kind == CLV_SWITCH ? clv_last_child(tree, statement) : statement) {
        if (tree->nodes[part].kind < CLV_CASE)
            continue;
        splice(tree, block, statement, kind == CLV_SWITCH ? tree->nodes[part].first : part);
        if (clv_try_change(reduction))
            return;
    }
    if (kind == CLV_IF && clv_child(tree, statement, 2)) {
        clv_remove_child(tree, statement, clv_child(tree, statement, 2));
        clv_try_change(reduction);
    }
}

void clv_unwrap_statements(struct clv_reduction *reduction, clv_ref block)
{
    for_each_inner_block(reduction, block, clv_unwrap_statements);
    for (uint32_t place = count_children(&reduction->tree, block);
         place-- && !reduction->has_stopped;)
        unwrap(reduction, block, clv_child(&reduction->tree, block, place));
}

/* A statement may be needed only so that its block is not empty. The kernel's last one will do
 * then, and brings no feature of its own. */
void clv_replace_statements(struct clv_reduction *reduction, clv_ref block)
{
    struct clv_tree *tree = &reduction->tree;
    clv_ref only = tree->nodes[block].first, last = clv_last_child(tree, tree->kernel);
    uint64_t features = clv_shape_of(tree).features;

    if (block != tree->kernel && only && !tree->nodes[only].next &&
        tree->nodes[only].kind != CLV_CASE && tree->nodes[last].kind == CLV_ASSIGNMENT) {
        clv_replace_node(tree, only, clv_copy_node(tree, last));
        clv_remove_dead_declarations(tree);
        if (clv_shape_of(tree).features == features)
            *tree = *reduction->best;
        clv_try_change(reduction);
    }
    for_each_inner_block(reduction, block, clv_replace_statements);
}

static bool has_call(const struct clv_tree *tree, clv_ref node)
{
    bool is_found = tree->nodes[node].kind >= CLV_CALL && tree->nodes[node].kind <= CLV_SUB_GROUP;

    CLV_EACH_CHILD (tree, child, node)
        is_found = is_found || has_call(tree, child);
    return is_found;
}

/* Gives how many there are, and sets `use` to one. */
static uint32_t find_uses(const struct clv_tree *tree, clv_ref node, uint64_t variable,
                          clv_ref *use)
{
    uint32_t count = tree->nodes[node].kind == CLV_VARIABLE && tree->nodes[node].value == variable;

    *use = count ? node : *use;
    CLV_EACH_CHILD (tree, child, node)
        count += find_uses(tree, child, variable, use);
    return count;
}

/* Each use of the pointer becomes one of its target. */
static void replace_pointer(struct clv_tree *tree, clv_ref ref, uint64_t pointer, clv_ref address)
{
    const struct clv_node *node = &tree->nodes[ref], *first = &tree->nodes[node->first];
    clv_ref target = tree->nodes[address].first, index = clv_child(tree, target, 1);
    bool is_through = first->kind == CLV_VARIABLE && first->value == pointer;

    if (node->kind == CLV_VARIABLE && node->value == pointer)
        clv_replace_node(tree, ref, clv_copy_node(tree, address));
    else if (node->kind == CLV_POINTEE && is_through)
        clv_replace_node(tree, ref, clv_copy_node(tree, target));
    else if (node->kind == CLV_ELEMENT && is_through && tree->nodes[index].kind == CLV_LITERAL)
        clv_replace_node(tree, node->first, clv_copy_node(tree, tree->nodes[target].first));
    CLV_EACH_CHILD (tree, child, ref)
        replace_pointer(tree, child, pointer, address);
}

void clv_inline_variables(struct clv_reduction *reduction, clv_ref block)
{
    struct clv_tree *tree = &reduction->tree;
    struct clv_usage usage;

    for_each_inner_block(reduction, block, clv_inline_variables);
    for (uint32_t place = count_children(tree, block); place-- && !reduction->has_stopped;) {
        clv_ref statement = clv_child(tree, block, place), use = 0;
        const struct clv_node *node = &tree->nodes[statement];

        clv_find_usage(tree, &usage);
        if (node->kind != CLV_DECLARATION || usage.is_written[node->value] ||
            has_call(tree, node->first))
            continue;
        if (tree->nodes[node->first].kind == CLV_ADDRESS)
            replace_pointer(tree, block, node->value, node->first);
        else if (clv_type_at(tree, node->first)->form == CLV_NUMBER &&
                 (find_uses(tree, block, node->value, &use) == 1))
            clv_replace_node(tree, use, node->first);
        else
            continue;
        clv_remove_child(tree, block, statement);
        clv_try_change(reduction);
    }
}
