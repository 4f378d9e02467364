/* Passes the vectors of float and double whose results are plainly right, which is nearly all. The
 * rest get the full rules. */
#include "families/geometric/geometric.h"

#include "numeric/ulp.h"

#include <float.h>
#include <math.h>
#include <string.h>

#define INLINE static inline __attribute__((always_inline))

#define T float
#define WIDE double
#define NAME(name) name##_of_floats
#define EPSILON FLT_EPSILON
#define ROOT sqrt
#define LARGE 0x1p120
#include "families/geometric/screen.inc"

#define T double
#define WIDE long double
#define NAME(name) name##_of_doubles
#define EPSILON DBL_EPSILON
#define ROOT sqrtl
#define LARGE 0x1p960
#include "families/geometric/screen.inc"

void clv_geometric_screen(const struct clv_sweep *sweep, const struct clv_lanes *lanes,
                          struct clv_findings *findings)
{
    const struct clv_geometric_case *subject = (const struct clv_geometric_case *)sweep;
    bool has_plain_rules = subject->has_bound && !subject->fp_mode.finite_only;

    memset(findings->rules, CLV_RULE_NONE, lanes->count);
    if (has_plain_rules && sweep->operands[0] == CLV_FLOAT)
        screen_of_floats(subject, lanes, findings);
    else if (has_plain_rules && sweep->operands[0] == CLV_DOUBLE)
        screen_of_doubles(subject, lanes, findings);
    else
        for (size_t first = 0; first < lanes->count; first += lanes->width)
            clv_screen_geometric_vector(subject, lanes, first, findings);
}
