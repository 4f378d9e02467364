/* The table of element types, and their values as bit patterns. */
#ifndef CLV_NUMERIC_TYPE_H
#define CLV_NUMERIC_TYPE_H

#include "base/common.h"

#include <clverify/types.h>

enum { CLV_TYPE_COUNT = CLV_DOUBLE };

struct clv_type_info {
    const char *name;
    uint32_t size;
    bool is_signed;
    uint32_t fraction_bits; /* 0 for an integer */
};

/* NULL for a number that is no clv_type. */
const struct clv_type_info *clv_type_info(uint32_t type);

/* The integer type of `size` bytes. */
clv_type clv_integer_type(uint32_t size, bool is_signed);

/* Of a set with a bit for each clv_type. */
static inline size_t clv_count_types(uint32_t types)
{
    return (size_t)__builtin_popcount(types);
}

static inline clv_type clv_type_among(uint32_t types, size_t number)
{
    while (number--)
        types &= types - 1;
    return (clv_type)__builtin_ctz(types);
}

#define CLV_FRACTION_BITS(size) ((size) == 2 ? 10 : (size) == 4 ? 23 : 52)

static inline bool clv_is_float(const struct clv_type_info *type)
{
    return type->fraction_bits != 0;
}

static inline uint32_t clv_bit_count(const struct clv_type_info *type)
{
    return 8 * type->size;
}

static inline uint64_t clv_all_bits(const struct clv_type_info *type)
{
    return clv_low_bits(clv_bit_count(type));
}

static inline uint64_t clv_top_bit(const struct clv_type_info *type)
{
    return clv_all_bits(type) / 2 + 1;
}

/* Of integer types. */

static inline uint32_t clv_value_bits(const struct clv_type_info *type)
{
    return clv_bit_count(type) - type->is_signed;
}

static inline uint64_t clv_largest_integer(const struct clv_type_info *type)
{
    return clv_low_bits(clv_value_bits(type));
}

/* The magnitude of the least value. */
static inline uint64_t clv_most_negative(const struct clv_type_info *type)
{
    return type->is_signed ? clv_top_bit(type) : 0;
}

/* Of floating types. */

static inline uint64_t clv_magnitude(const struct clv_type_info *type, uint64_t bits)
{
    return bits & (clv_top_bit(type) - 1);
}

static inline uint64_t clv_least_normal(const struct clv_type_info *type)
{
    return UINT64_C(1) << type->fraction_bits;
}

static inline uint64_t clv_infinity(const struct clv_type_info *type)
{
    return clv_top_bit(type) - clv_least_normal(type);
}

static inline uint64_t clv_quiet_nan(const struct clv_type_info *type)
{
    return clv_infinity(type) | clv_least_normal(type) >> 1;
}

/* Also the exponent of the largest binade. */
static inline int clv_bias(const struct clv_type_info *type)
{
    return (int)(clv_infinity(type) >> (type->fraction_bits + 1));
}

/* The exponent of the least subnormal. */
static inline int clv_least_exponent(const struct clv_type_info *type)
{
    return 1 - clv_bias(type) - (int)type->fraction_bits;
}

/* 2^exponent, which must be at least the least subnormal; infinity past the largest binade. */
uint64_t clv_power_of_two(const struct clv_type_info *type, int exponent);

/* These are false for every integer. */

static inline bool clv_is_nan(const struct clv_type_info *type, uint64_t bits)
{
    return clv_is_float(type) && clv_magnitude(type, bits) > clv_infinity(type);
}

static inline bool clv_is_inf_or_nan(const struct clv_type_info *type, uint64_t bits)
{
    return clv_is_float(type) && clv_magnitude(type, bits) >= clv_infinity(type);
}

static inline bool clv_is_subnormal(const struct clv_type_info *type, uint64_t bits)
{
    return clv_is_float(type) && clv_magnitude(type, bits) - 1 < clv_least_normal(type) - 1;
}

static inline bool clv_is_float_zero(const struct clv_type_info *type, uint64_t bits)
{
    return clv_is_float(type) && clv_magnitude(type, bits) == 0;
}

/* Element `index` of an array of `size`-byte values. */

static inline uint64_t clv_load(const void *array, uint32_t size, size_t index)
{
    switch (size) {
    case 1:
        return ((const uint8_t *)array)[index];
    case 2:
        return ((const uint16_t *)array)[index];
    case 4:
        return ((const uint32_t *)array)[index];
    default:
        return ((const uint64_t *)array)[index];
    }
}

static inline void clv_store(void *array, uint32_t size, size_t index, uint64_t bits)
{
    switch (size) {
    case 1:
        ((uint8_t *)array)[index] = (uint8_t)bits;
        break;
    case 2:
        ((uint16_t *)array)[index] = (uint16_t)bits;
        break;
    case 4:
        ((uint32_t *)array)[index] = (uint32_t)bits;
        break;
    default:
        ((uint64_t *)array)[index] = bits;
    }
}

void clv_write_decimal(char text[CLV_VALUE_TEXT_SIZE], const struct clv_type_info *type,
                       uint64_t bits);

#endif
