/* The family "litmus". */
#ifndef CLV_FAMILIES_LITMUS_LITMUS_H
#define CLV_FAMILIES_LITMUS_LITMUS_H

#include "engine/case.h"

#include <clverify/litmus.h>

extern const struct clv_family clv_litmus_family;

clv_status clv_find_litmus(const clv_litmus *litmus, struct clv_case_id *id);

#endif
