#ifndef CLV_FAMILIES_STORAGE_STORAGE_H
#define CLV_FAMILIES_STORAGE_STORAGE_H

#include "engine/case.h"

#include <clverify/storage.h>

extern const struct clv_family clv_storage_family;

#endif
