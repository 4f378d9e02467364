#include "engine/source.h"
#include "base/random.h"
#include "engine/language.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct writer {
    struct clv_text *source;
    const struct clv_piece *pieces;
    size_t count;
    uint64_t
        *frames; /* for each piece that waits to be fused, a hash of its head and tail; else 0 */
    uint32_t kernel_count;
    struct clv_text scratch;
};

static void write_tail(const struct clv_piece *piece, struct clv_text *text)
{
    if (piece->subject->kind->write_tail)
        piece->subject->kind->write_tail(piece->subject, piece->variant, text);
}

static void write_preambles(struct writer *writer)
{
    for (size_t i = 0; i < writer->count; i++) {
        const struct clv_case *subject = writer->pieces[i].subject;

        if (!subject->kind->write_preamble || (i && subject == writer->pieces[i - 1].subject))
            continue;
        clv_text_clear(&writer->scratch);
        subject->kind->write_preamble(subject, &writer->scratch);
        if (!strstr(clv_text_string(writer->source), clv_text_string(&writer->scratch)))
            clv_text_add(writer->source, "%s", clv_text_string(&writer->scratch));
    }
}

/* A fused kernel can hide a fault of the driver's vectoriser, so the long sweeps do without. */
static bool wants_fusing(const struct clv_piece *piece)
{
    const struct clv_settings *settings = piece->subject->settings;

    if (piece->variant->stands_alone)
        return false;
    return !piece->variant->is_main ||
           (settings->options.level < CLV_STANDARD && !clv_flag(settings, CLV_TIME_KERNELS));
}

static uint64_t hash_frame(struct writer *writer, const struct clv_piece *piece)
{
    clv_text_clear(&writer->scratch);
    piece->subject->kind->write_head(piece->subject, piece->variant, true, &writer->scratch);
    write_tail(piece, &writer->scratch);
    return clv_hash_text(0, clv_text_string(&writer->scratch)) | 1;
}

static void write_label(struct writer *writer, const struct clv_piece *piece)
{
    clv_text_add(writer->source, "/* %s, width %u, %s */\n", piece->subject->name,
                 piece->variant->width, piece->variant->name);
}

static void open_kernel(struct writer *writer, const struct clv_piece *piece, bool fused)
{
    if (piece->variant->attribute)
        clv_text_add(writer->source, "__attribute__((%s))\n", piece->variant->attribute);
    clv_text_add(writer->source, "__kernel void " CLV_VARIANT_KERNEL "_" CLV_TAG "(",
                 writer->kernel_count);
    piece->subject->kind->write_head(piece->subject, piece->variant, fused, writer->source);
}

static void close_kernel(struct writer *writer, const struct clv_piece *piece)
{
    write_tail(piece, writer->source);
    clv_text_add(writer->source, "}\n\n");
    writer->kernel_count++;
}

static void write_plain_kernel(struct writer *writer, const struct clv_piece *piece)
{
    for (const struct clv_piece *earlier = writer->pieces;
         piece->variant->text_hash && earlier < piece; earlier++) {
        if (earlier->variant->text_hash == piece->variant->text_hash) {
            piece->variant->placement = earlier->variant->placement;
            return;
        }
    }
    piece->variant->placement = (struct clv_placement){ .kernel = writer->kernel_count };
    write_label(writer, piece);
    open_kernel(writer, piece, false);
    piece->subject->kind->write_body(piece->subject, piece->variant, false, writer->source);
    close_kernel(writer, piece);
}

static void write_fused_kernel(struct writer *writer, size_t first)
{
    const struct clv_piece *leader = &writer->pieces[first];
    uint32_t room = leader->subject->settings->device->quirks.cases_per_kernel;
    const struct clv_case *latest = NULL;
    uint64_t frame = writer->frames[first];
    uint32_t selector = 0;

    open_kernel(writer, leader, true);
    clv_text_add(writer->source, "    switch (selector) {\n");
    for (size_t i = first; i < writer->count; i++) {
        const struct clv_piece *piece = &writer->pieces[i];

        if (writer->frames[i] != frame)
            continue;
        if (piece->subject != latest && !room--)
            break;
        latest = piece->subject;
        writer->frames[i] = 0;
        piece->variant->placement = (struct clv_placement){ .kernel = writer->kernel_count,
                                                            .selector = selector,
                                                            .fused = true };
        clv_text_add(writer->source, "    case %u: { ", selector++);
        write_label(writer, piece);
        piece->subject->kind->write_body(piece->subject, piece->variant, true, writer->source);
        clv_text_add(writer->source, "    } break;\n");
    }
    clv_text_add(writer->source, "    }\n");
    close_kernel(writer, leader);
}

