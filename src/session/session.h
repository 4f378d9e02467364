/* A run as a harness has it: its plan, its files and its totals, around cases that run in this
 * process or in a worker. The caller has entered the context. */
#ifndef CLV_SESSION_SESSION_H
#define CLV_SESSION_SESSION_H

#include "engine/case.h"
#include "engine/context.h"

#include <clverify/reports.h>

/* Patterns, or else one case, which need not be in the catalogue. */
struct clv_selection {
    const char *const *patterns;
    size_t pattern_count;
    struct clv_case_id only;
};

/* The caller closes the session, after a failure too. */
clv_status clv_session_open(clv_run **session, struct clv_context *context,
                            const struct clv_selection *selection, const clv_options *options);
clv_status clv_session_next(clv_run *session, clv_result **result);
void clv_session_close(clv_run *session);

struct clv_context *clv_session_context(const clv_run *session);
size_t clv_session_count(const clv_run *session);
clv_status clv_session_summary(clv_run *session, const clv_summary **summary);
clv_status clv_session_triage(clv_run *session, uint32_t form, char **text);

/* For options that say `isolated`, in place of loading the driver. */
struct clv_device_list;
clv_status clv_isolate(struct clv_context *context, const clv_context_options *options);
clv_status clv_discover_in_worker(struct clv_device_list *list, const clv_context_options *options);

#endif
