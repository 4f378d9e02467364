/* The languages, extensions and features that each version of OpenCL must have. */
#include "families/device/audit.h"

#include <stdio.h>
#include <stdlib.h>

/* The versions of OpenCL that a row binds. */
struct versions {
    uint32_t first, last;
};

#define FROM(version)                                                                              \
    {                                                                                              \
        version, UINT32_MAX                                                                        \
    }

static const struct {
    struct versions versions;
    uint32_t language;
} languages[] = {
    { FROM(110), 100 },    { FROM(110), 110 }, { FROM(120), 120 },
    { { 200, 220 }, 200 }, { FROM(300), 300 }, { FROM(310), 310 },
};

static const struct {
    struct versions versions;
    const char *name;
} extensions[] = {
    { FROM(110), "cl_khr_byte_addressable_store" },
    { FROM(110), "cl_khr_global_int32_base_atomics" },
    { FROM(110), "cl_khr_global_int32_extended_atomics" },
    { FROM(110), "cl_khr_local_int32_base_atomics" },
    { FROM(110), "cl_khr_local_int32_extended_atomics" },
    { FROM(310), "cl_khr_device_uuid" },
    { FROM(310), "cl_khr_extended_bit_ops" },
    { FROM(310), "cl_khr_integer_dot_product" },
    { FROM(310), "cl_khr_spirv_queries" },
    { FROM(310), "cl_khr_subgroup_extended_types" },
    { FROM(310), "cl_khr_subgroup_rotate" },
    { FROM(310), "cl_khr_subgroup_shuffle" },
    { FROM(310), "cl_khr_subgroup_shuffle_relative" },
    { FROM(310), "cl_khr_suggested_local_work_size" },
};

/* OpenCL 2.0 to 2.2 demand these too. */
static const char *const image_extensions[] = { "cl_khr_3d_image_writes", "cl_khr_depth_images",
                                                "cl_khr_image2d_from_buffer" };

static bool binds(const struct clv_audit *audit, struct versions versions)
{
    uint32_t version = audit->device->info.opencl_version;

    return version >= versions.first && version <= versions.last;
}

/* Before OpenCL 3.0 the newest language stands for all the older ones. */
static void check_languages(struct clv_audit *audit)
{
    const struct clv_device *device = audit->device;
    uint32_t version = device->info.opencl_version;
    uint32_t claimed = clv_parse_version(device->language, "OpenCL C ");
    uint32_t least = (uint32_t)clv_min(version, version < 300 ? 200 : 120);

    clv_demand(audit, CL_DEVICE_OPENCL_C_VERSION,
               claimed >= least || (!device->info.has_compiler && !*device->language),
               "CL_DEVICE_OPENCL_C_VERSION is \"%s\"; \"%s\" needs OpenCL C %u.%u",
               device->language, device->info.version, least / 100, least / 10 % 10);
    if (version < 300 || (!device->info.has_compiler && !device->languages))
        return;
    clv_demand_of_two(audit, CL_DEVICE_OPENCL_C_ALL_VERSIONS, CL_DEVICE_OPENCL_C_VERSION,
                      claimed <= least || clv_device_compiles(device, claimed),
                      "CL_DEVICE_OPENCL_C_ALL_VERSIONS lacks \"%s\", the device's own",
                      device->language);
    for (size_t i = 0; i < CLV_COUNT_OF(languages); i++)
        if (binds(audit, languages[i].versions))
            clv_demand_of_two(audit, CL_DEVICE_OPENCL_C_ALL_VERSIONS, CL_DEVICE_VERSION,
                              clv_device_compiles(device, languages[i].language),
                              "CL_DEVICE_OPENCL_C_ALL_VERSIONS must list OpenCL C %u.%u for \"%s\"",
                              languages[i].language / 100, languages[i].language / 10 % 10,
                              device->info.version);
}

static void demand_extension(struct clv_audit *audit, const char *name)
{
    clv_demand_of_two(audit, CL_DEVICE_EXTENSIONS, CL_DEVICE_VERSION,
                      clv_device_has_extension(audit->device, name), "\"%s\" must list %s",
                      audit->device->info.version, name);
}

static void check_extensions(struct clv_audit *audit)
{
    uint64_t has_images = false;

    for (size_t i = 0; i < CLV_COUNT_OF(extensions); i++)
        if (binds(audit, extensions[i].versions))
            demand_extension(audit, extensions[i].name);
    /* An embedded device may leave out writes to 3D images, and any device all images. */
    if (binds(audit, (struct versions){ 200, 220 }))
        clv_audit_ask_number(audit, CLV_QUERY(IMAGE_SUPPORT), sizeof(cl_bool), &has_images);
    for (size_t i = audit->device->info.embedded; has_images && i < CLV_COUNT_OF(image_extensions);
         i++)
        demand_extension(audit, image_extensions[i]);
}

/* How many versions of SPIR-V, from 1.0 on. */
static uint32_t spirv_versions_due(const struct clv_device *device)
{
    uint32_t version = device->info.opencl_version;

    if (version >= 310)
        return 5;
    if (version == 220)
        return 3;
    return version == 210 || clv_device_has_extension(device, "cl_khr_il_program");
}

static void check_spirv(struct clv_audit *audit)
{
    uint32_t due = spirv_versions_due(audit->device);
    char *listed = due ? clv_audit_ask(audit, CLV_QUERY(IL_VERSION)) : NULL;

    for (uint32_t minor = 0; listed && minor < due; minor++) {
        char name[32];

        snprintf(name, sizeof name, "SPIR-V_1.%u", minor);
        clv_demand_of_two(
            audit, CL_DEVICE_IL_VERSION, CL_DEVICE_VERSION, clv_has_word(listed, name),
            "CL_DEVICE_IL_VERSION must list %s for \"%s\"", name, audit->device->info.version);
    }
    free(listed);
}

void clv_audit_version(struct clv_audit *audit)
{
    const clv_device_info *info = &audit->device->info;
    uint64_t number;

    check_languages(audit);
    check_extensions(audit);
    /* A device with no compiler takes no intermediate language either. */
    if (info->has_compiler)
        check_spirv(audit);
    if ((binds(audit, (struct versions){ 210, 220 }) || info->opencl_version >= 310) &&
        clv_audit_ask_number(audit, CLV_QUERY(MAX_NUM_SUB_GROUPS), sizeof(cl_uint), &number))
        clv_demand_of_two(audit, CL_DEVICE_MAX_NUM_SUB_GROUPS, CL_DEVICE_VERSION, number != 0,
                          "CL_DEVICE_MAX_NUM_SUB_GROUPS is 0; \"%s\" needs sub-groups",
                          info->version);
    if (info->opencl_version >= 120 && info->has_compiler &&
        clv_audit_ask_number(audit, CLV_QUERY(LINKER_AVAILABLE), sizeof(cl_bool), &number))
        clv_demand(audit, CL_DEVICE_LINKER_AVAILABLE, number != 0,
                   "a device with a compiler must have a linker");
}
