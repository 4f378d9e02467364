/* Counter-based random numbers: each is a function of a key and a counter, so there is no state to
 * share between threads. */
#ifndef CLV_BASE_RANDOM_H
#define CLV_BASE_RANDOM_H

#include "base/common.h"

/* A bijection in which every input bit moves every output bit. The constants are SplitMix64's. */
static inline uint64_t clv_mix(uint64_t value)
{
    value = (value ^ (value >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    value = (value ^ (value >> 27)) * UINT64_C(0x94d049bb133111eb);
    return value ^ (value >> 31);
}

/* Also derives one key from another. */
static inline uint64_t clv_random(uint64_t key, uint64_t counter)
{
    return clv_mix(clv_mix(key) + (counter + 1) * UINT64_C(0x9e3779b97f4a7c15));
}

static inline uint64_t clv_hash_text(uint64_t key, const char *text)
{
    for (; *text; text++)
        key = clv_mix(key + (unsigned char)*text);
    return clv_random(key, 0);
}

#endif
