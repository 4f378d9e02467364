#include "cts/order.h"

#include "flags.h"
#include "results/plain.h"
#include "values.h"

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
        return text_of(json_array_get(words->list, words->next++));
    complain("%s needs a value", flag);
    return NULL;
}

static void echo(struct cts_order *order, const char *word)
{
    push(order->echo, text_value(word));
}

bool is_toggled(const struct cts_order *order, char letter)
{
    return order->toggles >> (letter - 'a') & 1;
}

bool refuse_test_name(const char *name)
{
    printf("ERROR: The argument '%s' did not match any test names.\n", name);
    return false;
}

static bool set_threads(struct cts_order *order, const char *flag, const char *value)
{
    return (read_number(value, &order->threads) && order->threads <= UINT32_MAX) ||
           complain("%s takes a number of threads, not \"%s\"%s", flag, value,
                    strcmp(flag, "-t") ? "" : "; for timings, as before 2026, add " CTS_OLD_FLAG);
}

static bool check_mode(struct cts_order *order, const char *flag, const char *value)
{
    (void)order;
    return !strcmp(value, "online") ||
           complain("%s can only be online; the library's hooks take offline compilers", flag);
}

static const struct {
    const char *name;
    bool (*apply)(struct cts_order *order, const char *flag, const char *value); /* may be NULL */
} valued_flags[] = {
    { "-t", set_threads },
    { "--num-threadpool-threads", set_threads },
    { "--compilation-mode", check_mode },
    { "--num-worker-threads", NULL },
    { "--compilation-cache-mode", NULL },
    { "--compilation-cache-path", NULL },
    { "--compilation-program", NULL },
    { "--spirv-validator", NULL },
};

static bool take_valued_flag(struct cts_order *order, size_t row, struct words *words)
{
    const char *name = valued_flags[row].name;
    const char *value = take_value(words, name);

    if (!value || (valued_flags[row].apply && !valued_flags[row].apply(order, name, value)))
        return false;
    push_sentence(order->echo, "%s %s", name, value);
    return true;
}

/* `clverify run` checks the value. */
static bool take_own_flag(struct cts_order *order, const char *word, struct words *words)
{
    size_t length = strcspn(word + 2, "=");
    const struct flag *flag = find_flag(word + 2, length);
    const char *value;
    uint32_t place;

    if (!flag || !read_choice(flag->name, cts_own_flags, &place))
        return complain("there is no flag %s here; see --help", word);
    push(order->own_flags, text_value(word));
    if (!flag->value_name || word[2 + length])
        return true;
    value = take_value(words, word);
    return value && push(order->own_flags, text_value(value));
}

static bool take_width(struct cts_order *order, const char **letters, const char *word)
{
    bool is_16 = !strncmp(*letters, "16", 2);

    order->width = is_16 ? 16 : (uint64_t)(**letters - '0');
    *letters += is_16;
    return is_16 || strchr("12348", **letters) ||
           complain("%s is no vector size; give -1, -2, -3, -4, -8 or -16", word);
}

/* Like the suite, keeps its default in place of a factor that is no power of two. */
static bool take_factor(struct cts_order *order, const char **letters, const char *word)
{
    char *end;
    uint64_t factor = strtoull(*letters + 1, &end, 10);

    if (*end != ']')
        return complain("%s is no wimpy factor; give a power of two, as in -[256]", word);
    if (factor && !(factor & (factor - 1)))
        order->wimpy_factor = factor;
    else
        complain("%s is ignored, since it is not a power of two", word);
    *letters = end;
    return true;
}

static bool take_letters(struct cts_order *order, const char *word)
{
    const struct cts_suite *suite = order->suite;
    bool is_taken = word[1] || complain("there is no flag -; see --help");

    for (const char *letter = word + 1; is_taken && *letter; letter++) {
        bool was_timing = suite->takes_numbers && strchr("ta", *letter);

        if (order->is_old && was_timing)
            order->is_timed = true;
        else if (*letter == 'w')
            order->is_wimpy = true;
        else if (*letter == 'm')
            order->is_single_threaded = true;
        else if (strchr(suite->letters, *letter))
            order->toggles ^= 1u << (*letter - 'a');
        else if (suite->takes_numbers && isdigit((unsigned char)*letter))
            is_taken = take_width(order, &letter, word);
        else if (suite->takes_numbers && *letter == '[')
            is_taken = take_factor(order, &letter, word);
        else
            is_taken = complain("there is no flag -%c here; %s", *letter,
                                was_timing ? "for timings, as before 2026, add " CTS_OLD_FLAG
                                           : "see --help");
    }
    echo(order, word);
    return is_taken;
}

