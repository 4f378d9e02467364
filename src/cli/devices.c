#include "devices.h"

#include "results/plain.h"

#include <inttypes.h>
#include <string.h>

static const char *type_name(uint32_t type)
{
    return type & CLV_DEVICE_GPU           ? "GPU"
           : type & CLV_DEVICE_CPU         ? "CPU"
           : type & CLV_DEVICE_ACCELERATOR ? "accelerator"
                                           : "custom";
}

static void print_floating_type(const char *name, bool is_present, uint64_t config)
{
    static const char *const bits[] = { "subnormals",  "inf and NaN",          "rte",
                                        "rtz",         "rtp and rtn",          "fma",
                                        "in software", "exact divide and sqrt" };
    const char *separator = "";

    printf("   %-10s %s", name, is_present ? "" : "no");
    for (size_t i = 0; is_present && i < COUNT_OF(bits); i++) {
        if (config >> i & 1) {
            printf("%s%s", separator, bits[i]);
            separator = ", ";
        }
    }
    putchar('\n');
}

static void print_device(const clv_device_info *device)
{
    printf("%u  ", device->index);
    show_plain(stdout, device->name);
    fputs("\n   platform   ", stdout);
    show_plain(stdout, device->platform);
    printf(" (%u), driver ", device->platform_index);
    show_plain(stdout, device->driver_version);
    putchar('\n');
    printf("   kind       %s, %s profile, OpenCL %u.%u, OpenCL C up to %u.%u%s%s\n",
           type_name(device->type), device->embedded ? "embedded" : "full",
           device->opencl_version / 100, device->opencl_version / 10 % 10,
           device->language_version / 100, device->language_version / 10 % 10,
           device->has_compiler ? "" : ", no compiler", device->has_long ? "" : ", no long");
    print_floating_type("half", device->has_half, device->half_config);
    print_floating_type("float", true, device->float_config);
    print_floating_type("double", device->has_double, device->double_config);
    printf("   limits     %u compute units, groups of %" PRIu64 ", %" PRIu64
           " MiB, buffers of %" PRIu64 " MiB\n",
           device->compute_units, device->max_work_group, device->global_memory >> 20,
           device->max_allocation >> 20);
}

static bool read_arguments(int count, char **arguments, clv_context_options *options)
{
    static const char flag[] = "--opencl-library";
    size_t length = strlen(flag);

    for (int i = 0; i < count; i++) {
        if (strncmp(arguments[i], flag, length) != 0 || !strchr("=", arguments[i][length]))
            return complain("devices takes no arguments but %s PATH, and was given %s", flag,
                            arguments[i]);
        if (!arguments[i][length] && i + 1 == count)
            return complain("%s needs a value, PATH", flag);
        options->opencl_library = arguments[i][length] ? arguments[i] + length + 1 : arguments[++i];
    }
    return true;
}

int devices_command(int count, char **arguments)
{
    clv_context_options options = CLV_CONTEXT_OPTIONS_INIT;
    enum exit_status status = EXIT_PASSED;
    clv_device_list *devices;

    if (!read_arguments(count, arguments, &options) ||
        !succeeded(clv_device_list_create_with(&devices, &options)))
        return EXIT_TROUBLE;
    for (size_t i = 0; i < clv_device_list_count(devices); i++) {
        const clv_device_info *device = clv_device_list_at(devices, i);

        if (device->failure) {
            complain("%s", device->failure);
            status = EXIT_TROUBLE;
        } else {
            print_device(device);
        }
    }
    clv_device_list_destroy(devices);
    return (int)status;
}
