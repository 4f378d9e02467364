/* What one case does: as a baseline has it, or as a run saw it. */
#ifndef CLV_RESULTS_BASELINE_ENTRY_H
#define CLV_RESULTS_BASELINE_ENTRY_H

#include "results/status.h"

enum clv_baseline_status {
    CLV_ENTRY_NONE, /* not listed, or not checked */
    CLV_ENTRY_PASS,
    CLV_ENTRY_FAIL,
    CLV_ENTRY_CRASH,
    CLV_ENTRY_TIMEOUT,
    CLV_ENTRY_SKIP,
    CLV_ENTRY_FLAKE
};

/* Rules are numbered from 1, in the library's order. */
enum { CLV_ANY_RULE = 0, CLV_RULE_SLOTS = 64 };

/* Beside the CLV_WIDTH() bits, where width 0 is a fault of no single width. */
enum { CLV_ANY_WIDTH = 1 << 30 };

enum { CLV_MOST_EXTENTS = 8 };

struct clv_baseline_entry {
    enum clv_baseline_status status;
    bool may_crash; /* or fail */
    uint32_t line;
    uint32_t widths[CLV_RULE_SLOTS]; /* of a failure, by rule */
    json_t *extents;                 /* NULL, or a list; see extent.h */
};

void clv_entry_free(struct clv_baseline_entry *entry);

/* deqp-runner's word for a failure that may be a crash. */
#define CLV_FAIL_OR_CRASH "ExpectedFail"

/* Any of deqp-runner's words, in any letter case. */
bool clv_read_baseline_status(const char *text, enum clv_baseline_status *status);
const char *clv_baseline_status_name(enum clv_baseline_status status);

const char *clv_entry_status_word(const struct clv_baseline_entry *entry);

/* The CLV_WIDTH() bit that a word stands for, or 0. */
uint32_t clv_width_bit(const char *word, size_t length);

/* 0 if there is no such rule. */
size_t clv_rule_number(const char *text, size_t length);

/* From a case's record. Waived breaches count if `with_waived`. */
struct clv_baseline_entry clv_entry_of(const json_t *record, bool with_waived);

/* "Fail,sat-nan,1 2" */
void clv_entry_write(struct clv_text *out, const struct clv_baseline_entry *entry);

/* The same with its extents. */
struct clv_text clv_entry_text(const struct clv_baseline_entry *entry);

/* An entry's extents as words of a baseline's line: inputs=288/70336 release=1.1 ulp=0/66
 * ulp@3=1/70
 */

/* Takes a word that holds an equals sign. Gives NULL, or what is wrong with it. */
const char *clv_read_extent_word(struct clv_baseline_entry *entry, const char *word, size_t length);

/* Once the line's rules and widths are known: a count that names no width is for each of those. */
void clv_finish_extents(struct clv_baseline_entry *entry);

/* Leaves out the counts of rules and widths that the entry lacks. */
struct clv_text clv_extent_words(const struct clv_baseline_entry *entry);

#endif
