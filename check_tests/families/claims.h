/* The variants that a case has on a made-up device. */
#ifndef FAMILIES_CLAIMS_H
#define FAMILIES_CLAIMS_H

#include "engine/case.h"
#include "support/fixture.h"

enum {
    LEAST_ATOMICS = CL_DEVICE_ATOMIC_ORDER_RELAXED | CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP,
    LEAST_FENCES = LEAST_ATOMICS | CL_DEVICE_ATOMIC_ORDER_ACQ_REL,
    EVERY_BIT = 127
};

/* An OpenCL 3.0 device with 64-bit atomics, and with no optional feature of the language. */
static inline struct clv_device claiming(uint64_t atomics, uint64_t fences)
{
    struct clv_device device = fake_device(IEEE);

    device.info.opencl_version = 300;
    device.info.local_memory = 1 << 15;
    device.info.extensions = "cl_khr_int64_base_atomics cl_khr_int64_extended_atomics";
    device.address_bits = 64;
    device.atomic_capabilities = atomics;
    device.fence_capabilities = fences;
    return device;
}

/* `wanted` is the variants, each followed by a space, or part of the reason for a skip. */
static inline void assert_variants(struct clv_case_id id, struct clv_device device,
                                   const char *wanted)
{
    struct clv_text variants = { 0 };
    const struct clv_case *subject;
    clv_options options = CLV_OPTIONS_INIT;
    struct fixture fixture;

    options.level = CLV_SMOKE; /* which has no literals */
    set_up_case(&fixture, id, device, options);
    subject = &fixture.sweep->base;
    for (size_t i = 0; i < subject->variant_count; i++)
        clv_text_add(&variants, "%s ", subject->variants[i].name);
    if (clv_case_is_skipped(subject))
        ASSERT_CONTAINS(subject->result->message, wanted);
    else
        ck_assert_str_eq(clv_text_string(&variants), wanted);
    clv_text_free(&variants);
    tear_down(&fixture);
}

#endif
