#include "os/threads.h"
#include "os/windows/win32.h"

#include <inttypes.h>
#include <string.h>

char *clv_working_folder(void)
{
    wchar_t wide[CLV_PATH_SIZE];
    char path[CLV_PATH_SIZE];

    return clv_wide_path(".", wide) && clv_narrow_path(wide, path) ? _strdup(path) : NULL;
}

int clv_set_working_folder(const char *path)
{
    wchar_t wide[CLV_PATH_SIZE];

    return !clv_wide_path(path, wide) ? errno : SetCurrentDirectoryW(wide) ? 0 : clv_last_errno();
}

const char *clv_temporary_folder(void)
{
    static _Thread_local char path[CLV_PATH_SIZE];
    wchar_t wide[MAX_PATH + 2];
    DWORD length = GetTempPathW(ARRAYSIZE(wide), wide);

    if (!length || length >= ARRAYSIZE(wide))
        return ".";
    wide[length - 1] = 0; /* its last slash */
    return clv_narrow_path(wide, path) ? path : ".";
}

void clv_name_temporary(char path[CLV_PATH_SIZE])
{
    snprintf(path, CLV_PATH_SIZE, "%s/clverify-%016" PRIx64, clv_temporary_folder(), clv_entropy());
}

int clv_make_one_folder(const char *path)
{
    wchar_t wide[CLV_PATH_SIZE];

    return !clv_wide_path(path, wide) ? errno : CreateDirectoryW(wide, NULL) ? 0 : clv_last_errno();
}

/* It takes the permissions of the temporary folder, which is the user's own. */
int clv_make_temporary_folder(char **path)
{
    char name[CLV_PATH_SIZE];
    int error;

    clv_name_temporary(name);
    error = clv_make_one_folder(name);
    *path = error ? NULL : _strdup(name);
    return error || *path ? error : ENOMEM;
}

struct entry {
    char *name;
    DWORD attributes;
};

struct listing {
    struct entry *entries;
    size_t count;
};

static int compare_entries(const void *a, const void *b)
{
    return strcmp(((const struct entry *)a)->name, ((const struct entry *)b)->name);
}

static bool add_entry(struct listing *listing, const WIN32_FIND_DATAW *found)
{
    struct entry *grown = realloc(listing->entries, (listing->count + 1) * sizeof *grown);

    if (!grown)
        return false;
    listing->entries = grown;
    grown[listing->count] = (struct entry){ clv_narrow(found->cFileName), found->dwFileAttributes };
    return grown[listing->count].name && ++listing->count;
}

/* In order, without . and .. */
static int list(struct listing *listing, const char *path)
{
    char pattern[CLV_PATH_SIZE];
    wchar_t wide[CLV_PATH_SIZE];
    WIN32_FIND_DATAW found;
    HANDLE search;
    int error = 0;

    *listing = (struct listing){ 0 };
    snprintf(pattern, sizeof pattern, "%s/*", path);
    if (!clv_wide_path(pattern, wide))
        return errno;
    search = FindFirstFileW(wide, &found);
    if (search == INVALID_HANDLE_VALUE)
        return GetLastError() == ERROR_FILE_NOT_FOUND ? 0 : clv_last_errno();
    do
        if (wcscmp(found.cFileName, L".") != 0 && wcscmp(found.cFileName, L"..") != 0)
            error = add_entry(listing, &found) ? 0 : ENOMEM;
    while (!error && FindNextFileW(search, &found));
    if (!error && GetLastError() != ERROR_NO_MORE_FILES)
        error = clv_last_errno();
    FindClose(search);
    if (listing->count)
        qsort(listing->entries, listing->count, sizeof *listing->entries, compare_entries);
    return error;
}

int clv_list_folder(const char *path, bool (*visit)(void *user, const char *name), void *user)
{
    struct listing listing;
    int error = list(&listing, path);
    bool goes_on = !error;

    for (size_t i = 0; i < listing.count; i++) {
        char *name = listing.entries[i].name;

        goes_on = goes_on && (*name == '.' || visit(user, name));
        free(name);
    }
    free(listing.entries);
    return error;
}

static void remove_folder(const char *path)
{
    wchar_t wide[CLV_PATH_SIZE];

    if (clv_wide_path(path, wide))
        RemoveDirectoryW(wide);
}

void clv_empty_folder(const char *path, bool removes_folder)
{
    struct listing listing;

    list(&listing, path);
    for (size_t i = 0; i < listing.count; i++) {
        const struct entry *entry = &listing.entries[i];
        char member[CLV_PATH_SIZE];

        snprintf(member, sizeof member, "%s/%s", path, entry->name);
        if (!(entry->attributes & FILE_ATTRIBUTE_DIRECTORY))
            clv_remove_file(member);
        else if (entry->attributes & FILE_ATTRIBUTE_REPARSE_POINT)
            remove_folder(member);
        else
            clv_empty_folder(member, true);
        free(entry->name);
    }
    free(listing.entries);
    if (removes_folder)
        remove_folder(path);
}
