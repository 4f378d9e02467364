/* Expressions as people write them: casts, suffixes and brackets only where the meaning needs them
 * or a reader would want them. */
#include "families/random/tree/tree.h"

#include "engine/language.h"
#include "engine/source.h"
#include "engine/width.h"
#include "numeric/ulp.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* How tightly an expression binds. */
enum binding { LOOSE, COMPARISON, SUM, PRODUCT, PREFIX, PRIMARY };

static void print_within(const struct clv_tree *tree, clv_ref node, enum binding least,
                         struct clv_text *text);

void clv_print_type(const struct clv_tree *tree, clv_type_ref type, struct clv_text *text)
{
    const struct clv_tree_type *own = &tree->types[type];

    if (own->form == CLV_NUMBER)
        clv_text_add(text, "%s%s", clv_type_name(own->element), clv_width_suffix(own->width));
    else if (own->form == CLV_VOID)
        clv_text_put(text, "void");
    else
        clv_text_add(text, own->form == CLV_STRUCT ? "struct S%u" : "union U%u", type);
}

static const struct clv_type_info *element_of(const struct clv_tree *tree, clv_ref node)
{
    return clv_type_info(clv_type_at(tree, node)->element);
}

/* NULL unless the node is an operator. */
static const char *symbol_of(const struct clv_node *node)
{
    if (node->kind == CLV_OPERATION && node->form >= CLV_FIRST_OPERATOR)
        return clv_integer_rows[node->form].call;
    return node->kind == CLV_REAL && *clv_real_rows[node->form].spelling < 'a'
               ? clv_real_rows[node->form].spelling
               : NULL;
}

static bool is_cast(const struct clv_tree *tree, clv_ref node)
{
    return tree->nodes[node].kind == CLV_CONVERSION && tree->nodes[node].form == CLV_CASTS &&
           !tree->nodes[node].value && clv_type_at(tree, node)->width == 1;
}

static enum binding binding_of(const struct clv_tree *tree, clv_ref ref)
{
    const struct clv_node *node = &tree->nodes[ref];
    const char *symbol = symbol_of(node);

    if (symbol && !tree->nodes[node->first].next)
        return PREFIX;
    if (symbol)
        return strchr("*/%", *symbol)                    ? PRODUCT
               : strchr("+-", *symbol)                   ? SUM
               : clv_has_word("== != < <= > >=", symbol) ? COMPARISON
                                                         : LOOSE;
    if (node->kind == CLV_CHOICE || node->kind == CLV_COLLECTIVE)
        return LOOSE;
    return is_cast(tree, ref) || node->kind == CLV_POINTEE || node->kind == CLV_ADDRESS ||
                   node->kind == CLV_WORK_ITEM || node->kind == CLV_VECTOR
               ? PREFIX
               : PRIMARY;
}

static void print_real(const struct clv_type_info *type, uint64_t bits, struct clv_text *text)
{
    double value = clv_value_of(type, bits);
    bool is_short = fabs(value) < 1e6 && value * 16 == floor(value * 16);

    clv_text_add(text, "%s%s", type->size == 2 ? "(half)" : "", signbit(value) ? "(" : "");
    clv_text_add(text, !is_short ? "%a" : value == floor(value) ? "%.1f" : "%.11g", value);
    clv_text_add(text, "%s%s", type->size < 8 ? "f" : "", signbit(value) ? ")" : "");
}

static uint64_t literal_bits(const struct clv_tree *tree, const struct clv_node *node)
{
    if (node->kind == CLV_LITERAL)
        return node->value;
    return node->value + (uint64_t)clv_group_items(tree) *
                             (node->form == CLV_ITEMS_IN_RANGE ? clv_group_count(tree) : 1);
}

