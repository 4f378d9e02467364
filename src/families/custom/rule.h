/* Whether a result agrees with one answer of the reference. */
#ifndef CLV_FAMILIES_CUSTOM_RULE_H
#define CLV_FAMILIES_CUSTOM_RULE_H

#include "families/custom/answers.h"

/* `ruling` starts as zero. */
void clv_custom_rule_on(const struct clv_custom_case *subject, const struct clv_answers *answers,
                        size_t index, uint64_t got, struct clv_ruling *ruling);

/* Adds the ends of the legal range to such a ruling, if it has any. They take a search. */
void clv_custom_list_range(const struct clv_custom_case *subject, const struct clv_answers *answers,
                           size_t index, struct clv_ruling *ruling);

#endif
