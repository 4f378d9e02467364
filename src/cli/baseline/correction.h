/* What a baseline should claim of a case, after a run. */
#ifndef CLI_BASELINE_CORRECTION_H
#define CLI_BASELINE_CORRECTION_H

#include "baseline/claim.h"
#include "results/conditions.h"

/* What the run could not have shown stays as `known` has it. For claim_free(). */
struct claim corrected_claim(const struct claim *known, const json_t *record,
                             const struct conditions *run);

#endif
