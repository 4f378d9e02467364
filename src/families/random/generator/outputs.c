/* The kernel's buffers, and the statements that take each value to one. */
#include "families/random/generator/draft.h"

/* The embedded profile has room for 32 pointers. */
enum { MOST_BUFFERS = 16 };

clv_ref clv_make_buffer(struct clv_draft *draft, const char *name, clv_type_ref type,
                        uint32_t space, uint32_t flags)
{
    clv_ref buffer;

    if (draft->argument_count == MOST_BUFFERS)
        return 0;
    draft->argument_count++;
    if (CLV_DREW(draft, QUALIFIERS) && space == CLV_IN_GLOBAL && flags & CLV_IS_CONST)
        flags |= clv_one_in(draft, 2) ? CLV_IS_RESTRICT : 0;
    buffer = clv_make_variable(draft, name, type, space, flags | CLV_IS_ARGUMENT);
    draft->tree->variables[draft->tree->nodes[buffer].value].value = clv_below(draft, UINT32_MAX);
    return buffer;
}

static void hash_scalar(struct clv_draft *draft, clv_ref value)
{
    struct clv_tree *tree = draft->tree;
    const struct clv_type_info *type = clv_type_info(clv_type_at(tree, value)->element);
    clv_ref sum = draft->here.sum;

    if (clv_is_float(type) && type->size == 8 && !CLV_ALLOWS(draft, LONG))
        value = clv_make_cast(draft, value, draft->int_type);
    else if (clv_is_float(type))
        value = clv_make(draft, CLV_CONVERSION,
                         clv_number_type(tree, clv_integer_type(type->size, false), 1),
                         CLV_REINTERPRETS, value, 0);
    clv_add_assignment(
        draft, sum, 0,
        CLV_FORMULA(draft, "+ * a 31 b", sum, clv_make_cast(draft, value, tree->nodes[sum].type)));
}

/* Into a buffer of its own where it can be, since a hash of each lane is long. */
static void output_vector(struct clv_draft *draft, clv_ref place)
{
    struct clv_tree *tree = draft->tree;
    clv_type_ref type = tree->nodes[place].type;
    const struct clv_tree_type *own = &tree->types[type];
    clv_ref buffer =
        draft->here.is_in_helper || draft->here.is_dead
            ? 0
            : clv_make_buffer(draft, "out#", clv_array_type(draft, type, 1, CLV_PER_ITEM),
                              CLV_IN_GLOBAL, 0);

    if (buffer)
        clv_add_assignment(draft, clv_make_element(draft, buffer, draft->here.global_id),
                           draft->here.rounds > 1 && own->element < CLV_HALF ? CLV_OPERATION_XOR
                                                                             : 0,
                           clv_copy_node(tree, place));
    else
        hash_scalar(draft, clv_draw_swizzle(draft, clv_copy_node(tree, place), 1));
}

static void output_elements(struct clv_draft *draft, clv_ref array, uint32_t length)
{
    struct clv_opened opened;
    clv_ref counter;

    if (length <= 2 || !CLV_ALLOWS(draft, FOR)) {
        for (uint32_t i = 0; i < length; i += (uint32_t)clv_divide_up(length, 3))
            clv_output_value(
                draft,
                clv_make_element(draft, array, clv_make_literal(draft->tree, draft->uint_type, i)));
        return;
    }
    opened = clv_open_loop(draft, clv_make_literal(draft->tree, draft->uint_type, length), length,
                           &counter);
    clv_output_value(draft, clv_make_element(draft, array, counter));
    clv_close_block(draft, &opened);
}

void clv_output_value(struct clv_draft *draft, clv_ref place)
{
    struct clv_tree *tree = draft->tree;
    const struct clv_tree_type *type = clv_type_at(tree, place);

    if (tree->node_count > CLV_MOST_NODES - 500 || tree->variable_count > CLV_MOST_VARIABLES - 30)
        return;
    if (type->form == CLV_ARRAY)
        output_elements(draft, place, type->length);
    else if (type->form == CLV_NUMBER && type->width > 1)
        output_vector(draft, place);
    else if (type->form == CLV_NUMBER)
        hash_scalar(draft, clv_copy_node(tree, place));
    else
        for (uint32_t i = 0; i < (type->form == CLV_UNION ? 1U : type->length); i++)
            clv_output_value(draft, clv_make(draft, CLV_MEMBER, type->parts[i], i,
                                             clv_copy_node(tree, place), 0));
}

void clv_output_objects(struct clv_draft *draft, size_t first)
{
    for (size_t i = first; i < draft->object_count; i++) {
        const struct clv_object *object = &draft->objects[i];

        if (object->flags & CLV_IS_UNSEEN)
            clv_output_value(draft, object->length
                                        ? clv_make_element(draft, object->place, object->offset)
                                        : object->place);
    }
}
