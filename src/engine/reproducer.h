/* Reproducers: for each kept mismatch, a C file with its kernel that needs only OpenCL. */
#ifndef CLV_ENGINE_REPRODUCER_H
#define CLV_ENGINE_REPRODUCER_H

#include "engine/case.h"

/* Gives them to the case's result. */
clv_status clv_write_reproducers(struct clv_case *subject);

#endif
