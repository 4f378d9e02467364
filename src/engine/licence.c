#include "engine/licence.h"

#include "numeric/type.h"

#include <string.h>

static const struct {
    const char *option;
    struct clv_licence grants;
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

struct clv_licence clv_licence_for(const struct clv_settings *settings, clv_type type)
{
    return clv_licence_under(settings, type, NULL);
}

struct clv_licence clv_licence_under(const struct clv_settings *settings, clv_type type,
                                     const char *own_option)
{
    struct clv_licence licence = { .rounding = CLV_RTZ };
    uint64_t config = clv_device_fp_config(settings->device, type);

    if (!clv_is_float(clv_type_info(type)))
        return licence;
    if (config & CL_FP_ROUND_TO_NEAREST || type == CLV_DOUBLE)
        licence.rounding = CLV_RTE;
    licence.zero_may_be_positive =
        licence.rounding == CLV_RTZ || (settings->device->info.embedded && type == CLV_FLOAT);
    licence.may_flush = !(config & CL_FP_DENORM) && type != CLV_DOUBLE;
    licence.lacks_inf_nan = !(config & CL_FP_INF_NAN) && type != CLV_DOUBLE;
    for (size_t i = 0; i < CLV_COUNT_OF(build_options); i++) {
        const struct clv_licence *grants = &build_options[i].grants;

        if (!clv_is_built_with(settings, own_option, build_options[i].option))
            continue;
        licence.may_flush |= grants->may_flush && type != CLV_HALF;
        licence.finite_only |= grants->finite_only;
        licence.ignores_zero_sign |= grants->ignores_zero_sign;
    }
    if (settings->options.flush != CLV_FLUSH_AUTO)
        licence.may_flush = settings->options.flush == CLV_FLUSH_ALLOW;
    return licence;
}

struct clv_licence clv_licence_for_stored_half(const struct clv_settings *settings)
{
    struct clv_licence licence = clv_licence_for(settings, CLV_HALF);

    licence.may_flush =
        settings->device->info.embedded && settings->options.flush != CLV_FLUSH_FORBID;
    licence.lacks_inf_nan = false;
    licence.rounding = CLV_RTE;
    return licence;
}
