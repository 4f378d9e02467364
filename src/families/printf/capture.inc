
static char printed[1 << 16];

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>

static FILE *captured;

/* The driver's C library may not be this program's, and then cannot be redirected. So main() runs
 * in a child, whose output is a file from the start. */
BEFORE_MAIN(capture)
{
    SECURITY_ATTRIBUTES inherited = { sizeof inherited, NULL, TRUE };
    wchar_t folder[MAX_PATH + 1], path[MAX_PATH];
    int is_child = GetEnvironmentVariableW(L"CLVERIFY_CAPTURE", path, MAX_PATH) != 0;
    const DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    HANDLE file;
    DWORD code;

    if (!is_child &&
        !(GetTempPathW(MAX_PATH + 1, folder) && GetTempFileNameW(folder, L"clv", 0, path)))
        exit(2);
    file = CreateFileW(path, GENERIC_READ, sharing, NULL, OPEN_EXISTING,
                       is_child ? 0 : FILE_FLAG_DELETE_ON_CLOSE, NULL);
    captured = _fdopen(_open_osfhandle((intptr_t)file, _O_TEXT), "rt");
    if (!captured)
        exit(2);
    if (is_child)
        return;
    SetEnvironmentVariableW(L"CLVERIFY_CAPTURE", path);
    code = run_again(CreateFileW(path, GENERIC_WRITE, sharing, &inherited, OPEN_EXISTING, 0, NULL),
                     INFINITE);
    while (fgets(printed, sizeof printed, captured))
        fputs(plain(printed), stdout);
    exit((int)code);
}

static void prepare(void)
{
    fflush(stdout);
    fseek(captured, 0, SEEK_END);
}

static void end_capture(void)
{
    fflush(stdout);
    printed[fread(printed, 1, sizeof printed - 1, captured)] = 0;
}
#else
#include <unistd.h>

static int ends[2], saved_output = -1;

static void end_capture(void)
{
    size_t length = 0;

    fflush(stdout);
    dup2(saved_output, 1);
    close(saved_output);
    saved_output = -1;
    for (long size; (size = read(ends[0], printed + length, sizeof printed - 1 - length)) > 0;)
        length += (size_t)size;
    close(ends[0]);
    printed[length] = 0;
}

/* A call that fails ends the program, and its message is then in the pipe. */
static void show_what_is_captured(void)
{
    if (saved_output < 0)
        return;
    end_capture();
    fputs(plain(printed), stdout);
}

/* The kernel prints less than a pipe holds. */
static void prepare(void)
{
    fflush(stdout);
    if (pipe(ends) || (saved_output = dup(1)) < 0 || dup2(ends[1], 1) < 0)
        exit(2);
    close(ends[1]);
    atexit(show_what_is_captured);
}
#endif

static int is_printed_wrongly(const char *patterns, size_t number, int may_mix)
{
    static char expected[1024], got[1024];

    clFinish(queue);
    end_capture();
    if (clv_is_legal_line(patterns, printed, number, may_mix))
        return 0;
    printf("line %zu: expected \"%s\", got \"%s\"\n", number + 1,
           clv_show_line(clv_line_at(patterns, number), 1, expected, sizeof expected),
           clv_show_line(clv_line_at(printed, number), 0, got, sizeof got));
    return 1;
}
