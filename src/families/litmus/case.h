/* The litmus tests, the ways to order them, which outcomes the memory model allows, and the
 * parts of their kind of case. */
#ifndef CLV_FAMILIES_LITMUS_CASE_H
#define CLV_FAMILIES_LITMUS_CASE_H

#include "engine/engine.h"
#include "engine/reproducer.h"
#include "families/c11/claims.h"
#include "race/runner.h"

#include <clverify/litmus.h>

/* An outcome is two values from 0 to 2, or else the last one. */
enum { CLV_LITMUS_VALUES = 3, CLV_OTHER_OUTCOME = 9, CLV_OUTCOME_COUNT };
#define CLV_OUTCOME(first, second) (CLV_LITMUS_VALUES * (first) + (second))

/* The locations 'x' and 'y' start as 0. The registers are 'a' and 'b'. */
struct clv_litmus_access {
    char location; /* 0 where the side has no second access */
    char into;     /* the register of a load; 0 for a store */
    uint32_t value;
};

struct clv_litmus_test {
    const char *name;
    struct clv_litmus_access sides[2][2];
    const char *observed; /* two registers, or locations at the end */
    const char *outcome_names[CLV_OUTCOME_COUNT];
    uint32_t consistent;         /* a bit for each outcome that sequential consistency allows */
    uint32_t weak;               /* the outcome that the test is about; any other is forbidden */
    enum clv_order forbidden_by; /* the least order that forbids it */

    /* Proves that the sides met. It is the weak outcome, unless no order allows that: then it is
     * one that needs a side to come between the other's two accesses. */
    uint32_t telltale;
    bool has_plain_message; /* x is not atomic, and is read only once y has been seen set */
};

struct clv_litmus_ordering {
    const char *name;
    enum clv_order strength;
    bool has_fences; /* and relaxed accesses */
};

const struct clv_litmus_test *clv_litmus_test(uint32_t shape);
const struct clv_litmus_ordering *clv_litmus_ordering(uint32_t order);

/* A bit for each outcome that is legal. */
uint32_t clv_legal_outcomes(const struct clv_litmus_test *test,
                            const struct clv_litmus_ordering *ordering);

/* Bits of a variant's form. With neither, a group works in global memory. A
 * control is relaxed. */
enum {
    CLV_LITMUS_ACROSS = 1 << 0, /* the sides are in different work-groups */
    CLV_LITMUS_IN_LOCAL = 1 << 1
};

struct clv_litmus_case {
    struct clv_case base;
    const struct clv_litmus_test *test;
    const struct clv_litmus_ordering *ordering;
};

static inline const struct clv_litmus_case *clv_litmus_case_of(const struct clv_case *subject)
{
    return (const struct clv_litmus_case *)subject;
}

static inline const struct clv_litmus_ordering *
clv_litmus_ordering_of(const struct clv_litmus_case *subject, const struct clv_variant *variant)
{
    return variant->form & CLV_FORM_CONTROL ? clv_litmus_ordering(CLV_LITMUS_RELAXED)
                                            : subject->ordering;
}

/* The narrowest scope that takes in both sides. */
static inline enum clv_scope clv_litmus_scope(uint32_t form)
{
    return form & CLV_LITMUS_ACROSS ? CLV_DEVICE : CLV_WORK_GROUP;
}

void clv_litmus_write_head(const struct clv_case *subject, const struct clv_variant *variant,
                           bool fused, struct clv_text *text);
void clv_litmus_write_body(const struct clv_case *subject, const struct clv_variant *variant,
                           bool fused, struct clv_text *text);
void clv_litmus_write_tail(const struct clv_case *subject, const struct clv_variant *variant,
                           struct clv_text *text);
void clv_litmus_write_call(const struct clv_case *subject, const struct clv_variant *variant,
                           struct clv_text *text);
clv_status clv_litmus_make_reproducer(const struct clv_case *subject,
                                      const struct clv_variant *variant,
                                      const clv_mismatch *mismatch, struct clv_job *job,
                                      struct clv_expected *expected);
clv_status clv_litmus_run(struct clv_case *subject, struct clv_engine *engine);

#endif
