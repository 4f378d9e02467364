#include "engine/summary.h"

#include "numeric/text.h"

#include <clverify/result.h>

#include <inttypes.h>
#include <string.h>

static void write_values(struct clv_text *text, const char *lead, const uint32_t *types,
                         const uint64_t *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const struct clv_type_info *type = clv_type_info(types[i]);
        char number[CLV_VALUE_TEXT_SIZE];

        clv_write_decimal(number, type, values[i]);
        clv_text_add(text, "%s0x%0*" PRIx64 " (%s)", i ? ", " : lead, 2 * (int)type->size,
                     values[i], number);
    }
}

static void write_mismatch(struct clv_text *text, const clv_mismatch *mismatch)
{
    size_t length = strlen(mismatch->detail);

    clv_text_add(text, "\n  %s:%s%s", mismatch->rule, *mismatch->call ? " " : "", mismatch->call);
    if (mismatch->width)
        clv_text_add(text, " [width %u, %s]", mismatch->width, mismatch->variant);
    write_values(text, " of ", mismatch->operand_types, mismatch->input, mismatch->operand_count);
    write_values(text, " gave ", mismatch->output_types, mismatch->got, mismatch->output_count);
    for (size_t i = 0; i < mismatch->expected_count; i++)
        write_values(text, i ? " or " : ", not ", mismatch->output_types, mismatch->expected[i],
                     mismatch->output_count);
    while (length && mismatch->detail[length - 1] == '\n')
        length--;
    if (length)
        clv_text_add(text, "%s%.*s", mismatch->output_count ? "; " : " ", (int)length,
                     mismatch->detail);
}

void clv_summarise(const struct clv_result *result, struct clv_text *text)
{
    uint64_t mismatches = result->tally.count;
    const clv_mismatch *mismatch;
    const char *last_rule = "";

    clv_text_add(text, "%s: %s", result->name, clv_verdict_name(result->verdict));
    if (result->input_count)
        clv_text_add(text, ", %s%" PRIu64 " input%s", result->exhaustive ? "exhaustive, " : "",
                     result->input_count, result->input_count == 1 ? "" : "s");
    if (mismatches)
        clv_text_add(text, ", %s%" PRIu64 " mismatch%s", result->cut_short ? "at least " : "",
                     mismatches, mismatches == 1 ? "" : "es");
    if (*result->message)
        clv_text_add(text, "; %s", result->message);
    for (size_t i = 0; (mismatch = clv_kept_mismatch(result, i)); i++) {
        if (strcmp(mismatch->rule, last_rule) != 0)
            write_mismatch(text, mismatch);
        last_rule = mismatch->rule;
    }
}
