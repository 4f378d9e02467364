/* Conversions and relations by MPFR, which shares no code with the library's reference. */
#ifndef NUMERIC_ORACLE_H
#define NUMERIC_ORACLE_H

#include "numeric/loops.h"

/* In the form of clv_convert_one(). `is_exact` and `fits` may be NULL. */
uint64_t oracle_convert(const struct clv_convert *convert, uint64_t bits, bool *is_exact,
                        bool *fits);

/* Of a floating value: one CLV_CLASS_* bit, or its sign. */
uint32_t oracle_class(const struct clv_type_info *type, uint64_t bits);
bool oracle_is_negative(const struct clv_type_info *type, uint64_t bits);

/* One CLV_ORDER_* bit. */
uint32_t oracle_order(const struct clv_type_info *type, uint64_t x, uint64_t y);

/* NULL, and says so, if this processor lacks the set. */
const struct clv_loops *loops_or_skip(int set);

#endif
