/* Writes a job, and what is expected of it, as a stand-alone C program. */
#include "engine/reproducer.h"

#include "engine/build.h"
#include "engine/offline/compiler.h"
#include "engine/offline/whole_case.h"

#include <inttypes.h>
#include <string.h>

struct clv_reproduction {
    const struct clv_case *subject;
    const clv_mismatch *mismatch;
    const struct clv_program_code *code;
    const char *kernel_name; /* NULL if the program is only built */
    const struct clv_job *job;
    const struct clv_expected *expected;
};

/* The build embeds reproducer_frame.inc and reproducer_images.inc. */
extern const char clv_reproducer_frame[], clv_reproducer_watch[], clv_reproducer_images[];

enum { BYTES_A_LINE = 16 };

void clv_write_c_string(struct clv_text *text, const char *string)
{
    clv_text_add(text, "\"");
    for (; *string; string++) {
        unsigned char c = (unsigned char)*string;

        if (c == '\n')
            clv_text_add(text, "\\n%s", string[1] ? "\"\n    \"" : "");
        else if (c == '"' || c == '\\' || (c == '?' && string[1] == '?'))
            clv_text_add(text, c == '?' ? "%c\"\"" : "\\%c", c);
        else
            clv_text_add(text, c < ' ' || c > '~' ? "\\%03o" : "%c", c);
    }
    clv_text_add(text, "\"");
}

static void write_constant(struct clv_text *text, const char *name, const char *value)
{
    clv_text_add(text, "static const char *%s =%s", name, strchr(value, '\n') ? "\n    " : " ");
    clv_write_c_string(text, value);
    clv_text_add(text, ";\n");
}

void clv_write_numbers(const struct clv_named_number *numbers, size_t count, struct clv_text *text)
{
    clv_text_add(text, "enum {\n");
    for (size_t i = 0; i < count; i++)
        clv_text_add(text, "    %s = %u,\n", numbers[i].name, numbers[i].value);
    clv_text_add(text, "};\n\n");
}

void clv_write_embedded(struct clv_text *text, const char *source)
{
    if (!strstr(clv_text_string(text), "CLV_RULE_FAMILY"))
        clv_text_put(text, "typedef unsigned clv_rule;\nenum { CLV_RULE_NONE, CLV_RULE_OVERRUN, "
                           "CLV_RULE_UNWRITTEN, CLV_RULE_FAMILY };\n\n");
    for (size_t length; *source; source += length) {
        length = strcspn(source, "\n") + 1;
        if (strncmp(source, "#include \"", strlen("#include \"")) != 0)
            clv_text_add_bytes(text, source, length);
    }
    clv_text_put(text, "\n");
}

static const char *bits_type(uint32_t type)
{
    return clv_type_name(clv_integer_type(clv_type_size(type), false));
}

static void write_array(struct clv_text *text, const char *name, size_t number, clv_type type,
                        const void *elements, size_t size)
{
    uint32_t each = clv_type_size(type);

    clv_text_add(text, "static const cl_%s %s%zu[] = {", bits_type(type), name, number);
    for (size_t i = 0; i < size / each; i++)
        clv_text_add(
            text, "%s0x%" PRIx64 "u,",
            i * each % (2 * (size_t)BYTES_A_LINE) || (!i && size <= BYTES_A_LINE) ? " " : "\n    ",
            clv_load(elements, each, i));
    clv_text_put(text, " };\n");
}

/* As words, since a module may have a million bytes. */
static void write_code(struct clv_text *text, const struct clv_program_code *code)
{
    enum { WORDS_A_LINE = 12 };

    clv_text_add(text, "enum { CODE_SIZE = %zu };\nstatic const unsigned code[] = {", code->size);
    for (size_t i = 0; i * sizeof(uint32_t) < code->size; i++) {
        uint32_t word = 0;

        memcpy(&word, code->bytes + i * sizeof word, (size_t)clv_min(sizeof word, code->size - i * sizeof word));
        clv_text_add(text, "%s%" PRIu32 ",", i % WORDS_A_LINE ? "" : "\n    ", word);
    }
    clv_text_put(text, "\n};\n");
}

