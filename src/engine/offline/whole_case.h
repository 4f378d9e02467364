/* The program that a cache holds for a case. It has every variant of its number, so it also serves
 * a run of fewer widths or inputs, and the search for a crash. */
#ifndef CLV_ENGINE_OFFLINE_WHOLE_CASE_H
#define CLV_ENGINE_OFFLINE_WHOLE_CASE_H

#include "engine/source.h"

/* As clv_write_program(), for pieces of one case. Where given inputs have changed a kernel, the
 * program has just the pieces. */
clv_status clv_write_whole_case(struct clv_text *source, const struct clv_piece *pieces,
                                size_t count);

#endif
