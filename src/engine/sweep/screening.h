/* The family's screen under the eye of its judge. */
#ifndef CLV_ENGINE_SWEEP_SCREENING_H
#define CLV_ENGINE_SWEEP_SCREENING_H

#include "engine/sweep/chunk.h"

/* Finds the rule that each of the chunk's results breaks, and records their errors. Gives a bit for
 * each rule. `confirmed` has one for each that the judge has agreed with in this share. */
uint32_t clv_find_rules(struct clv_chunk *chunk, unsigned char *const *got, uint32_t *confirmed,
                        struct clv_findings *findings);

#endif
