#include "engine/language.h"
#include "base/text.h"
#include "device/driver.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

uint32_t clv_chosen_language(const struct clv_settings *settings)
{
    static const char option[] = "-cl-std=CL";
    const char *given = strstr(clv_text_string(&settings->build_options), option);

    return given ? clv_parse_version(given, option) : settings->options.language;
}

/* `language` is the chosen one, or 0. */
static uint32_t language_with(const struct clv_device *device, uint32_t language, const char *macro)
{
    bool has_feature = clv_device_has_feature(device, macro);

    if (!language)
        language = has_feature ? 300 : 200;
    if (language < 200 || !clv_device_compiles(device, language))
        return 0;
    return language < 300 || has_feature ? language : 0;
}

uint32_t clv_language_with(const struct clv_settings *settings, const char *macro)
{
    return language_with(settings->device, clv_chosen_language(settings), macro);
}

void clv_require_feature(struct clv_case *subject, const char *macro, const char *noun)
{
    bool is_on_device = language_with(subject->settings->device, 0, macro);
    char reason[CLV_MESSAGE_SIZE];

    subject->language = clv_language_with(subject->settings, macro);
    if (subject->language)
        return;
    snprintf(reason, sizeof reason, "the %s has no %s", is_on_device ? "chosen language" : "device",
             noun);
    clv_case_skip(subject, is_on_device ? CLV_SKIPPED_BY_OPTIONS : CLV_SKIPPED_BY_DEVICE, reason);
}

void clv_require_generic_pointers(struct clv_case *subject)
{
    clv_require_feature(subject, "__opencl_c_generic_address_space", "generic address space");
}

static uint64_t ask_device(struct clv_case *subject, cl_device_info query)
{
    const struct clv_driver *driver = subject->settings->driver;
    void *answer = NULL;
    uint64_t number = 0;
    size_t size = 0;

    if (clv_first_failure(&subject->failure, clv_device_ask(&driver->device, &driver->cl, query,
                                                            &answer, &size)) == CLV_OK)
        number =
            clv_load(answer, size == sizeof(uint32_t) ? sizeof(uint32_t) : sizeof(uint64_t), 0);
    free(answer);
    return number;
}

void clv_require_claim(struct clv_case *subject, cl_device_info query, const char *reason)
{
    if (!ask_device(subject, query) && subject->failure.status == CLV_OK)
        clv_case_skip(subject, CLV_SKIPPED_BY_DEVICE, reason);
}

void clv_require_language(struct clv_case *subject, uint32_t least)
{
    enum { NEWEST = 310 };
    const struct clv_device *device = subject->settings->device;
    uint32_t chosen = clv_chosen_language(subject->settings), own = least;
    char reason[CLV_MESSAGE_SIZE];

    while (own <= NEWEST && !clv_device_compiles(device, own))
        own += 10;
    if (own <= NEWEST && (!chosen || chosen >= least)) {
        subject->language = chosen ? chosen : device->default_language < least ? own : 0;
        return;
    }
    snprintf(reason, sizeof reason, "%s OpenCL C %u.%u",
             own > NEWEST ? "the device does not compile" : "the chosen language is older than",
             least / 100, least / 10 % 10);
    clv_case_skip(subject, own > NEWEST ? CLV_SKIPPED_BY_DEVICE : CLV_SKIPPED_BY_OPTIONS, reason);
}

/* NULL, or why the type is not to be used. */
static const char *why_lacking(const clv_device_info *device, clv_type type)
{
    if (type == CLV_HALF && !device->has_half)
        return "the device lacks half (cl_khr_fp16)";
    if (type == CLV_DOUBLE && !device->has_double)
        return "the device lacks double (cl_khr_fp64)";
    if ((type == CLV_LONG || type == CLV_ULONG) && !device->has_long)
        return "the device lacks 64-bit integers (cles_khr_int64)";
    return NULL;
}

static const char *why_left_out(const clv_options *options, clv_type type)
{
    if (type == CLV_HALF && options->flags & CLV_NO_HALF)
        return "half was left out";
    return type == CLV_DOUBLE && options->flags & CLV_NO_DOUBLE ? "double was left out" : NULL;
}

static bool is_usable(const clv_device_info *device, const clv_options *options, clv_type type)
{
    return !why_lacking(device, type) && !why_left_out(options, type);
}

uint32_t clv_unusable_types(const clv_device_info *device, const clv_options *options)
{
    uint32_t types = 0;

    for (clv_type type = CLV_CHAR; type <= CLV_DOUBLE; type++)
        if (!is_usable(device, options, type))
            types |= 1U << type;
    return types;
}

bool clv_may_use_type(const struct clv_settings *settings, clv_type type)
{
    return is_usable(&settings->device->info, &settings->options, type);
}

void clv_require_type(struct clv_case *subject, clv_type type)
{
    clv_case_skip(subject, CLV_SKIPPED_BY_DEVICE,
                  why_lacking(&subject->settings->device->info, type));
    clv_case_skip(subject, CLV_SKIPPED_BY_OPTIONS, why_left_out(&subject->settings->options, type));
}

void clv_write_extension_pragma(struct clv_text *text, const struct clv_device *device,
                                const char *extension)
{
    if (extension && clv_device_has_extension(device, extension))
        clv_text_add(text, "#pragma OPENCL EXTENSION %s : enable\n", extension);
}

void clv_write_type_pragma(struct clv_text *text, const struct clv_device *device, clv_type type)
{
    clv_write_extension_pragma(text, device,
                               type == CLV_HALF     ? "cl_khr_fp16"
                               : type == CLV_DOUBLE ? "cl_khr_fp64"
                                                    : NULL);
}

void clv_write_integer_literal(struct clv_text *text, const struct clv_type_info *type,
                               uint64_t bits)
{
    const char *suffix = type->size < 4    ? ""
                         : type->size == 4 ? (type->is_signed ? "" : "u")
                                           : (type->is_signed ? "L" : "UL");
    uint64_t magnitude = (0 - bits) & clv_all_bits(type);

    if (type->size < 4)
        clv_text_add(text, "(%s)", type->name);
    if (!(bits & clv_most_negative(type)))
        clv_text_add(text, "%" PRIu64 "%s", bits, suffix);
    else if (magnitude == bits && type->size >= 4) /* its magnitude would need a wider type */
        clv_text_add(text, "(-%" PRIu64 "%s - 1)", magnitude - 1, suffix);
    else
        clv_text_add(text, "(-%" PRIu64 "%s)", magnitude, suffix);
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
