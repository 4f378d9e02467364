/* Declarations, statements and the program around them. What the kernel does not refer to is left
 * out. */
#include "families/random/tree/tree.h"

#include <inttypes.h>

static const char *const space_names[] = { "", "local ", "global ", "constant ", "" };

static void print_declarator(const struct clv_tree *tree, const struct clv_variable *variable,
                             struct clv_text *text)
{
    const struct clv_tree_type *type = &tree->types[variable->type];
    bool is_pointer =
        type->form == CLV_POINTER || (type->form == CLV_ARRAY && variable->flags & CLV_IS_ARGUMENT);
    clv_type_ref inner = is_pointer ? type->parts[0] : variable->type, innermost = inner;

    while (tree->types[innermost].form == CLV_ARRAY)
        innermost = tree->types[innermost].parts[0];
    clv_text_add(text, "%s%s%s",
                 space_names[type->form == CLV_POINTER ? type->space : variable->space],
                 variable->flags & CLV_IS_CONST ? "const " : "",
                 variable->flags & CLV_IS_VOLATILE ? "volatile " : "");
    clv_print_type(tree, innermost, text);
    clv_text_add(text, " %s%s%s", is_pointer ? "*" : "",
                 variable->flags & CLV_IS_RESTRICT ? "restrict " : "", variable->name);
    for (; inner != innermost; inner = tree->types[inner].parts[0])
        clv_text_add(text, "[%u]", clv_length_of(tree, &tree->types[inner]));
}

static void print_atomic(const struct clv_tree *tree, const struct clv_node *node,
                         struct clv_text *text)
{
    const char *name = clv_integer_rows[node->form].name;
    clv_ref value = tree->nodes[node->first].next;

    if (node->value) {
        clv_text_add(text, "{ uint part = sub_group_reduce_%s(", name);
        clv_print_expression(tree, value, text);
        clv_text_put(text, "); if (get_sub_group_local_id() == 0) ");
    }
    clv_text_add(text, "atomic_%s(&", node->form == CLV_OPERATION_SUBTRACT ? "sub" : name);
    clv_print_expression(tree, node->first, text);
    clv_text_put(text, node->value ? ", part); }" : ", ");
    if (!node->value) {
        clv_print_expression(tree, value, text);
        clv_text_put(text, ")");
    }
}

/* Without its semicolon. */
static void print_simple(const struct clv_tree *tree, clv_ref ref, struct clv_text *text)
{
    const struct clv_node *node = &tree->nodes[ref];
    clv_ref value = node->kind == CLV_ASSIGNMENT ? tree->nodes[node->first].next : node->first;

    switch (node->kind) {
    case CLV_DECLARATION:
        print_declarator(tree, &tree->variables[node->value], text);
        clv_text_put(text, value ? " = " : "");
        break;
    case CLV_ASSIGNMENT:
        clv_text_put(text, !value && tree->nodes[node->first].kind == CLV_POINTEE ? "(" : "");
        clv_print_expression(tree, node->first, text);
        clv_text_put(text, !value && tree->nodes[node->first].kind == CLV_POINTEE ? ")" : "");
        clv_text_add(text, value ? " %s= " : "%s",
                     node->form ? clv_integer_rows[node->form].call : "");
        break;
    case CLV_ATOMIC:
        print_atomic(tree, node, text);
        return;
    case CLV_BARRIER:
        clv_text_add(text, "barrier(%s%s%s)",
                     node->form >> CLV_IN_LOCAL & 1 ? "CLK_LOCAL_MEM_FENCE" : "",
                     node->form & (node->form - 1) ? " | " : "",
                     node->form >> CLV_IN_GLOBAL & 1 ? "CLK_GLOBAL_MEM_FENCE" : "");
        break;
    case CLV_RETURN:
        clv_text_put(text, value ? "return " : "return");
        break;
    default:
        clv_text_put(text, node->kind == CLV_BREAK      ? "break"
                           : node->kind == CLV_CONTINUE ? "continue"
                                                        : "");
    }
    /* A compound assignment works in the wider of its two types. */
    if (value && node->kind == CLV_ASSIGNMENT && node->form &&
        tree->nodes[value].kind != CLV_LITERAL)
        clv_print_expression(tree, value, text);
    else if (value)
        clv_print_assigned(tree, value, text);
}

static void print_statement(const struct clv_tree *tree, clv_ref ref, int depth,
                            struct clv_text *text);

static void print_block(const struct clv_tree *tree, clv_ref block, int depth,
                        struct clv_text *text)
{
    clv_text_put(text, "{\n");
    CLV_EACH_CHILD (tree, child, block)
        print_statement(tree, child, depth + 1, text);
    clv_text_add(text, "%*s}", 4 * depth, "");
}

static void print_heading(const struct clv_tree *tree, const struct clv_node *node,
                          struct clv_text *text)
{
    static const char *const keywords[] = { "if", "for", "while", "while", "switch" };
    clv_ref condition = node->kind == CLV_FOR ? tree->nodes[node->first].next : node->first;

