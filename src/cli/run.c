/* clverify run */
#include "cli/program.h"

#include "os/program.h"
#include "os/threads.h"

#include <inttypes.h>
#include <math.h>

enum { BAR_CELLS = 16 };

/* In seconds. Lines in a pipe come ever more seldom, each after a tenth of the time so far. */
static const double redraw_every = 0.1, line_every = 10;

/* A progress bar on the terminal's last line, or else lines on the standard error. */
struct bar {
    struct arguments arguments; /* first, since they share the hooks' `user` */
    void (*log)(void *user, clv_log_level level, const char *message);
    bool is_shown;
    double started, drawn;
    uint64_t inputs_done; /* in this run's finished cases */
};

static void write_rate(struct clv_text *out, double per_second)
{
    const char *prefix = " kMGT";

    for (; per_second >= 999.5 && prefix[1]; prefix++)
        per_second /= 1000;
    clv_text_add(out, "%.3g%.*s inputs/s", per_second, *prefix != ' ', prefix);
}

static void write_time_left(struct clv_text *out, double seconds)
{
    uint64_t left = (uint64_t)(seconds + 0.5);

    if (left < 3600)
        clv_text_add(out, "%" PRIu64 ":%02" PRIu64, left / 60, left % 60);
    else
        clv_text_add(out, "%" PRIu64 ":%02" PRIu64 ":%02" PRIu64, left / 3600, left / 60 % 60,
                     left % 60);
    clv_text_put(out, " left");
}

static int draw(void *user, const clv_progress *progress)
{
    struct bar *bar = user;
    double now = clv_seconds(), elapsed = now - bar->started;
    double done = elapsed / (elapsed + progress->seconds_left + 1e-6);
    struct clv_text line = { 0 };

    if (bar->is_shown && now - bar->drawn < redraw_every)
        return 0;
    for (int cell = 0; cell < BAR_CELLS; cell++)
        clv_text_add_char(&line, cell + 1 <= done * BAR_CELLS ? '#' : '.');
    clv_text_add(&line, "] %3.0f%%  ", floor(100 * done));
    write_rate(&line,
               (double)(bar->inputs_done + progress->inputs_done) / (now - bar->started + 1e-6));
    clv_text_put(&line, "  ");
    write_time_left(&line, progress->seconds_left);
    clv_text_add(&line, "  %s %s", progress->running ? "running" : "building",
                 progress->running          ? progress->running
                 : progress->building_count ? progress->building[0]
                                            : "");
    printf(ERASE_LINE "[%.*s", clv_terminal_columns() - 2, clv_text_string(&line));
    fflush(stdout);
    clv_text_free(&line);
    bar->is_shown = true;
    bar->drawn = now;
    return 0;
}

static int print_line(void *user, const clv_progress *progress)
{
    struct bar *bar = user;
    double now = clv_seconds();
    struct clv_text left = { 0 };

    if (now - fmax(bar->drawn, bar->started) < fmax(line_every, (now - bar->started) / 10))
        return 0;
    write_time_left(&left, progress->seconds_left);
    fprintf(stderr, "progress: %" PRIu64 " of %" PRIu64 " cases; %s\n", progress->cases_done,
            progress->case_count, clv_text_string(&left));
    fflush(stderr);
    clv_text_free(&left);
    bar->drawn = now;
    return 0;
}

/* Before anything else is printed. */
static void erase(struct bar *bar)
{
    fputs(bar->is_shown ? ERASE_LINE : "", stdout);
    bar->is_shown = false;
}

static void erase_and_log(void *user, clv_log_level level, const char *message)
{
    struct bar *bar = user;

    erase(bar);
    bar->log(&bar->arguments, level, message);
}

static int show_run(struct bar *bar, clv_context *context, clv_run *run)
{
    FILE *out = prints_a_report(clv_flags_options(bar->arguments.flags)) ? stderr : stdout;
    const clv_summary *summary;
    clv_result *result;
    clv_status status;
    bool is_well = true;

    if (!succeeded(clv_run_summary(&summary, run)))
        return EXIT_TROUBLE;
    if (!bar->arguments.is_quiet)
        fprintf(out, "%s\n", summary->heading);
    fflush(out);
    if (was_interrupted()) /* before there was a run to cancel */
        clv_cancel(context);
    while (is_well && (status = clv_run_next(run, &result)) == CLV_OK && result) {
        if (!clv_result_is_resumed(result)) {
            erase(bar);
            bar->inputs_done += clv_result_input_count(result);
            is_well = (bar->arguments.is_quiet &&
                       clv_result_final_status(result) < CLV_FINAL_UNCHECKED) ||
                      print_result(out, result, bar->arguments.is_verbose);
        }
        clv_result_destroy(result);
    }
    erase(bar);
    is_well &= succeeded(status);
    if (!succeeded(clv_run_summary(&summary, run)))
        return EXIT_TROUBLE;
    print_text(out, summary->text);
    return is_well || summary->exit_status == EXIT_FAILED ? (int)summary->exit_status
                                                          : EXIT_TROUBLE;
}

static int run_cases(struct bar *bar)
{
    struct arguments *arguments = &bar->arguments;
    clv_options options = *clv_flags_options(arguments->flags);
    int status = EXIT_TROUBLE;
    clv_context *context;
    clv_run *run;

    options.flags |= CLV_CLOSE_DEVICE;
    bar->log = arguments->hooks.log;
    arguments->hooks.user = bar;
    arguments->hooks.log = bar->log ? erase_and_log : NULL;
    arguments->hooks.progress = clv_terminal_columns() && !prints_a_report(&options) ? draw
                                : arguments->is_quiet                                ? NULL
                                                                                     : print_line;
    if (!open_context(&context, arguments, (const char *[DEVICE_VARIABLE_COUNT]){ NULL }))
        return EXIT_TROUBLE;
    if (succeeded(clv_run_create(&run, context, (const char *const *)arguments->words,
                                 arguments->word_count, &options)))
        status = show_run(bar, context, run);
    clv_run_destroy(run);
    close_context(context);
    return status;
}

int run_command(int count, char **words)
{
    struct bar bar = { .started = clv_seconds() };
    int status =
        parse_arguments(&bar.arguments, count, words, NULL) ? run_cases(&bar) : EXIT_TROUBLE;

    clv_flags_destroy(bar.arguments.flags);
    return status;
}
