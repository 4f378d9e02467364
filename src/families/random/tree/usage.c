/* Walks the kernel and what it refers to. */
#include "families/random/tree/tree.h"

#include <string.h>

enum { MAY_BREAK = 1, MAY_CONTINUE = 2, IS_TARGET = 4 /* of an assignment */ };

struct walk {
    const struct clv_tree *tree;
    struct clv_usage *usage;
    bool is_in_scope[CLV_MOST_VARIABLES];
    uint32_t callers; /* a bit for each helper that the walk is inside */
};

static const uint64_t features_of_kinds[CLV_FUNCTION + 1] = {
    [CLV_CALL] = CLV_HAS(HELPERS),
    [CLV_COLLECTIVE] = CLV_HAS(COLLECTIVES),
    [CLV_SUB_GROUP] = CLV_HAS(SUB_GROUPS),
    [CLV_ATOMIC] = CLV_HAS(ATOMICS),
    [CLV_BARRIER] = CLV_HAS(BARRIERS),
    [CLV_BREAK] = CLV_HAS(JUMPS),
    [CLV_CONTINUE] = CLV_HAS(JUMPS),
    [CLV_IF] = CLV_HAS(IF),
    [CLV_FOR] = CLV_HAS(FOR),
    [CLV_WHILE] = CLV_HAS(WHILE),
    [CLV_DO] = CLV_HAS(DO),
    [CLV_SWITCH] = CLV_HAS(SWITCH),
};

static uint64_t features_of_number(const struct clv_tree_type *type)
{
    static const uint64_t by_element[CLV_TYPE_COUNT + 1] = {
        [CLV_LONG] = CLV_HAS(LONG),   [CLV_ULONG] = CLV_HAS(LONG),    [CLV_HALF] = CLV_HAS(HALF),
        [CLV_FLOAT] = CLV_HAS(FLOAT), [CLV_DOUBLE] = CLV_HAS(DOUBLE),
    };

    return by_element[type->element] | (type->width > 1 ? CLV_HAS(VECTORS) : 0);
}

static void note_type(struct walk *walk, clv_type_ref ref)
{
    const struct clv_tree_type *type = &walk->tree->types[ref];
    uint64_t *features = &walk->usage->features;
    bool has_members = type->form == CLV_STRUCT || type->form == CLV_UNION;

    if (!ref || walk->usage->has_type[ref])
        return;
    walk->usage->has_type[ref] = true;
    *features |= type->form == CLV_NUMBER    ? features_of_number(type)
                 : type->form == CLV_STRUCT  ? CLV_HAS(STRUCTS)
                 : type->form == CLV_UNION   ? CLV_HAS(UNIONS)
                 : type->form == CLV_POINTER ? CLV_HAS(POINTERS)
                 : type->extent == CLV_FIXED ? CLV_HAS(ARRAYS)
                                             : 0;
    if (type->form == CLV_POINTER && type->space == CLV_IN_ANY)
        *features |= CLV_HAS(GENERIC);
    for (uint32_t i = 0; i < (has_members ? type->length : 1U); i++)
        if (!(type->dropped >> i & 1))
            note_type(walk, type->parts[i]);
}

static void note_variable(struct walk *walk, clv_variable_ref ref)
{
    const struct clv_variable *variable = &walk->tree->variables[ref];

    note_type(walk, variable->type);
    walk->usage->features |=
        (variable->flags & (CLV_IS_VOLATILE | CLV_IS_RESTRICT) ? CLV_HAS(QUALIFIERS) : 0) |
        (variable->space == CLV_IN_LOCAL      ? CLV_HAS(LOCAL)
         : variable->space == CLV_IN_CONSTANT ? CLV_HAS(CONSTANT)
         : variable->space == CLV_IN_GLOBAL && !(variable->flags & CLV_IS_ARGUMENT)
             ? CLV_HAS(GLOBALS)
             : 0);
}

static void visit(struct walk *walk, clv_ref ref, uint32_t context);

static void visit_variable(struct walk *walk, clv_variable_ref variable, uint32_t context)
{
    const struct clv_tree *tree = walk->tree;

    CLV_EACH_CHILD (tree, other, walk->usage->is_used[variable] ? 0 : tree->top)
        if (tree->nodes[other].kind == CLV_DECLARATION && tree->nodes[other].value == variable)
            visit(walk, other, 0);
    note_variable(walk, variable);
    walk->usage->is_used[variable] = true;
    (context & IS_TARGET ? walk->usage->is_written : walk->usage->is_read)[variable] = true;
    walk->usage->is_well_formed &=
        walk->is_in_scope[variable] || tree->variables[variable].flags & CLV_IS_ARGUMENT;
}

