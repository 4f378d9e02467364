#include "numeric/text.h"

#include "numeric/convert.h"
#include "os/threads.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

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
