/* The integer built-ins and the operators: their exact results, and the inputs that test them. */
#ifndef CLV_NUMERIC_INTEGER_H
#define CLV_NUMERIC_INTEGER_H

#include "numeric/sampler.h"

struct clv_loops;

/* The functions have the numbers of clv_integer_function. */
enum clv_integer_operation {
    CLV_NO_OPERATION,
#define FUNCTION(id, ...) CLV_OPERATION_##id,
#define OPERATOR FUNCTION
#include "numeric/integer.def"
    CLV_OPERATION_END,
    CLV_FIRST_OPERATOR = CLV_OPERATION_ADD
};

/* Sets of types, with a bit for each clv_type. */
enum {
    CLV_TYPES_INT = 1 << CLV_INT,
    CLV_TYPES_UINT = 1 << CLV_UINT,
    CLV_TYPES_BELOW_64_BITS = (1 << CLV_LONG) - (1 << CLV_CHAR),
    CLV_TYPES_INTEGERS = (1 << CLV_HALF) - (1 << CLV_CHAR),
    CLV_TYPES_FLOATS = (2 << CLV_DOUBLE) - (1 << CLV_HALF)
};

enum {
    CLV_TRAIT_SINCE_1_2 = 1 << 0,
    CLV_TRAIT_SINCE_2_0 = 1 << 1,
    CLV_TRAIT_BIT_OPERATION = 1 << 2, /* of cl_khr_extended_bit_ops */
    CLV_TRAIT_DOT = 1 << 3,           /* of cl_khr_integer_dot_product, on vectors */
    CLV_TRAIT_PACKED_DOT = 1 << 4,
    CLV_TRAIT_SCALAR_BOUNDS = 1 << 5, /* all but x may be scalars beside a vector */
    CLV_TRAIT_ASSIGNS = 1 << 6,       /* it has a compound assignment */
    CLV_TRAIT_DIVIDES = 1 << 7,
    CLV_TRAIT_SHIFTS = 1 << 8,
    CLV_TRAIT_STEPS = 1 << 9,  /* ++ and -- */
    CLV_TRAIT_TRUTH = 1 << 10, /* it gives 0, or else 1 in an int and -1 in a lane */
    CLV_TRAIT_COMPARES = 1 << 11
};

enum clv_integer_inputs {
    CLV_INPUTS_BITS,
    CLV_INPUTS_SUM,
    CLV_INPUTS_DIFFERENCE,
    CLV_INPUTS_PRODUCT,
    CLV_INPUTS_QUOTIENT,
    CLV_INPUTS_SHIFT,
    CLV_INPUTS_BOUNDS,
    CLV_INPUTS_FACTORS_24,
    CLV_INPUTS_FIELDS,
    CLV_INPUTS_BYTES,
    CLV_INPUTS_TRUTHS
};

struct clv_integer_row {
    const char *name;
    const char *call;      /* with @ for the type's bit count; or an operator's symbol */
    const char *signature; /* the letters of the result, x, y and z */
    uint32_t types;
    uint32_t traits;
    enum clv_integer_inputs inputs;
};

extern const struct clv_integer_row clv_integer_rows[CLV_OPERATION_END];

/* An operation on a type. On a floating type it only moves bits, or tests them for zero. */
struct clv_integer_call {
    enum clv_integer_operation operation;
    clv_type type;
    bool is_scalar; /* then an operator promotes its operands to int */
    bool assigns;   /* and then the result is narrowed again */
};

static inline const struct clv_integer_row *clv_row_of(const struct clv_integer_call *call)
{
    return &clv_integer_rows[call->operation];
}

uint32_t clv_integer_operand_count(const struct clv_integer_call *call);
clv_type clv_integer_operand_type(const struct clv_integer_call *call, size_t operand);
clv_type clv_integer_result_type(const struct clv_integer_call *call);

/* `count` lanes of each operand give a result each. */
void clv_compute_integers(const struct clv_loops *loops, const struct clv_integer_call *call,
                          const void *const *operands, void *results, size_t count);

/* False if the specification demands no result. `result` is set either way. */
bool clv_compute_integer(const struct clv_integer_call *call, const uint64_t *operands,
                         uint64_t *result);

/* One value for each operand of each edge case, the most telling first. */
void clv_add_integer_edges(struct clv_values *edges, const struct clv_integer_call *call);

/* The caller sets the keys. */
struct clv_sampler clv_integer_sampler(const struct clv_integer_call *call, size_t operand);

/* Operands that stand in a relation that no sampler gives, such as a sum next to a limit. */
void clv_craft_integers(const struct clv_integer_call *call, uint64_t random, uint64_t *operands);

static inline uint64_t clv_bit_field(uint64_t offset, uint64_t count)
{
    return offset | count << 8;
}

#endif
