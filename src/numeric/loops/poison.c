#include "numeric/loops/loop.h"

#include <string.h>

void LOOP(poison)(struct clv_poison poison, const void *restrict answers, void *restrict out,
                  size_t bytes)
{
    const uint64_t *answer_words = answers;
    uint64_t *out_words = out;
    size_t words = bytes / 8;
    uint64_t last = 0;

    for (size_t i = 0; i < words; i++)
        out_words[i] = clv_poison_word(poison, answer_words[i]);
    if (bytes % 8) {
        memcpy(&last, answer_words + words, bytes % 8);
        last = clv_poison_word(poison, last);
        memcpy(out_words + words, &last, bytes % 8);
    }
}

bool LOOP(repoison)(struct clv_poison poison, const void *restrict answers, void *restrict results,
                    size_t bytes)
{
    enum { STEP = 32 }; /* words, which fit in registers */
    const uint64_t *answer_words = answers;
    uint64_t *result_words = results;
    size_t done = 0;

    for (; (done + STEP) * 8 <= bytes; done += STEP) {
        uint64_t difference = 0;

        for (size_t i = 0; i < STEP; i++)
            difference |= answer_words[done + i] ^ result_words[done + i];
        if (difference)
            break;
        for (size_t i = 0; i < STEP; i++)
            result_words[done + i] = clv_poison_word(poison, answer_words[done + i]);
    }
    if (memcmp(answer_words + done, result_words + done, bytes - 8 * done) != 0) {
        memcpy(results, answers, 8 * done);
        return false;
    }
    LOOP(poison)(poison, answer_words + done, result_words + done, bytes - 8 * done);
    return true;
}
