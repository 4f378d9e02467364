#include "numeric/loops/loop.h"

#include <string.h>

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
