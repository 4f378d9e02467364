#include "results/replay.h"

#include "flags.h"
#include "values.h"

#include <inttypes.h>
#include <string.h>

void write_word(FILE *out, const char *word)
{
    static const char harmless[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.,:/=+";

    if (*word && !word[strspn(word, harmless)]) {
        fprintf(out, " %s", word);
        return;
    }
    fputs(*word ? " " : " ''", out);
    while (*word) {
        size_t length = strcspn(word, "'");

        if (length)
            fprintf(out, "'%.*s'", (int)length, word);
        else
            fputs("\\'", out);
        word += length ? length : 1;
    }
}

static void write_flags(FILE *out, const struct request *request, enum flag_reach least)
{
    for (size_t i = 0; i < request->given_count; i++) {
        const struct given_flag *given = &request->given[i];

        if (given->flag->reach < least)
            continue;
        fprintf(out, " --%s", given->flag->name);
        if (given->value)
            write_word(out, given->value);
    }
    if (request->device_index)
        fprintf(out, " --device %s", request->device_index);
}

static void write_input(FILE *out, const clv_mismatch *mismatch)
{
    uint32_t way;

    if (read_choice(mismatch->variant, transfer_names, &way))
        fprintf(out, " --transfer %s", mismatch->variant);
    if (!strcmp(mismatch->variant, "device-fill"))
        fputs(" --fill device", out);
    fputs(" --input ", out);
    for (uint32_t k = 0; k < mismatch->operand_count; k++)
        for (uint32_t lane = 0; lane < mismatch->width; lane++)
            fprintf(out, "%s0x%0*" PRIx64,
                    lane ? ":"
                    : k  ? ","
                         : "",
                    2 * (int)clv_type_size(mismatch->operand_types[k]), mismatch->vector[k][lane]);
}

char *replay_command(const struct request *request, const char *case_name,
                     const clv_mismatch *mismatch)
{
    bool needs_company = mismatch && !strcmp(mismatch->rule, "batch-only");
    bool by_input = mismatch && mismatch->is_replayable;
    uint32_t widths = mismatch && mismatch->width && !needs_company ? CLV_WIDTH(mismatch->width)
                                                                    : request->options.widths;

    struct string command;
    FILE *out = string_open(&command);

    fputs("clverify run", out);
    for (size_t i = 0; needs_company && i < request->pattern_count; i++)
        write_word(out, request->patterns[i]);
    if (!needs_company)
        write_word(out, case_name);
    write_flags(out, request,
                needs_company ? REACH_COMPANY
                : by_input    ? REACH_KERNELS
                              : REACH_INPUTS);
    if (!by_input && request->options.seed)
        fprintf(out, " --seed %" PRIu64, request->options.seed);
    fputs(widths ? " --widths " : "", out);
    write_widths(out, widths, ",");
    if (by_input)
        write_input(out, mismatch);
    return string_close(&command);
}

char *company_replay_command(const struct request *request)
{
    return replay_command(request, "", &(clv_mismatch){ .rule = "batch-only" });
}

static void write_option(FILE *out, const char *name, const json_t *value)
{
    for (size_t i = 0; i < json_array_size(value); i++)
        write_option(out, name, json_array_get(value, i));
    if (json_is_true(value) || (json_is_string(value) && strcmp(text_of(value), "auto") != 0)) {
        fprintf(out, " --%s", name);
        if (json_is_string(value))
            write_word(out, text_of(value));
    }
}

static bool is_left_out(const char *flag, bool whole)
{
    static const char *const always[] = { "results", "resume", "seed", NULL };
    static const char *const about_output[] = { "label", "shard", "write-baseline", NULL };
    uint32_t place;

    return read_choice(flag, always, &place) || (!whole && read_choice(flag, about_output, &place));
}

void write_arguments(FILE *out, const json_t *header, bool whole)
{
    const json_t *patterns = json_object_get(header, "patterns");
    const json_t *options = json_object_get(header, "options");

    for (size_t i = 0; i < json_array_size(patterns); i++)
        write_word(out, text_of(json_array_get(patterns, i)));
    for (const struct flag *flag = flags; flag->name; flag++)
        if (!is_left_out(flag->name, whole))
            write_option(out, flag->name, json_object_get(options, flag->name));
    write_option(out, "device", json_object_get(header, "device_index"));
    fprintf(out, " --seed %" PRIu64, count_at(header, "seed"));
}