/* Defines `build_options`, and CREATE_PROGRAM for the frame. */
static void write_program(struct clv_text *text, const struct clv_program_code *code,
                          const struct clv_device *device)
{
    static const char from_il[] = "#define CL_TARGET_OPENCL_VERSION 210\n"
                        "#define CL_USE_DEPRECATED_OPENCL_1_2_APIS\n"
                        "#define CREATE_PROGRAM clCreateProgramWithIL(context, code, CODE_SIZE, &error)\n";
    static const char from_il_by_extension[] =
        "#define CL_TARGET_OPENCL_VERSION 120\n#include <CL/cl_ext.h>\n"
        "static cl_platform_id platform;\n"
        "#define CREATE_PROGRAM (clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof platform, &platform, NULL), \\\n"
        "    ((clCreateProgramWithILKHR_fn)clGetExtensionFunctionAddressForPlatform(platform, \\\n"
        "        \"clCreateProgramWithILKHR\"))(context, code, CODE_SIZE, &error))\n";
    static const char from_binary[] = "/* This is the driver's binary, so a mended compiler leaves it as it is. */\n"
                            "#define CREATE_PROGRAM clCreateProgramWithBinary(context, 1, &device, "
                            "\\\n    &(size_t){ CODE_SIZE }, &(const unsigned char *){ (const void *)code }, "
                            "NULL, &error)\n";

    write_constant(text, "build_options", code->options);
    if (code->form == CLV_CODE_SOURCE) {
        write_constant(text, "source", code->bytes);
        clv_text_put(text, "#define CREATE_PROGRAM clCreateProgramWithSource(context, 1, &source, "
                           "NULL, &error)\n");
        return;
    }
    if (code->source) {
        clv_text_put(text, "#if 0 /* The offline compiler made `code` from this. */\n");
        write_constant(text, "source", code->source);
        clv_text_put(text, "#endif\n");
    }
    clv_text_put(text, code->form == CLV_CODE_BINARY ? from_binary : clv_takes_il_by_extension(device) ? from_il_by_extension : from_il);
    write_code(text, code);
}

#define CREATE(flags) "    cl_mem buffer = clCreateBuffer(context, " flags ", size, NULL, NULL);\n"
#define WRITE                                                                                      \
    "    check(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, size, data, 0, NULL, NULL), "       \
    "\"write\");\n"
#define READ                                                                                       \
    "    check(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, size, data, 0, NULL, NULL), "        \
    "\"read\");\n"
#define MAPPED(access, copy)                                                                       \
    "    void *mapped = clEnqueueMapBuffer(queue, buffer, CL_TRUE, " access                        \
    ", 0, size, 0, NULL, NULL, NULL);\n"                                                           \
    "    " copy                                                                                    \
    ";\n    check(clEnqueueUnmapMemObject(queue, buffer, mapped, 0, NULL, NULL), \"unmap\");\n"
#define WRITE_MAPPED MAPPED("CL_MAP_WRITE", "memcpy(mapped, data, size)")
#define READ_MAPPED MAPPED("CL_MAP_READ", "memcpy(data, mapped, size)")

/* How a mode of transfer sends `data` into `buffer`, and receives it. */
struct moves {
    const char *send;
    const char *receive;
};

static const struct moves device_fill = {
    CREATE("0") "    check(pattern ? clEnqueueFillBuffer(queue, buffer, data, pattern, 0, size, 0, "
                "NULL, NULL)\n"
                "                  : clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, size, data, "
                "0, NULL, NULL), \"fill\");\n",
    READ
};