/* Without its type, if it is an integer that an int holds. Gives whether it did. */
static bool print_bare_literal(const struct clv_tree *tree, clv_ref ref, struct clv_text *text)
{
    const struct clv_node *node = &tree->nodes[ref];
    const struct clv_type_info *type = element_of(tree, ref);
    int64_t value;

    if ((node->kind != CLV_LITERAL && node->kind != CLV_SIZE) || clv_is_float(type))
        return false;
    value =
        (int64_t)((literal_bits(tree, node) ^ clv_most_negative(type)) - clv_most_negative(type));
    if (value > UINT16_MAX || value < (type->is_signed ? INT16_MIN : 0))
        return false;
    clv_text_add(text, "%" PRId64, value);
    return true;
}

static void print_literal(const struct clv_tree *tree, clv_ref ref, struct clv_text *text)
{
    const struct clv_type_info *type = element_of(tree, ref);
    uint64_t bits = literal_bits(tree, &tree->nodes[ref]);

    if (clv_is_float(type))
        print_real(type, bits, text);
    else if (!type->is_signed && bits > UINT16_MAX)
        clv_text_add(text, "0x%" PRIx64 "%s", bits, type->size == 8 ? "UL" : "u");
    else
        clv_write_integer_literal(text, type, bits);
}

void clv_print_assigned(const struct clv_tree *tree, clv_ref node, struct clv_text *text)
{
    if (tree->nodes[node].kind == CLV_WORK_ITEM) {
        static const char *const names[] = { "global_id", "local_id", "group_id", "local_size",
                                             "num_groups" };

        clv_text_add(text, "get_%s(%" PRIu64 ")", names[tree->nodes[node].form],
                     tree->nodes[node].value);
    } else if (!print_bare_literal(tree, node, text)) {
        clv_print_expression(tree, is_cast(tree, node) ? tree->nodes[node].first : node, text);
    }
}

static void print_list(const struct clv_tree *tree, clv_ref ref, bool is_assigned,
                       struct clv_text *text)
{
    const char *separator = "";

    CLV_EACH_CHILD (tree, child, ref) {
        if (tree->nodes[ref].kind == CLV_INITIALISER && clv_is_dropped(tree, ref, child))
            continue;
        clv_text_put(text, separator);
        (is_assigned ? clv_print_assigned : clv_print_expression)(tree, child, text);
        separator = ", ";
    }
    clv_text_put(text, *separator || tree->nodes[ref].kind != CLV_INITIALISER ? "" : "0");
}

/* Whether the usual conversions make the cast needless. `is_led` says that the other operand is
 * written with the operator's own type. */
static bool is_implied(const struct clv_tree *tree, clv_ref node, bool is_led)
{
    const struct clv_type_info *to = element_of(tree, node), *from;

    if (!is_cast(tree, node))
        return false;
    from = element_of(tree, tree->nodes[node].first);
    return !clv_is_float(from) && !clv_is_float(to) && from->size < to->size &&
           (is_led || clv_type_at(tree, node)->element == CLV_INT);
}

/* The left operand always has the operator's type, so the right one may do without. */
static void print_right_operand(const struct clv_tree *tree, clv_ref node, enum binding least,
                                struct clv_text *text)
{
    const struct clv_node *own = &tree->nodes[node];

    if (own->kind == CLV_VECTOR && !tree->nodes[own->first].next)
        print_within(tree, own->first, PREFIX, text);
    else if (!print_bare_literal(tree, node, text))
        print_within(tree, is_implied(tree, node, true) ? own->first : node, least, text);
}

static void print_operator(const struct clv_tree *tree, clv_ref ref, struct clv_text *text)
{
    const char *symbol = symbol_of(&tree->nodes[ref]);
    clv_ref x = tree->nodes[ref].first, y = tree->nodes[x].next;
    enum binding own = binding_of(tree, ref);
    enum binding least = own != LOOSE                      ? own + (own == COMPARISON)
                         : clv_has_word("&& || ?", symbol) ? COMPARISON
                                                           : PREFIX;

    if (!y) {
        clv_text_put(text, symbol);
        print_within(tree, x, PRIMARY, text);
        return;
    }
    print_within(tree, is_implied(tree, x, false) ? tree->nodes[x].first : x, least, text);
    clv_text_add(text, " %s ", symbol);
    if (!tree->nodes[y].next) {
        print_right_operand(tree, y, own == SUM || own == PRODUCT ? own + 1 : least, text);
        return;
    }
    print_within(tree, y, SUM, text);
    clv_text_put(text, " : ");
    print_within(tree, tree->nodes[y].next, SUM, text);
}

