/* Further runs of a case that has its verdict: to narrow a crash down, or to compare with. */
#ifndef CLV_SESSION_ASIDE_H
#define CLV_SESSION_ASIDE_H

#include "session/runner.h"

/* The shortest wait for a case that has hung once to hang again. */
enum { CLV_LEAST_HANG_SECONDS = 5 };

/* Gives the record of a crash or a hang a mismatch, with the smallest width, input and kernel that
 * still take the worker down, and their reproducer. If none does, the record stays as it is. */
void clv_narrow_loss(struct clv_runner *runner, struct clv_case_id id, json_t *record);

/* Gives the record of a user's implementation that of the driver's built-in. */
void clv_add_built_in(struct clv_runner *runner, struct clv_case_id id, json_t *record);

#endif
