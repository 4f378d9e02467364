#include "race/domain.h"

#include "numeric/convert.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

double clv_number_of(const struct clv_type_info *type, uint64_t bits)
{
    const struct clv_convert widen = { clv_type_info(CLV_DOUBLE), type, false, CLV_RTE };
    uint64_t wide = clv_convert_one(&widen, bits);
    double number;

    memcpy(&number, &wide, sizeof number);
    return number;
}

uint64_t clv_bits_in(const struct clv_type_info *type, double number)
{
    const struct clv_convert narrow = { type, clv_type_info(CLV_DOUBLE), false, CLV_RTE };
    uint64_t wide;

    memcpy(&wide, &number, sizeof wide);
    return clv_convert_one(&narrow, wide);
}

uint64_t clv_domain_edge(enum clv_domain domain, const struct clv_type_info *type, uint32_t index)
{
    static const double numbers[CLV_ATOMIC_TEST_EDGES] = { 1,    -1,       0.5,       0,
                                                           -0.0, -2.5,     100,       -0.25,
                                                           -100, INFINITY, -INFINITY, NAN };
    uint64_t all = clv_all_bits(type), top = clv_top_bit(type);
    uint64_t low_half = clv_low_bits(clv_bit_count(type) / 2);
    const uint64_t patterns[CLV_ATOMIC_TEST_EDGES] = {
        1,
        all,
        top,
        0,
        top - 1,
        top + 1,
        all / 3,
        all - all / 3,
        low_half,
        low_half + 1,
        all - low_half,
        low_half / 2 + 1,
    };

    index %= CLV_ATOMIC_TEST_EDGES;
    return domain == CLV_NUMBERS ? clv_bits_in(type, numbers[index]) : patterns[index];
}

uint64_t clv_domain_admit(enum clv_domain domain, const struct clv_type_info *type,
                          const struct clv_fp_mode *fp_mode, uint64_t bits)
{
    bool is_excused =
        clv_is_inf_or_nan(type, bits) && (fp_mode->finite_only || fp_mode->lacks_inf_nan);

    if (domain == CLV_TRUTHS) /* no other value is promised a meaning */
        return 0;
    if (domain == CLV_NUMBERS)
        return is_excused ? clv_bits_in(type, 3) : bits;
    bits &= clv_all_bits(type);
    if (is_excused || clv_is_nan(type, bits) ||
        (clv_is_subnormal(type, bits) && fp_mode->may_flush) ||
        (clv_is_float_zero(type, bits) && fp_mode->ignores_zero_sign))
        return bits ^ clv_least_normal(type);
    return bits;
}

uint64_t clv_domain_fold(enum clv_domain domain, const struct clv_type_info *type, uint64_t bits)
{
    bits &= clv_all_bits(type);
    if (domain == CLV_TRUTHS)
        return bits != 0;
    if (domain == CLV_NUMBERS && clv_is_nan(type, bits))
        return clv_quiet_nan(type);
    return domain == CLV_NUMBERS && clv_is_float_zero(type, bits) ? 0 : bits;
}

/* Without libm, and good for the normal numbers that a atomic test meets. */
static const char numbers_text[] =
    "static word fold(word w)\n{\n"
    "    return (word)(w & ~SIGN) > INFINITE ? INFINITE | UNIT / 2 : w == SIGN ? 0 : w;\n}\n\n"
    "static inline double number(word w)\n{\n"
    "    word size = w & ~SIGN;\n"
    "    double n = size ? 1 + (double)(size % UNIT) / UNIT : 0;\n\n"
    "    for (word e = size / UNIT; e != BIAS; e += e < BIAS ? 1 : -1)\n"
    "        n *= e < BIAS ? 0.5 : 2;\n"
    "    if (size >= INFINITE)\n"
    "        n = strtod(size > INFINITE ? \"nan\" : \"inf\", NULL);\n"
    "    return w & SIGN ? -n : n;\n}\n\n"
    "static inline word bits(double n)\n{\n"
    "    word sign = n < 0 ? SIGN : 0, e = BIAS;\n\n"
    "    if (n == 0 || n - n != 0)\n"
    "        return n == 0 ? 0 : sign | INFINITE | (n != n);\n"
    "    for (n = sign ? -n : n; n < 1 || n >= 2; n *= n < 1 ? 2 : 0.5)\n"
    "        e += n < 1 ? -1 : 1;\n"
    "    return sign | e * UNIT | (word)((n - 1) * UNIT);\n}\n\n";

void clv_domain_write_functions(enum clv_domain domain, const struct clv_type_info *type,
                                struct clv_text *text)
{
    if (domain == CLV_NUMBERS)
        clv_text_add(text,
                     "static const word SIGN = 0x%" PRIx64 ", INFINITE = 0x%" PRIx64
                     ", UNIT = 0x%" PRIx64 ", BIAS = %d;\n\n%s",
                     clv_top_bit(type), clv_infinity(type), clv_least_normal(type), clv_bias(type),
                     numbers_text);
    else
        clv_text_add(text, "static word fold(word w)\n{\n    return %s;\n}\n\n",
                     domain == CLV_TRUTHS ? "w != 0" : "w");
}
