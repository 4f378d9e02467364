/* Conversions by MPFR, which shares no code with the library's reference. */
#ifndef NUMERIC_ORACLE_H
#define NUMERIC_ORACLE_H

#include "numeric/loops.h"

/* In the form of clv_convert_one(). `is_exact` and `fits` may be NULL. */
uint64_t oracle_convert(const struct clv_convert *convert, uint64_t bits, bool *is_exact,
                        bool *fits);

/* NULL, and says so, if this processor lacks the set. */
const struct clv_loops *loops_or_skip(int set);

#endif
