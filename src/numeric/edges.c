#include "numeric/edges.h"

#include "base/memory.h"

#include <stdlib.h>

void clv_values_add(struct clv_values *values, uint64_t bits)
{
    uint64_t *grown = clv_grow(values->bits, values->count, sizeof *grown);

    if (!grown) {
        values->failed = true;
        return;
    }
    values->bits = grown;
    values->bits[values->count++] = bits;
}

void clv_values_free(struct clv_values *values)
{
    free(values->bits);
    *values = (struct clv_values){ 0 };
}

void clv_add_signed(struct clv_values *values, const struct clv_type_info *type, uint64_t magnitude)
{
    if (magnitude <= clv_largest_integer(type))
        clv_values_add(values, magnitude);
    if (clv_is_float(type) && magnitude < clv_top_bit(type))
        clv_values_add(values, magnitude | clv_top_bit(type));
    if (!clv_is_float(type) && magnitude && magnitude <= clv_most_negative(type))
        clv_values_add(values, (0 - magnitude) & clv_all_bits(type));
}

void clv_add_around(struct clv_values *values, const struct clv_type_info *type, uint64_t magnitude)
{
    clv_add_signed(values, type, magnitude);
    clv_add_signed(values, type, magnitude - 1);
    clv_add_signed(values, type, magnitude + 1);
}

void clv_add_type_edges(struct clv_values *values, const struct clv_type_info *type)
{
    clv_add_signed(values, type, 0);
    if (clv_is_float(type)) {
        clv_add_around(values, type, clv_quiet_nan(type));
        clv_add_around(values, type, clv_infinity(type));
        clv_add_around(values, type, clv_least_normal(type));
        clv_add_around(values, type, clv_power_of_two(type, 0));
    }
    clv_add_signed(values, type, 1);
    clv_add_signed(values, type, 2);
    clv_add_signed(values, type, clv_largest_integer(type) - 1);
    clv_add_signed(values, type, clv_largest_integer(type));
    clv_add_signed(values, type, clv_top_bit(type));
}
