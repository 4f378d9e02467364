/* Blocks, the odds of each kind of statement, and the statements that only move data. */
#include "families/random/generator/draft.h"

struct clv_opened clv_open_block(struct clv_draft *draft)
{
    const struct clv_opened opened = { draft->here, draft->object_count };

    draft->here.block = clv_make(draft, CLV_BLOCK, 0, 0, 0, 0);
    draft->here.depth++;
    return opened;
}

clv_ref clv_close_block(struct clv_draft *draft, const struct clv_opened *opened)
{
    clv_ref block = draft->here.block;

    clv_output_objects(draft, opened->object_count);
    draft->here = opened->outer;
    draft->object_count = opened->object_count;
    return block;
}

void clv_declare_object(struct clv_draft *draft, clv_ref value, uint32_t flags)
{
    uint32_t form = clv_type_at(draft->tree, value)->form;
    uint32_t qualifier = !CLV_DREW(draft, QUALIFIERS) || !clv_one_in(draft, 3) ? 0
                         : clv_one_in(draft, 2)                                ? CLV_IS_CONST
                                                                               : CLV_IS_VOLATILE;
    clv_ref variable = clv_declare(draft,
                                   form == CLV_NUMBER  ? "v#"
                                   : form == CLV_ARRAY ? "array#"
                                                       : "s#",
                                   qualifier, value);

    if (!(flags & CLV_IS_UNIFORM) && qualifier != CLV_IS_CONST)
        flags |= CLV_MAY_WRITE | (qualifier ? 0 : CLV_MAY_POINT);
    clv_add_object(draft, (struct clv_object){ .place = variable, .flags = flags | CLV_IS_UNSEEN });
}

bool clv_draw_declaration(struct clv_draft *draft)
{
    clv_type_ref type = clv_draw_number_type(draft);

    if (clv_one_in(draft, 8))
        clv_declare_object(draft, clv_draw_uniform_value(draft, type), CLV_IS_UNIFORM);
    else
        clv_declare_object(draft, clv_draw_value(draft, type, draft->effort), 0);
    return true;
}

bool clv_draw_aggregate(struct clv_draft *draft)
{
    clv_type_ref type;
    clv_ref value;

    if (!draft->aggregate_count || (draft->here.depth && !clv_one_in(draft, 3)))
        return false;
    type = draft->aggregates[clv_below(draft, draft->aggregate_count)];
    value = draft->tree->types[type].form != CLV_ARRAY && clv_one_in(draft, 3)
                ? clv_draw_aggregate_value(draft, type)
                : 0;
    clv_declare_object(
        draft, value ? value : clv_draw_initialiser(draft, type, 1 + clv_below(draft, 2)), 0);
    /* Its parts take several lines to reach the output. */
    draft->statements_left -= 3;
    return true;
}

/* Some lanes of a vector, none of them twice. */
static clv_ref draw_lanes(struct clv_draft *draft, clv_ref vector)
{
    uint32_t whole = clv_type_at(draft->tree, vector)->width, first = clv_below(draft, whole);
    uint32_t width = 1 + clv_below(draft, clv_min(whole, 4));
    clv_ref node = clv_draw_swizzle(draft, vector, width);

    draft->tree->nodes[node].value = 0;
    for (uint32_t lane = 0; lane < width; lane++)
        draft->tree->nodes[node].value |= (uint64_t)((first + whole - lane) % whole) << 4 * lane;
    return node;
}

bool clv_draw_assignment(struct clv_draft *draft)
{
    /* Most keep the earlier value in the result. */
    static const uint32_t operations[] = {
        CLV_OPERATION_ADD,      CLV_OPERATION_ADD,       CLV_OPERATION_ADD,       CLV_OPERATION_XOR,
        CLV_OPERATION_XOR,      CLV_OPERATION_SUBTRACT,  CLV_OPERATION_SUBTRACT,  CLV_OPERATION_OR,
        CLV_OPERATION_MULTIPLY, CLV_OPERATION_INCREMENT, CLV_OPERATION_DECREMENT, CLV_NO_OPERATION,
        CLV_NO_OPERATION,
    };
    struct clv_tree *tree = draft->tree;
    struct clv_object *object = clv_draw_object(draft, CLV_MAY_WRITE);
    uint32_t operation = CLV_ONE_OF(draft, operations);
    clv_ref place, value;

    if (!object)
        return false;
    place = clv_draw_number_in(draft, object);
    if (clv_type_at(tree, place)->width > 1 && clv_one_in(draft, 3))
        place = draw_lanes(draft, place);
    value = clv_draw_value(draft, tree->nodes[place].type, clv_below(draft, draft->effort + 1));
    if (clv_type_at(tree, place)->element >= CLV_HALF)
        clv_add_assignment(
            draft, place, 0,
            clv_make(draft, CLV_REAL, tree->nodes[place].type,
                     operation == CLV_OPERATION_ADD ? CLV_REAL_ADD : CLV_REAL_SUBTRACT,
                     clv_copy_node(tree, place), value));
    else
        clv_add_assignment(draft, place, operation,
                           clv_integer_rows[operation].traits & CLV_TRAIT_STEPS ? 0 : value);
    if (!object->length && tree->nodes[object->place].kind == CLV_VARIABLE)
        object->flags |= CLV_IS_UNSEEN;
    return true;
}

