#include "session/aside.h"

#include <math.h>

/* In seconds, for the whole search. */
static const double search_time = 40;

/* A try that is not lost must not run a whole exhaustive sweep. */
enum { SAMPLES_FOR_A_CRASH = 1 << 20, SAMPLES_FOR_A_HANG = 288 };

struct aside {
    struct clv_runner runner;
    struct clv_flags flags;
    struct clv_case_id id;
    clv_verdict sought;
    bool is_absent; /* the part that was last tried */
};

/* The harness's hooks are for the case's own run. */
static void start(struct aside *aside, struct clv_runner *runner, struct clv_case_id id)
{
    static const clv_hooks none = { 0 };

    clv_runner_release(runner);
    *aside = (struct aside){ { runner->context, &aside->flags, &none,
                               .cancellations = runner->cancellations, .workers = runner->workers,
                               .deadline = runner->deadline },
                             *runner->flags,
                             .id = id };
}

/* NULL if the worker was lost, or if the case could not be run. */
static json_t *run(struct aside *aside)
{
    struct clv_runner *runner = &aside->runner;
    json_t *record = NULL;

    runner->loss.verdict = 0;
    if (!clv_runner_is_stopped(runner) &&
        clv_runner_assign(runner, &aside->id, 1, true) == CLV_OK && !runner->loss.verdict)
        clv_runner_next(runner, &record);
    clv_runner_free(runner);
    if (runner->context->worker)
        runner->context->worker->should_stop = NULL;
    return record;
}

static bool is_lost(struct aside *aside)
{
    json_t *record = run(aside);

    aside->is_absent =
        record ? clv_verdict_of(record) == CLV_SKIP : !clv_is_drivers_loss(&aside->runner.loss);
    json_decref(record);
    return aside->runner.loss.verdict == aside->sought;
}

static bool narrow_widths(struct aside *aside)
{
    clv_options *options = &aside->flags.options;
    uint32_t given = options->widths;

    for (size_t place = 0; place < CLV_WIDTH_COUNT; place++) {
        options->widths = CLV_WIDTH(clv_width_at(place));
        if ((!given || given & options->widths) && is_lost(aside))
            return true;
    }
    return false;
}

static bool is_lost_with_edges(struct aside *aside, uint32_t first, uint32_t count)
{
    aside->flags.part.first_edge = first;
    aside->flags.part.edge_count = count;
    return is_lost(aside);
}

/* Most crashes need no input in particular, so the first is tried by itself. */
static void narrow_inputs(struct aside *aside)
{
    uint32_t first = 0, count = CLV_MOST_PART_EDGES;

    if (aside->flags.options.input_count || is_lost_with_edges(aside, 0, 1))
        return;
    for (count = aside->is_absent ? 0 : count; count > 1;) {
        count /= 2;
        first += is_lost_with_edges(aside, first, count) ? 0 : count;
    }
    if (!count || !is_lost_with_edges(aside, first, 1))
        aside->flags.part.edge_count = 0;
}

static bool narrow_variants(struct aside *aside)
{
    do
        aside->flags.part.variant++;
    while (!is_lost(aside) && !aside->is_absent);
    return !aside->is_absent;
}

static void take_mismatch(struct aside *aside, json_t *record)
{
    json_t *described, *object;
    struct clv_text replay = { 0 };
    clv_mismatch mismatch;

    aside->flags.part.reproduced_verdict = aside->sought;
    aside->runner.deadline = 0;
    described = run(aside);
    object = json_array_get(json_object_get(described, "mismatches"), 0);
    if (object) {
        mismatch = clv_mismatch_of(object);
        clv_write_replay(&replay, &aside->flags, clv_string_at(record, "case"), &mismatch);
        clv_put(object, "replay", clv_json_text(clv_text_string(&replay)));
        clv_push(json_object_get(record, "mismatches"), json_incref(object));
    }
    clv_text_free(&replay);
    json_decref(described);
}

void clv_narrow_loss(struct clv_runner *runner, struct clv_case_id id, json_t *record)
{
    struct clv_worker *worker = runner->context->worker;
    double timeout = worker->timeout;
    uint64_t samples = 2 * runner->inputs_done + SAMPLES_FOR_A_CRASH;
    struct aside aside;
    clv_options *options = &aside.flags.options;

    start(&aside, runner, id);
    aside.runner.deadline = clv_seconds() + search_time;
    aside.sought = clv_verdict_of(record);
    if (aside.sought == CLV_TIMEOUT) {
        samples = SAMPLES_FOR_A_HANG;
        worker->timeout = fmin(timeout, CLV_LEAST_HANG_SECONDS);
    }
    if ((aside.sought == CLV_TIMEOUT || options->level > CLV_QUICK) &&
        (!options->samples || options->samples > samples))
        options->samples = samples;
    if (narrow_widths(&aside)) {
        narrow_inputs(&aside);
        if (narrow_variants(&aside))
            take_mismatch(&aside, record);
    }
    worker->timeout = timeout;
}

void clv_add_built_in(struct clv_runner *runner, struct clv_case_id id, json_t *record)
{
    struct aside aside;
    json_t *built_in;

    start(&aside, runner, id);
    aside.flags.options.implementation = NULL;
    built_in = run(&aside);
    if (built_in)
        json_array_clear(json_object_get(clv_put(record, "built_in", built_in), "mismatches"));
    else
        clv_push_format(clv_list_at(record, "notes"), "the driver's built-in gave no result: %s",
                        aside.runner.loss.verdict ? aside.runner.loss.cause
                        : aside.runner.stopped_by ? aside.runner.stopped_by
                                                  : clv_last_error());
}
