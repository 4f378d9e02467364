/* Reading the values that people type. Each gives false for a text that it does not take whole. */
#ifndef CLI_VALUES_H
#define CLI_VALUES_H

#include "program.h"

enum {
    ALL_WIDTHS =
        CLV_WIDTH(1) | CLV_WIDTH(2) | CLV_WIDTH(3) | CLV_WIDTH(4) | CLV_WIDTH(8) | CLV_WIDTH(16)
};

/* 1000, 0x3e8, 2^20, 64K, 64KiB. */
bool read_number(const char *text, uint64_t *number);

/* "30" or "0.5". */
bool read_seconds(const char *text, double *seconds);

/* "1,4,16", as CLV_WIDTH() bits. */
bool read_widths(const char *text, uint32_t *widths);
void write_widths(FILE *out, uint32_t widths, const char *separator);

/* "FIRST:COUNT", or "FIRST" with a count of 0. */
bool read_range(const char *text, uint64_t *first, uint64_t *count);

/* "3/16", from 1. */
bool read_shard(const char *text, uint32_t *index, uint32_t *count);

/* "1.2" or "CL1.2", as 120. */
bool read_language(const char *text, uint32_t *language);

/* Operands between commas, lanes between colons. An operand without lanes fills them all. */
bool read_input(const char *text, clv_input *input);

/* The place of a word in a list that ends with NULL, in any letter case. */
bool read_choice(const char *text, const char *const *choices, uint32_t *place);

/* The clv_type that the first `length` characters name, or 0. */
uint32_t type_named(const char *name, size_t length);

#endif
