/* Reproducers: for each kept mismatch, a C file with its job that needs only OpenCL. */
#ifndef CLV_ENGINE_REPRODUCER_H
#define CLV_ENGINE_REPRODUCER_H

#include "engine/job.h"

enum { CLV_RACING_LAUNCHES = 1000 /* for a fault that need not show in each */ };

/* What a sound driver gives for a job. Beyond this, every guard must stay whole. */
struct clv_expected {
    uint32_t launches; /* by default one for each poison */
    uint32_t
        patience; /* 0, or the seconds after which it counts as hung; it outlives a crash too */
    bool may_shrink_group; /* on a device that cannot run it */

    /* `count` results, `stride` elements apart, must each be one that the mismatch expected. Under
     * the rule "overrun" they must stay poison. */
    struct {
        size_t argument, first;
    } outputs[CLV_MAX_OUTPUTS];
    size_t count, stride;
    uint64_t ignored_bits; /* of each result */

    /* Or C that defines `static int is_wrong(void)`, and prints what it expected and got. It sees
     * argument N as the array `argN`, and the byte `poison`. */
    struct clv_text code;
    bool prepares; /* it defines `static void prepare(void)` too, to run before each launch */
};

struct clv_named_number {
    const char *name;
    uint32_t value;
};

/* As the constants of an enum. */
void clv_write_numbers(const struct clv_named_number *numbers, size_t count, struct clv_text *text);

/* One of the library's own files, which the build has embedded. It may use the standard headers,
 * and clv_rule up to CLV_RULE_FAMILY. */
void clv_write_embedded(struct clv_text *text, const char *source);

/* A C string literal, broken at each newline. */
void clv_write_c_string(struct clv_text *text, const char *string);

/* With the variant's kernel in a program of its own, so the case can no longer run. */
clv_status clv_write_reproducer(struct clv_text *text, struct clv_case *subject,
                                const clv_mismatch *mismatch);

/* Gives them to the case's result. */
clv_status clv_write_reproducers(struct clv_case *subject);

#endif
