/* A run's options, checked and with the defaults filled in. */
#ifndef CLV_ENGINE_SETTINGS_H
#define CLV_ENGINE_SETTINGS_H

#include "base/text.h"
#include "device/device.h"
#include "engine/implementation.h"
#include "engine/options.h"
#include "engine/width.h"

#include <clverify/result.h>

struct clv_driver;
struct clv_offline_compiler;

struct clv_settings {
    const struct clv_device *device;
    const struct clv_driver *driver; /* for what few cases ask; NULL outside a run */
    struct clv_offline_compiler *offline; /* the run's; NULL if the driver gets source */
    clv_options options;             /* what it points to is borrowed */
    const clv_input *inputs;         /* NULL unless some are given */
    struct clv_text build_options;   /* all but the language version */
    bool has_own_build_options;
    struct clv_implementation implementation;
    clv_skip_cause one_thread_cause; /* where only one may call the driver */
};

/* `options` has its ranges checked, and has this release's size, as has each input. The caller
 * frees the settings, after a failure too. */
clv_status clv_settings_init(struct clv_settings *settings, const clv_options *options,
                             const struct clv_device *device);
void clv_settings_free(struct clv_settings *settings);

/* Short enough to type, and for any JSON reader to keep whole. */
uint64_t clv_draw_seed(void);

static inline bool clv_flag(const struct clv_settings *settings, uint32_t flag)
{
    return settings->options.flags & flag;
}

struct clv_fp_mode {
    bool may_flush;   /* a subnormal may act as zero */
    bool finite_only; /* infinities and NaNs, in or out, are undefined */
    bool ignores_zero_sign;
    bool zero_may_be_positive; /* that of a sum, a difference or a product */
    bool lacks_inf_nan;        /* the hardware has neither */
    clv_rounding rounding;     /* the default one */
};

/* An integer type has no mode, and rounds toward zero. */
struct clv_fp_mode clv_fp_mode_for(const struct clv_settings *settings, clv_type type);

/* The same, for a case that is built with one more option, which may be NULL. */
struct clv_fp_mode clv_fp_mode_under(const struct clv_settings *settings, clv_type type,
                                     const char *own_option);
bool clv_is_built_with(const struct clv_settings *settings, const char *own_option,
                       const char *option);

/* Of the halves that vload_half and vstore_half move, whatever the device's own half can do. */
struct clv_fp_mode clv_fp_mode_for_stored_half(const struct clv_settings *settings);

#endif
