/* The family "math": the math and common built-ins, and the arithmetic operators. */
#ifndef CLVERIFY_MATH_H
#define CLVERIFY_MATH_H

#include <clverify/run.h>

CLV_BEGIN_DECLS

typedef enum clv_math_function {
    CLV_MATH_ADD = 1,          /* x + y */
    CLV_MATH_SUBTRACT = 2,     /* x - y */
    CLV_MATH_MULTIPLY = 3,     /* x * y */
    CLV_MATH_DIVIDE = 4,       /* x / y */
    CLV_MATH_RECIPROCAL = 5,   /* 1 / x */
    CLV_MATH_NEGATION = 6,     /* -x */
    CLV_MATH_MULTIPLY_ADD = 7, /* x * y + z */

    CLV_MATH_ACOS = 8,
    CLV_MATH_ACOSH = 9,
    CLV_MATH_ACOSPI = 10,
    CLV_MATH_ASIN = 11,
    CLV_MATH_ASINH = 12,
    CLV_MATH_ASINPI = 13,
    CLV_MATH_ATAN = 14,
    CLV_MATH_ATAN2 = 15,
    CLV_MATH_ATAN2PI = 16,
    CLV_MATH_ATANH = 17,
    CLV_MATH_ATANPI = 18,
    CLV_MATH_CBRT = 19,
    CLV_MATH_CEIL = 20,
    CLV_MATH_COPYSIGN = 21,
    CLV_MATH_COS = 22,
    CLV_MATH_COSH = 23,
    CLV_MATH_COSPI = 24,
    CLV_MATH_ERF = 25,
    CLV_MATH_ERFC = 26,
    CLV_MATH_EXP = 27,
    CLV_MATH_EXP2 = 28,
    CLV_MATH_EXP10 = 29,
    CLV_MATH_EXPM1 = 30,
    CLV_MATH_FABS = 31,
    CLV_MATH_FDIM = 32,
    CLV_MATH_FLOOR = 33,
    CLV_MATH_FMA = 34,
    CLV_MATH_FMAX = 35,
    CLV_MATH_FMIN = 36,
    CLV_MATH_FMOD = 37,
    CLV_MATH_FRACT = 38,
    CLV_MATH_FREXP = 39,
    CLV_MATH_HYPOT = 40,
    CLV_MATH_ILOGB = 41,
    CLV_MATH_LDEXP = 42,
    CLV_MATH_LGAMMA = 43,
    CLV_MATH_LGAMMA_R = 44,
    CLV_MATH_LOG = 45,
    CLV_MATH_LOG2 = 46,
    CLV_MATH_LOG10 = 47,
    CLV_MATH_LOG1P = 48,
    CLV_MATH_LOGB = 49,
    CLV_MATH_MAD = 50,
    CLV_MATH_MAXMAG = 51,
    CLV_MATH_MINMAG = 52,
    CLV_MATH_MODF = 53,
    CLV_MATH_NAN = 54,
    CLV_MATH_NEXTAFTER = 55,
    CLV_MATH_POW = 56,
    CLV_MATH_POWN = 57,
    CLV_MATH_POWR = 58,
    CLV_MATH_REMAINDER = 59,
    CLV_MATH_REMQUO = 60,
    CLV_MATH_RINT = 61,
    CLV_MATH_ROOTN = 62,
    CLV_MATH_ROUND = 63,
    CLV_MATH_RSQRT = 64,
    CLV_MATH_SIN = 65,
    CLV_MATH_SINCOS = 66,
    CLV_MATH_SINH = 67,
    CLV_MATH_SINPI = 68,
    CLV_MATH_SQRT = 69,
    CLV_MATH_TAN = 70,
    CLV_MATH_TANH = 71,
    CLV_MATH_TANPI = 72,
    CLV_MATH_TGAMMA = 73,
    CLV_MATH_TRUNC = 74,

    /* The common functions. */
    CLV_MATH_CLAMP = 75,
    CLV_MATH_DEGREES = 76,
    CLV_MATH_MAX = 77,
    CLV_MATH_MIN = 78,
    CLV_MATH_MIX = 79,
    CLV_MATH_RADIANS = 80,
    CLV_MATH_SIGN = 81,
    CLV_MATH_SMOOTHSTEP = 82,
    CLV_MATH_STEP = 83
} clv_math_function;

/* All but the first and CLV_MATH_FORM_GENERIC are for float alone. */
typedef enum clv_math_form {
    CLV_MATH_FORM_PLAIN = 0,
    CLV_MATH_FORM_CORRECTLY_ROUNDED = 1, /* under -cl-fp32-correctly-rounded-divide-sqrt */
    CLV_MATH_FORM_HALF = 2,              /* half_sin; half_recip for the reciprocal */
    CLV_MATH_FORM_NATIVE = 3,            /* native_sin, which is measured but not judged */
    /* These three never get more inputs than at CLV_QUICK. */
    CLV_MATH_FORM_GENERIC = 4, /* the out pointer is in the generic address space */
    CLV_MATH_FORM_FTZ = 5,     /* under -cl-denorms-are-zero */
    CLV_MATH_FORM_RELAXED = 6  /* under -cl-fast-relaxed-math */
} clv_math_form;

typedef struct clv_math {
    uint32_t size;
    uint32_t function; /* a clv_math_function */
    uint32_t type;     /* CLV_HALF, CLV_FLOAT or CLV_DOUBLE */
    uint32_t form;     /* a clv_math_form */
} clv_math;

#define CLV_MATH_INIT                                                                              \
    {                                                                                              \
        sizeof(clv_math), 0, 0, 0                                                                  \
    }

/* Does what the macro does, for callers without macros. `size` is sizeof *math. Any thread. */
CLV_API clv_status clv_math_init(clv_math *math, size_t size);

/* Verifies one function on one type; a form that it does not have is CLV_EINVAL. CLV_OK means that
 * there is a result, whatever its verdict; the caller destroys it. See clv_result_accuracy(). A
 * call on the context. */
CLV_API clv_status clv_test_math(clv_context *context, const clv_math *math,
                                 const clv_options *options, clv_result **result);

CLV_END_DECLS

#endif
