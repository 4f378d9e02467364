/* Runs a tree over its whole range, and finds whatever would leave it without exactly one right
 * answer. */
#ifndef CLV_FAMILIES_RANDOM_INTERPRETER_H
#define CLV_FAMILIES_RANDOM_INTERPRETER_H

#include "families/random/tree/tree.h"

enum {
    CLV_HAS_RUN = 1,
    CLV_NEEDS_REPAIR = 2 /* it met values for which it is undefined, such as a sum that overflows */
};

/* Zero is an empty one, which can serve one tree after another. */
struct clv_interpretation {
    /* Set by the caller. */
    uint64_t most_steps; /* 0 for the default */
    clv_ref spoilt;      /* 0, or a statement that is to store a wrong value */

    const char *fault; /* NULL if the kernel is legal, else the first reason */
    bool is_repairable;
    uint64_t steps;
    uint8_t marks[CLV_MOST_NODES];
    uint64_t first_values[CLV_MOST_NODES]; /* the first lane that each expression gave */

    struct clv_usage usage;
    uint32_t addresses[CLV_MOST_VARIABLES];
    uint32_t local_size;
    unsigned char *memory;
};

clv_status clv_interpret(const struct clv_tree *tree, struct clv_interpretation *run);
void clv_interpretation_free(struct clv_interpretation *run);

/* Whether the host reads the variable back: a buffer of numbers that the kernel may write. */
bool clv_is_output(const struct clv_tree *tree, const struct clv_interpretation *run,
                   clv_variable_ref variable);

/* What a buffer's element holds at first, and what it must hold in the end. Elements are scalars.
 * The second is false for padding. */
uint64_t clv_first_element(const struct clv_tree *tree, clv_variable_ref buffer, uint32_t element);
bool clv_last_element(const struct clv_tree *tree, const struct clv_interpretation *run,
                      clv_variable_ref buffer, uint32_t element, uint64_t *bits);

/* The type of a buffer's scalars, which is CLV_UCHAR if it holds structs; and how many it has. */
clv_type clv_scalar_type_of(const struct clv_tree *tree, clv_variable_ref buffer);
uint32_t clv_count_elements(const struct clv_tree *tree, clv_variable_ref buffer);

/* Of all the outputs. */
uint64_t clv_hash_outputs(const struct clv_tree *tree, const struct clv_interpretation *run);

/* How much of a legal kernel is tested. A statement that stores a number reaches the output if a
 * wrong value there changes it, or makes the kernel illegal. */
struct clv_shares {
    uint64_t statements, that_run;
    uint64_t stores, that_reach_output;
};

/* Adds to `shares`. It takes a run for each store. */
clv_status clv_measure_shares(const struct clv_tree *tree, struct clv_shares *shares);

#endif
