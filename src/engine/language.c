#include "engine/language.h"

#include <string.h>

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
