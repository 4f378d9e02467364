/* The patterns that optimisers look for, and turn into something else. */
#include "families/random/generator/draft.h"

/* The operands a, b and c are values. d is a literal of the row's kind, and e follows from it. */
enum literal {
    COUNT,   /* of a shift; e is the type's bits less that */
    DIVISOR, /* e is another */
    MASK,    /* of low bits; e is one more */
    LIMIT    /* e is a larger one */
};

static const struct {
    const char *formula;
    enum literal literal;
    bool is_unsigned;
} idioms[] = {
    /* Rotations and funnel shifts. */
    { "| << a d >> a e", COUNT, true },
    { "| >> a d << a e", COUNT, true },
    { "| << a d >> b e", COUNT, true },
    { "| << a b >> a neg b", COUNT, true },
    /* Bit fields. */
    { ">> << a d d", COUNT, true },
    { "<< >> a d d", COUNT, true },
    { "& >> a 3 d", MASK, false },
    { "| & a d & b ~ d", MASK, false },
    { "| & a b & ~ a c", MASK, false },
    { "^ a & ^ a b c", MASK, false },
    { "& + a d ~ d", MASK, false },
    { "- ^ & a d e e", MASK, false },
    { "& a - a 1", MASK, false },
    { "& a neg a", MASK, false },
    /* Clamps and saturation. */
    { "? < a b a b", LIMIT, false },
    { "? > a b a b", LIMIT, false },
    { "? < a d d ? > a e e a", LIMIT, false },
    { "? < a 0 neg a a", LIMIT, false },
    { "? > a b - a b - b a", LIMIT, false },
    { "? > a b - a b 0", LIMIT, false },
    { "? < + a b a ~ 0 + a b", LIMIT, true },
    { "? && >= a d <= a e b c", LIMIT, false },
    /* Division. */
    { "/ a d", DIVISOR, false },
    { "% a d", DIVISOR, false },
    { "/ a e", MASK, false },
    { "% a e", MASK, false },
    { "- a * / a d d", DIVISOR, false },
    { "+ / a d % a d", DIVISOR, false },
    { "/ * a d e", DIVISOR, false },
    { "/ / a d e", DIVISOR, false },
    { "? == % a d 0 b c", DIVISOR, false },
    /* Identities and repeated subexpressions. */
    { "^ ^ a b b", MASK, false },
    { "- + a b b", MASK, false },
    { "+ & a b | a b", MASK, false },
    { "+ ^ a b * & a b 2", MASK, false },
    { "+ & a b >> ^ a b 1", MASK, false },
    { ">> + + a b 1 1", MASK, false },
    { "~ & ~ a ~ b", MASK, false },
    { "+ ~ a 1", MASK, false },
    { "+ * a b * a c", MASK, false },
    { "+ * a d * a e", DIVISOR, false },
    { "* + a b + a b", MASK, false },
    { "^ + a b >> + a b d", COUNT, false },
};

clv_ref clv_draw_idiom(struct clv_draft *draft, clv_type_ref type, uint32_t depth)
{
    const struct clv_type_info *element = clv_type_info(draft->tree->types[type].element);
    uint32_t row = clv_below(draft, CLV_COUNT_OF(idioms)), bits = clv_bit_count(element);
    uint64_t count = 1 + clv_below(draft, bits - 2), small = 3 + clv_below(draft, 40);
    const uint64_t literals[][2] = {
        [COUNT] = { count, bits - count },
        [DIVISOR] = { small, 2 + count % 7 },
        [MASK] = { clv_low_bits((uint32_t)count), UINT64_C(1) << count },
        [LIMIT] = { small, small + count },
    };
    const char *formula = idioms[row].formula;
    clv_ref operands[5];

    if ((idioms[row].is_unsigned && element->is_signed) ||
        ((clv_has_word(formula, "/") || clv_has_word(formula, "%")) &&
         !CLV_ALLOWS(draft, DIVISION)))
        return 0;
    operands[0] = clv_draw_value(draft, type, depth && clv_one_in(draft, 3));
    operands[1] = clv_draw_value(draft, type, 0);
    operands[2] = clv_draw_value(draft, type, 0);
    operands[3] = clv_make_literal(draft->tree, type, literals[idioms[row].literal][0]);
    operands[4] = clv_make_literal(draft->tree, type, literals[idioms[row].literal][1]);
    return clv_make_formula(draft, formula, operands);
}
