/* Statements, for the work-items of a mask. */
#include "families/random/interpreter/machine.h"

#include <stdlib.h>
#include <string.h>

enum { DEFAULT_MOST_STEPS = 1 << 26 };

/* The work-items that have left the innermost loop or switch, and the innermost loop's round. */
struct jumps {
    uint64_t broke, continued;
};

/* Sets the work-item in hand to each of the mask's in turn. */
#define EACH_ITEM(machine, mask)                                                                   \
    for (uint64_t rest = (mask); rest && !(machine)->has_stopped &&                                \
                                 ((machine)->item = (uint32_t)__builtin_ctzll(rest), true);        \
         rest &= rest - 1)

static uint64_t execute(struct clv_machine *machine, clv_ref ref, uint64_t mask,
                        struct jumps *jumps, clv_ref helper);

static void require_whole_group(struct clv_machine *machine, uint64_t mask)
{
    if (mask != clv_low_bits(clv_group_items(machine->tree)) || machine->is_split)
        clv_stop_machine(machine, "a barrier or a group function that only some work-items reach");
}

static uint32_t address_of(const struct clv_machine *machine, clv_ref declaration)
{
    clv_variable_ref variable = (clv_variable_ref)machine->tree->nodes[declaration].value;

    return clv_place_at(machine, machine->run->addresses[variable], 0).address;
}

void clv_make_call(struct clv_machine *machine, clv_ref call, uint64_t mask)
{
    const struct clv_tree *tree = machine->tree;
    clv_ref helper = (clv_ref)tree->nodes[call].value, parameter = tree->nodes[helper].first;
    uint32_t item = machine->item;

    CLV_EACH_CHILD (tree, argument, call) {
        EACH_ITEM (machine, mask)
            clv_initialise_object(machine, address_of(machine, parameter), argument);
        parameter = tree->nodes[parameter].next;
    }
    execute(machine, parameter, mask, &(struct jumps){ 0 }, helper);
    machine->item = item;
}

static uint64_t identity_of(const struct clv_collective_row *row, const struct clv_type_info *type)
{
    return row->operation == CLV_OPERATION_MIN   ? clv_largest_integer(type)
           : row->operation == CLV_OPERATION_MAX ? clv_most_negative(type)
                                                 : row->operation == CLV_OPERATION_LOGICAL_AND;
}

/* Gives each work-item's result. Only unsigned numbers are added, so the order does not matter. */
static void run_group_function(struct clv_machine *machine, clv_ref ref, uint64_t mask,
                               uint64_t *results)
{
    const struct clv_node *node = &machine->tree->nodes[ref];
    const struct clv_tree_type *type = clv_type_at(machine->tree, ref);
    const struct clv_collective_row *row = &clv_collective_rows[node->form];
    uint32_t count = clv_group_items(machine->tree);
    struct clv_value pair[2] = { { { identity_of(row, clv_type_info(type->element)) } } };

    require_whole_group(machine, mask);
    EACH_ITEM (machine, mask) {
        uint64_t before = pair[0].lanes[0];

        clv_evaluate(machine, node->first, &pair[1]);
        if (node->kind == CLV_SUB_GROUP || row->span == CLV_LAST_ITEM)
            pair[0] = pair[1];
        else
            clv_operate(type, row->operation, false, pair, pair);
        if (node->kind == CLV_SUB_GROUP && node->form == CLV_SUB_GROUP_COUNT - 1 && machine->item &&
            before != pair[0].lanes[0])
            clv_stop_machine(machine, "a result that depends on the sub-groups");
        results[machine->item] = node->kind == CLV_COLLECTIVE && row->span == CLV_BEFORE_ITSELF
                                     ? before
                                     : pair[0].lanes[0];
    }
    if (node->kind == CLV_COLLECTIVE &&
        (row->span == CLV_WHOLE_GROUP || row->span == CLV_LAST_ITEM))
        for (uint32_t item = 0; item < count; item++)
            results[item] = pair[0].lanes[0];
}

/* For clv_measure_shares(). */
static void spoil(const struct clv_machine *machine, clv_ref statement,
                  const struct clv_tree_type *type, struct clv_value *value)
{
    for (uint32_t lane = 0; statement == machine->run->spoilt && lane < type->width; lane++)
        value->lanes[lane] ^= type->element >= CLV_HALF
                                  ? clv_top_bit(clv_type_info(type->element))
                                  : clv_all_bits(clv_type_info(type->element));
}

