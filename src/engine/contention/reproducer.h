/* The C text that brings a contest's mismatch back. */
#ifndef CLV_ENGINE_CONTENTION_REPRODUCER_H
#define CLV_ENGINE_CONTENTION_REPRODUCER_H

#include "engine/case.h"

enum { CLV_RACING_LAUNCHES = 500 };

struct clv_named_number {
    const char *name;
    uint32_t value;
};

/* As the constants of an enum. */
void clv_write_numbers(const struct clv_named_number *numbers, size_t count, struct clv_text *text);

void clv_contest_write_reproducer(const struct clv_case *subject, const struct clv_shape *shape,
                                  const clv_mismatch *mismatch, struct clv_text *text);

#endif
