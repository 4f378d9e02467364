/* The family "atomic". */
#ifndef CLV_FAMILIES_ATOMIC_H
#define CLV_FAMILIES_ATOMIC_H

#include "engine/case.h"

#include <clverify/atomic.h>

extern const struct clv_family clv_atomic_family;

clv_status clv_find_atomic(const clv_atomic *atomic, struct clv_case_id *id);

#endif
