#include "engine/result.h"

void clv_result_destroy(clv_result *result)
{
    clv_result_free(result);
}

const char *clv_result_name(const clv_result *result)
{
    return result ? result->name : NULL;
}

clv_verdict clv_result_verdict(const clv_result *result)
{
    return result ? result->verdict : (clv_verdict)0;
}

const char *clv_result_message(const clv_result *result)
{
    return result ? result->message : NULL;
}

clv_skip_cause clv_result_skip_cause(const clv_result *result)
{
    return result && result->verdict == CLV_SKIP ? result->skip_cause : CLV_NOT_SKIPPED;
}

const char *clv_result_summary(const clv_result *result)
{
    return result ? clv_text_string(&result->summary) : NULL;
}

uint64_t clv_result_input_count(const clv_result *result)
{
    return result ? result->input_count : 0;
}

uint64_t clv_result_level_input_count(const clv_result *result, uint32_t level)
{
    return result && level - CLV_SMOKE < CLV_LOWER_LEVELS
               ? result->tally.level_ends[level - CLV_SMOKE]
               : 0;
}

int clv_result_has_gross_error(const clv_result *result)
{
    return result && result->has_gross_error;
}

int clv_result_is_exhaustive(const clv_result *result)
{
    return result && result->exhaustive;
}

double clv_result_seconds(const clv_result *result)
{
    return result ? result->seconds : 0;
}

clv_contention clv_result_contention(const clv_result *result)
{
    return result ? result->contention : CLV_CONTENTION_NOT_SOUGHT;
}

uint64_t clv_result_mismatch_count(const clv_result *result)
{
    return result ? result->tally.count : 0;
}

int clv_result_count_is_lower_bound(const clv_result *result)
{
    return result && result->cut_short;
}

size_t clv_result_kept_count(const clv_result *result)
{
    size_t count = 0;

    while (clv_result_kept(result, count))
        count++;
    return count;
}

const clv_mismatch *clv_result_kept(const clv_result *result, size_t index)
{
    return result ? clv_kept_mismatch(result, index) : NULL;
}

const char *clv_result_reproducer(const clv_result *result, size_t index)
{
    bool is_there =
        result && index < result->reproducer_count && !result->reproducers[index].failed;

    return is_there ? result->reproducers[index].chars : NULL;
}

size_t clv_result_breach_count(const clv_result *result)
{
    return result ? result->breach_count : 0;
}

const clv_breach *clv_result_breach(const clv_result *result, size_t index)
{
    return index < clv_result_breach_count(result) ? &result->breaches[index] : NULL;
}

size_t clv_result_note_count(const clv_result *result)
{
    return result ? result->note_count : 0;
}

const char *clv_result_note(const clv_result *result, size_t index)
{
    return index < clv_result_note_count(result) ? result->notes[index] : NULL;
}

size_t clv_result_timing_count(const clv_result *result)
{
    return result ? result->timing_count : 0;
}

const clv_timing *clv_result_timing(const clv_result *result, size_t index)
{
    return index < clv_result_timing_count(result) ? &result->timings[index] : NULL;
}

const clv_accuracy *clv_result_accuracy(const clv_result *result)
{
    return result && result->accuracy.size ? &result->accuracy : NULL;
}

size_t clv_result_binade_count(const clv_result *result)
{
    return result ? result->binade_count : 0;
}

const clv_binade *clv_result_binade(const clv_result *result, size_t index)
{
    return index < clv_result_binade_count(result) ? &result->binades[index] : NULL;
}

size_t clv_result_outcome_count(const clv_result *result)
{
    return result ? result->outcome_count : 0;
}

const clv_outcome *clv_result_outcome(const clv_result *result, size_t index)
{
    return index < clv_result_outcome_count(result) ? &result->outcomes[index] : NULL;
}
