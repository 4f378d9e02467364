/* What work-items do together. Between two barriers a shared array is read by all, or each
 * work-item owns one element, or all update it by one atomic operation. */
#include "families/random/generator/draft.h"

/* Permutations of the local id a, in a group of b, whose last is c. The last one divides. */
static const char *const permutations[] = { "a", "a", "- c a", "? == a c 0 + a 1", "% + a 3 b" };

static clv_ref make_slot(struct clv_draft *draft, uint32_t array, uint32_t way)
{
    return clv_make_element(draft, draft->here.arrays[array],
                            CLV_FORMULA(draft, permutations[way], draft->here.local_id,
                                        clv_make_size(draft, 0), clv_make_size(draft, -1)));
}

static uint32_t draw_permutation(struct clv_draft *draft, uint32_t first)
{
    return first +
           clv_below(draft, CLV_COUNT_OF(permutations) - first - !CLV_ALLOWS(draft, DIVISION));
}

/* False if the function has none. */
static bool draw_array(struct clv_draft *draft, uint32_t *array)
{
    uint32_t seen = 0;

    for (uint32_t i = 0; i < CLV_MOST_SHARED; i++)
        if (draft->here.arrays[i] && clv_one_in(draft, ++seen))
            *array = i;
    return seen;
}

static clv_type_ref element_type(const struct clv_draft *draft, uint32_t array)
{
    return clv_type_at(draft->tree, draft->here.arrays[array])->parts[0];
}

static clv_ref draw_any_element(struct clv_draft *draft, uint32_t array)
{
    uint32_t kind = clv_below(draft, 5);

    if (kind == 0)
        return clv_make_element(draft, draft->here.arrays[array],
                                clv_make_literal(draft->tree, draft->uint_type, 0));
    if (kind > 1 || !CLV_ALLOWS(draft, DIVISION) || !clv_has_room(draft))
        return make_slot(draft, array, draw_permutation(draft, 1));
    return clv_make_element(draft, draft->here.arrays[array],
                            CLV_FORMULA(draft, "% a b", clv_draw_value(draft, draft->uint_type, 0),
                                        clv_make_size(draft, 0)));
}

static clv_ref read_array(struct clv_draft *draft, uint32_t array)
{
    struct clv_phase *phase = &draft->phases.of[array];

    if (phase->use == CLV_OWNED)
        return make_slot(draft, array, phase->way);
    if (phase->use > CLV_READ_BY_ALL)
        return 0;
    *phase = (struct clv_phase){ CLV_READ_BY_ALL, 0 };
    return draw_any_element(draft, array);
}

clv_ref clv_draw_shared_read(struct clv_draft *draft)
{
    uint32_t array = 0;

    return !draft->here.wants_uniform && draw_array(draft, &array) ? read_array(draft, array) : 0;
}

/* Gives the work-item's element, or 0 if a barrier must come first. */
static clv_ref own_element(struct clv_draft *draft, uint32_t array)
{
    struct clv_phase *phase = &draft->phases.of[array];

    if (phase->use == CLV_UNUSED)
        *phase = (struct clv_phase){ CLV_OWNED, draw_permutation(draft, 0) };
    return phase->use == CLV_OWNED ? make_slot(draft, array, phase->way) : 0;
}

