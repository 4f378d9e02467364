/* The integer references against GMP, which works each formula out on unbounded integers. */
#include "base/random.h"
#include "numeric/loops.h"
#include "numeric/oracle.h"
#include "support/test.h"

#include <gmp.h>
#include <inttypes.h>

/* No whole number of the widest registers. */
enum { CRAFTED = 501, MOST_EDGES = 2000, MOST_INPUTS = CRAFTED + MOST_EDGES };

struct exact {
    mpz_t x, y, z, r, t;
    uint32_t bits;
    bool is_signed, is_scalar;
};

static void set_bits(mpz_t value, const struct clv_type_info *type, uint64_t bits)
{
    bool is_negative = bits & clv_most_negative(type);
    uint64_t magnitude = is_negative ? (0 - bits) & clv_all_bits(type) : bits;

    mpz_import(value, 1, 1, sizeof magnitude, 0, 0, &magnitude);
    if (is_negative)
        mpz_neg(value, value);
}

static uint64_t low_bits(struct exact *e, uint32_t count)
{
    uint64_t bits = 0;

    mpz_fdiv_r_2exp(e->t, e->r, count);
    mpz_export(&bits, NULL, 1, sizeof bits, 0, 0, e->t);
    return bits;
}

static bool fits(struct exact *e, const mpz_t value, uint32_t bits, bool is_signed)
{
    mpz_fdiv_q_2exp(e->t, value, bits - is_signed);
    return !mpz_sgn(e->t) || (is_signed && !mpz_cmp_si(e->t, -1));
}

static bool does_not_overflow(struct exact *e)
{
    return !e->is_signed || fits(e, e->r, e->bits, true);
}

static bool saturate(struct exact *e)
{
    bool is_low = mpz_sgn(e->r) < 0;

    if (fits(e, e->r, e->bits, e->is_signed))
        return true;
    mpz_ui_pow_ui(e->r, 2, e->bits - e->is_signed);
    if (is_low)
        mpz_mul_si(e->r, e->r, -(long)e->is_signed);
    else
        mpz_sub_ui(e->r, e->r, 1);
    return true;
}

static bool set_truth(struct exact *e, bool holds)
{
    mpz_set_si(e->r, !holds ? 0 : e->is_scalar ? 1 : -1);
    return true;
}

static void set_dot_product(struct exact *e, const char *name)
{
    const char *pairing = strstr(name, "packed_");
    bool x_is_signed = pairing ? pairing[7] == 's' : !strstr(name, "_uchar4_");
    bool y_is_signed = pairing ? pairing[8] == 's' : !strcmp(strrchr(name, '_'), "_char4");
    long sum = 0;

    for (int shift = 0; shift < 32; shift += 8) {
        long a = mpz_get_ui(e->x) >> shift & 255, b = mpz_get_ui(e->y) >> shift & 255;

        sum += (a - (x_is_signed && a > 127) * 256) * (b - (y_is_signed && b > 127) * 256);
    }
    mpz_set_si(e->r, sum);
    mpz_add(e->r, e->r, e->z);
    saturate(e);
}

