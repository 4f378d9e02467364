#include "engine/kernel_name.h"

#include "base/random.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define TAG_FORMAT "%016" PRIx64

uint64_t clv_program_hash(const char *source, const char *options)
{
    return clv_hash_text(clv_hash_text(0, source), options);
}

uint64_t clv_tag_program(struct clv_text *source, const char *options)
{
    uint64_t tag = clv_program_hash(clv_text_string(source), options);
    char digits[sizeof CLV_TAG];

    snprintf(digits, sizeof digits, TAG_FORMAT, tag);
    for (char *at = source->chars; source->length && (at = strstr(at, CLV_TAG));)
        memcpy(at, digits, sizeof digits - 1);
    return tag;
}

void clv_kernel_name(char name[CLV_KERNEL_NAME_SIZE], const char *stem, uint64_t tag)
{
    snprintf(name, CLV_KERNEL_NAME_SIZE, "%s_" TAG_FORMAT, stem, tag);
}

void clv_shape_kernel_name(char name[CLV_KERNEL_NAME_SIZE], uint32_t number, uint64_t tag)
{
    snprintf(name, CLV_KERNEL_NAME_SIZE, CLV_SHAPE_KERNEL "_" TAG_FORMAT, number, tag);
}
