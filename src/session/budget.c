#include "session/budget.h"

#include "results/reader.h"
#include "results/status.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_SLICE_LENGTH = 4, LAST_DOUBLING = 8 };

/* Of the time: for the cases that failed before; and for a round that passes over a level, of what
 * is left. */
static const double suspects_share = 0.4, round_share = 0.7;

/* In seconds, to end the workers, and to write a case's result. */
static const double closing_seconds = 0.1, case_seconds = 5e-5;

/* NULL unless it is one of the plan's. */
static struct clv_budget_case *case_of(const struct clv_budget *budget, const json_t *record)
{
    size_t place;

    return clv_catalogue_find(budget->plan->catalogue, clv_string_at(record, "case"), &place) &&
                   place < budget->case_count
               ? &budget->cases[place]
               : NULL;
}

static void suspect_earlier_failures(struct clv_budget *budget, const char *path)
{
    struct clv_results_reader reader = { 0 };

    if (path && clv_has_content(path) && clv_results_reader_open(&reader, path) && reader.header)
        for (const json_t *line; (line = clv_results_reader_next(&reader));)
            if (clv_is_driver_fault(clv_verdict_of(line)) && case_of(budget, line))
                case_of(budget, line)->is_suspect = true;
    clv_results_reader_close(&reader);
}

static void take_cases(struct clv_budget *budget, const struct clv_baseline *baseline)
{
    const struct clv_work_list *cases = &budget->dispatcher->own->cases;

    for (size_t place = 0, next = 0; place < budget->case_count && next < cases->count; place++) {
        enum clv_baseline_status known = clv_baseline_entry_at(baseline, place)->status;

        if (!strcmp(budget->plan->catalogue->cases[place].name, cases->names[next]))
            budget->cases[place] = (struct clv_budget_case){
                .name = cases->names[next++],
                .is_pending = true,
                .is_suspect = known >= CLV_ENTRY_FAIL && known <= CLV_ENTRY_TIMEOUT,
            };
    }
}

clv_status clv_budget_init(struct clv_budget *budget, struct clv_dispatcher *dispatcher,
                           const struct clv_plan *plan, const struct clv_baseline *baseline,
                           double started)
{
    const clv_options *options = &dispatcher->own->flags.options;
    double seconds = (double)options->time_ms / 1e3;

    *budget = (struct clv_budget){ .dispatcher = dispatcher,
                                   .plan = plan,
                                   .incoming = clv_json_array(),
                                   .deepest = clv_level_in_effect(options),
                                   .is_on_suspects = true,
                                   .suspects_until = started + suspects_share * seconds };
    dispatcher->own->runner.deadline =
        started + fmax(seconds - closing_seconds - case_seconds * (double)plan->count, seconds / 2);
    CLV_EXTEND(budget->cases, budget->case_count, plan->place_count);
    take_cases(budget, baseline);
    suspect_earlier_failures(budget, options->results);
    return clv_check_shortage();
}

void clv_budget_free(struct clv_budget *budget)
{
    for (size_t place = 0; place < budget->case_count; place++)
        json_decref(budget->cases[place].record);
    free(budget->cases);
    json_decref(budget->incoming);
    clv_arena_free(&budget->arena);
}

/* A case's place in a round. Cases sort by each number in turn. */
enum { TURN, FAMILY, RANK, SCATTER, PLACE, KEY_COUNT };

struct item {
    uint64_t keys[KEY_COUNT];
    uint32_t types;
};

static int by_keys(const void *first, const void *second)
{
    const struct item *a = first, *b = second;
    size_t k = 0;

    while (k < PLACE && a->keys[k] == b->keys[k])
        k++;
    return (a->keys[k] > b->keys[k]) - (a->keys[k] < b->keys[k]);
}

static bool is_due(const struct clv_budget *budget, size_t place, uint32_t level)
{
    const struct clv_budget_case *own = &budget->cases[place];

    return own->is_pending && own->level < level && (own->is_suspect || !budget->is_on_suspects);
}

