/* Expressions of a given type. They may be undefined for some values; see repair.c. An operator is
 * never put on a scalar narrower than int, so that each node's type is the one that C gives it. */
#include "families/random/generator/draft.h"

#include "numeric/ulp.h"

static const struct clv_type_info *element_of(const struct clv_draft *draft, clv_type_ref type)
{
    return clv_type_info(draft->tree->types[type].element);
}

static bool is_promoted(const struct clv_draft *draft, clv_type_ref type)
{
    return draft->tree->types[type].width == 1 && draft->tree->types[type].element < CLV_INT;
}

static bool takes_integer_operators(const struct clv_draft *draft, clv_type_ref type)
{
    return !is_promoted(draft, type) && !clv_is_float(element_of(draft, type));
}

static uint64_t draw_bits(struct clv_draft *draft, const struct clv_type_info *type)
{
    uint64_t power = UINT64_C(1) << clv_below(draft, clv_bit_count(type));
    uint32_t small = 1 + clv_below(draft, 20), kind = clv_below(draft, 12);

    if (clv_is_float(type))
        return clv_round_real(
            type, (struct clv_real){ .high = small * (kind % 3 ? 1.0 : -1.0) / (kind < 6 ? 1 : 4) },
            CLV_RTE);
    return clv_all_bits(type) & (kind == 0   ? power
                                 : kind == 1 ? 2 * power - 1
                                 : kind == 2 ? clv_random(draft->key, draft->draws++)
                                 : kind == 3 ? 0 - (uint64_t)small
                                             : small - (kind == 4));
}

clv_ref clv_draw_literal(struct clv_draft *draft, clv_type_ref type)
{
    struct clv_tree *tree = draft->tree;
    const struct clv_tree_type *own = &tree->types[type];
    clv_ref vector;

    if (own->width == 1 || own->width > 4 || clv_one_in(draft, 2))
        return clv_make_literal(tree, type, draw_bits(draft, element_of(draft, type)));
    vector = clv_make(draft, CLV_VECTOR, type, 0, 0, 0);
    for (uint32_t lane = 0; lane < own->width; lane++)
        clv_add_child(tree, vector,
                      clv_draw_literal(draft, clv_number_type(tree, own->element, 1)));
    return vector;
}

clv_ref clv_draw_swizzle(struct clv_draft *draft, clv_ref vector, uint32_t width)
{
    const struct clv_tree_type *type = clv_type_at(draft->tree, vector);
    uint32_t step = clv_one_in(draft, 3) ? 0 : 1 + clv_below(draft, 2), half = clv_below(draft, 2);
    clv_ref node = clv_make(draft, CLV_SWIZZLE, clv_number_type(draft->tree, type->element, width),
                            !clv_one_in(draft, 4), vector, 0);

    for (uint32_t lane = 0; lane < width; lane++) {
        uint64_t from = step && type->width == 2 * width
                            ? lane * step + half * (step > 1 ? 1 : width)
                            : clv_below(draft, type->width);

        draft->tree->nodes[node].value |= from << 4 * lane;
    }
    return node;
}

/* Of any number to any type. */
static clv_ref draw_conversion(struct clv_draft *draft, clv_ref node, clv_type_ref type)
{
    struct clv_tree *tree = draft->tree;
    const struct clv_tree_type *from = clv_type_at(tree, node), *to = &tree->types[type];
    const struct clv_type_info *source = clv_type_info(from->element),
                               *dest = element_of(draft, type);

    if (from->width == 1 && to->width > 1)
        return clv_make(draft, CLV_VECTOR, type, 0,
                        draw_conversion(draft, node, clv_number_type(tree, to->element, 1)), 0);
    if (from->width != to->width)
        node = clv_draw_swizzle(draft, node, to->width);
    if (source == dest || !CLV_DREW(draft, CONVERSIONS) || clv_one_in(draft, 3))
        return clv_make_cast(draft, node, type);
    if (source->size == dest->size && !clv_is_float(dest) && clv_one_in(draft, 2))
        return clv_make(draft, CLV_CONVERSION, type, CLV_REINTERPRETS, node, 0);
    node = clv_make(draft, CLV_CONVERSION, type, clv_is_float(dest) ? CLV_CASTS : CLV_SATURATES,
                    node, 0);
    if (clv_is_float(source) || clv_is_float(dest))
        tree->nodes[node].value = clv_below(draft, 5);
    return node;
}

