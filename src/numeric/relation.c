#include "numeric/relation.h"

#include "base/random.h"
#include "numeric/loops.h"

/* A few values, which the loop may read or write at any size. */
union elements {
    uint8_t of_8[CLV_MAX_LANES];
    uint16_t of_16[CLV_MAX_LANES];
    uint32_t of_32[CLV_MAX_LANES];
    uint64_t of_64[CLV_MAX_LANES];
};

uint64_t clv_relate_one(const struct clv_relation *relation, uint32_t width,
                        const uint64_t *operands)
{
    uint32_t size = relation->type->size;
    bool reduces = clv_relation_reduces(relation);
    bool gives_int = reduces || (width == 1 && !clv_relation_selects(relation));
    size_t lanes = reduces ? width : 1;
    union elements in[CLV_MAX_OPERANDS];
    const void *const arrays[CLV_MAX_OPERANDS] = { &in[0], &in[1], &in[2] };
    union elements out;

    for (size_t k = 0; k < clv_relation_operand_count(relation); k++)
        for (size_t lane = 0; lane < lanes; lane++)
            clv_store(&in[k], size, lane, operands[k * lanes + lane]);
    clv_relate_loop_baseline(relation, width, arrays, &out, lanes);
    return clv_load(&out, gives_int ? 4 : size, 0);
}

enum { CORE_MAGNITUDES = 8, REDUCTION_GROUP = 3 * CLV_MAX_LANES };

static uint64_t bit(uint32_t place)
{
    return UINT64_C(1) << place;
}

/* Sixteen floats that hold each class with each sign, or an integer type's edges. */
static void add_core_values(struct clv_values *values, const struct clv_type_info *type)
{
    if (clv_is_float(type)) {
        uint64_t infinity = clv_infinity(type);
        const uint64_t magnitudes[CORE_MAGNITUDES] = {
            0, clv_quiet_nan(type), clv_power_of_two(type, 0), infinity,
            1, infinity + 1,        clv_least_normal(type),    infinity - 1,
        };

        for (size_t i = 0; i < CORE_MAGNITUDES; i++)
            clv_add_signed(values, type, magnitudes[i]);
        return;
    }
    clv_add_type_edges(values, clv_type_info(clv_integer_type(type->size, true)));
}

static void add_class_edges(struct clv_values *edges, const struct clv_type_info *type)
{
    uint64_t infinity = clv_infinity(type);
    uint32_t fraction_bits = type->fraction_bits;

    clv_add_type_edges(edges, type);
    for (uint32_t place = 0; place < clv_bit_count(type) - 1; place++) {
        clv_add_signed(edges, type, bit(place));
        clv_add_signed(edges, type, infinity ^ bit(place));
    }
    for (uint32_t place = 0; place < fraction_bits; place++) {
        clv_add_signed(edges, type, clv_quiet_nan(type) | bit(place));
        clv_add_signed(edges, type, (clv_top_bit(type) - 1) ^ bit(place));
        clv_add_signed(edges, type, (infinity - 1) ^ bit(place));
        clv_add_signed(edges, type, (infinity - clv_least_normal(type)) | bit(place));
        clv_add_signed(edges, type, clv_least_normal(type) | bit(place));
    }
    /* Every exponent, bare with one sign and with one more bit with the other. */
    for (uint64_t exponent = 0, extra = 1; exponent <= infinity >> fraction_bits; exponent++) {
        uint64_t power = exponent << fraction_bits | (exponent % 2 ? clv_top_bit(type) : 0);

        clv_values_add(edges, power);
        clv_values_add(edges, (power ^ clv_top_bit(type)) | extra);
        extra = 2 * extra < clv_least_normal(type) ? 2 * extra : 1;
    }
}

static void add_pair(struct clv_values *edges, uint64_t x, uint64_t y)
{
    clv_values_add(edges, x);
    clv_values_add(edges, y);
}

