/* Pointers to each address space, and what lives at program scope. */
#include "families/argument/argument.h"

#include "base/random.h"

#include <stdlib.h>

/* Gives the argument `salt`, which keeps the compiler from knowing the values. */
static uint32_t pass_salt(const struct clv_argument_job *own)
{
    uint32_t salt = (uint32_t)own->request->key >> 8 | 1;

    clv_add_parameter(own, "uint salt");
    clv_pass(own, CLV_VALUE, &salt, sizeof salt);
    return salt;
}

/* Arguments of odd sizes, and a variable. None may overlap another, or be misaligned. */
void clv_local_pointers(struct clv_argument_job *own)
{
    static const struct {
        const char *type;
        uint32_t size, count;
    } arrays[] = { { "uchar", 1, 3 },  { "ushort4", 8, 5 }, { "uchar", 1, 1 }, { "uint16", 64, 2 },
                   { "ushort", 2, 1 }, { "uint3", 16, 3 },  { "uint", 4, 7 } };
    uint32_t salt;

    if (own->request->number)
        return;
    salt = pass_salt(own);
    clv_add_line(own, "__local uchar p%zu[%u];\n    volatile size_t address;\n",
                 CLV_COUNT_OF(arrays) - 1, arrays[CLV_COUNT_OF(arrays) - 1].count * 4);
    for (size_t k = 0; k < CLV_COUNT_OF(arrays); k++) {
        if (k + 1 < CLV_COUNT_OF(arrays)) {
            clv_add_parameter(own, "__local %s *p%zu", arrays[k].type, k);
            if (!own->check)
                clv_job_add_local_memory(own->job, (size_t)arrays[k].size * arrays[k].count);
            clv_show(own, CLV_UINT, 0, "(address = (size_t)p%zu, address) %% %u", k,
                     arrays[k].size);
        }
        clv_add_line(own,
                     "for (uint k = get_local_id(0); k < %u; k += get_local_size(0))\n        "
                     "((__local uchar *)p%zu)[k] = salt + %zu + k;",
                     arrays[k].size * arrays[k].count, k, 37 * k);
    }
    clv_add_line(own, "barrier(CLK_LOCAL_MEM_FENCE);");
    for (size_t k = 0; k < CLV_COUNT_OF(arrays); k++)
        for (uint32_t size = arrays[k].size * arrays[k].count, at = 0; at < size;
             at += at < 3 || at + 4 > size ? 1 : size - 3 - at)
            clv_show(own, CLV_UCHAR, salt + 37 * k + at, "((__local uchar *)p%zu)[%u]", k, at);
}

/* As many as the device takes; then one as large as it takes. Both are capped. */
void clv_constant_pointers(struct clv_argument_job *own)
{
    enum { MOST_BUFFERS = 32, MOST_BYTES = 1 << 16 };
    const struct clv_device *device = own->request->subject->settings->device;
    bool is_large = own->request->number;
    size_t count = is_large
                       ? 1
                       : (size_t)clv_min(device->max_constant_arguments,
                                         clv_min(MOST_BUFFERS, device->max_constant_buffer /
                                                                   (2 * (size_t)CLV_GUARD_BYTES)));
    size_t words =
        is_large
            ? (size_t)(clv_min(clv_max(device->max_constant_buffer, 2 * (size_t)CLV_GUARD_BYTES),
                               MOST_BYTES) -
                       CLV_GUARD_BYTES) /
                  4
            : CLV_ARGUMENT_ITEMS;
    uint32_t *values = own->request->number < 2 ? calloc(words, sizeof *values) : NULL;
    char expression[64];

    own->request->body.failed |= own->request->number < 2 && !values;
    own->request->variant = is_large ? "largest" : "most";
    for (size_t k = 0; values && k < count; k++) {
        for (size_t i = 0; i < words; i++)
            values[i] = (uint32_t)clv_random(own->request->key + k, i);
        clv_add_parameter(own, "__constant uint *p%zu", k);
        clv_pass(own, CLV_BUFFER, values, words * sizeof *values);
        clv_show(own, CLV_UINT, values[0], "p%zu[0]", k);
        clv_show(own, CLV_UINT, values[words / 2], "p%zu[%zu]", k, words / 2);
        snprintf(expression, sizeof expression, "p%zu[%zu - i]", k, words - 1);
        clv_show_each(own, CLV_UINT,
                      (const uint64_t[]){ values[words - 1], values[words - 2], values[words - 3],
                                          values[words - 4] },
                      expression);
    }
    free(values);
}

