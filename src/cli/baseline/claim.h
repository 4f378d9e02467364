/* What one case does: as a baseline has it, or as a run saw it. */
#ifndef CLI_BASELINE_CLAIM_H
#define CLI_BASELINE_CLAIM_H

#include "json.h"
#include "values.h"

enum status {
    STATUS_NONE, /* not listed, or not checked */
    STATUS_PASS,
    STATUS_FAIL,
    STATUS_CRASH,
    STATUS_TIMEOUT,
    STATUS_SKIP,
    STATUS_FLAKE
};

/* Rules are numbered from 1, in the library's order. */
enum { ANY_RULE = 0, RULE_SLOTS = 64 };

/* Beside the CLV_WIDTH() bits, where width 0 is a fault of no single width. */
enum { ANY_WIDTH = 1 << 30 };

enum { MOST_EXTENTS = 8 };

struct claim {
    enum status status;
    bool may_crash; /* or fail */
    uint32_t line;
    uint32_t widths[RULE_SLOTS]; /* of a failure, by rule */
    json_t *extents;             /* NULL, or a list; see extent.h */
};

void claim_free(struct claim *claim);
bool claim_covers(const struct claim *claim, size_t rule, uint32_t width);

/* deqp-runner's word for a failure that may be a crash. */
#define FAIL_OR_CRASH "ExpectedFail"

/* Any of deqp-runner's words, in any letter case. */
bool read_status(const char *text, enum status *status);
const char *status_name(enum status status);

const char *status_word(const struct claim *claim);

/* The CLV_WIDTH() bit that a word stands for, or 0. */
uint32_t width_bit(const char *word, size_t length);

/* 0 if there is no such rule. */
size_t rule_number(const char *text, size_t length);

/* From a case's record. Waived breaches count if `with_waived`. */
struct claim claim_of(const json_t *record, bool with_waived);

/* "Fail,sat-nan,1 2" */
void claim_write(FILE *out, const struct claim *claim);

/* The same with its extents, for free(). */
char *claim_text(const struct claim *claim);

#endif
