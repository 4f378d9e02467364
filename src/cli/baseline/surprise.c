#include "baseline/surprise.h"

#include "baseline/extent.h"

#include <stdlib.h>
#include <string.h>

/* Of a fault that has no extent, any input and any race may be the one that shows it. */
static bool could_show_anything(const json_t *record, const struct conditions *run)
{
    return !run->has_fewer_inputs && !run->has_caps && !run->builds_only &&
           !json_is_false(json_object_get(record, "contended"));
}

uint32_t widths_that_show(const struct claim *claim, size_t rule, const json_t *record,
                          const struct conditions *run)
{
    const char *name = rule != ANY_RULE && claim->widths[rule] ? clv_rule_name(rule - 1) : "";
    bool is_sure = could_show_anything(record, run) ||
                   (!strcmp(name, "build") && !run->has_given_inputs && !run->builds_only);
    uint32_t widths = 0;
    char key[EXTENT_KEY_SIZE];

    if (json_is_true(json_object_get(record, "lower_bound")) || run->builds_only)
        return 0;
    /* "At any width" may mean only those that were left out. */
    is_sure &= !(claim->widths[rule] & ANY_WIDTH && run->untried_widths);
    for (uint32_t width = 0; width <= CLV_MAX_LANES; width++) {
        const json_t *extent = extent_with(claim->extents, extent_key(key, name, width));

        if (extent ? extent_is_reached(extent, key, record, run) : is_sure)
            widths |= CLV_WIDTH(width) & (ALL_WIDTHS | CLV_WIDTH(0)) & ~run->untried_widths;
    }
    return widths;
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
                              const struct conditions *run)
{
    struct claim seen = claim_of(record, true);

    for (size_t rule = 1; rule < RULE_SLOTS; rule++)
        seen.widths[ANY_RULE] |= seen.widths[rule];
    for (size_t rule = 0; rule < RULE_SLOTS; rule++) {
        uint32_t shown = seen.widths[rule] | (seen.widths[rule] ? ANY_WIDTH : 0);
        uint32_t due = claim->widths[rule] ? widths_that_show(claim, rule, record, run) : 0;
        uint32_t mended = claim->widths[rule] & ~shown & (due & ALL_WIDTHS ? due | ANY_WIDTH : due);

        if (mended)
            describe(reason, "it no longer breaks", rule, mended);
    }
    return ftell(reason) > 0;
}

static enum expectation compare_failure(FILE *reason, char **caveat, const json_t *record,
                                        const struct claim *claim, const struct conditions *run)
{
    struct claim seen = claim_of(record, false);
    struct growth growth = growth_of(record, run, claim->extents);
    bool is_worse = has_new_breach(reason, &seen, claim) || json_array_size(growth.clauses);

    for (size_t i = 0; i < json_array_size(growth.clauses); i++)
        fprintf(reason, "%s%s", ftell(reason) ? "; " : "",
                text_of(json_array_get(growth.clauses, i)));
    *caveat = *growth.caveat ? need(strdup(growth.caveat)) : NULL;
    growth_free(&growth);
    return is_worse                                        ? EXPECTATION_NEW_FAILURE
           : has_mended_breach(reason, record, claim, run) ? EXPECTATION_UNEXPECTED_PASS
                                                           : EXPECTATION_MET;
}

static bool could_be_lost_elsewhere(const struct claim *claim, const struct conditions *run)
{
    return claim->status != STATUS_SKIP &&
           (run->has_fewer_inputs || run->has_caps || run->builds_only || run->untried_widths);
}

static enum expectation compare(FILE *reason, char **caveat, const json_t *record,
                                const struct claim *claim, const struct conditions *run)
{
    struct claim seen = claim_of(record, false);

    if (seen.status == STATUS_SKIP) {
        if (claim->status == STATUS_SKIP || !is_skipped_by_device(record))
            return EXPECTATION_MET;
        fputs("it was skipped", reason);
        return EXPECTATION_UNEXPECTED_SKIP;
    }
    if (claim->status == STATUS_FAIL && seen.status <= STATUS_FAIL)
        return compare_failure(reason, caveat, record, claim, run);
    if (seen.status == STATUS_PASS) {
        if (claim->status <= STATUS_PASS || claim->status == STATUS_FLAKE ||
            could_be_lost_elsewhere(claim, run))
            return EXPECTATION_MET;
        fputs("it ran and did not fail", reason);
        return EXPECTATION_UNEXPECTED_PASS;
    }
    if (seen.status == claim->status || (seen.status == STATUS_CRASH && claim->may_crash))
        return EXPECTATION_MET;
    if (seen.status != STATUS_FAIL || !has_new_breach(reason, &seen, claim))
        fputs(seen.status == STATUS_CRASH ? "it crashed" : "it timed out", reason);
    return EXPECTATION_NEW_FAILURE;
}

struct surprise surprise_of(const json_t *record, const struct claim *claim,
                            const struct conditions *run)
{
    struct surprise surprise = { 0 };
    struct string reason;

    surprise.kind = compare(string_open(&reason), &surprise.caveat, record, claim, run);
    if (claim->status) {
        fprintf(reason.file, "; line %u of the baseline has ", claim->line);
        claim_write(reason.file, claim);
    } else {
        fputs("; the baseline does not list it", reason.file);
    }
    surprise.reason = string_close(&reason);
    return surprise;
}
