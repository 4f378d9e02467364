#include "baseline/claim.h"

#include "baseline/extent_words.h"
#include "results/standing.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* The first word for a status is the one that is written. */
static const struct {
    const char *word;
    enum status status;
} words[] = {
    { "Pass", STATUS_PASS },
    { "Fail", STATUS_FAIL },
    { "Crash", STATUS_CRASH },
    { "Timeout", STATUS_TIMEOUT },
    { "Skip", STATUS_SKIP },
    { "Flake", STATUS_FLAKE },
    { "KnownFlake", STATUS_FLAKE },
    { FAIL_OR_CRASH, STATUS_FAIL },
    { "Missing", STATUS_CRASH },
    { "Warn", STATUS_PASS },
    { "UnexpectedPass", STATUS_PASS },
    { "UnexpectedImprovement(Pass)", STATUS_PASS },
    { "UnexpectedImprovement(Warn)", STATUS_PASS },
    { "UnexpectedImprovement(Fail)", STATUS_FAIL },
    { "UnexpectedImprovement(Skip)", STATUS_SKIP },
};

bool read_status(const char *text, enum status *status)
{
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (!strcasecmp(text, words[i].word)) {
            *status = words[i].status;
            return true;
        }
    }
    return false;
}

const char *status_name(enum status status)
{
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (words[i].status == status)
            return words[i].word;
    return "";
}

const char *status_word(const struct claim *claim)
{
    return claim->may_crash ? FAIL_OR_CRASH : status_name(claim->status);
}

/* A column with empty cells is often saved as 16.0. */
uint32_t width_bit(const char *word, size_t length)
{
    size_t digits = strspn(word, "0123456789");
    bool is_whole = digits == length || (digits + 2 == length && !strncmp(word + digits, ".0", 2));
    unsigned long width = strtoul(word, NULL, 10);

    return digits && is_whole && width <= CLV_MAX_LANES
               ? CLV_WIDTH(width) & (ALL_WIDTHS | CLV_WIDTH(0))
               : 0;
}

void claim_free(struct claim *claim)
{
    json_decref(claim->extents);
    claim->extents = NULL;
}

bool claim_covers(const struct claim *claim, size_t rule, uint32_t width)
{
    uint32_t widths = claim->widths[rule] | claim->widths[ANY_RULE];

    return (widths & ANY_WIDTH ? ALL_WIDTHS | CLV_WIDTH(0) : widths) & CLV_WIDTH(width);
}

size_t rule_number(const char *text, size_t length)
{
    for (size_t rule = 1; rule < RULE_SLOTS && clv_rule_name(rule - 1); rule++)
        if (strlen(clv_rule_name(rule - 1)) == length &&
            !strncasecmp(text, clv_rule_name(rule - 1), length))
            return rule;
    return 0;
}

struct claim claim_of(const json_t *record, bool with_waived)
{
    static const enum status statuses[CLV_TIMEOUT + 1] = {
        [CLV_PASS] = STATUS_PASS, [CLV_UNJUDGED] = STATUS_PASS, [CLV_FAIL] = STATUS_FAIL,
        [CLV_SKIP] = STATUS_SKIP, [CLV_CRASH] = STATUS_CRASH,   [CLV_TIMEOUT] = STATUS_TIMEOUT,
    };
    const json_t *breaches = json_object_get(record, "breaches");
    struct claim claim = { .status = statuses[verdict_of(record)] };
    bool has_rule = false;

    for (size_t i = 0; i < json_array_size(breaches); i++) {
        const json_t *breach = json_array_get(breaches, i);
        const char *rule = text_at(breach, "rule");
        uint64_t width = count_at(breach, "width");

        if (!count_at(breach, "count") && !(with_waived && count_at(breach, "waived")))
            continue;
        claim.widths[rule_number(rule, strlen(rule))] |=
            CLV_WIDTH(width <= CLV_MAX_LANES ? width : 0);
        has_rule = true;
    }
    if (claim.status == STATUS_FAIL && !has_rule)
        claim.widths[ANY_RULE] = ANY_WIDTH;
    return claim;
}

void claim_write(FILE *out, const struct claim *claim)
{
    const char *separator = ",";

    fputs(status_word(claim), out);
    if (claim->status != STATUS_FAIL || claim->widths[ANY_RULE] & ANY_WIDTH)
        return;
    for (size_t rule = 0; rule < RULE_SLOTS; rule++) {
        uint32_t widths = claim->widths[rule];

        if (!widths)
            continue;
        fprintf(out, "%s%s", separator, rule == ANY_RULE ? "*" : clv_rule_name(rule - 1));
        separator = widths & ANY_WIDTH ? ",," : ",";
        if (!(widths & ANY_WIDTH)) {
            fputc(',', out);
            write_widths(out, widths, " ");
        }
    }
}

char *claim_text(const struct claim *claim)
{
    char *extents = extent_words(claim);
    struct string text;

    claim_write(string_open(&text), claim);
    fprintf(text.file, "%s%s", *extents ? " " : "", extents);
    free(extents);
    return string_close(&text);
}
