#include "engine/sweep/reproducer.h"

#include "engine/c_text.h"
#include "engine/sweep/kernel.h"
#include "engine/sweep/ways.h"

#include <inttypes.h>
#include <string.h>

enum { GROUP = 64, GUARD = 16, INTERMITTENT_ROUNDS = 1000 };

#define CREATE(flags) "    cl_mem buffer = clCreateBuffer(context, " flags ", size, NULL, NULL);\n"
#define WRITE                                                                                      \
    "    check(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, size, data, 0, NULL, NULL), "       \
    "\"write\");\n"
#define READ "    fetch(buffer, data, size);\n"
#define MAPPED(access, copy)                                                                       \
    "    void *mapped = clEnqueueMapBuffer(queue, buffer, CL_TRUE, " access                        \
    ", 0, size, 0, NULL, NULL, NULL);\n"                                                           \
    "    " copy                                                                                    \
    ";\n    check(clEnqueueUnmapMemObject(queue, buffer, mapped, 0, NULL, NULL), \"unmap\");\n"
#define WRITE_MAPPED MAPPED("CL_MAP_WRITE", "memcpy(mapped, data, size)")
#define READ_MAPPED MAPPED("CL_MAP_READ", "memcpy(data, mapped, size)")

/* How a way of moving data sends `data` into `buffer`, and receives it. */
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

static const struct moves *moves_for(const clv_options *options, const char *variant)
{
    for (const struct clv_way *way = clv_ways; way < clv_ways + CLV_WAY_COUNT; way++)
        if (!strcmp(way->variant, variant))
            return way->fills_on_device ? &device_fill : &transfers[way->transfer];
    if (options->transfer)
        return &transfers[options->transfer];
    return options->fill == CLV_FILL_DEVICE ? &device_fill : &transfers[CLV_TRANSFER_COPY];
}

static void write_transfers(struct clv_text *text, const struct moves *moves)
{
    clv_text_add(
        text,
        "/* `pattern` is an element's size if they are all equal, else 0. */\n"
        "static cl_mem send(void *data, size_t size, size_t pattern)\n{\n%s"
        "    add_argument(sizeof buffer, &buffer);\n    (void)pattern;\n    return buffer;\n}\n\n"
        "static void receive(cl_mem buffer, void *data, size_t size)\n{\n%s}\n\n",
        moves->send, moves->receive);
}

void clv_write_bits_type(struct clv_text *text, uint32_t type)
{
    clv_text_add(text, "cl_%s",
                 clv_type_info(clv_integer_type(clv_type_info(type)->size, false))->name);
}

