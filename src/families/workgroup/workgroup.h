/* The family "workgroup": barriers, fences, collectives and async copies. */
#ifndef CLV_FAMILIES_WORKGROUP_H
#define CLV_FAMILIES_WORKGROUP_H

#include "engine/job_family.h"

extern const struct clv_job_family clv_workgroup_family;

typedef clv_status clv_workgroup_jobs(struct clv_job_request *request, struct clv_job *job,
                                      struct clv_job_check *check);

/* In barrier.c. The row's operation has a bit for each memory that the values pass through. */
clv_workgroup_jobs clv_barrier_jobs;

enum { CLV_THROUGH_LOCAL = 1, CLV_THROUGH_GLOBAL = 2, CLV_THROUGH_IMAGE = 4, CLV_ONLY_FENCES = 8 };

/* In copy.c. The row's operation is one of these. */
clv_workgroup_jobs clv_copy_jobs;

enum clv_copy {
    CLV_PLAIN_COPY,
    CLV_STRIDED_COPY,
    CLV_PREFETCHED_COPY,
    CLV_COPY_2D,
    CLV_COPY_3D,
    CLV_SHARED_EVENT,
    CLV_LISTED_EVENTS,
    CLV_FENCED_COPY
};

#endif
