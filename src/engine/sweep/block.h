/* One driver thread's current block: its inputs and expected results on the host, and its launches.
 */
#ifndef CLV_ENGINE_SWEEP_BLOCK_H
#define CLV_ENGINE_SWEEP_BLOCK_H

#include "engine/sweep/pass.h"

enum {
    CLV_SHARE = 4 * CLV_FULL_GRANULE /* lanes that a pool thread takes at once */
};

/* A kernel's buffers. */
struct clv_buffer_set {
    struct clv_buffer *operands;
    struct clv_buffer *outputs;
};

/* Where the sets lie among a station's buffers: one for each way of transfer, then the
 * digest path's. */
enum {
    CLV_SET_SIZE = CLV_MAX_OPERANDS + CLV_MAX_OUTPUTS,
    CLV_FIRST_PINNED_BUFFER = CLV_SET_SIZE * (CLV_TRANSFER_EVENT + 1),
    CLV_FIRST_DIGEST_BUFFER = CLV_FIRST_PINNED_BUFFER + CLV_MAX_OUTPUTS
};

struct clv_block {
    struct clv_pass *pass;
    const struct clv_sweep *sweep;
    struct clv_station *station;
    struct clv_extent extent;
    uint64_t key; /* of its digests and its poison */
    struct clv_tally tally;

    const struct clv_shape *shape; /* that `expected` is for */
    bool has_expected;
    bool has_operands; /* in `operands`; else they are made again where they are needed */
    bool has_uploaded; /* the operands, to the set of `way` */
    clv_transfer way;
    const char *variant; /* for mismatches */

    unsigned char *operands[CLV_MAX_OPERANDS];
    /* A chunk of legal results replaces the reference's, so that later widths compare equal. */
    unsigned char *expected[CLV_MAX_OUTPUTS];
    unsigned char *first_run[CLV_MAX_OUTPUTS]; /* valid in suspect chunks */
    unsigned char *second_run[CLV_MAX_OUTPUTS];
    bool *is_suspect; /* for each chunk */

    /* Under a bound, `expected` comes to hold the latest results, right or wrong. */
    bool is_gauged;
    bool excuses_expected; /* their faults have been counted, and are not found again */
    uint8_t *rules;        /* the one that each of them breaks, in the chunks that have any */
    uint32_t *broken;      /* for each chunk, a bit for each of those */

    uint32_t floods; /* clv_known_floods(), while a run is screened */

    bool expects_flushing; /* which reference the device has agreed with */
    bool digest_is_proven;
    bool was_slow; /* the last piece took longer than a launch may */
};

clv_status clv_block_open(struct clv_block *block, struct clv_pass *pass, size_t station_number);
void clv_block_move(struct clv_block *block, struct clv_extent extent);

/* Turns to a shape, and forgets whatever does not hold for it. */
void clv_block_choose(struct clv_block *block, const struct clv_shape *shape);
bool clv_shapes_agree(const struct clv_sweep *sweep, const struct clv_shape *a,
                      const struct clv_shape *b);

/* Sizes for the current shape. */
uint32_t clv_result_size(const struct clv_block *block, size_t output);
size_t clv_lanes_per_result(const struct clv_block *block);
size_t clv_result_bytes(const struct clv_block *block, size_t output, size_t lanes);

/* Calls `work` on shares of the block's lanes, on the pool's threads. */
typedef clv_status clv_share_work(struct clv_block *block, size_t from, size_t to, void *argument);
clv_status clv_block_for_shares(struct clv_block *block, clv_share_work *work, void *argument);

/* Ends a share's work, which gave `status`, by moving its tally to the block's. */
clv_status clv_block_take_tally(struct clv_block *block, struct clv_tally *tally,
                                clv_status status);

/* Makes the operands of `count` lanes from lane `from` in the arrays at `operands`. */
void clv_block_generate(const struct clv_block *block, size_t from, size_t count,
                        unsigned char *const *operands);

/* Computes the results of `count` lanes of `operands` into `outputs`: zeros, under a bound. */
void clv_block_expect(const struct clv_block *block, size_t count, unsigned char *const *operands,
                      unsigned char *const *outputs);

/* Points at lane `from` in each of the arrays. */
void clv_operands_at(const struct clv_block *block, unsigned char *const *arrays, size_t from,
                     unsigned char **at);
void clv_results_at(const struct clv_block *block, unsigned char *const *arrays, size_t from,
                    unsigned char **at);

/* Fills in `operands` and `expected`, where they are missing. */
clv_status clv_block_prepare(struct clv_block *block);

/* The poison for a shape's output in this block. The two runs never get the same. */
struct clv_poison clv_block_poison(const struct clv_block *block, const struct clv_shape *shape,
                                   size_t output, bool second_run);

struct clv_buffer_set clv_block_buffers(const struct clv_block *block, clv_transfer way);

/* Launches the current shape. A counted launch goes into the timings. */
clv_status clv_block_launch(struct clv_block *block, struct clv_buffer_set buffers, bool counted);

#endif
