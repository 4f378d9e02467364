/* The family "conversion". */
#ifndef CLV_FAMILIES_CONVERSION_H
#define CLV_FAMILIES_CONVERSION_H

#include "engine/case.h"

#include <clverify/conversion.h>

extern const struct clv_family clv_conversion_family;

/* CLV_EINVAL for one that OpenCL C does not have. */
clv_status clv_find_conversion(const clv_conversion *conversion, struct clv_case_id *id);

#endif
