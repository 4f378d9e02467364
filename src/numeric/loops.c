#include "numeric/loops.h"

#define LOOP_TABLE(isa)                                                                            \
    {                                                                                              \
        .instruction_set = #isa, CLV_EACH_LOOP(CLV_LOOP_ENTRY, isa)                                \
    }

const struct clv_loops *clv_loops_for(enum clv_instruction_set set)
{
    static const struct clv_loops baseline = LOOP_TABLE(baseline);
#ifdef CLV_HAVE_X86_LOOPS
    static const struct clv_loops avx2 = LOOP_TABLE(avx2);
    static const struct clv_loops avx512 = LOOP_TABLE(avx512);

    if (set == CLV_AVX2 && __builtin_cpu_supports("avx2"))
        return &avx2;
    if (set == CLV_AVX512 && __builtin_cpu_supports("avx512f") &&
        __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512cd"))
        return &avx512;
#endif
    return set == CLV_BASELINE ? &baseline : NULL;
}

const struct clv_loops *clv_fastest_loops(void)
{
    const struct clv_loops *loops = clv_loops_for(CLV_AVX512);

    if (!loops)
        loops = clv_loops_for(CLV_AVX2);
    return loops ? loops : clv_loops_for(CLV_BASELINE);
}

void clv_digest_key_init(struct clv_digest_key *expanded, uint64_t key)
{
    expanded->key = key;
    for (uint32_t row = 0; row < CLV_TILE_ROWS; row++)
        expanded->row[row] = clv_row_key(key, row);
}

void clv_canonicalise_results(const struct clv_loops *loops, const struct clv_canonical_rule *rule,
                              uint32_t operand_size, const void *const *operands, uint32_t size,
                              const void *got, void *canonical, size_t count)
{
    for (size_t k = 0; k < rule->operands; k++)
        loops->canonicalise(rule, operand_size, operands[k], size, k ? canonical : got, canonical,
                            count);
}
