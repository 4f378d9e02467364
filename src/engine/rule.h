/* The rules that a driver can break, and the waivers that turn their mismatches into notes. */
#ifndef CLV_ENGINE_RULE_H
#define CLV_ENGINE_RULE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A number below CLV_RULE_COUNT. A mismatch has the first that applies. */
typedef uint32_t clv_rule;

enum {
    CLV_RULE_NONE,
    CLV_RULE_OVERRUN,
    CLV_RULE_UNWRITTEN,
    CLV_RULE_FAMILY, /* from here on, each family numbers its own rules */
    CLV_RULE_SIGNED_ZERO = CLV_RULE_FAMILY + 12,
    CLV_RULE_QUIET_NAN,
    CLV_RULE_SPECIAL_VALUE,
    CLV_RULE_ULP,
    CLV_RULE_VALUE,
    CLV_RULE_RESULT_TYPE,
    CLV_RULE_RESULT_USE,
    CLV_RULE_EVALUATION,
    CLV_RULE_FP_MODE,
    CLV_RULE_INTERMITTENT,
    CLV_RULE_BATCH_ONLY, /* from here on the driver refused, and gave no wrong result */
    CLV_RULE_BUILD,
    CLV_RULE_API_ERROR,
    CLV_RULE_COUNT
};

struct clv_rule_info {
    const char *name;
    const char *summary;
    const char *section; /* of the specification */
    bool is_beyond_cts;
    bool count_varies;        /* with chance, or with how the inputs are cut into launches */
    bool is_left_to_compiler; /* which may then discard a literal's neighbours */
    clv_rule waived_as;       /* it is only ever counted as a waived mismatch under that rule */
    const char *caveat;       /* NULL, or why it is disputed or recent */
};

/* The engine's own, by number. */
extern const struct clv_rule_info clv_rules[CLV_RULE_COUNT];

#define CLV_BEYOND_CTS "beyond-cts"

/* One case's rules, and which are waived. */
struct clv_case_rules {
    const struct clv_rule_info *own; /* the family's; NULL, or ends with a NULL name */
    uint32_t waived;                 /* a bit for each */
    bool is_beyond_cts_waived;
    const char *waived_variants; /* NULL, or separated by spaces */
};

/* NULL for a number that the case does not use. */
const struct clv_rule_info *clv_rule_info(const struct clv_case_rules *rules, clv_rule rule);

/* By the first `length` characters of `name`; none if the case has no such rule. */
clv_rule clv_rule_named(const struct clv_case_rules *rules, const char *name, size_t length);

bool clv_is_waived(const struct clv_case_rules *rules, clv_rule rule, const char *variant);

#endif
