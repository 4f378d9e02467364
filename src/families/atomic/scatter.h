/* add_index and add_index_bin: each work-item takes a slot from its bin's counter, and writes its
 * id there. The first has one bin, whose address the compiler can see to be uniform. */
#ifndef CLV_FAMILIES_ATOMIC_SCATTER_H
#define CLV_FAMILIES_ATOMIC_SCATTER_H

#include "race/runner.h"

struct clv_scatter {
    struct clv_case base;
    bool has_bins;
};

void clv_describe_scatter(struct clv_scatter *scatter, bool has_bins);

#endif
