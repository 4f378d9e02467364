/* add_index and add_index_bin: each work-item takes a slot from its bin's counter, and writes its
 * id there. The first has one bin, whose address the compiler can see to be uniform. */
#ifndef CLV_FAMILIES_ATOMIC_SCATTER_H
#define CLV_FAMILIES_ATOMIC_SCATTER_H

#include "engine/engine.h"

struct clv_scatter {
    struct clv_case base;
    bool has_bins;
};

/* How one launch's work-items fall into bins. */
struct clv_binning {
    uint32_t items;
    uint32_t group;
    uint32_t bins;
    uint32_t room; /* slots in each bin; more than any of them needs */
};

struct clv_binning clv_plan_bins(const struct clv_scatter *scatter, uint32_t items, uint32_t group);

/* Each run of `bins` work-items starts at a random bin and takes every second one. So a bin gets
 * two of the run or none, and they may be in different groups. */
#define CLV_BIN_OF(id, bins, salt)                                                                 \
    ((((id) / (bins) + (salt)) * 2654435761u / 65536 + (id) % (bins)*2) % (bins))

static inline uint32_t clv_bin_of(const struct clv_scatter *scatter, const struct clv_binning *plan,
                                  uint32_t id)
{
    return CLV_BIN_OF(id, plan->bins, (uint32_t)scatter->base.key);
}

/* A mismatch's index, from which a reproducer learns the launch. */
enum { CLV_SCATTER_GROUP_SHIFT = 20, CLV_SCATTER_ITEMS_SHIFT = 32 };

void clv_describe_scatter(struct clv_scatter *scatter, bool has_bins);
clv_status clv_run_scatter(struct clv_case *subject, struct clv_engine *engine);

#endif
