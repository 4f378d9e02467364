#include "baseline/surprise.h"

#include <string.h>

/* A skip that the command line caused says nothing about the driver. */
static bool was_asked_for(const json_t *skip, const clv_options *options)
{
    bool has_one_thread = options->threads == 1 || options->driver_threads == 1;
    bool is_opencl_c_1 = options->language && options->language < 200;
    const struct {
        const char *words; /* in the reason for the skip */
        bool applies;
    } causes[] = {
        { "was left out", true },
        { "the cap on samples", true },
        { "only one thread", has_one_thread },
        { "no scalar vloada_half", true },
        { "any and all of a scalar", true },
        { "the chosen language is older", true },
        { "generic address space", is_opencl_c_1 },
        { "before OpenCL C 2.0", is_opencl_c_1 },
    };

    for (size_t i = 0; i < COUNT_OF(causes); i++)
        if (causes[i].applies && strstr(text_at(skip, "message"), causes[i].words))
            return true;
    return false;
}

uint32_t widths_not_tried(const json_t *record, const clv_options *options)
{
    if (json_is_true(json_object_get(record, "lower_bound")) || options->flags & CLV_BUILD_ONLY)
        return ALL_WIDTHS | CLV_WIDTH(0) | ANY_WIDTH;
    return options->widths ? ALL_WIDTHS & ~options->widths : 0;
}

static void describe(FILE *out, const char *opening, size_t rule, uint32_t widths)
{
    fprintf(out, "%s %s", ftell(out) ? ", and" : opening,
            rule == ANY_RULE ? "any rule" : clv_rule_name(rule - 1));
    if (widths & ALL_WIDTHS) {
        fputs(" at width ", out);
        write_widths(out, widths & ALL_WIDTHS, ", ");
    }
}

static bool has_new_breach(FILE *reason, const struct claim *seen, const struct claim *claim)
{
    for (size_t rule = 0; rule < RULE_SLOTS; rule++) {
        uint32_t known = claim->widths[rule] | claim->widths[ANY_RULE];

        if (!(known & ANY_WIDTH) && seen->widths[rule] & ~known)
            describe(reason, "it breaks", rule, seen->widths[rule] & ~known);
    }
    return ftell(reason) > 0;
}

/* A line that is wider than the fault could hide that fault's return. */
static bool has_mended_breach(FILE *reason, const json_t *record, const struct claim *claim,
                              const clv_options *options)
{
    struct claim seen = claim_of(record, true);

    for (size_t rule = 1; rule < RULE_SLOTS; rule++)
        seen.widths[ANY_RULE] |= seen.widths[rule];
    for (size_t rule = 0; rule < RULE_SLOTS; rule++) {
        uint32_t shown = seen.widths[rule] | (seen.widths[rule] ? ANY_WIDTH : 0);
        uint32_t mended = claim->widths[rule] & ~shown & ~widths_not_tried(record, options);

        if (mended)
            describe(reason, "it no longer breaks", rule, mended);
    }
    return ftell(reason) > 0;
}

static enum expectation compare(FILE *reason, const json_t *record, const struct claim *claim,
                                const clv_options *options)
{
    struct claim seen = claim_of(record, false);
    bool only_built = options->flags & CLV_BUILD_ONLY && claim->status != STATUS_SKIP;

    if (seen.status == STATUS_SKIP) {
        if (claim->status == STATUS_SKIP || was_asked_for(record, options))
            return EXPECTATION_MET;
        fputs("it was skipped", reason);
        return EXPECTATION_UNEXPECTED_SKIP;
    }
    if (claim->status == STATUS_FAIL && seen.status <= STATUS_FAIL)
        return has_new_breach(reason, &seen, claim)                ? EXPECTATION_NEW_FAILURE
               : has_mended_breach(reason, record, claim, options) ? EXPECTATION_UNEXPECTED_PASS
                                                                   : EXPECTATION_MET;
    if (seen.status == STATUS_PASS) {
        if (claim->status <= STATUS_PASS || claim->status == STATUS_FLAKE || only_built)
            return EXPECTATION_MET;
        fputs("it ran and did not fail", reason);
        return EXPECTATION_UNEXPECTED_PASS;
    }
    if (seen.status == claim->status)
        return EXPECTATION_MET;
    if (seen.status != STATUS_FAIL || !has_new_breach(reason, &seen, claim))
        fputs(seen.status == STATUS_CRASH ? "it crashed" : "it timed out", reason);
    return EXPECTATION_NEW_FAILURE;
}

struct surprise surprise_of(const json_t *record, const struct claim *claim,
                            const clv_options *options)
{
    struct string reason;
    enum expectation kind = compare(string_open(&reason), record, claim, options);

    if (claim->status) {
        fprintf(reason.file, "; line %u of the baseline has ", claim->line);
        claim_write(reason.file, claim);
    } else {
        fputs("; the baseline does not list it", reason.file);
    }
    return (struct surprise){ kind, string_close(&reason) };
}
