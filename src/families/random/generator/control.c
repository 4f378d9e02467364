/* Branches, loops and jumps. Every loop has a counter that only its heading changes. */
#include "families/random/generator/draft.h"

enum { MOST_ROUNDS = 120 };

static clv_ref make_uint(struct clv_draft *draft, uint64_t value)
{
    return clv_make_literal(draft->tree, draft->uint_type, value);
}

/* Whether the whole group is to take a branch or a loop as one. */
static bool draw_togetherness(struct clv_draft *draft)
{
    bool has_use =
        draft->features & (CLV_HAS(BARRIERS) | CLV_HAS(COLLECTIVES) | CLV_HAS(SUB_GROUPS));

    return clv_one_in(draft, has_use && draft->here.is_together ? 2 : 5);
}

/* Mostly true, so that its block runs. */
static clv_ref draw_uniform_condition(struct clv_draft *draft)
{
    clv_ref condition;

    if (!clv_one_in(draft, 4))
        return CLV_FORMULA(draft, "> a b", draft->here.count,
                           make_uint(draft, clv_below(draft, draft->count)));
    draft->here.wants_uniform = true;
    condition = clv_draw_condition(draft, 1);
    draft->here.wants_uniform = false;
    return condition;
}

static clv_ref draw_false_condition(struct clv_draft *draft)
{
    static const char *const formulas[] = { "> a b", "== a 0", "== a b", "== + a c 0" };
    const char *formula = CLV_ONE_OF(draft, formulas);

    return CLV_FORMULA(draft, formula, draft->here.count,
                       make_uint(draft, draft->count + 1 + clv_below(draft, 50)),
                       draft->here.local_id);
}

static clv_ref draw_block(struct clv_draft *draft, bool is_uniform)
{
    const struct clv_opened opened = clv_open_block(draft);

    draft->here.is_together &= is_uniform;
    clv_draw_statements(draft, 1 + clv_below(draft, 3));
    return clv_close_block(draft, &opened);
}

bool clv_draw_if(struct clv_draft *draft)
{
    bool is_uniform = draw_togetherness(draft);
    clv_ref condition = is_uniform ? draw_uniform_condition(draft) : clv_draw_condition(draft, 1);
    struct clv_phases other = draft->phases;
    clv_ref node = clv_add_statement(draft, CLV_IF, 0, condition, draw_block(draft, is_uniform));

    clv_join_phases(&draft->phases, &other);
    other = draft->phases;
    if (clv_one_in(draft, is_uniform ? 6 : 3))
        clv_add_child(draft->tree, node, draw_block(draft, is_uniform));
    clv_join_phases(&draft->phases, &other);
    return true;
}

/* Anything may stand here, a barrier in divergent code too. */
bool clv_draw_dead_code(struct clv_draft *draft)
{
    const struct clv_phases phases = draft->phases;
    struct clv_opened opened;
    clv_ref condition;

    if (draft->here.is_dead || !CLV_ALLOWS(draft, IF))
        return false;
    condition = draw_false_condition(draft);
    opened = clv_open_block(draft);
    draft->here.is_dead = draft->here.is_together = true;
    if (!CLV_DREW(draft, BARRIERS) || clv_one_in(draft, 2) || !clv_draw_barrier(draft))
        clv_draw_statements(draft, 1);
    clv_add_statement(draft, CLV_IF, 0, condition, clv_close_block(draft, &opened));
    draft->phases = phases;
    return true;
}

struct trips {
    clv_ref count;
    uint32_t most;
    bool is_uniform;
};

/* `count` is 0 if the loops around it leave no time for another. */
static struct trips draw_trips(struct clv_draft *draft)
{
    uint32_t items = clv_group_items(draft->tree), most = 2 + clv_below(draft, 4);
    struct trips trips = { .is_uniform = draw_togetherness(draft) || clv_one_in(draft, 3) };
    bool is_plain = clv_one_in(draft, 2);

