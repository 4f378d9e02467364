/* Shared libraries, opened at run time. */
#ifndef CLV_BASE_LIBRARY_H
#define CLV_BASE_LIBRARY_H

#include "base/status.h"

/* The library stays loaded for good, since few drivers survive being unloaded. */
clv_status clv_library_open(void **library, const char *path);

/* NULL unless the library itself defines the symbol: one that it only depends on does not count. */
void *clv_library_symbol(void *library, const char *name);

/* What a call by that name would reach in this process, or NULL. `unused` makes it a look-up. */
void *clv_process_symbol(void *unused, const char *name);

#endif
