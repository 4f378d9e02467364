/* The features that a device claims, and that the options leave in. */
#include "families/random/random.h"

#include "engine/language.h"

#include <string.h>
#include <strings.h>

#define SEPARATORS ",; \t"

/* Each is in OpenCL C 2.0, and from 3.0 on is claimed by its macro. */
static const struct {
    uint64_t feature;
    const char *macro;
} newer_features[] = {
    { CLV_HAS(GENERIC), "__opencl_c_generic_address_space" },
    { CLV_HAS(GLOBALS), "__opencl_c_program_scope_global_variables" },
    { CLV_HAS(COLLECTIVES), "__opencl_c_work_group_collective_functions" },
    { CLV_HAS(SUB_GROUPS), "__opencl_c_subgroups" },
};

static const struct {
    uint64_t feature;
    clv_type type;
} type_features[] = {
    { CLV_HAS(LONG), CLV_LONG },
    { CLV_HAS(HALF), CLV_HALF },
    { CLV_HAS(FLOAT), CLV_FLOAT },
    { CLV_HAS(DOUBLE), CLV_DOUBLE },
};

static clv_status refuse_feature(const char *name, size_t length)
{
    struct clv_text known = { 0 };

    for (uint32_t i = 0; i < CLV_FEATURE_COUNT; i++)
        clv_text_add(&known, "%s%s", i ? ", " : "", clv_feature_name(i));
    clv_set_error("random kernels have no feature \"%.*s\" to do without; choose from %s",
                  (int)clv_min(length, 100), name, clv_text_string(&known));
    clv_text_free(&known);
    return CLV_EINVAL;
}

clv_status clv_read_features(const char *names, uint64_t *features)
{
    *features = 0;
    for (size_t length; names && *(names += strspn(names, SEPARATORS)); names += length) {
        uint32_t i = 0;

        length = strcspn(names, SEPARATORS);
        while (i < CLV_FEATURE_COUNT && (strlen(clv_feature_name(i)) != length ||
                                         strncasecmp(names, clv_feature_name(i), length) != 0))
            i++;
        if (i == CLV_FEATURE_COUNT)
            return refuse_feature(names, length);
        *features |= UINT64_C(1) << i;
    }
    return CLV_OK;
}

static bool is_exact(const struct clv_settings *settings, clv_type type)
{
    const struct clv_fp_mode mode = clv_fp_mode_for(settings, type);

    return type < CLV_HALF ||
           (mode.rounding == CLV_RTE && !mode.ignores_zero_sign && !mode.zero_may_be_positive &&
            !clv_is_built_with(settings, NULL, "-cl-mad-enable") &&
            !clv_is_built_with(settings, NULL, "-cl-single-precision-constant"));
}

static uint64_t lacking_features(const struct clv_settings *settings,
                                 const struct clv_kernel_limits *limits)
{
    const struct clv_device *device = settings->device;
    uint64_t lacking =
        (device->little_endian ? 0 : CLV_HAS(UNIONS)) |
        (limits->language >= 110 ? 0 : CLV_HAS(ATOMICS) | CLV_HAS(VECTORS) | CLV_HAS(BUILT_INS)) |
        (settings->options.widths == CLV_ALL_WIDTHS ? 0 : CLV_HAS(VECTORS));

    for (size_t i = 0; i < CLV_COUNT_OF(type_features); i++)
        if (!clv_may_use_type(settings, type_features[i].type) ||
            !is_exact(settings, type_features[i].type))
            lacking |= type_features[i].feature;
    for (size_t i = 0; i < CLV_COUNT_OF(newer_features); i++)
        if (!limits->newer_language || (limits->newer_language >= 300 &&
                                        !clv_device_has_feature(device, newer_features[i].macro)))
            lacking |= newer_features[i].feature;
    if (limits->newer_language < 300 && !clv_device_has_extension(device, "cl_khr_subgroups"))
        lacking |= CLV_HAS(SUB_GROUPS);
    return lacking;
}

clv_status clv_find_limits(struct clv_kernel_limits *limits, const struct clv_settings *settings)
{
    const struct clv_device *device = settings->device;
    uint32_t chosen = clv_chosen_language(settings);
    uint32_t newest = chosen                             ? chosen
                      : clv_device_compiles(device, 300) ? 300
                      : clv_device_compiles(device, 200) ? 200
                                                         : 0;
    uint64_t items = clv_min(settings->options.max_launch, CLV_MOST_ITEMS), left_out;

    CLV_TRY(clv_read_features(settings->options.without, &left_out));
    *limits = (struct clv_kernel_limits){
        .language = chosen ? chosen : device->default_language,
        .newer_language = newest >= 200 ? newest : 0,
        .group_items =
            (uint32_t)clv_min(clv_min(items, settings->options.max_work_group),
                              clv_min(device->info.max_work_group, device->max_work_items[0])),
        .items = (uint32_t)items,
        .local_memory = device->info.local_memory,
        .is_embedded = device->info.embedded,
    };
    limits->features =
        clv_low_bits(CLV_FEATURE_COUNT) & ~left_out & ~lacking_features(settings, limits);
    return CLV_OK;
}

const char *clv_why_no_kernels(const struct clv_settings *settings, clv_random_mode mode,
                               clv_skip_cause *cause)
{
    struct clv_kernel_limits limits;
    bool is_by_device = mode == CLV_RANDOM_GROUP && settings->device->default_language < 110;

    if (clv_find_limits(&limits, settings) != CLV_OK || clv_has_kernels(mode, &limits))
        return NULL;
    *cause = is_by_device ? CLV_SKIPPED_BY_DEVICE : CLV_SKIPPED_BY_OPTIONS;
    return is_by_device ? "the device has no atomics" : "every feature of its mode is left out";
}

uint32_t clv_language_for(const struct clv_kernel_limits *limits, const struct clv_usage *usage)
{
    bool needs_newer = usage->built_ins >> CLV_OPERATION_CTZ & 1;

    for (size_t i = 0; i < CLV_COUNT_OF(newer_features); i++)
        needs_newer |= (usage->features & newer_features[i].feature) != 0;
    return needs_newer ? limits->newer_language : 0;
}
