/* Each kind of relation, on a type of WORD_BITS bits. Integer-only, so that no FPU mode can bend
 * it, and branch-free: within a loop, `is_scalar` and `is_float` are constants. */
#define WORD PASTE(PASTE(uint, WORD_BITS), _t)
#define SIGNED_WORD PASTE(PASTE(int, WORD_BITS), _t)
#define NAMED(name) PASTE(name##_, WORD_BITS)
#define TOP_BIT ((WORD)((WORD)1 << (WORD_BITS - 1)))
#define MASK_IF(condition) ((WORD)(0 - (WORD)(condition)))

INLINE WORD NAMED(blend)(WORD mask, WORD where_set, WORD where_clear)
{
    return (WORD)(where_clear ^ ((where_clear ^ where_set) & mask));
}

/* A true scalar is the int 1, and a true lane has every bit set. */
INLINE void NAMED(put_truth)(void *restrict out, size_t index, WORD mask, bool is_scalar)
{
    if (is_scalar)
        ((uint32_t *)out)[index] = (uint32_t)(mask & 1);
    else
        ((WORD *)out)[index] = mask;
}

/* A run of classes is a range of magnitudes, and the negative values are a range of bit patterns.
 */
INLINE void NAMED(classify)(const struct clv_relation *relation, bool is_scalar,
                            const WORD *restrict x, void *restrict out, size_t count)
{
    const struct clv_type_info *type = relation->type;
    const uint64_t class_starts[] = {
        0, 1, clv_least_normal(type), clv_infinity(type), clv_infinity(type) + 1, TOP_BIT
    };
    WORD seen = (WORD)-1, first = TOP_BIT, span = TOP_BIT;

    if (relation->kind == CLV_RELATION_CLASS) {
        seen = TOP_BIT - 1;
        first = (WORD)class_starts[__builtin_ctz(relation->true_for)];
        span = (WORD)(class_starts[32 - __builtin_clz(relation->true_for)] - first);
    }
    /* Both sides have their top bit flipped, since only AVX-512 compares unsigned lanes. */
    for (size_t i = 0; i < count; i++) {
        SIGNED_WORD offset = (SIGNED_WORD)(WORD)((x[i] & seen) - (first ^ TOP_BIT));

        NAMED(put_truth)(out, i, MASK_IF(offset < (SIGNED_WORD)(span ^ TOP_BIT)), is_scalar);
    }
}

/* Bits that, read as signed, order as the float does. Both zeros give 0. */
INLINE WORD NAMED(rank)(WORD bits, SIGNED_WORD largest_zero)
{
    WORD negative = MASK_IF((SIGNED_WORD)bits < 0);
    WORD magnitude = bits & (TOP_BIT - 1);

    magnitude &= MASK_IF((SIGNED_WORD)magnitude > largest_zero);
    return (WORD)((magnitude ^ negative) - negative);
}

INLINE void NAMED(compare)(const struct clv_relation *relation, bool is_float, bool is_scalar,
                           const WORD *restrict x, const WORD *restrict y, void *restrict out,
                           size_t count)
{
    const struct clv_type_info *type = relation->type;
    const WORD if_less = MASK_IF((relation->true_for & CLV_ORDER_LESS) != 0);
    const WORD if_equal = MASK_IF((relation->true_for & CLV_ORDER_EQUAL) != 0);
    const WORD if_greater = MASK_IF((relation->true_for & CLV_ORDER_GREATER) != 0);
    const WORD if_unordered = MASK_IF((relation->true_for & CLV_ORDER_NONE) != 0);
    const WORD bias = type->is_signed ? 0 : TOP_BIT;
    const SIGNED_WORD infinity = (SIGNED_WORD)clv_infinity(type);
    const SIGNED_WORD largest_zero =
        (SIGNED_WORD)(relation->flushes ? clv_least_normal(type) - 1 : 0);

    for (size_t i = 0; i < count; i++) {
        SIGNED_WORD a = (SIGNED_WORD)(is_float ? NAMED(rank)(x[i], largest_zero) : x[i] ^ bias);
        SIGNED_WORD b = (SIGNED_WORD)(is_float ? NAMED(rank)(y[i], largest_zero) : y[i] ^ bias);
        WORD unordered = MASK_IF((SIGNED_WORD)(x[i] & (TOP_BIT - 1)) > infinity) |
                         MASK_IF((SIGNED_WORD)(y[i] & (TOP_BIT - 1)) > infinity);
        WORD truth = NAMED(blend)(MASK_IF(a < b), if_less,
                                  NAMED(blend)(MASK_IF(a > b), if_greater, if_equal));

        truth = is_float ? NAMED(blend)(unordered, if_unordered, truth) : truth;
        NAMED(put_truth)(out, i, truth, is_scalar);
    }
}

INLINE void NAMED(predicate)(const struct clv_relation *relation, bool is_scalar,
                             const void *const *operands, void *restrict out, size_t count)
{
    if (relation->kind != CLV_RELATION_ORDER)
        NAMED(classify)(relation, is_scalar, operands[0], out, count);
    else if (clv_is_float(relation->type))
        NAMED(compare)(relation, true, is_scalar, operands[0], operands[1], out, count);
    else
        NAMED(compare)(relation, false, is_scalar, operands[0], operands[1], out, count);
}

/* A scalar select asks whether its mask is zero, and a vector's looks at the top bit alone. */
INLINE void NAMED(pick)(const struct clv_relation *relation, bool is_scalar, const WORD *restrict x,
                        const WORD *restrict y, const WORD *restrict z, WORD *restrict out,
                        size_t count)
{
    const WORD deciding = is_scalar ? (WORD)-1 : TOP_BIT;

    if (relation->kind == CLV_RELATION_BITSELECT)
        for (size_t i = 0; i < count; i++)
            out[i] = NAMED(blend)(z[i], y[i], x[i]);
    else
        for (size_t i = 0; i < count; i++)
            out[i] = NAMED(blend)(MASK_IF((z[i] & deciding) != 0), y[i], x[i]);
}

/* Every top bit is set just where none of the complement's is. */
INLINE void NAMED(reduce)(const struct clv_relation *relation, uint32_t width,
                          const WORD *restrict x, uint32_t *restrict out, size_t count)
{
    const WORD complement = MASK_IF(relation->kind == CLV_RELATION_ALL);

    for (size_t i = 0; i < count / width; i++) {
        WORD found = 0;

        for (size_t lane = 0; lane < width; lane++)
            found |= x[i * width + lane] ^ complement;
        out[i] = (found ^ complement) >= TOP_BIT;
    }
}

INLINE void NAMED(relate)(const struct clv_relation *relation, uint32_t width,
                          const void *const *operands, void *restrict out, size_t count)
{
    if (clv_relation_reduces(relation) && width == 1) /* a known width vectorises */
        NAMED(reduce)(relation, 1, operands[0], out, count);
    else if (clv_relation_reduces(relation) && width == 2)
        NAMED(reduce)(relation, 2, operands[0], out, count);
    else if (clv_relation_reduces(relation))
        NAMED(reduce)(relation, width, operands[0], out, count);
    else if (clv_relation_selects(relation))
        NAMED(pick)(relation, width == 1, operands[0], operands[1], operands[2], out, count);
    else if (width == 1)
        NAMED(predicate)(relation, true, operands, out, count);
    else
        NAMED(predicate)(relation, false, operands, out, count);
}

#undef WORD_BITS
