/* The digest path's own kernels. The portable headers come before this text, with OPERAND and
 * RESULT defined as unsigned types of the right sizes, and CANONICALISE as the function that suits
 * them. kernel_name.h tells how each kernel's name ends. */

#define RESULTS_PER_WORD (8 / sizeof(RESULT))

/* A work-item makes one lane of several uses in a row, which are mostly of one sample group. */
__kernel void clv_generate_CLV_PROGRAM_TAG_(__global ulong *values, struct clv_sampler sampler,
                                            ulong first, uint offset, uint count)
{
    uint lane = get_global_id(0) % CLV_SAMPLE_GROUP;
    uint i = (get_global_id(0) - lane) * CLV_USES_AT_ONCE + lane;
    struct clv_sample sample = { 0, 0 };

    for (uint use = 0; use < CLV_USES_AT_ONCE && i < count; use++, i += CLV_SAMPLE_GROUP) {
        ulong value = clv_sample_next(sampler, first + i, &sample, !use);

        if (sampler.bits == 8)
            ((__global uchar *)values)[offset + i] = (uchar)value;
        else if (sampler.bits == 16)
            ((__global ushort *)values)[offset + i] = (ushort)value;
        else if (sampler.bits == 32)
            ((__global uint *)values)[offset + i] = (uint)value;
        else
            values[offset + i] = value;
    }
}

__kernel void clv_fill_CLV_PROGRAM_TAG_(__global ulong *words, ulong pattern, uint count)
{
    for (uint i = get_global_id(0); i < count; i += get_global_size(0))
        words[i] = pattern;
}

ulong clv_canonicalise_word(struct clv_canonical_rule rule, __global const OPERAND *operand,
                            uint word_index, ulong word)
{
    ulong canonical = 0;

#pragma unroll
    for (uint i = 0; i < RESULTS_PER_WORD; i++) {
        uint shift = i * 8 * sizeof(RESULT);

        canonical |= (ulong)CANONICALISE(rule, operand[word_index * RESULTS_PER_WORD + i],
                                         (RESULT)(word >> shift))
                     << shift;
    }
    return canonical;
}

/* A work-item digests one column of one tile. On the way it can poison the next width's output,
 * since these results tell which poison cannot be an answer there. Columns add to separate totals,
 * so that the atomics seldom collide. */
__kernel void clv_digest_CLV_PROGRAM_TAG_(__global const ulong *restrict words,
                                          __global const OPERAND *restrict x,
                                          __global const OPERAND *restrict y,
                                          __global ulong *restrict next, __global uint *totals,
                                          struct clv_digest_job job, struct clv_canonical_rule rule)
{
    uint column = get_global_id(0);
    uint first = column / CLV_TILE_COLUMNS * CLV_TILE_WORDS + column % CLV_TILE_COLUMNS;
    uint end = (uint)job.columns * CLV_TILE_ROWS;
    ulong plain = 0, low = 0, high = 0, fingerprint = 0;
    struct clv_digest digest;

    if (column >= job.columns)
        return;
    for (uint row = 0; row < CLV_TILE_ROWS; row += CLV_ROWS_AT_ONCE) {
        ulong word[CLV_ROWS_AT_ONCE];
        uint at = first + row * CLV_TILE_COLUMNS;

        /* Each step for several rows at once, to keep many loads in flight. */
#pragma unroll
        for (uint r = 0; r < CLV_ROWS_AT_ONCE; r++)
            word[r] = words[at + r * CLV_TILE_COLUMNS];
        if (job.poisons_next) {
#pragma unroll
            for (uint r = 0; r < CLV_ROWS_AT_ONCE; r++)
                next[at + r * CLV_TILE_COLUMNS] = clv_poison_word(job.next_poison, word[r]);
        }
        if (job.fingerprint_words) {
#pragma unroll
            for (uint r = 0; r < CLV_ROWS_AT_ONCE; r++) {
                uint place = at + r * CLV_TILE_COLUMNS;
                ulong own = clv_word_fingerprint(job.fingerprint_key, 8 * (ulong)place, word[r]);

                fingerprint =
                    clv_join_fingerprints(fingerprint, place < job.fingerprint_words ? own : 0);
            }
        }
        for (uint k = 0; k < rule.operands; k++) {
#pragma unroll
            for (uint r = 0; r < CLV_ROWS_AT_ONCE; r++)
                word[r] =
                    clv_canonicalise_word(rule, k ? y : x, at + r * CLV_TILE_COLUMNS, word[r]);
        }
#pragma unroll
        for (uint r = 0; r < CLV_ROWS_AT_ONCE; r++) {
            ulong key = clv_row_key(job.key, row + r);

            plain += word[r];
            low += (uint)word[r] * key;
            high += (word[r] >> 32) * key;
        }
    }
    if (column < job.guard_words) {
        if (words[end + column] != job.guard)
            plain++;
        if (job.poisons_next)
            next[end + column] = job.next_poison.pattern;
    }
    digest = clv_column_digest(job.key, column, plain, low, high);
    totals += column % CLV_TOTAL_SPREAD;
    for (uint part = 0; job.fingerprint_words && part < 2; part++)
        atomic_add(totals + job.fingerprint_total * CLV_TOTAL_WORDS + part * CLV_TOTAL_SPREAD,
                   (uint)(fingerprint >> 32 * part));
    totals += job.total * CLV_TOTAL_WORDS;
    for (uint part = 0; part < CLV_DIGEST_PARTS; part++)
        atomic_add(totals + part * CLV_TOTAL_SPREAD,
                   digest.part[part] + (column ? 0 : clv_salt(job.key, job.total, part)));
}
