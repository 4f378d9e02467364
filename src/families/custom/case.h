/* A custom case while it runs. */
#ifndef CLV_FAMILIES_CUSTOM_CASE_H
#define CLV_FAMILIES_CUSTOM_CASE_H

#include "device/driver.h"
#include "engine/settings.h"
#include "families/custom/custom.h"
#include "sweep/sweep.h"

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

struct clv_answers {
    union {
        uint64_t results[CLV_CHUNK]; /* packed, in the output's type */
        double high[CLV_CHUNK];
    };
    double low[CLV_CHUNK];
    int32_t scale[CLV_CHUNK];
    uint8_t undefined[CLV_CHUNK];
};

/* What a reference is given. It zeroes the answers. */
clv_reference_block clv_custom_block(const clv_custom *custom, const void *const *operands,
                                     size_t count, struct clv_answers *answers);

void clv_custom_screen(const struct clv_sweep *sweep, const struct clv_lanes *lanes,
                       struct clv_findings *findings);
void clv_custom_judge(const struct clv_sweep *sweep, uint32_t width, const uint64_t *operands,
                      const uint64_t *got, struct clv_ruling *ruling);

#endif