static clv_ref draw_query(struct clv_draft *draft)
{
    uint32_t first = draft->here.wants_uniform ? CLV_GROUP_ID : CLV_GLOBAL_ID;
    uint32_t query = first + clv_below(draft, CLV_GROUP_COUNT + 1 - first);

    return clv_add_node(draft->tree, CLV_WORK_ITEM, draft->uint_type, query,
                        clv_below(draft, draft->tree->dimensions));
}

static clv_ref draw_leaf(struct clv_draft *draft, clv_type_ref type)
{
    const struct clv_tree_type *wanted = &draft->tree->types[type];
    clv_ref place = clv_one_in(draft, 5) ? clv_draw_shared_read(draft) : 0;
    struct clv_object *object = NULL;

    if (!place && clv_one_in(draft, 24))
        place = draw_query(draft);
    /* The first tries look for the type, the next for the width. */
    for (uint32_t tries = 0; !place && (object = clv_draw_object(draft, 0)); tries++) {
        const struct clv_tree_type *own = clv_type_at(draft->tree, object->place);

        while (own->form == CLV_ARRAY)
            own = &draft->tree->types[own->parts[0]];
        if (tries > 5 || own == wanted || own->form != CLV_NUMBER ||
            (tries > 1 && own->width == wanted->width))
            place = clv_draw_number_in(draft, object);
    }
    if (object && draft->tree->nodes[object->place].type == type && !draft->here.is_dead &&
        !draft->here.depth && clv_one_in(draft, 3))
        object->flags &= ~(uint32_t)CLV_IS_UNSEEN;
    return place ? draw_conversion(draft, place, type) : clv_draw_literal(draft, type);
}

static clv_ref draw_operand(struct clv_draft *draft, clv_type_ref type, uint32_t depth)
{
    return clv_one_in(draft, 3) ? clv_draw_literal(draft, type)
                                : clv_draw_value(draft, type, depth);
}

static clv_ref draw_operator(struct clv_draft *draft, clv_type_ref type, uint32_t depth)
{
#define OP(name) CLV_OPERATION_##name
    static const uint32_t operators[] = {
        OP(ADD),      OP(ADD),       OP(ADD),        OP(SUBTRACT),    OP(SUBTRACT),   OP(MULTIPLY),
        OP(MULTIPLY), OP(XOR),       OP(XOR),        OP(OR),          OP(AND),        OP(DIVIDE),
        OP(NEGATION), OP(REMAINDER), OP(SHIFT_LEFT), OP(SHIFT_RIGHT), OP(COMPLEMENT),
    };
#undef OP
    uint32_t operation = CLV_ONE_OF(draft, operators);
    const struct clv_integer_row *row = &clv_integer_rows[operation];
    clv_ref x, y = 0;

    if (!takes_integer_operators(draft, type) ||
        (row->traits & CLV_TRAIT_DIVIDES && !CLV_DREW(draft, DIVISION)) ||
        (operation == CLV_OPERATION_SHIFT_LEFT && element_of(draft, type)->is_signed))
        return 0;
    x = clv_draw_value(draft, type, depth);
    if (row->traits & CLV_TRAIT_SHIFTS && !clv_one_in(draft, 3))
        y = clv_make_literal(draft->tree, type, 1 + clv_below(draft, 7));
    else if (row->signature[2] != 'N')
        y = draw_operand(draft, type, depth);
    return clv_make_operation(draft, operation, x, y);
}

static clv_ref draw_built_in(struct clv_draft *draft, clv_type_ref type, uint32_t depth)
{
    struct clv_tree *tree = draft->tree;
    const struct clv_type_info *element = element_of(draft, type);
    uint32_t width = tree->types[type].width;
    struct clv_integer_call call = { 1 + clv_below(draft, CLV_OPERATION_MAD24),
                                     tree->types[type].element, width == 1, false };
    const struct clv_integer_row *row = clv_row_of(&call);
    clv_ref node;

    if (*row->signature == 'W' && element->size > 1)
        call.type = clv_integer_type(element->size / 2, element->is_signed);
    if (*row->signature == 'U')
        call.type = clv_integer_type(element->size, clv_one_in(draft, 2));
    if (!(row->types >> call.type & 1) ||
        clv_integer_result_type(&call) != tree->types[type].element ||
        (row->traits & CLV_TRAIT_SINCE_2_0 && !draft->has_newer_language) ||
        (row->traits & CLV_TRAIT_SINCE_1_2 && draft->limits->language < 120))
        return 0;
    node = clv_make(draft, CLV_OPERATION, type, call.operation, 0, 0);
    for (uint32_t k = 0; k < clv_integer_operand_count(&call); k++) {
        clv_type_ref own = clv_number_type(tree, clv_integer_operand_type(&call, k), width);

        clv_add_child(tree, node, (k ? draw_operand : clv_draw_value)(draft, own, depth));
    }
    return node;
}

