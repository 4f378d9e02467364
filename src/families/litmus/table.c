#include "families/litmus/litmus.h"

static size_t count(const struct clv_family *family)
{
    (void)family;
    return 0;
}

const struct clv_family clv_litmus_family = { .name = "litmus", .count = count };
