/* Making a loaded library's calls to its own functions stay within it. */
#ifndef CLV_BASE_REBIND_H
#define CLV_BASE_REBIND_H

#include "base/status.h"

/* The dynamic linker sends such a call to the first function of that name in the process. This does
 * what linking with -Bsymbolic would have, for the functions whose names start with `prefix`.
 * RTLD_DEEPBIND would too, but it also parts the library from the process's malloc() and streams.
 */
clv_status clv_library_rebind(void *library, const char *prefix);

#endif