static clv_ref draw_real(struct clv_draft *draft, clv_type_ref type, uint32_t depth)
{
    bool is_plain = clv_one_in(draft, 2) || !CLV_ALLOWS(draft, BUILT_INS);
    uint32_t operation = clv_below(draft, is_plain ? CLV_REAL_FABS : CLV_REAL_LESS);
    clv_type element = draft->tree->types[type].element;
    clv_ref node;

    /* The embedded profile need not fuse. */
    if (element < CLV_HALF ||
        (operation == CLV_REAL_FMA && (element == CLV_HALF || draft->limits->is_embedded)) ||
        (operation == CLV_REAL_DIVIDE && (element != CLV_DOUBLE || draft->limits->is_embedded)))
        return 0;
    node = clv_make(draft, CLV_REAL, type, operation, 0, 0);
    for (uint32_t k = 0; k < clv_real_rows[operation].operand_count; k++)
        clv_add_child(draft->tree, node, (k ? draw_operand : clv_draw_value)(draft, type, depth));
    return node;
}

/* Gives an int, or for a vector the signed type of its size. */
static clv_ref draw_comparison(struct clv_draft *draft, clv_type_ref type, uint32_t depth)
{
    const struct clv_type_info *element = element_of(draft, type);
    uint32_t width = draft->tree->types[type].width;
    uint32_t operation = clv_one_in(draft, 8) ? CLV_OPERATION_EQUAL + clv_below(draft, 2)
                                              : CLV_OPERATION_LESS + clv_below(draft, 4);
    clv_type_ref compared = is_promoted(draft, type) ? draft->int_type : type;
    clv_ref x = clv_make_cast(draft, clv_draw_value(draft, type, depth), compared);
    clv_ref y = clv_make_cast(draft, draw_operand(draft, type, 0), compared);

    if (!clv_is_float(element))
        return clv_make_operation(draft, operation, x, y);
    return clv_make(draft, CLV_REAL,
                    clv_number_type(draft->tree,
                                    width > 1 ? clv_integer_type(element->size, true) : CLV_INT,
                                    width),
                    CLV_REAL_LESS + clv_below(draft, 3), x, y);
}

static clv_ref draw_work_item_condition(struct clv_draft *draft)
{
    static const char *const formulas[] = { "< a b",      ">= a b", "!= a b", "== & a 1 0",
                                            "!= & a 2 0", ">= a 1", "== a 0" };
    const char *formula = CLV_ONE_OF(draft, formulas);
    uint32_t items = clv_group_items(draft->tree);

    return CLV_FORMULA(draft, formula, draft->here.local_id,
                       clv_make_literal(draft->tree, draft->uint_type,
                                        1 + clv_below(draft, clv_max(items - 1, 1))));
}

clv_ref clv_draw_condition(struct clv_draft *draft, uint32_t depth)
{
    clv_type_ref type = clv_draw_number_type(draft);
    uint32_t kind = clv_below(draft, 10);
    clv_ref x;

    if (kind < 4 && !draft->here.wants_uniform)
        return draw_work_item_condition(draft);
    if (kind == 4 && depth) {
        const char *formula = clv_one_in(draft, 2) ? "&& a b" : "|| a b";

        x = clv_draw_condition(draft, depth - 1);
        return CLV_FORMULA(draft, formula, x, clv_draw_condition(draft, depth - 1));
    }
    if (kind < 7) {
        x = clv_draw_value(draft, draft->uint_type, depth);
        return CLV_FORMULA(
            draft, "!= & a b 0", x,
            clv_make_literal(draft->tree, draft->uint_type, 1U << clv_below(draft, 3)));
    }
    x = draw_comparison(draft, type, depth);
    return draft->tree->types[type].width == 1
               ? x
               : clv_make(draft, CLV_ANY_OR_ALL, draft->int_type, clv_one_in(draft, 3), x, 0);
}

