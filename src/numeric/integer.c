#include "numeric/integer.h"

#include "numeric/loops.h"

#include <string.h>

#define INT CLV_TYPES_INT
#define UINT CLV_TYPES_UINT
#define BELOW_64_BITS CLV_TYPES_BELOW_64_BITS
#define INTEGERS CLV_TYPES_INTEGERS
#define FLOATS CLV_TYPES_FLOATS
#define SINCE_1_2 CLV_TRAIT_SINCE_1_2
#define SINCE_2_0 CLV_TRAIT_SINCE_2_0
#define BIT_OPERATION CLV_TRAIT_BIT_OPERATION
#define DOT CLV_TRAIT_DOT
#define PACKED_DOT CLV_TRAIT_PACKED_DOT
#define SCALAR_BOUNDS CLV_TRAIT_SCALAR_BOUNDS
#define ASSIGNS CLV_TRAIT_ASSIGNS
#define DIVIDES CLV_TRAIT_DIVIDES
#define SHIFTS CLV_TRAIT_SHIFTS
#define STEPS CLV_TRAIT_STEPS
#define TRUTH CLV_TRAIT_TRUTH
#define COMPARES CLV_TRAIT_COMPARES

/* The remainders make every value a legal field, and leave a legal one as it is. */
#define OFFSET(f) "(" f " & 255u) % (@ + 1)"
#define FIELD(f) OFFSET(f) ", (" f " >> 8) % (@ + 1 - " OFFSET(f) ")"