static const struct moves transfers[] = {
    [CLV_TRANSFER_COPY] = { CREATE("0") WRITE, READ },
    [CLV_TRANSFER_MAP] = { CREATE("0") WRITE_MAPPED, READ_MAPPED },
    [CLV_TRANSFER_HOST_PTR] = { CREATE("CL_MEM_ALLOC_HOST_PTR") WRITE_MAPPED, READ_MAPPED },
    [CLV_TRANSFER_SUB_BUFFER] = { "    cl_buffer_region region = { 4096, size };\n"
                                  "    cl_mem parent = clCreateBuffer(context, 0, 4096 + size, "
                                  "NULL, NULL);\n"
                                  "    cl_mem buffer = clCreateSubBuffer(parent, 0, "
                                  "CL_BUFFER_CREATE_TYPE_REGION, &region, NULL);\n" WRITE,
                                  READ },
    [CLV_TRANSFER_EVENT] = { CREATE("0") "    cl_event gate = clCreateUserEvent(context, NULL);\n"
                                         "    check(clEnqueueWriteBuffer(queue, buffer, CL_FALSE, "
                                         "0, size, data, 1, &gate, NULL), \"write\");\n"
                                         "    check(clSetUserEventStatus(gate, CL_COMPLETE), "
                                         "\"clSetUserEventStatus\");\n"
                                         "    check(clFinish(queue), \"clFinish\");\n",
                             "    cl_event done;\n"
                             "    check(clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, size, "
                             "data, 0, NULL, &done), \"read\");\n"
                             "    check(clWaitForEvents(1, &done), \"clWaitForEvents\");\n" },
};

static void write_transfers(struct clv_text *text, const struct moves *moves)
{
    clv_text_add(
        text,
        "/* `pattern` is an element's size if they are all equal, else 0. */\n"
        "static inline cl_mem send(void *data, size_t size, size_t pattern)\n{\n%s"
        "    add_argument(sizeof buffer, &buffer);\n    (void)pattern;\n    return buffer;\n}\n\n"
        "static inline void receive(cl_mem buffer, void *data, size_t size)\n{\n%s}\n\n",
        moves->send, moves->receive);
}

/* The fewest leading bytes that, repeated, make the contents. Only short periods are tried. */
static size_t period_of(const struct clv_argument *argument)
{
    const unsigned char *bytes = argument->contents.bytes;
    size_t each = clv_type_size(argument->type);

    for (size_t period = each; period < argument->size && period <= CLV_MAX_LANES * each;
         period += each)
        if (!memcmp(bytes, bytes + period, argument->size - period))
            return period;
    return argument->size;
}

static void write_declarations(struct clv_text *text, const struct clv_job *job)
{
    bool has_images = false;

    for (size_t i = 0; i < job->argument_count; i++)
        has_images |= job->arguments[i].kind == CLV_IMAGE || job->arguments[i].kind == CLV_SAMPLER;
    if (has_images)
        clv_text_add(text, "%s\n", clv_reproducer_images);
    for (size_t i = 0; i < job->argument_count; i++) {
        const struct clv_argument *argument = &job->arguments[i];
        uint32_t each = clv_type_size(argument->type);

        if (argument->kind == CLV_VALUE)
            write_array(text, "arg", i, argument->type, argument->contents.bytes, argument->size);
        if (argument->kind != CLV_BUFFER && argument->kind != CLV_IMAGE)
            continue;
        clv_text_add(text, "static cl_%s arg%zu[%zu + GUARD / %u];\n", bits_type(argument->type), i,
                     argument->size / each, each);
        if (argument->direction & CLV_IN && argument->size)
            write_array(text, "start", i, argument->type, argument->contents.bytes,
                        period_of(argument));
    }
    clv_text_put(text, "\n");
}

/* Any NaN will do, unless the fault lay in the kind of NaN or in its sign. */
static void write_legal_nan(struct clv_text *text, const clv_mismatch *mismatch, size_t output,
                            uint64_t legal)
{
    const struct clv_type_info *type = clv_type_info(mismatch->output_types[output]);
    bool is_signalling = mismatch->rule == clv_rules[CLV_RULE_QUIET_NAN].name;
    bool has_wrong_sign =
        !is_signalling && mismatch->output_count == 1 && clv_is_nan(type, mismatch->got[0]);
    uint64_t mask = clv_quiet_nan(type) | (has_wrong_sign ? clv_top_bit(type) : 0);

    if (is_signalling || has_wrong_sign)
        clv_text_add(text, "(got%zu & 0x%" PRIx64 "u) == 0x%" PRIx64 "u /* a quiet NaN */", output,
                     mask, legal & mask);
    else
        clv_text_add(text, "(got%zu & 0x%" PRIx64 "u) > 0x%" PRIx64 "u /* any NaN */", output,
                     clv_top_bit(type) - 1, clv_infinity(type));
}

