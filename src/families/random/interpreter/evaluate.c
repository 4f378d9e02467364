/* Expressions, for one work-item. None has a side effect. */
#include "families/random/interpreter/machine.h"

#include <string.h>

enum { ADDRESS_BITS = 21 };

void clv_find_undefined(struct clv_machine *machine, clv_ref node, const char *reason)
{
    struct clv_interpretation *run = machine->run;

    if (machine->has_stopped)
        return;
    run->marks[node] |= CLV_NEEDS_REPAIR;
    run->fault = run->fault ? run->fault : reason;
    run->is_repairable = true;
}

void clv_stop_machine(struct clv_machine *machine, const char *reason)
{
    machine->run->fault = machine->run->fault ? machine->run->fault : reason;
    machine->has_stopped = true;
}

static struct clv_place follow(struct clv_machine *machine, clv_ref pointer)
{
    const uint64_t mask = clv_low_bits(ADDRESS_BITS);
    struct clv_value value;

    clv_evaluate(machine, pointer, &value);
    return (struct clv_place){ (uint32_t)(value.lanes[0] & mask),
                               (uint32_t)(value.lanes[0] >> ADDRESS_BITS & mask),
                               (uint32_t)(value.lanes[0] >> 2 * ADDRESS_BITS & mask) };
}

static struct clv_place locate_element(struct clv_machine *machine, clv_ref ref)
{
    const struct clv_tree *tree = machine->tree;
    clv_ref base = tree->nodes[ref].first, index = tree->nodes[base].next;
    bool is_pointer = clv_type_at(tree, base)->form == CLV_POINTER;
    struct clv_place place = is_pointer ? follow(machine, base) : clv_locate(machine, base);
    uint64_t size = machine->sizes[tree->nodes[ref].type];
    struct clv_value number;

    if (!is_pointer)
        place = (struct clv_place){ place.address, place.address,
                                    place.address + machine->sizes[tree->nodes[base].type] };
    clv_evaluate(machine, index, &number);
    if (number.lanes[0] >= (place.high - place.address) / size ||
        number.lanes[0] & clv_most_negative(clv_type_info(clv_type_at(tree, index)->element)))
        clv_find_undefined(machine, ref, "an access out of bounds");
    else
        place.address += (uint32_t)(number.lanes[0] * size);
    return place;
}

struct clv_place clv_locate(struct clv_machine *machine, clv_ref node)
{
    const struct clv_tree *tree = machine->tree;
    const struct clv_node *own = &tree->nodes[node];
    uint32_t address;

    switch (own->kind) {
    case CLV_VARIABLE:
        return clv_place_at(machine, machine->run->addresses[own->value], own->type);
    case CLV_CALL:
        return clv_place_at(machine, machine->results[tree->nodes[own->value].form], own->type);
    case CLV_POINTEE:
        return follow(machine, own->first);
    case CLV_ELEMENT:
        return locate_element(machine, node);
    default:
        address = clv_locate(machine, own->first).address +
                  clv_offset_of(tree, tree->nodes[own->first].type, own->form);
        return (struct clv_place){ address, address, address + machine->sizes[own->type] };
    }
}

/* `first` is the value of its first part, or 0. What is not given is zero. */
static void initialise_parts(struct clv_machine *machine, uint32_t address, clv_type_ref ref,
                             clv_ref first)
{
    const struct clv_tree *tree = machine->tree;
    const struct clv_tree_type *type = &tree->types[ref];

    if (type->form == CLV_NUMBER) {
        clv_store_value(machine, address, ref, CLV_WRITES, &(struct clv_value){ { 0 } });
        return;
    }
    for (uint32_t i = 0; i < (type->form == CLV_UNION ? 1U : type->length);
         i++, first = tree->nodes[first].next) {
        clv_type_ref part = type->parts[type->form == CLV_ARRAY ? 0 : i];
        uint32_t offset =
            type->form == CLV_ARRAY ? i * machine->sizes[part] : clv_offset_of(tree, ref, i);

        if (type->dropped && type->dropped >> i & 1)
            continue;
        if (first)
            clv_initialise_object(machine, address + offset, first);
        else
            initialise_parts(machine, address + offset, part, 0);
    }
}

void clv_initialise_object(struct clv_machine *machine, uint32_t address, clv_ref node)
{
    const struct clv_node *own = &machine->tree->nodes[node];
    enum clv_type_form form = machine->tree->types[own->type].form;
    struct clv_value value;

    if (form == CLV_NUMBER || form == CLV_POINTER) {
        clv_evaluate(machine, node, &value);
        clv_store_value(machine, address, own->type, CLV_WRITES, &value);
    } else if (own->kind == CLV_INITIALISER) {
        initialise_parts(machine, address, own->type, own->first);
    } else {
        clv_copy_object(machine, address, clv_locate(machine, node).address, own->type);
    }
}

static uint64_t answer_query(const struct clv_machine *machine, const struct clv_node *node)
{
    const struct clv_tree *tree = machine->tree;
    uint32_t item = machine->item, group = machine->group, dimension = (uint32_t)node->value;

    for (uint32_t i = 0; i < dimension; i++) {
        item /= tree->group[i];
        group /= tree->groups[i];
    }
    item %= tree->group[dimension];
    group %= tree->groups[dimension];
    return (uint32_t[]){ group * tree->group[dimension] + item, item, group, tree->group[dimension],
                         tree->groups[dimension] }[node->form];
}

