/* The ways of moving data, as variants of a case. */
#ifndef CLV_ENGINE_SWEEP_WAYS_H
#define CLV_ENGINE_SWEEP_WAYS_H

#include "base/common.h"

#include <clverify/options.h>

struct clv_way {
    const char *variant;
    clv_transfer transfer;
    bool fills_on_device;
};

enum { CLV_WAY_COUNT = 6 };

extern const struct clv_way clv_ways[CLV_WAY_COUNT];

#endif
