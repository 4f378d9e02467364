#include "families/random/tree/tree.h"

#include <string.h>

const struct clv_real_row clv_real_rows[CLV_REAL_COUNT] = {
    { "+", 2 },    { "-", 2 },     { "*", 2 },    { "-", 1 },        { "fabs", 1 }, { "floor", 1 },
    { "ceil", 1 }, { "trunc", 1 }, { "rint", 1 }, { "copysign", 2 }, { "fmin", 2 }, { "fmax", 2 },
    { "fma", 3 },  { "/", 2 },     { "<", 2 },    { ">=", 2 },       { "==", 2 },
};

const struct clv_collective_row clv_collective_rows[CLV_COLLECTIVE_COUNT] = {
    { "reduce_add", CLV_WHOLE_GROUP, CLV_OPERATION_ADD },
    { "reduce_min", CLV_WHOLE_GROUP, CLV_OPERATION_MIN },
    { "reduce_max", CLV_WHOLE_GROUP, CLV_OPERATION_MAX },
    { "scan_inclusive_add", CLV_UP_TO_ITSELF, CLV_OPERATION_ADD },
    { "scan_inclusive_min", CLV_UP_TO_ITSELF, CLV_OPERATION_MIN },
    { "scan_inclusive_max", CLV_UP_TO_ITSELF, CLV_OPERATION_MAX },
    { "scan_exclusive_add", CLV_BEFORE_ITSELF, CLV_OPERATION_ADD },
    { "scan_exclusive_min", CLV_BEFORE_ITSELF, CLV_OPERATION_MIN },
    { "scan_exclusive_max", CLV_BEFORE_ITSELF, CLV_OPERATION_MAX },
    { "broadcast", CLV_LAST_ITEM, CLV_OPERATION_OR },
    { "any", CLV_WHOLE_GROUP, CLV_OPERATION_LOGICAL_OR },
    { "all", CLV_WHOLE_GROUP, CLV_OPERATION_LOGICAL_AND },
};

const char *const clv_sub_group_rows[CLV_SUB_GROUP_COUNT] = {
    "(sub_group_scan_inclusive_add(x) - sub_group_scan_exclusive_add(x))",
    "max(sub_group_reduce_min(x), x)",
    "min(sub_group_scan_inclusive_max(x), x)",
    "min(sub_group_reduce_max(x), x)",
    "sub_group_broadcast(x, 0)",
};

const char *clv_feature_name(uint32_t feature)
{
    static const char *const names[] = {
#define FEATURE(id, name, odds) name,
#include "families/random/tree/features.def"
    };

    return names[feature];
}

clv_type_ref clv_add_type(struct clv_tree *tree, struct clv_tree_type type)
{
    for (clv_type_ref ref = 1; ref <= tree->type_count; ref++)
        if (!memcmp(&tree->types[ref], &type, sizeof type))
            return ref;
    tree->is_full |= tree->type_count + 1 == CLV_MOST_TYPES;
    if (tree->is_full)
        return 0;
    tree->types[++tree->type_count] = type;
    return tree->type_count;
}

clv_type_ref clv_number_type(struct clv_tree *tree, clv_type element, uint32_t width)
{
    return clv_add_type(tree, (struct clv_tree_type){ .form = CLV_NUMBER,
                                                      .element = (uint8_t)element,
                                                      .width = (uint8_t)width });
}

clv_ref clv_add_node(struct clv_tree *tree, enum clv_node_kind kind, clv_type_ref type,
                     uint32_t form, uint64_t value)
{
    tree->is_full |= tree->node_count + 1 == CLV_MOST_NODES;
    if (tree->is_full)
        return 0;
    tree->nodes[++tree->node_count] = (struct clv_node){
        .value = value, .kind = (uint8_t)kind, .form = (uint8_t)form, .type = (uint8_t)type
    };
    return tree->node_count;
}

clv_ref clv_make_literal(struct clv_tree *tree, clv_type_ref type, uint64_t bits)
{
    const struct clv_tree_type *own = &tree->types[type];
    clv_ref scalar =
        clv_add_node(tree, CLV_LITERAL, clv_number_type(tree, own->element, 1), 0, bits);

    return own->width > 1 ? clv_add_child(tree, clv_add_node(tree, CLV_VECTOR, type, 0, 0), scalar)
                          : scalar;
}

