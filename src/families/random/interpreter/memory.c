/* The interpreter's memory, which knows what has been written, and by whom. */
#include "families/random/interpreter/machine.h"

#include "base/random.h"
#include "numeric/ulp.h"

#include <stdlib.h>
#include <string.h>

enum { MANY = 255, MOST_BYTES = 1 << 21 /* so three addresses fit into a pointer */ };

clv_type clv_scalar_type_of(const struct clv_tree *tree, clv_variable_ref buffer)
{
    const struct clv_tree_type *type = &tree->types[tree->variables[buffer].type];

    while (type->form == CLV_ARRAY)
        type = &tree->types[type->parts[0]];
    return type->form == CLV_NUMBER ? type->element : CLV_UCHAR;
}

static bool is_buffer_of_numbers(const struct clv_tree *tree, const struct clv_variable *variable)
{
    const struct clv_tree_type *type = &tree->types[variable->type];

    return variable->flags & CLV_IS_ARGUMENT && variable->space >= CLV_IN_GLOBAL &&
           tree->types[type->parts[0]].form == CLV_NUMBER;
}

bool clv_is_output(const struct clv_tree *tree, const struct clv_interpretation *run,
                   clv_variable_ref variable)
{
    return run->usage.is_written[variable] && tree->variables[variable].space == CLV_IN_GLOBAL &&
           is_buffer_of_numbers(tree, &tree->variables[variable]);
}

/* By the key, a buffer holds small numbers, or those and any bits and the limits. */
uint64_t clv_first_element(const struct clv_tree *tree, clv_variable_ref buffer, uint32_t element)
{
    const struct clv_type_info *type = clv_type_info(clv_scalar_type_of(tree, buffer));
    uint64_t key = tree->variables[buffer].value, random = clv_random(key, element);
    uint64_t small = (random >> 8) % 100 - (type->is_signed ? 30 : 0);

    if (clv_is_float(type))
        return clv_round_real(
            type, (struct clv_real){ .high = (double)(int64_t)small / (key % 2 ? 7 : 4) }, CLV_RTE);
    return clv_all_bits(type) & (key % 2 == 0 || random % 8 < 2 ? small
                                 : random % 8 == 2 ? clv_top_bit(type) * (small % 2) - small / 2 % 2
                                                   : clv_mix(random));
}

static uint64_t read_bits(const unsigned char *bytes, uint32_t size)
{
    uint64_t bits = 0;

    while (size--)
        bits = bits << 8 | bytes[size];
    return bits;
}

static void write_bits(unsigned char *bytes, uint32_t size, uint64_t bits)
{
    for (uint32_t i = 0; i < size; i++, bits >>= 8)
        bytes[i] = (unsigned char)bits;
}

bool clv_last_element(const struct clv_tree *tree, const struct clv_interpretation *run,
                      clv_variable_ref buffer, uint32_t element, uint64_t *bits)
{
    const struct clv_tree_type *array = &tree->types[tree->variables[buffer].type];
    uint32_t size = clv_type_info(clv_scalar_type_of(tree, buffer))->size;

    *bits = read_bits(run->memory + run->addresses[buffer] + (size_t)element * size, size);
    return tree->types[array->parts[0]].width != 3 || element % 4 != 3;
}

uint32_t clv_count_elements(const struct clv_tree *tree, clv_variable_ref buffer)
{
    return clv_size_of(tree, tree->variables[buffer].type) /
           clv_type_info(clv_scalar_type_of(tree, buffer))->size;
}

uint64_t clv_hash_outputs(const struct clv_tree *tree, const struct clv_interpretation *run)
{
    uint64_t hash = 0, bits;

    for (clv_variable_ref buffer = 1; buffer <= tree->variable_count; buffer++)
        for (uint32_t i = clv_is_output(tree, run, buffer) ? clv_count_elements(tree, buffer) : 0;
             i--;)
            if (clv_last_element(tree, run, buffer, i, &bits))
                hash = clv_mix(hash + bits + 1);
    return hash;
}

/* Gives where they end. `spaces` has a bit for each. */
static uint32_t place_variables(struct clv_machine *machine, uint32_t spaces, uint32_t address)
{
    const struct clv_tree *tree = machine->tree;

    for (clv_variable_ref ref = 1; ref <= tree->variable_count; ref++) {
        if (!(spaces >> tree->variables[ref].space & 1))
            continue;
        machine->run->addresses[ref] = address;
        if (machine->run->usage.is_used[ref] || tree->variables[ref].space == CLV_IN_PRIVATE ||
            !(tree->variables[ref].flags & CLV_IS_ARGUMENT))
            address += machine->sizes[tree->variables[ref].type];
    }
    return address;
}

static void fill_buffer(struct clv_machine *machine, clv_variable_ref buffer)
{
    const struct clv_tree *tree = machine->tree;
    uint32_t size = clv_type_info(clv_scalar_type_of(tree, buffer))->size;
    uint32_t address = machine->run->addresses[buffer], count = clv_count_elements(tree, buffer);

    for (uint32_t i = 0; i < count; i++)
        write_bits(machine->run->memory + address + (size_t)i * size, size,
                   clv_first_element(tree, buffer, i));
    memset(machine->is_set + address, 1, (size_t)count * size);
}

