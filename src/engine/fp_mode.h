/* A driver's freedom with each type, by the device's claims and the run's options. */
#ifndef CLV_ENGINE_FP_MODE_H
#define CLV_ENGINE_FP_MODE_H

#include "engine/settings.h"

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
