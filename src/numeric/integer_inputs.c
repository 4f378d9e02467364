/* The edges and the samples of the integer built-ins and the operators. */
#include "base/random.h"
#include "numeric/integer.h"

#include <math.h>

enum { FACTOR_BITS = 24, EDGES_OF_TWO = 24, EDGES_OF_THREE = 12 };

static const struct clv_type_info *operand_type(const struct clv_integer_call *call, size_t operand)
{
    return clv_type_info(clv_integer_operand_type(call, operand));
}

static bool is_factor_24(const struct clv_integer_call *call, size_t operand)
{
    return clv_row_of(call)->inputs == CLV_INPUTS_FACTORS_24 && operand < 2;
}

static bool is_field(const struct clv_integer_call *call, size_t operand)
{
    return clv_row_of(call)->signature[1 + operand] == 'F';
}

/* Cuts a value to the bits that the operand may use. */
static uint64_t fit(const struct clv_integer_call *call, size_t operand, uint64_t value)
{
    const struct clv_type_info *type = operand_type(call, operand);
    uint64_t sign = (uint64_t)type->is_signed << (FACTOR_BITS - 1);

    if (is_factor_24(call, operand))
        value = ((value & clv_low_bits(FACTOR_BITS)) ^ sign) - sign;
    return value & clv_all_bits(type);
}

/* The limits of both signs come first, since either may be taken for the other. */
static uint64_t pattern(uint32_t bits, size_t number)
{
    uint64_t all = clv_low_bits(bits), top = all / 2 + 1, half = UINT64_C(1) << bits / 2;
    uint64_t root = (uint64_t)sqrt((double)top);
    const uint64_t patterns[EDGES_OF_TWO] = {
        top - 1,  1,        all,         top,      0,       2,        all - 1, top + 1,
        half - 1, half,     all / 3,     root + 1, top - 2, 3,        root,    0 - root - 1,
        0 - half, half + 1, all / 3 * 2, top / 2,  7,       0 - root, all - 2, half / 2,
    };

    return patterns[number] & all;
}

static uint64_t byte_pattern(size_t number)
{
    static const uint32_t patterns[EDGES_OF_TWO] = {
        0x80808080, 0xffffffff, 0x7f7f7f7f, 0x04030201, 0,          0x807f01ff,
        0x01010101, 0x000000ff, 0x80000000, 0x7f80ff01, 0x00ff0000, 0x00008000,
        0xff000000, 0x00000080, 0x0000ff00, 0x00800000, 0x81818181, 0xfefefefe,
        0x7f807f80, 0x807f807f, 0x00ff00ff, 0xff00ff00, 0x55aa55aa, 0x0000007f,
    };

    return patterns[number];
}

static uint64_t field_pattern(uint32_t bits, size_t number)
{
    const uint32_t offsets[] = { 1, 0, bits, 0, bits - 1, 1, 0, bits / 2, 0, 3, 0, bits / 2 };
    const uint32_t counts[] = { 4, bits, 0, 0, 1, bits - 1, 1, bits / 2, bits - 1, 2, bits / 2, 0 };

    return clv_bit_field(offsets[number % EDGES_OF_THREE], counts[number % EDGES_OF_THREE]);
}

/* What is true, what is false, and what a driver may take for either. */
static uint64_t float_pattern(const struct clv_type_info *type, size_t number)
{
    const uint64_t magnitudes[] = { 0, clv_power_of_two(type, 0), clv_quiet_nan(type),
                                    1, clv_infinity(type),        clv_power_of_two(type, -1) };

    return magnitudes[number / 2 % CLV_COUNT_OF(magnitudes)] | (number % 2 * clv_top_bit(type));
}

static uint64_t edge(const struct clv_integer_call *call, size_t operand, size_t number)
{
    const struct clv_type_info *type = operand_type(call, operand);

    if (clv_is_float(type))
        return float_pattern(type, number);
    if (is_field(call, operand))
        return field_pattern(clv_bit_count(operand_type(call, 0)), number);
    if (clv_row_of(call)->inputs == CLV_INPUTS_BYTES && operand < 2)
        return byte_pattern(number);
    return fit(call, operand,
               pattern(is_factor_24(call, operand) ? FACTOR_BITS : clv_bit_count(type), number));
}

