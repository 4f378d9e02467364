/* The family "operator". Most of its cases are sweeps; those about literals are jobs. */
#ifndef CLV_FAMILIES_OPERATOR_H
#define CLV_FAMILIES_OPERATOR_H

#include "engine/job_family.h"
#include "numeric/integer.h"

extern const struct clv_job_family clv_operator_family;
extern const struct clv_family clv_foldable_operator_family; /* the sweeps */

enum { CLV_RULE_ZERO_DIVISOR = CLV_RULE_FAMILY };

/* Each makes a case's job, or with a `check` judges that job's outputs. */
typedef clv_status clv_operator_jobs(struct clv_integer_call call, struct clv_job_request *request,
                                     struct clv_job *job, struct clv_job_check *check);

clv_operator_jobs clv_divide_by_literals, clv_divide_by_zero, clv_initialise_constants;

#endif