uint64_t clv_reproducer_poison(const clv_mismatch *mismatch, size_t output)
{
    const struct clv_type_info *type = clv_type_info(mismatch->output_types[output]);

    return clv_poison_word(clv_poison_for(UINT64_MAX / 7, type->size),
                           mismatch->expected[0][output]) &
           clv_all_bits(type);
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

static bool has_range(const struct clv_sweep *sweep, const clv_mismatch *mismatch)
{
    struct clv_ruling ruling = { 0 };

    if (clv_is_bounded(sweep))
        sweep->rules->judge(sweep, mismatch->width, mismatch->input, mismatch->got, &ruling);
    return ruling.has_range;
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

void clv_write_result_check(struct clv_text *text, const struct clv_sweep *sweep,
                            const clv_mismatch *mismatch)
{
    bool is_range = has_range(sweep, mismatch);
    bool has_two = mismatch->output_count > 1;
    struct clv_text story = { 0 };

    clv_text_add(text, "static int is_wrong(unsigned long long got0%s)\n{\n",
                 has_two ? ", unsigned long long got1" : "");
    clv_text_add(&story, "%s, lane %u of", mismatch->call, mismatch->lane);
    for (size_t k = 0; k < mismatch->operand_count; k++)
        clv_text_add(&story, " 0x%" PRIx64, mismatch->input[k]);
    for (size_t i = 0; i < mismatch->expected_count; i++) {
        write_legal_result(text, mismatch, mismatch->expected[i]);
        clv_text_add(&story, !i                   ? ": expected"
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

static void write_operand(struct clv_text *text, const struct clv_sweep *sweep,
                          const clv_mismatch *mismatch, size_t k, bool is_shifted)
{
    const char *shift = is_shifted ? "1 + " : "";

    clv_text_add(text, "    static const ");
    clv_write_bits_type(text, sweep->operands[k]);
    clv_text_add(text, " lanes%zu[STRIDE] = {", k);
    for (size_t lane = 0; lane < clv_max(mismatch->width, 1); lane++)
        clv_text_add(text, "%s 0x%" PRIx64 "u", lane ? "," : "", mismatch->vector[k][lane]);
    clv_text_add(text, " };\n    static ");
    clv_write_bits_type(text, sweep->operands[k]);
    clv_text_add(text,
                 " in%zu[%sITEMS * STRIDE];\n"
                 "    for (size_t i = 0; i < ITEMS * STRIDE; i++)\n"
                 "        in%zu[%si] = lanes%zu[i %% STRIDE];\n"
                 "    send(in%zu, sizeof in%zu, 0);\n",
                 k, shift, k, shift, k, k, k);
}

static void write_output(struct clv_text *text, const clv_mismatch *mismatch, size_t k,
                         size_t shift)
{
    clv_text_add(text, "    static ");
    clv_write_bits_type(text, mismatch->output_types[k]);
    clv_text_add(text,
                 " all%zu[%zu + RESULTS + GUARD], *out%zu = all%zu + %zu;\n"
                 "    for (size_t i = 0; i < sizeof all%zu / sizeof *all%zu; i++)\n"
                 "        all%zu[i] = 0x%" PRIx64 "u;\n"
                 "    cl_mem result%zu = send(all%zu, sizeof all%zu, sizeof *all%zu);\n",
                 k, shift, k, k, shift, k, k, k, clv_reproducer_poison(mismatch, k), k, k, k, k);
}

static void write_guard_check(struct clv_text *text, const clv_mismatch *mismatch, size_t k)
{
    uint64_t poison = clv_reproducer_poison(mismatch, k);

    clv_text_add(text,
                 "    receive(result%zu, all%zu, sizeof all%zu);\n"
                 "    for (size_t i = RESULTS; i < RESULTS + GUARD; i++)\n"
                 "        if (out%zu[i] != 0x%" PRIx64 "u)\n"
                 "            return printf(\"past the output's end: expected 0x%" PRIx64
                 ", got 0x%%llx\\n\", (unsigned long long)out%zu[i]) != 0;\n",
                 k, k, k, k, poison, poison, k);
}

void clv_sweep_write_reproducer(const struct clv_case *subject, const struct clv_shape *shape,
                                const clv_mismatch *found, struct clv_text *text)
{
    const struct clv_sweep *sweep = (const struct clv_sweep *)subject;
    bool checks_values = found->expected_count && found->rule != clv_rules[CLV_RULE_OVERRUN].name;
    bool reduces = sweep->by_width == CLV_ONE_RESULT_A_VECTOR;
    uint32_t stride = shape->form & CLV_FORM_PADDED ? 4 : shape->width;
    size_t group = clv_shape_group(shape, GROUP);
    clv_mismatch mismatch = *found;

    for (size_t k = 0; k < sweep->output_count; k++)
        mismatch.output_types[k] = clv_output_type(sweep, k, shape->width);
    clv_text_add(text,
                 "enum { ITEMS = %" PRIu64
                 ", STRIDE = %u, RESULTS = ITEMS * %u, GUARD = %d, ROUNDS = %d };\n\n",
                 clv_round_up(mismatch.work_item + 1, group), stride, reduces ? 1 : stride, GUARD,
                 found->rule == clv_rules[CLV_RULE_INTERMITTENT].name ? INTERMITTENT_ROUNDS : 1);
    write_transfers(text, moves_for(&subject->settings->options, mismatch.variant));
    if (checks_values)
        clv_write_result_check(text, sweep, &mismatch);
    clv_text_add(text, "static int try_once(void)\n{\n");
    for (size_t k = 0; k < sweep->operand_count; k++)
        write_operand(text, sweep, &mismatch, k, clv_operand_shift(shape, k));
    for (size_t k = 0; k < sweep->output_count; k++)
        write_output(text, &mismatch, k, clv_output_shift(shape, k));
    if (shape->placement.fused)
        clv_text_add(text, "    add_argument(sizeof(cl_uint), &(cl_uint){ ITEMS });\n");
    clv_text_add(text, "    launch(ITEMS, largest_group < %zu ? 1 : %zu);\n", group, group);
    for (size_t k = 0; k < sweep->output_count; k++)
        write_guard_check(text, &mismatch, k);
    if (checks_values)
        clv_text_add(text,
                     "    for (size_t i = %u; i < RESULTS; i += RESULTS / ITEMS)\n        if "
                     "(is_wrong(out0[i]%s))\n            return 1;\n",
                     reduces ? 0 : mismatch.lane, sweep->output_count > 1 ? ", out1[i]" : "");
    clv_text_add(text,
                 "    return 0;\n}\n\n"
                 "static int reproduce(void)\n{\n    for (int round = 0; round < ROUNDS; round++)\n"
                 "        if (try_once())\n            return 1;\n    puts(\"the fault is "
                 "gone\");\n    return 0;\n}\n");
}