static void evaluate_operation(struct clv_machine *machine, clv_ref ref, struct clv_value *value)
{
    const struct clv_tree *tree = machine->tree;
    const struct clv_node *node = &tree->nodes[ref];
    bool is_integer = node->kind == CLV_OPERATION;
    const struct clv_tree_type *type =
        clv_type_at(tree, is_integer && node->form == CLV_OPERATION_TERNARY ? ref : node->first);
    bool is_or = is_integer && node->form == CLV_OPERATION_LOGICAL_OR;
    bool is_lazy =
        type->width == 1 && (is_or || (is_integer && node->form == CLV_OPERATION_LOGICAL_AND));
    struct clv_value operands[CLV_MAX_OPERANDS], *next = operands;

    CLV_EACH_CHILD (tree, child, ref) {
        clv_evaluate(machine, child, next++);
        if (is_lazy && (operands[0].lanes[0] != 0) == is_or) {
            value->lanes[0] = is_or;
            return;
        }
    }
    if (is_integer && !clv_operate(type, node->form, false, operands, value))
        clv_find_undefined(machine, ref, "an overflow, or an operand outside its domain");
    if (!is_integer && !clv_operate_on_reals(type, node->form, operands, value))
        clv_find_undefined(machine, ref, "a floating result on which devices may differ");
}

static void evaluate_lanes(struct clv_machine *machine, clv_ref ref, struct clv_value *value)
{
    const struct clv_tree *tree = machine->tree;
    const struct clv_node *node = &tree->nodes[ref];
    const struct clv_tree_type *first = clv_type_at(tree, node->first);
    uint32_t width = clv_type_at(tree, ref)->width, count = 0, set = 0;
    struct clv_value piece, all = { { 0 } };

    CLV_EACH_CHILD (tree, child, ref) {
        clv_evaluate(machine, child, &piece);
        memcpy(all.lanes + count, piece.lanes, clv_type_at(tree, child)->width * sizeof(uint64_t));
        count += clv_type_at(tree, child)->width;
    }
    for (uint32_t lane = 0; lane < width; lane++)
        value->lanes[lane] = all.lanes[node->kind == CLV_SWIZZLE ? node->value >> 4 * lane & 15
                                       : count > 1               ? lane
                                                                 : 0];
    if (node->kind != CLV_ANY_OR_ALL)
        return;
    for (uint32_t lane = 0; lane < count; lane++)
        set += all.lanes[lane] >= clv_top_bit(clv_type_info(first->element));
    value->lanes[0] = node->form ? set == count : set != 0;
}

static void compute(struct clv_machine *machine, clv_ref ref, struct clv_value *value)
{
    const struct clv_tree *tree = machine->tree;
    const struct clv_node *node = &tree->nodes[ref];
    struct clv_place place;

    switch (node->kind) {
    case CLV_LITERAL:
        value->lanes[0] = node->value;
        break;
    case CLV_SIZE:
        value->lanes[0] =
            node->value + (uint64_t)clv_group_items(tree) *
                              (node->form == CLV_ITEMS_IN_RANGE ? clv_group_count(tree) : 1);
        break;
    case CLV_WORK_ITEM:
        value->lanes[0] = answer_query(machine, node);
        break;
    case CLV_OPERATION:
    case CLV_REAL:
        evaluate_operation(machine, ref, value);
        break;
    case CLV_CONVERSION:
        clv_evaluate(machine, node->first, value);
        if (!clv_convert_lanes(clv_type_at(tree, node->first), clv_type_at(tree, ref), node, value))
            clv_find_undefined(machine, ref, "a conversion out of range");
        break;
    case CLV_CHOICE:
        clv_evaluate(machine, node->first, value);
        clv_evaluate(machine, clv_child(tree, ref, value->lanes[0] ? 1 : 2), value);
        break;
    case CLV_VECTOR:
    case CLV_SWIZZLE:
    case CLV_ANY_OR_ALL:
        evaluate_lanes(machine, ref, value);
        break;
    case CLV_ADDRESS:
        place = clv_locate(machine, node->first);
        value->lanes[0] = place.address | (uint64_t)place.low << ADDRESS_BITS |
                          (uint64_t)place.high << 2 * ADDRESS_BITS;
        break;
    default:
        if (node->kind == CLV_CALL)
            clv_make_call(machine, ref, UINT64_C(1) << machine->item);
        clv_load_value(machine, clv_locate(machine, ref).address, node->type, CLV_READS, value);
    }
}

void clv_evaluate(struct clv_machine *machine, clv_ref node, struct clv_value *value)
{
    struct clv_interpretation *run = machine->run;

    run->steps++;
    value->lanes[0] = 0;
    compute(machine, node, value);
    if (!(run->marks[node] & CLV_HAS_RUN))
        run->first_values[node] = value->lanes[0];
    run->marks[node] |= CLV_HAS_RUN;
}
