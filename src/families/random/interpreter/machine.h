/* The interpreter's state. A group's work-items go through each statement together, under a mask.
 */
#ifndef CLV_FAMILIES_RANDOM_MACHINE_H
#define CLV_FAMILIES_RANDOM_MACHINE_H

#include "families/random/interpreter/interpreter.h"

struct clv_value {
    uint64_t lanes[CLV_MAX_LANES];
};

/* An object in memory, with the array or the object that a pointer to it must stay in. Memory holds
 * the global and constant variables, then the local ones, then each work-item's private ones. */
struct clv_place {
    uint32_t address, low, high;
};

/* Who has used a byte of shared memory, and how. */
struct clv_use {
    uint32_t time;
    uint8_t user, access;
};

/* Else the clv_integer_operation of an atomic. */
enum { CLV_READS = 254, CLV_WRITES = 255 };

struct clv_machine {
    const struct clv_tree *tree;
    struct clv_interpretation *run;
    unsigned char *is_set; /* for each byte of memory */
    struct clv_use *by_items, *by_groups;
    uint32_t local_start, private_start, private_size;
    uint32_t times[CLV_IN_GLOBAL + 1]; /* each grows at a barrier with that space's fence */
    uint32_t sizes[CLV_MOST_TYPES];
    uint32_t results[32]; /* the address of each helper's */
    uint32_t group, item;
    bool is_split; /* the work-items of the mask have come by different labels of a switch */
    bool has_stopped;
};

/* The first lets the run go on, to find more that needs repair. */
void clv_find_undefined(struct clv_machine *machine, clv_ref node, const char *reason);
void clv_stop_machine(struct clv_machine *machine, const char *reason);

/* In memory.c. Each is for the work-item in hand. */
clv_status clv_lay_out_memory(struct clv_machine *machine);
struct clv_place clv_place_at(const struct clv_machine *machine, uint32_t address,
                              clv_type_ref type);
void clv_load_value(struct clv_machine *machine, uint32_t address, clv_type_ref type,
                    uint32_t access, struct clv_value *value);
void clv_store_value(struct clv_machine *machine, uint32_t address, clv_type_ref type,
                     uint32_t access, const struct clv_value *value);
void clv_copy_object(struct clv_machine *machine, uint32_t to, uint32_t from, clv_type_ref type);

/* In arithmetic.c. Each is false if the result is not the only legal one. */
bool clv_operate(const struct clv_tree_type *type, uint32_t operation, bool assigns,
                 const struct clv_value *operands, struct clv_value *result);
bool clv_operate_on_reals(const struct clv_tree_type *type, uint32_t operation,
                          const struct clv_value *operands, struct clv_value *result);
bool clv_convert_lanes(const struct clv_tree_type *from, const struct clv_tree_type *to,
                       const struct clv_node *conversion, struct clv_value *value);

/* In evaluate.c. */
void clv_evaluate(struct clv_machine *machine, clv_ref node, struct clv_value *value);
struct clv_place clv_locate(struct clv_machine *machine, clv_ref node);

/* Stores an expression of any type. A call must have been made already. */
void clv_initialise_object(struct clv_machine *machine, uint32_t address, clv_ref node);

/* In execute.c: runs the helper for the work-items of the mask. */
void clv_make_call(struct clv_machine *machine, clv_ref call, uint64_t mask);

#endif
