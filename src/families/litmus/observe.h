/* Where a finished launch holds what each instance saw. Reproducers hold this file, so it uses
 * nothing of the library. */
#ifndef CLV_FAMILIES_LITMUS_OBSERVE_H
#define CLV_FAMILIES_LITMUS_OBSERVE_H

#include <stdint.h>

struct clv_litmus_results {
    const uint32_t *cells, *seen;
    uint32_t instances, team_instances, stride, shuffle; /* as in plan.h */
};

/* The word of `cells` that is an instance's 'x' or 'y'. */
static inline uint32_t clv_litmus_word_of(const struct clv_litmus_results *results, char name,
                                          uint32_t instance)
{
    uint32_t count = results->team_instances, own = instance & (count - 1);

    return (2 * (instance - own) + (name == 'y' ? count + own * results->shuffle % count : own)) *
           results->stride;
}

/* A register 'a' or 'b', or a location at the end. */
static inline uint32_t clv_litmus_observe(const struct clv_litmus_results *results, char name,
                                          uint32_t instance)
{
    if (name == 'a' || name == 'b')
        return results->seen[instance + (name == 'b' ? results->instances : 0)];
    return results->cells[clv_litmus_word_of(results, name, instance)];
}

#endif
