/* Small helpers that all of the library uses. */
#ifndef CLV_BASE_COMMON_H
#define CLV_BASE_COMMON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#define CLV_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#if defined(__MINGW32__) &&                                                                        \
    !defined(__clang__) /* there "printf" means Microsoft's, from before C99 */
#define CLV_PRINTF(format_at, first_at) __attribute__((format(gnu_printf, format_at, first_at)))
#else
#define CLV_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#endif

static inline uint64_t clv_min(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static inline uint64_t clv_max(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

static inline uint64_t clv_divide_up(uint64_t value, uint64_t step)
{
    return (value + step - 1) / step;
}

static inline uint64_t clv_round_up(uint64_t value, uint64_t step)
{
    return clv_divide_up(value, step) * step;
}

static inline uint64_t clv_round_down(uint64_t value, uint64_t step)
{
    return value - value % step;
}

/* The largest power of two that is at most `value`, and at least 1. */
static inline uint64_t clv_floor_power_of_two(uint64_t value)
{
    return value ? UINT64_C(1) << (63 - __builtin_clzll(value)) : 1;
}

/* A value whose lowest `count` bits are set. */
static inline uint64_t clv_low_bits(uint32_t count)
{
    return count < 64 ? (UINT64_C(1) << count) - 1 : UINT64_MAX;
}

#endif
