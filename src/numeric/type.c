#include "numeric/type.h"

#include "numeric/convert.h"
#include "os/threads.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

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

static void write_float(char *text, const struct clv_type_info *type, uint64_t bits)
{
    const struct clv_convert widen = { .dest = clv_type_info(CLV_DOUBLE),
                                       .src = type,
                                       .rounding = CLV_RTE };
    int digits = type->size == 2 ? 5 : type->size == 4 ? 9 : 17;
    uint64_t wide = clv_convert_one(&widen, bits);
    char local[2 * CLV_VALUE_TEXT_SIZE];
    struct clv_thread_modes callers;
    const char *point, *fraction;
    double value;

    memcpy(&value, &wide, sizeof value);
    clv_enter_default_modes(&callers);
    snprintf(local, sizeof local, "%.*g", digits, value);
    clv_restore_modes(&callers);
    /* Whatever stands between the digits is the locale's decimal point. */
    point = local + strspn(local, "-+0123456789einf");
    fraction = point + strcspn(point, "0123456789");
    snprintf(text, CLV_VALUE_TEXT_SIZE, "%.*s%s%s", (int)(point - local), local, *point ? "." : "",
             fraction);
}

void clv_write_decimal(char text[CLV_VALUE_TEXT_SIZE], const struct clv_type_info *type,
                       uint64_t bits)
{
    const char *sign = bits & clv_most_negative(type) ? "-" : "";

    bits &= clv_all_bits(type);
    if (clv_is_nan(type, bits))
        snprintf(text, CLV_VALUE_TEXT_SIZE, "%snan", sign);
    else if (clv_is_float(type))
        write_float(text, type, bits);
    else
        snprintf(text, CLV_VALUE_TEXT_SIZE, "%s%" PRIu64, sign,
                 *sign ? (0 - bits) & clv_all_bits(type) : bits);
}
