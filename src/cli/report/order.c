#include "report/order.h"

#include "report/output.h"
#include "results/record.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static void add_word(struct word_list *list, const char *word)
{
    list->words =
        (const char **)append((void *)list->words, &list->count, (void *)&word, sizeof word);
}

/* `name` is without its dashes. */
static bool is_flag(const char *argument, const char *name)
{
    size_t length = strlen(name);

    return !strncmp(argument, "--", 2) && strcspn(argument + 2, "=") == length &&
           !strncmp(argument + 2, name, length);
}

static const char *judging_flag(const char *argument)
{
    static const char *const names[] = { "--baseline", "--flakes", "--write-baseline" };

    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (is_flag(argument, names[i] + 2))
            return names[i];
    return NULL;
}

static const char **output_for(struct report_order *order, const char *argument)
{
    for (size_t i = 0; i < REPORT_FORMAT_COUNT; i++)
        if (is_flag(argument, report_formats[i].flag))
            return &order->outputs[i];
    return NULL;
}

/* `next` is the following argument, or NULL. Gives how many arguments it used, or 0. */
static int take_flag(struct report_order *order, const char *argument, const char *next)
{
    const char **output = output_for(order, argument);
    int length = (int)strcspn(argument, "=");
    const char *value = argument[length] ? argument + length + 1 : next;

    if (!output && !judging_flag(argument))
        return complain("report has no flag %.*s; see clverify --help", length, argument);
    if (!value || !*value || (value == next && !strncmp(value, "--", 2)))
        return complain("%.*s needs the name of a file", length, argument);
    if (output && *output)
        return complain("%.*s is given twice", length, argument);
    if (output) {
        *output = value;
    } else {
        add_word(&order->judging, judging_flag(argument));
        add_word(&order->judging, value);
    }
    return argument[length] ? 1 : 2;
}

static bool are_one_file(const char *a, const char *b)
{
    struct stat first, second;

    if (!a || !b)
        return false;
    if (stat(a, &first) != 0 || stat(b, &second) != 0)
        return !strcmp(a, b);
    return S_ISREG(first.st_mode) && first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

/* After `--junit *.jsonl`, the first shard would be taken for the output. */
static bool holds_results(const char *path)
{
    struct stat status;
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "re") : NULL;
    char start[16] = "";
    json_t *first;
    bool holds;

    if (!file)
        return false;
    start[fread(start, 1, sizeof start - 1, file)] = '\0';
    fseek(file, (long)strcspn(start, "{"), SEEK_SET);
    first = json_loadf(file, JSON_DISABLE_EOF_CHECK, NULL);
    holds = strstr(start, RESULTS_START) || json_object_get(first, "format");
    json_decref(first);
    fclose(file);
    return holds;
}

/* A folder stands for each of its files whose name ends in .jsonl, however damaged. */
static bool is_read_from(const char *path, const char *folder)
{
    const char *ending = strrchr(path, '.'), *slash = strrchr(path, '/');
    struct string member;
    bool is_read;

    fprintf(string_open(&member), "%s/%s", folder, slash ? slash + 1 : path);
    string_close(&member);
    is_read = ending && !strcmp(ending, ".jsonl") && are_one_file(path, member.chars);
    free(member.chars);
    return is_read;
}

static bool spares_other_files(const struct report_order *order, size_t format)
{
    const char *path = order->outputs[format];
    bool is_input = false;

    for (size_t i = 0; i < order->inputs.count; i++)
        is_input |= are_one_file(path, order->inputs.words[i]) ||
                    is_read_from(path, order->inputs.words[i]);
    for (size_t i = 1; i < order->judging.count; i += 2)
        is_input |= are_one_file(path, order->judging.words[i]);
    if (!is_standard_output(path) && (is_input || holds_results(path)))
        return complain("--%s would overwrite %s, which %s; give the report a name of its own",
                        report_formats[format].flag, path,
                        is_input ? "has another use here" : "holds results");
    for (size_t i = 0; i < format; i++)
        if (are_one_file(path, order->outputs[i]))
            return complain("--%s and --%s both name %s", report_formats[i].flag,
                            report_formats[format].flag, path);
    return true;
}

bool report_order_parse(struct report_order *order, int count, char **arguments)
{
    bool only_inputs = false;

    *order = (struct report_order){ 0 };
    for (int i = 0, used; i < count; i += used) {
        used = 1;
        if (only_inputs || arguments[i][0] != '-')
            add_word(&order->inputs, arguments[i]);
        else if (!strcmp(arguments[i], "--"))
            only_inputs = true;
        else
            used = take_flag(order, arguments[i], i + 1 < count ? arguments[i + 1] : NULL);
        if (!used)
            return false;
    }
    for (size_t i = 0; i < REPORT_FORMAT_COUNT; i++)
        if (order->outputs[i] && !spares_other_files(order, i))
            return false;
    return order->inputs.count ||
           complain("report needs a results file, from clverify run --results FILE");
}

void report_order_free(struct report_order *order)
{
    free((void *)order->inputs.words);
    free((void *)order->judging.words);
}
