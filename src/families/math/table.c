#include "families/math/math.h"

static size_t count(const struct clv_family *family)
{
    (void)family;
    return 0;
}

const struct clv_family clv_math_family = { .name = "math", .count = count };
