#include "engine/sweep/ways.h"

const struct clv_way clv_ways[CLV_WAY_COUNT] = {
    { "copy", CLV_TRANSFER_COPY, false },         { "map", CLV_TRANSFER_MAP, false },
    { "host-ptr", CLV_TRANSFER_HOST_PTR, false }, { "sub-buffer", CLV_TRANSFER_SUB_BUFFER, false },
    { "event", CLV_TRANSFER_EVENT, false },       { "device-fill", CLV_TRANSFER_COPY, true },
};