static void visit_helper(struct walk *walk, clv_ref helper)
{
    const struct clv_tree *tree = walk->tree;
    clv_ref last = clv_last_child(tree, clv_last_child(tree, helper));
    uint32_t bit = 1U << tree->nodes[helper].form;

    walk->usage->is_well_formed &= !(walk->callers & bit);
    if (walk->usage->called & bit)
        return;
    walk->usage->called |= bit;
    walk->usage->is_well_formed &=
        !tree->nodes[helper].type || tree->nodes[last].kind == CLV_RETURN;
    walk->callers |= bit;
    visit(walk, helper, 0);
    walk->callers &= ~bit;
}

static uint64_t own_features(const struct clv_node *node)
{
    bool is_operator = node->kind == CLV_OPERATION || node->kind == CLV_ASSIGNMENT;

    if (is_operator && clv_integer_rows[node->form].traits & CLV_TRAIT_DIVIDES)
        return CLV_HAS(DIVISION);
    if (node->kind == CLV_OPERATION && node->form < CLV_FIRST_OPERATOR)
        return CLV_HAS(BUILT_INS);
    if (node->kind == CLV_CONVERSION && (node->form == CLV_SATURATES || node->value))
        return CLV_HAS(CONVERSIONS);
    if (node->kind == CLV_ATOMIC && node->value)
        return CLV_HAS(SUB_GROUPS);
    if (node->kind == CLV_RETURN && !node->first)
        return CLV_HAS(RETURN);
    return node->kind == CLV_FOR && node->form ? CLV_HAS(LONG_LOOPS) : 0;
}

static uint32_t context_of_child(const struct clv_tree *tree, clv_ref parent, clv_ref child,
                                 uint32_t context)
{
    const struct clv_node *node = &tree->nodes[parent];

    if (node->kind == CLV_FOR || node->kind == CLV_WHILE || node->kind == CLV_DO)
        return MAY_BREAK | MAY_CONTINUE;
    if (node->kind >= CLV_IF)
        return context | (node->kind == CLV_SWITCH ? MAY_BREAK : 0);
    if (child != node->first)
        return 0;
    if (node->kind == CLV_ASSIGNMENT || node->kind == CLV_ATOMIC)
        return IS_TARGET;
    return clv_type_at(tree, child)->form == CLV_POINTER ? 0 : context & IS_TARGET;
}

static void visit(struct walk *walk, clv_ref ref, uint32_t context)
{
    const struct clv_tree *tree = walk->tree;
    const struct clv_node *node = &tree->nodes[ref];
    struct clv_usage *usage = walk->usage;

    note_type(walk, node->type);
    usage->features |= features_of_kinds[node->kind] | own_features(node);
    usage->statement_count += node->kind >= CLV_DECLARATION && node->kind < CLV_CASE;
    if (node->kind == CLV_OPERATION && node->form < CLV_FIRST_OPERATOR)
        usage->built_ins |= UINT64_C(1) << node->form;
    if (node->kind == CLV_VARIABLE)
        visit_variable(walk, (clv_variable_ref)node->value, context);
    if (node->kind == CLV_MEMBER)
        usage->used_members[tree->nodes[node->first].type] |= (uint8_t)(1U << node->form);
    if (node->kind == CLV_ADDRESS)
        usage->is_written[clv_root_of(tree, node->first)] = true;
    if (node->kind == CLV_CALL)
        visit_helper(walk, (clv_ref)node->value);
    if (node->kind == CLV_BREAK || node->kind == CLV_CONTINUE)
        usage->is_well_formed &=
            (context & (node->kind == CLV_BREAK ? MAY_BREAK : MAY_CONTINUE)) != 0;
    CLV_EACH_CHILD (tree, child, ref)
        if (node->kind != CLV_INITIALISER || !clv_is_dropped(tree, ref, child))
            visit(walk, child, context_of_child(tree, ref, child, context));
    CLV_EACH_CHILD (tree, child, ref)
        if (tree->nodes[child].kind == CLV_DECLARATION)
            walk->is_in_scope[tree->nodes[child].value] = false;
    if (node->kind == CLV_DECLARATION) {
        walk->is_in_scope[node->value] = true;
        note_variable(walk, (clv_variable_ref)node->value);
    }
}

bool clv_is_dropped(const struct clv_tree *tree, clv_ref initialiser, clv_ref child)
{
    for (uint32_t rest = clv_type_at(tree, initialiser)->dropped; rest; rest &= rest - 1)
        if (clv_child(tree, initialiser, (uint32_t)__builtin_ctz(rest)) == child)
            return true;
    return false;
}

void clv_find_usage(const struct clv_tree *tree, struct clv_usage *usage)
{
    struct walk walk = { .tree = tree, .usage = usage };

    memset(usage, 0, sizeof *usage);
    usage->is_well_formed = !tree->is_full;
    usage->features = (tree->dimensions > 1 ? CLV_HAS(DIMENSIONS) : 0) |
                      (tree->is_unoptimised ? CLV_HAS(UNOPTIMISED) : 0) |
                      (tree->requires_group_size ? CLV_HAS(GROUP_SIZE) : 0);
    visit(&walk, tree->kernel, 0);
}
