#include "race/history.h"

#include <string.h>

/* A value that the location held, or is said to have held. Calls that store what they returned
 * neither arrive nor leave. */
struct node {
    uint64_t value;
    uint32_t arrivals;
    uint32_t departures;
    uint32_t leavers[CLV_MAX_WITNESSES]; /* the first calls to depart */
    uint32_t arriver;
    uint32_t parent; /* for union-find */
    uint32_t place;  /* along the trail */
};

struct edge {
    uint32_t from, to;
};

/* Node 0 is the first value. */
struct graph {
    const struct clv_history *history;
    struct node *nodes;
    uint32_t node_count;
    struct edge *edges; /* one for each call */
    uint32_t *latest;   /* for each caller, 1 + its latest call */
    uint32_t *slots;    /* a hash table of 1 + node */
    size_t slot_count;
};

static uint32_t node_for(struct graph *graph, uint64_t value)
{
    size_t mask = graph->slot_count - 1;
    size_t at = (size_t)((value ^ value >> 32) * UINT64_C(0x9e3779b97f4a7c15) >> 32) & mask;

    for (; graph->slots[at]; at = (at + 1) & mask)
        if (graph->nodes[graph->slots[at] - 1].value == value)
            return graph->slots[at] - 1;
    graph->nodes[graph->node_count] = (struct node){ .value = value, .parent = graph->node_count };
    graph->slots[at] = ++graph->node_count;
    return graph->node_count - 1;
}

static uint32_t root_of(struct graph *graph, uint32_t node)
{
    struct node *nodes = graph->nodes;

    for (; nodes[node].parent != node; node = nodes[node].parent)
        nodes[node].parent = nodes[nodes[node].parent].parent;
    return node;
}

static void add_call(struct graph *graph, uint32_t index)
{
    const struct clv_call *call = &graph->history->calls[index];
    struct edge edge = { node_for(graph, call->returned), 0 };
    struct node *from = &graph->nodes[edge.from];
    uint32_t root;

    edge.to = node_for(graph, call->stored);
    graph->edges[index] = edge;
    if (edge.from == edge.to)
        return;
    if (from->departures < CLV_MAX_WITNESSES)
        from->leavers[from->departures] = index;
    from->departures++;
    graph->nodes[edge.to].arrivals++;
    graph->nodes[edge.to].arriver = index;
    root = root_of(graph, edge.from);
    graph->nodes[root_of(graph, edge.to)].parent = root;
}

static size_t slots_for(size_t count)
{
    size_t slots = 4;

    while (slots <= 2 * (count + 1))
        slots *= 2;
    return slots;
}

size_t clv_history_memory(uint32_t count)
{
    return (2 * (size_t)count + 1) * sizeof(struct node) + count * sizeof(struct edge) +
           (slots_for(count) + count) * sizeof(uint32_t);
}

static void draw_graph(struct graph *graph, void *memory)
{
    size_t count = graph->history->count;

    graph->slot_count = slots_for(count);
    graph->nodes = memory;
    graph->edges = (struct edge *)(graph->nodes + 2 * count + 1);
    graph->latest = (uint32_t *)(graph->edges + count);
    graph->slots = graph->latest + count;
    memset(graph->latest, 0, (graph->slot_count + count) * sizeof(uint32_t));
    graph->nodes[node_for(graph, graph->history->first)].arrivals = 1;
    for (uint32_t i = 0; i < count; i++)
        add_call(graph, i);
}

static bool blame_return(const struct graph *graph, uint32_t call, const char *story,
                         struct clv_finding *finding)
{
    *finding = (struct clv_finding){ .rule = CLV_RULE_IMPOSSIBLE_VALUE,
                                     .story = story,
                                     .witness_count = 1,
                                     .witnesses = { call },
                                     .has_expected = graph->history->count == 1,
                                     .expected = graph->history->first,
                                     .got = graph->history->calls[call].returned };
    return true;
}

static bool find_invented_value(const struct graph *graph, struct clv_finding *finding)
{
    for (uint32_t i = 0; i < graph->history->count; i++)
        if (!graph->nodes[graph->edges[i].from].arrivals)
            return blame_return(graph, i, "a call returned a value that nothing stored", finding);
    return false;
}

/* Every value that is left has been reached by now, so an excess means two calls or more. */
static bool find_fork(const struct graph *graph, struct clv_finding *finding)
{
    bool is_lost = graph->history->is_known_short;

    for (uint32_t i = 0; i < graph->node_count; i++) {
        const struct node *node = &graph->nodes[i];

        if (node->departures <= node->arrivals)
            continue;
        *finding = (struct clv_finding){
            .rule = is_lost ? CLV_RULE_LOST_UPDATE : CLV_RULE_DUPLICATE_TICKET,
            .story = is_lost ? "two calls replaced the same value, and an update was lost"
                             : "two calls replaced the same value",
            .witness_count = 2,
            .witnesses = { node->leavers[0], node->leavers[1] },
            .got = node->value,
        };
        return true;
    }
    return false;
}

static bool find_island(struct graph *graph, struct clv_finding *finding)
{
    uint32_t mainland = root_of(graph, 0);

    for (uint32_t i = 0; i < graph->history->count; i++)
        if (root_of(graph, graph->edges[i].from) != mainland)
            return blame_return(graph, i, "a call returned a value that only a later one stores",
                                finding);
    return false;
}

/* With no fork, just one value is reached more often than it is left. */
static bool find_wrong_end(const struct graph *graph, struct clv_finding *finding)
{
    const struct node *end = graph->nodes;

    while (end->arrivals == end->departures)
        end++;
    if (end->value == graph->history->last)
        return false;
    *finding = (struct clv_finding){ .rule = CLV_RULE_FINAL_VALUE,
                                     .story = "the location does not hold what the last call left",
                                     .witness_count = graph->history->count != 0,
                                     .witnesses = { end->arriver },
                                     .has_expected = true,
                                     .expected = end->value,
                                     .got = graph->history->last };
    return true;
}