clv_status clv_lay_out_memory(struct clv_machine *machine)
{
    const struct clv_tree *tree = machine->tree;
    struct clv_interpretation *run = machine->run;
    size_t size, shared;

    for (clv_type_ref type = 1; type <= tree->type_count; type++)
        machine->sizes[type] = clv_size_of(tree, type);
    machine->local_start = place_variables(machine, 1 << CLV_IN_GLOBAL | 1 << CLV_IN_CONSTANT, 0);
    shared = machine->private_start =
        place_variables(machine, 1 << CLV_IN_LOCAL, machine->local_start);
    run->local_size = machine->private_start - machine->local_start;
    size = place_variables(machine, 1 << CLV_IN_PRIVATE, machine->private_start);
    CLV_EACH_CHILD (tree, helper, tree->top) {
        if (tree->nodes[helper].kind != CLV_FUNCTION)
            continue;
        machine->results[tree->nodes[helper].form] = (uint32_t)size;
        size += machine->sizes[tree->nodes[helper].type];
    }
    machine->private_size = (uint32_t)(size - shared);
    size =
        (size_t)clv_round_up(shared + 1 + (size_t)machine->private_size * clv_group_items(tree), 8);
    if (size >= MOST_BYTES)
        return clv_fail(CLV_ENOTSUP, "a random kernel has too much memory to interpret");
    free(run->memory);
    run->memory = calloc(2 * size + 2 * shared * sizeof(struct clv_use), 1);
    if (!run->memory)
        return clv_out_of_memory();
    machine->is_set = run->memory + size;
    machine->by_items = (struct clv_use *)(void *)(run->memory + 2 * size);
    machine->by_groups = machine->by_items + shared;
    for (clv_variable_ref ref = 1; ref <= tree->variable_count; ref++)
        if (run->usage.is_used[ref] && is_buffer_of_numbers(tree, &tree->variables[ref]))
            fill_buffer(machine, ref);
    return CLV_OK;
}

struct clv_place clv_place_at(const struct clv_machine *machine, uint32_t address,
                              clv_type_ref type)
{
    if (address >= machine->private_start)
        address += machine->item * machine->private_size;
    return (struct clv_place){ address, address, address + machine->sizes[type] };
}

/* Several may use a byte only if all read it, or all make the same atomic operation. */
static bool is_race(struct clv_use *earlier, struct clv_use now)
{
    if (earlier->time != now.time) {
        *earlier = now;
        return false;
    }
    earlier->user = earlier->user == now.user ? now.user : MANY;
    earlier->access = earlier->access == now.access ? now.access : CLV_WRITES;
    return earlier->user == MANY && earlier->access == CLV_WRITES;
}

static void note_access(struct clv_machine *machine, uint32_t address, uint32_t size,
                        uint32_t access)
{
    bool is_global = address < machine->local_start;
    const struct clv_use by_item = { machine->times[is_global ? CLV_IN_GLOBAL : CLV_IN_LOCAL],
                                     (uint8_t)machine->item, (uint8_t)access };
    const struct clv_use by_group = { 1, (uint8_t)machine->group, (uint8_t)access };

    /* Before the first group, the program's own variables get their values. */
    if (address >= machine->private_start || !by_item.time)
        return;
    for (uint32_t byte = address; byte < address + size; byte++)
        if (is_race(&machine->by_items[byte], by_item) ||
            (is_global && is_race(&machine->by_groups[byte], by_group)))
            clv_stop_machine(machine, "a data race");
}

static uint32_t lane_size(const struct clv_tree_type *type)
{
    return type->form == CLV_NUMBER ? clv_type_info(type->element)->size : sizeof(uint64_t);
}

void clv_load_value(struct clv_machine *machine, uint32_t address, clv_type_ref type,
                    uint32_t access, struct clv_value *value)
{
    const struct clv_tree_type *own = &machine->tree->types[type];
    uint32_t size = lane_size(own), width = (uint32_t)clv_max(own->width, 1);

    note_access(machine, address, machine->sizes[type], access);
    for (uint32_t lane = 0; lane < width; lane++)
        value->lanes[lane] = read_bits(machine->run->memory + address + (size_t)lane * size, size);
    if (memchr(machine->is_set + address, 0, (size_t)width * size))
        clv_stop_machine(machine, "a read of uninitialised memory");
}

void clv_store_value(struct clv_machine *machine, uint32_t address, clv_type_ref type,
                     uint32_t access, const struct clv_value *value)
{
    const struct clv_tree_type *own = &machine->tree->types[type];
    uint32_t size = lane_size(own), width = (uint32_t)clv_max(own->width, 1);

    note_access(machine, address, machine->sizes[type], access);
    for (uint32_t lane = 0; lane < width; lane++)
        write_bits(machine->run->memory + address + (size_t)lane * size, size, value->lanes[lane]);
    memset(machine->is_set + address, 1, (size_t)width * size);
    if (width == 3)
        memset(machine->is_set + address + (size_t)width * size, 0, size);
}

void clv_copy_object(struct clv_machine *machine, uint32_t to, uint32_t from, clv_type_ref type)
{
    uint32_t size = machine->sizes[type];

    note_access(machine, from, size, CLV_READS);
    note_access(machine, to, size, CLV_WRITES);
    memmove(machine->run->memory + to, machine->run->memory + from, size);
    memmove(machine->is_set + to, machine->is_set + from, size);
}