const struct clv_integer_row clv_integer_rows[CLV_OPERATION_END] = {
#define FUNCTION(id, name, call, types, r, x, y, z, traits, inputs, ...)                           \
    [CLV_OPERATION_##id] = { #name, call, #r #x #y #z, types, traits, CLV_INPUTS_##inputs },
#define OPERATOR FUNCTION
#include "numeric/integer.def"
};

static clv_type type_for(char letter, clv_type own)
{
    const struct clv_type_info *type = clv_type_info(own);

    if (letter == 'T')
        return own;
    if (letter == 'W')
        return clv_integer_type(2 * type->size, type->is_signed);
    return letter == 'F' ? CLV_USHORT : clv_integer_type(type->size, letter == 'S');
}

uint32_t clv_integer_operand_count(const struct clv_integer_call *call)
{
    return (uint32_t)strcspn(clv_row_of(call)->signature + 1, "N");
}

clv_type clv_integer_operand_type(const struct clv_integer_call *call, size_t operand)
{
    return type_for(clv_row_of(call)->signature[1 + operand], call->type);
}

/* The call as it is worked out, after any promotion. */
static struct clv_integer_call promoted(const struct clv_integer_call *call)
{
    struct clv_integer_call working = *call;

    if (call->is_scalar && call->operation >= CLV_FIRST_OPERATOR && call->type < CLV_INT)
        working.type = CLV_INT;
    return working;
}

static clv_type working_result(const struct clv_integer_call *call)
{
    return type_for(*clv_row_of(call)->signature, promoted(call).type);
}

clv_type clv_integer_result_type(const struct clv_integer_call *call)
{
    if (call->assigns)
        return call->type;
    return call->is_scalar && clv_row_of(call)->traits & TRUTH ? CLV_INT : working_result(call);
}

static void convert(const struct clv_loops *loops, clv_type from, const void *in, clv_type to,
                    void *out, size_t count)
{
    loops->convert(&(struct clv_convert){ clv_type_info(to), clv_type_info(from), false, CLV_RTZ },
                   in, out, count);
}

void clv_compute_integers(const struct clv_loops *loops, const struct clv_integer_call *call,
                          const void *const *operands, void *results, size_t count)
{
    enum { STEP = 512 };
    const struct clv_integer_call working = promoted(call);
    clv_type from = working_result(call), to = clv_integer_result_type(call);
    size_t operand_count = (size_t)clv_min(clv_integer_operand_count(call), CLV_MAX_OPERANDS);
    uint32_t wide[CLV_MAX_OPERANDS][STEP];
    uint64_t raw[STEP];

    for (size_t done = 0, part; done < count; done += part) {
        void *out = (unsigned char *)results + done * clv_type_info(to)->size;
        const void *in[CLV_MAX_OPERANDS] = { 0 };

        part =
            working.type == call->type && from == to ? count : (size_t)clv_min(STEP, count - done);
        for (size_t k = 0; k < operand_count; k++) {
            clv_type type = clv_integer_operand_type(call, k);

            in[k] = (const unsigned char *)operands[k] + done * clv_type_info(type)->size;
            if (working.type == call->type)
                continue;
            convert(loops, type, in[k], CLV_INT, wide[k], part);
            in[k] = wide[k];
        }
        loops->compute(&working, in, from == to ? out : raw, part);
        if (from != to)
            convert(loops, from, raw, to, out, part);
    }
}

/* By the type's own sign. */
static int64_t extend(const struct clv_type_info *type, uint64_t bits)
{
    return (int64_t)(((bits & clv_all_bits(type)) ^ clv_most_negative(type)) -
                     clv_most_negative(type));
}

static bool holds(const struct clv_type_info *type, int64_t value)
{
    return !type->is_signed || extend(type, (uint64_t)value) == value;
}

/* Unsigned arithmetic wraps, and signed overflow has no rule. */
#define FITS(operation, a, b)                                                                      \
    (!type->is_signed || (!__builtin_##operation##_overflow(a, b, &exact) && holds(type, exact)))
#define ENDS_IN_A_SUM FITS(add, extend(type, (uint64_t)r - (uint64_t)z), z)
#define HAS_QUOTIENT (y && (y != -1 || FITS(sub, 0, x)))
#define IN_ORDER(a, b) (type->is_signed ? (a) <= (b) : (uint64_t)(a) <= (uint64_t)(b))
#define FITS_24(v) ((uint64_t)((v) + (type->is_signed << 23)) >> 24 == 0)

static bool is_defined(const struct clv_integer_call *working, const int64_t *operands, int64_t r)
{
    const struct clv_type_info *type = clv_type_info(working->type);
    int64_t x = operands[0], y = operands[1], z = operands[2], exact;

    switch (working->operation) {
#define FUNCTION(id, name, call, types, r, x, y, z, traits, inputs, defined, value)                \
    case CLV_OPERATION_##id:                                                                       \
        return defined;
#define OPERATOR FUNCTION
#include "numeric/integer.def"
    default:
        return false;
    }
}

static uint64_t compute_one(const struct clv_integer_call *call, const uint64_t *operands)
{
    union {
        uint8_t byte;
        uint16_t half_word;
        uint32_t word;
        uint64_t double_word;
    } lanes[CLV_MAX_OPERANDS], result;

    for (size_t k = 0; k < clv_integer_operand_count(call); k++)
        clv_store(&lanes[k], clv_type_info(clv_integer_operand_type(call, k))->size, 0,
                  operands[k]);
    clv_compute_integers(clv_loops_for(CLV_BASELINE), call,
                         (const void *[]){ lanes, lanes + 1, lanes + 2 }, &result, 1);
    return clv_load(&result, clv_type_info(clv_integer_result_type(call))->size, 0);
}

bool clv_compute_integer(const struct clv_integer_call *call, const uint64_t *operands,
                         uint64_t *result)
{
    struct clv_integer_call working = promoted(call), unassigned = *call;
    int64_t values[CLV_MAX_OPERANDS] = { 0 }, r;

    for (size_t k = 0; k < clv_integer_operand_count(call); k++)
        values[k] = extend(clv_type_info(clv_integer_operand_type(call, k)), operands[k]);
    *result = compute_one(call, operands);
    unassigned.assigns = false;
    r = extend(clv_type_info(clv_integer_result_type(&unassigned)),
               call->assigns ? compute_one(&unassigned, operands) : *result);
    /* Narrowing to a signed type is left to the compiler unless the value fits. */
    return is_defined(&working, values, r) &&
           (!call->assigns || holds(clv_type_info(call->type), r));
}
