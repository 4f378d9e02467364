/* What making a context shares with listing devices. */
#ifndef CLV_API_CONTEXT_H
#define CLV_API_CONTEXT_H

#include <clverify/context.h>

clv_status clv_import_context_options(clv_context_options *out, const clv_context_options *in);

#endif
