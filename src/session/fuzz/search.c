/* A searcher: it tries kernels, reduces those that fail, and keeps what is new. */
#include "session/fuzz/fuzz.h"

#include "base/random.h"

#include <math.h>

enum {
    FIRST_FRESH_NUMBER = 1000,
    SAMPLE_EVERY = 16, /* kernels, for the shares that run and that reach the output */
    MOST_SAMPLED_STEPS = 100000,
    MOST_TROUBLES = 10 /* trials in a row that the host spoilt */
};

static const double reduction_seconds = 100;
static const double step_seconds = 2e-6; /* of the interpreter's, on a simulator */

/* Of all the time, for reducing failures that are like a finding. Some turn out to be new. */
static const double repeated_share = 0.3;

bool clv_fuzz_must_stop(const clv_fuzz *fuzz)
{
    return atomic_load(&fuzz->stops) || clv_seconds() >= fuzz->deadline ||
           atomic_load(&fuzz->context->driver.cancellations) != fuzz->cancellations;
}

enum haste { IN_REDUCTION, IN_SEARCH, IN_CONFIRMATION };

/* A hang that is called too soon misleads a reduction at worst, since each finding is confirmed. */
static double patience(const struct clv_searcher *searcher, uint64_t steps, enum haste haste)
{
    static const double least[] = { 0.5, 4, 12 }, factors[] = { 2.5, 8, 24 };
    double own =
        fmax(least[haste], factors[haste] * searcher->usual_seconds) + step_seconds * (double)steps;

    return searcher->fuzz->flags.context.timeout_ms ? searcher->tester.timeout
                                                    : ceil(10 * own) / 10;
}

static clv_status try_tree(struct clv_searcher *searcher, const struct clv_tree *tree,
                           double seconds, struct clv_trial *trial)
{
    double start = clv_seconds();
    clv_status status;

    searcher->tester.given.tree = *tree;
    status = clv_try_kernel(&searcher->tester, seconds, trial);
    searcher->driver_seconds += clv_seconds() - start;
    if (trial->symptom.kind == CLV_NO_SYMPTOM)
        searcher->usual_seconds += (trial->seconds - searcher->usual_seconds) / 8;
    return status;
}

static bool is_wanted(const struct clv_searcher *searcher, struct clv_trial_symptom symptom)
{
    return symptom.kind == searcher->wanted.kind && symptom.place == searcher->wanted.place;
}

static enum clv_answer test_step(void *user, const struct clv_tree *tree,
                                 const struct clv_interpretation *run)
{
    struct clv_searcher *searcher = user;
    enum haste haste = searcher->wanted.kind == CLV_HANGS ? IN_REDUCTION : IN_SEARCH;
    struct clv_trial trial;

    for (int left = searcher->is_strict ? 2 : 1; left--;) {
        if (clv_fuzz_must_stop(searcher->fuzz) || clv_seconds() > searcher->reduce_until)
            return CLV_STOP_REDUCING;
        if (searcher->is_strict)
            clv_renew_worker(&searcher->tester);
        clv_first_failure(&searcher->failure,
                          try_tree(searcher, tree, patience(searcher, run->steps, haste), &trial));
        json_decref(trial.record);
        if (searcher->failure.status != CLV_OK)
            return CLV_STOP_REDUCING;
        if (!is_wanted(searcher, trial.symptom))
            return CLV_SYMPTOM_IS_GONE;
    }
    return CLV_SYMPTOM_REMAINS;
}

/* These three are for under the monitor. */

static struct clv_finding *
find_finding(const clv_fuzz *fuzz, struct clv_trial_symptom symptom, const struct clv_shape *shape,
             bool (*matches)(const struct clv_shape *, const struct clv_shape *))
{
    for (struct clv_finding *finding = fuzz->findings;
         finding < fuzz->findings + fuzz->finding_count; finding++)
        if (finding->symptom.kind == symptom.kind && finding->symptom.place == symptom.place &&
            (symptom.place || matches(shape, &finding->shape)))
            return finding;
    return NULL;
}

