/* Writing the program for a list of variants, fusing them into shared kernels where that is
 * allowed.
 */
#ifndef CLV_ENGINE_SOURCE_H
#define CLV_ENGINE_SOURCE_H

#include "base/text.h"
#include "engine/case.h"

#include <inttypes.h>

/* A variant, and the case that it belongs to. */
struct clv_piece {
    struct clv_case *subject;
    struct clv_variant *variant;
};

/* Also sets each variant's placement, but for what the build adds. */
clv_status clv_write_program(struct clv_text *source, const struct clv_piece *pieces, size_t count,
                             bool may_fuse);
void clv_write_build_options(struct clv_text *options, const struct clv_case *subject);

/* Of the piece's own kernel, without the preamble. */
uint64_t clv_hash_kernel(const struct clv_piece *piece, struct clv_text *scratch);

/* The variables that a call may name. */
#define CLV_LETTERS "xyzi"
enum { CLV_CALL_LETTERS = sizeof CLV_LETTERS - 1 };

/* Copies a call, with a text in place of each letter that has one. */
void clv_write_replacing(struct clv_text *text, const char *call,
                         const char *const replacements[CLV_CALL_LETTERS]);
void clv_count_letters(const char *call, uint32_t counts[CLV_CALL_LETTERS]);

/* A kernel's name ends in its program's tag. A driver that finds kernels by name may otherwise run
 * an earlier program's kernel, and report success. */

/* Stands for the tag until the whole program is known, and is as long as it. */
#define CLV_TAG "CLV_PROGRAM_TAG_"
#define CLV_TAG_FORMAT "%016" PRIx64

/* The stem of a variant's kernel, by its number in the program. */
#define CLV_VARIANT_KERNEL "clv_kernel_%u"

enum { CLV_KERNEL_NAME_SIZE = 48 };

uint64_t clv_program_hash(const char *source, const char *options);

/* Puts a hash of the source and its options in place of each CLV_TAG, and gives it. */
uint64_t clv_tag_program(struct clv_text *source, const char *options);

void clv_kernel_name(char name[CLV_KERNEL_NAME_SIZE], const char *stem, uint64_t tag);
void clv_variant_kernel_name(char name[CLV_KERNEL_NAME_SIZE], uint32_t number, uint64_t tag);

#endif
