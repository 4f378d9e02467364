#include "numeric/type.h"

static const struct clv_type_info types[CLV_TYPE_COUNT + 1] = {
    [CLV_CHAR] = { "char", 1, true, 0 },
    [CLV_UCHAR] = { "uchar", 1, false, 0 },
    [CLV_SHORT] = { "short", 2, true, 0 },
    [CLV_USHORT] = { "ushort", 2, false, 0 },
    [CLV_INT] = { "int", 4, true, 0 },
    [CLV_UINT] = { "uint", 4, false, 0 },
    [CLV_LONG] = { "long", 8, true, 0 },
    [CLV_ULONG] = { "ulong", 8, false, 0 },
    [CLV_HALF] = { "half", 2, true, CLV_FRACTION_BITS(2) },
    [CLV_FLOAT] = { "float", 4, true, CLV_FRACTION_BITS(4) },
    [CLV_DOUBLE] = { "double", 8, true, CLV_FRACTION_BITS(8) },
};

const struct clv_type_info *clv_type_info(uint32_t type)
{
    return type >= CLV_CHAR && type <= CLV_TYPE_COUNT ? &types[type] : NULL;
}

clv_type clv_integer_type(uint32_t size, bool is_signed)
{
    return (clv_type)(CLV_CHAR + 2 * __builtin_ctz(size) + !is_signed);
}

uint64_t clv_power_of_two(const struct clv_type_info *type, int exponent)
{
    int biased = exponent + clv_bias(type);

    if (biased < 1)
        return UINT64_C(1) << (exponent - clv_least_exponent(type));
    return clv_min((uint64_t)biased << type->fraction_bits, clv_infinity(type));
}

const char *clv_type_name(uint32_t type)
{
    return clv_type_info(type) ? clv_type_info(type)->name : NULL;
}

uint32_t clv_type_size(uint32_t type)
{
    return clv_type_info(type) ? clv_type_info(type)->size : 0;
}
