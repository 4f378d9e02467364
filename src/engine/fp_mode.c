#include "engine/fp_mode.h"

#include "numeric/type.h"

#include <string.h>

static const struct {
    const char *option;
    struct clv_fp_mode grants;
} build_options[] = {
    { "-cl-denorms-are-zero", { .may_flush = true } },
    { "-cl-no-signed-zeros", { .ignores_zero_sign = true } },
    { "-cl-finite-math-only", { .finite_only = true } },
    { "-cl-unsafe-math-optimizations", { .may_flush = true, .ignores_zero_sign = true } },
    { "-cl-fast-relaxed-math",
      { .may_flush = true, .ignores_zero_sign = true, .finite_only = true } },
};

bool clv_is_built_with(const struct clv_settings *settings, const char *own_option,
                       const char *option)
{
    return (own_option && !strcmp(own_option, option)) ||
           clv_has_word(clv_text_string(&settings->build_options), option);
}

struct clv_fp_mode clv_fp_mode_for(const struct clv_settings *settings, clv_type type)
{
    return clv_fp_mode_under(settings, type, NULL);
}

struct clv_fp_mode clv_fp_mode_under(const struct clv_settings *settings, clv_type type,
                                     const char *own_option)
{
    struct clv_fp_mode fp_mode = { .rounding = CLV_RTZ };
    uint64_t config = clv_device_fp_config(settings->device, type);

    if (!clv_is_float(clv_type_info(type)))
        return fp_mode;
    if (config & CL_FP_ROUND_TO_NEAREST || type == CLV_DOUBLE)
        fp_mode.rounding = CLV_RTE;
    fp_mode.zero_may_be_positive =
        fp_mode.rounding == CLV_RTZ || (settings->device->info.embedded && type == CLV_FLOAT);
    fp_mode.may_flush = !(config & CL_FP_DENORM) && type != CLV_DOUBLE;
    fp_mode.lacks_inf_nan = !(config & CL_FP_INF_NAN) && type != CLV_DOUBLE;
    for (size_t i = 0; i < CLV_COUNT_OF(build_options); i++) {
        const struct clv_fp_mode *grants = &build_options[i].grants;

        if (!clv_is_built_with(settings, own_option, build_options[i].option))
            continue;
        fp_mode.may_flush |= grants->may_flush && type != CLV_HALF;
        fp_mode.finite_only |= grants->finite_only;
        fp_mode.ignores_zero_sign |= grants->ignores_zero_sign;
    }
    if (settings->options.flush != CLV_FLUSH_AUTO)
        fp_mode.may_flush = settings->options.flush == CLV_FLUSH_ALLOW;
    return fp_mode;
}

struct clv_fp_mode clv_fp_mode_for_stored_half(const struct clv_settings *settings)
{
    struct clv_fp_mode fp_mode = clv_fp_mode_for(settings, CLV_HALF);

    fp_mode.may_flush =
        settings->device->info.embedded && settings->options.flush != CLV_FLUSH_FORBID;
    fp_mode.lacks_inf_nan = false;
    fp_mode.rounding = CLV_RTE;
    return fp_mode;
}
