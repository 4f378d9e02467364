/* Keeping a pair of work-groups in step, without ever counting on them to overlap. */
#ifndef CLV_ENGINE_CONTENTION_MEETING_H
#define CLV_ENGINE_CONTENTION_MEETING_H

#include "engine/engine.h"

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

/* False on one compute unit, on one of the host's CPUs, and on a simulator. */
bool clv_groups_can_overlap(const struct clv_device *device);

/* Whether the case cannot pass unless its pair meets. On a CPU, groups overlap only while the host
 * has cores to spare, so no other launch can answer for this one. */
bool clv_pair_must_meet(const struct clv_case *subject);

/* How hard one case still tries to make its pair overlap. */
struct clv_patience {
    struct clv_pair_record *record; /* the run's */
    uint32_t polls;                 /* the kernel's `patience` */
    double owed_seconds;            /* for pairs that must meet */
    double spare_seconds;           /* for the others */
    double allowance;               /* what those start as */
    bool has_missed;
};

/* A family with many cases gives each only 1 / `share` of the level's spare time. */
struct clv_patience clv_patience_for(struct clv_engine *engine, uint32_t share);

/* A pair's launch that showed no overlap. */
struct clv_attempt {
    uint32_t number; /* from 1 */
    bool must_meet;
    double start;
    double launch_seconds;
};

/* Runs a pair that never meets, with that many polls. */
typedef clv_status clv_patience_trial(void *user, uint32_t polls, bool *gave_up);

/* The pair grows more patient as it goes on, as far as its launches stay short and `trial` shows
 * that the driver lets it. */
clv_status clv_go_again(struct clv_patience *patience, struct clv_attempt attempt,
                        clv_patience_trial *trial, void *user, bool *goes_again);

/* Makes the case an error if a pair had to meet and did not. */
void clv_conclude_meetings(const struct clv_patience *patience, struct clv_result *result);

#endif
