/* Fuzzing. Each searcher is a thread with a tester. The caller's thread gives out what they find,
 * and writes the files. */
#ifndef CLV_SESSION_FUZZ_H
#define CLV_SESSION_FUZZ_H

#include "families/random/reducer/reducer.h"
#include "results/writer.h"
#include "session/fuzz/tester.h"

#include <clverify/fuzz.h>

struct clv_finding {
    struct clv_trial_symptom symptom;
    struct clv_shape shape;
    uint64_t count;
    uint64_t tried_like,
        failed_like; /* kernels that contain its shape, and those with its symptom */
    json_t *record;
};

struct clv_searcher {
    clv_fuzz *fuzz;
    clv_thread thread;
    bool has_started;
    struct clv_tester tester;
    struct clv_tree tree;
    struct clv_interpretation run;

    double usual_seconds;  /* of a trial */
    double driver_seconds; /* in all trials */
    struct clv_trial_symptom wanted;
    bool is_strict; /* each step of the reduction must fail twice, in new workers */
    double reduce_from, reduce_until;
    struct clv_failure failure;
};

struct clv_fuzz {
    struct clv_context *context;
    struct clv_flags flags; /* its arena holds the lists here too */
    struct clv_settings settings;
    struct clv_kernel_limits limits;
    const char *const *patterns; /* ends with NULL */
    clv_random_mode modes[CLV_MODE_COUNT];
    size_t mode_count;
    clv_random_kernel *named; /* these are tried first */
    size_t named_count;
    double started, deadline;
    unsigned cancellations;
    struct clv_searcher *searchers;
    size_t searcher_count;
    atomic_bool stops;

    /* Under the monitor. */
    struct clv_monitor monitor;
    uint64_t drawn;
    size_t searching;
    struct clv_finding *findings;
    size_t finding_count;
    clv_fuzz_totals totals;
    double repeated_seconds; /* spent on reducing what was like a finding */
    struct clv_text notices; /* a line each */
    struct clv_failure trouble;

    /* The caller's thread's. */
    clv_fuzz_totals given_totals;
    json_t *given; /* records */
    struct clv_results_writer writer;
    struct clv_failure files;
    bool has_begun;
};

/* As clv_fuzz_create() and the rest. The context has been entered for the first two. The caller
 * closes it, after a failure too. */
clv_status clv_fuzz_open(clv_fuzz **fuzz, struct clv_context *context, const char *const *patterns,
                         size_t pattern_count, const clv_options *options);
clv_status clv_fuzz_take(clv_fuzz *fuzz, double seconds, clv_result **result);
void clv_fuzz_close(clv_fuzz *fuzz);

/* In choices.c: the options, the modes and the kernels. */
clv_status clv_settle_fuzz(clv_fuzz *fuzz, const char *const *patterns, size_t pattern_count);

/* In search.c. The second is a searcher's thread. */
bool clv_fuzz_must_stop(const clv_fuzz *fuzz);
void *clv_search(void *searcher);

/* In finding.c: the record of the searcher's tree, which has just failed in `trial`. */
clv_status clv_record_finding(struct clv_searcher *searcher, const struct clv_trial *trial,
                              const char *note, json_t **record);

#endif
