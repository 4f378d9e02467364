#include "cts/device.h"

#include "values.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define ANY UINT64_MAX

struct wish {
    uint64_t type; /* CLV_DEVICE_* bits */
    uint64_t platform;
    uint64_t device; /* among those that fit */
};

static const char *variable(const char *name)
{
    const char *value = getenv(name);

    return value && *value ? value : NULL;
}

static bool read_type(uint64_t *type)
{
    static const char prefix[] = "CL_DEVICE_TYPE_";
    static const char *const names[] = { "cpu",     "gpu", "accelerator", "custom",
                                         "default", "all", NULL };
    /* Not every driver marks a default device, so that asks for none in particular. */
    static const uint64_t types[] = {
        CLV_DEVICE_CPU, CLV_DEVICE_GPU, CLV_DEVICE_ACCELERATOR, CLV_DEVICE_CUSTOM, ANY, ANY
    };
    const char *value = variable("CL_DEVICE_TYPE");
    uint32_t place;

    if (!value)
        return true;
    if (!read_choice(value + (strncmp(value, prefix, strlen(prefix)) ? 0 : strlen(prefix)), names,
                     &place))
        return complain(
            "CL_DEVICE_TYPE cannot be \"%s\"; give gpu, cpu, accelerator, custom, default or all",
            value);
    *type = types[place];
    return true;
}

static bool read_index(const char *name, uint64_t *index)
{
    const char *value = variable(name);

    return !value || (read_number(value, index) && *index != ANY) ||
           complain("%s cannot be \"%s\"; give an index from 0", name, value);
}

static const clv_device_info *find(const clv_device_list *devices, struct wish wish)
{
    for (size_t i = 0; i < clv_device_list_count(devices); i++) {
        const clv_device_info *device = clv_device_list_at(devices, i);

        if ((wish.type == ANY || device->type & wish.type) &&
            (wish.platform == ANY || wish.platform == device->platform_index) && !wish.device--)
            return device;
    }
    return NULL;
}

static bool no_such_device(const char *const *names, size_t count)
{
    struct string settings;

    string_open(&settings);
    for (size_t i = 0; i < count; i++)
        if (variable(names[i]))
            fprintf(settings.file, " %s=%s", names[i], variable(names[i]));
    complain("no device fits%s; see clverify devices, or use --device", string_close(&settings));
    free(settings.chars);
    return false;
}

bool choose_cts_device(char index[DEVICE_INDEX_SIZE], const clv_context_options *options)
{
    static const char *const names[] = { "CL_DEVICE_TYPE", "CL_PLATFORM_INDEX", "CL_DEVICE_INDEX" };
    struct wish wish = { ANY, ANY, 0 };
    const clv_device_info *device;
    clv_device_list *devices;

    *index = '\0';
    if (!variable(names[0]) && !variable(names[1]) && !variable(names[2]))
        return true;
    if (!read_type(&wish.type) || !read_index(names[1], &wish.platform) ||
        !read_index(names[2], &wish.device) ||
        !succeeded(clv_device_list_create_with(&devices, options)))
        return false;
    device = find(devices, wish);
    if (device)
        snprintf(index, DEVICE_INDEX_SIZE, "%" PRIu32, device->index);
    clv_device_list_destroy(devices);
    return *index || no_such_device(names, COUNT_OF(names));
}
