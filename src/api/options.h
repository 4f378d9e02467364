/* Taking in the caller's options. */
#ifndef CLV_API_OPTIONS_H
#define CLV_API_OPTIONS_H

#include "engine/case.h"

#include <clverify/context.h>
#include <clverify/options.h>

/* The caller frees `out`, after a failure too. */
clv_status clv_import_options(clv_options *out, const clv_options *in);
void clv_free_options(clv_options *options);

/* A misspelt pattern would waive nothing, and leave its user to wonder why. Each must match a case
 * of the context's catalogue, or `also`, which need not be in it. */
clv_status clv_check_waiver_patterns(const clv_options *options, const clv_context *context,
                                     struct clv_case_id also);

#endif
