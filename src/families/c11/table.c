#include "families/c11/c11.h"

static size_t count(const struct clv_family *family)
{
    (void)family;
    return 0;
}

const struct clv_family clv_c11_family = { .name = "c11", .count = count };
