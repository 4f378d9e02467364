/* What the loops share. The build defines CLV_ISA as the instruction set being compiled. */
#ifndef CLV_NUMERIC_LOOPS_LOOP_H
#define CLV_NUMERIC_LOOPS_LOOP_H

#include "numeric/loops.h"

#ifndef CLV_ISA
#define CLV_ISA baseline
#endif

#define PASTE_NOW(a, b) a##b
#define PASTE(a, b) PASTE_NOW(a, b)
#define LOOP(name) PASTE(clv_##name##_loop_, CLV_ISA)

/* Inlining turns sizes into constants, without which a loop does not vectorise. */
#define INLINE static inline __attribute__((always_inline))

/* Runs `statement` with `constant` equal to `size`, which is 1, 2, 4 or 8. */
#define WITH_CONSTANT_SIZE(constant, size, statement)                                              \
    do {                                                                                           \
        if ((size) == 1) {                                                                         \
            enum { constant = 1 };                                                                 \
            statement;                                                                             \
        } else if ((size) == 2) {                                                                  \
            enum { constant = 2 };                                                                 \
            statement;                                                                             \
        } else if ((size) == 4) {                                                                  \
            enum { constant = 4 };                                                                 \
            statement;                                                                             \
        } else {                                                                                   \
            enum { constant = 8 };                                                                 \
            statement;                                                                             \
        }                                                                                          \
    } while (0)

#endif