    if (trips.is_uniform) {
        trips.most = is_plain ? most : draft->count;
        trips.count = is_plain ? make_uint(draft, most) : draft->here.count;
    } else if (is_plain && items <= 8) {
        trips.most = items;
        trips.count = CLV_FORMULA(draft, "+ a 1", draft->here.local_id);
    } else {
        trips.most = 4;
        trips.count = CLV_FORMULA(draft, most % 2 ? "+ & a 3 1" : "& a 3",
                                  is_plain ? draft->here.local_id
                                           : clv_draw_value(draft, draft->uint_type, 0));
    }
    trips.count = draft->here.rounds * trips.most > MOST_ROUNDS ? 0 : trips.count;
    return trips;
}

/* `first`, unless it is 0, is the block's first statement. */
static clv_ref draw_loop_block(struct clv_draft *draft, const struct trips *trips, clv_ref counter,
                               uint32_t bound, clv_ref first)
{
    const struct clv_phases phases = draft->phases;
    const uint32_t barriers = draft->barrier_count;
    const struct clv_opened opened = clv_open_block(draft);
    struct clv_position *here = &draft->here;
    /* Jumps from a loop part the group. */
    bool may_jump = CLV_DREW(draft, JUMPS) && !draw_togetherness(draft);

    clv_add_child(draft->tree, here->block, first);
    here->rounds *= trips->most;
    here->is_together &= trips->is_uniform && !may_jump;
    here->is_in_loop = !here->is_together;
    clv_add_object(draft, (struct clv_object){ .place = counter,
                                               .bound = bound,
                                               .flags = trips->is_uniform ? CLV_IS_UNIFORM : 0 });
    clv_draw_statements(draft, 1 + clv_below(draft, 4));
    clv_fence_round(draft, &phases, barriers);
    return clv_close_block(draft, &opened);
}

static clv_ref make_step(struct clv_draft *draft, clv_ref counter, uint32_t operation,
                         clv_ref value)
{
    return clv_make(draft, CLV_ASSIGNMENT, 0, operation, clv_copy_node(draft->tree, counter),
                    value);
}

clv_ref clv_add_for(struct clv_draft *draft, clv_ref counter, clv_ref start, clv_ref condition,
                    uint32_t operation, clv_ref step)
{
    clv_ref loop = clv_add_statement(draft, CLV_FOR, 0, clv_make_declaration(draft, counter, start),
                                     condition);

    return clv_add_child(draft->tree, loop, make_step(draft, counter, operation, step));
}

struct clv_opened clv_open_loop(struct clv_draft *draft, clv_ref end, uint32_t bound,
                                clv_ref *counter)
{
    struct clv_opened opened;
    clv_ref loop;

    *counter = clv_make_variable(draft, "i#", draft->uint_type, CLV_IN_PRIVATE, 0);
    loop = clv_add_for(draft, *counter, make_uint(draft, 0),
                       CLV_FORMULA(draft, "< a b", *counter, end), CLV_OPERATION_INCREMENT, 0);
    opened = clv_open_block(draft);
    clv_add_child(draft->tree, loop, draft->here.block);
    draft->here.rounds *= bound;
    draft->here.is_in_loop = false;
    clv_add_object(draft, (struct clv_object){ .place = *counter, .bound = bound });
    return opened;
}

