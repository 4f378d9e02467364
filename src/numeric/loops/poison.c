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
