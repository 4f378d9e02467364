#include "families/lane_wise.h"

#include "families/catalogue.h"
#include "sweep/sweep.h"

#include <math.h>

#define IEEE                                                                                       \
    (CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST | CL_FP_FMA |                           \
     CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT)

static const struct clv_device ideal_device = {
    .info = { .opencl_version = 300,
              .language_version = 300,
              .has_compiler = 1,
              .has_long = 1,
              .has_half = 1,
              .has_double = 1,
              .half_config = IEEE,
              .float_config = IEEE,
              .double_config = IEEE,
              .extensions = "cl_khr_fp16 cl_khr_fp64 cl_khr_extended_bit_ops" },
    .features = "",
    .default_language = 120,
    .languages = 1U << 11 | 1U << 12 | 1U << 20 | 1U << 30,
    .little_endian = 1,
    .address_bits = 64,
};

static clv_status refuse(const char *name, const char *reason)
{
    return clv_fail(CLV_EINVAL, "%s has no reference on arrays: %s", name, reason);
}

clv_status clv_lane_wise_open(struct clv_lane_wise *call, const char *name)
{
    const struct clv_sweep *sweep;
    struct clv_case_id id;

    *call = (struct clv_lane_wise){ 0 };
    if (!clv_find_case(name, &id))
        return clv_fail(CLV_EINVAL, "there is no case \"%.200s\"; give one such as math.exp_float",
                        name);
    if (!clv_case_info(id).is_sweep)
        return refuse(name, "it is no call on scalars");
    CLV_TRY(clv_settings_init(&call->settings, &(clv_options){ .widths = CLV_WIDTH(1) },
                              &ideal_device));
    CLV_TRY(clv_case_create(&call->subject, id, &call->settings));
    CLV_TRY(clv_failure_raise(&call->subject->failure));
    if (clv_case_is_skipped(call->subject))
        return refuse(name, call->subject->result->message);
    if (!call->subject->kind->call_implementation)
        return refuse(name, "it is no call on scalars");
    sweep = (const struct clv_sweep *)call->subject;
    call->signature.operand_count = sweep->operand_count;
    call->signature.result_count = sweep->output_count;
    for (size_t k = 0; k < sweep->operand_count; k++)
        call->signature.operand_types[k] = sweep->operands[k];
    for (size_t k = 0; k < sweep->output_count; k++)
        call->signature.result_types[k] = sweep->outputs[k].scalar;
    return CLV_OK;
}

void clv_lane_wise_close(struct clv_lane_wise *call)
{
    clv_case_destroy(call->subject);
    clv_settings_free(&call->settings);
}

static struct clv_ruling judge(const struct clv_lane_wise *call, const void *const *operands,
                               size_t index, const uint64_t *got)
{
    const struct clv_sweep *sweep = (const struct clv_sweep *)call->subject;
    uint64_t values[CLV_MAX_OPERANDS] = { 0 };
    struct clv_ruling ruling = { 0 };

    for (size_t k = 0; k < sweep->operand_count; k++)
        values[k] = clv_load(operands[k], clv_type_size(sweep->operands[k]), index);
    sweep->rules->judge(sweep, 1, values, got, &ruling);
    return ruling;
}

/* A judge need list the legal results only beside a wrong one, and no input allows both of these.
 */
clv_status clv_reference_at(const struct clv_lane_wise *call, const void *const *operands,
                            void *const *results, size_t index, bool *is_defined)
{
    const clv_signature *signature = &call->signature;
    uint64_t got[CLV_MAX_OUTPUTS] = { clv_all_bits(clv_type_info(signature->result_types[0])) };
    struct clv_ruling ruling = judge(call, operands, index, got);

    if (!ruling.legal_count && !ruling.is_undefined)
        ruling = judge(call, operands, index, (const uint64_t[CLV_MAX_OUTPUTS]){ 1 });
    if (!ruling.legal_count && !ruling.is_undefined)
        return refuse(call->subject->name, "the specification allows it any result");
    *is_defined = !ruling.is_undefined;
    for (size_t k = 0; k < signature->result_count; k++)
        clv_store(results[k], clv_type_size(signature->result_types[k]), index,
                  *is_defined ? ruling.legal[0][k] : 0);
    return CLV_OK;
}

double clv_error_at(const struct clv_lane_wise *call, const void *const *operands,
                    const void *const *results, size_t index)
{
    uint64_t got[CLV_MAX_OUTPUTS] = { 0 };
    struct clv_ruling ruling;

    for (size_t k = 0; k < call->signature.result_count; k++)
        got[k] = clv_load(results[k], clv_type_size(call->signature.result_types[k]), index);
    ruling = judge(call, operands, index, got);
    if (ruling.is_undefined)
        return NAN;
    if (ruling.has_error && (!ruling.rule || ruling.rule == CLV_RULE_ULP ||
                             (ruling.rule == CLV_RULE_VALUE && ruling.error > 0.5)))
        return ruling.error;
    return ruling.rule ? INFINITY : 0;
}
