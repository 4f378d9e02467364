/* A context is one device under test. Contexts share nothing; each serves one call at a time, and
 * gives CLV_EBUSY to any other. */
#ifndef CLVERIFY_CONTEXT_H
#define CLVERIFY_CONTEXT_H

#include <clverify/device.h>
#include <clverify/hooks.h>

CLV_BEGIN_DECLS

typedef struct clv_context clv_context;

typedef struct clv_context_options {
    uint32_t size;
    uint32_t reserved; /* 0 */
    /* An index in the device list ("1"), a type ("gpu", "cpu", "accelerator", "custom"), or part of
     * the name of a device or its platform, in any letter case; the first that fits is taken.
     * NULL: the first GPU or accelerator, else the first device. */
    const char *device;
    const clv_hooks *hooks; /* NULL: none */
} clv_context_options;

#define CLV_CONTEXT_OPTIONS_INIT                                                                   \
    {                                                                                              \
        sizeof(clv_context_options), 0, NULL, NULL                                                 \
    }

/* Does what the macro does, for callers without macros. `size` is sizeof *options. */
CLV_API clv_status clv_context_options_init(clv_context_options *options, size_t size);

/* `options` may be NULL. The caller destroys the context. */
CLV_API clv_status clv_context_create(clv_context **context, const clv_context_options *options);

/* Results outlive their context, and an open run keeps it alive until the run is destroyed. */
CLV_API void clv_context_destroy(clv_context *context);

/* Valid as long as the context. Any thread. */
CLV_API const clv_device_info *clv_context_device(const clv_context *context);

/* Replaces all the hooks; NULL removes them. */
CLV_API clv_status clv_context_set_hooks(clv_context *context, const clv_hooks *hooks);

/* Stops the context's open runs, and its clv_test_* call in progress, at their next driver call.
 * Later ones are not affected. Safe in any thread, in a hook and in a signal handler. */
CLV_API void clv_cancel(clv_context *context);

CLV_END_DECLS

#endif
