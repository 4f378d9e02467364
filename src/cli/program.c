#include "cli/program.h"

#include "base/parse.h"
#include "os/program.h"
#include "os/threads.h"

#include <inttypes.h>
#include <string.h>

#include <getopt.h>
#include <stdatomic.h>
#include <stdlib.h>

#define MAX_SLOWDOWN "max-slowdown"

bool complain(const char *format, ...)
{
    struct clv_text line = { 0 };
    va_list arguments;

    va_start(arguments, format);
    clv_text_add_list(&line, format, arguments);
    va_end(arguments);
    clv_make_plain(line.chars);
    fflush(stdout);
    fprintf(stderr, "clverify: %s\n", line.failed ? "out of memory" : clv_text_string(&line));
    fflush(stderr);
    clv_text_free(&line);
    return false;
}

bool succeeded(clv_status status)
{
    return status == CLV_OK || complain("%s", clv_last_error());
}

void check_memory(void)
{
    if (!clv_take_shortage())
        return;
    complain("out of memory");
    _Exit(EXIT_TROUBLE);
}

void print_plain(const char *text)
{
    clv_text_add_plain(&(struct clv_text){ .file = stdout }, text, "");
}

static void print_log(void *user, clv_log_level level, const char *message)
{
    const struct arguments *arguments = user;

    if (level >= CLV_LOG_DRIVER || (level != CLV_LOG_INFO && arguments->is_verbose))
        complain("%s", message);
}

/* getopt_long() takes abbreviations, which a later flag could make ambiguous. So the name is that
 * of the word itself. */
static bool take_flag(struct arguments *arguments, const char *command, const char *word,
                      const char *value, bool (*takes)(const clv_flag_info *flag))
{
    const char *rest = strchr(word, '=');
    char name[256];

    snprintf(name, sizeof name, "%.*s", (int)strcspn(word + 2, "="), word + 2);
    if (word[1] != '-')
        return complain("there is no flag %s; see clverify --help", word);
    if (!takes && clv_has_word("verbose quiet", name)) {
        *(*name == 'v' ? &arguments->is_verbose : &arguments->is_quiet) = true;
        return !rest || complain("--%s takes no value", name);
    }
    if (!strcmp(command, "diff") && !strcmp(name, MAX_SLOWDOWN))
        return (arguments->max_slowdown = value) || complain("--%s needs a ratio", name);
    for (size_t i = 0; takes; i++) {
        if (!clv_flag_at(i))
            return complain("%s has no flag --%s; see clverify --help", command, name);
        if (!strcmp(clv_flag_at(i)->name, name) && takes(clv_flag_at(i)))
            break;
    }
    for (size_t i = 0; clv_flag_at(i); i++)
        if (clv_flag_at(i)->is_for_reports && !strcmp(clv_flag_at(i)->name, name) &&
            clv_flag_at(i)->value_name && !strcmp(clv_flag_at(i)->value_name, "FILE") &&
            (!value || !*value || (!rest && !strncmp(value, "--", 2))))
            return complain("--%s needs the name of a file", name);
    return succeeded(clv_flags_set(arguments->flags, name, rest ? rest + 1 : value));
}

bool parse_arguments(struct arguments *arguments, int count, char **words,
                     bool (*takes)(const clv_flag_info *flag))
{
    enum { WORD = 1, FLAG, MOST_FLAGS = 127 };
    struct option options[MOST_FLAGS + 2] = { { MAX_SLOWDOWN, required_argument, NULL, FLAG } };
    const char *command = words[0];
    bool is_parsed;

    *arguments =
        (struct arguments){ .words = words,
                            .hooks = { sizeof(clv_hooks), .user = arguments, .log = print_log } };
    for (size_t i = 0; i < MOST_FLAGS && clv_flag_at(i); i++)
        options[i + 1] =
            (struct option){ clv_flag_at(i)->name,
                             clv_flag_at(i)->value_name ? required_argument : no_argument, NULL,
                             FLAG };
    is_parsed = succeeded(clv_flags_create(&arguments->flags));
    optind = 0;
    for (int at = 1, found;
         is_parsed && (found = getopt_long(count, words, "-:", options, NULL)) != -1; at = optind) {
        if (found == WORD)
            words[arguments->word_count++] = optarg;
        else
            is_parsed =
                take_flag(arguments, command, words[at], found == FLAG ? optarg : NULL, takes);
    }
    while (is_parsed && optind < count)
        words[arguments->word_count++] = words[optind++];
    return is_parsed;
}

