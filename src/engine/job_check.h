/* Holding a job's outputs to what its family expects. job_family.h has the calls for families. */
#ifndef CLV_ENGINE_JOB_CHECK_H
#define CLV_ENGINE_JOB_CHECK_H

#include "engine/job_family.h"

/* A mismatch's index holds the job's number, the argument and the element. */
enum { CLV_JOB_ARGUMENT_SHIFT = 32, CLV_JOB_NUMBER_SHIFT = 42 };

/* What else a reproducer needs goes in a mismatch's inputs, since a job has no operands. */
enum { CLV_JOB_LARGEST_GROUP, CLV_JOB_IGNORED_BITS };

struct clv_job_check {
    struct clv_case *subject;
    struct clv_job_request request;
    struct clv_job job;
    struct clv_arena arena;
    clv_status status;
};

/* One that is in no element. `place` orders the job's mismatches. */
void clv_report_job_fault(struct clv_job_check *check, clv_rule rule, clv_mismatch mismatch,
                          size_t place);

#endif
