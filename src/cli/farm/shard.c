#include "farm/shard.h"

#include <stdlib.h>
#include <string.h>

/* A device may lack these and skip their cases, so each is spread evenly in its own right. */
static const clv_type optional_types[] = { CLV_HALF, CLV_DOUBLE };

enum { KIND_COUNT = 1 << COUNT_OF(optional_types) };

struct item {
    size_t place;
    uint64_t cost;
    unsigned kind; /* a bit for each optional type */
};

struct shard {
    uint64_t cost;
    uint64_t cost_of_kind[KIND_COUNT];
};

/* A cap on the inputs makes a level act as a lower one. */
static uint32_t level_in_effect(const clv_options *options)
{
    static const uint64_t most_inputs[] = {
        [CLV_SMOKE] = 1 << 12, [CLV_QUICK] = 1 << 20, [CLV_STANDARD] = 1 << 28
    };
    uint64_t cap = options->samples ? options->samples : UINT64_MAX;
    uint32_t level = CLV_SMOKE;

    if (options->index_count && options->index_count < cap)
        cap = options->index_count;
    if (options->input_count || options->flags & CLV_BUILD_ONLY)
        cap = 0;
    while (level < options->level && level < CLV_EXHAUSTIVE && cap > most_inputs[level])
        level++;
    return level;
}

static struct item item_of(const struct plan *plan, size_t place, uint32_t level)
{
    const clv_case_traits *traits = clv_case_list_traits(plan->catalogue.list, place);
    struct item item = { place,
                         plan->skip_line[place] ? 1 : traits->milliseconds[level - CLV_SMOKE], 0 };

    for (unsigned i = 0; i < COUNT_OF(optional_types); i++)
        item.kind |= (traits->types >> optional_types[i] & 1) << i;
    return item;
}

/* No two items are equal, so every qsort() gives one order. */
static int dearest_first(const void *first, const void *second)
{
    const struct item *a = first, *b = second;

    if (a->cost != b->cost)
        return a->cost > b->cost ? -1 : 1;
    if (a->kind != b->kind)
        return a->kind > b->kind ? -1 : 1;
    return (a->place > b->place) - (a->place < b->place);
}

static uint64_t weight(const struct shard *shard, unsigned kind)
{
    return shard->cost + 2 * shard->cost_of_kind[kind];
}

static size_t lightest(const struct shard *shards, size_t count, unsigned kind)
{
    size_t best = 0;

    for (size_t i = 1; i < count; i++)
        if (weight(&shards[i], kind) < weight(&shards[best], kind))
            best = i;
    return best;
}

void deal_shard(struct plan *plan, const struct request *request)
{
    struct item *items = catalogue_table(&plan->catalogue, sizeof *items);
    struct shard *shards = catalogue_table(&plan->catalogue, sizeof *shards);
    uint32_t level = level_in_effect(&request->options);
    size_t count = 0, shard_count;

    for (size_t place = 0; place < plan->catalogue.count; place++)
        if (plan->is_selected[place])
            items[count++] = item_of(plan, place, level);
    qsort(items, count, sizeof *items, dearest_first);
    shard_count = request->shard_count < count ? request->shard_count : count;
    for (size_t i = 0; i < count; i++) {
        size_t shard = lightest(shards, shard_count, items[i].kind);

        shards[shard].cost += items[i].cost;
        shards[shard].cost_of_kind[items[i].kind] += items[i].cost;
        plan->is_here[items[i].place] = shard + 1 == request->shard_index;
    }

    free(items);
    free(shards);
}
