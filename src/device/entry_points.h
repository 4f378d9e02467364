/* Filling the table of entry points from where the harness says that they are. */
#ifndef CLV_DEVICE_ENTRY_POINTS_H
#define CLV_DEVICE_ENTRY_POINTS_H

#include "device/opencl.h"

#include <clverify/context.h>

/* The lists of opencl.h. Each is fetched only once it is needed, so that a young driver need not
 * have the rest, and an old driver's short dispatch table is not read past its end. */
enum clv_purpose {
    CLV_TO_FIND = 1 << 0,
    CLV_TO_DESCRIBE = 1 << 1,
    CLV_TO_TEST = 1 << 2,
    CLV_TO_FILL = 1 << 3,
    CLV_TO_MAKE_CONTEXT = 1 << 4,
    CLV_TO_ADOPT = 1 << 5,
    CLV_TO_HOLD_DEVICE = 1 << 6,
    CLV_TO_READ_PROGRAM = 1 << 7,
    CLV_FOR_IMAGES = 1 << 8,
    CLV_FOR_BINARIES = 1 << 9,
    CLV_FOR_IL = 1 << 10
};

/* A look-up or a dispatch table; with neither, the loader that the library is linked to. */
struct clv_provider {
    const char *name; /* for messages */
    void *(*look_up)(void *user, const char *name);
    void *user;
    const struct _cl_icd_dispatch *dispatch;
    void *list_platforms; /* an ICD's stand-in for clGetPlatformIDs */
};

/* The provider borrows from `options`, and needs no closing. */
clv_status clv_provider_open(struct clv_provider *provider, const clv_context_options *options);

/* Fills in the entry points for `purposes`, or names each one that is missing. */
clv_status clv_provide(const struct clv_provider *provider, unsigned purposes,
                       struct clv_opencl *cl);

#endif