static void write_legal_result(struct clv_text *text, const clv_mismatch *mismatch,
                               const uint64_t *legal)
{
    for (size_t k = 0; k < mismatch->output_count; k++) {
        const struct clv_type_info *type = clv_type_info(mismatch->output_types[k]);

        clv_text_add(text, k ? " && " : "    if (");
        if (clv_is_nan(type, legal[k]))
            write_legal_nan(text, mismatch, k, legal[k]);
        else
            clv_text_add(text, "got%zu == 0x%" PRIx64 "u", k, legal[k]);
    }
    clv_text_add(text, ")\n        return 0;\n");
}

/* A float's bits order as it does, once those of the negative ones are turned round. */
static void write_legal_range(struct clv_text *text, const clv_mismatch *mismatch)
{
    clv_text_add(
        text,
        "#define RANK(bits, sign) ((bits) & (sign) ? ~(bits) & ((sign) - 1) : (bits) | (sign))\n");
    for (size_t k = 0; k < mismatch->output_count; k++) {
        uint64_t sign = clv_top_bit(clv_type_info(mismatch->output_types[k]));

        for (size_t end = 1; end <= 2; end++)
            clv_text_add(text,
                         "%sRANK(got%zu, 0x%" PRIx64 "ull) %s RANK(0x%" PRIx64 "ull, 0x%" PRIx64
                         "ull)",
                         k || end > 1 ? " &&\n        " : "    if (", k, sign,
                         end == 1 ? ">=" : "<=", mismatch->expected[end][k], sign);
    }
    clv_text_add(text, ")\n        return 0;\n");
}

/* Defines is_illegal(got0, got1), which prints what was expected and got. */
static void write_legality(struct clv_text *text, const clv_mismatch *mismatch)
{
    bool has_two = mismatch->output_count > 1, is_range = mismatch->is_range;
    struct clv_text story = { 0 };

    clv_text_add(text, "static int is_illegal(unsigned long long got0%s)\n{\n",
                 has_two ? ", unsigned long long got1" : "");
    if (mismatch->operand_count)
        clv_text_add(&story, "%s, lane %u of", mismatch->call, mismatch->lane);
    else
        clv_text_put(&story, mismatch->detail);
    for (size_t k = 0; k < mismatch->operand_count; k++)
        clv_text_add(&story, " 0x%" PRIx64, mismatch->input[k]);
    for (size_t i = 0; i < mismatch->expected_count; i++) {
        write_legal_result(text, mismatch, mismatch->expected[i]);
        clv_text_put(&story, !i                   ? ": expected"
                             : is_range && i == 1 ? " or from"
                             : is_range && i == 2 ? " to"
                                                  : " or");
        for (size_t k = 0; k < mismatch->output_count; k++)
            clv_text_add(&story, " 0x%" PRIx64, mismatch->expected[i][k]);
    }
    if (is_range)
        write_legal_range(text, mismatch);
    clv_text_add(text, "    printf(\"%%s, got 0x%%llx%s\\n\", ", has_two ? " 0x%llx" : "");
    clv_write_c_string(text, clv_text_string(&story));
    clv_text_add(text, ", got0%s);\n    return 1;\n}\n\n", has_two ? ", got1" : "");
    text->failed |= story.failed;
    clv_text_free(&story);
}

static void write_value_check(struct clv_text *text, const clv_mismatch *mismatch,
                              const struct clv_expected *expected)
{
    bool is_overrun = !strcmp(mismatch->rule, clv_rules[CLV_RULE_OVERRUN].name);

    if (!is_overrun)
        write_legality(text, mismatch);
    clv_text_add(
        text,
        "static int is_wrong(void)\n{\n    for (size_t i = 0; i < %zu; i += %zu)\n        if (%s",
        expected->count * (size_t)clv_max(expected->stride, 1),
        (size_t)clv_max(expected->stride, 1), is_overrun ? "" : "is_illegal(");
    for (size_t k = 0; k < mismatch->output_count; k++)
        clv_text_add(text, "%s%s(arg%zu, %u, %zu + i)",
                     !k           ? ""
                     : is_overrun ? " || "
                                  : ", ",
                     is_overrun ? "is_written" : "load", expected->outputs[k].argument,
                     clv_type_size(mismatch->output_types[k]), expected->outputs[k].first);
    if (expected->ignored_bits)
        clv_text_add(text, " & ~0x%" PRIx64 "ull", expected->ignored_bits);
    clv_text_add(text, "%s)\n            return 1;\n    return 0;\n}\n", is_overrun ? "" : ")");
}

