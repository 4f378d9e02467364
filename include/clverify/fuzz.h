/* Fuzzing: fresh random kernels on every core, until the time is up. Each that fails is reduced,
 * and each distinct fault is given once, as a result. */
#ifndef CLVERIFY_FUZZ_H
#define CLVERIFY_FUZZ_H

#include <clverify/run.h>

CLV_BEGIN_DECLS

typedef struct clv_fuzz clv_fuzz;

/* Starts to fuzz the device of an isolated context, in the background, with a worker for each of
 * `options->threads`. It ends after `options->time_ms`, or when the context is cancelled.
 *
 * A pattern is a mode, such as "barrier", or matches cases of the family "random". A mode whose
 * cases all match gets fresh kernels; of any other, only those that match are tried. No pattern
 * means every mode. The seed 0, which is the default, draws one unless such cases are named.
 *
 * Of the hooks, only `log`, `mismatch` and `case_end` are called, by clv_fuzz_next(). `options` may
 * be NULL. The caller destroys it. A call on the context. */
CLV_API clv_status clv_fuzz_create(clv_fuzz **fuzz, clv_context *context,
                                   const char *const *patterns, size_t pattern_count,
                                   const clv_options *options);

/* Waits up to `wait_ms` for the next finding. The caller destroys the result, which is NULL if
 * there is none yet, or no more. Its one mismatch has the reduced kernel and the reproducer, for a
 * crash or a hang too. A call on the context. */
CLV_API clv_status clv_fuzz_next(clv_fuzz *fuzz, uint32_t wait_ms, clv_result **result);

typedef struct clv_fuzz_totals {
    uint32_t size;
    uint32_t is_over; /* 1 once clv_fuzz_next() has given every finding, and written every file */
    uint64_t seed;
    uint64_t kernels;     /* that were tried, apart from the steps of reductions */
    uint64_t failures;    /* among them. Each counts for a finding, or is one of the next two */
    uint64_t unreduced;   /* for want of time, and like a finding or cut short */
    uint64_t unconfirmed; /* they did not fail again in a new worker */
    uint64_t findings;
    /* Of a sample of the kernels: their statements and those that run; their stores and those
     * whose value reaches an output. */
    uint64_t statements, statements_run, stores, stores_seen;
    double seconds;
    double host_seconds; /* on all threads, in generating, interpreting and choosing reductions */
} clv_fuzz_totals;

/* As of the last clv_fuzz_next(). Owned by `fuzz`, and valid until the next call on it. Any thread,
 * while no such call is in progress. */
CLV_API const clv_fuzz_totals *clv_fuzz_totals_of(const clv_fuzz *fuzz);

/* How many kernels have shown the finding, counted from 0 in the order given. Any thread. */
CLV_API uint64_t clv_fuzz_finding_count(clv_fuzz *fuzz, size_t finding);

/* Stops it, and saves what has been found. Any thread, but not while a call on its context is in
 * progress. */
CLV_API void clv_fuzz_destroy(clv_fuzz *fuzz);

CLV_END_DECLS

#endif
