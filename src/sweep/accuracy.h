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
    /* A peak is a largest value, with the first block that has it. There is one for the errors of
     * each sign and biased exponent, and then one for each remark. */
    _Atomic uint64_t *peaks;
    size_t peak_count;
    _Atomic uint32_t worst;
    _Atomic uint64_t worst_index;
    uint64_t operands[CLV_MAX_OPERANDS];
    uint64_t got[CLV_MAX_OUTPUTS];
};

/* The caller frees them, after a failure too. */
clv_status clv_errors_init(struct clv_errors *errors, const struct clv_sweep *sweep,
                           struct clv_monitor *monitor);
void clv_errors_free(struct clv_errors *errors);

/* The lanes start at input `first`, in that block, and hold their results. */
void clv_errors_add(struct clv_errors *errors, const struct clv_lanes *lanes, uint64_t block,
                    uint64_t first, const struct clv_findings *findings);

static inline uint32_t clv_height_of_peak(uint64_t peak)
{
    return (uint32_t)(peak >> 32);
}

static inline uint32_t clv_block_of_peak(uint64_t peak)
{
    return ~(uint32_t)peak;
}

void clv_raise_peak(_Atomic uint64_t *kept, uint64_t peak);

/* UINT32_MAX if there is no error. */
uint32_t clv_block_of_worst(const struct clv_errors *errors);
uint32_t clv_remarks_of(const struct clv_errors *errors);

clv_status clv_errors_report(const struct clv_errors *errors, struct clv_result *result);

#endif