static void write_sizes(struct clv_text *text, const size_t *sizes, size_t count)
{
    clv_text_put(text, count ? "" : ", NULL");
    for (size_t i = 0; i < count; i++)
        clv_text_add(text, "%s%zu%s", i ? ", " : ", (size_t[]){ ", sizes[i],
                     i + 1 == count ? " }" : "");
}

static void write_argument(struct clv_text *text, const struct clv_argument *argument, size_t i)
{
    static const char *const access[] = {
        [CLV_IN] = "READ_ONLY", [CLV_OUT] = "WRITE_ONLY", [CLV_IN_OUT] = "READ_WRITE"
    };
    const cl_image_desc *image = &argument->image.description;

    if (argument->kind == CLV_VALUE)
        clv_text_add(text, "    add_argument(sizeof arg%zu, arg%zu);\n", i, i);
    if (argument->kind == CLV_LOCAL_MEMORY)
        clv_text_add(text, "    add_argument(%zu, NULL);\n", argument->size);
    if (argument->kind == CLV_BUFFER)
        clv_text_add(text, "    cl_mem memory%zu = send(arg%zu, sizeof arg%zu, %u);\n", i, i, i,
                     argument->direction == CLV_OUT ? clv_type_size(argument->type) : 0);
    if (argument->kind == CLV_SAMPLER)
        clv_text_add(text, "    add_sampler(%u, 0x%x, 0x%x);\n", argument->sampling.is_normalized,
                     argument->sampling.addressing, argument->sampling.filter);
    if (argument->kind == CLV_IMAGE)
        clv_text_add(
            text,
            "    cl_mem memory%zu = add_image(CL_MEM_%s, (cl_image_format){ 0x%x, 0x%x }, arg%zu,\n"
            "        (cl_image_desc){ .image_type = 0x%x, .image_width = %zu, .image_height = "
            "%zu,\n"
            "            .image_depth = %zu, .image_array_size = %zu,\n            "
            ".image_row_pitch = %zu, .image_slice_pitch = %zu });\n",
            i, access[argument->direction], argument->image.format.image_channel_order,
            argument->image.format.image_channel_data_type, i, image->image_type,
            image->image_width, image->image_height, image->image_depth, image->image_array_size,
            image->image_row_pitch, image->image_slice_pitch);
}

static void write_reading(struct clv_text *text, const struct clv_argument *argument, size_t i)
{
    size_t region[3];

    if (argument->kind == CLV_BUFFER && argument->direction & CLV_OUT)
        clv_text_add(text,
                     "    receive(memory%zu, arg%zu, sizeof arg%zu);\n    if (is_overrun(arg%zu, "
                     "sizeof arg%zu))\n        return 1;\n",
                     i, i, i, i, i);
    if (argument->kind == CLV_IMAGE && argument->direction & CLV_OUT) {
        clv_image_region(&argument->image, region);
        clv_text_add(text, "    read_image(memory%zu, arg%zu", i, i);
        write_sizes(text, region, CLV_COUNT_OF(region));
        clv_text_add(text, ", %zu, %zu);\n", argument->image.description.image_row_pitch,
                     argument->image.description.image_slice_pitch);
    }
    if (argument->kind == CLV_BUFFER || argument->kind == CLV_IMAGE)
        clv_text_add(text, "    clReleaseMemObject(memory%zu);\n", i);
}

