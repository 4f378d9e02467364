#include "engine/result.h"
#include "api/api.h"
#include "engine/rule.h"
#include "families/catalogue.h"
#include "numeric/type.h"

#include <clverify/reports.h>
#include <stdlib.h>
#include <string.h>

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
    return !result ? NULL : result->summary ? result->summary : result->name;
}

#define ACCESSOR(type, field, key, is_always_there, given, name)                                   \
    given clv_result_##name(const clv_result *result)                                              \
    {                                                                                              \
        return result ? result->field : 0;                                                         \
    }

CLV_RESULT_NUMBERS(ACCESSOR)

clv_bits clv_result_bits(const clv_result *result)
{
    return result ? result->bits : CLV_BITS_UNKNOWN;
}

const clv_result *clv_result_built_in(const clv_result *result)
{
    return result ? result->built_in : NULL;
}

uint32_t clv_result_level(const clv_result *result)
{
    return result ? result->level : 0;
}

int clv_result_is_resumed(const clv_result *result)
{
    return result && result->is_resumed;
}

uint64_t clv_result_level_input_count(const clv_result *result, uint32_t level)
{
    return result && level - CLV_SMOKE < CLV_LOWER_LEVELS ? result->level_inputs[level - CLV_SMOKE]
                                                          : 0;
}

clv_contention clv_result_contention(const clv_result *result)
{
    return result ? result->contention : CLV_CONTENTION_NOT_SOUGHT;
}

size_t clv_result_kept_count(const clv_result *result)
{
    return result ? result->kept_count : 0;
}

const clv_mismatch *clv_result_kept(const clv_result *result, size_t index)
{
    return index < clv_result_kept_count(result) ? &result->kept[index].mismatch : NULL;
}

const char *clv_result_reproducer(const clv_result *result, size_t index)
{
    return index < clv_result_kept_count(result) ? result->kept[index].reproducer : NULL;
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

/* The library's constants and values as text. */

#define TEXT_NOW(token) #token
#define TEXT(token) TEXT_NOW(token)

const char *clv_version(void)
{
    return TEXT(CLV_VERSION_MAJOR) "." TEXT(CLV_VERSION_MINOR) "." TEXT(CLV_VERSION_PATCH);
}

const char *clv_status_name(int32_t status)
{
    static const char *const names[] = {
        [-CLV_OK] = "CLV_OK",           [-CLV_EINVAL] = "CLV_EINVAL",
        [-CLV_ENOTSUP] = "CLV_ENOTSUP", [-CLV_EOPENCL] = "CLV_EOPENCL",
        [-CLV_ENOMEM] = "CLV_ENOMEM",   [-CLV_ENODEV] = "CLV_ENODEV",
        [-CLV_EBUSY] = "CLV_EBUSY",     [-CLV_ECANCELLED] = "CLV_ECANCELLED",
        [-CLV_EBUILD] = "CLV_EBUILD",   [-CLV_EFILE] = "CLV_EFILE",
    };
    uint32_t place = 0U - (uint32_t)status;

    return place < CLV_COUNT_OF(names) ? names[place] : NULL;
}

const char *clv_rule_name(size_t index)
{
    return clv_rule_at(index) ? clv_rule_at(index)->name : NULL;
}

const char *clv_rule_summary(size_t index)
{
    return clv_rule_at(index) ? clv_rule_at(index)->summary : NULL;
}

const char *clv_rule_section(size_t index)
{
    return clv_rule_at(index) ? clv_rule_at(index)->section : NULL;
}

clv_status clv_value_format(char *text, size_t size, uint32_t type, uint64_t bits)
{
    char number[CLV_VALUE_TEXT_SIZE];

    CLV_REQUIRE(text);
    if (!clv_type_info(type))
        return clv_fail(CLV_EINVAL, "%u is not a clv_type", type);
    clv_write_decimal(number, clv_type_info(type), bits);
    if (strlen(number) >= size)
        return clv_fail(CLV_EINVAL, "%zu bytes are too few for %s; CLV_VALUE_TEXT_SIZE is enough",
                        size, number);
    memcpy(text, number, strlen(number) + 1);
    return CLV_OK;
}

void clv_free(char *text)
{
    free(text);
}