void clv_null_pointers(struct clv_argument_job *own)
{
    cl_mem none = NULL;
    static const uint32_t word = 0x600d;

    if (own->request->number)
        return;
    clv_add_parameter(
        own, "__global const uint *none, __global const uint *some, __constant uint *no_constant");
    clv_pass(own, CLV_VALUE, (const void *)&none, sizeof(cl_mem));
    clv_pass(own, CLV_BUFFER, &word, sizeof word);
    clv_pass(own, CLV_VALUE, (const void *)&none, sizeof(cl_mem));
    clv_show(own, CLV_UINT, 1, "none == 0");
    clv_show(own, CLV_UINT, 1, "!no_constant");
    clv_show(own, CLV_UINT, word, "none ? *none : some ? *some : 0");
}

/* The indices come from the work-item, so that the data must really be in memory. */
void clv_program_constants(struct clv_argument_job *own)
{
    static const struct {
        const char *expression;
        uint64_t values[CLV_ARGUMENT_ITEMS];
    } reads[] = {
        { "constant_bytes[i % 3]", { 200, 7, 255, 200 } },
        { "constant_text[i + 1]", { 'b', '\n', 0x7f, 0 } },
        { "constant_records[i / 2].tag", { 1, 1, 0xfffffffe, 0xfffffffe } },
        { "constant_records[i % 2].vector.z", { 4, 0, 4, 0 } },
        { "constant_records[i / 2].tail[i % 2]", { 5, 6, 9, 0 } },
        { "constant_grid[i / 2][i % 3]", { 1, 2, 0, 4 } },
        { "as_uint(constant_floats[i])", { 0x3f800000, 0x80000000, 0x3dcccccd, 0x7f7fffff } },
        { "in_kernel[i]", { 11, 22, 0, 0 } },
    };

    if (own->request->number)
        return;
    clv_add_preamble(
        own, "__constant uchar constant_bytes[3] = { 200, 7, 255 };\n"
             "__constant char constant_text[] = \"ab\\n\\x7f\";\n"
             "__constant struct { char tag; int3 vector; short tail[2]; } constant_records[2] = {\n"
             "    { 1, (int3)(2, 3, 4), { 5, 6 } }, { .tag = -2, .tail = { 9 } }\n};\n"
             "__constant ushort constant_grid[2][3] = { { 1, 2, 3 }, { 4 } };\n"
             "__constant float constant_floats[] = { 1, -0.0f, 0.1f, FLT_MAX };");
    clv_add_line(own, "__constant short in_kernel[4] = { 11, 22 };\n");
    for (size_t i = 0; i < CLV_COUNT_OF(reads); i++)
        clv_show_each(own, CLV_UINT, reads[i].values, reads[i].expression);
}

void clv_program_pointers(struct clv_argument_job *own)
{
    if (own->request->number)
        return;
    clv_add_preamble(own,
                     "__constant uchar pointed_at[3] = { 200, 7, 255 };\n"
                     "__constant uchar *__constant pointers[2] = { pointed_at + 1, pointed_at };");
    clv_show_each(own, CLV_UINT, (const uint64_t[]){ 7, 200, 255, 7 }, "pointers[i % 2][i / 2]");
}

