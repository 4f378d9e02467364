/* Cutting a sweep's inputs into blocks, and choosing how their results reach the judge. The cuts
 * depend on the device and the caps, but never on the count of threads. */
#ifndef CLV_SWEEP_SCHEDULE_H
#define CLV_SWEEP_SCHEDULE_H

#include "sweep/inputs.h"

enum {

    /* Whole vectors, whole work-groups and whole digest tiles, for every type and width. */
    CLV_FULL_GRANULE = 3 * CLV_TILE_BYTES,
    /* Each width's output, and a second one for the first width of each form. */
    CLV_MOST_SLOTS = CLV_WIDTH_COUNT + 2,
    CLV_MOST_BLOCKS_PER_DIGEST = 4,
    CLV_AUDITS = 2
};

struct clv_schedule {
    clv_verify path;
    size_t block_length;
    size_t granule;      /* every launch's lanes are a multiple of this */
    size_t group_size;   /* for plain kernels */
    bool must_economise; /* there is no room to keep idle buffers */
    uint32_t thread_states;
    size_t blocks_per_digest; /* launches cost more than a block's work on a fast GPU */
    uint64_t blocks_in[2];    /* each chosen span */
    uint64_t block_count;
    uint64_t audits[CLV_AUDITS]; /* blocks whose start is read back even on the digest path */
    uint64_t extra_end;          /* the other variants and modes of transfer stop at this index */
};

/* A block's lanes run a little past the judged ones, to fill whole launches. */
struct clv_extent {
    uint64_t first;
    size_t count;
    struct clv_span judged;
};

void clv_schedule_init(struct clv_schedule *schedule, const struct clv_inputs *inputs);
struct clv_extent clv_block_extent(const struct clv_schedule *schedule,
                                   const struct clv_inputs *inputs, uint64_t number);

/* Where the part of a block that the host must make and see ends: its edges and crafted inputs, or
 * the sample of an audit. The block's first index if it has none. */
uint64_t clv_end_of_read_back(const struct clv_schedule *schedule, const struct clv_inputs *inputs,
                              uint64_t number);

/* How many blocks from this one on can be digested as one; 0 if it must be read back. */
size_t clv_digestible_blocks(const struct clv_schedule *schedule, const struct clv_inputs *inputs,
                             uint64_t number);

/* The widest that an output's elements get. */
uint32_t clv_widest_output(const struct clv_sweep *sweep, size_t output);

#endif
