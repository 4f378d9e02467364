/* One chunk of the current shape's results, as the judges see it. */
#ifndef CLV_ENGINE_SWEEP_CHUNK_H
#define CLV_ENGINE_SWEEP_CHUNK_H

#include "engine/sweep/block.h"

struct clv_chunk {
    struct clv_block *block;
    size_t from;
    size_t lanes;
    size_t lanes_per_result;
    size_t results;
    uint32_t sizes[CLV_MAX_OUTPUTS];
    uint32_t operand_sizes[CLV_MAX_OPERANDS];
    unsigned char *operands[CLV_MAX_OPERANDS];
    unsigned char *expected[CLV_MAX_OUTPUTS];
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
bool clv_chunk_is_as_expected(const struct clv_chunk *chunk, unsigned char *const *got);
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

#endif
