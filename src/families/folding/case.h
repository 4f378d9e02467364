/* What the files of the family "folding" share. */
#ifndef CLV_FAMILIES_FOLDING_CASE_H
#define CLV_FAMILIES_FOLDING_CASE_H

#include "sweep/sweep.h"

struct clv_folding_case {
    struct clv_case base;
    struct clv_sweep *origin;
    struct clv_values literals; /* one value for each operand of each lane */
    uint64_t first_index;       /* of the first lane */
    size_t lane_count;          /* the last vector of a width repeats earlier lanes if need be */
    size_t lanes_per_input;     /* more than 1 for given inputs */
};

/* lanes.c */

/* At all widths. The longest functions take NVIDIA's compiler over a minute for so many. */
enum { CLV_LANES_PER_FOLDED_PROGRAM = 288 };

/* At one width, since compile time can grow with their square. Every width divides it. */
size_t clv_lanes_per_folded_kernel(const struct clv_folding_case *subject);

/* Chooses the edges whose results are defined, or takes the given inputs. */
clv_status clv_choose_literals(struct clv_folding_case *subject);

/* Sets the ends of the lower levels that the literals go past. */
void clv_find_folding_level_ends(const struct clv_folding_case *subject,
                                 uint64_t ends[CLV_LOWER_LEVELS]);

uint64_t clv_folded_literal(const struct clv_folding_case *subject, size_t operand, size_t lane);

/* The origin's plain variant for a width, or NULL if the folding variant leaves that width out. A
 * variant of width 0 has them all. */
const struct clv_variant *clv_folded_variant(const struct clv_folding_case *subject,
                                             const struct clv_variant *variant, size_t place);

/* A variant's calls at a width, numbered through the whole case. */
struct clv_span clv_folded_calls(const struct clv_folding_case *subject,
                                 const struct clv_variant *variant, uint32_t width);

/* The lane at which a call starts. */
size_t clv_folded_lane(const struct clv_folding_case *subject, uint32_t width, size_t call);

uint32_t clv_results_per_call(const struct clv_folding_case *subject, uint32_t width);

/* The kernel's one buffer has a region of this many 64-bit words for each width and output. */
size_t clv_region_words(const struct clv_folding_case *subject);

size_t clv_region_start(const struct clv_folding_case *subject, uint32_t width, size_t output);

/* Such a variant is the origin's, which writes it and runs it as a sweep. */
bool clv_has_one_literal(const struct clv_variant *variant);

/* Where a width has several kernels, a reproducer finds its own by this text. */
void clv_describe_folded_call(const struct clv_folding_case *subject,
                              const struct clv_variant *variant, const struct clv_variant *plain,
                              struct clv_text *text);

/* kernel.c */

void clv_folding_write_body(const struct clv_case *base, const struct clv_variant *variant,
                            bool fused, struct clv_text *text);

/* check.c */

clv_status clv_folding_run(struct clv_case *base, struct clv_engine *engine);

clv_status clv_folding_make_reproducer(const struct clv_case *base,
                                       const struct clv_variant *variant,
                                       const clv_mismatch *mismatch, struct clv_job *job,
                                       struct clv_expected *expected);

#endif