/* The suite's JSON gives these their long names. */
static bool take_switch(struct cts_order *order, const char *word)
{
    bool ignored;
    const struct {
        const char *name, *letter;
        bool *field;
    } switches[] = {
        { "--wimpy", "-w", &order->is_wimpy },
        { "--disable-threadpool", "-m", &order->is_single_threaded },
        { "--help", "-h", &order->wants_help },
        { "--list", "", &order->wants_list },
        { "--disable-spirv-validation", "", &ignored },
    };

    for (size_t i = 0; i < COUNT_OF(switches); i++) {
        if (!strcmp(word, switches[i].name) || !strcmp(word, switches[i].letter)) {
            echo(order, switches[i].name);
            *switches[i].field = true;
            return true;
        }
    }
    return false;
}

static bool take_flag(struct cts_order *order, const char *word, struct words *words)
{
    static const char scenarios[] = "--invalid-object-scenarios=";

    if (!strcmp(word, CTS_OLD_FLAG) || take_switch(order, word))
        return true;
    if (!strncmp(word, scenarios, strlen(scenarios))) {
        echo(order, word);
        return true;
    }
    if (order->is_old && !strcmp(word, "-t"))
        return take_letters(order, word);
    for (size_t i = 0; i < COUNT_OF(valued_flags); i++)
        if (!strcmp(word, valued_flags[i].name))
            return take_valued_flag(order, i, words);
    return word[1] == '-' ? take_own_flag(order, word, words) : take_letters(order, word);
}

static bool is_index(const char *word, const char *prefix)
{
    size_t length = strlen(prefix);

    return !strncmp(word, prefix, length) && word[length] &&
           !word[length + strspn(word + length, "0123456789")];
}

static bool take_device_word(struct cts_order *order, const char *word)
{
    static const char *const types[] = { "cpu", "gpu", "accelerator", "custom", "all", NULL };
    static const char prefix[] = "CL_DEVICE_TYPE_";
    uint32_t place;

    if (read_choice(word, types, &place) || !strncmp(word, prefix, strlen(prefix)))
        return put(order->device, "CL_DEVICE_TYPE", text_value(word));
    if (is_index(word, "pid"))
        return put(order->device, "CL_PLATFORM_INDEX", text_value(word + strlen("pid")));
    return is_index(word, "id") &&
           put(order->device, "CL_DEVICE_INDEX", text_value(word + strlen("id")));
}

static bool take_word(struct cts_order *order, const char *word)
{
    const struct cts_suite *suite = order->suite;
    uint64_t number;
    bool is_number = suite->takes_numbers && read_number(word, &number);

    if (is_number != suite->names_cases) /* one program repeats its names, the other its numbers */
        echo(order, word);
    if (is_number && order->number_count == 2)
        return complain("%s is a third number; give a first test and a count at most", word);
    if (is_number)
        *(order->number_count++ ? &order->count : &order->start) = number;
    else if (!strcmp(word, "randomize"))
        order->is_random = true;
    else if (!take_device_word(order, word))
        push(order->names, text_value(word));
    return true;
}

static json_t *gather_words(const char *more, int count, char **arguments)
{
    static const char spaces[] = " \t\r\n";
    json_t *words = need(json_array());

    while (more && *(more += strspn(more, spaces))) {
        size_t length = strcspn(more, spaces);

        push_sentence(words, "%.*s", (int)length, more);
        more += length;
    }
    for (int i = 0; i < count; i++)
        push(words, text_value(arguments[i]));
    return words;
}

bool cts_order_parse(struct cts_order *order, const struct cts_suite *suite, const char *more,
                     int count, char **arguments)
{
    json_t *list = gather_words(more, count, arguments);
    struct words words = { list, 0 };
    bool is_parsed = true;

    *order = (struct cts_order){ .suite = suite,
                                 .names = need(json_array()),
                                 .own_flags = need(json_array()),
                                 .device = need(json_object()),
                                 .echo = need(json_array()),
                                 .count = UINT64_MAX,
                                 .wimpy_factor = suite->wimpy_factor };
    for (size_t i = 0; i < json_array_size(list); i++)
        order->is_old |= !strcmp(text_of(json_array_get(list, i)), CTS_OLD_FLAG);
    while (is_parsed && words.next < json_array_size(list)) {
        const char *word = text_of(json_array_get(list, words.next++));

        is_parsed = *word == '-' ? take_flag(order, word, &words) : take_word(order, word);
    }
    json_decref(list);
    return is_parsed && succeeded(clv_case_list_create(&order->catalogue, NULL, 0));
}

void cts_order_free(struct cts_order *order)
{
    clv_case_list_destroy(order->catalogue);
    json_decref(order->names);
    json_decref(order->own_flags);
    json_decref(order->device);
    json_decref(order->echo);
}
