/* Strings and programs as C text, for reproducers. */
#ifndef CLV_ENGINE_C_TEXT_H
#define CLV_ENGINE_C_TEXT_H

#include "device/program_code.h"

/* A C string literal, broken at each newline. */
void clv_write_c_string(struct clv_text *text, const char *string);
void clv_write_c_constant(struct clv_text *text, const char *name, const char *value);

/* Each defines `build_options`, and CREATE_PROGRAM for reproducer_frame.inc. */
void clv_write_program_in_c(struct clv_text *text, const struct clv_program_code *code);
void clv_write_source_in_c(struct clv_text *text, const struct clv_text *source,
                           const struct clv_text *options);

#endif