static void write_launch(struct clv_text *text, const struct clv_job *job,
                         const struct clv_expected *expected)
{
    const struct clv_range *range = &job->range;

    for (size_t i = 0; i < job->argument_count; i++) {
        const struct clv_argument *argument = &job->arguments[i];

        if (argument->kind != CLV_BUFFER && argument->kind != CLV_IMAGE)
            continue;
        clv_text_add(text, "    memset(arg%zu, poison, sizeof arg%zu);\n", i, i);
        if (argument->direction & CLV_IN && argument->size)
            clv_text_add(text,
                         "    repeat(arg%zu, sizeof arg%zu - GUARD, start%zu, sizeof start%zu);\n",
                         i, i, i, i);
    }
    clv_text_put(text, expected->prepares ? "    prepare();\n" : "");
    if (job->earlier_kernel) {
        char name[CLV_KERNEL_NAME_SIZE];

        clv_kernel_name(name, job->earlier_kernel, job->variant->placement.tag);
        clv_text_add(
            text,
            "    cl_kernel earlier = clCreateKernel(program, \"%s\", NULL);\n"
            "    check(clEnqueueNDRangeKernel(queue, earlier, 1, NULL, (size_t[]){ 1 }, NULL, 0, "
            "NULL, NULL),\n          \"launching the earlier kernel\");\n",
            name);
    }
    for (size_t i = 0; i < job->argument_count; i++)
        write_argument(text, &job->arguments[i], i);
    if (job->variant && job->variant->placement.fused)
        clv_text_add(text,
                     "    /* This picks the case's part of a kernel that serves several. */\n    "
                     "add_argument(sizeof(cl_uint), &(cl_uint){ %u });\n",
                     job->variant->placement.selector);
    clv_text_add(text, "    launch(%u", range->dimensions);
    write_sizes(text, range->offset, clv_has_offset(range) ? range->dimensions : 0);
    write_sizes(text, range->items, range->dimensions);
    if (expected->may_shrink_group)
        clv_text_add(text, ", (size_t[]){ largest_group < %zu ? 1 : %zu }", range->group[0],
                     range->group[0]);
    else
        write_sizes(text, range->group, range->group[0] ? range->dimensions : 0);
    clv_text_put(text, ");\n");
    for (size_t i = 0; i < job->argument_count; i++)
        write_reading(text, &job->arguments[i], i);
}

enum { PATIENCE = 30 /* seconds */ };

static void write_job_in_c(struct clv_text *text, const struct clv_reproduction *reproduction)
{
    const struct clv_settings *settings = reproduction->subject->settings;
    const struct clv_expected *expected = reproduction->expected;
    const clv_mismatch *mismatch = reproduction->mismatch;
    const struct clv_job *job = reproduction->job;
    bool checks_values = expected->count && mismatch->expected_count;
    bool is_intermittent = !strcmp(mismatch->rule, clv_rules[CLV_RULE_INTERMITTENT].name);
    bool is_loss = !strcmp(mismatch->rule, clv_verdict_name(CLV_CRASH)) ||
                   !strcmp(mismatch->rule, clv_verdict_name(CLV_TIMEOUT));

    clv_text_add(text,
                 "/* %s %s \"%s\".\n * Found by libclverify. Build and run it so:\n *\n"
                 " *     cc this.c -lOpenCL && ./a.out [PART OF A DEVICE'S NAME]\n *\n"
                 " * It exits with 1 while the fault is there, and with 0 once it is gone.\n */\n",
                 reproduction->subject->name, is_loss ? "ends in" : "breaks the rule",
                 mismatch->rule);
    write_constant(text, "device_name", settings->device->info.name);
    write_constant(text, "kernel_name", reproduction->kernel_name ? reproduction->kernel_name : "");
    write_program(text, reproduction->code, settings->device);
    clv_text_add(
        text,
        "\n/* Bytes after each buffer, launches to try, and the poison of odd and of even "
        "launches. */\n"
        "enum { GUARD = %d, LAUNCHES = %u, POISON = 0x%x, OTHER_POISON = 0x%x };\n\n%s\n",
        CLV_GUARD_BYTES,
        is_intermittent ? CLV_RACING_LAUNCHES : (unsigned)clv_max(expected->launches, CLV_RUNS),
        (unsigned)clv_job_poison(0, 1), (unsigned)clv_job_poison(1, 1), clv_reproducer_frame);
    if (reproduction->kernel_name) {
        write_transfers(text, job->fills_on_device
                                  ? &device_fill
                                  : &transfers[clv_job_transfer(job, &settings->options)]);
        write_declarations(text, job);
    }
    if (expected->patience || is_loss)
        clv_text_add(text, "enum { PATIENCE = %u /* seconds */ };\n%s\n",
                     expected->patience ? expected->patience : PATIENCE, clv_reproducer_watch);
    clv_text_put(text, clv_text_string(&expected->code));
    if (checks_values)
        write_value_check(text, mismatch, expected);
    clv_text_put(text, "\nstatic int try_once(void)\n{\n");
    if (reproduction->kernel_name)
        write_launch(text, job, expected);
    clv_text_add(text, "    return %s;\n}\n",
                 checks_values || expected->code.length ? "is_wrong()" : "0");
    text->failed |= expected->code.failed;
}