clv_ref clv_copy_node(struct clv_tree *tree, clv_ref node)
{
    const struct clv_node *own = &tree->nodes[node];
    clv_ref copy = clv_add_node(tree, own->kind, own->type, own->form, own->value);

    CLV_EACH_CHILD (tree, child, node)
        clv_add_child(tree, copy, clv_copy_node(tree, child));
    return copy;
}

clv_ref clv_add_child(struct clv_tree *tree, clv_ref parent, clv_ref child)
{
    clv_ref last = clv_last_child(tree, parent);

    if (!parent || !child)
        return parent;
    tree->nodes[child].next = 0;
    *(last ? &tree->nodes[last].next : &tree->nodes[parent].first) = (uint16_t)child;
    return parent;
}

void clv_remove_child(struct clv_tree *tree, clv_ref parent, clv_ref child)
{
    uint16_t *link = &tree->nodes[parent].first;

    while (*link && *link != child)
        link = &tree->nodes[*link].next;
    *link = tree->nodes[*link].next;
}

void clv_replace_node(struct clv_tree *tree, clv_ref node, clv_ref other)
{
    uint16_t next = tree->nodes[node].next;

    tree->nodes[node] = tree->nodes[other];
    tree->nodes[node].next = next;
}

clv_ref clv_child(const struct clv_tree *tree, clv_ref parent, uint32_t number)
{
    CLV_EACH_CHILD (tree, child, parent)
        if (!number--)
            return child;
    return 0;
}

clv_ref clv_last_child(const struct clv_tree *tree, clv_ref parent)
{
    CLV_EACH_CHILD (tree, child, parent)
        if (!tree->nodes[child].next)
            return child;
    return 0;
}

uint32_t clv_count_nodes(const struct clv_tree *tree, clv_ref node)
{
    uint32_t count = 1;

    CLV_EACH_CHILD (tree, child, node)
        count += clv_count_nodes(tree, child);
    return count;
}

clv_variable_ref clv_root_of(const struct clv_tree *tree, clv_ref place)
{
    const struct clv_node *node = &tree->nodes[place];

    if (node->kind == CLV_VARIABLE)
        return (clv_variable_ref)node->value;
    return node->first && clv_type_at(tree, node->first)->form != CLV_POINTER
               ? clv_root_of(tree, node->first)
               : 0;
}

uint32_t clv_length_of(const struct clv_tree *tree, const struct clv_tree_type *array)
{
    return array->length * (array->extent == CLV_FIXED ? 1 : clv_group_items(tree)) *
           (array->extent == CLV_PER_ITEM ? clv_group_count(tree) : 1);
}

static uint32_t alignment_of(const struct clv_tree *tree, clv_type_ref ref)
{
    const struct clv_tree_type *type = &tree->types[ref];
    uint64_t most = 1;

    if (type->form == CLV_ARRAY)
        return alignment_of(tree, type->parts[0]);
    if (type->form != CLV_STRUCT && type->form != CLV_UNION)
        return clv_size_of(tree, ref);
    for (uint32_t i = 0; i < type->length; i++)
        if (!(type->dropped >> i & 1))
            most = clv_max(most, alignment_of(tree, type->parts[i]));
    return (uint32_t)most;
}

/* With the count of members, gives where the last one ends. */
uint32_t clv_offset_of(const struct clv_tree *tree, clv_type_ref type, uint32_t member)
{
    const struct clv_tree_type *own = &tree->types[type];
    uint64_t end = 0;

    for (uint32_t i = 0; i < own->length; i++) {
        uint64_t start =
            own->form == CLV_UNION ? 0 : clv_round_up(end, alignment_of(tree, own->parts[i]));

        if (i == member)
            return (uint32_t)start;
        if (!(own->dropped >> i & 1))
            end = clv_max(end, start + clv_size_of(tree, own->parts[i]));
    }
    return (uint32_t)end;
}

uint32_t clv_size_of(const struct clv_tree *tree, clv_type_ref type)
{
    const struct clv_tree_type *own = &tree->types[type];

    switch (own->form) {
    case CLV_NUMBER:
        return clv_type_info(own->element)->size * (own->width == 3 ? 4U : own->width);
    case CLV_ARRAY:
        return clv_length_of(tree, own) * clv_size_of(tree, own->parts[0]);
    case CLV_STRUCT:
    case CLV_UNION:
        return (uint32_t)clv_round_up(clv_offset_of(tree, type, own->length),
                                      alignment_of(tree, type));
    default:
        return sizeof(uint64_t);
    }
}
