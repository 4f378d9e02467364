/* Describing a sweep's mismatches, and making the jobs that show them. */
#ifndef CLV_SWEEP_MISMATCH_H
#define CLV_SWEEP_MISMATCH_H

#include "engine/reproducer.h"
#include "sweep/block.h"

/* The illegal result that starts at the block's lane `lane`, unless that only fills the launch. */
clv_status clv_tally_result(const struct clv_block *block, struct clv_tally *tally, size_t lane,
                            const struct clv_ruling *ruling, const uint64_t *got);

/* A guard's element, `distance` past the end of an output, has changed. */
clv_status clv_tally_overrun(struct clv_block *block, size_t output, size_t distance,
                             uint64_t guard, uint64_t got);

/* False for the lanes that only fill out a launch, or repeat a given input. */
bool clv_is_judged(const struct clv_block *block, uint64_t index);

enum { CLV_RULING_DETAIL_SIZE = 128 };

/* Fills in what the mismatch expected and got, and points it at `detail`. */
void clv_describe_ruling(const struct clv_sweep *sweep, const struct clv_ruling *ruling,
                         const uint64_t *got, char detail[CLV_RULING_DETAIL_SIZE],
                         clv_mismatch *mismatch);

/* As in struct clv_case_kind. */
size_t clv_sweep_list_edges(const struct clv_case *subject, clv_input *inputs, size_t most);
void clv_sweep_aim_at(const struct clv_case *subject, const struct clv_variant *variant,
                      clv_mismatch *mismatch);

/* Every work-item gets the guilty vector. */
clv_status clv_sweep_make_reproducer(const struct clv_case *subject,
                                     const struct clv_variant *variant,
                                     const clv_mismatch *mismatch, struct clv_job *job,
                                     struct clv_expected *expected);

#endif
