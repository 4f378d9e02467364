/* A command line of one of the suite's programs. */
#include "cli/cts/cts.h"

#include "base/parse.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

const char *const cts_own_flags[] = { "level",      "samples",    "seed",          "waive",
                                      "timeout",    "in-process", "build-options", "cl-std",
                                      "batch-size", "max-memory", "reproducers",   "dump",
                                      NULL };

/* The arguments, and the place of the next one. */
struct words {
    const json_t *list;
    size_t next;
};

static const char *take_value(struct words *words, const char *flag)
{
    if (words->next < json_array_size(words->list))
        return clv_string_of(json_array_get(words->list, words->next++));
    complain("%s needs a value", flag);
    return NULL;
}

static void echo(struct cts_args *args, const char *word)
{
    clv_push(args->echo, clv_json_text(word));
}

bool is_toggled(const struct cts_args *args, char letter)
{
    return args->toggles >> (letter - 'a') & 1;
}

bool refuse_test_name(const char *name)
{
    printf("ERROR: The argument '%s' did not match any test names.\n", name);
    return false;
}

static bool set_threads(struct cts_args *args, const char *flag, const char *value)
{
    return (clv_read_number(value, &args->threads) && args->threads <= UINT32_MAX) ||
           complain("%s takes a number of threads, not \"%s\"%s", flag, value,
                    strcmp(flag, "-t") ? "" : "; for timings, as before 2026, add " CTS_OLD_FLAG);
}

static bool set_mode(struct cts_args *args, const char *flag, const char *value)
{
    static const char *const modes[] = { "online", "spir-v", "binary", NULL };
    uint32_t mode;

    if (!clv_read_choice(value, modes, &mode))
        return complain("%s cannot be \"%s\"; give online, spir-v or binary", flag, value);
    args->offline_form = mode ? modes[mode] : NULL;
    return true;
}

static bool keep_for_offline(struct cts_args *args, const char *flag, const char *value)
{
    return clv_put(args->offline_flags, flag, clv_json_text(value));
}

/* The suite ignores its flags for offline compilers in the mode online. */
static void pass_offline_flags(struct cts_args *args)
{
    static const char program[] = "--compilation-program";
    const char *flag;
    json_t *value;

    if (!args->offline_form)
        return;
    clv_push_format(args->own_flags, "--compile=%s", args->offline_form);
    if (!strcmp(args->offline_form, "binary") && !json_object_get(args->offline_flags, program))
        keep_for_offline(args, program, "cl_offline_compiler");
    json_object_foreach(args->offline_flags, flag, value)
        clv_push_format(args->own_flags, "%s=%s", flag, clv_string_of(value));
    if (args->skips_validation)
        clv_push_format(args->own_flags, "--disable-spirv-validation");
}

static const struct {
    const char *name;
    bool (*apply)(struct cts_args *args, const char *flag, const char *value); /* may be NULL */
} valued_flags[] = {
    { "-t", set_threads },
    { "--num-threadpool-threads", set_threads },
    { "--compilation-mode", set_mode },
    { "--num-worker-threads", NULL },
    { "--compilation-cache-mode", keep_for_offline },
    { "--compilation-cache-path", keep_for_offline },
    { "--compilation-program", keep_for_offline },
    { "--spirv-validator", keep_for_offline },
};

static bool take_valued_flag(struct cts_args *args, size_t row, struct words *words)
{
    const char *name = valued_flags[row].name;
    const char *value = take_value(words, name);

    if (!value || (valued_flags[row].apply && !valued_flags[row].apply(args, name, value)))
        return false;
    clv_push_format(args->echo, "%s %s", name, value);
    return true;
}

/* `clverify run` checks the value. */
static bool take_own_flag(struct cts_args *args, const char *word, struct words *words)
{
    size_t length = strcspn(word + 2, "=");
    const clv_flag_info *flag;
    const char *value;
    uint32_t place;

    for (size_t i = 0; (flag = clv_flag_at(i)); i++)
        if (strlen(flag->name) == length && !strncmp(flag->name, word + 2, length))
            break;
    if (!flag || !clv_read_choice(flag->name, cts_own_flags, &place))
        return complain("there is no flag %s here; see --help", word);
    clv_push(args->own_flags, clv_json_text(word));
    if (!flag->value_name || word[2 + length])
        return true;
    value = take_value(words, word);
    return value && clv_push(args->own_flags, clv_json_text(value));
}

static bool take_width(struct cts_args *args, const char **letters, const char *word)
{
    bool is_16 = !strncmp(*letters, "16", 2);

    args->width = is_16 ? 16 : (uint64_t)(**letters - '0');
    *letters += is_16;
    return is_16 || strchr("12348", **letters) ||
           complain("%s is no vector size; give -1, -2, -3, -4, -8 or -16", word);
}

/* Like the suite, keeps its default in place of a factor that is no power of two. */
static bool take_factor(struct cts_args *args, const char **letters, const char *word)
{
    char *end;
    uint64_t factor = strtoull(*letters + 1, &end, 10);

    if (*end != ']')
        return complain("%s is no wimpy factor; give a power of two, as in -[256]", word);
    if (factor && !(factor & (factor - 1)))
        args->wimpy_factor = factor;
    else
        complain("%s is ignored, since it is not a power of two", word);
    *letters = end;
    return true;
}

