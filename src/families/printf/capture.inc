
#include <unistd.h>

static int ends[2], saved_output = -1;
static char printed[1 << 16];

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