static void print_conversion(const struct clv_tree *tree, clv_ref ref, struct clv_text *text)
{
    static const char *const roundings[] = {
        "", [CLV_RTE] = "_rte", [CLV_RTP] = "_rtp", [CLV_RTN] = "_rtn", [CLV_RTZ] = "_rtz"
    };
    const struct clv_node *node = &tree->nodes[ref];
    const struct clv_tree_type *type = clv_type_at(tree, ref);
    const char *name = clv_type_name(type->element), *lanes = clv_width_suffix(type->width);
    bool wraps = node->form == CLV_WRAPS;
    bool only_reinterprets =
        node->form == CLV_REINTERPRETS ||
        (wraps && element_of(tree, node->first)->size == element_of(tree, ref)->size);

    if (wraps || only_reinterprets)
        clv_text_add(text, "as_%s%s(", name, lanes);
    if (only_reinterprets) {
        clv_print_expression(tree, node->first, text);
    } else if (is_cast(tree, ref) || (wraps && type->width == 1)) {
        clv_text_add(text, "(%s%s)", wraps ? "u" : "", name);
        print_within(tree, node->first, PREFIX, text);
    } else {
        clv_text_add(text, "convert_%s%s%s%s%s(", wraps ? "u" : "", name, lanes,
                     node->form == CLV_SATURATES ? "_sat" : "", roundings[node->value]);
        clv_print_expression(tree, node->first, text);
        clv_text_put(text, ")");
    }
    clv_text_put(text, wraps || only_reinterprets ? ")" : "");
}

static void print_swizzle(const struct clv_tree *tree, clv_ref ref, struct clv_text *text)
{
    const struct clv_node *node = &tree->nodes[ref];
    uint32_t width = clv_type_at(tree, ref)->width, whole = clv_type_at(tree, node->first)->width;
    const uint64_t rising = UINT64_C(0xfedcba9876543210), mask = clv_low_bits(4 * width);
    const char *name = !node->form || whole != 2 * width              ? NULL
                       : node->value == (rising & mask)               ? "lo"
                       : node->value == (rising >> 4 * width & mask)  ? "hi"
                       : node->value == (UINT64_C(0xeca86420) & mask) ? "even"
                       : node->value == (UINT64_C(0xfdb97531) & mask) ? "odd"
                                                                      : NULL;
    bool has_letters = node->form && whole <= 4 && width <= 4;

    print_within(tree, node->first, PRIMARY, text);
    clv_text_add(text, ".%s", name ? name : has_letters ? "" : "s");
    for (uint32_t lane = 0; !name && lane < width; lane++)
        clv_text_add_char(
            text, (has_letters ? "xyzw" : "0123456789abcdef")[node->value >> 4 * lane & 15]);
}

static void print_group_function(const struct clv_tree *tree, clv_ref ref, struct clv_text *text)
{
    const struct clv_node *node = &tree->nodes[ref];
    struct clv_text operand = { 0 };

    clv_print_expression(tree, node->first, &operand);
    if (node->kind == CLV_SUB_GROUP) {
        clv_write_replacing(text, clv_sub_group_rows[node->form],
                            (const char *[]){ clv_text_string(&operand), NULL, NULL, NULL });
    } else {
        const struct clv_collective_row *row = &clv_collective_rows[node->form];

        clv_text_add(text, "work_group_%s(%s", row->name, clv_text_string(&operand));
        for (uint32_t i = 0; row->span == CLV_LAST_ITEM && i < tree->dimensions; i++)
            clv_text_add(text, ", %u", tree->group[i] - 1);
        /* Any value but zero may stand for true. */
        clv_text_put(text,
                     clv_integer_rows[row->operation].traits & CLV_TRAIT_TRUTH ? ") != 0" : ")");
    }
    text->failed |= operand.failed;
    clv_text_free(&operand);
}

