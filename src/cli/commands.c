/* The commands that run no case: devices, list, report, triage and diff. */
#include "cli/program.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char *type_name(uint32_t type)
{
    return type & CLV_DEVICE_GPU           ? "GPU"
           : type & CLV_DEVICE_CPU         ? "CPU"
           : type & CLV_DEVICE_ACCELERATOR ? "accelerator"
                                           : "custom";
}

static void print_floating_type(const char *name, bool is_present, uint64_t config)
{
    static const char *const bits[] = { "subnormals",  "inf and NaN",          "rte",
                                        "rtz",         "rtp and rtn",          "fma",
                                        "in software", "exact divide and sqrt" };
    const char *separator = "";

    printf("   %-10s %s", name, is_present ? "" : "no");
    for (size_t i = 0; is_present && i < CLV_COUNT_OF(bits); i++) {
        if (config >> i & 1) {
            printf("%s%s", separator, bits[i]);
            separator = ", ";
        }
    }
    putchar('\n');
}

static void print_device(const clv_device_info *device)
{
    printf("%u  ", device->index);
    print_plain(device->name);
    fputs("\n   platform   ", stdout);
    print_plain(device->platform);
    printf(" (%u), driver ", device->platform_index);
    print_plain(device->driver_version);
    putchar('\n');
    printf("   kind       %s, %s profile, OpenCL %u.%u, OpenCL C up to %u.%u%s%s\n",
           type_name(device->type), device->embedded ? "embedded" : "full",
           device->opencl_version / 100, device->opencl_version / 10 % 10,
           device->language_version / 100, device->language_version / 10 % 10,
           device->has_compiler ? "" : ", no compiler", device->has_long ? "" : ", no long");
    print_floating_type("half", device->has_half, device->half_config);
    print_floating_type("float", true, device->float_config);
    print_floating_type("double", device->has_double, device->double_config);
    printf("   limits     %u compute units, groups of %" PRIu64 ", %" PRIu64
           " MiB, buffers of %" PRIu64 " MiB\n",
           device->compute_units, device->max_work_group, device->global_memory >> 20,
           device->max_allocation >> 20);
}

static bool is_for_devices(const clv_flag_info *flag)
{
    return clv_has_word("opencl-library timeout in-process", flag->name);
}

int devices_command(int count, char **words)
{
    clv_device_list *devices = NULL;
    struct arguments arguments;
    bool is_well =
        parse_arguments(&arguments, count, words, is_for_devices) &&
        (!arguments.word_count ||
         complain("devices takes no arguments but flags, and was given %s", arguments.words[0])) &&
        succeeded(
            clv_device_list_create_with(&devices, clv_flags_context_options(arguments.flags)));

    for (size_t i = 0; i < clv_device_list_count(devices); i++) {
        const clv_device_info *device = clv_device_list_at(devices, i);

        if (device->failure)
            is_well = complain("%s", device->failure);
        else
            print_device(device);
    }
    clv_device_list_destroy(devices);
    clv_flags_destroy(arguments.flags);
    return is_well ? EXIT_PASSED : EXIT_TROUBLE;
}

int list_command(int count, char **words)
{
    struct arguments arguments;
    clv_case_list *list = NULL;
    bool is_listed = parse_arguments(&arguments, count, words, NULL) &&
                     succeeded(clv_case_list_create_planned(
                         &list, (const char *const *)arguments.words, arguments.word_count,
                         clv_flags_options(arguments.flags), &arguments.hooks));

    for (size_t i = 0; i < clv_case_list_count(list); i++)
        puts(clv_case_list_name(list, i));
    clv_case_list_destroy(list);
    clv_flags_destroy(arguments.flags);
    return is_listed ? EXIT_PASSED : EXIT_TROUBLE;
}

