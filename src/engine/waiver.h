/* Waivers turn a rule's mismatches into counted notes. */
#ifndef CLV_ENGINE_WAIVER_H
#define CLV_ENGINE_WAIVER_H

#include "base/status.h"
#include "engine/rule.h"

struct clv_waiver {
    enum clv_rule rule; /* none stands for "beyond-cts" */
    char *pattern;      /* for free() */
};

clv_status clv_waiver_parse(struct clv_waiver *waiver, const char *text);

/* What is waived in one case. */
struct clv_waived {
    bool rules[CLV_RULE_COUNT];
    const char *variants;    /* separated by spaces; NULL except under "beyond-cts" */
    bool has_cts_edge_cases; /* the CTS holds some of its prescribed results to their bits */
};

struct clv_waived clv_waived_in(const char *case_name, const struct clv_waiver *waivers,
                                size_t count);
bool clv_is_waived(const struct clv_waived *waived, enum clv_rule rule, const char *variant);

#endif
