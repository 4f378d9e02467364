/* What an offline compiler is told of the device. */
#ifndef CLV_ENGINE_OFFLINE_TARGET_H
#define CLV_ENGINE_OFFLINE_TARGET_H

#include "base/text.h"
#include "device/driver.h"

#include <clverify/options.h>

enum { CLV_DEVICE_INFO, CLV_CLANG_OPTIONS, CLV_TRANSLATOR_OPTIONS, CLV_TARGET_FILE_COUNT };

/* The ends of those files' names. */
extern const char *const clv_target_endings[CLV_TARGET_FILE_COUNT];

struct clv_target {
    struct clv_text files[CLV_TARGET_FILE_COUNT]; /* the last two for SPIR-V alone */
    uint32_t hash; /* the same for a later build of the driver with the same claims */
    const char *ending; /* of a compiled program's name */
};

/* CLV_ENOTSUP if the device does not take that form. The caller frees the target, after a failure too. */
clv_status clv_target_describe(struct clv_target *target, const struct clv_driver *driver,
                               clv_compile form);
void clv_target_free(struct clv_target *target);

#endif
