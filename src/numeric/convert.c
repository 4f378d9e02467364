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