/* The functions that are told bit by bit. False for any other. */
static bool set_from_bits(struct exact *e, enum clv_integer_operation operation)
{
    unsigned long field = mpz_get_ui(operation == CLV_OPERATION_BITFIELD_INSERT ? e->z : e->y);
    unsigned long offset = (field & 255) % (e->bits + 1), count = 0;
    unsigned long length = (field >> 8) % (e->bits + 1 - offset), turn = mpz_fdiv_ui(e->y, e->bits);

    mpz_set_ui(e->r, 0);
    for (unsigned long i = 0; i < e->bits; i++) {
        int bit;

        if (operation == CLV_OPERATION_POPCOUNT)
            bit = 0, count += mpz_tstbit(e->x, i);
        else if (operation == CLV_OPERATION_CLZ)
            bit = 0, count += count == i && !mpz_tstbit(e->x, e->bits - 1 - i);
        else if (operation == CLV_OPERATION_CTZ)
            bit = 0, count += count == i && !mpz_tstbit(e->x, i);
        else if (operation == CLV_OPERATION_ROTATE)
            bit = mpz_tstbit(e->x, (i + e->bits - turn) % e->bits);
        else if (operation == CLV_OPERATION_BIT_REVERSE)
            bit = mpz_tstbit(e->x, e->bits - 1 - i);
        else if (operation == CLV_OPERATION_BITFIELD_INSERT)
            bit = i - offset < length ? mpz_tstbit(e->y, i - offset) : mpz_tstbit(e->x, i);
        else if (operation == CLV_OPERATION_BITFIELD_EXTRACT_UNSIGNED)
            bit = i < length && mpz_tstbit(e->x, offset + i);
        else if (operation == CLV_OPERATION_BITFIELD_EXTRACT_SIGNED)
            bit = length && mpz_tstbit(e->x, offset + clv_min(i, length - 1));
        else
            return false;
        if (bit)
            mpz_setbit(e->r, i);
    }
    mpz_add_ui(e->r, e->r, count);
    return true;
}

#define IS(id) (operation == CLV_OPERATION_##id)

/* Each of these sets r, and says whether the specification demands it. */

static bool work_out_function(struct exact *e, enum clv_integer_operation operation)
{
    bool is_defined = true;

    if (set_from_bits(e, operation))
        return true;
    if (IS(ABS) || IS(ABS_DIFF) || IS(SUB_SAT))
        mpz_sub(e->r, e->x, e->y);
    else if (IS(ADD_SAT) || IS(HADD) || IS(RHADD))
        mpz_add(e->r, e->x, e->y);
    else if (IS(MIN) || IS(MAX) || IS(CLAMP))
        mpz_set(e->r, (mpz_cmp(e->x, e->y) < 0) == IS(MIN) ? e->x : e->y);
    else if (IS(UPSAMPLE))
        mpz_mul_2exp(e->r, e->x, e->bits), mpz_add(e->r, e->r, e->y);
    else if (operation >= CLV_OPERATION_DOT_UCHAR4_UCHAR4)
        set_dot_product(e, clv_integer_rows[operation].name);
    else
        mpz_mul(e->r, e->x, e->y);
    if (IS(ABS) || IS(ABS_DIFF))
        mpz_abs(e->r, e->r);
    mpz_add_ui(e->r, e->r, IS(RHADD));
    mpz_fdiv_q_2exp(e->r, e->r, IS(HADD) || IS(RHADD) ? 1 : IS(MUL_HI) || IS(MAD_HI) ? e->bits : 0);
    if (IS(CLAMP) && mpz_cmp(e->r, e->z) > 0)
        mpz_set(e->r, e->z);
    if (IS(MUL24) || IS(MAD24)) {
        is_defined = fits(e, e->x, 24, e->is_signed) && fits(e, e->y, 24, e->is_signed);
        set_bits(e->r, clv_type_info(e->is_signed ? CLV_INT : CLV_UINT), low_bits(e, 32));
    }
    if (IS(MAD_HI) || IS(MAD_SAT) || IS(MAD24))
        mpz_add(e->r, e->r, e->z);
    if (IS(ADD_SAT) || IS(SUB_SAT) || IS(MAD_SAT))
        return saturate(e);
    if (IS(MAD_HI) || IS(MAD24))
        return is_defined && does_not_overflow(e);
    return is_defined && (!IS(CLAMP) || mpz_cmp(e->y, e->z) <= 0);
}

