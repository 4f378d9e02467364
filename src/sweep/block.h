/* One driver thread's current block: its inputs and results on the host, and its launches.
 */
#ifndef CLV_SWEEP_BLOCK_H
#define CLV_SWEEP_BLOCK_H

#include "sweep/pass.h"

enum {
    CLV_SHARE = 4 * CLV_FULL_GRANULE /* lanes that a pool thread takes at once */
};

/* A kernel's buffers. */
struct clv_buffer_set {
    struct clv_buffer *operands;
    struct clv_buffer *outputs;
};

/* Where the sets lie among a thread state's buffers: one for each mode of transfer, then the
 * digest path's. */
enum {
    CLV_SET_SIZE = CLV_MAX_OPERANDS + CLV_MAX_OUTPUTS,
    CLV_FIRST_PINNED_BUFFER = CLV_SET_SIZE * (CLV_TRANSFER_EVENT + 1),
    CLV_FIRST_DIGEST_BUFFER = CLV_FIRST_PINNED_BUFFER + CLV_MAX_OUTPUTS
};

struct clv_block {
    struct clv_pass *pass;
    const struct clv_sweep *sweep;
    struct clv_thread_state *thread_state;
    struct clv_extent extent;
    uint64_t key; /* of its digests and its poison */
    struct clv_tally tally;

    const struct clv_variant *variant;
    bool has_known;
    bool has_operands; /* in `operands`; else they are made again where they are needed */
    bool has_uploaded; /* the operands, to the set of `mode` */
    clv_transfer mode;
    const char *variant_name; /* for mismatches */

    unsigned char *operands[CLV_MAX_OPERANDS];
    /* Results that need no judging when they come again, since their verdicts are known. They are
     * the reference's at first, if the checker has one, and then the device's. */
    unsigned char *known[CLV_MAX_OUTPUTS];
    /* While other modes of transfer are tried, what the kernel gave by the usual one. Its faults
     * have been counted, and are not theirs. Else NULL. */
    unsigned char *usual[CLV_MAX_OUTPUTS];
    unsigned char *first_run[CLV_MAX_OUTPUTS]; /* valid in suspect chunks */
    unsigned char *second_run[CLV_MAX_OUTPUTS];
    bool *is_suspect; /* for each chunk */

    /* The ULP checker's verdicts on `known`. */
    uint8_t *rules;   /* the one that each of them breaks, in the chunks that have any */
    uint32_t *broken; /* for each chunk, a bit for each of those */

    uint32_t saturated_rules; /* whose mismatches need no rerun, while a run is screened */

    /* These are of the whole portion that the thread has taken. */
    uint64_t number; /* of its first block */
    struct clv_fingerprints fingerprints;
    uint64_t hash_of_totals; /* on the digest path */
    bool may_be_recalled;    /* it is in one piece, and neither has edges nor is audited */
    bool was_recalled;
    bool is_in_doubt; /* something had to run again */

    bool expects_flushing; /* which reference the device has agreed with */
    bool digest_is_proven;
    bool was_slow; /* the last piece took longer than a launch may */
};

clv_status clv_block_open(struct clv_block *block, struct clv_pass *pass,
                          size_t thread_state_number);
void clv_block_move(struct clv_block *block, struct clv_extent extent);

/* Turns to a variant, and forgets whatever does not hold for it. */
void clv_block_choose(struct clv_block *block, const struct clv_variant *variant);
bool clv_variants_agree(const struct clv_sweep *sweep, const struct clv_variant *a,
                        const struct clv_variant *b);

/* Sizes for the current variant. */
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

/* Has the reference compute the results of `count` lanes of `operands` into `outputs`. */
void clv_block_expect(const struct clv_block *block, size_t count, unsigned char *const *operands,
                      unsigned char *const *outputs);

/* Points at lane `from` in each of the arrays. */
void clv_operands_from(const struct clv_block *block, unsigned char *const *arrays, size_t from,
                       unsigned char **at);
void clv_outputs_from(const struct clv_block *block, unsigned char *const *arrays, size_t from,
                      unsigned char **at);

