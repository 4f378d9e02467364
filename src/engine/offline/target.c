#include "engine/offline/target.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

const char *const clv_target_endings[] = { ".info", ".clang", ".llvm-spirv" };

/* What llvm-spirv must be allowed for an extension's built-ins. */
static const char *const spirv_extensions[][2] = {
    { "cl_ext_float_atomics", "SPV_EXT_shader_atomic_float_add" },
    { "cl_ext_float_atomics", "SPV_EXT_shader_atomic_float_min_max" },
    { "cl_khr_extended_bit_ops", "SPV_KHR_bit_instructions" },
    { "cl_khr_integer_dot_product", "SPV_KHR_integer_dot_product" },
    { "cl_khr_subgroup_rotate", "SPV_KHR_subgroup_rotate" },
    { "cl_khr_work_group_uniform_arithmetic", "SPV_KHR_uniform_group_instructions" },
    { "cl_intel_subgroups", "SPV_INTEL_subgroups" },
};

/* Clang's header defines these for every SPIR target, unless it is told not to. */
static const char *const features_on_by_default[] = { "work_group_collective_functions",
                                                      "atomic_order_acq_rel",
                                                      "atomic_order_seq_cst",
                                                      "atomic_scope_device",
                                                      "atomic_scope_all_devices",
                                                      "read_write_images" };

/* Sub-groups need 1.3, and llvm-spirv 15 breaks the rules of 1.4. */
enum { NEWEST_TRANSLATED_MINOR = 3 };

static void add_each(struct clv_text *text, const char *names, const char *lead, const char *start)
{
    for (size_t length; *(names += strspn(names, " ")); names += length) {
        length = strcspn(names, " ");
        if (!strncmp(names, start, strlen(start)) &&
            strspn(names, "abcdefghijklmnopqrstuvwxyz0123456789_") == length)
            clv_text_add(text, "%s%.*s", lead, (int)length, names);
    }
}

static void write_clang_options(struct clv_text *text, const struct clv_device *device,
                                bool has_images)
{
    uint32_t language = (uint32_t)clv_max(device->default_language, 110);

    clv_text_add(text,
                 "-c -emit-llvm -O0 -target %s -cl-std=CL%u.%u\n"
                 "-D__OPENCL_VERSION__=%u%s%s\n-Xclang -cl-ext=-all",
                 device->address_bits == 32 ? "spir" : "spir64", language / 100, language / 10 % 10,
                 device->info.opencl_version, has_images ? " -D__IMAGE_SUPPORT__=1" : "",
                 device->info.embedded ? " -D__EMBEDDED_PROFILE__=1" : "");
    add_each(text, device->info.extensions, ",+", "");
    add_each(text, device->features, ",+", "");
    /* Before OpenCL C 2.0, Clang declares some built-ins only if it is given their macros. */
    add_each(text, device->info.extensions, "\n-D", "");
    add_each(text, device->features, "\n-D", "__opencl_c_integer_dot_product");
    clv_text_put(text, "\n");
    for (size_t i = 0; i < CLV_COUNT_OF(features_on_by_default); i++) {
        struct clv_text macro = clv_format("__opencl_c_%s", features_on_by_default[i]);

        if (!clv_device_has_feature(device, clv_text_string(&macro)))
            clv_text_add(text, "-D__undef_%s\n", clv_text_string(&macro));
        text->failed |= macro.failed;
        clv_text_free(&macro);
    }
}

static void write_translator_options(struct clv_text *text, const struct clv_device *device,
                                     const char *versions)
{
    char name[] = "SPIR-V_1.0";
    int minor = NEWEST_TRANSLATED_MINOR + 1;

    do
        name[sizeof name - 2] = (char)('0' + --minor);
    while (minor && !clv_has_word(versions, name));
    clv_text_add(text, "--spirv-max-version=1.%d\n--spirv-ext=-all", minor);
    for (size_t i = 0; i < CLV_COUNT_OF(spirv_extensions); i++)
        if (clv_device_has_extension(device, spirv_extensions[i][0]))
            clv_text_add(text, ",+%s", spirv_extensions[i][1]);
    clv_text_put(text, "\n");
}

/* A script may hand the file to a shell, so a driver's text must not end its string. */
static void write_string(struct clv_text *text, const char *key, const char *value)
{
    clv_text_add(text, "CL_DEVICE_%s=\"", key);
    for (; *value; value++)
        clv_text_add_char(text,
                          (unsigned char)*value < ' ' || strchr("\"\\$`", *value) ? '_' : *value);
    clv_text_put(text, "\"\n");
}

/* `versions` is NULL for a binary. */
static void write_files(struct clv_target *target, const struct clv_device *device,
                        const char *versions, bool has_images)
{
    struct clv_text *info = &target->files[CLV_DEVICE_INFO];
    uint64_t hash;

    clv_text_add(info,
                 "# The device, for an offline compiler\nCL_DEVICE_ADDRESS_BITS=%" PRIu64 "\n",
                 device->address_bits);
    write_string(info, "EXTENSIONS", device->info.extensions);
    if (versions)
        write_string(info, "IL_VERSION", versions);
    clv_text_add(info, "CL_DEVICE_IMAGE_SUPPORT=%d\n", has_images);
    write_string(info, "NAME", device->info.name);
    hash = clv_file_hash_text(
        clv_file_hash_text(device->info.opencl_version, clv_text_string(info)), device->features);
    write_string(info, "VERSION", device->info.version);
    target->hash = (uint32_t)hash;
    target->ending = !versions ? "" : device->address_bits == 32 ? ".spv32" : ".spv64";
    if (!versions)
        return;
    write_clang_options(&target->files[CLV_CLANG_OPTIONS], device, has_images);
    write_translator_options(&target->files[CLV_TRANSLATOR_OPTIONS], device, versions);
}

clv_status clv_target_describe(struct clv_target *target, const struct clv_driver *driver,
                               clv_compile form)
{
    const struct clv_device *device = &driver->device;
    void *versions = NULL, *has_images = NULL;
    clv_status status = CLV_OK;
    size_t size;

    if (form == CLV_COMPILE_SPIR_V && driver->cl.clCreateProgramWithIL)
        clv_device_ask(device, &driver->cl, CL_DEVICE_IL_VERSION, &versions, &size);
    if (form == CLV_COMPILE_SPIR_V && (!versions || !strstr(versions, "SPIR-V_")))
        status = clv_fail(CLV_ENOTSUP, "%s takes no SPIR-V: CL_DEVICE_IL_VERSION lists none",
                          device->info.name);
    if (status == CLV_OK)
        status = clv_device_ask(device, &driver->cl, CL_DEVICE_IMAGE_SUPPORT, &has_images, &size);
    if (status == CLV_OK)
        write_files(target, device, versions, *(cl_bool *)has_images);
    free(versions);
    free(has_images);
    for (size_t i = 0; status == CLV_OK && i < CLV_TARGET_FILE_COUNT; i++)
        status = clv_text_status(&target->files[i]);
    return status;
}

void clv_target_free(struct clv_target *target)
{
    for (size_t i = 0; i < CLV_TARGET_FILE_COUNT; i++)
        clv_text_free(&target->files[i]);
}
