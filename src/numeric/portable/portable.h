/* The files of this folder are both C and OpenCL C: the host includes them, and the helper kernels
 * embed them, so the two sides cannot drift apart. They use integer operations alone. */
#ifndef CLV_NUMERIC_PORTABLE_H
#define CLV_NUMERIC_PORTABLE_H

#ifdef __OPENCL_VERSION__
#define CLV_PORTABLE
typedef uint clv_u32;
typedef ulong clv_u64;
#define CLV_U64(digits) digits##UL
#else
#include <stdint.h>
#define CLV_PORTABLE static inline __attribute__((always_inline))
typedef uint32_t clv_u32;
typedef uint64_t clv_u64;
#define CLV_U64(digits) UINT64_C(digits)
#endif

#define CLV_GOLDEN_RATIO CLV_U64(0x9e3779b97f4a7c15)

/* A cheap bijection, for values that are already far apart. */
CLV_PORTABLE clv_u64 clv_stir(clv_u64 value)
{
    value = (value ^ (value >> 32)) * CLV_U64(0xd6e8feb86659fd93);
    return value ^ (value >> 32);
}

CLV_PORTABLE clv_u64 clv_keyed(clv_u64 key, clv_u64 counter)
{
    return clv_stir(clv_stir(key + counter * CLV_GOLDEN_RATIO));
}

#endif
