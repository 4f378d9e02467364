/* One launch of a litmus test: who plays which instance, where it lies, and how hard memory is
 * stressed.
 *
 * Half of the players take each side, and move on to a fresh instance at every step. A team is
 * those who may meet: all the players across work-groups, or else one group. Work-groups beyond the
 * players only make stress. */
#ifndef CLV_FAMILIES_LITMUS_PLAN_H
#define CLV_FAMILIES_LITMUS_PLAN_H

#include "race/runner.h"

#include "base/common.h"

/* In the order of the kernel's parameters. */
enum {
    CLV_LITMUS_CELLS,
    CLV_LITMUS_SEEN,
    CLV_LITMUS_BARRIER,
    CLV_LITMUS_SCRATCH,
    CLV_LITMUS_BUFFERS
};

enum {
    CLV_LITMUS_LINE = 32,  /* the words between two targets of stress */
    CLV_LITMUS_TUNINGS = 4 /* of spacing and stress, which the rounds take in turn */
};

struct clv_litmus_limits {
    uint64_t instances;
    uint64_t items;
    uint64_t group;       /* a power of two */
    uint64_t bytes;       /* in all the buffers */
    uint64_t local_bytes; /* for a group's locations */
};

/* Each is a power of two. */
struct clv_litmus_size {
    enum clv_formation formation;
    uint32_t instances; /* 0 if the limits leave no room */
    uint32_t group;
    uint32_t steps;
};

struct clv_litmus_plan {
    struct clv_litmus_size size;
    uint32_t items;
    uint32_t team_instances;
    uint32_t words[CLV_LITMUS_BUFFERS];

    /* The kernel's numbers, with `steps`. */
    uint32_t players;
    uint32_t stay;    /* a pair's steps from one meeting to the next */
    uint32_t stride;  /* the words from one location to the next */
    uint32_t shuffle; /* an odd factor that scatters the locations y */
    uint32_t stress;  /* the most stores and loads that a player makes before each step */
    uint32_t key;
};

struct clv_litmus_size clv_litmus_fit(enum clv_formation formation,
                                      struct clv_litmus_limits limits);

/* Each round has other spacing and stress. `key` is the case's. */
struct clv_litmus_plan clv_litmus_plan(struct clv_litmus_size size, uint32_t round, uint64_t key);

#endif
