/* A context: an open device, the harness's hooks, and the one call that it is serving. */
#ifndef CLV_ENGINE_CONTEXT_H
#define CLV_ENGINE_CONTEXT_H

#include "device/driver.h"
#include "engine/options.h"

struct clv_family;

struct clv_context {
    struct clv_driver
        driver; /* in an isolated context, only its device's info and `cancellations` */
    struct clv_flags settings; /* of which only `context` is used */
    struct clv_text
        libraries;             /* the driver's process had these once the device was open: for each,
                                  a hash of its build ID in hex, a space, its path and a zero byte */
    struct clv_worker *worker; /* NULL unless it is isolated */
    void (*close_worker)(struct clv_worker *worker);
    const char *scratch; /* in a worker: NULL, or a folder that the harness removes */
    clv_hooks hooks;
    struct clv_family **own_families; /* the harness's, which follow the catalogue's */
    size_t own_family_count;
    atomic_uint owners; /* its creator, and each open run */
    atomic_bool busy;
    bool is_lost;        /* the driver refuses the simplest calls, since some case */
    atomic_bool is_fast; /* a whole block of some sweep has fitted into a launch's time */
    struct clv_thread_modes callers_modes;
};

/* Leaves an isolated one for its worker to open. */
clv_status clv_context_open(struct clv_context **context, const clv_context_options *options,
                            const clv_hooks *hooks);
void clv_context_retain(struct clv_context *context);
void clv_context_release(struct clv_context *context);

/* Brackets each call from outside. CLV_EBUSY if another is in progress. */
clv_status clv_context_enter(struct clv_context *context);
void clv_context_leave(struct clv_context *context);

/* Runs `call`, which calls a hook, in the caller's modes. Only on the caller's thread, as are the
 * rest. */
#define CLV_IN_CALLERS_MODES(context, call)                                                        \
    do {                                                                                           \
        clv_restore_modes(&(context)->callers_modes);                                              \
        call;                                                                                      \
        clv_enter_default_modes(&(context)->callers_modes);                                        \
    } while (0)

void clv_log(struct clv_context *context, clv_log_level level, const char *format, ...)
    CLV_PRINTF(3, 4);
void clv_log_driver_messages(struct clv_context *context);

/* Calls the hooks that come after a case. */
void clv_announce_result(struct clv_context *context, const clv_result *result);

#endif
