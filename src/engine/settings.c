#include "engine/settings.h"

#include "base/random.h"

#include "numeric/type.h"
#include "os/threads.h"

#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_KEEP = 4,

    /* More queues only contend: for a GPU's one lock, or for a CPU's cores. */
    DRIVER_THREADS_DISCRETE = 4,
    DRIVER_THREADS_SHARED = 8
};

static clv_status check_against_device(const clv_options *options, const struct clv_device *device)
{
    uint32_t language = options->language;

    if (language && (language < 110 || !clv_device_compiles(device, language)))
        return clv_fail(CLV_EINVAL,
                        "the device cannot be asked for OpenCL C %u.%u; its newest is %u.%u",
                        language / 100, language / 10 % 10, device->info.language_version / 100,
                        device->info.language_version / 10 % 10);
    if (options->fill == CLV_FILL_DEVICE && device->info.opencl_version < 120)
        return clv_fail(CLV_ENOTSUP, "filling on the device needs OpenCL 1.2; fill on the host");
    if (options->verify == CLV_VERIFY_IN_PLACE &&
        (options->transfer || options->fill == CLV_FILL_DEVICE))
        return clv_fail(CLV_EINVAL,
                        "verifying in place maps its buffers and fills them on the host; "
                        "choose another verify path, or leave transfer and fill alone");
    return CLV_OK;
}

static void fill_in_defaults(clv_options *options, const struct clv_device *device)
{
    uint64_t workers = clv_max(options->workers, 1);
    uint32_t most = device->info.shares_memory ? DRIVER_THREADS_SHARED : DRIVER_THREADS_DISCRETE;
    /* Workers share the queues and the device's memory. One case needs two threads. */
    uint32_t suited = (uint32_t)clv_max(clv_min(most, 2 * (uint64_t)most / workers), 2);

    if (!options->level)
        options->level = CLV_STANDARD;
    if (!options->widths)
        options->widths = CLV_ALL_WIDTHS;
    if (!options->threads)
        options->threads = (uint32_t)clv_max(clv_cpu_count(), options->driver_threads);
    if (!options->driver_threads)
        options->driver_threads = device->quirks.single_threaded ? 1 : suited;
    options->driver_threads = (uint32_t)clv_min(options->driver_threads, options->threads);
    if (clv_only_exports(options))
        options->flags |= CLV_BUILD_ONLY;
    if (!options->keep)
        options->keep = DEFAULT_KEEP;
    if (!options->samples)
        options->samples = UINT64_MAX;
    if (!options->index_count)
        options->index_count = UINT64_MAX;
    if (!options->max_launch)
        options->max_launch = UINT64_MAX;
    if (!options->max_work_group)
        options->max_work_group = UINT32_MAX;
    if (!options->max_memory)
        options->max_memory =
            clv_max(device->info.global_memory / 2 / workers, CLV_LEAST_MEMORY_CAP);
}

static clv_skip_cause one_thread_cause(const clv_options *given, const struct clv_device *device)
{
    if (device->quirks.single_threaded && !given->driver_threads)
        return CLV_SKIPPED_BY_DEVICE;
    return given->threads == 1 || given->driver_threads == 1 ? CLV_SKIPPED_BY_OPTIONS
                                                             : CLV_SKIPPED_BY_HOST;
}

static clv_status take_width_of_inputs(clv_options *options)
{
    for (uint32_t i = 0; i < options->input_count; i++) {
        uint32_t width = options->inputs[i].width;

        if (width && !(options->widths & CLV_WIDTH(width)))
            return clv_fail(CLV_EINVAL,
                            "an input has %u lanes, but the chosen widths or another input leave "
                            "that width out",
                            width);
        if (width)
            options->widths = CLV_WIDTH(width);
    }
    return CLV_OK;
}

clv_status clv_settings_init(struct clv_settings *settings, const clv_options *options,
                             const struct clv_device *device)
{
    *settings = (struct clv_settings){ .device = device, .options = *options };
    settings->inputs = options->input_count ? options->inputs : NULL;

    CLV_TRY(check_against_device(options, device));
    fill_in_defaults(&settings->options, device);
    settings->one_thread_cause = one_thread_cause(options, device);
    CLV_TRY(take_width_of_inputs(&settings->options));
    CLV_TRY(clv_implementation_read(&settings->implementation, options->implementation));

    if (clv_flag(settings, CLV_DENORMS_ARE_ZERO))
        clv_text_add(&settings->build_options, " -cl-denorms-are-zero");
    if (clv_flag(settings, CLV_RELAXED_MATH))
        clv_text_add(&settings->build_options, " -cl-fast-relaxed-math");
    settings->has_own_build_options = options->build_options && *options->build_options;
    if (settings->has_own_build_options)
        clv_text_add(&settings->build_options, " %s", options->build_options);
    return clv_text_status(&settings->build_options);
}

uint64_t clv_draw_seed(void)
{
    return clv_mix(clv_entropy()) >> 24;
}

void clv_settings_free(struct clv_settings *settings)
{
    clv_text_free(&settings->implementation.source);
    clv_text_free(&settings->build_options);
}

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
