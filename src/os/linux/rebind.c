#define _GNU_SOURCE
#include "os/libraries.h"

#include <dlfcn.h>
#include <link.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* NOLINTBEGIN(performance-no-int-to-ptr): ELF gives addresses as numbers. */

#if UINTPTR_MAX > UINT32_MAX
#define SYMBOL_OF ELF64_R_SYM
#else
#define SYMBOL_OF ELF32_R_SYM
#endif

struct rebinding {
    struct link_map *map;
    const char *prefix;
    uintptr_t page_size;
    uintptr_t sealed_from; /* the pages that became read-only after loading */
    uintptr_t sealed_to;
    bool failed;
};

static uintptr_t dynamic_value(const struct link_map *map, long tag)
{
    for (const ElfW(Dyn) *entry = map->l_ld; entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == tag)
            return entry->d_un.d_val;
    return 0;
}

/* Only some dynamic linkers have added the library's address already. */
static const void *dynamic_table(const struct link_map *map, long tag)
{
    uintptr_t value = dynamic_value(map, tag);

    return (const void *)(value < map->l_addr ? map->l_addr + value : value);
}

static void store(struct rebinding *job, uintptr_t slot, uintptr_t function)
{
    bool is_sealed = slot >= job->sealed_from && slot < job->sealed_to;
    void *page = (void *)(slot & ~(job->page_size - 1));

    if (is_sealed && mprotect(page, job->page_size, PROT_READ | PROT_WRITE) != 0) {
        job->failed = true;
        return;
    }
    memcpy((void *)slot, &function, sizeof function);
    if (is_sealed)
        mprotect(page, job->page_size, PROT_READ);
}

static void rebind_table(struct rebinding *job, long table_tag, long size_tag, bool has_addends)
{
    const ElfW(Sym) *symbols = dynamic_table(job->map, DT_SYMTAB);
    const char *names = dynamic_table(job->map, DT_STRTAB);
    const char *table = dynamic_table(job->map, table_tag);
    size_t step = has_addends ? sizeof(ElfW(Rela)) : sizeof(ElfW(Rel));

    for (size_t at = 0, size = dynamic_value(job->map, size_tag); at < size; at += step) {
        const ElfW(Rel) *relocation = (const void *)(table + at);
        const ElfW(Sym) *symbol = &symbols[SYMBOL_OF(relocation->r_info)];
        const char *name = names + symbol->st_name;
        uintptr_t slot = job->map->l_addr + relocation->r_offset;
        uintptr_t own = job->map->l_addr + symbol->st_value;
        uintptr_t bound;

        if (symbol->st_shndx == SHN_UNDEF || ELF32_ST_TYPE(symbol->st_info) != STT_FUNC ||
            strncmp(name, job->prefix, strlen(job->prefix)) != 0)
            continue;
        memcpy(&bound, (const void *)slot, sizeof bound);
        if (bound != own)
            store(job, slot, own);
    }
}

/* The dynamic linker holds its lock around this, so two threads never unseal one page at once. */
static int rebind_if_it_is_the_library(struct dl_phdr_info *object, size_t size, void *argument)
{
    struct rebinding *job = argument;

    (void)size;
    if (object->dlpi_addr != job->map->l_addr)
        return 0;
    for (size_t i = 0; i < object->dlpi_phnum; i++) {
        uintptr_t start = object->dlpi_addr + object->dlpi_phdr[i].p_vaddr;

        if (object->dlpi_phdr[i].p_type != PT_GNU_RELRO)
            continue;
        job->sealed_from = start & ~(job->page_size - 1);
        job->sealed_to = (start + object->dlpi_phdr[i].p_memsz) & ~(job->page_size - 1);
    }
    rebind_table(job, DT_JMPREL, DT_PLTRELSZ, dynamic_value(job->map, DT_PLTREL) == DT_RELA);
    rebind_table(job, DT_RELA, DT_RELASZ, true);
    rebind_table(job, DT_REL, DT_RELSZ, false);
    return 1;
}

bool clv_library_rebind(void *library, const char *prefix)
{
    struct rebinding job = { .prefix = prefix, .page_size = (uintptr_t)sysconf(_SC_PAGESIZE) };

    if (dlinfo(library, RTLD_DI_LINKMAP, (void *)&job.map) != 0)
        return false;
    /* With text relocations, some slots are in its code. */
    if (!(dynamic_value(job.map, DT_FLAGS) & DF_TEXTREL))
        dl_iterate_phdr(rebind_if_it_is_the_library, &job);
    return !job.failed;
}

/* NOLINTEND(performance-no-int-to-ptr) */
