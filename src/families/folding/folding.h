/* The family "folding": another family's sweep again, with its edges written as literals, so that
 * they reach the compiler's constant folder. */
#ifndef CLV_FAMILIES_FOLDING_H
#define CLV_FAMILIES_FOLDING_H

#include "engine/case.h"

extern const struct clv_family clv_folding_family;

#endif
