#include "engine/contention/meeting.h"

#include "base/system.h"
#include "engine/contention/layout.h"

enum {
    POLLS_AN_ITERATION = 16, /* iterations are scarce (see CLV_SAFE_PATIENCE) */
    LEAST_PATIENCE = 1 << 6,
    LONG_PATIENCE = 1 << 17, /* outlasts a few of a busy host's time slices */
    SHORT_ATTEMPTS = 4       /* before the patience grows to that */
};

/* For pairs that fail to overlap: the twin's, and again the others'. */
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

struct clv_patience clv_patience_for(const struct clv_settings *settings, uint32_t share)
{
    double seconds = settings->device->info.compute_units < 2
                         ? 0
                         : spare_seconds[settings->options.level] / share;

    return (struct clv_patience){ .polls = seconds > 0 ? CLV_SAFE_PATIENCE : LEAST_PATIENCE,
                                  .spare_seconds = seconds,
                                  .allowance = seconds,
                                  .needs_trial = settings->options.level >= CLV_STANDARD };
}

clv_status clv_go_again(struct clv_patience *patience, uint32_t attempts, double start,
                        clv_patience_trial *trial, void *user, bool *goes_again)
{
    *goes_again = patience->spare_seconds > 0;
    if (!*goes_again)
        return CLV_OK;
    patience->spare_seconds -= clv_seconds() - start;
    if (attempts >= SHORT_ATTEMPTS && patience->needs_trial) {
        patience->needs_trial = false;
        CLV_TRY(trial(user, LONG_PATIENCE, &patience->may_be_long));
    }
    /* Once the time is spent, the launches that are left must not each wait that long. */
    patience->polls =
        patience->may_be_long && patience->spare_seconds > 0 ? LONG_PATIENCE : CLV_SAFE_PATIENCE;
    return CLV_OK;
}
