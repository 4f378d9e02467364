/* A custom case while it runs. */
#ifndef CLV_FAMILIES_CUSTOM_CASE_H
#define CLV_FAMILIES_CUSTOM_CASE_H

#include "device/driver.h"
#include "engine/fp_mode.h"
#include "sweep/sweep.h"

#include "families/custom/custom.h"

struct clv_custom_case {
    struct clv_sweep sweep;
    const clv_custom *custom;
    const struct clv_type_info *output;
    struct clv_fp_mode operand_fp_modes[CLV_MAX_OPERANDS];
    struct clv_fp_mode fp_mode; /* of the output */
    const struct clv_case_kind *sweep_kind;
    struct clv_case_kind kind; /* the sweep's, with a preamble and a way to stop */
    struct clv_connection *connection;
    atomic_bool gave_up; /* the reference did; the one field that judging changes */
};

static inline const struct clv_custom_case *clv_custom_case_of(const void *sweep)
{
    return sweep;
}

static inline bool clv_is_exact(const clv_custom *custom)
{
    return custom->max_ulp == 0;
}

void clv_describe_custom(struct clv_custom_case *subject, const clv_custom *custom);

#endif
