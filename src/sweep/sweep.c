#include "sweep/sweep.h"

#include "engine/language.h"
#include "sweep/kernel.h"
#include "sweep/mismatch.h"
#include "sweep/pass.h"
#include "sweep/surroundings.h"

#include <inttypes.h>

bool clv_ruling_allow(struct clv_ruling *ruling, uint64_t legal, uint64_t got)
{
    uint32_t at = 0;

    while (at < ruling->legal_count && ruling->legal[at][0] != legal)
        at++;
    if (at == ruling->legal_count && at < CLV_MAX_EXPECTED)
        ruling->legal[ruling->legal_count++][0] = legal;
    return legal == got;
}

const struct clv_type_info *clv_operand_type(const struct clv_sweep *sweep, size_t operand)
{
    return clv_type_info(sweep->operands[operand]);
}

clv_type clv_output_type(const struct clv_sweep *sweep, size_t output, uint32_t width)
{
    bool is_scalar = width == 1 || sweep->by_width == CLV_ONE_RESULT_A_VECTOR;

    return is_scalar ? sweep->outputs[output].scalar : sweep->outputs[output].lane;
}

bool clv_is_left_to_compiler(const struct clv_sweep *sweep, uint32_t width,
                             const uint64_t *operands)
{
    uint64_t got[CLV_MAX_OUTPUTS] = { 0 };
    struct clv_ruling ruling = { 0 };

    sweep->rules->judge(sweep, width, operands, got, &ruling);
    if (ruling.is_undefined || clv_is_bounded(sweep))
        return ruling.is_undefined;
    got[0] = ruling.legal[0][0] ^ 1;
    ruling = (struct clv_ruling){ 0 };
    sweep->rules->judge(sweep, width, operands, got, &ruling);
    return ruling.rule &&
           clv_rule_info(&sweep->base.result->rules, ruling.rule)->is_left_to_compiler;
}

void clv_lane_values(const struct clv_sweep *sweep, const struct clv_lanes *lanes, size_t lane,
                     uint64_t *operands, uint64_t *results)
{
    for (size_t k = 0; k < sweep->operand_count; k++)
        operands[k] = clv_load(lanes->operands[k], clv_operand_type(sweep, k)->size, lane);
    for (size_t k = 0; k < sweep->output_count; k++)
        results[k] = clv_load(lanes->outputs[k], clv_type_info(sweep->outputs[k].lane)->size, lane);
}

static clv_status check_input(const struct clv_case *subject, const clv_input *input)
{
    const struct clv_sweep *sweep = (const struct clv_sweep *)subject;

    if (input->operand_count != sweep->operand_count)
        return clv_fail(CLV_EINVAL,
                        "%s takes %u operand%s, but an input has %u; give each input on its own",
                        subject->name, sweep->operand_count, sweep->operand_count == 1 ? "" : "s",
                        input->operand_count);
    for (size_t k = 0; k < sweep->operand_count; k++)
        for (size_t lane = 0; lane < clv_max(input->width, 1); lane++)
            if (input->bits[k][lane] > clv_all_bits(clv_operand_type(sweep, k)))
                return clv_fail(
                    CLV_EINVAL, "the input 0x%" PRIx64 " does not fit the %s that %s takes",
                    input->bits[k][lane], clv_operand_type(sweep, k)->name, subject->name);
    return CLV_OK;
}

static void release(struct clv_case *subject)
{
    const struct clv_sweep *sweep = (const struct clv_sweep *)subject;

    if (sweep->rules->leave_thread)
        sweep->rules->leave_thread();
}

static const struct clv_case_kind sweep_kind = {
    .write_preamble = clv_sweep_write_preamble,
    .write_head = clv_sweep_write_head,
    .write_body = clv_sweep_write_body,
    .write_tail = clv_write_last_uses,
    .write_call = clv_sweep_write_call,
    .make_reproducer = clv_sweep_make_reproducer,
    .check_input = check_input,
    .list_edges = clv_sweep_list_edges,
    .aim_at = clv_sweep_aim_at,
    .call_implementation = clv_sweep_call_implementation,
    .run = clv_sweep_run,
    .release = release,
};

static void require_type(struct clv_sweep *sweep, clv_type type)
{
    if (type != CLV_HALF || !sweep->only_stores_half)
        clv_require_type(&sweep->base, type);
}

void clv_sweep_complete(struct clv_sweep *sweep)
{
    struct clv_case *subject = &sweep->base;

    subject->kind = &sweep_kind;
    for (size_t k = 0; k < sweep->operand_count; k++) {
        require_type(sweep, sweep->operands[k]);
        if (!sweep->samplers[k].bits)
            sweep->samplers[k] = clv_sampler_for_whole(clv_operand_type(sweep, k));
    }
    for (size_t k = 0; k < sweep->output_count; k++)
        require_type(sweep, sweep->outputs[k].lane);
    for (size_t place = 0; place < CLV_WIDTH_COUNT; place++)
        clv_case_add_variant(
            subject,
            (struct clv_variant){ .name = "plain", .width = clv_width_at(place), .is_main = true });
    clv_case_add_variant(
        subject, (struct clv_variant){ .name = "padded", .width = 3, .form = CLV_FORM_PADDED });
}

void clv_set_sweep_info(struct clv_case_info *info, uint32_t seconds)
{
    clv_set_build_costs(info, 200, 200, 400, 400);
    clv_add_run_costs(info, 0, seconds / 64, 8 * seconds, 1000 * seconds);
    info->is_sweep = true;
    info->variants_beyond_cts = CLV_SWEEP_VARIANTS_BEYOND_CTS;
}
