/* clverify run */
#include "cli/program.h"

#include "os/program.h"
#include "os/threads.h"

#include <inttypes.h>

enum { BAR_CELLS = 16 };

static const double redraw_seconds = 0.1;

/* A progress bar on the terminal's last line. */
struct bar {
    struct arguments arguments; /* first, since they share the hooks' `user` */
    void (*log)(void *user, clv_log_level level, const char *message);
    bool is_shown;
    double started, drawn;
    uint64_t cases_before; /* an earlier run did these, so they say nothing of the pace */
    uint64_t inputs_done;  /* in this run's finished cases */
};

static void write_rate(struct clv_text *out, double per_second)
{
    const char *prefix = " kMGT";

    for (; per_second >= 999.5 && prefix[1]; prefix++)
        per_second /= 1000;
    clv_text_add(out, "%.3g%.*s inputs/s", per_second, *prefix != ' ', prefix);
}

static void write_time_left(struct clv_text *out, double elapsed, double fraction)
{
    uint64_t left = fraction > 1e-9 ? (uint64_t)(elapsed / fraction - elapsed + 0.5) : 0;

    if (fraction <= 1e-9)
        clv_text_put(out, "-:--");
    else if (left < 3600)
        clv_text_add(out, "%" PRIu64 ":%02" PRIu64, left / 60, left % 60);
    else
        clv_text_add(out, "%" PRIu64 ":%02" PRIu64 ":%02" PRIu64, left / 3600, left / 60 % 60,
                     left % 60);
    clv_text_put(out, " left");
}

static int draw(void *user, const clv_progress *progress)
{
    struct bar *bar = user;
    double now = clv_seconds(), count = (double)progress->case_count,
           before = (double)bar->cases_before;
    double done =
        (double)progress->cases_done +
        (progress->input_count ? (double)progress->inputs_done / (double)progress->input_count : 0);
    struct clv_text line = { 0 };

    if (bar->is_shown && now - bar->drawn < redraw_seconds)
        return 0;
    for (int cell = 0; cell < BAR_CELLS; cell++)
        clv_text_add_char(&line, cell + 1 <= done / count * BAR_CELLS ? '#' : '.');
    clv_text_add(&line, "] %3.0f%%  ", 100 * done / count);
    write_rate(&line,
               (double)(bar->inputs_done + progress->inputs_done) / (now - bar->started + 1e-6));
    clv_text_put(&line, "  ");
    write_time_left(&line, now - bar->started, (done - before) / (count - before));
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
    fprintf(out, "%s\n", summary->heading);
    fflush(out);
    bar->cases_before = summary->finished;
    if (was_interrupted()) /* before there was a run to cancel */
        clv_cancel(context);
    while (is_well && (status = clv_run_next(run, &result)) == CLV_OK && result) {
        if (!clv_result_is_resumed(result)) {
            erase(bar);
            bar->inputs_done += clv_result_input_count(result);
            is_well = print_result(out, result, bar->arguments.is_verbose);
        }
        clv_result_destroy(result);
    }
    erase(bar);
    is_well &= succeeded(status);
    if (!succeeded(clv_run_summary(&summary, run)))
        return EXIT_TROUBLE;
    fputs(summary->text, out);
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
    if (clv_terminal_columns() && !prints_a_report(&options)) {
        bar->log = arguments->hooks.log;
        arguments->hooks.user = bar;
        arguments->hooks.log = erase_and_log;
        arguments->hooks.progress = draw;
    }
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
