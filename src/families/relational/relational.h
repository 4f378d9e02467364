/* The family "relational". */
#ifndef CLV_FAMILIES_RELATIONAL_H
#define CLV_FAMILIES_RELATIONAL_H

#include "engine/case.h"

#include <clverify/relational.h>

extern const struct clv_family clv_relational_family;

/* CLV_EINVAL for one that OpenCL C does not have. */
clv_status clv_find_relational(const clv_relational *relational, struct clv_case_id *id);

#endif