static bool take_letters(struct cts_args *args, const char *word)
{
    const struct cts_suite *suite = args->suite;
    bool is_taken = word[1] || complain("there is no flag -; see --help");

    for (const char *letter = word + 1; is_taken && *letter; letter++) {
        bool was_timing = suite->takes_numbers && strchr("ta", *letter);

        if (args->is_old && was_timing)
            args->is_timed = true;
        else if (*letter == 'w')
            args->is_wimpy = true;
        else if (*letter == 'm')
            args->is_single_threaded = true;
        else if (strchr(suite->letters, *letter))
            args->toggles ^= 1u << (*letter - 'a');
        else if (suite->takes_numbers && isdigit((unsigned char)*letter))
            is_taken = take_width(args, &letter, word);
        else if (suite->takes_numbers && *letter == '[')
            is_taken = take_factor(args, &letter, word);
        else
            is_taken = complain("there is no flag -%c here; %s", *letter,
                                was_timing ? "for timings, as before 2026, add " CTS_OLD_FLAG
                                           : "see --help");
    }
    echo(args, word);
    return is_taken;
}

/* The suite's JSON gives these their long names. */
static bool take_switch(struct cts_args *args, const char *word)
{
    const struct {
        const char *name, *letter;
        bool *field;
    } switches[] = {
        { "--wimpy", "-w", &args->is_wimpy },
        { "--disable-threadpool", "-m", &args->is_single_threaded },
        { "--help", "-h", &args->wants_help },
        { "--list", "", &args->wants_list },
        { "--disable-spirv-validation", "", &args->skips_validation },
    };

    for (size_t i = 0; i < CLV_COUNT_OF(switches); i++) {
        if (!strcmp(word, switches[i].name) || !strcmp(word, switches[i].letter)) {
            echo(args, switches[i].name);
            *switches[i].field = true;
            return true;
        }
    }
    return false;
}

static bool take_flag(struct cts_args *args, const char *word, struct words *words)
{
    static const char scenarios[] = "--invalid-object-scenarios=";

    if (!strcmp(word, CTS_OLD_FLAG) || take_switch(args, word))
        return true;
    if (!strncmp(word, scenarios, strlen(scenarios))) {
        echo(args, word);
        return true;
    }
    if (args->is_old && !strcmp(word, "-t"))
        return take_letters(args, word);
    for (size_t i = 0; i < CLV_COUNT_OF(valued_flags); i++)
        if (!strcmp(word, valued_flags[i].name))
            return take_valued_flag(args, i, words);
    return word[1] == '-' ? take_own_flag(args, word, words) : take_letters(args, word);
}

static bool is_index(const char *word, const char *prefix)
{
    size_t length = strlen(prefix);

    return !strncmp(word, prefix, length) && word[length] &&
           !word[length + strspn(word + length, "0123456789")];
}

static bool take_device_word(struct cts_args *args, const char *word)
{
    static const char *const types[] = { "cpu", "gpu", "accelerator", "custom", "all", NULL };
    static const char prefix[] = "CL_DEVICE_TYPE_";
    uint32_t place;

    if (clv_read_choice(word, types, &place) || !strncmp(word, prefix, strlen(prefix)))
        return clv_put(args->device, "type", clv_json_text(word));
    if (is_index(word, "pid"))
        return clv_put(args->device, "platform", clv_json_text(word + strlen("pid")));
    return is_index(word, "id") &&
           clv_put(args->device, "index", clv_json_text(word + strlen("id")));
}

static bool take_word(struct cts_args *args, const char *word)
{
    const struct cts_suite *suite = args->suite;
    uint64_t number;
    bool is_number = suite->takes_numbers && clv_read_number(word, &number);

    if (is_number != suite->names_cases) /* one program repeats its names, the other its numbers */
        echo(args, word);
    if (is_number && args->number_count == 2)
        return complain("%s is a third number; give a first test and a count at most", word);
    if (is_number)
        *(args->number_count++ ? &args->count : &args->start) = number;
    else if (!strcmp(word, "randomize"))
        args->is_random = true;
    else if (!take_device_word(args, word))
        clv_push(args->names, clv_json_text(word));
    return true;
}

static json_t *gather_words(const char *more, int count, char **arguments)
{
    static const char spaces[] = " \t\r\n";
    json_t *words = clv_json_array();

    while (more && *(more += strspn(more, spaces))) {
        size_t length = strcspn(more, spaces);

        clv_push_format(words, "%.*s", (int)length, more);
        more += length;
    }
    for (int i = 0; i < count; i++)
        clv_push(words, clv_json_text(arguments[i]));
    return words;
}

bool cts_args_parse(struct cts_args *args, const struct cts_suite *suite, const char *more,
                    int count, char **arguments)
{
    json_t *list = gather_words(more, count, arguments);
    struct words words = { list, 0 };
    bool is_parsed = true;

    *args = (struct cts_args){ .suite = suite,
                               .names = clv_json_array(),
                               .own_flags = clv_json_array(),
                               .offline_flags = clv_json_object(),
                               .device = clv_json_object(),
                               .echo = clv_json_array(),
                               .count = UINT64_MAX,
                               .wimpy_factor = suite->wimpy_factor };
    for (size_t i = 0; i < json_array_size(list); i++)
        args->is_old |= !strcmp(clv_string_of(json_array_get(list, i)), CTS_OLD_FLAG);
    while (is_parsed && words.next < json_array_size(list)) {
        const char *word = clv_string_of(json_array_get(list, words.next++));

        is_parsed = *word == '-' ? take_flag(args, word, &words) : take_word(args, word);
    }
    json_decref(list);
    pass_offline_flags(args);
    check_memory();
    return is_parsed && succeeded(clv_case_list_create(&args->catalogue, NULL, 0));
}

void cts_args_free(struct cts_args *args)
{
    clv_case_list_destroy(args->catalogue);
    json_decref(args->names);
    json_decref(args->own_flags);
    json_decref(args->offline_flags);
    json_decref(args->device);
    json_decref(args->echo);
}
