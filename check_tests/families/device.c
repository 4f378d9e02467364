#include "engine/context.h"
#include "support/harness.h"

#include <clverify/options.h>
#include <stdlib.h>
#include <string.h>

#define FIELD(name) offsetof(struct clv_device, name)

static const struct {
    size_t offset; /* of a 64-bit claim */
    uint64_t claim;
    bool embedded;
    const char *complaint; /* NULL if it is legal */
} claims[] = {
    { FIELD(address_bits), 64, false, NULL },
    { FIELD(address_bits), 48, false, "ADDRESS_BITS" },
    { FIELD(info.float_config), CL_FP_ROUND_TO_ZERO, false, "SINGLE_FP_CONFIG" },
    { FIELD(info.float_config), CL_FP_ROUND_TO_ZERO, true, NULL },
    { FIELD(info.float_config), CL_FP_INF_NAN, true, "SINGLE_FP_CONFIG" },
    { FIELD(info.double_config), CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN | CL_FP_FMA, false,
      "DOUBLE_FP_CONFIG" },
    { FIELD(info.local_memory), 16384, false, "LOCAL_MEM_SIZE is 16384" },
    { FIELD(info.local_memory), 1024, true, NULL },
    { FIELD(info.max_allocation), 1 << 20, false, "MAX_MEM_ALLOC_SIZE" },
    { FIELD(base_alignment_bits), 128, false, "MEM_BASE_ADDR_ALIGN" },
    { FIELD(preferred_double_width), 0, false, "WIDTH_DOUBLE" },
    { FIELD(queue_properties), 0, false, "QUEUE_PROPERTIES" },
    { FIELD(fence_capabilities), CL_DEVICE_ATOMIC_ORDER_RELAXED, false, "FENCE_CAPABILITIES" },
};

/* PoCL 3.1 claims this scope without its feature macro. */
static void mend_pocl(struct clv_device *device)
{
    struct clv_text features = { 0 };

    clv_text_add(&features, "%s __opencl_c_atomic_scope_all_devices", device->features);
    free((void *)device->features);
    device->features = features.chars;
}

TABLE_TEST(a_forbidden_claim_fails, CLV_COUNT_OF(claims))
{
    clv_context *context = open_context(NULL);
    clv_result *result;

    mend_pocl(&context->driver.device);
    memcpy((char *)&context->driver.device + claims[row].offset, &claims[row].claim,
           sizeof(uint64_t));
    context->driver.device.info.embedded = claims[row].embedded;
    result = run_one(context, "device.capabilities", NULL);
    assert_verdict(result, claims[row].complaint ? CLV_FAIL : CLV_PASS);
    if (claims[row].complaint) {
        assert_breaks_only(result, "capability");
        ck_assert_uint_eq(clv_result_mismatch_count(result), 1);
        ASSERT_CONTAINS(clv_result_kept(result, 0)->detail, claims[row].complaint);
        /* The driver still gives the answer that it gave when the case ran. */
        ck_assert_int_eq(run_reproducer(clv_result_reproducer(result, 0)), 1);
    }
    clv_result_destroy(result);
    close_context(context);
}

TEST(the_threads_case_passes_sees_a_mix_up_and_skips_on_one_thread)
{
    static const struct rewrite mix_up[] = { { "* 7u", "* 5u", NULL }, { 0 } };
    static const clv_verdict verdicts[] = { CLV_PASS, CLV_FAIL, CLV_SKIP };
    clv_options options = at_level(CLV_QUICK);

    for (size_t i = 0; i < CLV_COUNT_OF(verdicts); i++) {
        clv_result *result;

        options.threads = verdicts[i] == CLV_SKIP ? 1 : 2;
        result = run_rewritten("device.threads", &options, verdicts[i] == CLV_FAIL ? mix_up : NULL);
        assert_verdict(result, verdicts[i]);
        clv_result_destroy(result);
    }
}