/* Multiples of the golden ratio spread the first cases of any count evenly over their family. */
static size_t list_items(const struct clv_budget *budget, struct item *items)
{
    const struct clv_listed_case *cases = budget->plan->catalogue->cases;
    size_t count = 0, family = 0;

    for (size_t place = 0; place < budget->case_count; place++) {
        family = cases[place].id.family == cases[family].id.family ? family : place;
        if (is_due(budget, place, budget->level))
            items[count++] = (struct item){
                { [FAMILY] = family, [SCATTER] = place * CLV_GOLDEN_RATIO, [PLACE] = place },
                clv_case_info(cases[place].id).types
            };
    }
    return count;
}

/* Puts each family's types first, one case of each, and gives the families turns of ever more
 * cases. Within a turn, neighbours stay together, since they can share a program. */
static void order_breadth_first(struct item *items, size_t count)
{
    qsort(items, count, sizeof *items, by_keys);
    for (size_t i = 0; i < count; i++) {
        size_t like = i;

        while (like && items[like - 1].keys[FAMILY] == items[i].keys[FAMILY] &&
               items[like - 1].types != items[i].types)
            like--;
        if (like && items[like - 1].keys[FAMILY] == items[i].keys[FAMILY])
            items[i].keys[RANK] = items[like - 1].keys[RANK] + 1;
    }
    qsort(items, count, sizeof *items, by_keys);
    for (size_t i = 0, turn = 0, room = 0; i < count; i++, room--) {
        if (!i || items[i].keys[FAMILY] != items[i - 1].keys[FAMILY])
            turn = room = 0;
        if (!room)
            room = (size_t)FIRST_SLICE_LENGTH << clv_min(turn++, LAST_DOUBLING);
        items[i].keys[TURN] = turn;
        items[i].keys[RANK] = items[i].keys[SCATTER] = 0;
    }
    qsort(items, count, sizeof *items, by_keys);
}

static clv_status dispatch_items(struct clv_budget *budget, const struct item *items, size_t count)
{
    const struct clv_listed_case *cases = budget->plan->catalogue->cases;
    struct clv_case_id *ids = clv_arena_allocate(&budget->arena, count, sizeof *ids);
    const char **names = (const char **)clv_arena_allocate(&budget->arena, count, sizeof *names);

    if (!ids || !names)
        return clv_check_shortage();
    for (size_t i = 0; i < count; i++) {
        ids[i] = cases[items[i].keys[PLACE]].id;
        names[i] = budget->cases[items[i].keys[PLACE]].name;
    }
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && items[end].keys[TURN] == items[first].keys[TURN] &&
               items[end].keys[FAMILY] == items[first].keys[FAMILY])
            end++;
        CLV_TRY(clv_dispatch(budget->dispatcher,
                             (struct clv_work_list){ ids + first, names + first, end - first,
                                                     budget->level, false }));
    }
    return CLV_OK;
}

static bool fits(const struct clv_budget *budget, uint32_t level)
{
    const struct clv_supervisor *own = budget->dispatcher->own;
    struct clv_estimate estimate = clv_dispatcher_estimate(budget->dispatcher);
    double until = budget->is_on_suspects ? budget->suspects_until : own->runner.deadline;
    clv_options options = own->flags.options;

    options.level = level;
    for (size_t place = 0; place < budget->case_count; place++)
        if (is_due(budget, place, level))
            clv_estimate_add(&estimate, budget->plan->catalogue->cases[place].id, &options, 1);
    return clv_seconds_left(&estimate) < round_share * (until - clv_seconds());
}

/* The first round is at smoke, since nothing is known of the driver's speed before it. */
static clv_status start_round(struct clv_budget *budget)
{
    struct item *items = calloc(budget->case_count + 1, sizeof *items);
    uint32_t next = budget->level + 1;
    clv_status status;
    size_t count;

    if (!items)
        return clv_out_of_memory();
    while (budget->level && next < budget->deepest && fits(budget, next + 1))
        next++;
    budget->level = next;
    count = list_items(budget, items);
    order_breadth_first(items, count);
    status = dispatch_items(budget, items, count);
    free(items);
    return status;
}

