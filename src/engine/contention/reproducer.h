/* The C text that brings a contest's mismatch back. */
#ifndef CLV_ENGINE_CONTENTION_REPRODUCER_H
#define CLV_ENGINE_CONTENTION_REPRODUCER_H

#include "engine/case.h"

void clv_contest_write_reproducer(const struct clv_case *subject, const struct clv_shape *shape,
                                  const clv_mismatch *mismatch, struct clv_text *text);

#endif
