#include "families/math/judge/alternatives.h"
#include "numeric/ulp.h"

#include "families/math/judge/exact.inc"

static bool are_same(double a, double b)
{
    return isnan(a) ? isnan(b) : clv_bits_of(a) == clv_bits_of(b);
}

static double rounded(const struct clv_math_case *subject, double value)
{
    return clv_value_of(subject->type,
                        clv_round_real(subject->type, (struct clv_real){ .high = value },
                                       subject->limit.fp_mode.rounding));
}

static double least_normal(const struct clv_math_case *subject)
{
    return clv_value_of(subject->type, clv_least_normal(subject->type));
}

/* A double has been rounded by now, so it may have been tiny before. */
static bool may_vanish(const struct clv_math_case *subject, double value)
{
    double least = least_normal(subject);

    return subject->limit.fp_mode.may_flush &&
           (fabs(value) < least || (subject->type->size == 8 && fabs(value) == least));
}

static bool is_sum(const struct clv_math_case *subject, double a, double b, double got)
{
    const struct clv_fp_mode *fp_mode = &subject->limit.fp_mode;
    double total = sum(subject->type, a, b);

    if (got == 0 && total == 0 &&
        (fp_mode->ignores_zero_sign || (fp_mode->zero_may_be_positive && !signbit(got))))
        return true;
    return are_same(rounded(subject, total), got) ||
           (got == 0 && total != 0 && may_vanish(subject, total));
}

/* A correctly rounded product, and then a correctly rounded sum. */
static bool is_unfused(const struct clv_math_case *subject, const double *operands, double got)
{
    double product = operands[0] * operands[1], z = operands[2];
    bool is_tiny = operands[0] != 0 && operands[1] != 0 && may_vanish(subject, product);

    if (subject->limit.fp_mode.finite_only && isinf(rounded(subject, product)))
        return true;
    return is_sum(subject, rounded(subject, product), z, got) ||
           (is_tiny && (is_sum(subject, 0.0, z, got) || is_sum(subject, -0.0, z, got)));
}

/* Seven bits must be right, and more may be given. */
static bool is_quotient(const double *operands, double wanted, double got)
{
    bool is_negative = signbit(operands[0]) != signbit(operands[1]);

    return isfinite(operands[0]) && fabs(operands[1]) > 0 && got != 0 && (got < 0) == is_negative &&
           (int64_t)fabs(got) % 128 == (int64_t)fabs(wanted);
}

static bool is_an_operand(const struct clv_math_case *subject, const double *operands, double got)
{
    for (size_t k = 0; k < subject->sweep.operand_count; k++)
        if (are_same(operands[k], got))
            return true;
    return false;
}

bool clv_is_alternative(const struct clv_math_case *subject, const double *operands, size_t output,
                        double wanted, double got)
{
    const struct clv_fp_mode *fp_mode = &subject->limit.fp_mode;
    double x = operands[0], y = operands[1];

    switch (subject->math.function) {
    case CLV_MATH_ADD:
    case CLV_MATH_SUBTRACT:
    case CLV_MATH_MULTIPLY:
        return fp_mode->zero_may_be_positive && wanted == 0 && are_same(got, 0.0);
    case CLV_MATH_MAD:
    case CLV_MATH_MULTIPLY_ADD:
        return is_unfused(subject, operands, got);
    case CLV_MATH_ILOGB:
        return x == 0 ? got == -INT_MAX : isnan(x) && got == INT_MIN;
    case CLV_MATH_LGAMMA_R:
        return output == 1 && !isfinite(x);
    case CLV_MATH_NEXTAFTER:
        return fp_mode->may_flush && x == 0 && fabs(y) > 0 &&
               got == copysign(least_normal(subject), y);
    case CLV_MATH_REMQUO:
        return output == 1 && is_quotient(operands, wanted, got);
    case CLV_MATH_RSQRT: /* IEEE 754 has had it both ways, and OpenCL C is silent */
        return are_same(x, -0.0) && isinf(got);
    case CLV_MATH_SIGN:
        return isnan(x) && got == 0;
    default:
        return subject->limit.traits & CLV_TRAIT_PICKS && wanted == 0 && got == 0 &&
               is_an_operand(subject, operands, got);
    }
}
