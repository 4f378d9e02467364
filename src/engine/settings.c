#include "engine/settings.h"

#include "os/threads.h"

#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_KEEP = 4,
    DEFAULT_BATCH_SIZE = 32,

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
    uint32_t suited = device->info.shares_memory ? DRIVER_THREADS_SHARED : DRIVER_THREADS_DISCRETE;

    if (!options->level)
        options->level = CLV_STANDARD;
    if (!options->widths)
        options->widths = CLV_ALL_WIDTHS;
    if (!options->threads)
        options->threads = (uint32_t)clv_max(clv_cpu_count(), options->driver_threads);
    if (!options->driver_threads)
        options->driver_threads = device->quirks.single_threaded ? 1 : suited;
    options->driver_threads = (uint32_t)clv_min(options->driver_threads, options->threads);
    if (!options->batch_size)
        options->batch_size = DEFAULT_BATCH_SIZE;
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
        options->max_memory = clv_max(device->info.global_memory / 2, CLV_LEAST_MEMORY_CAP);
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

    if (clv_flag(settings, CLV_DENORMS_ARE_ZERO))
        clv_text_add(&settings->build_options, " -cl-denorms-are-zero");
    if (clv_flag(settings, CLV_RELAXED_MATH))
        clv_text_add(&settings->build_options, " -cl-fast-relaxed-math");
    settings->has_own_build_options = options->build_options && *options->build_options;
    if (settings->has_own_build_options)
        clv_text_add(&settings->build_options, " %s", options->build_options);
    return clv_text_status(&settings->build_options);
}

void clv_settings_free(struct clv_settings *settings)
{

    clv_text_free(&settings->build_options);
}
