/* Shared libraries. */
#ifndef CLV_OS_LIBRARIES_H
#define CLV_OS_LIBRARIES_H

#include <stdbool.h>
#include <stddef.h>

#ifdef _WIN32
#define CLV_LOADER_NAME "OpenCL.dll"
#define CLV_LOADER_SOURCE "it comes with a driver"
#else
#define CLV_LOADER_NAME "libOpenCL.so.1"
#define CLV_LOADER_SOURCE "on Debian and Ubuntu, ocl-icd-libopencl1"
#endif

/* NULL, or why it failed. The library stays loaded for good, since few drivers survive being
 * unloaded. */
const char *clv_library_open(void **library, const char *path);

/* NULL unless the library itself defines the symbol: one that it only depends on does not count. */
void *clv_library_symbol(void *library, const char *name);

/* What a call by that name would reach in this process, or NULL. `unused` makes it a look-up. */
void *clv_process_symbol(void *unused, const char *name);

/* Makes a library's calls to its own functions stay within it, for the names that start with
 * `prefix`, as -Bsymbolic would have. RTLD_DEEPBIND would also part it from the process's malloc().
 */
bool clv_library_rebind(void *library, const char *prefix);

struct clv_loaded_library {
    const char *path;
    const unsigned char *build_id; /* the linker's hash of it, or NULL */
    size_t build_id_size;
};

/* Leaves out Windows's own. */
void clv_for_each_library(void (*visit)(void *user, const struct clv_loaded_library *library),
                          void *user);

/* The library or program that holds this code. */
struct clv_loaded_library clv_own_library(void);

/* The real path of the shared library that holds this code; "" if it is part of the program. */
const char *clv_own_library_path(void);

#endif
