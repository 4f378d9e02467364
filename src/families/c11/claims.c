#include "families/c11/claims.h"

#include "engine/language.h"

enum { FIRST_LANGUAGE = 200, OPTIONAL_FROM = 300 };

struct claim {
    const char *name;
    uint64_t bits;       /* any of these claims it, since a stronger one implies the lesser */
    const char *feature; /* the macro without which the language lacks it, whatever the bits say */
    const char *feature_probe;
};

#define SCOPE(name, bits, feature)                                                                 \
    {                                                                                              \
        "memory_scope_" name, bits, feature,                                                       \
            "__kernel void clv_premise_" CLV_TAG "(volatile __global atomic_int *p)\n{\n"          \
            "    atomic_store_explicit(p, 0, memory_order_relaxed, memory_scope_" name ");\n}\n"   \
    }

#define ACQ_REL_FEATURE "__opencl_c_atomic_order_acq_rel"
#define FROM_ACQ_REL (CL_DEVICE_ATOMIC_ORDER_ACQ_REL | CL_DEVICE_ATOMIC_ORDER_SEQ_CST)
#define FROM_DEVICE (CL_DEVICE_ATOMIC_SCOPE_DEVICE | CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES)

static const struct claim orders[] = {
    [CLV_RELAXED] = { "memory_order_relaxed", CL_DEVICE_ATOMIC_ORDER_RELAXED | FROM_ACQ_REL, NULL,
                      NULL },
    [CLV_ACQUIRE] = { "memory_order_acquire", FROM_ACQ_REL, ACQ_REL_FEATURE, NULL },
    [CLV_RELEASE] = { "memory_order_release", FROM_ACQ_REL, ACQ_REL_FEATURE, NULL },
    [CLV_ACQ_REL] = { "memory_order_acq_rel", FROM_ACQ_REL, ACQ_REL_FEATURE, NULL },
    [CLV_SEQ_CST] = { "memory_order_seq_cst", CL_DEVICE_ATOMIC_ORDER_SEQ_CST,
                      "__opencl_c_atomic_order_seq_cst", NULL },
};

static const struct claim scopes[] = {
    [CLV_SUB_GROUP] = SCOPE("sub_group", UINT64_MAX, NULL),
    [CLV_WORK_GROUP] = { "memory_scope_work_group", CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP | FROM_DEVICE,
                         NULL, NULL },
    [CLV_DEVICE] = { "memory_scope_device", FROM_DEVICE, "__opencl_c_atomic_scope_device", NULL },
    [CLV_ALL_DEVICES] = SCOPE("all_devices", CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES,
                              "__opencl_c_atomic_scope_all_devices"),
};

/* OpenCL C 2.0 knows the widest scope by this name alone. */
static const struct claim all_svm_devices = SCOPE("all_svm_devices", 0, NULL);

void clv_require_c11(struct clv_case *subject)
{
    const struct clv_settings *settings = subject->settings;
    uint32_t own = clv_device_compiles(settings->device, OPTIONAL_FROM)    ? OPTIONAL_FROM
                   : clv_device_compiles(settings->device, FIRST_LANGUAGE) ? FIRST_LANGUAGE
                                                                           : 0;

    subject->language = clv_chosen_language(settings) ? clv_chosen_language(settings) : own;
    if (subject->language >= FIRST_LANGUAGE)
        return;
    if (own)
        clv_case_skip(subject, CLV_SKIPPED_BY_OPTIONS,
                      "the chosen language is older than OpenCL C 2.0");
    else
        clv_case_skip(subject, CLV_SKIPPED_BY_DEVICE,
                      "the device compiles neither OpenCL C 2.0 nor 3.0");
}

bool clv_claims_feature(const struct clv_case *subject, const char *feature)
{
    return !feature || subject->language < OPTIONAL_FROM ||
           clv_has_word(subject->settings->device->features, feature);
}

static bool has_sub_groups(const struct clv_case *subject)
{
    return subject->language >= OPTIONAL_FROM &&
           clv_claims_feature(subject, "__opencl_c_subgroups");
}

/* Before OpenCL 3.0 there is no query, and nothing is optional. */
static bool has_bits(const struct clv_case *subject, uint64_t claimed, enum clv_order order,
                     enum clv_scope scope)
{
    if (scope == CLV_SUB_GROUP && !has_sub_groups(subject))
        return false;
    return subject->settings->device->info.opencl_version < OPTIONAL_FROM ||
           (claimed & orders[order].bits && claimed & scopes[scope].bits);
}

bool clv_claims_atomics(const struct clv_case *subject, enum clv_order order, enum clv_scope scope)
{
    return has_bits(subject, subject->settings->device->atomic_capabilities, order, scope) &&
           clv_claims_feature(subject, orders[order].feature) &&
           clv_claims_feature(subject, scopes[scope].feature);
}

/* A fence may always acquire and release. */
bool clv_claims_fences(const struct clv_case *subject, enum clv_order order, enum clv_scope scope)
{
    return has_bits(subject, subject->settings->device->fence_capabilities, order, scope) &&
           (order != CLV_SEQ_CST || clv_claims_feature(subject, orders[order].feature)) &&
           clv_claims_feature(subject, scopes[scope].feature);
}

const char *clv_order_name(enum clv_order order)
{
    return orders[order].name;
}

static const struct claim *scope_row(const struct clv_case *subject, enum clv_scope scope)
{
    return scope == CLV_ALL_DEVICES && subject->language < OPTIONAL_FROM ? &all_svm_devices
                                                                         : &scopes[scope];
}

const char *clv_scope_name(const struct clv_case *subject, enum clv_scope scope)
{
    return scope_row(subject, scope)->name;
}

const char *clv_scope_feature_probe(const struct clv_case *subject, enum clv_scope scope)
{
    return scope_row(subject, scope)->feature_probe;
}
