#define _GNU_SOURCE
#include "os/libraries.h"

#include <dlfcn.h>
#include <stddef.h>

const char *clv_library_open(void **library, const char *path)
{
    *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    return *library ? NULL : dlerror();
}

void *clv_library_symbol(void *library, const char *name)
{
    void *symbol = dlsym(library, name);
    Dl_info place;
    void *owner;

    if (!symbol || !dladdr(symbol, &place))
        return NULL;
    owner = dlopen(place.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
    if (owner)
        dlclose(owner);
    return owner == library ? symbol : NULL;
}

void *clv_process_symbol(void *unused, const char *name)
{
    (void)unused;
    return dlsym(RTLD_DEFAULT, name);
}