/* A skip that the options caused may not hold at a deeper level. */
static bool is_final(const struct clv_budget *budget, const json_t *record)
{
    clv_verdict verdict = clv_verdict_of(record);

    return budget->level == budget->deepest || clv_is_driver_fault(verdict) ||
           verdict == CLV_ERROR || (verdict == CLV_SKIP && clv_is_skipped_by_device(record));
}

/* Leaves a cancelled record, the last, where it is. */
static clv_status take_records(struct clv_budget *budget, json_t *list)
{
    for (size_t i = 0; i < json_array_size(budget->incoming);) {
        json_t *record = json_array_get(budget->incoming, i);
        struct clv_budget_case *own = case_of(budget, record);

        if (clv_verdict_of(record) == CLV_CANCELLED) {
            i++;
            continue;
        }
        if (!own || (is_final(budget, record) && !clv_push(list, json_incref(record))))
            return clv_check_shortage();
        budget->cases_reached += !own->level;
        own->is_pending = !is_final(budget, record);
        own->level = budget->level;
        json_decref(own->record);
        own->record = own->is_pending ? json_incref(record) : NULL;
        json_array_remove(budget->incoming, i);
    }
    return CLV_OK;
}

/* If the user has cancelled, a case that was not reached has no result, but for the first. */
static clv_status give_the_rest(struct clv_budget *budget, json_t *list)
{
    const struct clv_runner *runner = &budget->dispatcher->own->runner;
    bool is_cancelled = runner->stopped_by && !clv_is_out_of_time(runner);
    struct clv_budget_case *end = budget->cases + budget->case_count, *cancelled = NULL;

    for (struct clv_budget_case *own = budget->cases; is_cancelled && own < end; own++)
        if (own->is_pending && (!cancelled || (cancelled->record && !own->record)))
            cancelled = own;
    for (struct clv_budget_case *own = budget->cases; own < end; own++) {
        if (!own->is_pending || own == cancelled || (is_cancelled && !own->record))
            continue;
        if (!own->record) {
            own->record =
                clv_bare_record(own->name, CLV_SKIP, "it was left out for lack of time", 0);
            clv_put(own->record, CLV_LEFT_OUT_KEY, json_true());
        }
        if (clv_take_shortage() || !clv_push(list, json_incref(own->record))) {
            json_decref(own->level ? NULL : own->record);
            own->record = own->level ? own->record : NULL;
            clv_take_shortage();
            return clv_out_of_memory();
        }
        own->is_pending = false;
    }
    if (cancelled)
        clv_push(list, clv_bare_record(cancelled->name, CLV_CANCELLED, runner->stopped_by, 0));
    CLV_TRY(clv_check_shortage());
    budget->is_over = true;
    return CLV_OK;
}

static clv_status finish(struct clv_budget *budget, json_t *list)
{
    clv_dispatcher_stop(budget->dispatcher, budget->incoming);
    CLV_TRY(take_records(budget, list));
    return give_the_rest(budget, list);
}

clv_status clv_budget_step(struct clv_budget *budget, json_t *list)
{
    struct clv_dispatcher *dispatcher = budget->dispatcher;
    bool are_suspects_late = budget->is_on_suspects && clv_seconds() > budget->suspects_until;

    CLV_TRY(take_records(budget, list));
    if (clv_runner_is_stopped(&dispatcher->own->runner))
        return finish(budget, list);
    if (are_suspects_late)
        clv_dispatcher_drop_waiting(dispatcher);
    if (!clv_dispatcher_is_idle(dispatcher)) {
        CLV_TRY(clv_dispatcher_step(dispatcher, budget->incoming));
        return take_records(budget, list);
    }
    if (budget->is_on_suspects &&
        (are_suspects_late || budget->level >= clv_min(budget->deepest, CLV_STANDARD))) {
        budget->is_on_suspects = false;
        budget->level = 0;
    }
    return budget->level == budget->deepest ? finish(budget, list) : start_round(budget);
}
