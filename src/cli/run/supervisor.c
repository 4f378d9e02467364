/* When a worker is lost, the cases that were in flight run again one at a time, and their results
 * are held back. The first to take a worker down alone is the guilty one. If none does, the fault
 * needs company or luck, and the one that was running takes the verdict all the same. A worker that
 * was killed from outside is nobody's fault. */
#include "run/supervisor.h"

#include "results/record.h"
#include "results/replay.h"
#include "results/standing.h"
#include "run/shift.h"
#include "run/signals.h"

#include <stdlib.h>
#include <string.h>

struct supervisor {
    const struct request *request;
    const struct agenda *agenda;
    struct audience *audience;
    struct shift shift;
    size_t done;       /* cases with a result, held back or not */
    json_t *in_flight; /* the latest progress */
    json_t *held;      /* NULL unless suspects are running alone */
    json_t *closing;   /* NULL unless a worker was lost after its last case */
    double case_started;
    bool was_killed_opening;
    bool must_stop;
};

static bool publish(struct supervisor *supervisor, json_t *record)
{
    json_t *event = need(json_pack("{sO}", "result", record));
    bool goes_on = audience_tell(supervisor->audience, event);

    json_decref(event);
    supervisor->must_stop |= !goes_on;
    return goes_on;
}

/* The first suspect that has kernels to be in company with. */
static json_t *first_that_ran(const json_t *records)
{
    for (size_t i = 0; i < json_array_size(records); i++)
        if (verdict_of(json_array_get(records, i)) != CLV_SKIP)
            return json_array_get(records, i);
    return json_array_get(records, 0);
}

static bool hear(void *listener, const json_t *event)
{
    struct supervisor *supervisor = listener;
    json_t *progress = json_object_get(event, "progress");
    json_t *result = json_object_get(event, "result");

    if (progress) {
        json_decref(supervisor->in_flight);
        supervisor->in_flight = json_incref(progress);
    }
    if (!result)
        return audience_tell(supervisor->audience, event);
    supervisor->done++;
    supervisor->case_started = seconds_now();
    if (!supervisor->held)
        return publish(supervisor, result);
    push(supervisor->held, json_incref(result));
    return audience_hold(supervisor->audience, result, result != first_that_ran(supervisor->held));
}

static void release_held(struct supervisor *supervisor)
{
    for (size_t i = 0; i < json_array_size(supervisor->held); i++)
        publish(supervisor, json_array_get(supervisor->held, i));
    json_decref(supervisor->held);
    supervisor->held = NULL;
}

static bool is_drivers_end(const struct shift *shift)
{
    return shift->end == SHIFT_CRASHED || shift->end == SHIFT_TIMED_OUT;
}

static bool was_lost(const struct shift *shift)
{
    return is_drivers_end(shift) || shift->end == SHIFT_KILLED;
}

static json_t *record_of_end(const struct supervisor *supervisor, const struct shift *shift,
                             const char *name)
{
    clv_verdict verdict = shift->end == SHIFT_CRASHED     ? CLV_CRASH
                          : shift->end == SHIFT_TIMED_OUT ? CLV_TIMEOUT
                          : shift->end == SHIFT_KILLED    ? CLV_ERROR
                                                          : CLV_CANCELLED;
    json_t *record = lost_case_record(supervisor->request, name, verdict, shift->cause,
                                      seconds_now() - supervisor->case_started);

    if (shift->signal)
        put(record, "signal", text_value(signal_name(shift->signal)));
    if (verdict == CLV_CANCELLED && !strcmp(text_at(supervisor->in_flight, "running"), name))
        put(record, "inputs", count_value(count_at(supervisor->in_flight, "inputs_done")));
    return record;
}

/* Gives the next case the verdict that the shift's end calls for. */
static void blame_next_case(struct supervisor *supervisor, const struct shift *shift)
{
    json_t *record =
        record_of_end(supervisor, shift, supervisor->agenda->names[supervisor->done++]);

    publish(supervisor, record);
    json_decref(record);
}

/* The record keeps whatever else it holds. */
static void blame_in_company(const struct supervisor *supervisor, const struct shift *shift,
                             json_t *record, const char *when)
{
    json_t *end = record_of_end(supervisor, shift, text_at(record, "case"));
    char *replay = company_replay_command(supervisor->request);

    put(record, "verdict", json_incref(json_object_get(end, "verdict")));
    put(record, "message", json_sprintf("%s %s", shift->cause, when));
    if (shift->signal)
        put(record, "signal", json_incref(json_object_get(end, "signal")));
    put(record, "replay", text_value(replay));
    json_object_del(record, "skip_cause");
    json_decref(end);
    free(replay);
}

