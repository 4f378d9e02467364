#include "os/program.h"

#include "os/shell.h"
#include "os/windows/win32.h"

#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#include <string.h>

static void (*handle_interrupt)(void);

static struct {
    UINT code_page;
    DWORD mode;
    bool has_mode, can_redraw;
} console;

/* Windows ends the process once this returns from any other event, or after five seconds. */
static BOOL WINAPI interrupt(DWORD event)
{
    handle_interrupt();
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT)
        Sleep(INFINITE);
    return TRUE;
}

int clv_watch_interrupts(void (*handle)(void))
{
    handle_interrupt = handle;
    return SetConsoleCtrlHandler(interrupt, TRUE) ? 0 : clv_last_errno();
}

/* The console's settings outlast the program. */
static void restore_console(void)
{
    fflush(NULL);
    SetConsoleOutputCP(console.code_page);
    if (console.has_mode)
        SetConsoleMode(GetStdHandle(STD_OUTPUT_HANDLE), console.mode);
}

static void prepare_console(void)
{
    HANDLE output = GetStdHandle(STD_OUTPUT_HANDLE);

    console.code_page = GetConsoleOutputCP();
    console.has_mode = GetConsoleMode(output, &console.mode);
    console.can_redraw = console.has_mode &&
                         SetConsoleMode(output, console.mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    SetConsoleOutputCP(CP_UTF8);
    atexit(restore_console);
}

static wchar_t *undo_escapes(wchar_t *word)
{
    const size_t start = strlen(CLV_ESCAPE), digits = 4;
    wchar_t *out = word;

    for (const wchar_t *in = word; *in;) {
        if (!wcsncmp(in, L"" CLV_ESCAPE, start) &&
            wcsspn(in + start, L"0123456789ABCDEF") == digits && in[start + digits] == '}') {
            wchar_t meant = (wchar_t)wcstoul(in + start, NULL, 16);

            *out = meant;
            out += meant != 0;
            in += start + digits + 1;
        } else {
            *out++ = *in++;
        }
    }
    *out = 0;
    return word;
}

/* main()'s are in the system's code page, which lacks most characters. */
static char **read_arguments(int *count)
{
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), count);
    char **words = wide ? calloc((size_t)*count + 1, sizeof *words) : NULL;
    size_t length;

    for (int i = 0; words && i < *count; i++)
        if (!(words[i] = clv_narrow(undo_escapes(wide[i]))))
            *count = 0;
    LocalFree((void *)wide);
    *count = words ? *count : 0;
    length = *count && words[0] ? strlen(words[0]) : 0;
    if (length > 4 && !_stricmp(words[0] + length - 4, ".exe"))
        words[0][length - 4] = '\0';
    return words;
}

void clv_prepare_program(int *count, char ***arguments)
{
    *arguments = read_arguments(count);
    /* A report has the same bytes here as in a file. */
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    setvbuf(stderr, NULL, _IOFBF, BUFSIZ); /* Windows cannot buffer by lines, so writers flush */
    prepare_console();
}

int clv_terminal_columns(void)
{
    CONSOLE_SCREEN_BUFFER_INFO screen;

    if (!console.can_redraw ||
        !GetConsoleScreenBufferInfo(GetStdHandle(STD_OUTPUT_HANDLE), &screen))
        return 0;
    return screen.srWindow.Right - screen.srWindow.Left + 1;
}