/* A call or a group function that is a declaration's whole value is made by all together. */
static void declare(struct clv_machine *machine, clv_ref ref, uint64_t mask)
{
    const struct clv_tree *tree = machine->tree;
    const struct clv_variable *variable = &tree->variables[tree->nodes[ref].value];
    clv_ref source = tree->nodes[ref].first;
    enum clv_node_kind kind = tree->nodes[source].kind;
    bool is_together = kind == CLV_COLLECTIVE || kind == CLV_SUB_GROUP;
    uint64_t results[CLV_MOST_IN_GROUP] = { 0 };
    struct clv_value value;

    if (kind == CLV_CALL)
        clv_make_call(machine, source, mask);
    if (is_together)
        run_group_function(machine, source, mask, results);
    EACH_ITEM (machine, mask) {
        uint32_t address = address_of(machine, ref);

        value.lanes[0] = results[machine->item];
        memset(machine->is_set + address, 0, machine->sizes[variable->type]);
        if (kind == CLV_CALL)
            clv_copy_object(machine, address, clv_locate(machine, source).address, variable->type);
        else if (is_together)
            clv_store_value(machine, address, variable->type, CLV_WRITES, &value);
        else if (source)
            clv_initialise_object(machine, address, source);
        if (ref == machine->run->spoilt) {
            clv_load_value(machine, address, variable->type, CLV_READS, &value);
            spoil(machine, ref, &tree->types[variable->type], &value);
            clv_store_value(machine, address, variable->type, CLV_WRITES, &value);
        }
    }
}

/* An assignment to some lanes may read and write the whole vector. */
static void assign(struct clv_machine *machine, clv_ref ref)
{
    const struct clv_tree *tree = machine->tree;
    const struct clv_node *node = &tree->nodes[ref], *target = &tree->nodes[node->first];
    const struct clv_tree_type *type = &tree->types[target->type];
    bool is_swizzle = target->kind == CLV_SWIZZLE, is_atomic = node->kind == CLV_ATOMIC;
    clv_ref whole = is_swizzle ? target->first : node->first;
    uint32_t address = clv_locate(machine, whole).address;
    uint64_t lanes = is_swizzle ? target->value : UINT64_C(0xfedcba9876543210);
    struct clv_value stored = { { 0 } }, operands[2];

    if (type->form != CLV_NUMBER) {
        clv_initialise_object(machine, address, target->next);
        return;
    }
    if (node->form || is_swizzle)
        clv_load_value(machine, address, tree->nodes[whole].type,
                       is_atomic ? node->form : CLV_READS, &stored);
    for (uint32_t lane = 0; lane < type->width; lane++)
        operands[0].lanes[lane] = stored.lanes[lanes >> 4 * lane & 15];
    if (target->next)
        clv_evaluate(machine, target->next, &operands[node->form != 0]);
    if (node->form && !clv_operate(type, node->form, !is_atomic, operands, operands))
        clv_find_undefined(machine, ref, "an overflow, or an operand outside its domain");
    spoil(machine, ref, type, operands);
    for (uint32_t lane = 0; lane < type->width; lane++)
        stored.lanes[lanes >> 4 * lane & 15] = operands[0].lanes[lane];
    clv_store_value(machine, address, tree->nodes[whole].type, is_atomic ? node->form : CLV_WRITES,
                    &stored);
}

/* One work-item of each sub-group makes the call for all, so they must share the place. */
static void require_one_place(struct clv_machine *machine, clv_ref place, uint64_t mask)
{
    uint32_t first = 0;

    require_whole_group(machine, mask);
    EACH_ITEM (machine, mask) {
        uint32_t address = clv_locate(machine, place).address;

        first = machine->item ? first : address;
        if (address != first)
            clv_stop_machine(machine, "a result that depends on the sub-groups");
    }
}

/* The work-items for which it is `wanted`, or else not. */
static uint64_t test(struct clv_machine *machine, clv_ref condition, uint64_t mask, uint64_t wanted)
{
    uint64_t equal = 0;
    struct clv_value value;

    EACH_ITEM (machine, mask) {
        clv_evaluate(machine, condition, &value);
        equal |= (uint64_t)(value.lanes[0] == wanted) << machine->item;
    }
    return equal;
}

static uint64_t run_loop(struct clv_machine *machine, clv_ref ref, uint64_t mask, clv_ref helper)
{
    const struct clv_tree *tree = machine->tree;
    bool is_for = tree->nodes[ref].kind == CLV_FOR;
    clv_ref condition = clv_child(tree, ref, is_for), block = clv_last_child(tree, ref);
    struct jumps jumps = { 0 };

    if (is_for)
        execute(machine, tree->nodes[ref].first, mask, &jumps, helper);
    for (bool tests = tree->nodes[ref].kind != CLV_DO; mask && !machine->has_stopped;
         tests = true) {
        uint64_t done = tests ? test(machine, condition, mask, 0) : 0;

        jumps.broke |= done;
        jumps.continued = 0;
        mask = execute(machine, block, mask & ~done, &jumps, helper);
        mask |= jumps.continued;
        if (is_for)
            execute(machine, tree->nodes[condition].next, mask, &jumps, helper);
    }
    return jumps.broke;
}

static uint64_t run_switch(struct clv_machine *machine, clv_ref ref, uint64_t mask,
                           struct jumps *outer, clv_ref helper)
{
    const struct clv_tree *tree = machine->tree;
    clv_ref selector = tree->nodes[ref].first, cases = tree->nodes[selector].next;
    uint64_t entering[CLV_MOST_CASES] = { 0 }, *next = entering, running = 0;
    struct jumps jumps = { 0 };
    bool was_split = machine->is_split;

