/* Shrinks a kernel while a driver's symptom remains. Each step is legal by the interpreter. */
#ifndef CLV_FAMILIES_RANDOM_REDUCER_H
#define CLV_FAMILIES_RANDOM_REDUCER_H

#include "families/random/interpreter/interpreter.h"

enum clv_answer { CLV_SYMPTOM_IS_GONE, CLV_SYMPTOM_REMAINS, CLV_STOP_REDUCING };

/* It is asked about each legal kernel at most once. */
typedef enum clv_answer clv_symptom_test(void *user, const struct clv_tree *tree,
                                         const struct clv_interpretation *run);

/* `tree` is legal and has the symptom, before and after. */
clv_status clv_reduce(struct clv_tree *tree, clv_symptom_test *test, void *user);

/* In shape.c. Reduced kernels with one shape differ only in what seldom decides a fault: names,
 * values, the range, and the order of their parts. */
struct clv_shape {
    uint64_t features;   /* with one for all kinds of loop, and one for `if` and jumps */
    uint64_t built_ins;  /* a bit for each clv_integer_operation */
    uint64_t operations; /* a bit for each clv_real_operation */
    uint32_t nestings;   /* a bit for each way in which a barrier stands */
};

struct clv_shape clv_shape_of(const struct clv_tree *tree);
bool clv_is_same_shape(const struct clv_shape *reduced, const struct clv_shape *known);

/* Whether a kernel has all that a reduced one has, and so may fail for the same reason. */
bool clv_contains_shape(const struct clv_shape *whole, const struct clv_shape *reduced);

#endif
