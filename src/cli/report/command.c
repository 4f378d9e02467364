#include "report/command.h"

#include "report/order.h"
#include "report/output.h"
#include "report/rejudge.h"
#include "results/plain.h"
#include "results/show_case.h"
#include "results/summary.h"

static bool read_run(struct merged *run, const struct report_order *order)
{
    for (size_t i = 0; i < order->inputs.count; i++)
        if (!merged_add_path(run, order->inputs.words[i]))
            return false;
    return merged_finish(run, true);
}

static bool write_reports(const struct merged *run, const struct report_order *order)
{
    bool are_written = true;

    for (size_t i = 0; i < REPORT_FORMAT_COUNT; i++) {
        struct output output;

        if (!order->outputs[i])
            continue;
        if (!output_open(&output, order->outputs[i])) {
            are_written = false;
            continue;
        }
        report_formats[i].write(output.file, run);
        are_written &= output_close(&output);
    }
    return are_written;
}

/* With no report to hold the failures, it shows them too. */
static struct summary summarise(const struct merged *run, const struct report_order *order)
{
    struct summary summary = { .planned = shards_plan_size(&run->shards) };
    bool has_report = false;
    double seconds = 0;
    FILE *out = stdout;

    for (size_t i = 0; i < REPORT_FORMAT_COUNT; i++) {
        has_report |= order->outputs[i] != NULL;
        out = order->outputs[i] && is_standard_output(order->outputs[i]) ? stderr : out;
    }
    show_origin(out, run->shards.header);
    for (size_t i = 0; i < run->count; i++) {
        json_t *record = merged_record(run, &run->cases[i]);

        if (!has_report && run->cases[i].standing >= STANDING_UNCHECKED)
            show_case(out, record, false);
        summary_add(&summary, record);
        seconds += run->cases[i].seconds;
        json_decref(record);
    }
    summary_show(out, &summary, seconds);
    return summary;
}

static enum exit_status report(const struct report_order *order)
{
    enum exit_status status = EXIT_TROUBLE;
    struct rejudge rejudge = { 0 };
    struct merged run;

    if (merged_start(&run) &&
        rejudge_start(&rejudge, &run, order->judging.count, order->judging.words) &&
        read_run(&run, order)) {
        bool are_written = write_reports(&run, order);
        bool has_gaps = json_array_size(run.gaps);
        struct summary summary = summarise(&run, order);

        status = summary_status(&summary);
        if (rejudge.request.write_baseline)
            are_written &=
                expectations_save(&rejudge.expectations, !has_gaps && summary_is_whole(&summary));
        if (!are_written || has_gaps)
            status = EXIT_TROUBLE;
    }
    rejudge_free(&rejudge);
    merged_free(&run);
    return status;
}

int report_command(int count, char **arguments)
{
    struct report_order order;
    enum exit_status status =
        report_order_parse(&order, count, arguments) ? report(&order) : EXIT_TROUBLE;

    report_order_free(&order);
    return (int)status;
}
