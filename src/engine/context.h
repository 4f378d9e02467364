/* A context: an open device, the harness's hooks, and the one call that it is serving. */
#ifndef CLV_ENGINE_CONTEXT_H
#define CLV_ENGINE_CONTEXT_H

#include "device/driver.h"

#include <clverify/context.h>

struct clv_family;

struct clv_context {
    struct clv_driver driver;
    clv_hooks hooks;
    struct clv_family **own_families; /* the harness's, which follow the catalogue's */
    size_t own_family_count;
    atomic_uint owners; /* its creator, and each open run */
    atomic_bool busy;
    atomic_bool is_fast; /* a whole block of some sweep has fitted into a launch's time */
    struct clv_fp_state callers_state;
};

clv_status clv_context_open(struct clv_context **context, const clv_context_options *options,
                            const clv_hooks *hooks);
void clv_context_retain(struct clv_context *context);
void clv_context_release(struct clv_context *context);

/* On success the context owns the family, which is one block for free(). */
clv_status clv_context_add_family(struct clv_context *context, struct clv_family *family);

/* Brackets each call from outside. CLV_EBUSY if another is in progress. */
clv_status clv_context_enter(struct clv_context *context);
void clv_context_leave(struct clv_context *context);

/* Runs `call`, which calls a hook, in the caller's floating-point state. Only on the caller's
 * thread.
 */
#define CLV_IN_CALLERS_STATE(context, call)                                                        \
    do {                                                                                           \
        clv_fp_restore(&(context)->callers_state);                                                 \
        call;                                                                                      \
        clv_fp_enter_default(&(context)->callers_state);                                           \
    } while (0)

/* These two are for the caller's thread as well. */
void clv_log(struct clv_context *context, clv_log_level level, const char *format, ...)
    CLV_PRINTF(3, 4);
void clv_log_driver_messages(struct clv_context *context);

#endif
