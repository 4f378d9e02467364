#include "session/plan.h"

#include "results/baseline/case_lists.h"

#include "families/custom/custom.h"
#include "numeric/ulp.h"
#include <stdlib.h>
#include <string.h>

/* A device may lack these and skip their cases, so each is spread evenly in its own right. */
static const clv_type optional_types[] = { CLV_HALF, CLV_DOUBLE };

enum { KIND_COUNT = 1 << CLV_COUNT_OF(optional_types) };

struct item {
    size_t place;
    uint64_t cost;
    unsigned kind; /* a bit for each optional type */
};

struct shard {
    uint64_t cost;
    uint64_t cost_of_kind[KIND_COUNT];
};

static struct item item_of(const struct clv_plan *plan, size_t place, const clv_options *options)
{
    const struct clv_listed_case *listed = &plan->catalogue->cases[place];
    const struct clv_cost cost = clv_case_cost(listed->id, options);
    struct item item = { place, listed->marks[CLV_SKIPPED] ? 1 : (uint64_t)cost.build + cost.run,
                         0 };

    for (unsigned i = 0; i < CLV_COUNT_OF(optional_types); i++)
        item.kind |= (clv_case_info(listed->id).types >> optional_types[i] & 1) << i;
    return item;
}

/* No two items are equal, so every qsort() gives one order. */
static int costliest_first(const void *first, const void *second)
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

/* Leaves this shard's cases selected. It depends on nothing but the shard and the plan's hash. */
static void keep_shard(struct clv_plan *plan, const clv_options *options)
{
    size_t count = 0, shard_count = (size_t)clv_min(options->shard_count, plan->whole_count);
    struct item *items = clv_note_allocation(calloc(plan->whole_count + 1, sizeof *items));
    struct shard *shards =
        items ? clv_note_allocation(calloc(shard_count + 1, sizeof *shards)) : NULL;

    for (size_t place = 0; shards && place < plan->place_count; place++)
        if (clv_is_planned(plan, place))
            items[count++] = item_of(plan, place, options);
    if (count)
        qsort(items, count, sizeof *items, costliest_first);
    for (size_t i = 0; i < count; i++) {
        size_t shard = lightest(shards, shard_count, items[i].kind);
        bool is_here = shard + 1 == options->shard_index;

        shards[shard].cost += items[i].cost;
        shards[shard].cost_of_kind[items[i].kind] += items[i].cost;
        plan->catalogue->cases[items[i].place].marks[CLV_SELECTED] = is_here;
        plan->count -= !is_here;
    }
    free(items);
    free(shards);
}

/* A single call needs the other cases only to make sense of its files. */
static clv_status select_one(struct clv_plan *plan, const struct clv_context *context,
                             struct clv_case_id id, bool needs_others)
{
    char name[CLV_NAME_SIZE];
    size_t place = 0;

    if (needs_others) {
        CLV_TRY(clv_catalogue_create(&plan->catalogue, context));
        CLV_TRY(clv_case_name(id, name));
        while (place < plan->catalogue->count &&
               strcmp(plan->catalogue->cases[place].name, name) != 0)
            place++;
    } else if (!(plan->catalogue = calloc(1, sizeof *plan->catalogue))) {
        return clv_out_of_memory();
    }
    if (place == plan->catalogue->count)
        CLV_TRY(clv_catalogue_add(plan->catalogue, id));
    plan->catalogue->cases[place].id = id;
    plan->catalogue->cases[place].marks[CLV_SELECTED] = 1;
    return CLV_OK;
}

static clv_status select_cases(struct clv_plan *plan, const struct clv_context *context,
                               const struct clv_selection *selection, const struct clv_flags *flags)
{
    const char *const *files = flags->options.cases;

    if (selection->only.family)
        return files ? clv_fail(CLV_EINVAL, "a call for one case takes no list of cases; use a run")
                     : select_one(plan, context, selection->only,
                                  clv_first_given(flags, CLV_NAMES_A_FILE));
    CLV_TRY(clv_catalogue_create(&plan->catalogue, context));
    if (selection->pattern_count || !files)
        CLV_TRY(
            clv_catalogue_select(plan->catalogue, selection->patterns, selection->pattern_count));
    return clv_status_of_files(clv_read_case_lists(plan->catalogue, CLV_SELECTED, files));
}

/* A custom case's name does not fix what it tests. */
static uint64_t hash_custom(uint64_t hash, const clv_custom *custom)
{
    const char *texts[] = { custom->expression, custom->preamble, custom->extensions };
    const uint64_t numbers[] = { custom->flags,
                                 custom->operand_types[0],
                                 custom->operand_types[1],
                                 custom->operand_types[2],
                                 custom->output_type,
                                 custom->widths,
                                 custom->language,
                                 clv_bits_of(custom->max_ulp),
                                 (uint32_t)custom->lowest_binade,
                                 (uint32_t)custom->highest_binade };

    for (size_t i = 0; i < CLV_COUNT_OF(texts); i++)
        hash = clv_file_hash_text(hash, texts[i] ? texts[i] : "");
    for (size_t i = 0; i < CLV_COUNT_OF(numbers); i++)
        hash = clv_file_hash_number(hash, numbers[i]);
    for (size_t i = 0; i < custom->edge_count * clv_custom_operand_count(custom); i++)
        hash = clv_file_hash_number(hash, custom->edges[i]);
    return hash;
}

/* So that a run is not resumed, or merged, with an edited function. */
static clv_status hash_implementation(uint64_t *hash, const char *option)
{
    struct clv_implementation implementation;
    clv_status status = clv_implementation_read(&implementation, option);

    if (option)
        *hash = clv_file_hash_text(*hash, clv_text_string(&implementation.source));
    clv_text_free(&implementation.source);
    return status;
}

clv_status clv_plan_create(struct clv_plan *plan, const struct clv_context *context,
                           const struct clv_selection *selection, const struct clv_flags *flags)
{
    *plan = (struct clv_plan){ .hash = clv_hash_options(flags) };
    CLV_TRY(hash_implementation(&plan->hash, flags->options.implementation));
    CLV_TRY(select_cases(plan, context, selection, flags));
    CLV_TRY(clv_status_of_files(
        clv_read_case_lists(plan->catalogue, CLV_SKIPPED, flags->options.skips)));
    plan->place_count = plan->catalogue->count;
    for (size_t place = 0; place < plan->place_count; place++) {
        const clv_custom *custom = clv_custom_of(plan->catalogue->cases[place].id.family);

        if (!clv_is_planned(plan, place))
            continue;
        plan->count = ++plan->whole_count;
        plan->hash = clv_file_hash_text(plan->hash, plan->catalogue->cases[place].name);
        if (custom)
            plan->hash = hash_custom(plan->hash, custom);
        if (plan->catalogue->cases[place].marks[CLV_SKIPPED])
            plan->hash = clv_file_hash_text(plan->hash, "skipped");
    }
    if (flags->options.shard_count)
        keep_shard(plan, &flags->options);
    return clv_check_shortage();
}
