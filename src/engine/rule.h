/* The rules that a driver can break. A mismatch names the first one that applies. */
#ifndef CLV_ENGINE_RULE_H
#define CLV_ENGINE_RULE_H

#include <stdbool.h>
#include <stddef.h>

enum clv_rule {
    CLV_RULE_NONE,
    CLV_RULE_OVERRUN,
    CLV_RULE_UNWRITTEN,
    CLV_RULE_SAT_NAN,
    CLV_RULE_SIGNED_ZERO,
    CLV_RULE_SIGNED_WRAP,
    CLV_RULE_OUT_OF_RANGE,
    CLV_RULE_QUIET_NAN,
    CLV_RULE_SPECIAL_VALUE,
    CLV_RULE_ULP,
    CLV_RULE_VALUE,
    CLV_RULE_COMPARE_EXCHANGE,
    CLV_RULE_LOST_UPDATE,
    CLV_RULE_DUPLICATE_TICKET,
    CLV_RULE_IMPOSSIBLE_VALUE,
    CLV_RULE_FINAL_VALUE,
    CLV_RULE_CROSS_GROUP,
    CLV_RULE_FORBIDDEN_OUTCOME,
    CLV_RULE_INTERMITTENT,
    CLV_RULE_BATCH_ONLY,
    CLV_RULE_BUILD,
    CLV_RULE_API_ERROR,
    CLV_RULE_CAPABILITY,
    CLV_RULE_COUNT,
    /* Counted as a waived special-value: one that "beyond-cts" covers only for some inputs. */
    CLV_RULE_SPECIAL_BEYOND_CTS
};

struct clv_rule_info {
    const char *name;
    const char *summary;
    bool count_varies; /* with chance, or with how the inputs are cut into launches */
};

extern const struct clv_rule_info clv_rules[CLV_RULE_COUNT];

/* By the first `length` characters of `text`; none if there is no such rule. */
enum clv_rule clv_rule_named(const char *text, size_t length);

#endif
