/* clverify fuzz */
#include "cli/program.h"

#include "os/program.h"

#include <inttypes.h>
#include <string.h>

/* Without a terminal, each line of progress stays in the log. */
enum { REDRAW_MS = 250, LOG_SECONDS = 60 };

struct display {
    FILE *out;
    bool is_terminal;
    double logged;            /* seconds */
    struct clv_text findings; /* a line each, to which its count is added */
};

static void write_counts(struct clv_text *line, const clv_fuzz_totals *totals)
{
    uint64_t seconds = (uint64_t)totals->seconds;

    clv_text_add(line,
                 "%" PRIu64 ":%02" PRIu64 "  kernels: %" PRIu64 ", failed: %" PRIu64
                 ", findings: %" PRIu64,
                 seconds / 60, seconds % 60, totals->kernels, totals->failures, totals->findings);
}

static void show_progress(struct display *display, const clv_fuzz_totals *totals)
{
    struct clv_text line = { 0 };

    write_counts(&line, totals);
    if (display->is_terminal) {
        fprintf(display->out, ERASE_LINE "%.*s", clv_terminal_columns() - 1,
                clv_text_string(&line));
    } else if (totals->seconds >= display->logged + LOG_SECONDS) {
        fprintf(display->out, "%s\n", clv_text_string(&line));
        display->logged += LOG_SECONDS;
    }
    fflush(display->out);
    clv_text_free(&line);
}

static void show_totals(const struct display *display, clv_fuzz *fuzz)
{
    const clv_fuzz_totals *totals = clv_fuzz_totals_of(fuzz);
    const char *line = clv_text_string(&display->findings);
    struct clv_text out = { .file = display->out };

    clv_text_put(&out, "\n");
    write_counts(&out, totals);
    clv_text_put(&out, "\n");
    for (size_t i = 0; *line; i++, line += strcspn(line, "\n") + 1)
        clv_text_add(&out, "  %.*s kernels: %" PRIu64 "\n", (int)strcspn(line, "\n"), line,
                     clv_fuzz_finding_count(fuzz, i));
    if (totals->unreduced)
        clv_text_add(&out, "failures that were like a finding, and not reduced: %" PRIu64 "\n",
                     totals->unreduced);
    if (totals->unconfirmed)
        clv_text_add(&out, "failures that did not happen again: %" PRIu64 "\n",
                     totals->unconfirmed);
    if (totals->stores)
        clv_text_add(&out,
                     "in a sample, %.0f%% of the statements ran, and %.0f%% of the stores reached "
                     "the output\n",
                     100 * (double)totals->statements_run / (double)totals->statements,
                     100 * (double)totals->stores_seen / (double)totals->stores);
    clv_text_add(&out, "generating, interpreting and reducing took %.1f s of one core\n",
                 totals->host_seconds);
}

static int show_fuzz(struct display *display, const struct arguments *arguments,
                     clv_context *context, clv_fuzz *fuzz)
{
    const clv_fuzz_totals *totals = clv_fuzz_totals_of(fuzz);
    bool is_well = true;

    clv_text_add_plain(&(struct clv_text){ .file = display->out },
                       clv_context_device(context)->name, "");
    fprintf(display->out, "\nseed %" PRIu64 "\n\n", totals->seed);
    if (was_interrupted()) /* before there was anything to cancel */
        clv_cancel(context);
    while (is_well && !totals->is_over) {
        clv_result *result;
        clv_status status;

        show_progress(display, totals);
        status = clv_fuzz_next(fuzz, REDRAW_MS, &result);
        fputs(display->is_terminal ? ERASE_LINE : "", display->out);
        is_well = succeeded(status) &&
                  (!result || print_result(display->out, result, arguments->is_verbose));
        if (result)
            clv_text_add(&display->findings, "%-8s %-28s\n",
                         clv_verdict_name(clv_result_verdict(result)), clv_result_name(result));
        clv_result_destroy(result);
        totals = clv_fuzz_totals_of(fuzz);
    }
    show_totals(display, fuzz);
    if (is_well && !totals->kernels)
        is_well = complain("no kernel was tried");
    return totals->findings               ? EXIT_FAILED
           : is_well && !totals->failures ? EXIT_PASSED
                                          : EXIT_TROUBLE;
}

static int fuzz_device(const struct arguments *arguments)
{
    const clv_options *options = clv_flags_options(arguments->flags);
    struct display display = { .out = prints_a_report(options) ? stderr : stdout,
                               .is_terminal = clv_terminal_columns() && !prints_a_report(options) };
    int status = EXIT_TROUBLE;
    clv_context *context;
    clv_fuzz *fuzz;

    if (!open_context(&context, arguments, (const char *[DEVICE_VARIABLE_COUNT]){ NULL }))
        return EXIT_TROUBLE;
    if (succeeded(clv_fuzz_create(&fuzz, context, (const char *const *)arguments->words,
                                  arguments->word_count, options)))
        status = show_fuzz(&display, arguments, context, fuzz);
    clv_fuzz_destroy(fuzz);
    close_context(context);
    clv_text_free(&display.findings);
    return status;
}

int fuzz_command(int count, char **words)
{
    struct arguments arguments;
    int status =
        parse_arguments(&arguments, count, words, NULL) ? fuzz_device(&arguments) : EXIT_TROUBLE;

    clv_flags_destroy(arguments.flags);
    return status;
}
