/* The family "c11". */
#ifndef CLV_FAMILIES_C11_C11_H
#define CLV_FAMILIES_C11_C11_H

#include "engine/case.h"

#include <clverify/c11.h>

extern const struct clv_family clv_c11_family;

clv_status clv_find_c11(const clv_c11 *c11, struct clv_case_id *id);

#endif