/* For all of one case's, since each may hold a whole batch's program. */
enum { MOST_REPRODUCER_MIB = 64 };

/* Variants that differ only in a literal share their name. */
static bool makes_call(const struct clv_case *subject, const struct clv_variant *variant,
                       const char *call)
{
    struct clv_text own = { 0 };
    bool is_same;

    subject->kind->write_call(subject, variant, &own);
    is_same = !strcmp(clv_text_string(&own), call);
    clv_text_free(&own);
    return is_same;
}

/* A variant that is a mode of transfer has no variant of its own, and uses the width's first. */
static struct clv_variant *variant_of(struct clv_case *subject, const clv_mismatch *mismatch)
{
    struct clv_variant *named = NULL, *found = NULL;

    if (subject->kind->find_variant)
        return subject->kind->find_variant(subject, mismatch);
    for (size_t i = subject->variant_count; i--;) {
        struct clv_variant *variant = &subject->variants[i];

        if ((!variant->width || variant->width == mismatch->width) &&
            !strcmp(variant->name, mismatch->variant) &&
            (!named || makes_call(subject, variant, mismatch->call)))
            named = variant;
        if (variant->width == mismatch->width || !found || found->width != mismatch->width)
            found = variant;
    }
    return named ? named : found;
}

/* `code` holds the variant's kernel, unless that is NULL. */
static clv_status write_with(struct clv_text *text, const struct clv_case *subject,
                             const struct clv_variant *variant, const clv_mismatch *mismatch,
                             const struct clv_program_code *code)
{
    bool is_built = strcmp(mismatch->rule, clv_rules[CLV_RULE_BUILD].name) != 0;
    char name[CLV_KERNEL_NAME_SIZE] = "";
    struct clv_expected expected = { 0 };
    struct clv_job job = { 0 };
    clv_status status = CLV_OK;

    if (is_built || !variant)
        status = subject->kind->make_reproducer(subject, variant, mismatch, &job, &expected);
    if (variant)
        clv_variant_kernel_name(name, variant->placement.kernel, variant->placement.tag);
    if (status == CLV_OK && (status = clv_job_status(&job)) == CLV_OK)
        write_job_in_c(text,
                       &(struct clv_reproduction){ subject, mismatch, job.code ? job.code : code,
                                                   !is_built || !job.range.dimensions ? NULL
                                                   : job.code ? job.kernel_name
                                                              : name,
                                                   &job, &expected });
    clv_text_free(&expected.code);
    clv_job_free(&job);
    return status == CLV_OK ? clv_text_status(text) : status;
}