/* Fills in `operands`, and `known` if the checker can, where they are missing. */
clv_status clv_block_prepare(struct clv_block *block);

/* The poison for a variant's output in this block. The two runs never get the same. */
struct clv_poison clv_block_poison(const struct clv_block *block, const struct clv_variant *variant,
                                   size_t output, bool second_run);

/* Poisons the results of a chunk of lanes, from lane `from`, with what differs from any known ones.
 */
void clv_poison_chunk(const struct clv_block *block, struct clv_poison poison, size_t output,
                      size_t from, size_t lanes, unsigned char *results);

struct clv_buffer_set clv_block_buffers(const struct clv_block *block, clv_transfer mode);

/* Launches the current variant. A counted launch goes into the timings. */
clv_status clv_block_launch(struct clv_block *block, struct clv_buffer_set buffers, bool counted);

/* One chunk of the current variant's results, as the judges see it. */

struct clv_chunk {
    struct clv_block *block;
    size_t from;
    size_t lanes;
    size_t lanes_per_result;
    size_t results;
    uint32_t sizes[CLV_MAX_OUTPUTS];
    uint32_t operand_sizes[CLV_MAX_OPERANDS];
    unsigned char *operands[CLV_MAX_OPERANDS];
    unsigned char *known[CLV_MAX_OUTPUTS];
    unsigned char *usual[CLV_MAX_OUTPUTS];
    bool has_operands;
};

/* A result: a value for each output. */
struct clv_outputs {
    uint64_t of[CLV_MAX_OUTPUTS];
};

/* The chunk that starts at lane `from`, in a share that ends at `to`. */
struct clv_chunk clv_chunk_at(struct clv_block *block, size_t from, size_t to);
void clv_chunk_need_operands(struct clv_chunk *chunk);

/* The arrays point at the chunk's first result. */
bool clv_chunk_equals(const struct clv_chunk *chunk, unsigned char *const *a,
                      unsigned char *const *b);
void clv_chunk_copy(const struct clv_chunk *chunk, unsigned char *const *to,
                    unsigned char *const *from);

static inline struct clv_outputs clv_outputs_at(const struct clv_chunk *chunk,
                                                unsigned char *const *arrays, size_t result)
{
    struct clv_outputs values = { { clv_load(arrays[0], chunk->sizes[0], result) } };

    if (chunk->block->sweep->output_count > 1)
        values.of[1] = clv_load(arrays[1], chunk->sizes[1], result);
    return values;
}

static inline bool clv_outputs_equal(struct clv_outputs a, struct clv_outputs b)
{
    return a.of[0] == b.of[0] && a.of[1] == b.of[1];
}

/* Asks the family's judge. Needs the operands. */
void clv_chunk_rule_on(const struct clv_chunk *chunk, size_t result, struct clv_outputs got,
                       struct clv_ruling *ruling);

/* Whether `got` still holds `poison`, one for each output. A wrong value can equal the poison by
 * chance, but then the other run has it too. */
static inline bool clv_is_unwritten(const struct clv_chunk *chunk, struct clv_outputs got,
                                    struct clv_outputs other, struct clv_outputs poison, size_t k)
{
    return got.of[k] != other.of[k] &&
           !((got.of[k] ^ poison.of[k]) & clv_low_bits(8 * chunk->sizes[k] - 1));
}

static inline bool clv_has_unwritten(const struct clv_chunk *chunk, struct clv_outputs got,
                                     struct clv_outputs other, struct clv_outputs poison)
{
    return clv_is_unwritten(chunk, got, other, poison, 0) ||
           (chunk->block->sweep->output_count > 1 &&
            clv_is_unwritten(chunk, got, other, poison, 1));
}

struct clv_outputs clv_chunk_poison(const struct clv_chunk *chunk, bool second_run);

/* Whether the kernel gave this result by the usual mode of transfer too. */
static inline bool clv_is_usual(const struct clv_chunk *chunk, size_t result,
                                struct clv_outputs got)
{
    return chunk->usual[0] && clv_outputs_equal(got, clv_outputs_at(chunk, chunk->usual, result));
}

#endif
