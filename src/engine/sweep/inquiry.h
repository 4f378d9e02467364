/* What digests cannot clear is read back, and judged beside a second run from the host's inputs. */
#ifndef CLV_ENGINE_SWEEP_INQUIRY_H
#define CLV_ENGINE_SWEEP_INQUIRY_H

#include "engine/sweep/trial.h"

struct clv_suspicion {
    bool operands;
    bool slots[CLV_MOST_SLOTS];
};

clv_status clv_look_into(const struct clv_trial *trial, const struct clv_suspicion *suspicion);

/* For when the inputs or the digest are in doubt, and no slot can stand for another. */
clv_status clv_look_into_all(const struct clv_trial *trial);

#endif
