/* Filling buffers with inputs and poison, and looking them over. */
#include "numeric/loops/loop.h"

#include <string.h>

INLINE void count_up(uint64_t first, uint64_t shift, uint32_t size, void *restrict out,
                     size_t count)
{
    /* Nothing is swept past 2^32 inputs, so narrow types can count in 32-bit lanes. */
    uint32_t index = (uint32_t)first;

    for (size_t i = 0; i < count; i++, index++)
        clv_store(out, size, i, size == 8 ? (first + i) >> shift : index >> (uint32_t)shift);
}

struct group_lanes {
    uint64_t values[CLV_SAMPLE_GROUP];
    uint64_t random_bits[CLV_SAMPLE_GROUP];
};

INLINE void make_group(uint64_t mode, struct clv_sampler sampler, uint64_t number,
                       struct group_lanes *restrict lanes)
{
    struct clv_sample_group group = clv_sample_group(sampler, number);
    uint64_t step = 0;

    for (size_t i = 0; i < CLV_SAMPLE_GROUP; i++, step += CLV_GOLDEN_RATIO) {
        struct clv_sample sample = clv_sample_lane(mode, sampler, group, step);

        lanes->values[i] = sample.value;
        lanes->random_bits[i] = sample.random_bits;
    }
}

INLINE void use_group(const struct group_lanes *restrict lanes, size_t from, uint64_t redraw,
                      uint32_t size, void *restrict out, size_t count)
{
    for (size_t i = 0; i < count; i++)
        clv_store(out, size, i, lanes->values[from + i] ^ (lanes->random_bits[from + i] & redraw));
}

INLINE void sample_groups(uint64_t mode, struct clv_sampler sampler, uint64_t first, uint32_t size,
                          unsigned char *restrict out, size_t count)
{
    _Alignas(64) struct group_lanes lanes;
    size_t from = first % CLV_SAMPLE_GROUP;
    uint64_t use = first / CLV_SAMPLE_GROUP;

    while (count) {
        uint64_t number = use >> sampler.reuse_bits;

        make_group(mode, sampler, number, &lanes);
        for (; count && use >> sampler.reuse_bits == number; use++, from = 0) {
            size_t part = (size_t)clv_min(count, CLV_SAMPLE_GROUP - from);

            if (part == CLV_SAMPLE_GROUP) /* a known length unrolls */
                use_group(&lanes, 0, clv_sample_redraw(sampler, use), size, out, CLV_SAMPLE_GROUP);
            else
                use_group(&lanes, from, clv_sample_redraw(sampler, use), size, out, part);
            out += part * size;
            count -= part;
        }
    }
}

INLINE void sample_sized(struct clv_sampler sampler, uint64_t first, uint32_t size,
                         void *restrict out, size_t count)
{
    sampler.bits = 8 * (uint64_t)size;
    sampler.fraction_bits = CLV_FRACTION_BITS(size);
    if (sampler.mode == CLV_SAMPLE_IN_ORDER)
        count_up(first, sampler.low, size, out, count);
    else if (sampler.mode == CLV_SAMPLE_INTEGER_PARTNER)
        sample_groups(CLV_SAMPLE_INTEGER_PARTNER, sampler, first, size, out, count);
    else if (sampler.mode == CLV_SAMPLE_INTEGER || size == 1)
        sample_groups(CLV_SAMPLE_INTEGER, sampler, first, size, out, count);
    else if (sampler.mode == CLV_SAMPLE_FLOAT)
        sample_groups(CLV_SAMPLE_FLOAT, sampler, first, size, out, count);
    else
        sample_groups(CLV_SAMPLE_PARTNER, sampler, first, size, out, count);
}

void LOOP(sample)(const struct clv_sampler *sampler, uint64_t first, uint32_t size,
                  void *restrict out, size_t count)
{
    WITH_CONSTANT_SIZE(SIZE, size, sample_sized(*sampler, first, SIZE, out, count));
}

void LOOP(poison)(struct clv_poison poison, const void *restrict answers, void *restrict out,
                  size_t bytes)
{
    const uint64_t *answer_words = answers;
    uint64_t *out_words = out;
    size_t words = bytes / 8;
    uint64_t last = 0;

    for (size_t i = 0; i < words; i++)
        out_words[i] = clv_poison_word(poison, answer_words[i]);
    if (bytes % 8) {
        memcpy(&last, answer_words + words, bytes % 8);
        last = clv_poison_word(poison, last);
        memcpy(out_words + words, &last, bytes % 8);
    }
}

bool LOOP(repoison)(struct clv_poison poison, const void *restrict answers, void *restrict results,
                    size_t bytes)
{
    enum { STEP = 32 }; /* words, which fit in registers */
    const uint64_t *answer_words = answers;
    uint64_t *result_words = results;
    size_t done = 0;

    for (; (done + STEP) * 8 <= bytes; done += STEP) {
        uint64_t difference = 0;

        for (size_t i = 0; i < STEP; i++)
            difference |= answer_words[done + i] ^ result_words[done + i];
        if (difference)
            break;
        for (size_t i = 0; i < STEP; i++)
            result_words[done + i] = clv_poison_word(poison, answer_words[done + i]);
    }
    if (memcmp(answer_words + done, result_words + done, bytes - 8 * done) != 0) {
        memcpy(results, answers, 8 * done);
        return false;
    }
    LOOP(poison)(poison, answer_words + done, result_words + done, bytes - 8 * done);
    return true;
}

float LOOP(peak)(const float *errors, uint32_t size, const void *operands, size_t count,
                 uint64_t *varying)
{
    uint32_t words[2] = { 0 };
    int32_t peak = -1;
    float error;

    /* As integers, which order as positive floats do, and which the compiler may reorder. */
    for (size_t i = 0; i < count; i++) {
        int32_t bits;

        memcpy(&bits, &errors[i], sizeof bits);
        peak = bits > peak ? bits : peak;
    }
    WITH_CONSTANT_SIZE(
        SIZE, size, for (size_t i = 0; i < count; i++) {
            uint64_t difference = clv_load(operands, SIZE, i) ^ clv_load(operands, SIZE, 0);

            words[0] |= (uint32_t)difference;
            words[1] |= (uint32_t)(difference >> 32);
        });
    *varying = (uint64_t)words[1] << 32 | words[0];
    memcpy(&error, &peak, sizeof error);
    return peak < 0 ? -1.0F : error;
}

uint32_t LOOP(present)(const uint8_t *bytes, size_t count)
{
    uint8_t any = 0, all = UINT8_MAX;
    uint32_t present = 0;

    for (size_t i = 0; i < count; i++) {
        any |= bytes[i];
        all &= bytes[i];
    }
    if (any == all)
        return 1U << any;
    for (size_t i = 0; i < count; i++)
        present |= 1U << bytes[i];
    return present;
}

size_t LOOP(occurrences)(uint64_t value, uint64_t mask, uint32_t size, const void *values,
                         size_t count)
{
    uint32_t found = 0;

    WITH_CONSTANT_SIZE(
        SIZE, size, for (size_t i = 0; i < count; i++) {
            uint64_t difference = (clv_load(values, SIZE, i) ^ value) & mask;

            found += SIZE == 8 ? !difference : !(uint32_t)difference;
        });
    return found;
}
