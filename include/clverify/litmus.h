/* The family "litmus": the memory model, by tests of two work-items each. */
#ifndef CLVERIFY_LITMUS_H
#define CLVERIFY_LITMUS_H

#include <clverify/run.h>

CLV_BEGIN_DECLS

typedef enum clv_litmus_shape {
    CLV_LITMUS_MP = 1,       /* message passing */
    CLV_LITMUS_MP_PLAIN = 2, /* the same, with a message that is not atomic; never relaxed */
    CLV_LITMUS_SB = 3,       /* store buffering */
    CLV_LITMUS_LB = 4,       /* load buffering */
    CLV_LITMUS_2PLUS2W = 5,  /* two stores a side, in opposite orders */
    CLV_LITMUS_S = 6,        /* message passing, where the receiver overwrites the message */
    CLV_LITMUS_R = 7,        /* store buffering, where one load has become a store */
    CLV_LITMUS_CORR = 8,     /* the coherence of one location: read then read, */
    CLV_LITMUS_CORW = 9,     /* read then write, */
    CLV_LITMUS_COWR = 10,    /* write then read, */
    CLV_LITMUS_COWW = 11     /* and write then write */
} clv_litmus_shape;

typedef enum clv_litmus_order {
    CLV_LITMUS_RELAXED = 1,
    CLV_LITMUS_ACQ_REL = 2, /* loads acquire, and stores release */
    CLV_LITMUS_SEQ_CST = 3,
    /* Relaxed accesses, with a fence between the two of each side. */
    CLV_LITMUS_ACQ_REL_FENCES = 4,
    CLV_LITMUS_SEQ_CST_FENCES = 5
} clv_litmus_order;

typedef struct clv_litmus {
    uint32_t size;
    uint32_t shape; /* a clv_litmus_shape */
    uint32_t order; /* a clv_litmus_order */
} clv_litmus;

#define CLV_LITMUS_INIT                                                                            \
    {                                                                                              \
        sizeof(clv_litmus), 0, 0                                                                   \
    }

/* Does what the macro does, for callers without macros. `size` is sizeof *litmus. Any thread. */
CLV_API clv_status clv_litmus_init(clv_litmus *litmus, size_t size);

/* Runs one litmus test, within and across work-groups. CLV_OK means that there is a result,
 * whatever its verdict; the caller destroys it. See clv_result_outcome() for the histogram, and
 * clv_result_contention() for whether a pass proves anything. A call on the context. */
CLV_API clv_status clv_test_litmus(clv_context *context, const clv_litmus *litmus,
                                   const clv_options *options, clv_result **result);

CLV_END_DECLS

#endif
