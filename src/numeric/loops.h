/* The hot loops. Each is written once, under loops/, and compiled for every instruction set. */
#ifndef CLV_NUMERIC_LOOPS_H
#define CLV_NUMERIC_LOOPS_H

#include "numeric/convert.h"
#include "numeric/integer.h"
#include "numeric/portable/canonical.h"
#include "numeric/portable/digest.h"
#include "numeric/portable/poison.h"
#include "numeric/relation.h"

enum { CLV_TILE_BYTES = 8 * CLV_TILE_WORDS };

/* A block's key, with its rows' keys worked out once. */
struct clv_digest_key {
    uint64_t key;
    uint64_t row[CLV_TILE_ROWS];
};

void clv_digest_key_init(struct clv_digest_key *expanded, uint64_t key);

/* Arrays do not overlap, except that canonicalise's `got` may be its `canonical`. */
typedef void clv_convert_loop(const struct clv_convert *convert, const void *in, void *out,
                              size_t count);
typedef void clv_sample_loop(const struct clv_sampler *sampler, uint64_t first, uint32_t size,
                             void *out, size_t count);
typedef void clv_canonicalise_loop(const struct clv_canonical_rule *rule, uint32_t operand_size,
                                   const void *operand, uint32_t size, const void *got,
                                   void *canonical, size_t count);
typedef void clv_poison_loop(struct clv_poison poison, const void *answers, void *out,
                             size_t bytes);

/* If `results` equal the answers, poisons them in the same pass. Else leaves them as they were. */
typedef bool clv_repoison_loop(struct clv_poison poison, const void *answers, void *results,
                               size_t bytes);

/* `count` lanes of each operand give a result each, or one for each vector of any or all. */
typedef void clv_relate_loop(const struct clv_relation *relation, uint32_t width,
                             const void *const *operands, void *out, size_t count);

/* An operand that the call lacks is NULL. Nothing is promoted. */
typedef void clv_compute_loop(const struct clv_integer_call *call, const void *const *operands,
                              void *out, size_t count);

/* Copies floats, making each whose magnitude is at most `largest` a zero of its sign. */
typedef void clv_flush_loop(uint64_t largest, uint32_t size, const void *in, void *out,
                            size_t count);

/* Adds whole tiles to `digest`; `first_tile` says where they lie in the data. */
typedef void clv_digest_loop(const struct clv_digest_key *key, size_t first_tile, const void *tiles,
                             size_t tile_count, struct clv_digest *digest);

/* `first` says where the bytes lie among the results. Zeros fill out a last part of a word. */
typedef uint64_t clv_fingerprint_loop(uint64_t key, uint64_t first, const void *bytes, size_t size);

/* The largest of the errors, which is negative if all are. Also gives the bits in which some of
 * the operands differ. */
typedef float clv_peak_loop(const float *errors, uint32_t size, const void *operands, size_t count,
                            uint64_t *varying);

/* Bit n is set if some byte is n, which must be below 32. */
typedef uint32_t clv_present_loop(const uint8_t *bytes, size_t count);

/* How many of the values equal `value` in the bits of `mask`. */
typedef size_t clv_occurrences_loop(uint64_t value, uint64_t mask, uint32_t size,
                                    const void *values, size_t count);

/* clang-format off */
#define CLV_EACH_LOOP(X, isa) \
    X(convert, isa) X(relate, isa) X(sample, isa) X(canonicalise, isa) X(poison, isa) X(flush, isa) \
    X(repoison, isa) X(digest, isa) X(peak, isa) X(present, isa) X(occurrences, isa) X(compute, isa) \
    X(fingerprint, isa)
/* clang-format on */

#define CLV_LOOP_FIELD(name, isa) clv_##name##_loop *name;
#define CLV_LOOP_ENTRY(name, isa) .name = clv_##name##_loop_##isa,
#define CLV_DECLARE_LOOP(name, isa) clv_##name##_loop clv_##name##_loop_##isa;

struct clv_loops {
    const char *instruction_set;
    CLV_EACH_LOOP(CLV_LOOP_FIELD, any)
};

CLV_EACH_LOOP(CLV_DECLARE_LOOP, baseline)
CLV_EACH_LOOP(CLV_DECLARE_LOOP, avx2)
CLV_EACH_LOOP(CLV_DECLARE_LOOP, avx512)

enum clv_instruction_set { CLV_BASELINE, CLV_AVX2, CLV_AVX512, CLV_INSTRUCTION_SET_COUNT };

/* NULL if this processor or this build lacks it. */
const struct clv_loops *clv_loops_for(enum clv_instruction_set set);
const struct clv_loops *clv_fastest_loops(void);

/* By each operand that the rule looks at, which must be one or two. */
void clv_canonicalise_results(const struct clv_loops *loops, const struct clv_canonical_rule *rule,
                              uint32_t operand_size, const void *const *operands, uint32_t size,
                              const void *got, void *canonical, size_t count);

#endif
