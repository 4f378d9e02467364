/* A worker of one thread's own, which tries one kernel at a time. */
#ifndef CLV_SESSION_TESTER_H
#define CLV_SESSION_TESTER_H

#include "families/random/random.h"
#include "session/runner.h"

enum clv_symptom_kind {
    CLV_NO_SYMPTOM,
    CLV_WRONG_VALUE,
    CLV_NO_BUILD,
    CLV_CALL_FAILS,
    CLV_CRASHES,
    CLV_HANGS,
    CLV_NOT_TRIED /* it was cancelled, or the host was at fault */
};

struct clv_trial_symptom {
    enum clv_symptom_kind kind;
    uint64_t place; /* a hash of where in the driver it arose; 0 if that is not known */
};

/* The record is for json_decref(). */
struct clv_trial {
    struct clv_trial_symptom symptom;
    json_t *record;
    char output[4000]; /* the start of what the driver printed before a crash */
    double seconds;
};

/* Zero is a closed one. It must not move. */
struct clv_tester {
    struct clv_context *context;
    char *folder; /* for the driver's output and its temporary files */
    struct clv_flags flags;
    clv_hooks hooks;
    struct clv_runner runner;
    struct clv_given_kernel given;
    double timeout; /* the context's, for opening the device */
    unsigned trials_in_worker;
};

/* For the device of `model`. It starts no worker yet. The caller closes it, after a failure too. */
clv_status clv_tester_open(struct clv_tester *tester, const struct clv_context *model,
                           const clv_options *options, const clv_hooks *hooks);
void clv_tester_close(struct clv_tester *tester);

/* Tries `given`. A driver that is silent for `patience` seconds hangs. */
clv_status clv_try_kernel(struct clv_tester *tester, double patience, struct clv_trial *trial);

/* So that the next trial owes nothing to the earlier ones. */
void clv_renew_worker(struct clv_tester *tester);

/* Any thread. */
void clv_cancel_tester(struct clv_tester *tester);

#endif
