#include "session/supervisor.h"

#include "session/aside.h"

#include <math.h>
#include <string.h>

/* A driver that has been silent so long when the time is up, and for half of it, may be hanging. */
static const double suspect_silence = 10;

bool clv_check_saved(struct clv_supervisor *supervisor, bool is_saved)
{
    if (!is_saved)
        clv_first_failure(&supervisor->trouble, clv_status_of_files(false));
    return is_saved;
}

static void hold_device(struct clv_supervisor *supervisor, size_t part)
{
    if (supervisor->device)
        clv_hold_device(supervisor->device, &supervisor->hold, part);
}

static bool is_on_cpu(const struct clv_supervisor *supervisor)
{
    return clv_device_of(supervisor->runner.context)->type & CLV_DEVICE_CPU;
}

/* A build takes cores, which on a CPU are the device. */
static size_t part_of_device(const struct clv_supervisor *supervisor, uint32_t stage)
{
    struct clv_case_id id = supervisor->cases.ids[supervisor->done];
    size_t whole = supervisor->device->capacity;

    if (stage == CLV_STAGE_BUILD)
        return is_on_cpu(supervisor);
    if (supervisor->is_searching || clv_case_info(id).races)
        return whole;
    return clv_case_cost(id, &supervisor->flags.options).run < CLV_LONG_RUN
               ? 1
               : (size_t)clv_divide_up(whole, CLV_LONG_RUNS_AT_ONCE);
}

bool clv_supervisor_watch(struct clv_supervisor *supervisor, const clv_progress *progress)
{
    size_t part = supervisor->device ? part_of_device(supervisor, progress->stage) : 0;

    if (part > supervisor->hold.part) {
        double asked = clv_seconds();

        hold_device(supervisor, part);
        if (progress->running)
            supervisor->waited += clv_seconds() - asked;
    }
    return clv_check_saved(supervisor, clv_journal_progress(&supervisor->journal, progress)) &&
           !clv_is_out_of_time(&supervisor->runner);
}

static void put_level(const struct clv_supervisor *supervisor, json_t *record)
{
    if (supervisor->flags.options.time_ms)
        clv_put(record, CLV_LEVEL_KEY, json_string(clv_level_name(supervisor->cases.level)));
}

static bool is_custom(const struct clv_supervisor *supervisor, size_t place)
{
    return clv_custom_of(supervisor->cases.ids[place].family);
}

/* Takes over the command. */
static void put_replay(json_t *object, struct clv_text *command)
{
    clv_put(object, "replay", clv_json_text(clv_text_string(command)));
    clv_text_free(command);
}

/* The program cannot replay a custom case. */
static void add_replays(struct clv_supervisor *supervisor, json_t *record)
{
    const struct clv_flags *flags = supervisor->runner.flags;
    const json_t *mismatches = json_object_get(record, "mismatches");
    struct clv_text command = { 0 };

    for (size_t i = 0; i < json_array_size(mismatches) && !is_custom(supervisor, supervisor->done);
         i++) {
        clv_mismatch mismatch = clv_mismatch_of(json_array_get(mismatches, i));

        if (!strcmp(mismatch.rule, clv_rules[CLV_RULE_BATCH_ONLY].name))
            clv_write_run_replay(&command, flags, supervisor->patterns);
        else
            clv_write_replay(&command, flags, clv_string_at(record, "case"), &mismatch);
        put_replay(json_array_get(mismatches, i), &command);
    }
}

static clv_status assign(struct clv_supervisor *supervisor, size_t end, bool alone)
{
    if (clv_runner_is_assigned(&supervisor->runner) && supervisor->assigned_end == end &&
        supervisor->is_assigned_alone == alone)
        return CLV_OK;
    supervisor->assigned_end = end;
    supervisor->is_assigned_alone = alone;
    return clv_runner_assign(&supervisor->runner, supervisor->cases.ids + supervisor->done,
                             end - supervisor->done, alone);
}

/* Tries the next case, among those up to `end`. Unless the worker is lost, its record joins `list`.
 */