static bool print_failures(clv_results *results)
{
    clv_result *result;
    bool goes_on = true;

    for (size_t i = 0;
         goes_on && (goes_on = succeeded(clv_results_at(results, i, &result))) && result; i++) {
        goes_on = clv_result_final_status(result) < CLV_FINAL_UNCHECKED ||
                  print_result(stdout, result, false);
        clv_result_destroy(result);
    }
    return goes_on;
}

/* With no report to hold the failures, it shows them. */
static int report(clv_results *results, const clv_options *options)
{
    FILE *out = prints_a_report(options) ? stderr : stdout;
    const clv_summary *summary;

    succeeded(clv_results_write(results)); /* the summary's status tells of a failure */
    if (!succeeded(clv_results_summary(&summary, results)))
        return EXIT_TROUBLE;
    fputs(summary->heading, out);
    if ((summary->failed || summary->unchecked) &&
        !(options->junit || options->html || options->csv || options->cts_json || options->json ||
          options->markdown) &&
        !print_failures(results))
        return EXIT_TROUBLE;
    print_text(out, summary->text);
    return (int)summary->exit_status;
}

static int triage(clv_results *results, const clv_options *options)
{
    FILE *out = prints_a_report(options) ? stderr : stdout;
    const clv_summary *summary;
    char *text;

    succeeded(clv_results_write(results));
    if (!succeeded(clv_results_summary(&summary, results)) ||
        !succeeded(clv_results_triage(&text, results, CLV_AS_TEXT)))
        return EXIT_TROUBLE;
    fputs(summary->heading, out);
    print_text(out, text);
    clv_free(text);
    if (summary->unchecked)
        fprintf(out, "%" PRIu64 " case%s could not be checked; see clverify report\n",
                summary->unchecked, summary->unchecked == 1 ? "" : "s");
    return (int)summary->exit_status;
}

static bool is_for_reports(const clv_flag_info *flag)
{
    return flag->is_for_reports;
}

static int read_and_show(int count, char **words, uint32_t flags,
                         int (*show)(clv_results *results, const clv_options *options))
{
    struct arguments arguments;
    clv_results *results = NULL;
    int status = EXIT_TROUBLE;

    if (parse_arguments(&arguments, count, words, is_for_reports)) {
        clv_options options = *clv_flags_options(arguments.flags);

        options.flags |= flags;
        if (succeeded(clv_results_read(&results, (const char *const *)arguments.words,
                                       arguments.word_count, &options, &arguments.hooks)))
            status = show(results, &options);
    }
    clv_results_destroy(results);
    clv_flags_destroy(arguments.flags);
    return status;
}

int report_command(int count, char **words)
{
    return read_and_show(count, words, 0, report);
}

int triage_command(int count, char **words)
{
    return read_and_show(count, words, CLV_JOIN_PLANS, triage);
}

static bool is_for_diff(const clv_flag_info *flag)
{
    return clv_has_word("json html", flag->name);
}

/* "1.5", "1.5x" or "50%". `text` may be NULL. */
static bool read_slowdown(const char *text, double *ratio)
{
    char *end = "";

    *ratio = text ? strtod(text, &end) : 0;
    *ratio = strcmp(end, "%") ? *ratio : 1 + *ratio / 100;
    return !text || (end > text && *ratio >= 1 && (!*end || clv_has_word("x %", end))) ||
           complain("--max-slowdown cannot be \"%s\"; give a ratio from 1, such as 1.5, or 50%%",
                    text);
}

int diff_command(int count, char **words)
{
    struct arguments arguments;
    uint32_t status = EXIT_TROUBLE;
    char *text = NULL;
    double ratio;

    if (parse_arguments(&arguments, count, words, is_for_diff) &&
        read_slowdown(arguments.max_slowdown, &ratio) &&
        succeeded(clv_diff(&text, &status, (const char *const *)arguments.words,
                           arguments.word_count, ratio, clv_flags_options(arguments.flags),
                           &arguments.hooks)))
        print_text(prints_a_report(clv_flags_options(arguments.flags)) ? stderr : stdout, text);
    clv_free(text);
    clv_flags_destroy(arguments.flags);
    return (int)status;
}