bool prints_a_report(const clv_options *options)
{
    const char *const paths[] = { options->junit,    options->html, options->csv,
                                  options->cts_json, options->json, options->markdown };

    for (size_t i = 0; i < CLV_COUNT_OF(paths); i++)
        if (paths[i] && (!strcmp(paths[i], "-") || !strcmp(paths[i], "/dev/stdout")))
            return true;
    return false;
}

bool print_result(FILE *out, const clv_result *result, bool is_verbose)
{
    char *text;

    if (!succeeded(clv_result_write(&text, result, is_verbose ? CLV_AS_FULL_TEXT : CLV_AS_TEXT)))
        return false;
    print_text(out, text);
    clv_free(text);
    return true;
}

static struct {
    struct clv_monitor monitor;
    clv_context *context; /* NULL unless it is open */
    atomic_uint count;
    bool is_isolated;
    double first_at;
} interrupts;

/* A second signal is for a driver in this process that never comes back, or for a file that is a
 * terminal. A scheduler may send two at once, though. */
static void interrupt(void)
{
    clv_lock(&interrupts.monitor);
    if (!atomic_fetch_add(&interrupts.count, 1))
        interrupts.first_at = clv_seconds();
    else if (!interrupts.is_isolated || clv_seconds() - interrupts.first_at > 2)
        _Exit(EXIT_TROUBLE);
    clv_cancel(interrupts.context);
    clv_unlock(&interrupts.monitor);
}

bool was_interrupted(void)
{
    return atomic_load(&interrupts.count);
}

static int should_stop(void *unused)
{
    (void)unused;
    return was_interrupted();
}

static void watch(clv_context *context)
{
    clv_lock(&interrupts.monitor);
    interrupts.context = context;
    clv_unlock(&interrupts.monitor);
}

static bool add_term(struct clv_text *terms, size_t variable, const char *name, const char *value)
{
    static const char *const keys[] = { "type", "platform", "index" };
    static const char *const types[] = { "default",     "all",    "cpu", "gpu",
                                         "accelerator", "custom", NULL };
    const char *word = value;
    uint64_t index;
    uint32_t type;

    if (variable != DEVICE_TYPE) {
        if (!clv_read_number(value, &index))
            return complain("%s cannot be \"%s\"; give an index from 0", name, value);
        clv_text_add(terms, ",%s=%" PRIu64, keys[variable], index);
        return true;
    }
    clv_take_prefix(&word, "CL_DEVICE_TYPE_");
    if (!clv_read_choice(word, types, &type))
        return complain("%s cannot be \"%s\"; give gpu, cpu, accelerator, custom, default or all",
                        name, value);
    /* Not every driver marks a default device, so that asks for none in particular. */
    clv_text_add(terms, type < 2 ? ",index=0" : ",type=%s", types[type]);
    return true;
}

bool open_context(clv_context **context, const struct arguments *arguments,
                  const char *const given[DEVICE_VARIABLE_COUNT])
{
    static const char *const names[] = { "CL_DEVICE_TYPE", "CL_PLATFORM_INDEX", "CL_DEVICE_INDEX" };
    clv_context_options options = *clv_flags_context_options(arguments->flags);
    struct clv_text terms = { 0 }, settings = { 0 };
    clv_status status = CLV_EINVAL;
    bool is_chosen = true;

    for (size_t i = 0; is_chosen && !options.device && i < DEVICE_VARIABLE_COUNT; i++) {
        const char *value = given[i] ? given[i] : getenv(names[i]);

        if (value && *value) {
            is_chosen = add_term(&terms, i, names[i], value);
            clv_text_add(&settings, " %s=%s", names[i], value);
        }
    }
    check_memory();
    options.device = terms.length ? terms.chars + 1 : options.device;
    options.hooks = &arguments->hooks;
    options.should_stop = should_stop;
    interrupts.is_isolated = options.isolated;
    clv_monitor_init(&interrupts.monitor);
    if (clv_watch_interrupts(interrupt) != 0)
        complain("cannot start a thread to watch for signals");
    else if (is_chosen && !succeeded(status = clv_context_create(context, &options)) &&
             status == CLV_ENODEV && terms.length)
        complain("the device was chosen by%s; see clverify devices, or use --device",
                 settings.chars);
    clv_text_free(&terms);
    clv_text_free(&settings);
    watch(status == CLV_OK ? *context : NULL);
    return status == CLV_OK;
}

void close_context(clv_context *context)
{
    watch(NULL);
    clv_context_destroy(context);
}
