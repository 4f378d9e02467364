/* Conversions between scalars, and the edges and samples for a pair of types. */
#include "numeric/convert.h"

#include "numeric/loops.h"

uint64_t clv_convert_one(const struct clv_convert *convert, uint64_t bits)
{
    uint64_t in = 0;
    uint64_t out = 0;

    clv_store(&in, convert->src->size, 0, bits);
    clv_convert_loop_baseline(convert, &in, &out, 1);
    return clv_load(&out, convert->dest->size, 0);
}

bool clv_convert_fits(const struct clv_convert *convert, uint64_t bits)
{
    struct clv_convert plain = *convert;
    struct clv_convert clamped = *convert;

    if (clv_is_float(convert->dest))
        return !clv_is_inf_or_nan(convert->dest, clv_convert_one(convert, bits));
    /* Out of range the plain form gives 0 and the clamped one a limit. Where that limit is 0 too,
     * a signed destination tells whether the value still rounds to zero. */
    plain.saturate = false;
    clamped.saturate = true;
    if (bits & clv_top_bit(convert->src) && !convert->dest->is_signed)
        clamped.dest = clv_type_info(CLV_INT);
    return clv_convert_one(&clamped, bits) == clv_convert_one(&plain, bits);
}

uint64_t clv_convert_largest_fitting(const struct clv_convert *convert, bool negative)
{
    uint64_t sign = negative ? clv_top_bit(convert->src) : 0;
    uint64_t fitting = 0;
    uint64_t too_big = clv_infinity(convert->src);

    while (too_big - fitting > 1) {
        uint64_t middle = fitting + (too_big - fitting) / 2;

        if (clv_convert_fits(convert, middle | sign))
            fitting = middle;
        else
            too_big = middle;
    }
    return fitting;
}

/* Past the widest integer's limits. */
enum { HIGHEST_INTEGER_BINADE = 65 };

static int larger(int a, int b)
{
    return a > b ? a : b;
}

/* The exponent of the gap between a type's values in the binade of 2^binade. */
static int grid(const struct clv_type_info *type, int binade)
{
    if (!clv_is_float(type))
        return 0;
    return larger(binade - (int)type->fraction_bits, clv_least_exponent(type));
}

static int lowest_binade(const struct clv_type_info *type)
{
    return clv_is_float(type) ? clv_least_exponent(type) : 0;
}

static int highest_binade(const struct clv_type_info *type)
{
    return clv_is_float(type) ? clv_bias(type) : (int)clv_value_bits(type) - 1;
}

/* 2^64 wraps to 0, from which the ties below it still count down rightly. */
static uint64_t binade_start(const struct clv_type_info *type, int binade)
{
    return clv_is_float(type) ? clv_power_of_two(type, binade) : clv_low_bits((uint32_t)binade) + 1;
}

/* The power of two, a tie that rounds down to even, one that rounds up to even, the destination's
 * last value, and the tie that carries into the next binade. Their neighbours show a second
 * rounding.
 */
static void add_binade(struct clv_values *values, const struct clv_convert *convert, int binade)
{
    const struct clv_type_info *src = convert->src;
    int dest_grid = grid(convert->dest, binade);
    int lost_bits = dest_grid - grid(src, binade);
    uint64_t start, end, half;

    if (binade < lowest_binade(src) || binade > highest_binade(src))
        return;
    start = binade_start(src, binade);
    clv_add_around(values, src, start);
    if (lost_bits < 1 || dest_grid > binade)
        return;
    end = binade_start(src, binade + 1);
    half = UINT64_C(1) << (lost_bits - 1);
    clv_add_around(values, src, start + half);
    if (dest_grid == binade)
        return;
    clv_add_around(values, src, start + 3 * half);
    clv_add_around(values, src, end - half);
    clv_add_signed(values, src, end - 2 * half);
}

static void add_binades(struct clv_values *values, const struct clv_convert *convert, int lowest,
                        int highest)
{
    for (int binade = lowest; binade <= highest; binade++)
        add_binade(values, convert, binade);
}

void clv_add_convert_edges(struct clv_values *values, const struct clv_convert *convert)
{
    const struct clv_type_info *src = convert->src;
    const struct clv_type_info *dest = convert->dest;
    int bottom = lowest_binade(dest);
    int top = highest_binade(dest);
    int first_rounded = (int)dest->fraction_bits + 1;

    /* What the smallest level must reach comes first: the limits, and the first ties. */
    clv_add_type_edges(values, src);
    add_binades(values, convert, top, top + 1);
    add_binades(values, convert, bottom - 1, bottom + 1);
    if (clv_is_float(dest)) {
        add_binades(values, convert, -clv_bias(dest), 1 - clv_bias(dest));
        add_binades(values, convert, first_rounded, first_rounded + 1);
    }
    add_binade(values, convert, highest_binade(src));

    if (clv_is_float(src) && clv_is_float(dest))
        add_binades(values, convert, bottom - 2, top + 2);
    else
        add_binades(values, convert, -2, HIGHEST_INTEGER_BINADE);
}

struct clv_sampler clv_convert_sampler(const struct clv_convert *convert)
{
    const struct clv_type_info *src = convert->src;
    const struct clv_type_info *dest = convert->dest;
    int top = highest_binade(dest) + 1;
    int src_top = highest_binade(src);

    /* Small integers are few, and the edges and the wild groups have them. */
    if (!clv_is_float(src))
        return clv_sampler_for(src, (top < src_top ? top : src_top) / 3, top, dest->is_signed);
    return clv_sampler_for(src, lowest_binade(dest) - 2, top, dest->is_signed);
}
