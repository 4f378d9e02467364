/* Cases and runs in words, as the screen and several reports have them. */
#ifndef CLV_REPORT_TEXT_H
#define CLV_REPORT_TEXT_H

#include "results/header.h"
#include "results/merged.h"

/* Without `verbose`, shows one mismatch for each rule. */
void clv_show_case(struct clv_text *out, const json_t *record, bool verbose);

/* What shows a fault: the record's mismatches, or how its driver was lost. */
void clv_show_evidence(struct clv_text *out, const json_t *record);

/* The one of `timings` that has the width of `like`, or NULL. */
const json_t *clv_timing_at_width(const json_t *timings, const json_t *like);

/* The case's best time for an element at the width of the timing `like`, or 0. */
double clv_best_ns_at_width(const json_t *record, const json_t *like);

/* Gives the text to the library's caller, or frees it if memory was short. */
clv_status clv_hand_over(char **out, struct clv_text *text);

/* With commas between the thousands. */
void clv_show_count(struct clv_text *out, uint64_t count);

/* "contended", "no contention seen" or "". */
const char *clv_contention_words(const json_t *record);

/* Writes the number that the hex `bits` stand for. False if the type is unknown. */
bool clv_value_in_words(char number[CLV_VALUE_TEXT_SIZE], const json_t *type_name,
                        const json_t *bits);

/* The part of a case's name before the dot. */
struct clv_text clv_family_of(const char *name);

/* The rules that were broken and not waived, with spaces between. */
struct clv_text clv_broken_rules(const json_t *record);

/* Why a case did not simply pass, in a sentence. */
struct clv_text clv_case_reason(const json_t *record);

/* The case as `clverify run` shows it. */
struct clv_text clv_case_text(const json_t *record);

/* The names of the run's devices. */
struct clv_text clv_device_names(struct clv_merged *run);

/* The run's patterns and flags, as shell words. */
struct clv_text clv_run_arguments(struct clv_merged *run);

/* The first command that replays the case, or "". Owned by the record. */
const char *clv_first_replay(const json_t *record);

#endif
