#include "results/accuracy.h"

#include <math.h>

double ulp_of(const json_t *value)
{
    double ulp = json_number_value(value);

    return ulp > 1e307 ? INFINITY : ulp < 0 ? -ulp : ulp;
}

double bound_of(const json_t *accuracy)
{
    const json_t *bound = json_object_get(accuracy, "bound_ulp");

    return json_is_number(bound) ? ulp_of(bound) : INFINITY;
}

const json_t *binades_of(const json_t *accuracy, bool is_negative)
{
    return json_object_get(json_object_get(accuracy, "binades"),
                           is_negative ? "negative" : "positive");
}

bool binade_at(const json_t *binades, size_t index, struct binade *binade)
{
    const json_t *pair = json_array_get(binades, index);
    json_int_t exponent = json_integer_value(json_array_get(pair, 0));

    if (!json_is_integer(json_array_get(pair, 0)) || exponent < -MOST_EXPONENT ||
        exponent > MOST_EXPONENT)
        return false;
    *binade = (struct binade){ (int)exponent, ulp_of(json_array_get(pair, 1)) };
    return true;
}
