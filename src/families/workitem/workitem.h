/* The family "workitem": the queries about a work-item and its range. */
#ifndef CLV_FAMILIES_WORKITEM_H
#define CLV_FAMILIES_WORKITEM_H

#include "engine/job_family.h"

extern const struct clv_job_family clv_workitem_family;

#endif
