/* Makes a legal kernel from a key. */
#ifndef CLV_FAMILIES_RANDOM_GENERATOR_H
#define CLV_FAMILIES_RANDOM_GENERATOR_H

#include "families/random/interpreter/interpreter.h"

#include <clverify/random.h>

enum { CLV_MODE_COUNT = CLV_RANDOM_MIXED };

/* What the device and the options leave a kernel. */
struct clv_kernel_limits {
    uint64_t features;
    uint32_t language;       /* the OpenCL C of a kernel that needs no more */
    uint32_t newer_language; /* of one that needs 2.0 or later; 0 if there is none */
    uint32_t group_items, items;
    uint64_t local_memory;
    bool is_embedded;
};

/* Whether the limits leave the mode any feature of its own. */
bool clv_has_kernels(clv_random_mode mode, const struct clv_kernel_limits *limits);

/* `run` gets the kernel's interpretation. */
clv_status clv_generate(struct clv_tree *tree, struct clv_interpretation *run, clv_random_mode mode,
                        uint64_t key, const struct clv_kernel_limits *limits);

#endif
