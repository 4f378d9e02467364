/* The kernel's types, the objects in scope, and places within them. */
#include "families/random/generator/draft.h"

enum { MOST_AGGREGATE_BYTES = 192 };

static clv_type draw_element(struct clv_draft *draft)
{
    uint32_t floats = (CLV_DREW(draft, HALF) ? 1U << CLV_HALF : 0) |
                      (CLV_DREW(draft, FLOAT) ? 1U << CLV_FLOAT : 0) |
                      (CLV_DREW(draft, DOUBLE) ? 1U << CLV_DOUBLE : 0);
    uint32_t types = floats && clv_one_in(draft, 2) ? floats
                     : CLV_DREW(draft, LONG)        ? CLV_TYPES_INTEGERS
                                                    : CLV_TYPES_BELOW_64_BITS;

    return clv_type_among(types, clv_below(draft, clv_count_types(types)));
}

clv_type_ref clv_draw_number_type(struct clv_draft *draft)
{
    return draft->numbers[clv_below(draft, draft->number_count)];
}

static clv_type_ref draw_part_type(struct clv_draft *draft)
{
    clv_type_ref part = draft->aggregate_count && clv_one_in(draft, 3)
                            ? draft->aggregates[clv_below(draft, draft->aggregate_count)]
                            : clv_draw_number_type(draft);
    uint32_t most = draft->tree->types[part].form == CLV_NUMBER ? 11 : 2;

    return CLV_DREW(draft, ARRAYS) && clv_one_in(draft, 3)
               ? clv_array_type(draft, part, 2 + clv_below(draft, most), CLV_FIXED)
               : part;
}

/* Its members are integers of one size, so that each has a value whichever was written. */
static clv_type_ref draw_union(struct clv_draft *draft)
{
    struct clv_tree_type type = { .form = CLV_UNION, .length = (uint8_t)(2 + clv_below(draft, 2)) };
    uint32_t size = 4U << clv_below(draft, 3);

    size = CLV_ALLOWS(draft, ARRAYS) ? size : 4;
    for (uint32_t i = 0; i < type.length; i++) {
        uint32_t each = CLV_ALLOWS(draft, ARRAYS)
                            ? 1U << clv_below(draft, CLV_DREW(draft, LONG) && size > 4 ? 4 : 3)
                            : 4;
        clv_type element = clv_integer_type(each, clv_one_in(draft, 3));
        bool is_vector = each == size || (CLV_DREW(draft, VECTORS) && clv_one_in(draft, 2));
        clv_type_ref part = clv_number_type(draft->tree, element, is_vector ? size / each : 1);

        type.parts[i] =
            (uint8_t)(is_vector ? part : clv_array_type(draft, part, size / each, CLV_FIXED));
    }
    return clv_add_type(draft->tree, type);
}

/* 0 if the kernel has none of the kind that was drawn. */
static clv_type_ref draw_aggregate_type(struct clv_draft *draft)
{
    struct clv_tree_type type = { .form = CLV_STRUCT,
                                  .length = (uint8_t)(2 + clv_below(draft, 3)) };
    uint32_t kind = clv_below(draft, 5);

    if (kind == 0)
        return CLV_DREW(draft, UNIONS) ? draw_union(draft) : 0;
    for (uint32_t i = 0; i < type.length; i++)
        type.parts[i] = (uint8_t)draw_part_type(draft);
    if (kind > 1)
        return CLV_DREW(draft, STRUCTS) ? clv_add_type(draft->tree, type) : 0;
    return CLV_DREW(draft, ARRAYS)
               ? clv_array_type(draft, type.parts[0], 2 + clv_below(draft, 7), CLV_FIXED)
               : 0;
}

void clv_draw_types(struct clv_draft *draft)
{
    static const uint32_t widths[] = { 2, 2, 3, 3, 4, 4, 4, 8, 16 };
    uint32_t width = CLV_ONE_OF(draft, widths);

    draft->numbers[0] = draft->uint_type = clv_number_type(draft->tree, CLV_UINT, 1);
    draft->numbers[1] = draft->int_type = clv_number_type(draft->tree, CLV_INT, 1);
    draft->number_count = 3 + clv_below(draft, 3) + (CLV_DREW(draft, VECTORS) ? 2 : 0);
    for (uint32_t i = 2; i < draft->number_count; i++) {
        clv_type element = draw_element(draft);

        width = clv_one_in(draft, 4) ? CLV_ONE_OF(draft, widths) : width;
        draft->numbers[i] = clv_number_type(
            draft->tree, element, CLV_DREW(draft, VECTORS) && !clv_one_in(draft, 4) ? width : 1);
    }
    for (uint32_t tries = 0; tries < 16 && draft->aggregate_count < 3; tries++) {
        clv_type_ref type = draw_aggregate_type(draft);

        if (type && clv_size_of(draft->tree, type) <= MOST_AGGREGATE_BYTES)
            draft->aggregates[draft->aggregate_count++] = type;
    }
}

