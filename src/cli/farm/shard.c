#include "farm/shard.h"

#include "farm/cost.h"

#include <stdlib.h>
#include <string.h>

/* A device may lack these and skip their cases, so each is spread evenly in its own right. */
static const char *const optional_types[] = { "half", "double" };

enum { KIND_COUNT = 1 << COUNT_OF(optional_types) };

struct card {
    size_t place;
    uint64_t cost;
    unsigned kind; /* a bit for each optional type */
};

struct hand {
    uint64_t cost;
    uint64_t cost_of_kind[KIND_COUNT];
};

static struct card card_of(const struct plan *plan, size_t place, const uint32_t *costs)
{
    const char *name = catalogue_name(&plan->catalogue, place);
    struct card card = { place, plan->skip_line[place] ? 1 : costs[place], 0 };

    for (unsigned i = 0; i < COUNT_OF(optional_types); i++)
        card.kind |= (unsigned)(strstr(name, optional_types[i]) != NULL) << i;
    return card;
}

/* No two cards are equal, so every qsort() gives one order. */
static int dearest_first(const void *first, const void *second)
{
    const struct card *a = first, *b = second;

    if (a->cost != b->cost)
        return a->cost > b->cost ? -1 : 1;
    if (a->kind != b->kind)
        return a->kind > b->kind ? -1 : 1;
    return (a->place > b->place) - (a->place < b->place);
}

static uint64_t weight(const struct hand *hand, unsigned kind)
{
    return hand->cost + 2 * hand->cost_of_kind[kind];
}

static size_t lightest(const struct hand *hands, size_t count, unsigned kind)
{
    size_t best = 0;

    for (size_t i = 1; i < count; i++)
        if (weight(&hands[i], kind) < weight(&hands[best], kind))
            best = i;
    return best;
}

void deal_shard(struct plan *plan, const struct request *request)
{
    struct card *cards = catalogue_table(&plan->catalogue, sizeof *cards);
    struct hand *hands = catalogue_table(&plan->catalogue, sizeof *hands);
    uint32_t *costs = estimate_costs(&plan->catalogue, &request->options);
    size_t count = 0, hand_count;

    for (size_t place = 0; place < plan->catalogue.count; place++)
        if (plan->is_selected[place])
            cards[count++] = card_of(plan, place, costs);
    qsort(cards, count, sizeof *cards, dearest_first);
    hand_count = request->shard_count < count ? request->shard_count : count;
    for (size_t i = 0; i < count; i++) {
        size_t hand = lightest(hands, hand_count, cards[i].kind);

        hands[hand].cost += cards[i].cost;
        hands[hand].cost_of_kind[cards[i].kind] += cards[i].cost;
        plan->is_here[cards[i].place] = hand + 1 == request->shard_index;
    }
    free(costs);
    free(cards);
    free(hands);
}
