#include "families/custom/answers.h"

#include <string.h>

static void clear(const clv_reference_block *block, uint32_t result_size)
{
    memset(block->undefined, 0, block->count);
    if (block->results) {
        memset(block->results, 0, block->count * result_size);
        return;
    }
    memset(block->high, 0, block->count * sizeof *block->high);
    memset(block->low, 0, block->count * sizeof *block->low);
    memset(block->scale, 0, block->count * sizeof *block->scale);
}

void clv_custom_ask(const struct clv_custom_case *subject, const void *const *operands,
                    size_t count, struct clv_answers *answers)
{
    const clv_custom *custom = subject->custom;
    atomic_bool *gave_up = (atomic_bool *)&subject->gave_up;
    clv_reference_block block = { .size = sizeof block,
                                  .count = (uint32_t)count,
                                  .undefined = answers->undefined };

    for (size_t k = 0; k < subject->sweep.operand_count; k++)
        block.operands[k] = operands[k];
    if (clv_is_exact(custom)) {
        block.results = answers->results;
    } else {
        block.high = answers->high;
        block.low = answers->low;
        block.scale = answers->scale;
    }
    clear(&block, subject->output->size);
    if (!atomic_load(gave_up) && !custom->reference(custom->user, &block))
        return;
    atomic_store(gave_up, true);
    clv_connection_stop(subject->connection);
    memset(answers->undefined, 1, count);
}
