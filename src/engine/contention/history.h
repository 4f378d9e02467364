/* Whether the read-modify-write calls on one location fit some serial order.
 *
 * Each call is an edge from the value that it returned to the value that it then stored. An order
 * exists just when the edges form one trail from the first value to the last. */
#ifndef CLV_ENGINE_CONTENTION_HISTORY_H
#define CLV_ENGINE_CONTENTION_HISTORY_H

#include "base/memory.h"
#include "engine/rule.h"

enum { CLV_MAX_WITNESSES = 2 };

struct clv_call {
    uint32_t caller; /* from 0, and below the count of calls */
    uint64_t returned;
    uint64_t stored; /* what the operation makes of `returned` */
};

struct clv_history {
    uint64_t first;
    uint64_t last;
    const struct clv_call *calls; /* each caller's are in its program order */
    uint32_t count;
    bool is_known_short; /* `last` is not what all the calls together must leave */
};

struct clv_finding {
    enum clv_rule rule; /* CLV_RULE_NONE for a legal history */
    const char *story;  /* a static string */
    uint32_t witness_count;
    uint32_t witnesses[CLV_MAX_WITNESSES]; /* the calls that prove it */
    bool has_expected;
    uint64_t expected;
    uint64_t got;
};

/* Takes near linear time, and never blames a legal history. Program order is held against the calls
 * only where the location never comes back to a value, which makes their order unique. */
clv_status clv_check_history(const struct clv_history *history, struct clv_scratch *scratch,
                             struct clv_finding *finding);

#endif
