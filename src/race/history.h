/* Whether the atomic calls on one location fit some serial order. Reproducers hold this file and
 * history.c, so both use nothing of the library but clv_rule.
 *
 * Each call is an edge from the value that it returned to the value that it then stored. An order
 * exists just when the edges form one trail from the first value to the last. */
#ifndef CLV_RACE_HISTORY_H
#define CLV_RACE_HISTORY_H

#include "engine/rule.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    CLV_RULE_COMPARE_EXCHANGE = CLV_RULE_FAMILY,
    CLV_RULE_LOST_UPDATE,
    CLV_RULE_DUPLICATE_TICKET,
    CLV_RULE_IMPOSSIBLE_VALUE,
    CLV_RULE_FINAL_VALUE,
    CLV_RULE_CROSS_GROUP
};

enum { CLV_MAX_WITNESSES = 2 };

struct clv_call {
    uint32_t caller; /* from 0, and below the count of calls */

    uint64_t returned;
    uint64_t stored;  /* what the operation makes of `returned` */
    uint64_t x;       /* its first operand */
    uint64_t report;  /* whether it succeeded; 1 but for a compare-exchange */
    bool is_poisoned; /* one of its outputs is */
};

struct clv_history {
    uint64_t first;
    uint64_t last;
    const struct clv_call *calls; /* each caller's are in its program order */
    uint32_t count;
    bool is_known_short; /* `last` is not what all the calls together must leave */

    /* These are for clv_judge_history(), whose calls are listed by step and then by caller. */
    uint32_t callers;
    uint64_t serial_last; /* after the calls in that order */
    uint64_t poison;
    bool discards;   /* the returned values went unused */
    bool reads_back; /* each call is a store, and then a load whose value is the one returned */
    bool reports;    /* each is a compare-exchange, or a loop of them, */
    bool compares;   /* and not a loop, */
    bool may_fail;   /* which may fail for no reason */
    bool overwrites; /* the last call decides the final value */
    bool is_flag;    /* so no call returns the poison by right */
};

struct clv_finding {
    clv_rule rule;     /* CLV_RULE_NONE for a legal history */
    const char *story; /* a static string */
    uint32_t witness_count;
    uint32_t witnesses[CLV_MAX_WITNESSES]; /* the calls that prove it */
    bool has_expected;
    uint64_t expected;
    uint64_t got;
};

/* The bytes of `memory` that so many calls need. */
size_t clv_history_memory(uint32_t count);

/* Takes near linear time, and never blames a legal history. Program order is held against the calls
 * only where the location never comes back to a value, which makes their order unique. */
void clv_check_history(const struct clv_history *history, void *memory,
                       struct clv_finding *finding);

/* That, and all else that can be asked of the calls. */
void clv_judge_history(const struct clv_history *history, void *memory,
                       struct clv_finding *finding);

/* Of a compare-exchange: whether it found the value that it expected. A loop must end in success.
 */
bool clv_is_due_to_succeed(const struct clv_history *history, const struct clv_call *call);

#endif
