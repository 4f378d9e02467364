/* The value of each operation, from the references of the other families. */
#include "families/random/interpreter/machine.h"

#include "numeric/convert.h"
#include "numeric/ulp.h"

#include <math.h>

bool clv_operate(const struct clv_tree_type *type, uint32_t operation, bool assigns,
                 const struct clv_value *operands, struct clv_value *result)
{
    const struct clv_integer_call call = { operation, type->element, type->width == 1, assigns };
    uint32_t count = clv_integer_operand_count(&call);
    bool is_defined = true;

    for (uint32_t lane = 0; lane < type->width; lane++) {
        uint64_t bits[CLV_MAX_OPERANDS] = { 0 };

        for (uint32_t k = 0; k < count; k++)
            bits[k] = operands[k].lanes[lane];
        is_defined &= clv_compute_integer(&call, bits, &result->lanes[lane]);
    }
    return is_defined;
}

/* Devices may differ on these, and on the least normal number, which a subnormal one rounds to. */
static bool is_ordinary(const struct clv_type_info *type, uint64_t bits)
{
    return !clv_is_float(type) || clv_is_float_zero(type, bits) ||
           (!clv_is_inf_or_nan(type, bits) && clv_magnitude(type, bits) > clv_least_normal(type));
}

/* A double has more than twice the bits of a float, so rounding its sums and products again does no
 * harm. */
static double compute_real(uint32_t operation, bool is_double, double x, double y, double z)
{
    switch (operation) {
    case CLV_REAL_ADD:
        return x + y;
    case CLV_REAL_SUBTRACT:
        return x - y;
    case CLV_REAL_MULTIPLY:
        return x * y;
    case CLV_REAL_NEGATE:
        return -x;
    case CLV_REAL_FABS:
        return fabs(x);
    case CLV_REAL_FLOOR:
        return floor(x);
    case CLV_REAL_CEIL:
        return ceil(x);
    case CLV_REAL_TRUNC:
        return trunc(x);
    case CLV_REAL_RINT:
        return rint(x);
    case CLV_REAL_COPYSIGN:
        return copysign(x, y);
    case CLV_REAL_FMIN:
    case CLV_REAL_FMAX:
        if (x == y && !signbit(x) != !signbit(y))
            return NAN;
        return (x < y) == (operation == CLV_REAL_FMIN) ? x : y;
    case CLV_REAL_FMA:
        return is_double ? fma(x, y, z) : fmaf((float)x, (float)y, (float)z);
    case CLV_REAL_DIVIDE:
        return x / y;
    default:
        return operation == CLV_REAL_LESS ? x < y : operation == CLV_REAL_EQUAL ? x == y : x >= y;
    }
}

bool clv_operate_on_reals(const struct clv_tree_type *type, uint32_t operation,
                          const struct clv_value *operands, struct clv_value *result)
{
    const struct clv_type_info *element = clv_type_info(type->element);
    bool is_defined = true;

    for (uint32_t lane = 0; lane < type->width; lane++) {
        double in[CLV_MAX_OPERANDS] = { 0 }, out;

        for (uint32_t k = 0; k < clv_real_rows[operation].operand_count; k++)
            in[k] = clv_value_of(element, operands[k].lanes[lane]);
        out = compute_real(operation, type->element == CLV_DOUBLE, in[0], in[1], in[2]);
        if (operation >= CLV_REAL_LESS) {
            result->lanes[lane] = out == 0 ? 0 : type->width == 1 ? 1 : clv_all_bits(element);
            continue;
        }
        result->lanes[lane] = clv_round_real(element, (struct clv_real){ .high = out }, CLV_RTE);
        /* A device may compute halves as floats, and round them later. */
        is_defined &=
            is_ordinary(element, result->lanes[lane]) &&
            (type->element != CLV_HALF || clv_value_of(element, result->lanes[lane]) == out);
    }
    return is_defined;
}

bool clv_convert_lanes(const struct clv_tree_type *from, const struct clv_tree_type *to,
                       const struct clv_node *conversion, struct clv_value *value)
{
    struct clv_convert convert = { clv_type_info(to->element), clv_type_info(from->element),
                                   conversion->form == CLV_SATURATES,
                                   (clv_rounding)conversion->value };
    bool must_fit = conversion->form == CLV_CASTS && !clv_is_float(convert.dest);
    bool is_defined = true;

    if (!conversion->value)
        convert.rounding = clv_is_float(convert.dest) ? CLV_RTE : CLV_RTZ;
    for (uint64_t *lane = value->lanes; lane < value->lanes + to->width; lane++) {
        uint64_t bits = *lane;

        if (conversion->form != CLV_REINTERPRETS)
            *lane = clv_convert_one(&convert, bits);
        if (must_fit && clv_is_float(convert.src))
            is_defined &= clv_convert_fits(&convert, bits);
        else if (must_fit && convert.dest->is_signed)
            is_defined &= *lane == clv_convert_one(&(struct clv_convert){ convert.dest, convert.src,
                                                                          true, CLV_RTZ },
                                                   bits);
        is_defined &= is_ordinary(convert.dest, *lane);
    }
    return is_defined;
}