static clv_status try_next(struct clv_supervisor *supervisor, size_t end, bool alone, json_t *list)
{
    const char *name = supervisor->cases.names[supervisor->done];
    struct clv_runner *runner = &supervisor->runner;
    json_t *record;

    supervisor->case_started = clv_seconds();
    supervisor->waited = 0;
    if (!clv_check_saved(supervisor, clv_journal_begin(&supervisor->journal, name)))
        return clv_failure_raise(&supervisor->trouble);
    if (!runner->loss.verdict)
        CLV_TRY(assign(supervisor, end, alone));
    clv_digest_file_read(supervisor->digest_file, name, supervisor->cases.level, &runner->digests);
    if (!runner->loss.verdict)
        CLV_TRY(clv_runner_next(runner, &record));
    if (runner->loss.verdict)
        return CLV_OK;
    clv_digest_file_write(supervisor->digest_file, name, supervisor->cases.level, &runner->digests);
    put_level(supervisor, record);
    if (supervisor->waited > 0) /* which was other cases' time */
        clv_put(record, "seconds",
                json_real(fmax(clv_number_at(record, "seconds") - supervisor->waited, 0)));
    add_replays(supervisor, record);
    if (runner->flags->options.implementation && clv_count_at(record, "inputs") &&
        clv_verdict_of(record) != CLV_CANCELLED)
        clv_add_built_in(runner, supervisor->cases.ids[supervisor->done], record);
    if (!clv_push(list, record))
        return clv_out_of_memory();
    supervisor->done++;
    return CLV_OK;
}

static struct clv_loss take_loss(struct clv_supervisor *supervisor)
{
    struct clv_loss loss = supervisor->runner.loss;

    supervisor->runner.loss.verdict = 0;
    return loss;
}

/* The record keeps whatever else it holds. */
static void blame(json_t *record, const struct clv_loss *loss, const char *when)
{
    clv_put(record, "verdict", json_string(clv_verdict_name(loss->verdict)));
    clv_put(record, "message", json_sprintf("%s%s", loss->cause, when));
    clv_describe_loss(record, loss);
    json_object_del(record, "skip_cause");
}

static void blame_in_company(const struct clv_supervisor *supervisor, json_t *record,
                             const struct clv_loss *loss, const char *when)
{
    struct clv_text command = { 0 };

    blame(record, loss, when);
    clv_write_run_replay(&command, supervisor->runner.flags, supervisor->patterns);
    put_replay(record, &command);
}

/* A hang takes long to confirm. A search would miss the harness's edits, and overrun a time limit.
 */
static bool is_worth_narrowing(const struct clv_supervisor *supervisor, const struct clv_loss *loss)
{
    const clv_options *options = &supervisor->flags.options;

    return (loss->verdict == CLV_CRASH || options->reproducers) && !options->time_ms &&
           !supervisor->runner.hooks->edit_program;
}

static void blame_next_case(struct clv_supervisor *supervisor, const struct clv_loss *loss)
{
    const char *name = supervisor->cases.names[supervisor->done];
    json_t *record =
        clv_push(supervisor->finished, clv_bare_record(name, loss->verdict, loss->cause,
                                                       clv_seconds() - supervisor->case_started));
    struct clv_text command = { 0 };

    blame(record, loss, "");
    put_level(supervisor, record);
    if (loss->verdict == CLV_CANCELLED)
        clv_put(record, "inputs", clv_json_count(supervisor->runner.inputs_done));
    if (clv_is_drivers_loss(loss) && !is_custom(supervisor, supervisor->done)) {
        clv_write_replay(&command, supervisor->runner.flags, name, NULL);
        put_replay(record, &command);
        if (record && is_worth_narrowing(supervisor, loss)) {
            hold_device(supervisor, supervisor->device && !is_on_cpu(supervisor)
                                        ? supervisor->device->capacity
                                        : 1);
            clv_narrow_loss(&supervisor->runner, supervisor->cases.ids[supervisor->done], record);
        }
    }
    supervisor->done++;
}

/* The first suspect that has kernels to be in company with. */
static json_t *first_that_ran(const json_t *records)
{
    for (size_t i = 0; i < json_array_size(records); i++)
        if (clv_verdict_of(json_array_get(records, i)) != CLV_SKIP)
            return json_array_get(records, i);
    return json_array_get(records, 0);
}

static size_t end_of_suspects(const struct clv_supervisor *supervisor)
{
    size_t end = supervisor->cases.count;

    while (end > supervisor->done + 1 &&
           !clv_has_word(clv_text_string(&supervisor->runner.building),
                         supervisor->cases.names[end - 1]))
        end--;
    return end;
}

/* This case has hung for the whole timeout already, so a shorter wait confirms it. A hung build is
 * another matter, since it may be any suspect's. */
