#include "run/progress_bar.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define ERASE_LINE "\r\033[K"

enum { BAR_CELLS = 16, USUAL_COLUMNS = 80 };

static const double redraw_seconds = 0.1;

void progress_bar_start(struct progress_bar *bar)
{
    const char *terminal = getenv("TERM");

    *bar = (struct progress_bar){
        .is_wanted = isatty(STDOUT_FILENO) && (!terminal || strcmp(terminal, "dumb") != 0),
        .started = seconds_now(),
    };
}

static int columns(void)
{
    struct winsize size;

    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col
                                                                       : USUAL_COLUMNS;
}

static void write_rate(FILE *out, double per_second)
{
    const char *prefix = " kMGT";

    for (; per_second >= 999.5 && prefix[1]; prefix++)
        per_second /= 1000;
    fprintf(out, "%.3g%.*s inputs/s", per_second, *prefix != ' ', prefix);
}

static void write_time_left(FILE *out, double elapsed, double fraction)
{
    uint64_t left = fraction > 1e-9 ? (uint64_t)(elapsed / fraction - elapsed + 0.5) : 0;

    if (fraction <= 1e-9)
        fputs("-:--", out);
    else if (left < 3600)
        fprintf(out, "%" PRIu64 ":%02" PRIu64, left / 60, left % 60);
    else
        fprintf(out, "%" PRIu64 ":%02" PRIu64 ":%02" PRIu64, left / 3600, left / 60 % 60,
                left % 60);
    fputs(" left", out);
}

void progress_bar_draw(struct progress_bar *bar, const struct position *position)
{
    double now = seconds_now();
    double fraction = position->cases_done / (double)position->case_count;
    double before = (double)bar->cases_before;
    struct string line;

    if (!bar->is_wanted || (bar->is_shown && now - bar->drawn < redraw_seconds))
        return;
    fputc('[', string_open(&line));
    for (int cell = 0; cell < BAR_CELLS; cell++)
        fputc(cell + 1 <= fraction * BAR_CELLS ? '#' : '.', line.file);
    fprintf(line.file, "] %3.0f%%  ", 100 * fraction);
    write_rate(line.file,
               (double)(position->inputs_done - bar->inputs_before) / (now - bar->started + 1e-6));
    fputs("  ", line.file);
    write_time_left(line.file, now - bar->started,
                    (position->cases_done - before) / ((double)position->case_count - before));
    fprintf(line.file, "  %s %s", position->activity, position->case_name);
    printf(ERASE_LINE "%.*s", columns() - 1, string_close(&line));
    fflush(stdout);
    free(line.chars);
    bar->is_shown = true;
    bar->drawn = now;
}

void progress_bar_clear(struct progress_bar *bar)
{
    if (bar->is_shown) {
        fputs(ERASE_LINE, stdout);
        fflush(stdout);
    }
    bar->is_shown = false;
}
