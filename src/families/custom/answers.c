#include "families/custom/answers.h"

#include <string.h>

clv_reference_block clv_custom_block(const clv_custom *custom, const void *const *operands,
                                     size_t count, struct clv_answers *answers)
{
    clv_reference_block block = { .size = sizeof block, .count = (uint32_t)count };

    for (size_t k = 0; k < clv_custom_operand_count(custom); k++)
        block.operands[k] = operands[k];
    block.undefined = memset(answers->undefined, 0, count);
    if (clv_is_exact(custom)) {
        block.results = memset(answers->results, 0, count * clv_type_size(custom->output_type));
    } else {
        block.high = memset(answers->high, 0, count * sizeof *block.high);
        block.low = memset(answers->low, 0, count * sizeof *block.low);
        block.scale = memset(answers->scale, 0, count * sizeof *block.scale);
    }
    return block;
}

void clv_custom_ask(const struct clv_custom_case *subject, const void *const *operands,
                    size_t count, size_t following, struct clv_answers *answers)
{
    const clv_custom *custom = subject->custom;
    atomic_bool *gave_up = (atomic_bool *)&subject->gave_up;
    struct clv_reference_request request = { clv_custom_block(custom, operands, count, answers),
                                             following };

    if (!atomic_load(gave_up) && !custom->reference(custom->user, &request.block))
        return;
    atomic_store(gave_up, true);
    clv_connection_stop(subject->connection);
    memset(answers->undefined, 1, count);
}