static void add_both_orders(struct clv_values *edges, uint64_t x, uint64_t y)
{
    add_pair(edges, x, y);
    add_pair(edges, y, x);
}

/* Both orders, with the top bits clear and then set. */
static void add_four_ways(struct clv_values *edges, const struct clv_type_info *type, uint64_t x,
                          uint64_t y)
{
    add_both_orders(edges, x, y);
    add_both_orders(edges, x ^ clv_top_bit(type), y ^ clv_top_bit(type));
}

/* Uses up `values`. */
static void add_crossed(struct clv_values *edges, struct clv_values *values)
{
    for (size_t i = 0; i < values->count; i++)
        for (size_t j = 0; j < values->count; j++)
            add_pair(edges, values->bits[i], values->bits[j]);
    edges->failed |= values->failed;
    clv_values_free(values);
}

/* Pairs that one bit tells apart, and neighbours whose lower bits all point the wrong way. */
static void add_bit_pairs(struct clv_values *edges, const struct clv_type_info *type,
                          uint32_t place)
{
    uint64_t base = place < type->fraction_bits ? clv_power_of_two(type, 0) : 0;

    add_four_ways(edges, type, base | bit(place), base);
    add_four_ways(edges, type, base | bit(place), base | (bit(place) - 1));
}

static void add_order_edges(struct clv_values *edges, const struct clv_type_info *type)
{
    uint32_t half_way = clv_bit_count(type) / 2;
    struct clv_values values = { 0 };

    add_core_values(&values, type);
    add_crossed(edges, &values);
    /* First the bits that a comparison in two halves, or in a narrower type, gets wrong. */
    add_bit_pairs(edges, type, 0);
    add_bit_pairs(edges, type, half_way - 1);
    add_bit_pairs(edges, type, half_way);
    add_bit_pairs(edges, type, type->fraction_bits ? type->fraction_bits : 2 * half_way - 2);
    for (uint32_t place = 1; place < clv_bit_count(type) - 1; place++)
        add_bit_pairs(edges, type, place);
    for (uint32_t place = 0; place < type->fraction_bits; place++) {
        uint64_t nan = clv_infinity(type) | bit(place);

        add_four_ways(edges, type, nan, clv_infinity(type));
        add_both_orders(edges, nan, clv_power_of_two(type, 0));
        add_pair(edges, nan, nan);
        add_four_ways(edges, type, bit(place), 0);
    }
    clv_add_type_edges(&values, type);
    add_crossed(edges, &values);
}

/* Each of the two values gets its turn at being picked. */
static void add_choice(struct clv_values *edges, uint64_t x, uint64_t y, uint64_t mask)
{
    add_pair(edges, x, y);
    clv_values_add(edges, mask);
    add_pair(edges, y, x);
    clv_values_add(edges, mask);
}

static void add_select_edges(struct clv_values *edges, const struct clv_type_info *type)
{
    uint64_t ones = clv_all_bits(type);
    uint64_t stripes = ones / 3;
    const uint64_t masks[] = { 0, ones, 1, clv_top_bit(type), clv_top_bit(type) - 1 };
    struct clv_values values = { 0 };

    /* A value and its complement differ in every bit, so each wrongly picked bit shows. */
    add_core_values(&values, type);
    for (size_t i = 0; i < values.count; i++)
        for (size_t m = 0; m < CLV_COUNT_OF(masks); m++)
            add_choice(edges, values.bits[i], values.bits[i] ^ ones, masks[m]);
    for (uint32_t place = 0; place < clv_bit_count(type); place++)
        add_choice(edges, stripes, stripes ^ ones, bit(place));
    for (uint32_t place = 0; place < clv_bit_count(type); place++)
        add_choice(edges, stripes, stripes ^ ones, bit(place) ^ ones);
    for (size_t i = 0; i < values.count; i++)
        for (size_t j = 0; j <= i; j++)
            for (size_t m = 0; m < CLV_COUNT_OF(masks); m++)
                add_choice(edges, values.bits[i], values.bits[j], masks[m]);
    edges->failed |= values.failed;
    clv_values_free(&values);
}