/* Every combination of the first n edges comes before any that has the next. */
static void cross_edges(struct clv_values *edges, const struct clv_integer_call *call)
{
    size_t operands = clv_integer_operand_count(call);

    for (size_t n = 1; n <= (operands == 3 ? EDGES_OF_THREE : EDGES_OF_TWO); n++) {
        size_t combinations = n * (operands > 1 ? n : 1) * (operands > 2 ? n : 1);

        for (size_t i = 0; i < combinations; i++) {
            const size_t numbers[] = { i % n, i / n % n, i / n / n };

            if (clv_max(numbers[0], clv_max(numbers[1], numbers[2])) + 1 == n)
                for (size_t k = 0; k < operands && k < CLV_COUNT_OF(numbers); k++)
                    clv_values_add(edges, edge(call, k, numbers[k]));
        }
    }
}

static void add_edge(struct clv_values *edges, const struct clv_integer_call *call, uint64_t x,
                     uint64_t y, uint64_t z)
{
    for (size_t k = 0; k < clv_integer_operand_count(call); k++)
        clv_values_add(edges, fit(call, k, k == 0 ? x : k == 1 ? y : z));
}

void clv_add_integer_edges(struct clv_values *edges, const struct clv_integer_call *call)
{
    const uint64_t mixed = UINT64_C(0xc96c5795d7870fc3); /* negative at every size */
    enum clv_integer_inputs inputs = clv_row_of(call)->inputs;
    uint32_t bits = clv_bit_count(operand_type(call, 0));

    /* The counts at which a shift's width shows: the lane's own, and that of an int. */
    for (uint64_t count = 8; inputs == CLV_INPUTS_SHIFT && count <= 64; count *= 2)
        for (uint64_t near = count - 1; near <= count + 1; near++)
            add_edge(edges, call, mixed, near, 0);
    cross_edges(edges, call);
    for (uint32_t bit = 0; clv_integer_operand_count(call) == 1 && bit < bits; bit++) {
        add_edge(edges, call, UINT64_C(1) << bit, 0, 0);
        add_edge(edges, call, clv_low_bits(bit), 0, 0);
        add_edge(edges, call, ~clv_low_bits(bit), 0, 0);
    }
    for (uint64_t count = 0; inputs == CLV_INPUTS_SHIFT && count <= 2 * clv_max(bits, 32);
         count++) {
        add_edge(edges, call, mixed, count, 0);
        add_edge(edges, call, ~mixed, 0 - count, 0);
    }
    for (uint32_t offset = 0; inputs == CLV_INPUTS_FIELDS && offset <= bits; offset++) {
        for (uint32_t count = 0; offset + count <= bits; count++) {
            uint64_t field = clv_bit_field(offset, count), base = clv_mix(field);

            add_edge(edges, call, base, is_field(call, 1) ? field : ~base, field);
        }
    }
}

struct clv_sampler clv_integer_sampler(const struct clv_integer_call *call, size_t operand)
{
    const struct clv_type_info *type = operand_type(call, operand);
    enum clv_integer_inputs inputs = clv_row_of(call)->inputs;
    struct clv_sampler sampler = clv_sampler_for_whole(type);
    int top = (int)clv_value_bits(type) - 1;

    if (is_factor_24(call, operand)) {
        sampler = clv_sampler_for(type, 0, FACTOR_BITS - 1 - type->is_signed, true);
        sampler.wild_low = sampler.low;
        sampler.wild_span = sampler.span;
        sampler.unused_bits = type->is_signed ? 0 : ~clv_low_bits(FACTOR_BITS);
    } else if (is_field(call, operand) || (inputs == CLV_INPUTS_BYTES && operand < 2) ||
               (inputs == CLV_INPUTS_SHIFT && !operand)) {
        sampler = clv_sampler_for(type, top, top, true);
    } else if (inputs == CLV_INPUTS_DIFFERENCE && operand) {
        sampler.mode = CLV_SAMPLE_INTEGER_PARTNER;
    }
    return sampler;
}

/* A run of random numbers. */
static uint64_t draw(uint64_t *random)
{
    return *random = clv_random(*random, 0);
}

/* From -2 to 2. */
static uint64_t nudge(uint64_t *random)
{
    return draw(random) % 5 - 2;
}