/* A kernel that is likely to fail as a finding does is mostly passed over, so that one common fault
 * does not take all the time. */
static bool is_passed_over(const clv_fuzz *fuzz, const struct clv_shape *shape, uint64_t key)
{
    double odds = 0;

    for (const struct clv_finding *finding = fuzz->findings;
         finding < fuzz->findings + fuzz->finding_count; finding++)
        if (clv_contains_shape(shape, &finding->shape))
            odds = fmax(odds, 3 * (double)finding->failed_like / (double)(finding->tried_like + 4));
    return (double)(clv_mix(key) % 100) < 100 * fmin(odds, 0.9);
}

static void count_kernel(clv_fuzz *fuzz, const struct clv_shape *shape,
                         struct clv_trial_symptom symptom)
{
    fuzz->totals.kernels++;
    fuzz->totals.failures += symptom.kind != CLV_NO_SYMPTOM;
    for (struct clv_finding *finding = fuzz->findings;
         finding < fuzz->findings + fuzz->finding_count; finding++) {
        bool is_like = clv_contains_shape(shape, &finding->shape);

        finding->tried_like += is_like;
        finding->failed_like += is_like && symptom.kind == finding->symptom.kind &&
                                symptom.place == finding->symptom.place;
    }
}

static clv_status keep_finding(struct clv_searcher *searcher, const struct clv_trial *trial,
                               const char *note)
{
    clv_fuzz *fuzz = searcher->fuzz;
    struct clv_finding found = { searcher->wanted, clv_shape_of(&searcher->tree), .count = 1 },
                       *known;
    bool is_kept = false;

    CLV_TRY(clv_record_finding(searcher, trial, note, &found.record));
    clv_lock(&fuzz->monitor);
    known = find_finding(fuzz, found.symptom, &found.shape, clv_is_same_shape);
    if (known)
        known->count++;
    else
        is_kept = CLV_APPEND(fuzz->findings, fuzz->finding_count, found);
    if (is_kept && fuzz->flags.options.flags & CLV_STOP_AT_FAILURE)
        atomic_store(&fuzz->stops, true);
    clv_wake_all(&fuzz->monitor, 0);
    clv_unlock(&fuzz->monitor);
    if (!is_kept)
        json_decref(found.record);
    return known || is_kept ? CLV_OK : clv_out_of_memory();
}

static clv_status generate(struct clv_searcher *searcher, uint64_t *key)
{
    clv_random_kernel kernel = searcher->tester.given.origin;
    char name[CLV_NAME_SIZE];

    CLV_TRY(clv_case_name(clv_random_case_id(kernel), name));
    *key = clv_case_key(searcher->fuzz->flags.options.seed, name);
    return clv_generate(&searcher->tree, &searcher->run, (clv_random_mode)kernel.mode, *key,
                        &searcher->fuzz->limits);
}

/* Tries the tree in a new worker, and keeps it if it fails again. */
static clv_status confirm(struct clv_searcher *searcher, const char *note, bool *is_confirmed)
{
    struct clv_trial trial;
    clv_status status;

    CLV_TRY(clv_interpret(&searcher->tree, &searcher->run));
    clv_renew_worker(&searcher->tester);
    status = try_tree(searcher, &searcher->tree,
                      patience(searcher, searcher->run.steps, IN_CONFIRMATION), &trial);
    *is_confirmed = status == CLV_OK && is_wanted(searcher, trial.symptom);
    if (*is_confirmed)
        status = keep_finding(searcher, &trial, note);
    json_decref(trial.record);
    return status;
}

static void give_up(struct clv_searcher *searcher, const struct clv_trial *first,
                    bool is_unconfirmed)
{
    clv_fuzz *fuzz = searcher->fuzz;

    clv_lock(&fuzz->monitor);
    ++*(is_unconfirmed ? &fuzz->totals.unconfirmed : &fuzz->totals.unreduced);
    if (is_unconfirmed)
        clv_text_add(&fuzz->notices, "%s gave the verdict %s once, but not again in a new worker\n",
                     clv_string_at(first->record, "case"), clv_string_at(first->record, "verdict"));
    clv_unlock(&fuzz->monitor);
}