    clv_text_add(text, "%s (", keywords[node->kind - CLV_IF]);
    if (node->kind == CLV_FOR) {
        print_simple(tree, node->first, text);
        clv_text_put(text, "; ");
    }
    clv_print_expression(tree, condition, text);
    if (node->kind == CLV_FOR) {
        clv_text_put(text, "; ");
        print_simple(tree, tree->nodes[condition].next, text);
    }
    clv_text_put(text, ")");
}

static void print_statement(const struct clv_tree *tree, clv_ref ref, int depth,
                            struct clv_text *text)
{
    const struct clv_node *node = &tree->nodes[ref];
    const char *joint = node->kind == CLV_DO ? "do " : " ";

    clv_text_add(text, "%*s", 4 * depth, "");
    if (node->kind < CLV_IF) {
        print_simple(tree, ref, text);
        clv_text_put(text, node->kind == CLV_ATOMIC && node->value ? "\n" : ";\n");
        return;
    }
    if (node->kind == CLV_CASE && node->form)
        clv_text_put(text, "default:");
    else if (node->kind == CLV_CASE)
        clv_text_add(text, "case %" PRIu64 ":", node->value);
    else if (node->kind != CLV_DO)
        print_heading(tree, node, text);
    CLV_EACH_CHILD (tree, child, ref) {
        if (tree->nodes[child].kind != CLV_BLOCK)
            continue;
        clv_text_put(text, joint);
        print_block(tree, child, depth, text);
        joint = " else ";
    }
    if (node->kind == CLV_DO) {
        clv_text_put(text, " ");
        print_heading(tree, node, text);
    }
    clv_text_put(text, node->kind == CLV_DO ? ";\n" : "\n");
}

static void print_definition(const struct clv_tree *tree, clv_type_ref ref, struct clv_text *text)
{
    const struct clv_tree_type *type = &tree->types[ref];

    clv_print_type(tree, ref, text);
    clv_text_put(text, " { ");
    for (uint32_t i = 0; i < type->length; i++) {
        if (type->dropped >> i & 1)
            continue;
        print_declarator(
            tree, &(struct clv_variable){ .type = type->parts[i], .name = { (char)('a' + i) } },
            text);
        clv_text_put(text, "; ");
    }
    clv_text_put(text, "};\n");
}

static void print_helper(const struct clv_tree *tree, clv_ref ref, struct clv_text *text)
{
    clv_print_type(tree, tree->nodes[ref].type, text);
    clv_text_add(text, " helper%u(", tree->nodes[ref].form);
    CLV_EACH_CHILD (tree, child, ref) {
        if (!tree->nodes[child].next) {
            clv_text_put(text, child == tree->nodes[ref].first ? "void) " : ") ");
            print_block(tree, child, 0, text);
            break;
        }
        clv_text_put(text, child == tree->nodes[ref].first ? "" : ", ");
        print_simple(tree, child, text);
    }
    clv_text_put(text, "\n");
}

void clv_print_preamble(const struct clv_tree *tree, struct clv_text *text)
{
    struct clv_usage usage;

    clv_find_usage(tree, &usage);
    if (usage.features & CLV_HAS(HALF))
        clv_text_put(text, "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n");
    if (usage.features & CLV_HAS(DOUBLE))
        clv_text_put(text, "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n");
    if (usage.features & (CLV_HAS(HALF) | CLV_HAS(FLOAT) | CLV_HAS(DOUBLE)))
        clv_text_put(text, "#pragma OPENCL FP_CONTRACT OFF\n");
    for (clv_type_ref type = 1; type <= tree->type_count; type++)
        if (usage.has_type[type] &&
            (tree->types[type].form == CLV_STRUCT || tree->types[type].form == CLV_UNION))
            print_definition(tree, type, text);
    CLV_EACH_CHILD (tree, child, tree->top) {
        const struct clv_node *node = &tree->nodes[child];

        if (node->kind == CLV_DECLARATION && usage.is_used[node->value])
            print_statement(tree, child, 0, text);
        else if (clv_is_called(tree, &usage, child))
            print_helper(tree, child, text);
    }
    if (tree->requires_group_size)
        clv_text_add(text, "__attribute__((reqd_work_group_size(%u, %u, %u)))\n", tree->group[0],
                     tree->group[1], tree->group[2]);
}

void clv_print_parameters(const struct clv_tree *tree, struct clv_text *text)
{
    const char *separator = "";
    struct clv_usage usage;

    clv_find_usage(tree, &usage);
    for (clv_variable_ref variable = 1; variable <= tree->variable_count; variable++) {
        if (!usage.is_used[variable] || !(tree->variables[variable].flags & CLV_IS_ARGUMENT))
            continue;
        clv_text_put(text, separator);
        print_declarator(tree, &tree->variables[variable], text);
        separator = ", ";
    }
    clv_text_put(text, *separator ? "" : "void");
}

void clv_print_body(const struct clv_tree *tree, struct clv_text *text)
{
    CLV_EACH_CHILD (tree, child, tree->kernel)
        print_statement(tree, child, 1, text);
}

void clv_print_kernel(const struct clv_tree *tree, const char *name, struct clv_text *text)
{
    clv_print_preamble(tree, text);
    clv_text_add(text, "kernel void %s(", name);
    clv_print_parameters(tree, text);
    clv_text_put(text, ") {\n");
    clv_print_body(tree, text);
    clv_text_put(text, "}\n");
}
