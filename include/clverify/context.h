/* A context is one device under test. Contexts share nothing; each serves one call at a time, and
 * gives CLV_EBUSY to any other. */
#ifndef CLVERIFY_CONTEXT_H
#define CLVERIFY_CONTEXT_H

#include <clverify/device.h>
#include <clverify/hooks.h>

/* What cl_command_queue points to, and cl_icd_dispatch. */
struct _cl_command_queue;
struct _cl_icd_dispatch;

CLV_BEGIN_DECLS

typedef struct clv_context clv_context;

typedef struct clv_context_options {
    uint32_t size;
    uint32_t reserved; /* 0 */
    /* An index in the device list ("1"), a type ("gpu", "cpu", "accelerator", "custom"), or part of
     * the name of a device or its platform, in any letter case; the first that fits is taken.
     * "type=gpu,platform=1,index=2", or some of those, counts among the devices that fit.
     * NULL: the first GPU or accelerator, else the first device. */
    const char *device;
    const clv_hooks *hooks; /* NULL: none */

    /* Where OpenCL's functions come from; give at most one. With none, they are the ICD loader's.
     * They must stay callable as long as the context. If any that is needed is missing, the call
     * gives CLV_ENOTSUP and names it. */

    /* A shared library, as dlopen() finds it: one that exports the cl* functions, or a bare ICD. It
     * is never unloaded. */
    const char *opencl_library;
    /* A cl_icd_dispatch, which is read during the call alone. */
    const struct _cl_icd_dispatch *dispatch;
    /* Gives the function of that name, or NULL. Called during the call alone, on its thread.
     * dlsym() fits, with its handle as `look_up_user`. */
    void *(*look_up)(void *user, const char *name);
    void *look_up_user;

    /* The harness's own objects, in place of `device`. They are retained as long as the context,
     * and never changed. Any may be NULL: a queue implies its context and device, a context of one
     * device implies that, and a device alone gets a new context. */

    /* The driver's messages about it go to its own callback, not to the log hook. */
    struct _cl_context *opencl_context;
    /* May be a sub-device. */
    struct _cl_device_id *opencl_device;
    /* An in-order queue, with profiling if kernels are to be timed. It takes every command, unless
     * clv_options.driver_threads asks for more threads, which then make queues of their own. The
     * library waits for all that is in it, the harness's commands included. */
    struct _cl_command_queue *opencl_queue;

    /* From 1.1 on. */

    /* 1: the driver is loaded in a worker process and never in this one. A crash or a hang then
     * gives the verdict CLV_CRASH or CLV_TIMEOUT, and the next case gets a new worker. `dispatch`,
     * `look_up` and the harness's own objects cannot cross to it, and give CLV_ENOTSUP. */
    uint32_t isolated;
    /* The longest that a worker may go without progress: 600,000 by default, or CLV_NO_TIMEOUT. */
    uint32_t timeout_ms;
    /* The program to start as the worker. By default the library finds its own. */
    const char *worker_path;
    /* Asked now and then while a worker opens or lists devices, which clv_cancel() cannot reach.
     * Anything but 0 gives CLV_ECANCELLED. Called during the call alone, on its thread. */
    int (*should_stop)(void *user);
    void *should_stop_user;
} clv_context_options;

#define CLV_NO_TIMEOUT UINT32_MAX

#define CLV_CONTEXT_OPTIONS_INIT                                                                   \
    {                                                                                              \
        sizeof(clv_context_options), 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0,   \
            0, NULL, NULL, NULL                                                                    \
    }

/* Does what the macro does, for callers without macros. `size` is sizeof *options. Any thread. */
CLV_API clv_status clv_context_options_init(clv_context_options *options, size_t size);

/* Like clv_device_list_create(), through the options' entry points, and in a worker if they say so.
 * `options` may be NULL. A context made with the same entry points takes this list's indices. The
 * caller destroys the list. Any thread. */
CLV_API clv_status clv_device_list_create_with(clv_device_list **list,
                                               const clv_context_options *options);

/* `options` may be NULL. The caller destroys the context. Any thread. */
CLV_API clv_status clv_context_create(clv_context **context, const clv_context_options *options);

/* Results outlive their context, and an open run keeps it alive until the run is destroyed.
 * Any thread, while no call on it is in progress; but one of its own hooks may call it too. */
CLV_API void clv_context_destroy(clv_context *context);

/* Owned by the context, and valid as long as it. Any thread. */
CLV_API const clv_device_info *clv_context_device(const clv_context *context);

/* Replaces all the hooks with a copy of these, in open runs too; NULL removes them. A call on the
 * context. */
CLV_API clv_status clv_context_set_hooks(clv_context *context, const clv_hooks *hooks);

/* Stops the context's open runs, and its clv_test_* call in progress, at their next driver call;
 * in an isolated context at once, even if the driver hangs. Later ones are not affected. Safe in
 * any thread, in a hook and in a signal handler. */
CLV_API void clv_cancel(clv_context *context);

/* The main() of a worker. Gives its exit status, which is 2 unless the library started it. The
 * arguments stay owned by the caller. Any thread. */
CLV_API int clv_worker_main(int argument_count, char **arguments);

CLV_END_DECLS

#endif
