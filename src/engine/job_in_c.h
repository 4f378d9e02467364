/* A job and what is expected of it, as a C program. */
#ifndef CLV_ENGINE_JOB_IN_C_H
#define CLV_ENGINE_JOB_IN_C_H

#include "engine/reproducer.h"

struct clv_reproduction {
    const struct clv_case *subject;
    const clv_mismatch *mismatch;
    const struct clv_program_code *code;
    const char *kernel_name; /* NULL if the program is only built */
    const struct clv_job *job;
    const struct clv_expected *expected;
};

void clv_write_job_in_c(struct clv_text *text, const struct clv_reproduction *reproduction);

#endif