static void print_place(const struct clv_tree *tree, const struct clv_node *node,
                        struct clv_text *text)
{
    const struct clv_node *base = &tree->nodes[node->first];

    if (node->kind == CLV_POINTEE || node->kind == CLV_ADDRESS) {
        clv_text_put(text, node->kind == CLV_POINTEE ? "*" : "&");
        print_within(tree, node->first, PREFIX, text);
    } else if (node->kind == CLV_MEMBER) {
        print_within(tree, base->kind == CLV_POINTEE ? base->first : node->first, PRIMARY, text);
        clv_text_add(text, "%s%c", base->kind == CLV_POINTEE ? "->" : ".", 'a' + node->form);
    } else {
        print_within(tree, node->first, PRIMARY, text);
        clv_text_put(text, "[");
        if (!print_bare_literal(tree, base->next, text))
            clv_print_expression(tree, base->next, text);
        clv_text_put(text, "]");
    }
}

static void print_call(const struct clv_tree *tree, clv_ref ref, struct clv_text *text)
{
    const struct clv_node *node = &tree->nodes[ref];

    if (node->kind == CLV_CALL) {
        clv_text_add(text, "helper%u", tree->nodes[node->value].form);
    } else if (node->kind == CLV_VECTOR) {
        clv_text_put(text, "(");
        clv_print_type(tree, node->type, text);
        clv_text_put(text, ")");
    } else {
        clv_text_put(text, node->kind == CLV_OPERATION ? clv_integer_rows[node->form].name
                           : node->kind == CLV_REAL    ? clv_real_rows[node->form].spelling
                           : node->form                ? "all"
                                                       : "any");
    }
    clv_text_put(text, "(");
    print_list(tree, ref, node->kind == CLV_CALL, text);
    clv_text_put(text, ")");
}

void clv_print_expression(const struct clv_tree *tree, clv_ref node, struct clv_text *text)
{
    const struct clv_node *own = &tree->nodes[node];

    switch (own->kind) {
    case CLV_LITERAL:
    case CLV_SIZE:
        print_literal(tree, node, text);
        break;
    case CLV_VARIABLE:
        clv_text_put(text, tree->variables[own->value].name);
        break;
    case CLV_WORK_ITEM:
        clv_text_add(text, "(%s)", element_of(tree, node)->name);
        clv_print_assigned(tree, node, text);
        break;
    case CLV_CONVERSION:
        print_conversion(tree, node, text);
        break;
    case CLV_CHOICE:
        CLV_EACH_CHILD (tree, child, node) {
            clv_text_put(text, child == own->first ? "" : tree->nodes[child].next ? " ? " : " : ");
            print_within(tree, child, COMPARISON, text);
        }
        break;
    case CLV_SWIZZLE:
        print_swizzle(tree, node, text);
        break;
    case CLV_MEMBER:
    case CLV_ELEMENT:
    case CLV_POINTEE:
    case CLV_ADDRESS:
        print_place(tree, own, text);
        break;
    case CLV_INITIALISER:
        clv_text_put(text, "{ ");
        print_list(tree, node, true, text);
        clv_text_put(text, " }");
        break;
    case CLV_COLLECTIVE:
    case CLV_SUB_GROUP:
        print_group_function(tree, node, text);
        break;
    default:
        (symbol_of(own) ? print_operator : print_call)(tree, node, text);
    }
}

static void print_within(const struct clv_tree *tree, clv_ref node, enum binding least,
                         struct clv_text *text)
{
    bool has_brackets = binding_of(tree, node) < least;

    clv_text_put(text, has_brackets ? "(" : "");
    clv_print_expression(tree, node, text);
    clv_text_put(text, has_brackets ? ")" : "");
}
