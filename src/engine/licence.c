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

uint32_t clv_chosen_language(const struct clv_settings *settings)
{
    static const char option[] = "-cl-std=CL";
    const char *given = strstr(clv_text_string(&settings->build_options), option);

    return given ? clv_parse_version(given, option) : settings->options.language;
}

uint32_t clv_generic_language(const struct clv_settings *settings)
{
    const struct clv_device *device = settings->device;
    uint32_t language = clv_chosen_language(settings);
    bool has_feature =
        device->features && clv_has_word(device->features, "__opencl_c_generic_address_space");

    if (!language)
        language = has_feature ? 300 : 200;
    if (language < 200 || !clv_device_compiles(device, language))
        return 0;
    return language < 300 || has_feature ? language : 0;
}

const char *clv_why_no_type(const struct clv_settings *settings, clv_type type)
{
    const clv_device_info *device = &settings->device->info;

    switch (type) {
    case CLV_HALF:
        if (!device->has_half)
            return "the device lacks half (cl_khr_fp16)";
        return clv_flag(settings, CLV_NO_HALF) ? "half was left out" : NULL;
    case CLV_DOUBLE:
        if (!device->has_double)
            return "the device lacks double (cl_khr_fp64)";
        return clv_flag(settings, CLV_NO_DOUBLE) ? "double was left out" : NULL;
    case CLV_LONG:
    case CLV_ULONG:
        return device->has_long ? NULL : "the device lacks 64-bit integers (cles_khr_int64)";
    default:
        return NULL;
    }
}

void clv_write_type_pragma(struct clv_text *text, const struct clv_device *device, clv_type type)
{
    const char *extension = type == CLV_HALF     ? "cl_khr_fp16"
                            : type == CLV_DOUBLE ? "cl_khr_fp64"
                                                 : NULL;

    if (extension && clv_device_has_extension(device, extension))
        clv_text_add(text, "#pragma OPENCL EXTENSION %s : enable\n", extension);
}
