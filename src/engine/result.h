/* A case's result, from its first mismatch to its verdict. */
#ifndef CLV_ENGINE_RESULT_H
#define CLV_ENGINE_RESULT_H

#include "base/memory.h"
#include "base/random.h"
#include "base/text.h"
#include "engine/tally.h"

struct clv_kept_mismatch {
    clv_mismatch mismatch;
    const char *reproducer; /* NULL if there is none */
};

/* A row makes a field, its key in a record, whether that is there when zero, and its accessor's
 * type and name. */
#define CLV_RESULT_NUMBERS(ROW)                                                                    \
    ROW(uint64_t, input_count, "inputs", true, uint64_t, input_count)                              \
    ROW(bool, exhaustive, "exhaustive", true, int, is_exhaustive)                                  \
    ROW(bool, has_gross_error, "gross_error", false, int, has_gross_error)                         \
    ROW(uint64_t, mismatch_count, "mismatch_count", true, uint64_t, mismatch_count)                \
    ROW(bool, cut_short, "lower_bound", false, int, count_is_lower_bound)                          \
    ROW(uint64_t, recalled_blocks, "recalled_blocks", false, uint64_t, recalled_blocks)            \
    ROW(double, seconds, "seconds", true, double, seconds)

/* Its strings and arrays are static, the tally's, the arena's or the record's. */
struct clv_result {
    const char *name;
    clv_verdict verdict; /* 0 until it is concluded */
    clv_skip_cause skip_cause;
    char message[CLV_MESSAGE_SIZE];
#define CLV_FIELD(type, name, ...) type name;
    CLV_RESULT_NUMBERS(CLV_FIELD)
#undef CLV_FIELD
    clv_contention contention;
    clv_bits bits;
    uint64_t fingerprint, inputs_hash; /* as in the heading of its digests */
    uint32_t level;
    const char **notes; /* on the heap */
    size_t note_count;
    clv_timing timings[CLV_WIDTH_COUNT];
    size_t timing_count;
    clv_accuracy accuracy; /* its size is 0 if there is none */
    clv_binade *binades;
    size_t binade_count;
    clv_outcome *outcomes;
    size_t outcome_count;

    /* While the case runs. */
    bool judged; /* some result was held to a rule */
    struct clv_case_rules rules;
    struct clv_tally tally;
    clv_mismatch error_site; /* where an OpenCL call would be failing now, for its reproducer */

    /* From the tally, once it is concluded. */
    uint64_t level_inputs[CLV_LOWER_LEVELS];
    struct clv_kept_mismatch *kept; /* by rule, width and index */
    size_t kept_count;
    clv_breach *breaches;
    size_t breach_count;

    const char *summary; /* NULL if memory was short */

    /* If it was read from JSON. That also holds what only a session knows, such as the replays. */
    struct json_t *record;
    void (*release_record)(struct json_t *record);
    bool is_resumed;
    struct clv_result *built_in; /* NULL, or the driver's result beside a user's function */

    struct clv_arena arena;
};

/* NULL if memory is short. clv_result_destroy() ends it. */
struct clv_result *clv_result_new(const char *name);

void clv_result_say(struct clv_result *result, const char *format, ...) CLV_PRINTF(2, 3);
clv_status clv_result_add_note(struct clv_result *result, const char *format, ...) CLV_PRINTF(2, 3);

/* Gives the result's copy of the text, and frees that. NULL if memory is short. */
const char *clv_result_take_text(struct clv_result *result, struct clv_text *text);

/* Adds some of the driver's results to the fingerprint. `place` tells them from the others. */
static inline void clv_result_add_bits(struct clv_result *result, uint64_t place, uint64_t bits)
{
    result->fingerprint += clv_mix(bits + clv_mix(~place));
}

/* A mismatch in which no value and no kernel is at fault. */
clv_status clv_result_add_breach(struct clv_result *result, clv_rule rule, const char *detail);

/* Gives the verdict, now that running the case has ended with `status`. */
void clv_result_conclude(struct clv_result *result, clv_status status);

/* Sets `summary`. The result has its verdict. */
void clv_result_summarise(struct clv_result *result);

#endif