/* Each part is at a limit, next to one, or random. So a carry comes or just fails to. */
static uint64_t of_parts(uint64_t *random, uint32_t bits, uint32_t part_bits)
{
    uint64_t value = 0;

    for (uint32_t at = 0; at < bits; at += part_bits) {
        size_t number = (size_t)(draw(random) % 10);

        value |= (number < 8 ? pattern(part_bits, number) : draw(random) & clv_low_bits(part_bits))
                 << at;
    }
    return value;
}

/* Of any length, and not zero. */
static uint64_t any_magnitude(uint64_t *random, uint32_t bits)
{
    uint32_t length = 1 + (uint32_t)(draw(random) % bits);

    return (draw(random) & clv_low_bits(length)) | UINT64_C(1) << (length - 1);
}

static void craft_product(const struct clv_type_info *type, uint64_t *random, uint64_t *operands)
{
    uint64_t x = any_magnitude(random, clv_value_bits(type));
    uint64_t y = clv_largest_integer(type) / x + nudge(random);

    operands[0] = type->is_signed && draw(random) & 1 ? 0 - x : x;
    operands[1] = type->is_signed && draw(random) & 1 ? 0 - y : y;
    operands[2] = clv_largest_integer(type) + nudge(random) - operands[0] * operands[1];
}

static void craft_quotient(const struct clv_type_info *type, uint64_t *random, uint64_t *operands)
{
    uint64_t y = any_magnitude(random, clv_value_bits(type));
    uint64_t most = clv_largest_integer(type) / y;
    uint64_t x = (draw(random) & 1 ? most : draw(random) % most + 1) * y + nudge(random);

    operands[0] = type->is_signed && draw(random) & 1 ? 0 - x : x;
    operands[1] = type->is_signed && draw(random) & 1 ? 0 - y : y;
}

static void craft_bounds(const struct clv_type_info *type, uint64_t *random, uint64_t *operands)
{
    uint64_t y = operands[1] & clv_all_bits(type), z = operands[2] & clv_all_bits(type);
    bool is_in_order = (y ^ clv_most_negative(type)) <= (z ^ clv_most_negative(type));

    operands[1] = is_in_order ? y : z;
    operands[2] = is_in_order ? z : y;
    operands[0] = operands[draw(random) % 3] + nudge(random);
}

static void relate(const struct clv_integer_call *call, uint64_t *random, uint64_t *operands)
{
    const struct clv_type_info *type = clv_type_info(call->type);
    uint64_t limit = draw(random) & 1 ? clv_largest_integer(type) : clv_top_bit(type);

    switch (clv_row_of(call)->inputs) {
    case CLV_INPUTS_SUM:
        operands[1] = limit - operands[0] + nudge(random);
        break;
    case CLV_INPUTS_DIFFERENCE:
        operands[1] = operands[0] - (draw(random) & 1 ? limit : 0) + nudge(random);
        break;
    case CLV_INPUTS_PRODUCT:
    case CLV_INPUTS_FACTORS_24:
        craft_product(type, random, operands);
        break;
    case CLV_INPUTS_QUOTIENT:
        craft_quotient(type, random, operands);
        break;
    case CLV_INPUTS_BOUNDS:
        craft_bounds(type, random, operands);
        break;
    case CLV_INPUTS_BYTES:
        operands[2] = limit + any_magnitude(random, 18) * nudge(random);
        break;
    case CLV_INPUTS_TRUTHS: /* one bit alone, or none */
        for (size_t k = 0; k < CLV_MAX_OPERANDS; k++)
            operands[k] = (draw(random) & 1) << (*random >> 1) % clv_bit_count(type);
        break;
    default:
        break;
    }
}

void clv_craft_integers(const struct clv_integer_call *call, uint64_t random, uint64_t *operands)
{
    uint32_t bits = clv_bit_count(clv_type_info(call->type));
    uint32_t part_bits = clv_row_of(call)->inputs == CLV_INPUTS_BYTES ? 8 : bits / 2;
    bool is_of_parts = draw(&random) & 1;

    for (size_t k = 0; k < CLV_MAX_OPERANDS; k++)
        operands[k] = is_of_parts ? of_parts(&random, bits, part_bits) : draw(&random);
    if (draw(&random) % 4)
        relate(call, &random, operands);
    for (size_t k = 0; k < clv_integer_operand_count(call); k++)
        operands[k] = fit(call, k, operands[k]);
}