static bool work_out_operator(struct exact *e, enum clv_integer_operation operation)
{
    int order = mpz_cmp(e->x, e->y), x = mpz_sgn(e->x), y = mpz_sgn(e->y);
    const bool comparisons[] = { order == 0, order != 0, order<0, order <= 0, order> 0,
                                 order >= 0 };

    if (operation >= CLV_OPERATION_EQUAL)
        return set_truth(e, comparisons[operation - CLV_OPERATION_EQUAL]);
    if (IS(LOGICAL_AND) || IS(LOGICAL_OR) || IS(LOGICAL_NOT))
        return set_truth(e, IS(LOGICAL_AND) ? x && y : IS(LOGICAL_OR) ? x || y : !x);
    if (IS(DIVIDE) || IS(REMAINDER)) {
        if (!y)
            return false;
        mpz_tdiv_qr(e->r, e->z, e->x, e->y);
        if (!does_not_overflow(e))
            return false;
        mpz_set(e->r, IS(DIVIDE) ? e->r : e->z);
    } else if (IS(SHIFT_LEFT) || IS(SHIFT_RIGHT)) {
        (IS(SHIFT_LEFT) ? mpz_mul_2exp : mpz_fdiv_q_2exp)(e->r, e->x, mpz_fdiv_ui(e->y, e->bits));
        set_bits(e->r, clv_type_info(clv_integer_type(e->bits / 8, e->is_signed)),
                 low_bits(e, e->bits));
    } else if (IS(TERNARY)) {
        mpz_set(e->r, (e->is_scalar ? x : x < 0) ? e->y : e->z);
    } else if (IS(NEGATION) || IS(COMPLEMENT)) {
        (IS(NEGATION) ? mpz_neg : mpz_com)(e->r, e->x);
    } else {
        if (IS(INCREMENT) || IS(DECREMENT))
            mpz_set_si(e->y, IS(INCREMENT) ? 1 : -1);
        (IS(SUBTRACT)   ? mpz_sub
         : IS(MULTIPLY) ? mpz_mul
         : IS(AND)      ? mpz_and
         : IS(OR)       ? mpz_ior
         : IS(XOR)      ? mpz_xor
                        : mpz_add)(e->r, e->x, e->y);
    }
    return does_not_overflow(e);
}

static bool oracle(struct exact *e, const struct clv_integer_call *call, const uint64_t *operands,
                   uint64_t *result)
{
    const struct clv_type_info *type = clv_type_info(call->type);
    bool is_operator = call->operation >= CLV_FIRST_OPERATOR, is_defined;
    bool is_promoted = is_operator && call->is_scalar && type->size < 4;
    mpz_ptr values[] = { e->x, e->y, e->z };

    e->bits = is_promoted ? 32 : clv_bit_count(type);
    e->is_signed = is_promoted || type->is_signed;
    e->is_scalar = call->is_scalar;
    for (size_t k = 0; k < CLV_MAX_OPERANDS; k++) {
        if (k < clv_integer_operand_count(call))
            set_bits(values[k], clv_type_info(clv_integer_operand_type(call, k)), operands[k]);
        else
            mpz_set_ui(values[k], 0);
    }
    is_defined = (is_operator ? work_out_operator : work_out_function)(e, call->operation);
    *result = low_bits(e, clv_bit_count(clv_type_info(clv_integer_result_type(call))));
    return is_defined &&
           (!call->assigns || !type->is_signed || fits(e, e->r, clv_bit_count(type), true));
}

static uint64_t inputs[MOST_INPUTS][CLV_MAX_OPERANDS];

static size_t make_inputs(const struct clv_integer_call *call)
{
    size_t arity = clv_integer_operand_count(call), count = 0;
    struct clv_values edges = { 0 };

    for (; count < CRAFTED; count++)
        clv_craft_integers(call, clv_mix(count), inputs[count]);
    clv_add_integer_edges(&edges, call);
    for (size_t at = 0; at < edges.count && count < MOST_INPUTS; at += arity)
        memcpy(inputs[count++], edges.bits + at, arity * sizeof *edges.bits);
    clv_values_free(&edges);
    return count;
}

