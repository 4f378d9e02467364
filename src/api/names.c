/* The library's constants and values as text. */
#include "api/import.h"
#include "engine/rule.h"
#include "numeric/text.h"

#include <clverify/result.h>

#include <string.h>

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
        [-CLV_EBUILD] = "CLV_EBUILD",
    };
    uint32_t place = 0U - (uint32_t)status;

    return place < CLV_COUNT_OF(names) ? names[place] : NULL;
}

const char *clv_type_name(uint32_t type)
{
    return clv_type_info(type) ? clv_type_info(type)->name : NULL;
}

uint32_t clv_type_size(uint32_t type)
{
    return clv_type_info(type) ? clv_type_info(type)->size : 0;
}

const char *clv_verdict_name(uint32_t verdict)
{
    static const char *const names[] = {
        [CLV_PASS] = "pass",         [CLV_FAIL] = "fail",       [CLV_SKIP] = "skip",
        [CLV_UNJUDGED] = "unjudged", [CLV_ERROR] = "error",     [CLV_CANCELLED] = "cancelled",
        [CLV_CRASH] = "crash",       [CLV_TIMEOUT] = "timeout",
    };

    return verdict < CLV_COUNT_OF(names) ? names[verdict] : NULL;
}

const char *clv_rule_name(size_t index)
{
    return index < CLV_RULE_COUNT - 1 ? clv_rules[index + 1].name : NULL;
}

const char *clv_rule_summary(size_t index)
{
    return index < CLV_RULE_COUNT - 1 ? clv_rules[index + 1].summary : NULL;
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