static clv_status try_hung_launch(struct clv_supervisor *supervisor, size_t end, json_t *held,
                                  const struct clv_loss *first)
{
    struct clv_runner *runner = &supervisor->runner;
    struct clv_loss *again = &runner->loss;
    clv_status status;

    runner->launch_timeout = fmax(CLV_LEAST_HANG_SECONDS, first->waited / 10);
    status = try_next(supervisor, end, true, held);
    runner->launch_timeout = 0;
    if (again->verdict == CLV_TIMEOUT && again->waited < first->waited)
        snprintf(again->cause, sizeof again->cause, "%.100s, and for %g s when the case ran alone",
                 first->cause, again->waited);
    return status;
}

/* Gives how that ended. The journal has each result that no blame can change, lest a kill lose it.
 */
static clv_status run_suspects(struct clv_supervisor *supervisor, json_t *held,
                               const struct clv_loss *first)
{
    bool has_hung = first->verdict == CLV_TIMEOUT && first->stage == CLV_STAGE_LAUNCH;

    for (size_t end = end_of_suspects(supervisor);
         supervisor->done < end && supervisor->trouble.status == CLV_OK;) {
        const json_t *record;

        CLV_TRY(has_hung && !json_array_size(held) ? try_hung_launch(supervisor, end, held, first)
                                                   : try_next(supervisor, end, true, held));
        record = json_array_get(held, json_array_size(held) - 1);
        if (supervisor->runner.loss.verdict || clv_verdict_of(record) == CLV_CANCELLED)
            break;
        clv_check_saved(supervisor,
                        clv_journal_let_go(&supervisor->journal,
                                           record == first_that_ran(held) ? NULL : record));
    }
    return CLV_OK;
}

/* On a GPU, one worker's hang can take others down. The suspects then have it to themselves, and
 * `is_excused` says that none was guilty, and that another worker's case has been since then. */
static clv_status search(struct clv_supervisor *supervisor, json_t *held,
                         const struct clv_loss *first, uint64_t guilty_before, bool *is_excused)
{
    clv_status status;
    bool has_found;

    supervisor->is_searching = supervisor->device && !is_on_cpu(supervisor);
    if (supervisor->is_searching)
        clv_begin_search(supervisor->device);
    hold_device(supervisor, 0);
    status = run_suspects(supervisor, held, first);
    hold_device(supervisor, 0);
    has_found = clv_is_drivers_loss(&supervisor->runner.loss);
    *is_excused = supervisor->is_searching &&
                  clv_end_search(supervisor->device, has_found) != guilty_before && !has_found;
    supervisor->is_searching = false;
    return status;
}

static clv_status find_the_guilty(struct clv_supervisor *supervisor, const struct clv_loss *first,
                                  uint64_t guilty_before)
{
    json_t *held = clv_json_array();
    bool is_excused;
    clv_status status = search(supervisor, held, first, guilty_before, &is_excused);
    struct clv_loss again = take_loss(supervisor);

    /* A driver that has crashed stays to blame, whatever keeps the search from its end. */
    if (clv_is_drivers_loss(first) && again.verdict == CLV_CANCELLED &&
        clv_is_out_of_time(&supervisor->runner)) {
        again.verdict = CLV_ERROR;
        snprintf(
            again.cause, sizeof again.cause,
            "%.100s in this case or one near it, and the time was up before they had run alone",
            first->cause);
    } else if (clv_is_drivers_loss(first) && is_excused && json_array_size(held)) {
        clv_push_format(clv_list_at(first_that_ran(held), "notes"),
                        "%s while another worker's case took the driver down; it ran again alone",
                        first->cause);
    } else if (clv_is_drivers_loss(first) && !clv_is_drivers_loss(&again) &&
               again.verdict != CLV_CANCELLED) {
        if (json_array_size(held))
            blame_in_company(supervisor, first_that_ran(held), first,
                             " among other cases, but not when each ran alone");
        else
            again = *first;
    }
    clv_note_allocation(json_array_extend(supervisor->finished, held) == 0 ? held : NULL);
    json_decref(held);
    if (again.verdict)
        blame_next_case(supervisor, &again);
    return json_array_size(supervisor->finished) ? CLV_OK : status;
}

static bool runs_alone(const struct clv_supervisor *supervisor)
{
    return supervisor->cases.runs_alone || supervisor->flags.options.batch_size == 1;
}

