/* A case's result, from its first mismatch to its verdict. */
#ifndef CLV_ENGINE_RESULT_H
#define CLV_ENGINE_RESULT_H

#include "engine/pattern.h"
#include "engine/settings.h"
#include "engine/tally.h"

struct clv_result {
    char name[CLV_NAME_SIZE];
    clv_verdict verdict; /* 0 until it is concluded */
    clv_skip_cause skip_cause;
    char message[CLV_MESSAGE_SIZE];
    struct clv_text summary;
    uint64_t input_count;
    bool judged; /* some result was held to a rule */
    bool has_gross_error;
    bool exhaustive;
    bool cut_short;
    clv_contention contention;
    double seconds;
    struct clv_waived waived;
    struct clv_tally tally;
    struct clv_text *reproducers; /* one for each kept mismatch, or none */
    size_t reproducer_count;
    char **notes;
    size_t note_count;
    clv_timing timings[CLV_WIDTH_COUNT];
    size_t timing_count;
    clv_breach breaches[CLV_RULE_COUNT * (CLV_WIDTH_COUNT + 1)];
    size_t breach_count;
    clv_accuracy accuracy; /* its size is 0 if there is none */
    clv_binade *binades;
    size_t binade_count;
    clv_outcome *outcomes; /* their strings are static */
    size_t outcome_count;
};

/* NULL if memory is short. */
struct clv_result *clv_result_new(const char *name, const struct clv_settings *settings);
void clv_result_free(struct clv_result *result);

void clv_result_say(struct clv_result *result, const char *format, ...) CLV_PRINTF(2, 3);
clv_status clv_result_add_note(struct clv_result *result, const char *format, ...) CLV_PRINTF(2, 3);

/* A mismatch in which no value and no kernel is at fault. */
clv_status clv_result_add_breach(struct clv_result *result, enum clv_rule rule, const char *detail);

/* The kept mismatches, by rule, width and index; NULL past the end. */
const clv_mismatch *clv_kept_mismatch(const struct clv_result *result, size_t index);

/* Gives the verdict, now that running the case has ended with `status`. */
void clv_result_conclude(struct clv_result *result, clv_status status);

#endif