/* An earlier kernel changes some, and the rest keep their first values. */
void clv_program_variables(struct clv_argument_job *own)
{
    static const struct {
        const char *expression;
        uint64_t values[CLV_ARGUMENT_ITEMS];
    } reads[] = {
        { "zeroed[i * 20]", { 0, 0, 0, 0 } },
        { "given[i]", { 3, 1, 4, 0 } },
        { "changed[i]", { 10, 77, 30, 40 } },
        { "own_to_file", { 99, 99, 99, 99 } },
        { "record.tag + record.vector.w + record.bytes[i % 3]", { 13, 14, 66, 13 } },
        { "*pointer", { 77, 77, 77, 77 } },
        { "*first_pointer", { 4, 4, 4, 4 } },
        { "*in_function()", { 123, 123, 123, 123 } },
    };

    if (own->request->number)
        return;
    clv_add_preamble(
        own,
        "__global uint zeroed[64];\nushort given[4] = { 3, 1, 4 };\n__global int changed[4] = { "
        "10, 20, 30, 40 };\n"
        "static __global uchar own_to_file = 5;\n"
        "__global struct { char tag; int4 vector; uchar bytes[3]; } record = { 1, (int4)(2, 3, 4, "
        "5), { 7, 8, 9 } };\n"
        "__global int *__global pointer;\n__global ushort *__global first_pointer = &given[2];\n\n"
        "__global uint *in_function(void)\n{\n    static __global uint kept = 6;\n\n    return "
        "&kept;\n}\n\n"
        "__kernel void clv_change_" CLV_TAG "(void)\n{\n"
        "    changed[1] = 77;\n    own_to_file = 99;\n    record.bytes[2] = 60;\n    pointer = "
        "&changed[1];\n    *in_function() = 123;\n"
        "    if (get_global_id(0)) {\n        zeroed[get_global_id(0)] = given[get_global_id(0)] = "
        "1;\n        first_pointer = given;\n    }\n}\n");
    own->job->earlier_kernel = "clv_change";
    for (size_t i = 0; i < CLV_COUNT_OF(reads); i++)
        clv_show_each(own, CLV_UINT, reads[i].values, reads[i].expression);
}

/* `spaces` has a pointer to each, whose space the compiler cannot know. A cast to another space may
 * give NULL or not, so only that to the true one is judged. */
void clv_generic_pointers(struct clv_argument_job *own)
{
    static const char *const casts[] = { "to_global", "to_local", "to_private" }, *const named[] = {
        "in", "shared + i % 2", "&own"
    };
    uint32_t salt, word = 1000;

    if (own->request->number)
        return;
    salt = pass_salt(own);
    clv_add_parameter(own, "__global uint *in");
    clv_pass(own, CLV_BUFFER, &word, sizeof word);
    clv_add_line(own, "__local uint shared[2];\n    uint own = salt + 2, *spaces[] = { in, shared "
                      "+ i %% 2, &own }, zero = salt >> 24;\n\n"
                      "    *spaces[zero + 1] = salt + 1;");
    for (uint32_t space = CLV_TO_GLOBAL; space <= CLV_TO_PRIVATE; space++) {
        uint32_t value = space ? salt + space : word;

        if (own->form == space) {
            clv_show(own, CLV_UINT, 1, "%s(spaces[zero + %u]) == %s", casts[space], space,
                     named[space]);
            clv_show(own, CLV_UINT, value, "%s((const uint *)(%s)) ? *%s((const uint *)(%s)) : 0",
                     casts[space], named[space], casts[space], named[space]);
            clv_show(own, CLV_UINT, 1, "!%s(zero ? &own : 0)", casts[space]);
        } else if (own->form == CLV_GET_FENCE) {
            clv_show(own, CLV_UINT, 0,
                     "get_fence(spaces[zero + %u]) & ~(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)",
                     space);
        } else if (own->form == CLV_ANY_SPACE) {
            clv_show(own, CLV_UINT, value, "*spaces[zero + %u]", space);
            clv_show(own, CLV_UINT, value, "*(__%s uint *)spaces[zero + %u]", casts[space] + 3,
                     space);
            clv_show(own, CLV_UINT, 1,
                     "spaces[zero + %u] != 0 && spaces[zero + %u] == (uint *)(%s)", space, space,
                     named[space]);
        }
    }
    if (own->form != CLV_ANY_SPACE)
        return;
    clv_show_each(own, CLV_UINT, (const uint64_t[]){ word, salt + 1, salt + 2, word },
                  "*spaces[i % 3]");
    clv_add_line(own, "*spaces[1 + i %% 2] += 10;");
    clv_show_each(own, CLV_UINT, (const uint64_t[]){ salt + 11, salt + 1, salt + 11, salt + 1 },
                  "shared[i % 2]");
    clv_show_each(own, CLV_UINT, (const uint64_t[]){ salt + 2, salt + 12, salt + 2, salt + 12 },
                  "own");
}