static bool draw_copy(struct clv_draft *draft)
{
    const struct clv_object *object = clv_draw_object(draft, CLV_MAY_WRITE);
    clv_ref place = object ? clv_draw_part(draft, object, 0) : 0, value;

    if (clv_type_at(draft->tree, place)->form <= CLV_NUMBER)
        return false;
    value = clv_draw_aggregate_value(draft, draft->tree->nodes[place].type);
    if (!value || clv_root_of(draft->tree, value) == clv_root_of(draft->tree, place))
        return false;
    clv_add_assignment(draft, place, 0, value);
    return true;
}

/* Some work-items then point it elsewhere. Both targets are older than the pointer. */
static void draw_second_target(struct clv_draft *draft, clv_ref pointer)
{
    const struct clv_tree_type *type = clv_type_at(draft->tree, pointer);
    struct clv_opened opened;
    clv_ref place = 0, condition;

    for (uint32_t tries = 0; !place && tries < 6; tries++) {
        const struct clv_object *object = clv_draw_object(draft, CLV_MAY_POINT);

        if (object->space == type->space || type->space == CLV_IN_ANY)
            place = clv_draw_part(draft, object, type->parts[0]);
    }
    if (!place || !CLV_ALLOWS(draft, IF))
        return;
    condition = clv_draw_condition(draft, 0);
    opened = clv_open_block(draft);
    clv_add_assignment(draft, pointer, 0, clv_make_address(draft, place, type->space));
    clv_add_statement(draft, CLV_IF, 0, condition, clv_close_block(draft, &opened));
}

static bool draw_pointer(struct clv_draft *draft)
{
    const struct clv_object *object = clv_draw_object(draft, CLV_MAY_POINT);
    uint32_t space;
    clv_ref place, pointer;

    if (!object)
        return false;
    space = CLV_DREW(draft, GENERIC) ? CLV_IN_ANY : object->space;
    place = clv_draw_part(draft, object, 0);
    pointer = clv_declare(draft, "p#", 0, clv_make_address(draft, place, space));
    if (clv_one_in(draft, 2))
        draw_second_target(draft, pointer);
    clv_add_object(draft, (struct clv_object){
                              .place = clv_make(draft, CLV_POINTEE, draft->tree->nodes[place].type,
                                                0, pointer, 0),
                              .space = space,
                              .flags = CLV_MAY_WRITE | CLV_MAY_POINT | CLV_IS_UNSEEN });
    return true;
}

enum { MOST_DEPTH = 4 };

static const struct {
    clv_statement_drawer *draw;
    uint64_t features;
    uint32_t weight;
    bool nests;
} kinds[] = {
    { clv_draw_declaration, 0, 8, false },
    { clv_draw_assignment, 0, 14, false },
    { clv_draw_aggregate, 0, 5, false },
    { draw_copy, CLV_HAS(STRUCTS), 12, false },
    { draw_pointer, CLV_HAS(POINTERS), 5, false },
    { clv_draw_if, CLV_HAS(IF), 10, true },
    { clv_draw_for, CLV_HAS(FOR), 6, true },
    { clv_draw_array_loop, CLV_HAS(FOR), 2, true },
    { clv_draw_while, CLV_HAS(WHILE), 4, true },
    { clv_draw_do, CLV_HAS(DO), 4, true },
    { clv_draw_switch, CLV_HAS(SWITCH), 4, true },
    { clv_draw_jump, CLV_HAS(JUMPS), 8, false },
    { clv_draw_return, CLV_HAS(RETURN), 2, false },
    { clv_draw_dead_code, CLV_HAS(DEAD_CODE), 4, true },
    { clv_draw_long_loop, CLV_HAS(LONG_LOOPS), 8, true },
    { clv_draw_call, CLV_HAS(HELPERS), 3, true },
    { clv_draw_barrier, CLV_HAS(BARRIERS), 8, false },
    { clv_draw_shared_write, CLV_HAS(BARRIERS), 6, false },
    { clv_draw_exchange, CLV_HAS(BARRIERS), 6, false },
    { clv_draw_pattern, CLV_HAS(PATTERNS), 3, true },
    { clv_draw_collective, CLV_HAS(COLLECTIVES), 8, false },
    { clv_draw_sub_group, CLV_HAS(SUB_GROUPS), 8, false },
    { clv_draw_atomic, CLV_HAS(ATOMICS), 8, false },
};

static bool draw_statement(struct clv_draft *draft)
{
    bool may_nest = draft->here.depth < MOST_DEPTH && draft->statements_left > 0;
    clv_statement_drawer *chosen = NULL;
    uint32_t total = 0;

    for (size_t i = 0; i < CLV_COUNT_OF(kinds); i++) {
        uint32_t weight = kinds[i].weight * (kinds[i].features & draft->own_features ? 2 : 1);

        if (!(kinds[i].features & ~draft->features) && (may_nest || !kinds[i].nests) &&
            clv_below(draft, total += weight) < weight)
            chosen = kinds[i].draw;
    }
    return chosen && chosen(draft);
}

void clv_draw_statements(struct clv_draft *draft, uint32_t count)
{
    for (uint32_t i = 0; i < count && (!i || draft->statements_left > 0) && clv_has_room(draft);
         i++) {
        draft->statements_left--;
        while (!draw_statement(draft))
            continue;
    }
}
