#include "engine/standard_options.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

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
