#define _GNU_SOURCE /* for dl_iterate_phdr() */
#include "farm/driver_build.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <link.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Reading a compiler of 100 MiB would slow every start, so there its linker's own hash stands in.
 */
enum { MOST_READ_BYTES = 16 << 20 };

static bool is_drivers(const char *name)
{
    static const char *const others[] = {
        "",
        "ld-*",
        "linux-*",
        "libc.*",
        "libm.*",
        "libdl.*",
        "librt.*",
        "libpthread.*",
        "libgcc_s.*",
        "libstdc++.*",
        "libjansson.*",
        "libpcre2-8.*",
        "libclverify.*",
        "libmpfr.*",
        "libgmp.*",
        "libsleef.*",
    };

    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (!fnmatch(others[i], name, 0))
            return false;
    return true;
}

static size_t padded(size_t size, size_t alignment)
{
    return (size + alignment - 1) / alignment * alignment;
}

static bool hash_build_id(const struct dl_phdr_info *library, uint64_t *hash)
{
    for (const ElfW(Phdr) *part = library->dlpi_phdr;
         part < library->dlpi_phdr + library->dlpi_phnum; part++) {
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers. */
        const unsigned char *notes = (const unsigned char *)(library->dlpi_addr + part->p_vaddr);
        size_t alignment = part->p_align == 8 ? 8 : 4;
        ElfW(Nhdr) note;

        for (size_t at = 0; part->p_type == PT_NOTE && at + sizeof note <= part->p_memsz;
             at = padded(at + note.n_descsz, alignment)) {
            memcpy(&note, notes + at, sizeof note);
            at = padded(at + sizeof note + note.n_namesz, alignment);
            if (note.n_type != NT_GNU_BUILD_ID || at + note.n_descsz > part->p_memsz)
                continue;
            for (size_t i = 0; i < note.n_descsz; i++)
                *hash = hash_number(*hash, notes[at + i]);
            return true;
        }
    }
    return false;
}

static uint64_t hash_content(uint64_t hash, int descriptor)
{
    uint64_t words[1 << 13];

    for (ssize_t got; (got = read(descriptor, words, sizeof words)) > 0;) {
        memset((char *)words + got, 0, (size_t)-got % sizeof *words);
        for (size_t i = 0; i * sizeof *words < (size_t)got; i++)
            hash = hash_number(hash, words[i]);
    }
    return hash;
}

static int add_library(struct dl_phdr_info *library, size_t size, void *record)
{
    const char *slash = strrchr(library->dlpi_name, '/');
    const char *name = slash ? slash + 1 : library->dlpi_name;
    int descriptor = is_drivers(name) ? open(library->dlpi_name, O_RDONLY | O_CLOEXEC) : -1;
    struct stat status;
    uint64_t hash;
    json_t *key;

    (void)size;
    if (descriptor < 0)
        return 0;
    hash = fstat(descriptor, &status) == 0 ? (uint64_t)status.st_size : 0;
    if (hash <= MOST_READ_BYTES || !hash_build_id(library, &hash))
        hash = hash_content(hash, descriptor);
    close(descriptor);
    key = text_value(name);
    /* Two folders may each hold one of that name. */
    put(record, text_of(key),
        bits_value(CLV_ULONG, hash_text(hash, text_at(record, text_of(key)))));
    json_decref(key);
    return 0;
}

json_t *driver_build_record(void)
{
    json_t *record = need(json_object());

    dl_iterate_phdr(add_library, record);
    return record;
}

static const char *first_missing(json_t *build, const json_t *other)
{
    for (void *item = json_object_iter(build); item; item = json_object_iter_next(build, item))
        if (!json_object_get(other, json_object_iter_key(item)))
            return json_object_iter_key(item);
    return NULL;
}

const char *differing_library(const json_t *header, const json_t *other)
{
    json_t *a = json_object_get(header, "driver_build"),
           *b = json_object_get(other, "driver_build");

    for (void *item = json_object_iter(a); item; item = json_object_iter_next(a, item)) {
        const json_t *twin = json_object_get(b, json_object_iter_key(item));

        if (twin && !json_equal(twin, json_object_iter_value(item)))
            return json_object_iter_key(item);
    }
    return first_missing(a, b) ? first_missing(b, a) : NULL;
}