bool clv_draw_for(struct clv_draft *draft)
{
    static const struct {
        const char *start, *condition; /* of the counter a and the count b */
        uint32_t operation, step;
    } headings[] = {
        { "0", "< a b", CLV_OPERATION_INCREMENT, 0 },
        { "0", "< a b", CLV_OPERATION_INCREMENT, 0 },
        { "1", "<= a b", CLV_OPERATION_INCREMENT, 0 },
        { "b", "> a 0", CLV_OPERATION_DECREMENT, 0 },
        { "0", "<= a b", CLV_OPERATION_ADD, 2 },
        { "1", "<= a b", CLV_OPERATION_MULTIPLY, 2 },
        { "b", "!= a 0", CLV_OPERATION_SHIFT_RIGHT, 1 },
    };
    const struct trips trips = draw_trips(draft);
    uint32_t row = clv_below(draft, CLV_COUNT_OF(headings));
    clv_type_ref type = clv_one_in(draft, 2) ? draft->int_type : draft->uint_type;
    clv_ref operands[2], loop;

    if (!trips.count)
        return false;
    operands[0] = clv_make_variable(draft, "i#", type, CLV_IN_PRIVATE, 0);
    operands[1] = draft->tree->nodes[trips.count].kind == CLV_LITERAL
                      ? clv_make_literal(draft->tree, type, trips.most)
                      : clv_make_cast(draft, clv_copy_node(draft->tree, trips.count), type);
    loop = clv_add_for(
        draft, operands[0], clv_make_formula(draft, headings[row].start, operands),
        clv_make_formula(draft, headings[row].condition, operands), headings[row].operation,
        headings[row].step ? clv_make_literal(draft->tree, type, headings[row].step) : 0);
    clv_add_child(draft->tree, loop,
                  draw_loop_block(draft, &trips, operands[0], trips.most + (row > 1), 0));
    return true;
}

/* The counter falls first, so that `continue` cannot skip that. */
static bool draw_counted_loop(struct clv_draft *draft, enum clv_node_kind kind)
{
    struct trips trips = draw_trips(draft);
    clv_ref counter, condition;

    if (!trips.count)
        return false;
    counter = clv_declare(
        draft, "left#", 0,
        CLV_FORMULA(draft, kind == CLV_DO && !trips.is_uniform ? "+ a 1" : "a", trips.count));
    condition = CLV_FORMULA(draft, "> a 0", counter);
    if (!trips.is_uniform && clv_one_in(draft, 3))
        condition = CLV_FORMULA(draft, "&& a b", condition, clv_draw_condition(draft, 0));
    clv_add_statement(draft, kind, 0, condition,
                      draw_loop_block(draft, &trips, counter, trips.most + 1,
                                      make_step(draft, counter, CLV_OPERATION_DECREMENT, 0)));
    return true;
}

bool clv_draw_while(struct clv_draft *draft)
{
    return draw_counted_loop(draft, CLV_WHILE);
}

bool clv_draw_do(struct clv_draft *draft)
{
    return draw_counted_loop(draft, CLV_DO);
}

/* Straight code over the work-item's part of an array, as vectorisers like it. */
bool clv_draw_array_loop(struct clv_draft *draft)
{
    const struct clv_object *row = NULL;
    struct clv_opened opened;
    clv_ref counter, end, element;

    for (size_t i = draft->here.first_object; i < draft->object_count; i++)
        if (draft->objects[i].length > 1 && (!row || clv_one_in(draft, 2)))
            row = &draft->objects[i];
    if (!row || draft->here.rounds * row->length > MOST_ROUNDS)
        return false;
    end = clv_one_in(draft, 2) || row->length < draft->count
              ? make_uint(draft, row->length)
              : CLV_FORMULA(draft, "+ a b", draft->here.count,
                            make_uint(draft, row->length - draft->count));
    opened = clv_open_loop(draft, end, row->length, &counter);
    element =
        clv_make_element(draft, row->place, CLV_FORMULA(draft, "+ a b", row->offset, counter));
    if (row->flags & CLV_MAY_WRITE)
        clv_add_assignment(draft, element, 0,
                           clv_draw_value(draft, draft->tree->nodes[element].type, draft->effort));
    else
        clv_add_object(draft,
                       (struct clv_object){ .place = element,
                                            .flags = clv_one_in(draft, 2) ? CLV_IS_UNSEEN : 0 });
    clv_draw_assignment(draft);
    clv_close_block(draft, &opened);
    return true;
}

