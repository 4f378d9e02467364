#include "families/math/functions.h"

#include <math.h>

enum {
    AT_ZERO = CLV_TRAIT_AT_ZERO,
    AT_INF = CLV_TRAIT_AT_INF,
    AT_ONE = CLV_TRAIT_AT_ONE,
    AT_ROOTS = CLV_TRAIT_AT_ROOTS,
    OPERATOR = CLV_TRAIT_OPERATOR,
    SHORT = CLV_TRAIT_SHORT,
    CAN_ROUND = CLV_TRAIT_CAN_ROUND,
    PICKS = CLV_TRAIT_PICKS,
    SIGNS_NAN = CLV_TRAIT_SIGNS_NAN,
    IRREGULAR = CLV_TRAIT_IRREGULAR
};

#define CR CLV_CORRECTLY_ROUNDED
#define NONE INFINITY
#define ULP(...) (__VA_ARGS__, 0)
#define ABSOLUTE(error) (NONE, NONE, NONE, NONE, NONE, error)
#define EXACT ULP(0, 0, 0, 0, 0)
#define ROUNDED ULP(CR, CR, CR, CR, CR)
#define UNBOUNDED ULP(NONE, NONE, NONE, NONE, NONE)

#define UNWRAP(...) __VA_ARGS__
#define ESTIMATED(id, name, signature, bounds, relaxed, traits, input_domain, ...)                 \
    [CLV_MATH_##id] = { #name,                                                                     \
                        signature,                                                                 \
                        { UNWRAP bounds },                                                         \
                        CLV_RELAXED_##relaxed,                                                     \
                        traits,                                                                    \
                        CLV_INPUT_DOMAIN_##input_domain,                                           \
                        true },
#define COMPUTED(id, name, signature, bounds, relaxed, traits, input_domain, ...)                  \
    [CLV_MATH_##id] = { #name,                                                                     \
                        signature,                                                                 \
                        { UNWRAP bounds },                                                         \
                        CLV_RELAXED_##relaxed,                                                     \
                        traits,                                                                    \
                        CLV_INPUT_DOMAIN_##input_domain,                                           \
                        false },

const struct clv_math_row clv_math_rows[CLV_MATH_FUNCTION_END] = {
#include "families/math/functions.def"
};
