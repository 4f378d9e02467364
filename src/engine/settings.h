/* A run's options, checked and with the defaults filled in. */
#ifndef CLV_ENGINE_SETTINGS_H
#define CLV_ENGINE_SETTINGS_H

#include "base/text.h"
#include "device/device.h"
#include "engine/width.h"

#include "engine/options.h"
#include <clverify/result.h>

struct clv_settings {
    const struct clv_device *device;
    clv_options options;           /* what it points to is borrowed */
    const clv_input *inputs;       /* NULL unless some are given */
    struct clv_text build_options; /* all but the language version */
    bool has_own_build_options;
    clv_skip_cause one_thread_cause; /* where only one may call the driver */
};

/* `options` has its ranges checked, and has this release's size, as has each input. The caller
 * frees the settings, after a failure too. */
clv_status clv_settings_init(struct clv_settings *settings, const clv_options *options,
                             const struct clv_device *device);
void clv_settings_free(struct clv_settings *settings);

static inline bool clv_flag(const struct clv_settings *settings, uint32_t flag)
{
    return settings->options.flags & flag;
}

#endif
