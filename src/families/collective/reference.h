/* What a work-group or sub-group function must give, by the layout that its kernel recorded. A
 * reproducer holds this file too, since another driver may have another layout. */
#ifndef CLV_FAMILIES_COLLECTIVE_REFERENCE_H
#define CLV_FAMILIES_COLLECTIVE_REFERENCE_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum clv_collective_kind {
    CLV_GROUP_REDUCE,
    CLV_GROUP_CLUSTERED_REDUCE,
    CLV_GROUP_SCAN_INCLUSIVE,
    CLV_GROUP_SCAN_EXCLUSIVE,
    /* Each gives another work-item's operand. */
    CLV_GROUP_BROADCAST,
    CLV_GROUP_SHUFFLE,
    CLV_GROUP_SHUFFLE_XOR,
    CLV_GROUP_SHUFFLE_UP,
    CLV_GROUP_SHUFFLE_DOWN,
    CLV_GROUP_ROTATE,
    CLV_GROUP_CLUSTERED_ROTATE,
    CLV_GROUP_EXCHANGE,
    CLV_GROUP_BROADCAST_FIRST,
    CLV_GROUP_ALL_EQUAL,
    CLV_GROUP_ELECT,
    CLV_GROUP_QUERY,
    /* Each gives a uint4. */
    CLV_GROUP_BALLOT,
    CLV_GROUP_MASK,
    /* Each takes one. */
    CLV_GROUP_INVERSE_BALLOT,
    CLV_GROUP_BIT_EXTRACT,
    CLV_GROUP_BIT_COUNT,
    CLV_GROUP_BITS_UP_TO,
    CLV_GROUP_BITS_BELOW,
    CLV_GROUP_FIND_LSB,
    CLV_GROUP_FIND_MSB
};

enum clv_collective_operation {
    CLV_GROUP_ADD,
    CLV_GROUP_MUL,
    CLV_GROUP_MIN,
    CLV_GROUP_MAX,
    CLV_GROUP_AND,
    CLV_GROUP_OR,
    CLV_GROUP_XOR,
    CLV_GROUP_LOGICAL_AND,
    CLV_GROUP_LOGICAL_OR,
    CLV_GROUP_LOGICAL_XOR
};

/* A mask's operation: which bits are set, beside the work-item's own. */
enum { CLV_BITS_BELOW = 1, CLV_OWN_BIT = 2, CLV_BITS_ABOVE = 4 };

/* A query's operation. Each work-item records the first four. */
enum {
    CLV_LAYOUT_ID,
    CLV_LAYOUT_LANE,
    CLV_LAYOUT_SIZE,
    CLV_LAYOUT_MOST,
    CLV_LAYOUT_COUNT,
    CLV_LAYOUT_WORDS = CLV_LAYOUT_COUNT
};

enum {
    CLV_GROUP_CALLS = 2,   /* one after the other, each with its own operands and results */
    CLV_BALLOT_BITS = 128, /* also the largest cluster */
    CLV_NO_LITERAL = 0xffff
};

struct clv_collective_call {
    uint32_t kind, operation;
    uint32_t size, is_signed, fraction_bits; /* of an operand's element */
    uint32_t width;                          /* of an operand */
    uint32_t has_infinity, is_divergent;
    uint32_t literal_index; /* or CLV_NO_LITERAL, and then it comes from a control word */
    uint32_t required_size; /* of a sub-group, or 0 */
    uint32_t items, group;
};

/* The arrays go by work-group, and then by linear local id. A work-item is active if its control
 * word is odd. The rest of the word picks its index, or the first work-item's picks a shared one.
 */
struct clv_collective_data {
    const void *in;
    const uint32_t *control, *layout;
    uint32_t *members; /* room for a work-group's work-items, in the order of their sub-groups */
    void (*expect)(void *user, size_t item, size_t element, uint64_t bits);
    void *user;
};

struct clv_sub_group {
    const struct clv_collective_call *call;
    const struct clv_collective_data *data;
    const uint32_t *members;
    uint32_t id, count, size, most, shared_pick;
    size_t number; /* of the call */
};

