/* Functions. Each helper is written where it is first called. A pure one takes values and may be
 * called in any expression; any other is called once, in a statement of its own. */
#include "families/random/generator/draft.h"

static clv_ref make_query(struct clv_draft *draft, enum clv_query query, uint32_t dimension)
{
    return clv_add_node(draft->tree, CLV_WORK_ITEM, draft->uint_type, query, dimension);
}

static clv_ref make_linear(struct clv_draft *draft, enum clv_query id, enum clv_query size)
{
    uint32_t dimension = draft->tree->dimensions - 1;
    clv_ref linear = make_query(draft, id, dimension);

    while (dimension--)
        linear = CLV_FORMULA(draft, "+ * a b c", linear, make_query(draft, size, dimension),
                             make_query(draft, id, dimension));
    return linear;
}

void clv_begin_function(struct clv_draft *draft)
{
    struct clv_tree *tree = draft->tree;
    struct clv_position *here = &draft->here;
    bool is_long = CLV_ALLOWS(draft, LONG) && (CLV_DREW(draft, LONG) || CLV_DREW(draft, DOUBLE));

    here->local_id = clv_declare(draft, "lid", 0, make_linear(draft, CLV_LOCAL_ID, CLV_LOCAL_SIZE));
    here->global_id = clv_declare(
        draft, "gid", 0,
        tree->dimensions == 1
            ? make_query(draft, CLV_GLOBAL_ID, 0)
            : CLV_FORMULA(draft, "+ * a b c", make_linear(draft, CLV_GROUP_ID, CLV_GROUP_COUNT),
                          clv_make_size(draft, 0), here->local_id));
    here->sum = clv_declare(
        draft, "sum", 0,
        clv_make_literal(tree, clv_number_type(tree, is_long ? CLV_ULONG : CLV_UINT, 1), 0));
    clv_add_object(draft,
                   (struct clv_object){ .place = here->local_id, .bound = clv_group_items(tree) });
    clv_add_object(draft, (struct clv_object){ .place = here->count,
                                               .bound = draft->count + 1,
                                               .flags = CLV_IS_UNIFORM });
}

void clv_add_return(struct clv_draft *draft)
{
    const struct clv_position *here = &draft->here;
    clv_ref sum = clv_copy_node(draft->tree, here->sum), part;

    if (!here->is_in_helper) {
        clv_add_assignment(draft, here->result, 0, sum);
        if (here->depth)
            clv_add_statement(draft, CLV_RETURN, 0, 0, 0);
        return;
    }
    if (here->result != here->sum) {
        part = clv_draw_number_in(draft, &(struct clv_object){ .place = here->result });
        if (clv_type_at(draft->tree, part)->width > 1)
            part = clv_draw_swizzle(draft, part, 1);
        clv_add_assignment(
            draft, part, clv_type_at(draft->tree, part)->element < CLV_HALF ? CLV_OPERATION_XOR : 0,
            clv_make_cast(draft, sum, draft->tree->nodes[part].type));
    }
    clv_add_statement(draft, CLV_RETURN, 0, clv_copy_node(draft->tree, here->result), 0);
}

/* A helper and its first call, while they are written. */
struct helper {
    clv_ref function, call;
    struct clv_object objects[4];
    size_t object_count;
    clv_ref count, arrays[CLV_MOST_SHARED];
};

static clv_ref add_parameter(struct clv_draft *draft, struct helper *helper, const char *name,
                             clv_ref argument)
{
    struct clv_tree *tree = draft->tree;
    clv_ref parameter =
        clv_make_variable(draft, name, tree->nodes[argument].type, CLV_IN_PRIVATE, 0);

    clv_add_child(tree, helper->function, clv_make_declaration(draft, parameter, 0));
    clv_add_child(tree, helper->call, argument);
    return parameter;
}

static void draw_parameter(struct clv_draft *draft, struct helper *helper, bool is_pure)
{
    struct clv_object *own = &helper->objects[helper->object_count++];
    const struct clv_object *object = is_pure ? NULL : clv_draw_object(draft, CLV_MAY_POINT);
    clv_ref argument = object ? clv_draw_part(draft, object, 0) : 0;

    *own = (struct clv_object){ .flags = CLV_MAY_WRITE | CLV_MAY_POINT };
    if (object && CLV_DREW(draft, POINTERS) && !clv_one_in(draft, 3)) {
        own->space = CLV_DREW(draft, GENERIC) ? CLV_IN_ANY : object->space;
        own->place = clv_make(
            draft, CLV_POINTEE, draft->tree->nodes[argument].type, 0,
            add_parameter(draft, helper, "p#", clv_make_address(draft, argument, own->space)), 0);
        return;
    }
    if (!argument)
        argument = clv_draw_value(draft, clv_draw_number_type(draft), 0);
    own->place = add_parameter(draft, helper, "a#", argument);
    own->flags |= CLV_IS_UNSEEN;
}