static void check_call(struct exact *e, const struct clv_integer_call *call)
{
    static uint64_t columns[CLV_MAX_OPERANDS][MOST_INPUTS],
        out[CLV_INSTRUCTION_SET_COUNT][MOST_INPUTS];
    uint32_t size = clv_type_info(clv_integer_result_type(call))->size;
    size_t count = make_inputs(call), defined = 0;

    for (size_t k = 0; k < clv_integer_operand_count(call); k++)
        for (size_t i = 0; i < count; i++)
            clv_store(columns[k], clv_type_info(clv_integer_operand_type(call, k))->size, i,
                      inputs[i][k]);
    for (int set = 0; set < CLV_INSTRUCTION_SET_COUNT; set++)
        clv_compute_integers(clv_loops_for(clv_loops_for(set) ? set : CLV_BASELINE), call,
                             (const void *[]){ columns[0], columns[1], columns[2] }, out[set],
                             count);
    for (size_t i = 0; i < count; i++) {
        uint64_t right, ours;
        bool is_defined = oracle(e, call, inputs[i], &right);
        bool agrees = clv_compute_integer(call, inputs[i], &ours) == is_defined;

        for (int set = 0; set < CLV_INSTRUCTION_SET_COUNT; set++)
            agrees = agrees && clv_load(out[set], size, i) == ours;
        ASSERT_QUIETLY(agrees && (!is_defined || ours == right),
                       "%s on %s (scalar %d, assigns %d) of %" PRIx64 ", %" PRIx64 ", %" PRIx64
                       ": %" PRIx64 ", not %" PRIx64 " (defined %d)",
                       clv_row_of(call)->name, clv_type_info(call->type)->name, call->is_scalar,
                       call->assigns, inputs[i][0], inputs[i][1], inputs[i][2], ours, right,
                       is_defined);
        defined += is_defined;
    }
    ASSERT_QUIETLY(defined > count / 8, "few inputs of %s have a result", clv_row_of(call)->name);
}

TABLE_TEST(each_integer_operation_agrees_with_gmp, CLV_ULONG)
{
    struct exact e;

    mpz_inits(e.x, e.y, e.z, e.r, e.t, NULL);
    for (uint32_t operation = 1; operation < CLV_OPERATION_END; operation++) {
        const struct clv_integer_row *own = &clv_integer_rows[operation];
        int forms = operation < CLV_FIRST_OPERATOR                        ? 1
                    : own->traits & (CLV_TRAIT_ASSIGNS | CLV_TRAIT_STEPS) ? 4
                                                                          : 2;

        for (int form = 0; own->types >> (CLV_CHAR + row) & 1 && form < forms; form++)
            check_call(&e,
                       &(struct clv_integer_call){ operation, CLV_CHAR + row, form & 1, form > 1 });
    }
    mpz_clears(e.x, e.y, e.z, e.r, e.t, NULL);
}

TEST(crafted_sums_and_products_lie_on_both_sides_of_a_limit)
{
    const struct clv_integer_call add = { CLV_OPERATION_ADD, CLV_LONG, false, false };
    const struct clv_integer_call mad = { CLV_OPERATION_MAD_SAT, CLV_LONG, false, false };
    size_t just_fits = 0, just_overflows = 0, just_below = 0;

    for (uint64_t i = 0; i < 4096; i++) {
        uint64_t operands[CLV_MAX_OPERANDS], result;
        bool is_defined;

        clv_craft_integers(&add, clv_mix(i), operands);
        is_defined = clv_compute_integer(&add, operands, &result);
        just_fits += is_defined && result == INT64_MAX;
        just_overflows += !is_defined && result == (uint64_t)INT64_MIN;
        clv_craft_integers(&mad, clv_mix(i), operands);
        clv_compute_integer(&mad, operands, &result);
        just_below += result == INT64_MAX - 1;
    }
    ck_assert_uint_gt(clv_min(just_fits, clv_min(just_overflows, just_below)), 50);
}
