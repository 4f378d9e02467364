/* The family "storage". */
#ifndef CLV_FAMILIES_STORAGE_STORAGE_H
#define CLV_FAMILIES_STORAGE_STORAGE_H

#include "engine/case.h"

#include <clverify/storage.h>

extern const struct clv_family clv_storage_family;

/* CLV_EINVAL for one that OpenCL C does not have. */
clv_status clv_find_storage(const clv_storage *storage, struct clv_case_id *id);

#endif
