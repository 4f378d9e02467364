/* Makes nodes, and draws nothing. */
#include "families/random/generator/draft.h"

#include <stdlib.h>
#include <string.h>

clv_ref clv_make(struct clv_draft *draft, enum clv_node_kind kind, clv_type_ref type, uint32_t form,
                 clv_ref first, clv_ref second)
{
    clv_ref node = clv_add_node(draft->tree, kind, type, form, 0);

    return clv_add_child(draft->tree, clv_add_child(draft->tree, node, first), second);
}

clv_ref clv_make_size(struct clv_draft *draft, int32_t more)
{
    return clv_add_node(draft->tree, CLV_SIZE, draft->uint_type, CLV_ITEMS_IN_GROUP,
                        (uint64_t)(int64_t)more);
}

clv_ref clv_make_operation(struct clv_draft *draft, uint32_t operation, clv_ref x, clv_ref y)
{
    const struct clv_tree_type *type = clv_type_at(draft->tree, x);
    const struct clv_integer_call call = { operation, type->element, type->width == 1, false };

    return clv_make(draft, CLV_OPERATION,
                    clv_number_type(draft->tree, clv_integer_result_type(&call), type->width),
                    operation, x, y);
}

clv_ref clv_make_element(struct clv_draft *draft, clv_ref array, clv_ref index)
{
    return clv_make(draft, CLV_ELEMENT, clv_type_at(draft->tree, array)->parts[0], 0,
                    clv_copy_node(draft->tree, array), clv_copy_node(draft->tree, index));
}

clv_ref clv_make_address(struct clv_draft *draft, clv_ref place, uint32_t space)
{
    const struct clv_tree_type pointer = { .form = CLV_POINTER,
                                           .space = (uint8_t)space,
                                           .parts = { draft->tree->nodes[place].type } };

    return clv_make(draft, CLV_ADDRESS, clv_add_type(draft->tree, pointer), 0, place, 0);
}

clv_ref clv_make_cast(struct clv_draft *draft, clv_ref node, clv_type_ref type)
{
    return draft->tree->nodes[node].type == type
               ? node
               : clv_make(draft, CLV_CONVERSION, type, CLV_CASTS, node, 0);
}

clv_type_ref clv_array_type(struct clv_draft *draft, clv_type_ref element, uint32_t length,
                            enum clv_extent extent)
{
    return clv_add_type(draft->tree, (struct clv_tree_type){ .form = CLV_ARRAY,
                                                             .extent = (uint8_t)extent,
                                                             .length = (uint8_t)length,
                                                             .parts = { (uint8_t)element } });
}

static clv_ref read_formula(struct clv_draft *draft, const char **formula, const clv_ref *operands)
{
    struct clv_tree *tree = draft->tree;
    size_t length = strcspn(*formula, " ");
    uint32_t operation = CLV_FIRST_OPERATOR;
    clv_ref x, y, z;
    char word[16];

    snprintf(word, sizeof word, "%.*s", (int)length, *formula);
    *formula += length + ((*formula)[length] != 0);
    if (*word >= '0' && *word <= '9')
        return clv_make_literal(tree, tree->nodes[operands[0]].type, strtoull(word, NULL, 10));
    if (*word >= 'a' && *word <= 'f')
        return clv_copy_node(tree, operands[*word - 'a']);
    x = read_formula(draft, formula, operands);
    if (clv_has_word("neg ~", word))
        return clv_make_operation(
            draft, *word == '~' ? CLV_OPERATION_COMPLEMENT : CLV_OPERATION_NEGATION, x, 0);
    while (strcmp(clv_integer_rows[operation].call, word) != 0)
        operation++;
    y = read_formula(draft, formula, operands);
    if (operation != CLV_OPERATION_TERNARY)
        return clv_make_operation(draft, operation, x, y);
    z = read_formula(draft, formula, operands);
    return clv_add_child(tree,
                         clv_make(draft,
                                  clv_type_at(tree, x)->width > 1 ? CLV_OPERATION : CLV_CHOICE,
                                  tree->nodes[y].type, operation, x, y),
                         z);
}

clv_ref clv_make_formula(struct clv_draft *draft, const char *formula, const clv_ref *operands)
{
    return read_formula(draft, &formula, operands);
}

clv_ref clv_make_variable(struct clv_draft *draft, const char *name, clv_type_ref type,
                          uint32_t space, uint32_t flags)
{
    struct clv_tree *tree = draft->tree;
    struct clv_variable *variable;

    tree->is_full |= tree->variable_count + 1 == CLV_MOST_VARIABLES;
    if (tree->is_full)
        return 0;
    variable = &tree->variables[++tree->variable_count];
    *variable = (struct clv_variable){ .type = (uint8_t)type,
                                       .space = (uint8_t)space,
                                       .flags = (uint8_t)flags };
    snprintf(variable->name, sizeof variable->name, "%.*s%.0u", (int)strcspn(name, "#"), name,
             strchr(name, '#') ? (uint8_t)tree->variable_count : 0U);
    return clv_add_node(tree, CLV_VARIABLE, type, 0, tree->variable_count);
}

clv_ref clv_add_statement(struct clv_draft *draft, enum clv_node_kind kind, uint32_t form,
                          clv_ref first, clv_ref second)
{
    clv_ref statement = clv_make(draft, kind, 0, form, first, second);

    clv_add_child(draft->tree, draft->here.block, statement);
    return statement;
}

void clv_add_assignment(struct clv_draft *draft, clv_ref place, uint32_t operation, clv_ref value)
{
    clv_add_statement(draft, CLV_ASSIGNMENT, operation, clv_copy_node(draft->tree, place), value);
}

clv_ref clv_make_declaration(struct clv_draft *draft, clv_ref variable, clv_ref value)
{
    struct clv_tree *tree = draft->tree;

    return clv_add_child(
        tree, clv_add_node(tree, CLV_DECLARATION, 0, 0, tree->nodes[variable].value), value);
}

clv_ref clv_declare(struct clv_draft *draft, const char *name, uint32_t flags, clv_ref value)
{
    clv_ref variable =
        clv_make_variable(draft, name, draft->tree->nodes[value].type, CLV_IN_PRIVATE, flags);

    clv_add_child(draft->tree, draft->here.block, clv_make_declaration(draft, variable, value));
    return variable;
}
