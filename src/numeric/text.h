/* Values as text, whatever the locale and the floating-point state. */
#ifndef CLV_NUMERIC_TEXT_H
#define CLV_NUMERIC_TEXT_H

#include "numeric/type.h"

void clv_write_decimal(char text[CLV_VALUE_TEXT_SIZE], const struct clv_type_info *type,
                       uint64_t bits);

#endif
