#include "engine/offline/spirv.h"

#include <string.h>

enum { MAGIC = 0x07230203, HEADER_WORDS = 5 };
enum {
    OP_ENTRY_POINT = 15,
    OP_FUNCTION = 54,
    OP_FUNCTION_END = 56,
    OP_VARIABLE = 59,
    OP_DECORATE = 71,
    OP_LABEL = 248
};
enum { LINKAGE_ATTRIBUTES = 41, FUNCTION_STORAGE = 7 };

/* In both instructions that have a name, it starts at this word. */
enum { NAME_WORD = 3 };

static uint32_t opcode_of(const uint32_t *instruction)
{
    return *instruction & UINT16_MAX;
}

static size_t length_of(const uint32_t *instruction)
{
    return *instruction >> 16;
}

static const char *name_in(const uint32_t *instruction)
{
    const char *name = (const char *)(instruction + NAME_WORD);

    return length_of(instruction) > NAME_WORD &&
                   memchr(name, 0, (length_of(instruction) - NAME_WORD) * sizeof *instruction)
               ? name
               : "";
}

/* The decorations come before the function. */
static clv_status refuse_import(const uint32_t *at, const uint32_t *function)
{
    while (at < function && (opcode_of(at) != OP_DECORATE || length_of(at) <= NAME_WORD ||
                             at[1] != function[2] || at[2] != LINKAGE_ATTRIBUTES))
        at += length_of(at);
    return clv_fail(CLV_EBUILD, "the offline compiler leaves the function %.200s undefined",
                    at < function ? name_in(at) : "");
}

clv_status clv_check_module(const void *bytes, size_t size, const char *tag)
{
    const uint32_t *words = bytes, *end = words + size / sizeof *words, *bodiless = NULL;
    bool has_kernel = false, has_function = false, is_whole = false;

    if (size % sizeof *words || size < HEADER_WORDS * sizeof *words || *words != MAGIC)
        return clv_fail(CLV_EBUILD, "the offline compiler's output is not SPIR-V");
    for (const uint32_t *at = words + HEADER_WORDS; at < end; at += length_of(at)) {
        uint32_t opcode = opcode_of(at);

        is_whole = opcode == OP_FUNCTION_END && length_of(at) == 1;
        if (!length_of(at) || length_of(at) > (size_t)(end - at))
            break;
        has_kernel |= opcode == OP_ENTRY_POINT && strstr(name_in(at), tag);
        has_function |= opcode == OP_FUNCTION;
        /* Clang 15 does this for an array whose initialiser is partly constant. */
        if (opcode == OP_VARIABLE && !has_function && length_of(at) > 3 &&
            at[3] == FUNCTION_STORAGE)
            return clv_fail(CLV_EBUILD,
                            "the offline compiler puts a private variable outside any function");
        if (opcode == OP_FUNCTION_END && bodiless)
            return refuse_import(words + HEADER_WORDS, bodiless);
        if (opcode == OP_FUNCTION || opcode == OP_LABEL)
            bodiless = opcode == OP_FUNCTION && length_of(at) > 2 ? at : NULL;
    }
    if (!is_whole)
        return clv_fail(CLV_EBUILD, "the offline compiler's module is cut short");
    return has_kernel ? CLV_OK
                      : clv_fail(CLV_EBUILD, "the offline compiler's module is of another source");
}
