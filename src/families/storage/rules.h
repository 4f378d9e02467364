/* One load or store as a sweep: a conversion from or to half, with a pointer on half's side. */
#ifndef CLV_FAMILIES_STORAGE_RULES_H
#define CLV_FAMILIES_STORAGE_RULES_H

#include "families/conversion/rules.h"

#include <clverify/storage.h>

struct clv_storage_case {
    struct clv_conversion_case conversion;
    clv_storage written;
    bool may_truncate; /* rounding toward zero is legal too */
};

static inline bool clv_is_store(const clv_storage *storage)
{
    return storage->function >= CLV_VSTORE_HALF;
}

static inline bool clv_is_aligned_access(const clv_storage *storage)
{
    return storage->function == CLV_VLOADA_HALF || storage->function == CLV_VSTOREA_HALF;
}

void clv_describe_storage(struct clv_storage_case *subject, clv_storage written);

#endif