static void draw_parameters(struct clv_draft *draft, struct helper *helper, bool is_pure)
{
    draft->here.is_in_call = true;
    helper->count =
        add_parameter(draft, helper, "n", clv_copy_node(draft->tree, draft->here.count));
    for (uint32_t left = 1 + clv_below(draft, 3); left--;)
        draw_parameter(draft, helper, is_pure);
    draft->here.is_in_call = false;
    for (size_t i = 0; i < CLV_MOST_SHARED && !is_pure && CLV_ALLOWS(draft, POINTERS); i++) {
        clv_ref array = draft->here.arrays[i],
                zero = clv_make_literal(draft->tree, draft->uint_type, 0);

        if (array)
            helper->arrays[i] =
                add_parameter(draft, helper, "shared#",
                              clv_type_at(draft->tree, array)->form == CLV_POINTER
                                  ? clv_copy_node(draft->tree, array)
                                  : clv_make_address(draft, clv_make_element(draft, array, zero),
                                                     draft->shared_spaces[i]));
    }
}

static clv_ref draw_result(struct clv_draft *draft, bool is_pure)
{
    clv_type_ref type = clv_draw_number_type(draft);
    clv_ref result;

    if (!is_pure && draft->aggregate_count)
        type = draft->aggregates[clv_below(draft, draft->aggregate_count)];
    if (draft->tree->types[type].form == CLV_ARRAY || clv_one_in(draft, 2))
        return draft->here.sum;
    result = clv_declare(draft, "result", 0, clv_draw_initialiser(draft, type, 1));
    clv_add_object(draft,
                   (struct clv_object){ .place = result, .flags = CLV_MAY_WRITE | CLV_MAY_POINT });
    return result;
}

/* Gives the call. */
static clv_ref draw_helper(struct clv_draft *draft, bool is_pure)
{
    struct clv_tree *tree = draft->tree;
    struct helper helper = { .function =
                                 clv_make(draft, CLV_FUNCTION, 0, draft->helper_count++, 0, 0) };
    struct clv_position *here = &draft->here;
    struct clv_opened opened;

    helper.call = clv_add_node(tree, CLV_CALL, 0, 0, helper.function);
    draw_parameters(draft, &helper, is_pure);
    opened = clv_open_block(draft);
    *here =
        (struct clv_position){ .block = here->block,
                               .first_object = draft->object_count,
                               .depth = 1,
                               .rounds = here->rounds * (is_pure ? 8 : 1),
                               .is_together = here->is_together && !is_pure,
                               .is_in_helper = true,
                               .is_pure = is_pure,
                               .count = helper.count,
                               .arrays = { helper.arrays[0], helper.arrays[1], helper.arrays[2] } };
    for (size_t i = opened.outer.first_object; i < opened.object_count; i++)
        if (draft->objects[i].flags & CLV_IS_EVERYWHERE)
            clv_add_object(draft, draft->objects[i]);
    clv_begin_function(draft);
    for (size_t i = 0; i < helper.object_count; i++)
        clv_add_object(draft, helper.objects[i]);
    here->result = draw_result(draft, is_pure);
    tree->nodes[helper.function].type = tree->nodes[helper.call].type =
        tree->nodes[here->result].type;
    draft->statements_left -= 2;
    clv_draw_statements(draft, 1 + clv_below(draft, 4));
    clv_output_objects(draft, opened.object_count);
    clv_add_return(draft);
    draft->object_count = opened.object_count;
    clv_add_child(tree, helper.function, clv_close_block(draft, &opened));
    clv_add_child(tree, tree->top, helper.function);
    return helper.call;
}

clv_ref clv_draw_pure_call(struct clv_draft *draft)
{
    struct clv_tree *tree = draft->tree;
    clv_ref function, call;

    if (draft->here.is_in_call || draft->here.wants_uniform || draft->here.rounds > 16)
        return 0;
    if (!draft->pure_helper_count || clv_one_in(draft, 4)) {
        if (draft->helper_count == CLV_MOST_HELPERS || draft->statements_left < 1 ||
            draft->here.is_dead)
            return 0;
        call = draw_helper(draft, true);
        draft->pure_helpers[draft->pure_helper_count++] = (clv_ref)tree->nodes[call].value;
        return call;
    }
    function = draft->pure_helpers[clv_below(draft, draft->pure_helper_count)];
    call = clv_add_node(tree, CLV_CALL, tree->nodes[function].type, 0, function);
    draft->here.is_in_call = true;
    CLV_EACH_CHILD (tree, parameter, function)
        if (tree->nodes[parameter].next)
            clv_add_child(
                tree, call,
                parameter == tree->nodes[function].first
                    ? clv_copy_node(tree, draft->here.count)
                    : clv_draw_value(draft, tree->variables[tree->nodes[parameter].value].type, 0));
    draft->here.is_in_call = false;
    return call;
}

bool clv_draw_call(struct clv_draft *draft)
{
    if (draft->helper_count == CLV_MOST_HELPERS || draft->here.is_dead || draft->here.is_pure)
        return false;
    clv_declare_object(draft, draw_helper(draft, false), 0);
    return true;
}
