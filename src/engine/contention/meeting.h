/* Keeping a pair of work-groups in step, without ever counting on them to overlap. */
#ifndef CLV_ENGINE_CONTENTION_MEETING_H
#define CLV_ENGINE_CONTENTION_MEETING_H

#include "engine/settings.h"

/* The words of the buffer through which a pair keeps in step. */
enum { CLV_MEETING_ARRIVALS, CLV_MEETING_GAVE_UP, CLV_MEETING_WORDS };

/* Arrivals that start here never reach what is due. A loop that the driver cuts short has patience
 * left, so such a pair owns up to giving up only if it was allowed to spend it all. */
#define CLV_NEVER_MEETS INT32_MIN

/* A statement for the top of a loop, in which all `items` wait for each other every `stay` values
 * of `step`. It uses up `patience`, and does nothing without any. */
void clv_write_meeting(struct clv_text *text);

/* Whether the pair kept in step to the end. `meeting` is the image of its buffer. */
bool clv_pair_met(const void *meeting);

/* How hard one case still tries to make its pair overlap. */
struct clv_patience {
    uint32_t polls; /* the kernel's `patience` */
    double spare_seconds;
    double allowance; /* what the spare seconds start as */
    bool needs_trial;
    bool may_be_long; /* the trial's answer */
};

/* A family with many cases gives each only 1 / `share` of the level's spare time. */
struct clv_patience clv_patience_for(const struct clv_settings *settings, uint32_t share);

/* Runs a pair that never meets, with that many polls. */
typedef clv_status clv_patience_trial(void *user, uint32_t polls, bool *gave_up);

/* Called after a pair's launch, begun at `start`, that showed no overlap. The pair grows more
 * patient as it goes on, if `trial` shows that the driver lets it. */
clv_status clv_go_again(struct clv_patience *patience, uint32_t attempts, double start,
                        clv_patience_trial *trial, void *user, bool *goes_again);

#endif
