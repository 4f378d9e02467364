/* The family "subgroup": the sub-group queries, barriers and collectives. */
#ifndef CLV_FAMILIES_SUBGROUP_H
#define CLV_FAMILIES_SUBGROUP_H

#include "engine/job_family.h"

extern const struct clv_job_family clv_subgroup_family;

#endif