void clv_draw_shared_arrays(struct clv_draft *draft)
{
    struct clv_position *here = &draft->here;

    for (uint32_t i = 0; i < CLV_MOST_SHARED && CLV_DREW(draft, BARRIERS); i++) {
        clv_type_ref element =
            clv_one_in(draft, 2) ? draft->uint_type : clv_draw_number_type(draft);
        clv_type_ref type = clv_array_type(draft, element, 1, CLV_PER_GROUP_ITEM);

        if (i == 2 && CLV_DREW(draft, EXCHANGE) && CLV_ALLOWS(draft, POINTERS)) {
            clv_ref buffer =
                clv_make_buffer(draft, "exchange", clv_array_type(draft, element, 1, CLV_PER_ITEM),
                                CLV_IN_GLOBAL, 0);
            clv_ref first = clv_make_element(
                draft, buffer, CLV_FORMULA(draft, "- a b", here->global_id, here->local_id));

            draft->shared_spaces[i] = CLV_IN_GLOBAL;
            here->arrays[i] =
                clv_declare(draft, "ours", 0, clv_make_address(draft, first, CLV_IN_GLOBAL));
        } else if (i < 2 && CLV_DREW(draft, LOCAL) && (!i || clv_one_in(draft, 3))) {
            clv_ref value = clv_draw_value(draft, element, 1);

            draft->shared_spaces[i] = CLV_IN_LOCAL;
            here->arrays[i] = clv_declare_local(draft, "tile#", type);
            clv_add_assignment(draft, own_element(draft, i), 0, value);
        }
    }
}

void clv_join_phases(struct clv_phases *phases, const struct clv_phases *other)
{
    for (size_t i = 0; i < CLV_MOST_SHARED; i++) {
        struct clv_phase *own = &phases->of[i];

        if (own->use == CLV_UNUSED)
            *own = other->of[i];
        else if (other->of[i].use && (own->use != other->of[i].use || own->way != other->of[i].way))
            own->use = CLV_NEEDS_BARRIER;
    }
}

/* It fences what has been used, and what `spaces` has a bit for. */
static void add_barrier(struct clv_draft *draft, uint32_t spaces)
{
    for (size_t i = 0; i < CLV_MOST_SHARED; i++) {
        spaces |= draft->phases.of[i].use ? 1U << draft->shared_spaces[i] : 0;
        draft->phases.of[i] = (struct clv_phase){ 0 };
    }
    clv_add_statement(draft, CLV_BARRIER, spaces, 0, 0);
    draft->barrier_count++;
}

bool clv_draw_barrier(struct clv_draft *draft)
{
    if (draft->here.is_together)
        add_barrier(draft, 1U << (clv_one_in(draft, 3) ? CLV_IN_GLOBAL : CLV_IN_LOCAL));
    return draft->here.is_together;
}

void clv_fence_round(struct clv_draft *draft, const struct clv_phases *at_start,
                     uint32_t barriers_before)
{
    bool is_used = false;

    for (size_t i = 0; i < CLV_MOST_SHARED; i++)
        is_used |= draft->phases.of[i].use != CLV_UNUSED;
    if (is_used && draft->barrier_count != barriers_before && draft->here.is_together)
        add_barrier(draft, 0);
    clv_join_phases(&draft->phases, at_start);
}

bool clv_draw_shared_write(struct clv_draft *draft)
{
    uint32_t array = 0;
    clv_ref place = draw_array(draft, &array) ? own_element(draft, array) : 0;
    bool adds = clv_type_at(draft->tree, place)->element < CLV_HALF && !clv_one_in(draft, 3);

    if (place)
        clv_add_assignment(draft, place, adds ? CLV_OPERATION_ADD : 0,
                           clv_draw_value(draft, element_type(draft, array), clv_below(draft, 2)));
    return place;
}

static void free_array(struct clv_draft *draft, uint32_t array)
{
    if (draft->phases.of[array].use)
        add_barrier(draft, 0);
}

/* Takes another work-item's element, and perhaps passes it on. */
bool clv_draw_exchange(struct clv_draft *draft)
{
    uint32_t array = 0;
    clv_ref taken;

    if (!draft->here.is_together || !draw_array(draft, &array))
        return false;
    if (draft->phases.of[array].use != CLV_READ_BY_ALL)
        free_array(draft, array);
    clv_declare_object(draft, read_array(draft, array), 0);
    if (clv_one_in(draft, 2))
        return true;
    taken = clv_copy_node(draft->tree, draft->objects[draft->object_count - 1].place);
    free_array(draft, array);
    clv_add_assignment(draft, own_element(draft, array), 0, taken);
    return true;
}