/* Past 16 bits of rounds, for one work-item alone so that it stays quick to interpret. */
bool clv_draw_long_loop(struct clv_draft *draft)
{
    struct clv_tree *tree = draft->tree;
    struct clv_opened opened;
    clv_ref rounds, counter, loop;

    if (draft->has_long_loop || draft->here.depth || draft->here.is_in_helper ||
        !CLV_ALLOWS(draft, FOR))
        return false;
    draft->has_long_loop = true;
    rounds = clv_make_variable(draft, "rounds", draft->uint_type, CLV_IN_PRIVATE, CLV_IS_ARGUMENT);
    tree->variables[tree->nodes[rounds].value].value = 66000 + clv_below(draft, 8000);
    opened = clv_open_loop(
        draft, CLV_FORMULA(draft, "? == a 0 b c", draft->here.global_id, rounds, draft->here.count),
        UINT16_MAX, &counter);
    clv_output_value(draft, counter);
    clv_close_block(draft, &opened);
    loop = clv_last_child(tree, draft->here.block);
    tree->nodes[loop].form = 1;
    return true;
}

bool clv_draw_switch(struct clv_draft *draft)
{
    struct clv_tree *tree = draft->tree;
    bool is_uniform = draw_togetherness(draft) && clv_one_in(draft, 2);
    uint32_t count = 2 + clv_below(draft, 3), first = clv_below(draft, 4);
    uint32_t fallback = clv_below(draft, count + 1), step = clv_one_in(draft, 3) ? 3 : 1;
    clv_ref value = is_uniform             ? clv_draw_uniform_value(draft, draft->uint_type)
                    : clv_one_in(draft, 2) ? draft->here.local_id
                                           : clv_draw_value(draft, draft->uint_type, 1);
    clv_ref cases = clv_make(draft, CLV_BLOCK, 0, 0, 0, 0);

    clv_add_statement(draft, CLV_SWITCH, 0, CLV_FORMULA(draft, "& a 3", value), cases);
    for (uint32_t i = 0; i < count; i++) {
        const struct clv_phases phases = draft->phases;
        clv_ref block = draw_block(draft, is_uniform);

        if (!clv_one_in(draft, 3))
            clv_add_child(tree, block, clv_make(draft, CLV_BREAK, 0, 0, 0, 0));
        clv_add_child(
            tree, cases,
            clv_add_child(tree,
                          clv_add_node(tree, CLV_CASE, 0, i == fallback, (first + i * step) % 4),
                          block));
        clv_join_phases(&draft->phases, &phases);
    }
    return true;
}

bool clv_draw_jump(struct clv_draft *draft)
{
    clv_ref condition, jump;

    if (!draft->here.is_in_loop || !CLV_ALLOWS(draft, IF))
        return false;
    condition = clv_draw_condition(draft, 1);
    jump = clv_make(draft, clv_one_in(draft, 2) ? CLV_BREAK : CLV_CONTINUE, 0, 0, 0, 0);
    clv_add_statement(draft, CLV_IF, 0, condition, clv_make(draft, CLV_BLOCK, 0, 0, jump, 0));
    return true;
}

/* Work-items that have left can reach no barrier, so where there are any, it comes late or is never
 * taken. */
bool clv_draw_return(struct clv_draft *draft)
{
    bool needs_group =
        draft->features & (CLV_HAS(BARRIERS) | CLV_HAS(COLLECTIVES) | CLV_HAS(SUB_GROUPS));
    bool is_last = !draft->here.depth && draft->statements_left < 4;
    bool is_taken =
        (!needs_group || is_last) && (draft->statements_left < 10 || draft->here.is_in_helper);
    struct clv_opened opened;
    clv_ref condition;

    if (!CLV_ALLOWS(draft, IF))
        return false;
    condition = is_taken ? clv_draw_condition(draft, 0) : draw_false_condition(draft);
    if (is_taken) /* so that some go on */
        condition = CLV_FORMULA(draft, "&& b != a 0", draft->here.local_id, condition);
    opened = clv_open_block(draft);
    clv_add_return(draft);
    clv_add_statement(draft, CLV_IF, 0, condition, clv_close_block(draft, &opened));
    draft->here.is_together &= !is_taken;
    return true;
}