/* After a loss, the rest of the slice comes by itself, so that later programs stay as they were. */
static size_t end_of_assignment(struct clv_supervisor *supervisor)
{
    const struct clv_work_list *cases = &supervisor->cases;

    if (runs_alone(supervisor))
        return cases->count;
    if (clv_runner_is_assigned(&supervisor->runner) && !supervisor->is_assigned_alone)
        return supervisor->assigned_end;
    while (supervisor->slice_end <= supervisor->done) {
        size_t first = supervisor->slice_first = supervisor->slice_end;

        supervisor->slice_end +=
            clv_slice_length(cases->ids + first, cases->count - first, &supervisor->flags.options);
    }
    return supervisor->done > supervisor->slice_first ? supervisor->slice_end : cases->count;
}

void clv_supervisor_load(struct clv_supervisor *supervisor, struct clv_work_list cases, size_t done)
{
    clv_runner_release(&supervisor->runner);
    supervisor->cases = cases;
    supervisor->flags.options.level = cases.level;
    supervisor->done = done;
    supervisor->slice_first = supervisor->slice_end = 0;
}

clv_status clv_supervisor_start(struct clv_supervisor *supervisor)
{
    return assign(supervisor, supervisor->cases.count, runs_alone(supervisor));
}

/* A hang that only the time limit ends must not look like a case that was left out. */
static void suspect_hang(const struct clv_supervisor *supervisor, struct clv_loss *loss)
{
    const struct clv_worker *worker = supervisor->runner.context->worker;

    if (loss->verdict != CLV_CANCELLED || !worker || !clv_is_out_of_time(&supervisor->runner) ||
        worker->idle < fmax(suspect_silence, (double)supervisor->flags.options.time_ms / 2e3))
        return;
    loss->verdict = CLV_ERROR;
    snprintf(loss->cause, sizeof loss->cause,
             "the driver had made no progress for %.0f s when the time was up", worker->idle);
}

void clv_supervisor_let_go(struct clv_supervisor *supervisor)
{
    const json_t *last =
        json_array_get(supervisor->finished, json_array_size(supervisor->finished) - 1);
    bool is_final = clv_verdict_of(last) != CLV_CANCELLED &&
                    !strcmp(clv_string_at(last, "case"), supervisor->journal.begun);

    clv_check_saved(supervisor, clv_journal_let_go(&supervisor->journal, is_final ? last : NULL));
}

static clv_status finish_next_case(struct clv_supervisor *supervisor)
{
    uint64_t guilty_before = supervisor->device ? clv_guilty_count(supervisor->device) : 0;
    bool alone = runs_alone(supervisor);
    struct clv_loss loss;

    CLV_TRY(try_next(supervisor, end_of_assignment(supervisor), alone, supervisor->finished));
    loss = take_loss(supervisor);
    if (loss.verdict == CLV_CANCELLED || (alone && clv_is_drivers_loss(&loss))) {
        suspect_hang(supervisor, &loss);
        blame_next_case(supervisor, &loss);
    } else if (loss.verdict) {
        return find_the_guilty(supervisor, &loss, guilty_before);
    }
    return CLV_OK;
}

clv_status clv_supervisor_step(struct clv_supervisor *supervisor)
{
    size_t first = supervisor->done;
    clv_status status = finish_next_case(supervisor);

    hold_device(supervisor, 0);
    CLV_TRY(status);
    if (clv_check_shortage() == CLV_OK)
        return CLV_OK;
    /* A record may lack a part, so its case must run again. */
    json_array_clear(supervisor->finished);
    clv_runner_release(&supervisor->runner);
    supervisor->done = first;
    supervisor->slice_first = supervisor->slice_end = 0;
    return CLV_ENOMEM;
}

void clv_supervisor_close_device(struct clv_supervisor *supervisor, struct clv_loss earlier)
{
    struct clv_loss loss;

    clv_runner_close_device(&supervisor->runner);
    loss = take_loss(supervisor);
    loss = loss.verdict ? loss : earlier;
    if (loss.verdict)
        clv_notice("%s while closing the device", loss.cause);
    if (clv_is_drivers_loss(&loss))
        blame_in_company(
            supervisor,
            clv_push(supervisor->finished, clv_bare_record(CLV_CLOSING_CASE, loss.verdict, "", 0)),
            &loss, " while closing the device");
    clv_first_failure(&supervisor->trouble, clv_check_shortage());
}