void clv_add_object(struct clv_draft *draft, struct clv_object object)
{
    if (draft->object_count < CLV_COUNT_OF(draft->objects))
        draft->objects[draft->object_count++] = object;
}

struct clv_object *clv_draw_object(struct clv_draft *draft, uint32_t flags)
{
    struct clv_object *chosen = NULL;
    uint32_t total = 0;

    flags |= draft->here.wants_uniform ? CLV_IS_UNIFORM : 0;
    for (size_t i = draft->here.first_object; i < draft->object_count; i++) {
        uint32_t weight = i + 4 >= draft->object_count ? 2 : 1;

        if ((draft->objects[i].flags & flags) == flags &&
            clv_below(draft, total += weight) < weight)
            chosen = &draft->objects[i];
    }
    return chosen;
}

static clv_ref draw_index(struct clv_draft *draft, uint32_t length)
{
    struct clv_tree *tree = draft->tree;
    bool is_power = !(length & (length - 1));
    clv_ref value;

    for (size_t i = draft->object_count; i-- > draft->here.first_object;) {
        const struct clv_object *object = &draft->objects[i];

        if (object->bound && object->bound <= length &&
            (!draft->here.wants_uniform || object->flags & CLV_IS_UNIFORM) && !clv_one_in(draft, 3))
            return clv_make_cast(draft, clv_copy_node(tree, object->place), draft->uint_type);
    }
    if (!clv_one_in(draft, 3) || !clv_has_room(draft) ||
        (!is_power && !CLV_ALLOWS(draft, DIVISION)))
        return clv_make_literal(tree, draft->uint_type, clv_below(draft, length));
    value = clv_draw_value(draft, draft->uint_type, 0);
    return CLV_FORMULA(draft, is_power ? "& a b" : "% a b", value,
                       clv_make_literal(tree, draft->uint_type, length - is_power));
}

static clv_ref draw_whole(struct clv_draft *draft, const struct clv_object *object)
{
    clv_ref index;

    if (!object->length)
        return clv_copy_node(draft->tree, object->place);
    if (object->length == 1)
        return clv_make_element(draft, object->place, object->offset);
    index = draw_index(draft, object->length);
    return clv_make_element(draft, object->place,
                            object->offset ? CLV_FORMULA(draft, "+ a b", object->offset, index)
                                           : index);
}

static clv_ref go_one_deeper(struct clv_draft *draft, clv_ref place)
{
    const struct clv_tree_type *type = clv_type_at(draft->tree, place);
    uint32_t member;

    if (type->form == CLV_ARRAY)
        return clv_make_element(draft, place, draw_index(draft, type->length));
    member = clv_below(draft, type->length);
    return clv_make(draft, CLV_MEMBER, type->parts[member], member, place, 0);
}

clv_ref clv_draw_number_in(struct clv_draft *draft, const struct clv_object *object)
{
    clv_ref place = draw_whole(draft, object);

    while (clv_type_at(draft->tree, place)->form > CLV_NUMBER)
        place = go_one_deeper(draft, place);
    return place;
}

clv_ref clv_draw_part(struct clv_draft *draft, const struct clv_object *object, clv_type_ref type)
{
    for (clv_ref place = draw_whole(draft, object);; place = go_one_deeper(draft, place)) {
        uint32_t form = clv_type_at(draft->tree, place)->form;
        bool is_last = form != CLV_ARRAY && form != CLV_STRUCT;

        if (type ? draft->tree->nodes[place].type == type
                 : is_last || (form == CLV_STRUCT && !clv_one_in(draft, 3)))
            return place;
        if (is_last)
            return 0;
    }
}

clv_ref clv_draw_initialiser(struct clv_draft *draft, clv_type_ref type, uint32_t odds)
{
    const struct clv_tree_type *own = &draft->tree->types[type];
    uint32_t count = own->form == CLV_UNION ? 1 : own->length;
    clv_ref list;

    if (own->form == CLV_NUMBER)
        return odds && clv_one_in(draft, odds) ? clv_draw_value(draft, type, 0)
                                               : clv_draw_literal(draft, type);
    list = clv_make(draft, CLV_INITIALISER, type, 0, 0, 0);
    count = clv_one_in(draft, 4) ? 1 + clv_below(draft, count) : count;
    /* Compilers treat an array of constants in their own way. */
    odds = own->form == CLV_ARRAY && clv_one_in(draft, 2) ? 0 : odds;
    for (uint32_t i = 0; i < count && (!i || clv_has_room(draft)); i++)
        clv_add_child(
            draft->tree, list,
            clv_draw_initialiser(draft, own->parts[own->form == CLV_ARRAY ? 0 : i], odds));
    return list;
}

clv_ref clv_draw_aggregate_value(struct clv_draft *draft, clv_type_ref type)
{
    for (uint32_t tries = 0; tries < 8; tries++) {
        const struct clv_object *object = clv_draw_object(draft, 0);
        clv_ref place = object ? clv_draw_part(draft, object, type) : 0;

        if (place)
            return place;
    }
    return 0;
}
