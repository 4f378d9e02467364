/* The case for one C11 atomic function: what it needs of the device, and its call. */
#ifndef CLV_FAMILIES_C11_FUNCTION_H
#define CLV_FAMILIES_C11_FUNCTION_H

#include "families/c11/variants.h"

void clv_describe_c11_function(struct clv_c11_case *subject, uint32_t operation,
                               const struct clv_c11_type_row *type, bool is_local);

#endif
