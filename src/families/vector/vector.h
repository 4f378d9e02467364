/* The family "vector": constructs that move lanes about, and change none. */
#ifndef CLV_FAMILIES_VECTOR_H
#define CLV_FAMILIES_VECTOR_H

#include "engine/job_family.h"

extern const struct clv_job_family clv_vector_family;

enum { CLV_RULE_STRAY_STORE = CLV_RULE_FAMILY };

/* One job. The same code writes its kernel and, given a `check`, judges its outputs. */
struct clv_vector_job {
    struct clv_job_request *request;
    struct clv_job *job;
    struct clv_job_check *check;
    clv_type type;
    bool is_special; /* the case with the suffix: generic pointers, or the letters rgba */
};

typedef clv_status clv_vector_jobs(const struct clv_vector_job *own);

/* In lanes.c. */
clv_vector_jobs clv_shuffles, clv_shuffles_of_two, clv_swizzles, clv_vector_literals,
    clv_reinterpretations;

/* In memory.c. */
clv_vector_jobs clv_vector_loads, clv_vector_stores, clv_vector_sizes;

static inline bool clv_wants_width(const struct clv_vector_job *own, uint32_t width)
{
    return own->request->subject->settings->options.widths & CLV_WIDTH(width);
}

#endif
