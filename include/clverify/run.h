/* Many cases in one go. This is much faster than one call a case: cases share programs, and later
 * programs build while earlier ones run. */
#ifndef CLVERIFY_RUN_H
#define CLVERIFY_RUN_H

#include <clverify/catalogue.h>
#include <clverify/context.h>
#include <clverify/options.h>
#include <clverify/result.h>

CLV_BEGIN_DECLS

typedef struct clv_run clv_run;

/* Plans the cases that match `patterns` (see catalogue.h). `options` may be NULL. Copies both. The
 * caller destroys the run. A call on the context. */
CLV_API clv_status clv_run_create(clv_run **run, clv_context *context, const char *const *patterns,
                                  size_t pattern_count, const clv_options *options);

/* Runs the next case, in catalogue order; but those that an earlier run finished come first, then
 * those that `skips` leaves out, and under a time limit the failures. The caller destroys the
 * result, which is NULL when the run is over: after the last case, after a cancelled one, or after
 * a failed one under CLV_STOP_AT_FAILURE. After an error the same case is tried again by the next
 * call, unless a file could not be written: that ends the run, and each later call gives the error
 * too. A call on the context. */
CLV_API clv_status clv_run_next(clv_run *run, clv_result **result);

/* How many cases the run was planned with. Any thread. */
CLV_API size_t clv_run_count(const clv_run *run);

/* Any thread, even before the run is over, but not while a call on its context is in progress.
 * Waits for builds that are under way in this process. The reports of a run that is not over
 * are written now, and say that it is incomplete. */
CLV_API void clv_run_destroy(clv_run *run);

/* Verifies one case by name; a pattern that matches several is CLV_EINVAL, but a name that two
 * families have means the earlier one's. CLV_OK means that there is a result, whatever its verdict;
 * the caller destroys it. A call on the context. */
CLV_API clv_status clv_test_case(clv_context *context, const char *name, const clv_options *options,
                                 clv_result **result);

CLV_END_DECLS

#endif
