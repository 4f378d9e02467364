/* Taking in the caller's options. */
#ifndef CLV_API_OPTIONS_H
#define CLV_API_OPTIONS_H

#include <clverify/options.h>

/* The caller frees `out`, after a failure too. */
clv_status clv_import_options(clv_options *out, const clv_options *in);
void clv_free_options(clv_options *options);

#endif
