/* The worst errors of a bounded sweep, overall and by binade. Any thread may add to them, and the
 * outcome does not depend on the order. */
#ifndef CLV_SWEEP_ACCURACY_H
#define CLV_SWEEP_ACCURACY_H

#include "os/threads.h"
#include "sweep/sweep.h"

#include <stdatomic.h>

/* An error is kept as its float's bits plus one, which order as errors do; 0 is none. */
struct clv_errors {
    const struct clv_sweep *sweep;
    struct clv_monitor *monitor; /* guards the worst one's place */
    _Atomic uint32_t *by_binade; /* by sign and biased exponent */
    _Atomic uint32_t worst;
    _Atomic uint64_t worst_index;
    uint64_t operands[CLV_MAX_OPERANDS];
    uint64_t got[CLV_MAX_OUTPUTS];
};

/* The caller frees them, after a failure too. */
clv_status clv_errors_init(struct clv_errors *errors, const struct clv_sweep *sweep,
                           struct clv_monitor *monitor);
void clv_errors_free(struct clv_errors *errors);

/* `measured` has one for each of the lanes, which start at input `first` and hold their results. */
void clv_errors_add(struct clv_errors *errors, const struct clv_lanes *lanes, uint64_t first,
                    const float *measured);

clv_status clv_errors_report(const struct clv_errors *errors, struct clv_result *result);

#endif