static inline uint64_t clv_group_sign(const struct clv_collective_call *call)
{
    return UINT64_C(1) << (8 * call->size - 1);
}

static inline uint64_t clv_group_infinity(const struct clv_collective_call *call)
{
    return clv_group_sign(call) - (UINT64_C(1) << call->fraction_bits);
}

/* These two are for zeros and normal numbers that the type holds exactly. */
static inline double clv_group_widen(const struct clv_collective_call *call, uint64_t bits)
{
    uint64_t sign = clv_group_sign(call), rest = bits & (sign - 1),
             bias = sign / 2 >> call->fraction_bits;
    double value;

    bits = (uint64_t)(bits >= sign) << 63 |
           (rest ? (rest << (52 - call->fraction_bits)) + ((1024 - bias) << 52) : 0);
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline uint64_t clv_group_narrow(const struct clv_collective_call *call, double value)
{
    uint64_t sign = clv_group_sign(call), bias = sign / 2 >> call->fraction_bits, bits;

    memcpy(&bits, &value, sizeof bits);
    return (bits >> 63) * sign |
           (value == 0 ? 0
                       : ((bits << 1 >> 1) - ((1024 - bias) << 52)) >> (52 - call->fraction_bits));
}

/* Orders bits as their values. */
static inline uint64_t clv_group_rank(const struct clv_collective_call *call, uint64_t bits)
{
    uint64_t sign = clv_group_sign(call);

    return call->fraction_bits && bits & sign ? ~bits & (sign - 1)
           : call->is_signed                  ? bits ^ sign
                                              : bits;
}

static inline uint64_t clv_group_combine(const struct clv_collective_call *call, uint64_t a,
                                         uint64_t b)
{
    uint64_t all = 2 * clv_group_sign(call) - 1;

    switch (call->operation) {
    case CLV_GROUP_ADD:
        return call->fraction_bits
                   ? clv_group_narrow(call, clv_group_widen(call, a) + clv_group_widen(call, b))
                   : (a + b) & all;
    case CLV_GROUP_MUL:
        return call->fraction_bits
                   ? clv_group_narrow(call, clv_group_widen(call, a) * clv_group_widen(call, b))
                   : a * b & all;
    case CLV_GROUP_MIN:
    case CLV_GROUP_MAX:
        return (clv_group_rank(call, a) < clv_group_rank(call, b)) ==
                       (call->operation == CLV_GROUP_MIN)
                   ? a
                   : b;
    case CLV_GROUP_AND:
        return a & b;
    case CLV_GROUP_OR:
        return a | b;
    case CLV_GROUP_XOR:
        return a ^ b;
    case CLV_GROUP_LOGICAL_AND:
        return a && b;
    case CLV_GROUP_LOGICAL_OR:
        return a || b;
    default:
        return !a != !b;
    }
}

static inline uint64_t clv_group_identity(const struct clv_collective_call *call)
{
    uint64_t sign = clv_group_sign(call), signed_bit = call->is_signed ? sign : 0;

    switch (call->operation) {
    case CLV_GROUP_MUL:
        return call->fraction_bits ? clv_group_narrow(call, 1) : 1;
    case CLV_GROUP_MIN:
        return call->fraction_bits ? clv_group_infinity(call) : 2 * sign - 1 - signed_bit;
    case CLV_GROUP_MAX:
        return signed_bit | (call->fraction_bits ? clv_group_infinity(call) : 0);
    case CLV_GROUP_AND:
        return 2 * sign - 1;
    default:
        return call->operation == CLV_GROUP_LOGICAL_AND;
    }
}

static inline uint32_t clv_group_stride(uint32_t width)
{
    return width == 3 ? 4 : width;
}

static inline uint32_t clv_group_result_width(const struct clv_collective_call *call)
{
    return call->kind > CLV_GROUP_MASK ? 1 : call->kind >= CLV_GROUP_BALLOT ? 4 : call->width;
}

static inline uint64_t clv_group_load(const void *array, uint32_t size, size_t at)
{
    return size == 1   ? ((const uint8_t *)array)[at]
           : size == 2 ? ((const uint16_t *)array)[at]
           : size == 4 ? ((const uint32_t *)array)[at]
                       : ((const uint64_t *)array)[at];
}

static inline uint64_t clv_group_operand(const struct clv_sub_group *own, uint32_t lane,
                                         uint32_t component)
{
    return clv_group_load(own->data->in, own->call->size,
                          (own->number * own->call->items + own->members[lane]) *
                                  clv_group_stride(own->call->width) +
                              component);
}

static inline int clv_group_is_active(const struct clv_sub_group *own, uint64_t lane)
{
    return lane < own->size &&
           (!own->call->is_divergent || own->data->control[own->members[lane]] & 1);
}

static inline void clv_group_give(const struct clv_sub_group *own, uint32_t lane,
                                  uint32_t component, uint64_t bits)
{
    size_t item = own->members[lane];

    if (clv_group_is_active(own, lane))
        own->data->expect(own->data->user, item,
                          (own->number * own->call->items + item) *
                                  clv_group_stride(clv_group_result_width(own->call)) +
                              component,
                          bits);
}

static inline uint32_t clv_group_cluster(const struct clv_sub_group *own)
{
    uint32_t cluster = 1U << own->shared_pick / 256 % 8;

    while (cluster > own->most)
        cluster /= 2;
    return cluster;
}

static inline void clv_group_expect_sums(const struct clv_sub_group *own)
{
    const struct clv_collective_call *call = own->call;
    uint32_t span = call->kind == CLV_GROUP_CLUSTERED_REDUCE ? clv_group_cluster(own) : own->size;

    for (uint32_t start = 0; start < own->size; start += span) {
        uint64_t sum = clv_group_identity(call);
        int is_defined =
            call->has_infinity || !call->fraction_bits || call->operation < CLV_GROUP_MIN;

        for (uint32_t lane = start; lane < start + span; lane++) {
            if (!clv_group_is_active(own, lane))
                continue;
            if (call->kind == CLV_GROUP_SCAN_EXCLUSIVE && is_defined)
                clv_group_give(own, lane, 0, sum);
            sum = clv_group_combine(call, sum, clv_group_operand(own, lane, 0));
            is_defined = 1;
            if (call->kind == CLV_GROUP_SCAN_INCLUSIVE)
                clv_group_give(own, lane, 0, sum);
        }
        for (uint32_t lane = start;
             call->kind < CLV_GROUP_SCAN_INCLUSIVE && lane < start + span && lane < own->size;
             lane++)
            clv_group_give(own, lane, 0, sum);
    }
}

static inline uint32_t clv_group_first_active(const struct clv_sub_group *own)
{
    uint32_t lane = 0;

    while (lane < own->size && !clv_group_is_active(own, lane))
        lane++;
    return lane;
}

/* As the kernel computes it. */
static inline int64_t clv_group_index(const struct clv_sub_group *own, uint32_t lane)
{
    uint32_t pick = own->data->control[own->members[lane]] >> 1;

    if (own->call->literal_index != CLV_NO_LITERAL)
        return own->call->literal_index;
    switch (own->call->kind) {
    case CLV_GROUP_BROADCAST:
        return own->shared_pick % own->size;
    case CLV_GROUP_ROTATE:
    case CLV_GROUP_CLUSTERED_ROTATE:
        return (int64_t)(own->shared_pick % (3 * own->most)) - own->most / 2;
    case CLV_GROUP_SHUFFLE_XOR:
    case CLV_GROUP_SHUFFLE_UP:
    case CLV_GROUP_SHUFFLE_DOWN:
        return pick % own->most;
    default:
        return pick % own->size;
    }
}

/* The lane whose operand this one gets. It is negative, inactive or outside if none is defined; so
 * also where the specification's "remainder" would be negative. */
static inline int64_t clv_group_source(const struct clv_sub_group *own, uint32_t lane)
{
    int64_t index = clv_group_index(own, lane);
    uint32_t cluster = clv_group_cluster(own);

    switch (own->call->kind) {
    case CLV_GROUP_SHUFFLE_XOR:
        return lane ^ index;
    case CLV_GROUP_SHUFFLE_UP:
        return lane - index;
    case CLV_GROUP_SHUFFLE_DOWN:
        return lane + index;
    case CLV_GROUP_ROTATE:
        return lane + index < 0 ? -1 : (lane + index) % own->most;
    case CLV_GROUP_CLUSTERED_ROTATE:
        return lane % cluster + index < 0
                   ? -1
                   : lane - lane % cluster + (lane % cluster + index) % cluster;
    case CLV_GROUP_EXCHANGE:
        return own->id * own->most + own->size <= 2 * own->call->group ? index : -1;
    case CLV_GROUP_BROADCAST_FIRST:
        return clv_group_first_active(own);
    default:
        return index;
    }
}

/* Floats compare as numbers. A NaN with nothing to compare it to is left open. */
static inline void clv_group_expect_equality(const struct clv_sub_group *own)
{
    const struct clv_collective_call *call = own->call;
    uint32_t first = clv_group_first_active(own), active = 0, equal = 0;
    uint64_t rest = call->fraction_bits ? clv_group_sign(call) - 1 : UINT64_MAX;

    for (uint32_t lane = first; lane < own->size; lane++) {
        uint64_t a = clv_group_operand(own, first, 0), b = clv_group_operand(own, lane, 0);

        if (!clv_group_is_active(own, lane))
            continue;
        active++;
        equal += (a == b || !((a | b) & rest)) &&
                 !(call->fraction_bits && (a & rest) > clv_group_infinity(call));
    }
    for (uint32_t lane = first; (active > 1 || equal) && lane < own->size; lane++)
        clv_group_give(own, lane, 0, equal == active);
}

static inline void clv_group_expect_bits(const struct clv_sub_group *own, uint32_t lane)
{
    const struct clv_collective_call *call = own->call;
    uint32_t end = call->kind == CLV_GROUP_BITS_UP_TO   ? lane + 1
                   : call->kind == CLV_GROUP_BITS_BELOW ? lane
                                                        : own->most;
    uint32_t words[4] = { 0 }, count = 0, lowest = 0, highest = 0;

    for (uint32_t bit = 0; bit < end; bit++) {
        uint32_t is_set = call->kind == CLV_GROUP_BALLOT
                              ? clv_group_is_active(own, bit) && clv_group_operand(own, bit, 0)
                          : call->kind == CLV_GROUP_MASK
                              ? (call->operation & (bit < lane    ? CLV_BITS_BELOW
                                                    : bit == lane ? CLV_OWN_BIT
                                                                  : CLV_BITS_ABOVE)) != 0
                              : (clv_group_operand(own, lane, bit / 32) >> bit % 32 & 1) != 0;

        words[bit / 32] |= is_set << bit % 32;
        lowest = is_set && !count ? bit : lowest;
        highest = is_set ? bit : highest;
        count += is_set;
    }
    if (call->kind <= CLV_GROUP_MASK) {
        for (uint32_t i = 0; i < 4; i++)
            clv_group_give(own, lane, i, words[i]);
    } else if (call->kind <= CLV_GROUP_BIT_EXTRACT) {
        uint32_t bit =
            call->kind == CLV_GROUP_INVERSE_BALLOT ? lane : (uint32_t)clv_group_index(own, lane);

        clv_group_give(own, lane, 0, words[bit / 32] >> bit % 32 & 1);
    } else if (call->kind < CLV_GROUP_FIND_LSB || count) {
        clv_group_give(own, lane, 0,
                       call->kind < CLV_GROUP_FIND_LSB    ? count
                       : call->kind == CLV_GROUP_FIND_LSB ? lowest
                                                          : highest);
    }
}

static inline void clv_group_expect_call(const struct clv_sub_group *own)
{
    const struct clv_collective_call *call = own->call;

    if (call->kind <= CLV_GROUP_SCAN_EXCLUSIVE)
        clv_group_expect_sums(own);
    if (call->kind == CLV_GROUP_ALL_EQUAL)
        clv_group_expect_equality(own);
    for (uint32_t lane = 0; call->kind > CLV_GROUP_SCAN_EXCLUSIVE && lane < own->size; lane++) {
        const uint32_t answers[] = { own->id, lane, own->size, own->most, own->count };
        int64_t source = call->kind <= CLV_GROUP_BROADCAST_FIRST ? clv_group_source(own, lane) : -1;

        for (uint32_t i = 0; i < call->width && clv_group_is_active(own, (uint64_t)source); i++)
            clv_group_give(own, lane, i, clv_group_operand(own, (uint32_t)source, i));
        if (call->kind == CLV_GROUP_ELECT)
            clv_group_give(own, lane, 0, lane == clv_group_first_active(own));
        if (call->kind == CLV_GROUP_QUERY)
            clv_group_give(own, lane, 0, answers[call->operation]);
        if (call->kind >= CLV_GROUP_BALLOT && own->most <= CLV_BALLOT_BITS)
            clv_group_expect_bits(own, lane);
    }
}

/* Fills in `members`, and sets the size of a whole sub-group. Gives NULL, or what is wrong. */
static inline const char *clv_group_sort(const struct clv_collective_call *call,
                                         const struct clv_collective_data *data, uint32_t first,
                                         uint32_t *whole)
{
    const uint32_t *layout = data->layout + (size_t)first * CLV_LAYOUT_WORDS;

    *whole = 0;
    for (uint32_t i = 0; i < call->group; i++) {
        data->members[i] = UINT32_MAX;
        if (!layout[i * CLV_LAYOUT_WORDS + CLV_LAYOUT_ID])
            *whole = layout[i * CLV_LAYOUT_WORDS + CLV_LAYOUT_SIZE];
    }
    if (!*whole)
        return "a work-group has no sub-group 0, or an empty one";
    for (uint32_t i = 0; i < call->group; i++, layout += CLV_LAYOUT_WORDS) {
        uint64_t start = (uint64_t)layout[CLV_LAYOUT_ID] * *whole,
                 place = start + layout[CLV_LAYOUT_LANE];

        if (layout[CLV_LAYOUT_MOST] != data->layout[CLV_LAYOUT_MOST])
            return "get_max_sub_group_size() differs between work-items";
        if (call->required_size && layout[CLV_LAYOUT_MOST] != call->required_size &&
            (call->group > call->required_size || layout[CLV_LAYOUT_MOST] != call->group))
            return "get_max_sub_group_size() is not the size that the kernel requires";
        if (layout[CLV_LAYOUT_SIZE] > layout[CLV_LAYOUT_MOST])
            return "get_sub_group_size() is beyond get_max_sub_group_size()";
        if (layout[CLV_LAYOUT_LANE] >= layout[CLV_LAYOUT_SIZE] || place >= call->group ||
            data->members[place] != UINT32_MAX)
            return "the sub-group ids and local ids do not count the work-items once each";
        if (layout[CLV_LAYOUT_SIZE] !=
            (call->group - start < *whole ? call->group - start : *whole))
            return "get_sub_group_size() is not the number of work-items in the sub-group";
        data->members[place] = first + i;
    }
    return NULL;
}

/* Calls `expect` for each result that is defined. Gives NULL, or what is wrong with the layout. */
static inline const char *clv_expect_collective(const struct clv_collective_call *call,
                                                const struct clv_collective_data *data)
{
    for (uint32_t first = 0, whole; first < call->items; first += call->group) {
        const char *fault = clv_group_sort(call, data, first, &whole);

        if (fault)
            return fault;
        for (uint32_t start = 0; start < call->group; start += whole) {
            struct clv_sub_group own = { call,
                                         data,
                                         data->members + start,
                                         start / whole,
                                         (call->group + whole - 1) / whole,
                                         call->group - start < whole ? call->group - start : whole,
                                         data->layout[CLV_LAYOUT_MOST],
                                         data->control[first] >> 1,
                                         0 };

            for (; own.number < CLV_GROUP_CALLS; own.number++)
                clv_group_expect_call(&own);
        }
    }
    return NULL;
}

/* The sign of a sum or a product that is zero depends on the order, and on the identity. */
static inline int clv_group_ignores_sign(const struct clv_collective_call *call, uint64_t bits)
{
    return call->fraction_bits && call->kind <= CLV_GROUP_SCAN_EXCLUSIVE &&
           !(bits & (clv_group_sign(call) - 1));
}

#endif
