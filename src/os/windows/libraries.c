#include "os/libraries.h"

#include "os/windows/win32.h"

#include <psapi.h>
#include <string.h>
#include <wchar.h>

static const char *explain_failure(const char *path)
{
    static _Thread_local char failure[1024];
    DWORD error = GetLastError();

    snprintf(failure, sizeof failure, "%s: %s (error %lu)", path,
             error == ERROR_MOD_NOT_FOUND    ? "it is missing, or a DLL that it needs is"
             : error == ERROR_BAD_EXE_FORMAT ? "it is not a 64-bit DLL"
                                             : "Windows refused it",
             error);
    return failure;
}

/* A driver that is given by its path finds its other DLLs beside itself. */
const char *clv_library_open(void **library, const char *path)
{
    bool is_bare = clv_base_name(path) == path;
    wchar_t wide[CLV_PATH_SIZE];
    const char *failure;
    DWORD callers_mode;

    *library = NULL;
    if (is_bare ? !MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, CLV_PATH_SIZE)
                : !clv_wide_path(path, wide))
        return "its path is not valid";
    SetThreadErrorMode(SEM_FAILCRITICALERRORS, &callers_mode);
    *library = LoadLibraryExW(wide, NULL, is_bare ? 0 : LOAD_WITH_ALTERED_SEARCH_PATH);
    failure = *library ? NULL : explain_failure(path);
    SetThreadErrorMode(callers_mode, NULL);
    return failure;
}

void *clv_library_symbol(void *library, const char *name)
{
    return (void *)GetProcAddress(library, name);
}

/* Windows binds each call to a DLL's name. */
void *clv_process_symbol(void *unused, const char *name)
{
    HMODULE loader;

    (void)unused;
    if (!GetModuleHandleExA(GET_MODULE_HANDLE_EX_FLAG_PIN, CLV_LOADER_NAME, &loader))
        return NULL;
    return clv_library_symbol(loader, name);
}

/* A DLL's calls to itself never leave it. */
bool clv_library_rebind(void *library, const char *prefix)
{
    (void)library, (void)prefix;
    return true;
}

bool clv_module_path(HMODULE module, char path[CLV_PATH_SIZE])
{
    wchar_t wide[CLV_PATH_SIZE];
    DWORD length = GetModuleFileNameW(module, wide, CLV_PATH_SIZE);

    return length && length < CLV_PATH_SIZE && clv_narrow_path(wide, path);
}

/* The identifier that ties a module to its debugging information. */
static struct clv_loaded_library describe(HMODULE module, const char *path)
{
    enum { SIGNATURE_SIZE = 4, IDENTIFIER_SIZE = 20 };
    const unsigned char *base = (const unsigned char *)module;
    const IMAGE_NT_HEADERS *headers =
        (const void *)(base + ((const IMAGE_DOS_HEADER *)module)->e_lfanew);
    IMAGE_DATA_DIRECTORY place = headers->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_DEBUG];
    const IMAGE_DEBUG_DIRECTORY *entries = (const void *)(base + place.VirtualAddress);

    for (size_t i = 0; headers->OptionalHeader.Magic == IMAGE_NT_OPTIONAL_HDR_MAGIC &&
                       i < place.Size / sizeof *entries;
         i++)
        if (entries[i].Type == IMAGE_DEBUG_TYPE_CODEVIEW && entries[i].AddressOfRawData &&
            entries[i].SizeOfData >= SIGNATURE_SIZE + IDENTIFIER_SIZE)
            return (struct clv_loaded_library){ path,
                                                base + entries[i].AddressOfRawData + SIGNATURE_SIZE,
                                                IDENTIFIER_SIZE };
    return (struct clv_loaded_library){ .path = path };
}

/* Drivers put DLLs in Windows's folder too, so the maker's name decides. */
static bool is_part_of_windows(HMODULE module, const char *path)
{
    static const wchar_t maker[] = L"Microsoft Corporation";
    HRSRC version = FindResourceA(module, MAKEINTRESOURCEA(1), MAKEINTRESOURCEA(16));
    const wchar_t *text = version ? LockResource(LoadResource(module, version)) : NULL;
    wchar_t wide[MAX_PATH] = L"";
    char folder[CLV_PATH_SIZE];

    GetSystemWindowsDirectoryW(wide, MAX_PATH);
    if (!text || !clv_narrow_path(wide, folder) || _strnicmp(path, folder, strlen(folder)) != 0)
        return false;
    for (size_t i = 0; i * sizeof *text + sizeof maker <= SizeofResource(module, version); i++)
        if (!wmemcmp(text + i, maker, ARRAYSIZE(maker)))
            return true;
    return false;
}

void clv_for_each_library(void (*visit)(void *user, const struct clv_loaded_library *library),
                          void *user)
{
    HMODULE modules[2048], held;
    char path[CLV_PATH_SIZE];
    DWORD size = 0;

    EnumProcessModules(GetCurrentProcess(), modules, sizeof modules, &size);
    for (size_t i = 1; i < min(size, sizeof modules) / sizeof(HMODULE);
         i++) { /* past the program */
        /* Another thread may unload it meanwhile. */
        if (!GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, (const void *)modules[i],
                                &held))
            continue;
        if (clv_module_path(held, path) && !is_part_of_windows(held, path)) {
            struct clv_loaded_library library = describe(held, path);

            visit(user, &library);
        }
        FreeLibrary(held);
    }
}

static char own_path[CLV_PATH_SIZE];
static HMODULE own_module;

__attribute__((constructor(101))) static void find_own_path(void)
{
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS |
                           GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                       (const void *)own_path, &own_module);
    clv_module_path(own_module, own_path);
}

const char *clv_own_library_path(void)
{
    return own_path;
}

struct clv_loaded_library clv_own_library(void)
{
    return describe(own_module, own_path);
}
