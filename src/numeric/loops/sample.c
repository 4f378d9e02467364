#include "numeric/loops/loop.h"

INLINE void count_up(uint64_t first, uint64_t shift, uint32_t size, void *restrict out, size_t count)
{
    /* Nothing is swept past 2^32 inputs, so narrow types can count in 32-bit lanes. */
    uint32_t index = (uint32_t)first;

    for (size_t i = 0; i < count; i++, index++)
        clv_store(out, size, i, size == 8 ? (first + i) >> shift : index >> (uint32_t)shift);
}

INLINE void sample_groups(uint64_t mode, struct clv_sampler sampler, uint64_t first, uint32_t size,
                          unsigned char *restrict out, size_t count)
{
    while (count) {
        struct clv_sample_group group = clv_sample_group(sampler, first / CLV_SAMPLE_GROUP);
        size_t lanes = (size_t)clv_min(count, CLV_SAMPLE_GROUP - first % CLV_SAMPLE_GROUP);
        uint64_t step = first % CLV_SAMPLE_GROUP * CLV_GOLDEN_RATIO;

        for (size_t i = 0; i < lanes; i++, step += CLV_GOLDEN_RATIO)
            clv_store(out, size, i, clv_sample_lane(mode, sampler, group, step));
        first += lanes;
        out += lanes * size;
        count -= lanes;
    }
}

INLINE void sample_sized(struct clv_sampler sampler, uint64_t first, uint32_t size,
                         void *restrict out, size_t count)
{
    sampler.bits = 8 * (uint64_t)size;
    sampler.fraction_bits = CLV_FRACTION_BITS(size);
    if (sampler.mode == CLV_SAMPLE_IN_ORDER)
        count_up(first, sampler.low, size, out, count);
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
