#include "families/custom/inputs.h"

#include "numeric/sampler.h"

enum { USUAL_BINADES = 32 };

/* Every power of two that the type has, and its neighbours. */
static void add_powers(struct clv_values *values, const struct clv_type_info *type)
{
    for (uint32_t place = 2; place < clv_value_bits(type); place++)
        clv_add_around(values, type, UINT64_C(1) << place);
    if (!clv_is_float(type))
        return;
    for (int exponent = 1 - clv_bias(type); exponent <= clv_bias(type); exponent++)
        clv_add_around(values, type, clv_power_of_two(type, exponent));
}

/* Every combination, in an order that brings each value early: the first operand steps through its
 * list, and each later one keeps a distance from it that grows after every round. */
static void add_crossed(struct clv_values *edges, const struct clv_values *lists, size_t count)
{
    size_t total = 1;

    for (size_t k = 0; k < count; k++)
        total *= lists[k].count;
    for (size_t number = 0; number < total; number++) {
        size_t first = number % lists[0].count;
        size_t rest = number / lists[0].count;

        clv_values_add(edges, lists[0].bits[first]);
        for (size_t k = 1; k < count; rest /= lists[k++].count)
            clv_values_add(edges, lists[k].bits[(first + rest) % lists[k].count]);
    }
}

void clv_custom_list_edges(const struct clv_sweep *sweep, struct clv_values *edges)
{
    const clv_custom *custom = clv_custom_case_of(sweep)->custom;
    struct clv_values lists[CLV_MAX_OPERANDS] = { 0 };

    for (size_t i = 0; i < custom->edge_count * sweep->operand_count; i++)
        clv_values_add(edges, custom->edges[i]);
    for (size_t k = 0; k < sweep->operand_count; k++)
        clv_add_type_edges(&lists[k], clv_operand_type(sweep, k));
    if (sweep->operand_count == 1)
        add_powers(&lists[0], clv_operand_type(sweep, 0));
    add_crossed(edges, lists, sweep->operand_count);
    for (size_t k = 0; k < sweep->operand_count; k++) {
        edges->failed |= lists[k].failed;
        clv_values_free(&lists[k]);
    }
}

struct clv_sampler clv_custom_sampler(const clv_custom *custom, size_t operand)
{
    const struct clv_type_info *type = clv_type_info(custom->operand_types[operand]);
    bool has_own_range = custom->lowest_binade || custom->highest_binade;
    struct clv_sampler sampler = clv_sampler_for_whole(type);

    if (clv_is_float(type))
        sampler = clv_sampler_for(type, has_own_range ? custom->lowest_binade : -USUAL_BINADES,
                                  has_own_range ? custom->highest_binade : USUAL_BINADES, true);
    if (operand == 1 && custom->operand_types[1] == custom->operand_types[0])
        sampler.mode = clv_is_float(type) ? CLV_SAMPLE_PARTNER : CLV_SAMPLE_INTEGER_PARTNER;
    return sampler;
}
