#include "engine/contention/meeting.h"

#include "base/system.h"
#include "engine/contention/layout.h"
#include "engine/pace.h"

#include <math.h>

enum {
    POLLS_AN_ITERATION = 16, /* iterations are scarce (see CLV_SAFE_PATIENCE) */
    LEAST_PATIENCE = 1 << 6,
    LONG_PATIENCE = 1 << 17, /* outlasts a few of a busy host's time slices */
    SHORT_ATTEMPTS = 4,      /* before the patience grows to that */
    OWED_SECONDS = 30,
    OWED_AFTER_A_MISS = 2 /* so that a run ends on a host where no pair ever meets */
};

/* For pairs that fail to overlap, and need not. */
static const double spare_seconds[] = {
    [CLV_SMOKE] = 0, [CLV_QUICK] = 0.04, [CLV_STANDARD] = 0.3, [CLV_EXHAUSTIVE] = 3
};

/* Work-groups need not overlap, so all of a work-item's waits draw on one store of patience. */
void clv_write_meeting(struct clv_text *text)
{
    clv_text_add(text, "    if (patience && step %% stay == 0) {\n"
                       "        int due = (step / stay + 1) * items;\n"
                       "        atomic_inc(meeting);\n"
                       "        while (");
    for (int i = 0; i < POLLS_AN_ITERATION; i++)
        clv_text_add(text, "atomic_add(meeting, 0) < due &&%s", i % 2 ? "\n               " : " ");
    clv_text_add(text,
                 "--patience) {}\n"
                 "        if (!patience)\n"
                 "            atomic_inc(meeting + %d);\n"
                 "    }\n",
                 CLV_MEETING_GAVE_UP);
}

bool clv_pair_met(const void *meeting)
{
    return !((const uint32_t *)meeting)[CLV_MEETING_GAVE_UP];
}

bool clv_groups_can_overlap(const struct clv_device *device)
{
    return device->info.compute_units > 1 && !device->habits.is_simulator &&
           (!(device->info.type & CLV_DEVICE_CPU) || clv_cpu_count() > 1);
}

bool clv_pair_must_meet(const struct clv_case *subject)
{
    const struct clv_device *device = subject->settings->device;

    return clv_groups_can_overlap(device) &&
           (device->info.type & CLV_DEVICE_CPU || subject->result->contention != CLV_CONTENDED);
}

static uint32_t short_polls(const struct clv_pair_record *record)
{
    return (uint32_t)clv_max(clv_min(record->polls_in_time, CLV_SAFE_PATIENCE), LEAST_PATIENCE);
}

struct clv_patience clv_patience_for(struct clv_engine *engine, uint32_t share)
{
    const struct clv_settings *settings = &engine->settings;
    double spare = clv_groups_can_overlap(settings->device)
                       ? spare_seconds[settings->options.level] / share
                       : 0;

    return (struct clv_patience){
        .record = &engine->pairs,
        .polls = short_polls(&engine->pairs),
        .spare_seconds = spare,
        .allowance = spare,
        .owed_seconds = engine->pairs.has_missed ? OWED_AFTER_A_MISS : OWED_SECONDS,
    };
}

clv_status clv_go_again(struct clv_patience *patience, struct clv_attempt attempt,
                        clv_patience_trial *trial, void *user, bool *goes_again)
{
    struct clv_pair_record *record = patience->record;
    double *left = attempt.must_meet ? &patience->owed_seconds : &patience->spare_seconds;

    *goes_again = *left > 0;
    if (!*goes_again) {
        patience->has_missed |= attempt.must_meet;
        return CLV_OK;
    }
    /* An attempt that took longer was held up: the process was stopped, or the kernel compiled. */
    *left -= fmin(clv_seconds() - attempt.start, 1);
    record->polls_in_time =
        clv_floor_power_of_two(clv_work_in_time(patience->polls, attempt.launch_seconds));
    if (attempt.number >= SHORT_ATTEMPTS && !record->was_tried &&
        record->polls_in_time >= LONG_PATIENCE) {
        record->was_tried = true;
        CLV_TRY(trial(user, LONG_PATIENCE, &record->may_be_long));
    }
    /* Some drivers run a work-group on the thread that waits for them, so every second attempt
     * does not hold that thread back. */
    record->spreads = attempt.must_meet && attempt.number > SHORT_ATTEMPTS;
    record->spread_seconds =
        attempt.number % 2 ? 0 : fmin(attempt.launch_seconds, CLV_LAUNCH_SECONDS / 4);
    /* Once the time is spent, the launches that are left must not each wait that long. */
    patience->polls =
        record->may_be_long && attempt.number >= SHORT_ATTEMPTS && *left > 0
            ? (uint32_t)clv_max(clv_min(record->polls_in_time, LONG_PATIENCE), LEAST_PATIENCE)
            : short_polls(record);
    return CLV_OK;
}

void clv_conclude_meetings(const struct clv_patience *patience, struct clv_result *result)
{
    if (!patience->has_missed) {
        patience->record->has_missed &= result->contention != CLV_CONTENDED;
        return;
    }
    clv_result_say(result,
                   "two work-groups were not seen to overlap in %d seconds of trying, though the "
                   "device can run two at once; run it again on a less busy host",
                   patience->record->has_missed ? OWED_AFTER_A_MISS : OWED_SECONDS);
    result->verdict = CLV_ERROR;
    result->contention = CLV_UNCONTENDED;
    patience->record->has_missed = true;
}
