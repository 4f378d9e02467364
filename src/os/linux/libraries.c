#define _GNU_SOURCE
#include "os/libraries.h"

#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>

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

static size_t padded(size_t size, size_t alignment)
{
    return (size + alignment - 1) / alignment * alignment;
}

static void find_build_id(const struct dl_phdr_info *object, struct clv_loaded_library *library)
{
    for (const ElfW(Phdr) *part = object->dlpi_phdr; part < object->dlpi_phdr + object->dlpi_phnum;
         part++) {
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers. */
        const unsigned char *notes = (const unsigned char *)(object->dlpi_addr + part->p_vaddr);
        size_t alignment = part->p_align == 8 ? 8 : 4;
        ElfW(Nhdr) note;

        for (size_t at = 0; part->p_type == PT_NOTE && at + sizeof note <= part->p_memsz;
             at = padded(at + note.n_descsz, alignment)) {
            memcpy(&note, notes + at, sizeof note);
            at = padded(at + sizeof note + note.n_namesz, alignment);
            if (note.n_type == NT_GNU_BUILD_ID && at + note.n_descsz <= part->p_memsz)
                *library = (struct clv_loaded_library){ library->path, notes + at, note.n_descsz };
        }
    }
}

struct visitor {
    void (*visit)(void *user, const struct clv_loaded_library *library);
    void *user;
};

static int visit_object(struct dl_phdr_info *object, size_t size, void *argument)
{
    struct clv_loaded_library library = { .path = object->dlpi_name };
    const struct visitor *visitor = argument;

    (void)size;
    find_build_id(object, &library);
    visitor->visit(visitor->user, &library);
    return 0;
}

void clv_for_each_library(void (*visit)(void *user, const struct clv_loaded_library *library),
                          void *user)
{
    dl_iterate_phdr(visit_object, &(struct visitor){ visit, user });
}

static char own_path[PATH_MAX];

const char *clv_own_library_path(void)
{
    return own_path;
}

static int find_own(struct dl_phdr_info *object, size_t size, void *argument)
{
    struct clv_loaded_library *library = argument;

    (void)size;
    for (size_t i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *part = &object->dlpi_phdr[i];

        if (part->p_type == PT_LOAD &&
            (uintptr_t)own_path - (object->dlpi_addr + part->p_vaddr) < part->p_memsz) {
            if ((uintptr_t)object->dlpi_phdr != getauxval(AT_PHDR)) /* not the program */
                library->path = object->dlpi_name;
            find_build_id(object, library);
            return 1;
        }
    }
    return 0;
}

/* As the library is loaded, since its name may be relative to a folder that the harness leaves. */
__attribute__((constructor(101))) static void find_own_path(void)
{
    struct clv_loaded_library library = { .path = "" };

    dl_iterate_phdr(find_own, &library);
    if (!realpath(library.path, own_path))
        *own_path = 0;
}

struct clv_loaded_library clv_own_library(void)
{
    struct clv_loaded_library library = { 0 };

    dl_iterate_phdr(find_own, &library);
    library.path = own_path;
    return library;
}