/* `is_done` says whether the failure has been kept, or counted. */
static clv_status reduce_once(struct clv_searcher *searcher, const struct clv_trial *first,
                              bool is_new, bool *is_done)
{
    clv_fuzz *fuzz = searcher->fuzz;
    double last_moment = fuzz->deadline - (searcher->wanted.kind == CLV_HANGS ? 15 : 3);

    searcher->reduce_until = fmin(clv_seconds() + reduction_seconds, last_moment);
    CLV_TRY(clv_reduce(&searcher->tree, test_step, searcher));
    CLV_TRY(clv_failure_raise(&searcher->failure));
    *is_done = !is_new && (clv_seconds() > last_moment || clv_fuzz_must_stop(fuzz));
    if (*is_done)
        give_up(searcher, first, false);
    if (*is_done || clv_fuzz_must_stop(fuzz))
        return CLV_OK;
    return confirm(searcher,
                   clv_seconds() > searcher->reduce_until ? "its reduction ran out of time" : NULL,
                   is_done);
}

/* A symptom that comes and goes can lead a reduction astray, so the second is strict. If the end
 * comes first, a failure that is like no finding is kept as it was seen. */
static clv_status reduce(struct clv_searcher *searcher, const struct clv_trial *first, bool is_new)
{
    bool is_done = false;
    uint64_t key;

    for (int round = 0; round < 2 && !clv_fuzz_must_stop(searcher->fuzz); round++) {
        searcher->is_strict = round;
        CLV_TRY(reduce_once(searcher, first, is_new, &is_done));
        if (is_done)
            return CLV_OK;
        CLV_TRY(generate(searcher, &key));
    }
    if (is_new && clv_fuzz_must_stop(searcher->fuzz))
        return keep_finding(searcher, first,
                            "it was seen once, and the end came before it was reduced");
    give_up(searcher, first, !clv_fuzz_must_stop(searcher->fuzz));
    return CLV_OK;
}

static clv_status follow_up(struct clv_searcher *searcher, const struct clv_shape *shape,
                            const struct clv_trial *trial)
{
    clv_fuzz *fuzz = searcher->fuzz;
    double start = clv_seconds();
    struct clv_finding *like;
    bool is_new, reduces;
    clv_status status;

    clv_lock(&fuzz->monitor);
    count_kernel(fuzz, shape, trial->symptom);
    like = find_finding(fuzz, trial->symptom, shape, clv_contains_shape);
    is_new = !like;
    reduces = trial->symptom.kind && (is_new || !trial->symptom.place) &&
              (is_new || !fuzz->mode_count ||
               fuzz->repeated_seconds <
                   repeated_share * (start - fuzz->started) * (double)fuzz->searcher_count);
    if (like && !reduces)
        ++*(trial->symptom.place ? &like->count : &fuzz->totals.unreduced);
    clv_unlock(&fuzz->monitor);
    if (!reduces)
        return CLV_OK;
    searcher->wanted = trial->symptom;
    searcher->reduce_from = start;
    status = reduce(searcher, trial, is_new);
    clv_lock(&fuzz->monitor);
    fuzz->repeated_seconds += is_new ? 0 : clv_seconds() - start;
    clv_unlock(&fuzz->monitor);
    return status;
}

