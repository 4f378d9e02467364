/* A case described for a made-up device, so that its rules and inputs can be tried without a
 * driver. */
#ifndef SUPPORT_FIXTURE_H
#define SUPPORT_FIXTURE_H

#include "support/test.h"
#include "sweep/sweep.h"

enum {
    IEEE = CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST,
    FLUSHING = IEEE - CL_FP_DENORM,
    NO_INF_NAN = IEEE - CL_FP_INF_NAN,
    TO_ZERO = CL_FP_ROUND_TO_ZERO
};

/* It points into itself, so it must stay where it was set up. */
struct fixture {
    struct clv_device device;
    struct clv_settings settings;
    struct clv_sweep *sweep;
};

/* A full-profile device with every type and language. `config` is that of half and float. */
static inline struct clv_device fake_device(uint64_t config)
{
    return (struct clv_device){
        .info = { .has_long = 1,
                  .has_half = 1,
                  .has_double = 1,
                  .half_config = config,
                  .float_config = config,
                  .double_config = IEEE,
                  .extensions = "" },
        .features = "",
        .languages = UINT64_MAX,
    };
}

static inline void set_up_case(struct fixture *fixture, struct clv_case_id id,
                               struct clv_device device, clv_options options)
{
    fixture->device = device;
    ASSERT_OK(clv_settings_init(&fixture->settings, &options, &fixture->device));
    ASSERT_OK(clv_case_create((struct clv_case **)&fixture->sweep, id, &fixture->settings));
}

static inline void tear_down(struct fixture *fixture)
{
    clv_case_destroy(&fixture->sweep->base);
    clv_settings_free(&fixture->settings);
}

#endif
