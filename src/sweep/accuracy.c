#include "sweep/accuracy.h"

#include <stdlib.h>
#include <string.h>

enum { REMARK_COUNT = 32 };

/* An integer has no binades, so all its values share one, which is not reported. */
static uint32_t binade_shift(const struct clv_type_info *type)
{
    return clv_is_float(type) ? type->fraction_bits : clv_bit_count(type) - 1;
}

static size_t binade_count(const struct clv_type_info *type)
{
    return (size_t)1 << (clv_bit_count(type) - binade_shift(type));
}

clv_status clv_errors_init(struct clv_errors *errors, const struct clv_sweep *sweep,
                           struct clv_monitor *monitor)
{
    errors->sweep = sweep;
    errors->monitor = monitor;
    errors->peak_count = binade_count(clv_operand_type(sweep, 0)) + REMARK_COUNT;
    errors->peaks = calloc(errors->peak_count, sizeof *errors->peaks);
    return errors->peaks ? CLV_OK : clv_out_of_memory();
}

void clv_errors_free(struct clv_errors *errors)
{
    free((void *)errors->peaks);
}

static uint32_t encode(float error)
{
    int32_t bits;

    memcpy(&bits, &error, sizeof bits);
    return bits < 0 ? 0 : (uint32_t)bits + 1;
}

static float decode(uint32_t code)
{
    float error;

    code--;
    memcpy(&error, &code, sizeof error);
    return error;
}

void clv_raise_peak(_Atomic uint64_t *kept, uint64_t peak)
{
    uint64_t seen = atomic_load_explicit(kept, memory_order_relaxed);

    while (seen < peak && !atomic_compare_exchange_weak(kept, &seen, peak))
        continue;
}

static void raise_to(struct clv_errors *errors, uint64_t place, uint32_t height, uint64_t block)
{
    clv_raise_peak(&errors->peaks[place], (uint64_t)height << 32 | (uint32_t)~block);
}

uint32_t clv_block_of_worst(const struct clv_errors *errors)
{
    uint64_t highest = 0;

    for (size_t i = 0; i + REMARK_COUNT < errors->peak_count; i++)
        highest = clv_max(highest, errors->peaks[i]);
    return clv_block_of_peak(highest);
}

uint32_t clv_remarks_of(const struct clv_errors *errors)
{
    uint32_t remarks = 0;

    for (size_t bit = 0; bit < REMARK_COUNT; bit++)
        remarks |= clv_height_of_peak(errors->peaks[errors->peak_count - REMARK_COUNT + bit])
                   << bit;
    return remarks;
}

static void offer_worst(struct clv_errors *errors, const struct clv_lanes *lanes, size_t lane,
                        uint64_t index, uint32_t code)
{
    uint32_t worst;

    clv_lock(errors->monitor);
    worst = atomic_load(&errors->worst);
    if (code > worst || (code == worst && index < errors->worst_index)) {
        /* In this order, so that no reader has the new error with the old index. */
        atomic_store(&errors->worst_index, index);
        atomic_store(&errors->worst, code);
        clv_lane_values(errors->sweep, lanes, lane, errors->operands, errors->got);
    }
    clv_unlock(errors->monitor);
}

void clv_errors_add(struct clv_errors *errors, const struct clv_lanes *lanes, uint64_t block,
                    uint64_t first, const struct clv_findings *findings)
{
    const float *measured = findings->errors;
    const struct clv_type_info *type = clv_operand_type(errors->sweep, 0);
    uint32_t shift = binade_shift(type);
    uint64_t varying;
    uint32_t peak = encode(
        lanes->loops->peak(measured, type->size, lanes->operands[0], lanes->count, &varying));
    uint32_t worst = atomic_load(&errors->worst);
    size_t lane = 0;

    for (uint32_t left = findings->remarks; left; left &= left - 1)
        raise_to(errors, binade_count(type) + (size_t)__builtin_ctz(left), 1, block);
    if (!peak)
        return;
    if (!(varying >> shift))
        raise_to(errors, clv_load(lanes->operands[0], type->size, 0) >> shift, peak, block);
    for (size_t i = 0; varying >> shift && i < lanes->count; i++)
        raise_to(errors, clv_load(lanes->operands[0], type->size, i) >> shift, encode(measured[i]),
                 block);
    if (peak < worst || (peak == worst && first > atomic_load(&errors->worst_index)))
        return;
    while (encode(measured[lane]) != peak)
        lane++;
    offer_worst(errors, lanes, lane, first + lane, peak);
}

static clv_status report_binades(const struct clv_errors *errors, struct clv_result *result)
{
    const struct clv_type_info *type = clv_operand_type(errors->sweep, 0);
    size_t count = binade_count(type);

    result->binades = clv_arena_allocate(&result->arena, count, sizeof *result->binades);
    if (!result->binades)
        return clv_out_of_memory();
    for (size_t i = 0; clv_is_float(type) && i < count; i++)
        if (clv_height_of_peak(errors->peaks[i]))
            result->binades[result->binade_count++] = (clv_binade){
                .size = sizeof(clv_binade),
                .is_negative = i >= count / 2,
                .exponent = (int64_t)(i % (count / 2)) - clv_bias(type),
                .worst_ulp = decode(clv_height_of_peak(errors->peaks[i])),
            };
    return CLV_OK;
}

clv_status clv_errors_report(const struct clv_errors *errors, struct clv_result *result)
{
    const struct clv_sweep *sweep = errors->sweep;
    struct clv_ruling ruling = { 0 };

    if (!errors->worst)
        return CLV_OK;
    sweep->rules->judge(sweep, 1, errors->operands, errors->got, &ruling);
    result->accuracy = (clv_accuracy){
        .size = sizeof(clv_accuracy),
        /* One lane of a vector's operands would only mislead. */
        .operand_count = sweep->by_width < CLV_LANES_INTERACT ? sweep->operand_count : 0,
        .output_type = sweep->outputs[ruling.worst_output].lane,
        .worst_ulp = decode(errors->worst),
        .bound_ulp = sweep->bound_ulp,
        .got = errors->got[ruling.worst_output],
    };
    for (size_t k = 0; k < result->accuracy.operand_count; k++) {
        result->accuracy.operand_types[k] = sweep->operands[k];
        result->accuracy.input[k] = errors->operands[k];
    }
    return report_binades(errors, result);
}