clv_status clv_write_program(struct clv_text *source, const struct clv_piece *pieces, size_t count,
                             bool may_fuse)
{
    struct writer writer = { .source = source, .pieces = pieces, .count = count };
    clv_status status;

    writer.frames = calloc(count, sizeof *writer.frames);
    if (!writer.frames)
        return clv_out_of_memory();
    write_preambles(&writer);
    for (size_t i = 0; i < count; i++) {
        if (may_fuse && wants_fusing(&pieces[i]))
            writer.frames[i] = hash_frame(&writer, &pieces[i]);
        else
            write_plain_kernel(&writer, &pieces[i]);
    }
    for (size_t i = 0; i < count; i++)
        if (writer.frames[i])
            write_fused_kernel(&writer, i);
    status = clv_text_status(&writer.scratch);
    free(writer.frames);
    clv_text_free(&writer.scratch);
    return status == CLV_OK ? clv_text_status(source) : status;
}

uint64_t clv_hash_kernel(const struct clv_piece *piece, struct clv_text *scratch)
{
    struct writer writer = { .source = scratch };

    clv_text_clear(scratch);
    open_kernel(&writer, piece, false);
    piece->subject->kind->write_body(piece->subject, piece->variant, false, scratch);
    close_kernel(&writer, piece);
    return clv_hash_text(0, clv_text_string(scratch));
}

void clv_write_build_options(struct clv_text *options, const struct clv_case *subject)
{
    const struct clv_settings *settings = subject->settings;
    /* Drivers differ on which of two -cl-std they obey, so the case's own yields to any choice. */
    uint32_t language =
        clv_chosen_language(settings) ? settings->options.language : subject->language;

    /* Some compilers print their warnings, about wide vectors above all, on the harness's stderr.
     */
    clv_text_add(options, "-w");
    if (language)
        clv_text_add(options, " -cl-std=CL%u.%u", language / 100, language / 10 % 10);
    if (subject->build_option)
        clv_text_add(options, " %s", subject->build_option);
    clv_text_add(options, "%s", clv_text_string(&settings->build_options));
}

uint64_t clv_program_hash(const char *source, const char *options)
{
    return clv_hash_text(clv_hash_text(0, source), options);
}

uint64_t clv_tag_program(struct clv_text *source, const char *options)
{
    uint64_t tag = clv_program_hash(clv_text_string(source), options);
    char digits[sizeof CLV_TAG];

    snprintf(digits, sizeof digits, CLV_TAG_FORMAT, tag);
    for (char *at = source->chars; source->length && (at = strstr(at, CLV_TAG));)
        memcpy(at, digits, sizeof digits - 1);
    return tag;
}

void clv_kernel_name(char name[CLV_KERNEL_NAME_SIZE], const char *stem, uint64_t tag)
{
    snprintf(name, CLV_KERNEL_NAME_SIZE, "%s_" CLV_TAG_FORMAT, stem, tag);
}

void clv_variant_kernel_name(char name[CLV_KERNEL_NAME_SIZE], uint32_t number, uint64_t tag)
{
    snprintf(name, CLV_KERNEL_NAME_SIZE, CLV_VARIANT_KERNEL "_" CLV_TAG_FORMAT, number, tag);
}

/* Gives the length of the word or the character at `at`, and sets its place among the letters. */
static size_t read_token(const char *at, size_t *letter)
{
    size_t length = (size_t)clv_max(
        strspn(at, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_."), 1);

    *letter = length == 1 ? strcspn(CLV_LETTERS, (const char[]){ *at, 0 }) : CLV_CALL_LETTERS;
    return length;
}

void clv_write_replacing(struct clv_text *text, const char *call,
                         const char *const replacements[CLV_CALL_LETTERS])
{
    for (size_t length, letter; *call; call += length) {
        length = read_token(call, &letter);
        if (letter < CLV_CALL_LETTERS && replacements[letter])
            clv_text_put(text, replacements[letter]);
        else
            clv_text_add_bytes(text, call, length);
    }
}

void clv_count_letters(const char *call, uint32_t counts[CLV_CALL_LETTERS])
{
    memset(counts, 0, CLV_CALL_LETTERS * sizeof *counts);
    for (size_t letter; *call;) {
        call += read_token(call, &letter);
        if (letter < CLV_CALL_LETTERS)
            counts[letter]++;
    }
}
