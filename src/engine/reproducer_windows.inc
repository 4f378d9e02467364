#if defined(_WIN32) && !defined(BEFORE_MAIN)
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#ifdef _MSC_VER
#pragma section(".CRT$XCU", read)
#define BEFORE_MAIN(name)                                                                          \
    static void name(void);                                                                        \
    __declspec(allocate(".CRT$XCU")) void (*name##_pointer)(void) = name;                          \
    __pragma(comment(linker, "/include:" #name "_pointer")) static void name(void)
#else
#define BEFORE_MAIN(name) __attribute__((constructor)) static void name(void)
#endif

/* Gives the exit code of a copy of this program, or WAIT_TIMEOUT. */
static DWORD run_again(HANDLE output, DWORD milliseconds)
{
    static wchar_t path[1 << 15];
    STARTUPINFOW start = { .cb = sizeof start,
                           .dwFlags = STARTF_USESTDHANDLES,
                           .hStdOutput = output,
                           .hStdError = GetStdHandle(STD_ERROR_HANDLE) };
    PROCESS_INFORMATION child;
    DWORD code = WAIT_TIMEOUT;

    SetErrorMode(SEM_NOGPFAULTERRORBOX);
    GetModuleFileNameW(NULL, path, 1 << 15);
    if (!CreateProcessW(path, GetCommandLineW(), NULL, NULL, TRUE, 0, NULL, NULL, &start, &child))
        exit(2);
    if (WaitForSingleObject(child.hProcess, milliseconds) == WAIT_OBJECT_0)
        GetExitCodeProcess(child.hProcess, &code);
    else
        TerminateProcess(child.hProcess, 1);
    return code;
}
#endif