/* False if the trail comes back to a value. */
static bool number_the_trail(struct graph *graph)
{
    struct node *node = graph->nodes;

    for (uint32_t i = 0; i < graph->node_count; i++)
        if (graph->nodes[i].arrivals > 1)
            return false;
    for (uint32_t place = 1; node->departures; place++) {
        node = &graph->nodes[graph->edges[node->leavers[0]].to];
        node->place = place;
    }
    return true;
}

static void find_disorder(struct graph *graph, struct clv_finding *finding)
{
    for (uint32_t i = 0; i < graph->history->count; i++) {
        uint32_t *latest = &graph->latest[graph->history->calls[i].caller];

        if (*latest && graph->nodes[graph->edges[i].from].place <
                           graph->nodes[graph->edges[*latest - 1].to].place) {
            blame_return(graph, i, "a work-item's later call returned an earlier value", finding);
            finding->witnesses[finding->witness_count++] = *latest - 1;
            return;
        }
        *latest = i + 1;
    }
}

void clv_check_history(const struct clv_history *history, void *memory, struct clv_finding *finding)
{
    struct graph graph = { .history = history };

    *finding = (struct clv_finding){ .rule = CLV_RULE_NONE };
    draw_graph(&graph, memory);
    if (!find_invented_value(&graph, finding) && !find_fork(&graph, finding) &&
        !find_island(&graph, finding) && !find_wrong_end(&graph, finding) &&
        number_the_trail(&graph))
        find_disorder(&graph, finding);
}

static bool blame_call(uint32_t call, clv_rule rule, const char *story, uint64_t got,
                       struct clv_finding *finding)
{
    *finding = (struct clv_finding){
        .rule = rule, .story = story, .witness_count = 1, .witnesses = { call }, .got = got
    };
    return true;
}

/* All that can be asked where the returned values tell nothing. */
static void judge_last_value(const struct clv_history *history, struct clv_finding *finding)
{
    bool is_legal = history->last == history->serial_last;

    for (uint32_t i = history->count - history->callers; i < history->count; i++)
        is_legal |= history->overwrites && history->last == history->calls[i].stored;
    *finding = (struct clv_finding){ .rule = is_legal ? CLV_RULE_NONE : CLV_RULE_FINAL_VALUE,
                                     .story = "no order of the calls leaves this value",
                                     .witness_count = history->count == 1,
                                     .has_expected = true,
                                     .expected = history->serial_last,
                                     .got = history->last };
}

/* A load sees its work-item's store just before it, or another work-item's. */
static bool find_stale_load(const struct clv_history *history, struct clv_finding *finding)
{
    const struct clv_call *calls = history->calls;

    for (uint32_t i = 0; i < history->count; i++) {
        bool is_legal = calls[i].returned == calls[i].stored;

        for (uint32_t other = 0; !is_legal && other < history->count; other++)
            is_legal =
                calls[other].caller != calls[i].caller && calls[other].stored == calls[i].returned;
        if (!is_legal)
            return blame_call(i, CLV_RULE_IMPOSSIBLE_VALUE,
                              "a load saw neither the store before it nor another work-item's",
                              calls[i].returned, finding);
    }
    return false;
}

bool clv_is_due_to_succeed(const struct clv_history *history, const struct clv_call *call)
{
    return !history->compares || call->returned == call->x;
}

/* NULL if the call's answer fits what it left in `expected`, which counts as the value returned. */
static const char *why_false_report(const struct clv_history *history, const struct clv_call *call)
{
    bool is_alone = history->count == 1, is_due = clv_is_due_to_succeed(history, call);

    if (call->report > 1)
        return "it returned neither true nor false";
    if (call->report && is_alone && history->compares && call->x != history->first)
        return "it succeeded, though the bits differed";
    if (call->report)
        return is_due ? NULL : "it succeeded, but changed `expected`";
    if (is_alone && call->returned != history->first)
        return "it failed, and did not write the value found back to `expected`";
    if (!is_due || history->may_fail)
        return NULL;
    if (!history->compares)
        return "a loop of strong ones failed more often than others succeeded";
    return is_alone ? "it failed, though the values were equal"
                    : "it failed for no reason, or did not write back to `expected`";
}

static bool find_false_report(const struct clv_history *history, struct clv_finding *finding)
{
    for (uint32_t i = 0; i < history->count; i++) {
        const char *story = why_false_report(history, &history->calls[i]);

        if (story)
            return blame_call(i, CLV_RULE_COMPARE_EXCHANGE, story, history->calls[i].returned,
                              finding);
    }
    return false;
}

void clv_judge_history(const struct clv_history *history, void *memory, struct clv_finding *finding)
{
    struct clv_history judged = *history;

    judged.is_known_short =
        !history->overwrites && !history->may_fail && history->last != history->serial_last;
    if (history->discards || history->reads_back) {
        if (!(history->reads_back && find_stale_load(history, finding)))
            judge_last_value(history, finding);
    } else if (!(history->reports && find_false_report(history, finding))) {
        clv_check_history(&judged, memory, finding);
    }
    /* A call may return the poison by right, so that counts only in a history that is illegal. */
    for (uint32_t i = 0;
         (finding->rule || history->discards || history->is_flag) && i < history->count; i++)
        if (history->calls[i].is_poisoned &&
            blame_call(i, CLV_RULE_UNWRITTEN, "a work-item left no result", history->poison,
                       finding))
            return;
}