static clv_ref draw_choice(struct clv_draft *draft, clv_type_ref type, uint32_t depth)
{
    bool is_by_lane = draft->tree->types[type].width > 1 && !clv_one_in(draft, 4);
    clv_ref node;

    if (is_promoted(draft, type))
        return 0;
    node = clv_make(draft, is_by_lane ? CLV_OPERATION : CLV_CHOICE, type, CLV_OPERATION_TERNARY,
                    is_by_lane ? draw_comparison(draft, type, 0) : clv_draw_condition(draft, 0), 0);
    clv_add_child(draft->tree, node, clv_draw_value(draft, type, depth));
    return clv_add_child(draft->tree, node, draw_operand(draft, type, depth));
}

static clv_ref draw_truth(struct clv_draft *draft, clv_type_ref type, uint32_t depth)
{
    return draw_conversion(draft,
                           draft->tree->types[type].width > 1 ? draw_comparison(draft, type, depth)
                                                              : clv_draw_condition(draft, depth),
                           type);
}

static clv_ref draw_converted(struct clv_draft *draft, clv_type_ref type, uint32_t depth)
{
    clv_type_ref other = is_promoted(draft, type) && !clv_one_in(draft, 4)
                             ? draft->int_type
                             : clv_draw_number_type(draft);

    if (other == type && draft->tree->types[type].width > 1)
        return clv_draw_swizzle(draft, clv_draw_value(draft, type, depth),
                                draft->tree->types[type].width);
    return draw_conversion(draft, clv_draw_value(draft, other, depth + (other == draft->int_type)),
                           type);
}

static clv_ref draw_vector(struct clv_draft *draft, clv_type_ref type, uint32_t depth)
{
    struct clv_tree *tree = draft->tree;
    const struct clv_tree_type *own = &tree->types[type];
    clv_ref node;

    (void)depth;
    if (own->width == 1)
        return 0;
    node = clv_make(draft, CLV_VECTOR, type, 0, 0, 0);
    for (uint32_t left = own->width, width; left; left -= width) {
        width =
            own->width > 4 ? own->width / 2U : 1 + clv_below(draft, clv_min(left, own->width - 1U));
        clv_add_child(tree, node,
                      draw_operand(draft, clv_number_type(tree, own->element, width), 0));
    }
    return node;
}

static clv_ref draw_idiom(struct clv_draft *draft, clv_type_ref type, uint32_t depth)
{
    return takes_integer_operators(draft, type) ? clv_draw_idiom(draft, type, depth) : 0;
}

static clv_ref draw_call(struct clv_draft *draft, clv_type_ref type, uint32_t depth)
{
    clv_ref call = clv_draw_pure_call(draft);

    (void)depth;
    return call ? draw_conversion(draft, call, type) : 0;
}

static const struct {
    clv_ref (*draw)(struct clv_draft *draft, clv_type_ref type, uint32_t depth); /* 0 if unsuited */
    uint64_t features;
    uint32_t weight;
} kinds[] = {
    { draw_operator, 0, 16 },
    { draw_real, 0, 16 },
    { draw_built_in, CLV_HAS(BUILT_INS), 10 },
    { draw_idiom, CLV_HAS(IDIOMS), 8 },
    { draw_converted, 0, 3 },
    { draw_converted, CLV_HAS(CONVERSIONS), 4 },
    { draw_choice, 0, 2 },
    { draw_truth, 0, 1 },
    { draw_vector, 0, 3 },
    { draw_call, CLV_HAS(HELPERS), 2 },
};

clv_ref clv_draw_value(struct clv_draft *draft, clv_type_ref type, uint32_t depth)
{
    enum { TOTAL_WEIGHT = 65 };

    for (uint32_t tries = 0; depth && tries < 12 && clv_has_room(draft); tries++) {
        uint32_t ticket = clv_below(draft, TOTAL_WEIGHT);
        size_t row = 0;
        clv_ref node;

        for (; row + 1 < CLV_COUNT_OF(kinds) && ticket >= kinds[row].weight; row++)
            ticket -= kinds[row].weight;
        if (kinds[row].features & ~draft->features)
            continue;
        node = kinds[row].draw(draft, type, clv_one_in(draft, 3) ? 0 : depth - 1);
        if (node)
            return node;
    }
    return draw_leaf(draft, type);
}

clv_ref clv_draw_uniform_value(struct clv_draft *draft, clv_type_ref type)
{
    clv_ref value;

    draft->here.wants_uniform = true;
    value = clv_draw_value(draft, type, 1);
    draft->here.wants_uniform = false;
    return value;
}