void clv_output_shared_arrays(struct clv_draft *draft)
{
    for (uint32_t i = 0; i < CLV_MOST_SHARED; i++) {
        clv_ref element;

        if (!draft->here.arrays[i] || draft->shared_spaces[i] != CLV_IN_LOCAL)
            continue;
        if (draft->phases.of[i].use > CLV_OWNED && draft->here.is_together)
            free_array(draft, i);
        element = draft->phases.of[i].use <= CLV_READ_BY_ALL ? make_slot(draft, i, 0)
                                                             : read_array(draft, i);
        if (element)
            clv_output_value(draft, element);
    }
}

/* One round of a tree reduction, or of a scan, whose partners are `stride` apart. */
static void add_round(struct clv_draft *draft, uint32_t array, clv_ref stride, bool scans)
{
    const clv_ref operands[] = { draft->here.local_id, stride, clv_make_size(draft, 0) };
    uint32_t fence = 1U << draft->shared_spaces[array];
    uint32_t operation = clv_one_in(draft, 2) ? CLV_OPERATION_ADD : CLV_OPERATION_XOR;
    clv_ref partner =
        clv_make_element(draft, draft->here.arrays[array],
                         clv_make_formula(draft, scans ? "? >= a b - a b a" : "+ a b", operands));
    struct clv_opened opened;

    if (scans) {
        partner = clv_declare(draft, "v#", 0, partner);
        add_barrier(draft, fence);
    }
    opened = clv_open_block(draft);
    clv_add_assignment(draft, make_slot(draft, array, 0), operation, partner);
    clv_add_statement(
        draft, CLV_IF, 0,
        clv_make_formula(draft, scans ? ">= a b" : "&& == & a - * 2 b 1 0 < + a b c", operands),
        clv_close_block(draft, &opened));
    add_barrier(draft, fence);
}

/* Every work-item reads the whole tile. */
static void add_tile_loop(struct clv_draft *draft, uint32_t array)
{
    clv_ref counter;
    const struct clv_opened opened =
        clv_open_loop(draft, clv_make_size(draft, 0), clv_group_items(draft->tree), &counter);

    draft->phases.of[array].use = CLV_READ_BY_ALL;
    clv_output_value(draft, clv_make_element(draft, draft->here.arrays[array], counter));
    clv_close_block(draft, &opened);
}

bool clv_draw_pattern(struct clv_draft *draft)
{
    struct clv_tree *tree = draft->tree;
    uint32_t array = 0, kind = clv_below(draft, 3);
    struct clv_opened opened;
    clv_ref stride, loop;

    if (!draft->here.is_together || draft->here.rounds > 8 || !CLV_ALLOWS(draft, FOR) ||
        !CLV_ALLOWS(draft, IF) || !draw_array(draft, &array))
        return false;
    draft->statements_left -= 2;
    free_array(draft, array);
    if (kind == 0 || tree->types[element_type(draft, array)].element >= CLV_HALF) {
        add_tile_loop(draft, array);
        return true;
    }
    stride = clv_make_variable(draft, "stride#", draft->uint_type, CLV_IN_PRIVATE, 0);
    loop = clv_add_for(draft, stride, clv_make_literal(tree, draft->uint_type, 1),
                       CLV_FORMULA(draft, "< a b", stride, clv_make_size(draft, 0)),
                       CLV_OPERATION_MULTIPLY, clv_make_literal(tree, draft->uint_type, 2));
    opened = clv_open_block(draft);
    add_round(draft, array, stride, kind == 1);
    clv_add_child(tree, loop, clv_close_block(draft, &opened));
    clv_declare_object(draft, read_array(draft, array), 0);
    return true;
}