/* With an offline compiler, this is the program that a run of the variant alone gets. */
clv_status clv_write_reproducer(struct clv_text *text, struct clv_case *subject,
                                const clv_mismatch *mismatch)
{
    const struct clv_settings *settings = subject->settings;
    struct clv_piece piece = { subject, variant_of(subject, mismatch) };
    struct clv_text source = { 0 }, options = { 0 };
    struct clv_program_code compiled = { 0 };
    clv_status status = CLV_OK;

    clv_write_build_options(&options, subject);
    if (piece.variant) {
        status = clv_has_program_cache(&settings->options) ? clv_write_whole_case(&source, &piece, 1) : clv_write_program(&source, &piece, 1, false);
        piece.variant->placement.tag = clv_tag_program(&source, clv_text_string(&options));
    } else {
        clv_text_put(&source, "__kernel void nothing(void) {}");
    }
    if (status == CLV_OK && (source.failed || options.failed))
        status = clv_out_of_memory();
    if (status == CLV_OK && piece.variant && settings->offline)
        status = clv_offline_compile(settings->offline, source.chars, options.chars,
                                     piece.variant->placement.tag, &compiled, NULL);
    if (status == CLV_OK)
        status = write_with(text, subject, piece.variant, mismatch, compiled.size ? &compiled :
                            &(struct clv_program_code){ CLV_CODE_SOURCE, source.chars,
                                                        source.length, options.chars, NULL });
    clv_program_code_free(&compiled);
    clv_text_free(&source);
    clv_text_free(&options);
    return status;
}

/* Describes the case afresh, so that its placements stay as they are. A kernel that holds its
 * inputs then shrinks to the guilty vector. */
static clv_status write_afresh(struct clv_text *text, const struct clv_case *original,
                               const clv_mismatch *mismatch)
{
    clv_input input = { .size = sizeof input,
                        .operand_count = (uint16_t)mismatch->operand_count,
                        .width = (uint16_t)mismatch->width };
    struct clv_settings settings = *original->settings;
    struct clv_case *subject;
    clv_status status;

    if (mismatch->is_replayable) {
        memcpy(input.bits, mismatch->vector, sizeof input.bits);
        settings.inputs = &input;
        settings.options.input_count = 1;
        settings.options.widths = CLV_WIDTH(mismatch->width);
    }
    CLV_TRY(clv_case_create(&subject, original->id, &settings));
    if (original->own_widths)
        subject->kind->call_implementation(subject, original->own_widths);
    status = clv_failure_raise(&subject->failure);
    if (status == CLV_OK)
        status = clv_write_reproducer(text, subject, mismatch);
    clv_case_destroy(subject);
    return status;
}

/* The very program that ran, whose kernels still hold all of their inputs. */
static clv_status write_altered(struct clv_text *text, const struct clv_case *subject,
                                const struct clv_variant *variant, clv_mismatch mismatch)
{
    struct clv_altered_program *altered = variant->placement.altered;

    if (altered->supplied && !altered->code.size) {
        clv_program_code_free(&altered->code);
        CLV_TRY(clv_program_code_read(altered->connection, altered->supplied, &altered->code));
    }
    mismatch.is_replayable = false;
    return write_with(text, subject, variant, &mismatch, &altered->code);
}

clv_status clv_write_reproducers(struct clv_case *subject)
{
    struct clv_result *result = subject->result;
    size_t bytes = 0;

    for (size_t i = 0; i < result->kept_count && subject->kind->make_reproducer; i++) {
        const clv_mismatch *mismatch = &result->kept[i].mismatch;
        const struct clv_variant *variant = variant_of(subject, mismatch);
        bool is_altered = variant && variant->placement.altered;
        struct clv_text text = { 0 };
        clv_status status;

        if (!strcmp(mismatch->rule, clv_rules[CLV_RULE_BATCH_ONLY].name))
            continue;
        /* A module is large, and one shows a rule's fault as well as twenty. */
        if (subject->settings->offline && !clv_flag(subject->settings, CLV_ALL_REPRODUCERS) && i &&
            mismatch->rule == result->kept[i - 1].mismatch.rule)
            continue;
        if (is_altered && bytes >> 20 >= MOST_REPRODUCER_MIB)
            return clv_fail(CLV_ENOMEM, "with the whole program in each, they are past %d MiB",
                            MOST_REPRODUCER_MIB);
        status = is_altered ? write_altered(&text, subject, variant, *mismatch)
                            : write_afresh(&text, subject, mismatch);
        bytes += text.length;
        text.failed |= status != CLV_OK;
        result->kept[i].reproducer = clv_result_take_text(result, &text);
        if (!result->kept[i].reproducer)
            return status == CLV_OK ? clv_out_of_memory() : status;
    }
    return CLV_OK;
}
