/* Several runs of one driver, read as one. */
#ifndef CLV_RESULTS_JOINING_H
#define CLV_RESULTS_JOINING_H

#include "results/merged.h"

/* Whether a file with this header, which may be NULL, is for `run->other`. */
bool clv_is_another_run(const struct clv_merged *run, const json_t *header);

/* Both runs have all their files. The deeper one gives the header. A case keeps a failure from
 * either, or else the deeper one's result. */
bool clv_join_other_run(struct clv_merged *run);

#endif