bool clv_draw_collective(struct clv_draft *draft)
{
    uint32_t number = clv_below(draft, CLV_COLLECTIVE_COUNT);
    const struct clv_collective_row *row = &clv_collective_rows[number];
    bool is_truth = clv_integer_rows[row->operation].traits & CLV_TRAIT_TRUTH;
    bool is_signed = is_truth || (row->operation != CLV_OPERATION_ADD && clv_one_in(draft, 2));
    uint32_t size = !is_truth && CLV_DREW(draft, LONG) && clv_one_in(draft, 3) ? 8 : 4;
    clv_type_ref type = clv_number_type(draft->tree, clv_integer_type(size, is_signed), 1);
    clv_ref operand;

    if (!draft->here.is_together)
        return false;
    operand = is_truth ? clv_draw_condition(draft, 0) : clv_draw_value(draft, type, 1);
    clv_declare_object(draft, clv_make(draft, CLV_COLLECTIVE, type, number, operand, 0),
                       row->span == CLV_WHOLE_GROUP || row->span == CLV_LAST_ITEM ? CLV_IS_UNIFORM
                                                                                  : 0);
    return true;
}

static bool add_to_bins(struct clv_draft *draft, bool is_by_sub_group)
{
    enum { BINS = 4 };
    static const uint32_t operations[] = { CLV_OPERATION_ADD, CLV_OPERATION_ADD, CLV_OPERATION_MAX,
                                           CLV_OPERATION_MIN };
    clv_ref index, node;

    if (draft->here.is_in_helper)
        return false;
    if (!draft->bins) {
        draft->bins =
            clv_make_buffer(draft, "bins", clv_array_type(draft, draft->uint_type, BINS, CLV_FIXED),
                            CLV_IN_GLOBAL, 0);
        draft->bins_operation = CLV_ONE_OF(draft, operations);
    }
    if (!draft->bins)
        return false;
    index = is_by_sub_group
                ? clv_make_literal(draft->tree, draft->uint_type, clv_below(draft, BINS))
                : CLV_FORMULA(draft, "& a 3", clv_draw_value(draft, draft->uint_type, 0));
    node = clv_add_statement(draft, CLV_ATOMIC, draft->bins_operation,
                             clv_make_element(draft, draft->bins, index),
                             clv_draw_value(draft, draft->uint_type, 1));
    draft->tree->nodes[node].value = is_by_sub_group;
    return true;
}

bool clv_draw_sub_group(struct clv_draft *draft)
{
    uint32_t row = clv_below(draft, CLV_SUB_GROUP_COUNT + 2);
    clv_ref operand;

    if (!draft->here.is_together)
        return false;
    if (row >= CLV_SUB_GROUP_COUNT)
        return CLV_ALLOWS(draft, ATOMICS) && CLV_ALLOWS(draft, IF) && add_to_bins(draft, true);
    operand = row == CLV_SUB_GROUP_COUNT - 1 ? clv_draw_uniform_value(draft, draft->uint_type)
                                             : clv_draw_value(draft, draft->uint_type, 0);
    clv_declare_object(draft, clv_make(draft, CLV_SUB_GROUP, draft->uint_type, row, operand, 0), 0);
    return true;
}

bool clv_draw_atomic(struct clv_draft *draft)
{
    static const uint32_t operations[] = { CLV_OPERATION_ADD, CLV_OPERATION_SUBTRACT,
                                           CLV_OPERATION_XOR, CLV_OPERATION_OR,
                                           CLV_OPERATION_AND, CLV_OPERATION_MIN,
                                           CLV_OPERATION_MAX };
    uint32_t array = 0;
    struct clv_phase *phase;
    clv_ref place;

    if (!draw_array(draft, &array) || element_type(draft, array) != draft->uint_type ||
        clv_one_in(draft, 3))
        return add_to_bins(draft, false);
    phase = &draft->phases.of[array];
    if (phase->use != CLV_UPDATED && draft->here.is_together)
        free_array(draft, array);
    if (phase->use == CLV_UNUSED)
        *phase = (struct clv_phase){ CLV_UPDATED, CLV_ONE_OF(draft, operations) };
    if (phase->use != CLV_UPDATED)
        return false;
    place = draw_any_element(draft, array);
    clv_add_statement(draft, CLV_ATOMIC, phase->way, place,
                      clv_draw_value(draft, draft->uint_type, 1));
    return true;
}