enum lower_bits { LOWER_BITS_MIXED, LOWER_BITS_CLEAR, LOWER_BITS_SET, LOWER_BITS_COUNT };

static uint64_t lower_bits_at(const struct clv_type_info *type, enum lower_bits style,
                              uint32_t index)
{
    uint64_t all = clv_top_bit(type) - 1;
    const uint64_t mixed[] = { 0, all, bit(index / 3 % clv_value_bits(type)) };

    return style == LOWER_BITS_MIXED ? mixed[index % 3] : style == LOWER_BITS_SET ? all : 0;
}

/* Eighteen of the widest vectors: every top bit as `usual`, none of them, and then each lane alone
 * the odd one out. Cut into narrower vectors, they hold the same for each width. */
static void add_odd_ones_out(struct clv_values *edges, const struct clv_type_info *type,
                             uint64_t usual, enum lower_bits style)
{
    for (uint32_t index = 0; index < (2 + CLV_MAX_LANES) * CLV_MAX_LANES; index++) {
        uint32_t vector = index / CLV_MAX_LANES;
        bool is_odd = vector == 1 || vector == 2 + index % CLV_MAX_LANES;

        clv_values_add(edges, (usual ^ (is_odd ? clv_top_bit(type) : 0)) |
                                  lower_bits_at(type, style, index));
    }
}

/* One set lane decides any, and one clear lane decides all, so those come first. */
static void add_reduction_edges(struct clv_values *edges, const struct clv_relation *relation)
{
    uint64_t top = clv_top_bit(relation->type);
    uint64_t usual = relation->kind == CLV_RELATION_ALL ? top : 0;

    for (enum lower_bits style = 0; style < LOWER_BITS_COUNT; style++) {
        add_odd_ones_out(edges, relation->type, usual, style);
        add_odd_ones_out(edges, relation->type, usual ^ top, style);
    }
}

void clv_add_relation_edges(struct clv_values *edges, const struct clv_relation *relation)
{
    if (clv_relation_reduces(relation))
        add_reduction_edges(edges, relation);
    else if (clv_relation_selects(relation))
        add_select_edges(edges, relation->type);
    else if (relation->kind == CLV_RELATION_ORDER)
        add_order_edges(edges, relation->type);
    else
        add_class_edges(edges, relation->type);
}

struct clv_sampler clv_relation_sampler(const struct clv_relation *relation, size_t operand)
{
    const struct clv_type_info *type = relation->type;
    bool is_mask = relation->kind == CLV_RELATION_SELECT && operand == 2;
    int top = (int)clv_bit_count(type) - 1;
    struct clv_sampler sampler;

    /* Read as unsigned, negative numbers crowd the top of the range, so these suit both. */
    if (is_mask || !clv_is_float(type))
        type = clv_type_info(clv_integer_type(type->size, true));
    if (clv_relation_selects(relation) && !is_mask && !clv_is_float(type))
        return clv_sampler_for(type, top, top, true);
    sampler = clv_sampler_for_whole(type);
    if (relation->kind == CLV_RELATION_ORDER && operand == 1)
        sampler.mode = clv_is_float(type) ? CLV_SAMPLE_PARTNER : CLV_SAMPLE_INTEGER_PARTNER;
    return sampler;
}

uint64_t clv_reduction_sample(const struct clv_type_info *type, uint64_t key, uint64_t index)
{
    uint64_t traits = clv_mix(~key + index / REDUCTION_GROUP);
    uint64_t random = clv_random(key, index);
    /* One lane in 2, 4, 8 or 16 differs from its group's usual top bit. */
    bool is_odd = (random & clv_low_bits(1 + (uint32_t)(traits >> 1 & 3))) == 0;
    uint64_t top = is_odd != (traits & 1) ? clv_top_bit(type) : 0;

    return top | (clv_mix(random) & (clv_top_bit(type) - 1));
}
