#include "families/storage/storage.h"

static size_t count(const struct clv_family *family)
{
    (void)family;
    return 0;
}

const struct clv_family clv_storage_family = { .name = "storage", .count = count };