/* False once there are no more. Shards take turns at the numbers. */
static bool draw_kernel(clv_fuzz *fuzz, clv_random_kernel *kernel, bool *is_fresh)
{
    const clv_options *options = &fuzz->flags.options;
    uint64_t turn, number;

    clv_lock(&fuzz->monitor);
    turn = fuzz->drawn++;
    clv_unlock(&fuzz->monitor);
    *is_fresh = turn >= fuzz->named_count;
    if (!*is_fresh || !fuzz->mode_count) {
        *kernel = fuzz->named[*is_fresh ? 0 : turn];
        return !*is_fresh;
    }
    turn -= fuzz->named_count;
    number = FIRST_FRESH_NUMBER + turn / fuzz->mode_count * clv_max(options->shard_count, 1) +
             options->shard_index;
    *kernel = (clv_random_kernel){ .mode = fuzz->modes[turn % fuzz->mode_count],
                                   .number = (uint32_t)number };
    return number < CLV_KERNEL_NUMBERS && (!options->samples || turn < options->samples);
}

static clv_status sample_shares(struct clv_searcher *searcher, uint64_t key)
{
    clv_fuzz *fuzz = searcher->fuzz;
    struct clv_shares shares = { 0 };

    if (key % SAMPLE_EVERY || searcher->run.steps > MOST_SAMPLED_STEPS)
        return CLV_OK;
    CLV_TRY(clv_measure_shares(&searcher->tree, &shares));
    clv_lock(&fuzz->monitor);
    fuzz->totals.statements += shares.statements;
    fuzz->totals.statements_run += shares.that_run;
    fuzz->totals.stores += shares.stores;
    fuzz->totals.stores_seen += shares.that_reach_output;
    clv_unlock(&fuzz->monitor);
    return CLV_OK;
}

/* `troubles` counts the trials in a row that could not be made. */
static clv_status try_kernel(struct clv_searcher *searcher, bool is_fresh, uint32_t *troubles)
{
    clv_fuzz *fuzz = searcher->fuzz;
    struct clv_trial trial;
    struct clv_shape shape;
    clv_status status;
    uint64_t key;
    bool passes_over;

    CLV_TRY(generate(searcher, &key));
    shape = clv_shape_of(&searcher->tree);
    clv_lock(&fuzz->monitor);
    passes_over = is_fresh && is_passed_over(fuzz, &shape, key);
    clv_unlock(&fuzz->monitor);
    if (passes_over)
        return CLV_OK;
    CLV_TRY(sample_shares(searcher, key));
    status = try_tree(searcher, &searcher->tree, patience(searcher, searcher->run.steps, IN_SEARCH),
                      &trial);
    *troubles = trial.symptom.kind == CLV_NOT_TRIED ? *troubles + 1 : 0;
    if (status == CLV_OK && !*troubles && clv_verdict_of(trial.record) != CLV_SKIP)
        status = follow_up(searcher, &shape, &trial);
    else if (status == CLV_OK && *troubles && !clv_fuzz_must_stop(fuzz) &&
             (*troubles == MOST_TROUBLES || !is_fresh))
        status =
            clv_fail(CLV_EOPENCL, "%s cannot be checked: %s", clv_string_at(trial.record, "case"),
                     clv_string_at(trial.record, "message"));
    json_decref(trial.record);
    return status;
}

void *clv_search(void *argument)
{
    struct clv_searcher *searcher = argument;
    clv_fuzz *fuzz = searcher->fuzz;
    clv_status status = clv_context_enter(searcher->tester.context);
    uint32_t troubles = 0;
    bool is_fresh;

    while (status == CLV_OK && !clv_fuzz_must_stop(fuzz) &&
           draw_kernel(fuzz, &searcher->tester.given.origin, &is_fresh)) {
        double start = clv_seconds() - searcher->driver_seconds;

        status = try_kernel(searcher, is_fresh, &troubles);
        clv_lock(&fuzz->monitor);
        fuzz->totals.host_seconds += clv_seconds() - searcher->driver_seconds - start;
        clv_unlock(&fuzz->monitor);
    }
    clv_lock(&fuzz->monitor);
    if (clv_first_failure(&fuzz->trouble, status) != CLV_OK)
        atomic_store(&fuzz->stops, true);
    fuzz->searching--;
    clv_wake_all(&fuzz->monitor, 0);
    clv_unlock(&fuzz->monitor);
    clv_renew_worker(&searcher->tester);
    clv_context_leave(searcher->tester.context);
    return NULL;
}