    CLV_EACH_CHILD (tree, label, cases) {
        *next =
            tree->nodes[label].form ? 0 : test(machine, selector, mask, tree->nodes[label].value);
        mask &= ~*next++;
    }
    next = entering;
    CLV_EACH_CHILD (tree, label, cases) {
        uint64_t joining = tree->nodes[label].form ? mask : *next;

        next++;
        mask &= ~joining;
        /* Those that came by another label have not entered the same conditional. */
        machine->is_split |= running && joining;
        running = execute(machine, tree->nodes[label].first, running | joining, &jumps, helper);
    }
    machine->is_split = was_split;
    outer->continued |= jumps.continued;
    return running | mask | jumps.broke;
}

static void run_simple(struct clv_machine *machine, clv_ref ref, uint64_t mask, clv_ref helper)
{
    const struct clv_node *node = &machine->tree->nodes[ref];

    switch (node->kind) {
    case CLV_DECLARATION:
        declare(machine, ref, mask);
        break;
    case CLV_BARRIER:
        require_whole_group(machine, mask);
        for (uint32_t space = CLV_IN_LOCAL; space <= CLV_IN_GLOBAL; space++)
            machine->times[space] += node->form >> space & 1U;
        break;
    case CLV_RETURN:
        EACH_ITEM (machine, node->first ? mask : 0)
            clv_initialise_object(
                machine,
                clv_place_at(machine, machine->results[machine->tree->nodes[helper].form], 0)
                    .address,
                node->first);
        break;
    default:
        if (node->kind == CLV_ATOMIC && node->value)
            require_one_place(machine, node->first, mask);
        EACH_ITEM (machine, mask)
            assign(machine, ref);
    }
}

/* Gives the work-items that go on to the next statement. */
static uint64_t execute(struct clv_machine *machine, clv_ref ref, uint64_t mask,
                        struct jumps *jumps, clv_ref helper)
{
    const struct clv_tree *tree = machine->tree;
    const struct clv_node *node = &tree->nodes[ref];
    struct clv_interpretation *run = machine->run;
    uint64_t others;

    if (++run->steps > (run->most_steps ? run->most_steps : DEFAULT_MOST_STEPS))
        clv_stop_machine(machine, "too much work, as in a loop that never ends");
    if (!mask || !ref || machine->has_stopped)
        return mask;
    run->marks[ref] |= CLV_HAS_RUN;
    switch (node->kind) {
    case CLV_BLOCK:
        CLV_EACH_CHILD (tree, child, ref)
            mask = execute(machine, child, mask, jumps, helper);
        return mask;
    case CLV_IF:
        others = test(machine, node->first, mask, 0);
        mask = execute(machine, clv_child(tree, ref, 1), mask & ~others, jumps, helper);
        return mask | execute(machine, clv_child(tree, ref, 2), others, jumps, helper);
    case CLV_FOR:
    case CLV_WHILE:
    case CLV_DO:
        return run_loop(machine, ref, mask, helper);
    case CLV_SWITCH:
        return run_switch(machine, ref, mask, jumps, helper);
    case CLV_BREAK:
    case CLV_CONTINUE:
        *(node->kind == CLV_BREAK ? &jumps->broke : &jumps->continued) |= mask;
        return 0;
    default:
        run_simple(machine, ref, mask, helper);
        return node->kind == CLV_RETURN ? 0 : mask;
    }
}

static void run_group(struct clv_machine *machine)
{
    const struct clv_tree *tree = machine->tree;
    uint64_t all = clv_low_bits(clv_group_items(tree));

    machine->times[CLV_IN_LOCAL]++;
    machine->times[CLV_IN_GLOBAL]++;
    memset(machine->is_set + machine->local_start, 0,
           machine->run->local_size + (size_t)machine->private_size * clv_group_items(tree));
    for (clv_variable_ref ref = 1; ref <= tree->variable_count; ref++) {
        const struct clv_variable *variable = &tree->variables[ref];

        if (variable->flags & CLV_IS_ARGUMENT && variable->space == CLV_IN_PRIVATE)
            EACH_ITEM (machine, all)
                clv_store_value(
                    machine, clv_place_at(machine, machine->run->addresses[ref], 0).address,
                    variable->type, CLV_WRITES, &(struct clv_value){ { variable->value } });
    }
    execute(machine, tree->kernel, all, &(struct jumps){ 0 }, 0);
}

clv_status clv_interpret(const struct clv_tree *tree, struct clv_interpretation *run)
{
    struct clv_machine machine = { .tree = tree, .run = run };

    run->steps = 0;
    run->is_repairable = false;
    memset(run->marks, 0, sizeof run->marks);
    clv_find_usage(tree, &run->usage);
    run->fault = run->usage.is_well_formed ? NULL : "a program that is not well formed";
    if (run->fault)
        return CLV_OK;
    CLV_TRY(clv_lay_out_memory(&machine));
    CLV_EACH_CHILD (tree, child, tree->top)
        if (tree->nodes[child].kind == CLV_DECLARATION)
            declare(&machine, child, 1);
    for (; machine.group < clv_group_count(tree); machine.group++)
        run_group(&machine);
    return CLV_OK;
}

void clv_interpretation_free(struct clv_interpretation *run)
{
    free(run->memory);
    run->memory = NULL;
}
