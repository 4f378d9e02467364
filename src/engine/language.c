#include "engine/language.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

uint32_t clv_chosen_language(const struct clv_settings *settings)
{
    static const char option[] = "-cl-std=CL";
    const char *given = strstr(clv_text_string(&settings->build_options), option);

    return given ? clv_parse_version(given, option) : settings->options.language;
}

/* `language` is the chosen one, or 0. Gives 0 if it has no generic pointers. */
static uint32_t generic_language(const struct clv_device *device, uint32_t language)
{
    bool has_feature =
        device->features && clv_has_word(device->features, "__opencl_c_generic_address_space");

    if (!language)
        language = has_feature ? 300 : 200;
    if (language < 200 || !clv_device_compiles(device, language))
        return 0;
    return language < 300 || has_feature ? language : 0;
}

void clv_require_generic_pointers(struct clv_case *subject)
{
    const struct clv_settings *settings = subject->settings;

    subject->language = generic_language(settings->device, clv_chosen_language(settings));
    if (subject->language)
        return;
    if (generic_language(settings->device, 0))
        clv_case_skip(subject, CLV_SKIPPED_BY_OPTIONS,
                      "the chosen language has no generic address space");
    else
        clv_case_skip(subject, CLV_SKIPPED_BY_DEVICE, "the device has no generic address space");
}

void clv_require_type(struct clv_case *subject, clv_type type)
{
    const clv_device_info *device = &subject->settings->device->info;

    if (type == CLV_HALF && !device->has_half)
        clv_case_skip(subject, CLV_SKIPPED_BY_DEVICE, "the device lacks half (cl_khr_fp16)");
    if (type == CLV_DOUBLE && !device->has_double)
        clv_case_skip(subject, CLV_SKIPPED_BY_DEVICE, "the device lacks double (cl_khr_fp64)");
    if ((type == CLV_LONG || type == CLV_ULONG) && !device->has_long)
        clv_case_skip(subject, CLV_SKIPPED_BY_DEVICE,
                      "the device lacks 64-bit integers (cles_khr_int64)");
    if (type == CLV_HALF && clv_flag(subject->settings, CLV_NO_HALF))
        clv_case_skip(subject, CLV_SKIPPED_BY_OPTIONS, "half was left out");
    if (type == CLV_DOUBLE && clv_flag(subject->settings, CLV_NO_DOUBLE))
        clv_case_skip(subject, CLV_SKIPPED_BY_OPTIONS, "double was left out");
}

void clv_write_type_pragma(struct clv_text *text, const struct clv_device *device, clv_type type)
{
    const char *extension = type == CLV_HALF     ? "cl_khr_fp16"
                            : type == CLV_DOUBLE ? "cl_khr_fp64"
                                                 : NULL;

    if (extension && clv_device_has_extension(device, extension))
        clv_text_add(text, "#pragma OPENCL EXTENSION %s : enable\n", extension);
}

#define SPACES " \t\r\n"

static const struct {
    uint32_t since; /* a version of OpenCL */
    uint64_t float_bits;
    const char *options;
} rows[] = {
    { 100, 0,
      "-w -Werror -cl-single-precision-constant -cl-denorms-are-zero -cl-opt-disable "
      "-cl-mad-enable -cl-no-signed-zeros -cl-unsafe-math-optimizations -cl-finite-math-only "
      "-cl-fast-relaxed-math" },
    { 120, 0, "-cl-kernel-arg-info" },
    { 120, CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT, "-cl-fp32-correctly-rounded-divide-sqrt" },
    { 200, 0, "-cl-uniform-work-group-size -g" },
    { 210, 0, "-cl-no-subgroup-ifp" },
};

static bool is_standard(const struct clv_device *device, const char *option)
{
    uint32_t language = clv_parse_version(option, "-cl-std=CL");

    for (size_t i = 0; i < CLV_COUNT_OF(rows); i++)
        if (clv_has_word(rows[i].options, option))
            return device->info.opencl_version >= rows[i].since &&
                   !(rows[i].float_bits & ~device->info.float_config);
    return language >= 110 && clv_device_compiles(device, language);
}

bool clv_are_standard_options(const struct clv_device *device, const char *options)
{
    for (size_t length; *(options += strspn(options, SPACES)); options += length) {
        char option[64];

        length = strcspn(options, SPACES);
        snprintf(option, sizeof option, "%.*s", (int)length, options);
        if (!is_standard(device, option))
            return false;
    }
    return true;
}
