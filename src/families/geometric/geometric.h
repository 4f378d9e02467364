/* The family "geometric". */
#ifndef CLV_FAMILIES_GEOMETRIC_H
#define CLV_FAMILIES_GEOMETRIC_H

#include "sweep/sweep.h"

#include <clverify/geometric.h>

enum { CLV_MOST_COMPONENTS = 4, CLV_FAST_BINADES = 62 };

struct clv_geometric_row {
    const char *name;
    clv_geometric_function formula; /* its own, or the one that it is the fast form of */
    /* For half, float and double: the bound is base + per_lane * n, in ULP. For dot and cross it is
     * in units of the largest operand's square times the type's epsilon. */
    struct {
        double base, per_lane;
    } bounds[3];
};

struct clv_geometric_case {
    struct clv_sweep sweep;
    const struct clv_geometric_row *row;
    const struct clv_type_info *type;
    struct clv_fp_mode fp_mode;
    bool is_fast;
    bool has_bound;
};

static inline double clv_geometric_bound(const struct clv_geometric_case *subject, uint32_t width)
{
    size_t place = subject->sweep.operands[0] - CLV_HALF;

    return subject->row->bounds[place].base + subject->row->bounds[place].per_lane * width;
}

/* From screen.c. */
void clv_geometric_screen(const struct clv_sweep *sweep, const struct clv_lanes *lanes,
                          struct clv_findings *findings);

/* From judge.c. The first is for the vector whose lanes start at `first`, whatever they hold. */
void clv_screen_geometric_vector(const struct clv_geometric_case *subject,
                                 const struct clv_lanes *lanes, size_t first,
                                 struct clv_findings *findings);
void clv_geometric_judge(const struct clv_sweep *sweep, uint32_t width, const uint64_t *operands,
                         const uint64_t *got, struct clv_ruling *ruling);
extern const char *const clv_geometric_remarks[];

extern const struct clv_family clv_geometric_family;
extern const struct clv_family clv_foldable_geometric_family; /* without the _ftz cases */

/* CLV_EINVAL for one that OpenCL C does not have. */
clv_status clv_find_geometric(const clv_geometric *geometric, struct clv_case_id *id);

#endif
