#include "session/supervisor.h"

#include "session/evidence.h"

#include <string.h>

bool clv_check_saved(struct clv_supervisor *supervisor, bool is_saved)
{
    if (!is_saved)
        clv_first_failure(&supervisor->trouble, clv_status_of_files(false));
    return is_saved;
}

static bool is_custom(const struct clv_supervisor *supervisor, size_t place)
{
    return clv_custom_of(supervisor->ids[place].family);
}

/* Takes over the command. */
static void put_replay(json_t *object, struct clv_text *command)
{
    clv_put(object, "replay", clv_json_text(clv_text_string(command)));
    clv_text_free(command);
}

/* The program cannot replay a custom case. */
static void add_evidence(struct clv_supervisor *supervisor, json_t *record)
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
    clv_check_saved(supervisor, clv_save_reproducers(flags->options.reproducers, record));
}

static clv_status assign(struct clv_supervisor *supervisor, size_t end, bool alone)
{
    if (clv_runner_is_assigned(&supervisor->runner) && supervisor->assigned_end == end &&
        supervisor->is_assigned_alone == alone)
        return CLV_OK;
    supervisor->assigned_end = end;
    supervisor->is_assigned_alone = alone;
    return clv_runner_assign(&supervisor->runner, supervisor->ids + supervisor->done,
                             end - supervisor->done, alone);
}

/* Tries the next case, among those up to `end`. Unless the worker is lost, its record joins `list`.
 */
static clv_status try_next(struct clv_supervisor *supervisor, size_t end, bool alone, json_t *list)
{
    struct clv_runner *runner = &supervisor->runner;
    json_t *record;

    supervisor->case_started = clv_seconds();
    if (!clv_check_saved(
            supervisor, clv_journal_begin(supervisor->writer, supervisor->names[supervisor->done])))
        return clv_failure_raise(&supervisor->trouble);
    if (!runner->loss.verdict)
        CLV_TRY(assign(supervisor, end, alone));
    if (!runner->loss.verdict)
        CLV_TRY(clv_runner_next(runner, &record));
    if (runner->loss.verdict)
        return CLV_OK;
    add_evidence(supervisor, record);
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
    if (loss->signal)
        clv_put(record, "signal", json_string(clv_signal_name(loss->signal)));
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

static void blame_next_case(struct clv_supervisor *supervisor, const struct clv_loss *loss)
{
    const char *name = supervisor->names[supervisor->done];
    json_t *record =
        clv_push(supervisor->finished, clv_bare_record(name, loss->verdict, loss->cause,
                                                       clv_seconds() - supervisor->case_started));
    struct clv_text command = { 0 };

    blame(record, loss, "");
    if (loss->verdict == CLV_CANCELLED)
        clv_put(record, "inputs", clv_json_count(supervisor->runner.inputs_done));
    if (clv_is_drivers_loss(loss) && !is_custom(supervisor, supervisor->done)) {
        clv_write_replay(&command, supervisor->runner.flags, name, NULL);
        put_replay(record, &command);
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
    size_t end = supervisor->count;

    while (end > supervisor->done + 1 &&
           !clv_has_word(clv_text_string(&supervisor->runner.building), supervisor->names[end - 1]))
        end--;
    return end;
}

/* Gives how that ended. The journal has each result that no blame can change, lest a kill lose it.
 */
static clv_status run_suspects(struct clv_supervisor *supervisor, json_t *held)
{
    for (size_t end = end_of_suspects(supervisor);
         supervisor->done < end && supervisor->trouble.status == CLV_OK;) {
        const json_t *record;

        CLV_TRY(try_next(supervisor, end, true, held));
        record = json_array_get(held, json_array_size(held) - 1);
        if (supervisor->runner.loss.verdict || clv_verdict_of(record) == CLV_CANCELLED)
            break;
        clv_check_saved(
            supervisor,
            clv_journal_let_go(supervisor->writer, record == first_that_ran(held) ? NULL : record));
    }
    return CLV_OK;
}

static clv_status find_the_guilty(struct clv_supervisor *supervisor, const struct clv_loss *first)
{
    json_t *held = clv_json_array();
    clv_status status = run_suspects(supervisor, held);
    struct clv_loss again = take_loss(supervisor);

    /* A driver that has crashed stays to blame, whatever keeps the search from its end. */
    if (clv_is_drivers_loss(first) && !clv_is_drivers_loss(&again) &&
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

static size_t end_of_assignment(const struct clv_supervisor *supervisor, bool *alone)
{
    bool is_suspect = supervisor->done < supervisor->alone_count;

    *alone = is_suspect || supervisor->runner.flags->options.batch_size == 1;
    return is_suspect ? supervisor->alone_count : supervisor->count;
}

clv_status clv_supervisor_start(struct clv_supervisor *supervisor)
{
    return assign(supervisor, supervisor->count, supervisor->runner.flags->options.batch_size == 1);
}

clv_status clv_supervisor_step(struct clv_supervisor *supervisor)
{
    bool alone;
    size_t end = end_of_assignment(supervisor, &alone), first = supervisor->done;
    struct clv_loss loss;

    CLV_TRY(try_next(supervisor, end, alone, supervisor->finished));
    loss = take_loss(supervisor);
    if (loss.verdict == CLV_CANCELLED || (alone && clv_is_drivers_loss(&loss)))
        blame_next_case(supervisor, &loss);
    else if (loss.verdict)
        CLV_TRY(find_the_guilty(supervisor, &loss));
    if (clv_check_shortage() == CLV_OK)
        return CLV_OK;
    /* A record may lack a part, so its case must run again. */
    json_array_clear(supervisor->finished);
    clv_runner_release(&supervisor->runner);
    supervisor->done = first;
    return CLV_ENOMEM;
}

void clv_supervisor_close_device(struct clv_supervisor *supervisor)
{
    struct clv_loss loss;

    clv_runner_close_device(&supervisor->runner);
    loss = take_loss(supervisor);
    if (loss.verdict)
        clv_notice("%s while closing the device", loss.cause);
    if (clv_is_drivers_loss(&loss))
        blame_in_company(
            supervisor,
            clv_push(supervisor->finished, clv_bare_record(CLV_CLOSING_CASE, loss.verdict, "", 0)),
            &loss, " while closing the device");
    clv_first_failure(&supervisor->trouble, clv_check_shortage());
}