static void settle_loss_outside_cases(struct supervisor *supervisor)
{
    const struct shift *shift = &supervisor->shift;

    complain("%s while %s the device", shift->cause,
             shift->has_opened_device ? "closing" : "opening");
    if (!shift->has_opened_device || !is_drivers_end(shift) || supervisor->closing ||
        supervisor->audience->earlier.has_closing)
        return;
    supervisor->closing = record_of_end(supervisor, shift, CLOSING_CASE);
    blame_in_company(supervisor, shift, supervisor->closing, "while closing the device");
}

/* Works until `end`, and settles every end of a shift but a lost case. True if a case was lost. */
static bool work_until(struct supervisor *supervisor, size_t end, bool alone)
{
    struct shift *shift = &supervisor->shift;

    json_decref(supervisor->in_flight);
    supervisor->in_flight = NULL;
    supervisor->case_started = seconds_now();
    work_shift(shift, (struct assignment){ supervisor->agenda->names + supervisor->done,
                                           end - supervisor->done, alone });
    if (shift->end == SHIFT_KILLED && !shift->has_opened_device &&
        !supervisor->was_killed_opening) {
        supervisor->was_killed_opening = true;
        return work_until(supervisor, end, alone);
    }
    if (was_lost(shift) && shift->has_opened_device && supervisor->done < end &&
        !supervisor->must_stop)
        return true;
    progress_bar_clear(&supervisor->audience->bar);
    if (was_lost(shift))
        settle_loss_outside_cases(supervisor);
    if (shift->end == SHIFT_INTERRUPTED || supervisor->done < end)
        release_held(supervisor);
    if (shift->end == SHIFT_INTERRUPTED && supervisor->audience->has_begun &&
        supervisor->done < supervisor->agenda->count)
        blame_next_case(supervisor, shift);
    else if (shift->end == SHIFT_INTERRUPTED)
        complain("%s", shift->cause);
    supervisor->must_stop |= shift->end == SHIFT_INTERRUPTED || supervisor->done < end;
    return false;
}

static bool is_being_built(const json_t *progress, const char *name)
{
    const json_t *building = json_object_get(progress, "building");

    for (size_t i = 0; i < json_array_size(building); i++)
        if (!strcmp(text_of(json_array_get(building, i)), name))
            return true;
    return false;
}

static size_t end_of_suspects(const struct supervisor *supervisor)
{
    size_t end = supervisor->agenda->count;

    while (end > supervisor->done + 1 &&
           !is_being_built(supervisor->in_flight, supervisor->agenda->names[end - 1]))
        end--;
    return end;
}

static void find_the_guilty(struct supervisor *supervisor)
{
    struct shift in_company = supervisor->shift;
    bool lost_again;

    supervisor->held = need(json_array());
    lost_again = work_until(supervisor, end_of_suspects(supervisor), true);
    if (supervisor->held && json_array_size(supervisor->held) && is_drivers_end(&in_company) &&
        !(lost_again && is_drivers_end(&supervisor->shift)))
        blame_in_company(supervisor, &in_company, first_that_ran(supervisor->held),
                         "among other cases, but not when each ran alone");
    else if (lost_again && !is_drivers_end(&supervisor->shift) && is_drivers_end(&in_company))
        supervisor->shift = in_company;
    release_held(supervisor);
    if (lost_again)
        blame_next_case(supervisor, &supervisor->shift);
}

void supervise(struct audience *audience, int signals)
{
    const struct request *request = audience->request;
    const struct agenda *agenda = &audience->agenda;
    struct supervisor supervisor = { .request = request, .agenda = agenda, .audience = audience };

    supervisor.shift = (struct shift){
        .request = request, .signals = signals, .tell = hear, .listener = &supervisor
    };
    do {
        bool is_suspect = supervisor.done < agenda->alone_count;
        bool alone = is_suspect || request->options.batch_size == 1;

        if (!work_until(&supervisor, is_suspect ? agenda->alone_count : agenda->count, alone))
            continue;
        if (alone && is_drivers_end(&supervisor.shift))
            blame_next_case(&supervisor, &supervisor.shift);
        else
            find_the_guilty(&supervisor);
    } while (supervisor.done < agenda->count && !supervisor.must_stop);
    if (supervisor.closing)
        publish(&supervisor, supervisor.closing);
    json_decref(supervisor.closing);
    json_decref(supervisor.in_flight);
}
