#include "families/litmus/case.h"

/* clang-format off */
#define STORE(location, value) { location, 0, value }
#define LOAD(into, location) { location, into, 0 }

#define NAMES(u, i, v) #u "=" #i " " #v "=0", #u "=" #i " " #v "=1", #u "=" #i " " #v "=2"
#define OBSERVE(u, v) #u #v, { NAMES(u, 0, v), NAMES(u, 1, v), NAMES(u, 2, v), "other" }

#define CAN(u, v) (1U << CLV_OUTCOME(u, v))
#define WEAK(u, v, order) CLV_OUTCOME(u, v), order, CLV_OUTCOME(u, v)
#define INCOHERENT(u, v, telltale) CLV_OUTCOME(u, v), CLV_RELAXED, telltale

static const struct clv_litmus_test tests[] = {
    [CLV_LITMUS_MP] = { "mp",
        { { STORE('x', 1), STORE('y', 1) }, { LOAD('a', 'y'), LOAD('b', 'x') } },
        OBSERVE(a, b), CAN(0, 0) | CAN(0, 1) | CAN(1, 1), WEAK(1, 0, CLV_ACQ_REL), false },
    [CLV_LITMUS_MP_PLAIN] = { "mp_plain",
        { { STORE('x', 1), STORE('y', 1) }, { LOAD('a', 'y'), LOAD('b', 'x') } },
        OBSERVE(a, b), CAN(0, 0) | CAN(1, 1), WEAK(1, 0, CLV_ACQ_REL), true },
    [CLV_LITMUS_SB] = { "sb",
        { { STORE('x', 1), LOAD('a', 'y') }, { STORE('y', 1), LOAD('b', 'x') } },
        OBSERVE(a, b), CAN(0, 1) | CAN(1, 0) | CAN(1, 1), WEAK(0, 0, CLV_SEQ_CST), false },
    [CLV_LITMUS_LB] = { "lb",
        { { LOAD('a', 'x'), STORE('y', 1) }, { LOAD('b', 'y'), STORE('x', 1) } },
        OBSERVE(a, b), CAN(0, 0) | CAN(0, 1) | CAN(1, 0), WEAK(1, 1, CLV_ACQ_REL), false },
    [CLV_LITMUS_2PLUS2W] = { "2plus2w",
        { { STORE('x', 1), STORE('y', 2) }, { STORE('y', 1), STORE('x', 2) } },
        OBSERVE(x, y), CAN(1, 2) | CAN(2, 1) | CAN(2, 2), WEAK(1, 1, CLV_SEQ_CST), false },
    [CLV_LITMUS_S] = { "s",
        { { STORE('x', 2), STORE('y', 1) }, { LOAD('a', 'y'), STORE('x', 1) } },
        OBSERVE(a, x), CAN(0, 1) | CAN(0, 2) | CAN(1, 1), WEAK(1, 2, CLV_ACQ_REL), false },
    [CLV_LITMUS_R] = { "r",
        { { STORE('x', 1), STORE('y', 1) }, { STORE('y', 2), LOAD('a', 'x') } },
        OBSERVE(a, y), CAN(0, 1) | CAN(1, 1) | CAN(1, 2), WEAK(0, 2, CLV_SEQ_CST), false },
    [CLV_LITMUS_CORR] = { "corr",
        { { STORE('x', 1) }, { LOAD('a', 'x'), LOAD('b', 'x') } },
        OBSERVE(a, b), CAN(0, 0) | CAN(0, 1) | CAN(1, 1), INCOHERENT(1, 0, CLV_OUTCOME(0, 1)), false },
    [CLV_LITMUS_CORW] = { "corw",
        { { LOAD('a', 'x'), STORE('x', 1) }, { STORE('x', 2) } },
        OBSERVE(a, x), CAN(0, 1) | CAN(0, 2) | CAN(2, 1), INCOHERENT(2, 2, CLV_OUTCOME(0, 1)), false },
    [CLV_LITMUS_COWR] = { "cowr",
        { { STORE('x', 1), LOAD('a', 'x') }, { STORE('x', 2) } },
        OBSERVE(a, x), CAN(1, 1) | CAN(1, 2) | CAN(2, 2), INCOHERENT(2, 1, CLV_OUTCOME(2, 2)), false },
    [CLV_LITMUS_COWW] = { "coww",
        { { STORE('x', 1), STORE('x', 2) }, { LOAD('a', 'x') } },
        OBSERVE(a, x), CAN(0, 2) | CAN(1, 2) | CAN(2, 2), INCOHERENT(2, 1, CLV_OUTCOME(1, 2)), false },
};
/* clang-format on */

static const struct clv_litmus_ordering orderings[] = {
    [CLV_LITMUS_RELAXED] = { "relaxed", CLV_RELAXED, false },
    [CLV_LITMUS_ACQ_REL] = { "acq_rel", CLV_ACQ_REL, false },
    [CLV_LITMUS_SEQ_CST] = { "seq_cst", CLV_SEQ_CST, false },
    [CLV_LITMUS_ACQ_REL_FENCES] = { "acq_rel_fences", CLV_ACQ_REL, true },
    [CLV_LITMUS_SEQ_CST_FENCES] = { "seq_cst_fences", CLV_SEQ_CST, true },
};

const struct clv_litmus_test *clv_litmus_test(uint32_t shape)
{
    return &tests[shape];
}

const struct clv_litmus_ordering *clv_litmus_ordering(uint32_t order)
{
    return &orderings[order];
}

uint32_t clv_legal_outcomes(const struct clv_litmus_test *test,
                            const struct clv_litmus_ordering *ordering)
{
    return test->consistent | (ordering->strength < test->forbidden_by ? 1U << test->weak : 0);
}
