#include "engine/options.h"
#include "device/device.h"
#include "engine/width.h"
#include "numeric/type.h"

#include "base/parse.h"
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* How one kind of option is read and written. `read` is false for a bad value. */
struct clv_option_type {
    const char *wanted;
    bool (*read)(const struct clv_option *option, const char *value, struct clv_flags *flags);
    bool (*write)(const struct clv_option *option, const struct clv_flags *flags, size_t index,
                  struct clv_text *text);
};

#define READER(name)                                                                               \
    static bool read_##name(__attribute__((unused)) const struct clv_option *option,               \
                            __attribute__((unused)) const char *value, struct clv_flags *flags)
#define WRITER(name)                                                                               \
    static bool write_##name(__attribute__((unused)) const struct clv_option *option,              \
                             const struct clv_flags *flags, __attribute__((unused)) size_t index,  \
                             __attribute__((unused)) struct clv_text *text)
#define FIELD_AS(type) (*(type *)(void *)((char *)flags + option->offset))

static uint64_t number_of(const struct clv_option *option, const struct clv_flags *flags)
{
    return option->size == sizeof(uint32_t) ? FIELD_AS(uint32_t) : FIELD_AS(uint64_t);
}

READER(switch)
{
    FIELD_AS(uint32_t) |= option->bit;
    return true;
}

WRITER(switch)
{
    return FIELD_AS(uint32_t) & option->bit;
}

READER(in_process)
{
    flags->context.isolated = 0;
    return true;
}

WRITER(in_process)
{
    return !flags->context.isolated;
}

READER(count)
{
    uint64_t count;

    if (!clv_read_number(value, &count) || !count ||
        count > clv_low_bits(8 * (uint32_t)option->size))
        return false;
    clv_store((char *)flags + option->offset, (uint32_t)option->size, 0, count);
    return true;
}

WRITER(count)
{
    if (number_of(option, flags))
        clv_text_add(text, "%" PRIu64, number_of(option, flags));
    return number_of(option, flags);
}

READER(choice)
{
    return clv_read_choice(value, option->choices, &FIELD_AS(uint32_t));
}

WRITER(choice)
{
    if (FIELD_AS(uint32_t))
        clv_text_put(text, option->choices[FIELD_AS(uint32_t)]);
    return FIELD_AS(uint32_t);
}

READER(text)
{
    FIELD_AS(const char *) = clv_arena_copy(&flags->arena, value);
    return FIELD_AS(const char *);
}

WRITER(text)
{
    if (FIELD_AS(const char *))
        clv_text_put(text, FIELD_AS(const char *));
    return FIELD_AS(const char *);
}

static size_t list_length(const struct clv_option *option, const struct clv_flags *flags)
{
    const char *const *list = FIELD_AS(const char *const *);
    size_t count = 0;

    if (option->offset == offsetof(struct clv_flags, options.waivers))
        return flags->options.waiver_count;
    while (list && list[count])
        count++;
    return count;
}

/* Gives the array with room for one more element, and a zero one after it. */
static void *extended(struct clv_flags *flags, const void *array, size_t count, size_t size)
{
    void *longer;

    if (count & (count - 1))
        return (void *)array;
    longer = clv_arena_allocate(&flags->arena, 2 * count + 1, size);
    return longer && count ? memcpy(longer, array, count * size) : longer;
}

READER(list)
{
    size_t count = list_length(option, flags);
    const char **list = extended(flags, FIELD_AS(const void *), count, sizeof *list);

    const char *copy = clv_arena_copy(&flags->arena, value);

    if (!list || !copy)
        return false;
    list[count] = copy;
    FIELD_AS(const char **) = list;
    flags->options.waiver_count += option->offset == offsetof(struct clv_flags, options.waivers);
    return true;
}

WRITER(list)
{
    if (index < list_length(option, flags))
        clv_text_put(text, FIELD_AS(const char **)[index]);
    return index < list_length(option, flags);
}

READER(seed)
{
    bool is_random = !strcmp(value, "random");

    flags->options.flags &= ~(uint32_t)CLV_RANDOM_SEED;
    flags->options.flags |= is_random ? CLV_RANDOM_SEED : 0;
    return is_random || clv_read_number(value, &flags->options.seed);
}

READER(timeout)
{
    char *end;
    double milliseconds = ceil(strtod(value, &end) * 1000);

    flags->context.timeout_ms =
        milliseconds > 0 && milliseconds < CLV_NO_TIMEOUT ? (uint32_t)milliseconds : CLV_NO_TIMEOUT;
    return *value && !value[strspn(value, "0123456789.")] && !*end;
}

WRITER(timeout)
{
    uint32_t milliseconds = flags->context.timeout_ms;

    if (milliseconds)
        clv_text_add(text, "%.10g", milliseconds == CLV_NO_TIMEOUT ? 0 : milliseconds / 1e3);
    return milliseconds;
}

READER(duration)
{
    static const char *const units[] = { "", "s", "m", "h", NULL };
    static const double milliseconds[] = { 1e3, 1e3, 60e3, 3600e3 };
    size_t digits = strspn(value, "0123456789.");
    char *end;
    double number = strtod(value, &end);
    uint32_t unit = 0;

    if (end != value + digits || (*end && !clv_read_choice(end, units, &unit)) || number <= 0 ||
        number > 1e9)
        return false;
    FIELD_AS(uint64_t) = (uint64_t)ceil(number * milliseconds[unit]);
    return true;
}

WRITER(duration)
{
    if (FIELD_AS(uint64_t))
        clv_text_add(text, "%.13g", (double)FIELD_AS(uint64_t) / 1e3);
    return FIELD_AS(uint64_t);
}

static bool skip_separator(const char **text, const char *separator)
{
    if (!clv_take_prefix(text, separator))
        return false;
    *text += strspn(*text, " ");
    return true;
}

bool clv_read_widths(const char *text, uint32_t *widths)
{
    *widths = 0;
    do {
        uint64_t width;

        if (!clv_take_digits(&text, 10, &width) || width > CLV_MAX_LANES ||
            !clv_is_width((uint32_t)width))
            return false;
        *widths |= CLV_WIDTH(width);
    } while (skip_separator(&text, ","));
    return !*text;
}

static bool take_operand(const char **text, uint64_t *lanes, uint16_t *width)
{
    uint16_t count = 0;

    do {
        clv_take_prefix(text, "0x");
        if (count == CLV_MAX_LANES || !clv_take_digits(text, 16, &lanes[count++]))
            return false;
    } while (skip_separator(text, ":"));
    for (size_t lane = 1; count == 1 && lane < CLV_MAX_LANES; lane++)
        lanes[lane] = lanes[0];
    if (count == 1)
        return true;
    if (*width && *width != count)
        return false;
    *width = count;
    return clv_is_width(count);
}

static bool parse_input(const char *text, clv_input *input)
{
    *input = (clv_input){ .size = sizeof *input };
    do {
        if (input->operand_count == CLV_MAX_OPERANDS ||
            !take_operand(&text, input->bits[input->operand_count++], &input->width))
            return false;
    } while (skip_separator(&text, ","));
    return !*text;
}

READER(widths)
{
    return clv_read_widths(value, &flags->options.widths);
}

void clv_write_widths(struct clv_text *text, uint32_t widths, const char *separator)
{
    for (uint32_t width = 0; width <= CLV_MAX_LANES; width++)
        if (widths & CLV_WIDTH(width))
            clv_text_add(text, "%u%s", width, widths >> width > 1 ? separator : "");
}

WRITER(widths)
{
    clv_write_widths(text, flags->options.widths, ",");
    return flags->options.widths;
}

READER(range)
{
    uint64_t *count = &flags->options.index_count;

    *count = 0;
    return clv_take_number(&value, &flags->options.first_index) &&
           (!clv_take_prefix(&value, ":") || (clv_take_number(&value, count) && *count)) && !*value;
}

WRITER(range)
{
    const clv_options *options = &flags->options;

    if (options->first_index || options->index_count)
        clv_text_add(text, options->index_count ? "%" PRIu64 ":%" PRIu64 : "%" PRIu64,
                     options->first_index, options->index_count);
    return options->first_index || options->index_count;
}

READER(shard)
{
    uint64_t part, whole;

    if (!clv_take_digits(&value, 10, &part) || !clv_take_prefix(&value, "/") ||
        !clv_take_digits(&value, 10, &whole))
        return false;
    flags->options.shard_index = (uint32_t)part;
    flags->options.shard_count = (uint32_t)whole;
    return !*value && part >= 1 && part <= whole && whole <= UINT32_MAX;
}

WRITER(shard)
{
    if (flags->options.shard_count)
        clv_text_add(text, "%u/%u", flags->options.shard_index, flags->options.shard_count);
    return flags->options.shard_count;
}

READER(language)
{
    clv_take_prefix(&value, "CL");
    flags->options.language = clv_parse_version(value, "");
    return flags->options.language >= 100 && strlen(value) == strlen("1.2");
}

WRITER(language)
{
    if (flags->options.language)
        clv_text_add(text, "%u.%u", flags->options.language / 100,
                     flags->options.language / 10 % 10);
    return flags->options.language;
}

bool clv_flags_add_input(struct clv_flags *flags, const clv_input *input)
{
    clv_input *inputs =
        extended(flags, flags->options.inputs, flags->options.input_count, sizeof *inputs);

    if (inputs) {
        inputs[flags->options.input_count++] = *input;
        flags->options.inputs = inputs;
    }
    return inputs;
}

READER(input)
{
    clv_input input;

    return parse_input(value, &input) && clv_flags_add_input(flags, &input);
}

/* `types` may be NULL. */
static void write_lanes(struct clv_text *text, const uint64_t bits[][CLV_MAX_LANES],
                        const uint32_t *types, size_t operands, size_t width)
{
    for (size_t k = 0; k < operands; k++)
        for (size_t lane = 0; lane < width; lane++)
            clv_text_add(text, "%s0x%0*" PRIx64,
                         lane ? ":"
                         : k  ? ","
                              : "",
                         types ? 2 * (int)clv_type_size(types[k]) : 0, bits[k][lane]);
}

WRITER(input)
{
    const clv_input *input =
        index < flags->options.input_count ? &flags->options.inputs[index] : NULL;

    if (input)
        write_lanes(text, input->bits, NULL, input->operand_count,
                    (size_t)clv_max(input->width, 1));
    return input;
}

static const struct clv_option_type
    as_switch = { "", read_switch, write_switch },
    as_in_process = { "", read_in_process, write_in_process },
    as_count = { "a whole number from 1, such as 4096 or 2^20", read_count, write_count },
    as_choice = { "", read_choice, write_choice }, as_text = { "", read_text, write_text },
    as_list = { "", read_list, write_list },
    as_seed = { "a whole number below 2^64, or random", read_seed, write_count },
    as_timeout = { "a number of seconds, such as 30 or 0.5, or 0 for no limit", read_timeout,
                   write_timeout },
    as_duration = { "a time above 0, such as 90, 90s, 2m or 1h", read_duration, write_duration },
    as_widths = { "some of 1,2,3,4,8,16", read_widths, write_widths },
    as_range = { "a first index and a count above 0, such as 1000:48", read_range, write_range },
    as_shard = { "I/N with I from 1 to N, such as 3/16", read_shard, write_shard },
    as_language = { "a version of OpenCL C, such as 1.2", read_language, write_language },
    as_input = { "bits in hex, with commas between up to 3 operands and colons between 2, 3, 4, 8 "
                 "or 16 lanes",
                 read_input, write_input };

static const char *const level_names[] = { "", "smoke", "quick", "standard", "exhaustive", NULL };
static const char *const transfer_names[] = { "auto",       "copy",  "map", "host-ptr",
                                              "sub-buffer", "event", NULL };
static const char *const verify_names[] = { "auto", "digest", "in-place", "readback", NULL };
static const char *const fill_names[] = { "auto", "host", "device", NULL };
static const char *const flush_names[] = { "auto", "allow", "forbid", NULL };
static const char *const compile_names[] = { "source", "spir-v", "binary", NULL };
static const char *const compilation_cache_mode_names[] = { "compile-if-absent", "force-read",
                                                            "overwrite", "dump-cl-files", NULL };

#define FLAG(flag, value, text)                                                                    \
    .info.size = sizeof(clv_flag_info), .info.name = (flag), .info.value_name = (value),           \
    .info.help = (text)
#define AT(kind, field)                                                                            \
    .type = &as_##kind, .offset = offsetof(struct clv_flags, field),                               \
    .size = sizeof(__typeof__(((struct clv_flags *)0)->field))
#define AS(kind, field) AT(kind, options.field)
#define BIT(mask) AS(switch, flags), .bit = (mask)
#define CHOICE(field, what)                                                                        \
    AS(choice, field), .choices = field##_names, RANGE(what, 0, CLV_COUNT_OF(field##_names) - 2)
#define RANGE(what, low, high) .noun = (what), .least = (low), .most = (high)
#define HEADING(text) .info.heading = (text)
#define REPORT(field) AS(text, field), FOR_REPORTS, .is_given_once = true
#define FOR_REPORTS .info.is_for_reports = 1

enum {
    RESULTS = CLV_DECIDES_RESULTS,
    KERNELS = RESULTS | CLV_CHANGES_RULES | CLV_REPLAYS_INPUT,
    INPUTS = RESULTS | CLV_CAPS_INPUTS | CLV_REPLAYS_CASE,
    CAP = CLV_CAPS_DEVICE | CLV_REPLAYS_INPUT,
    SPEED = CLV_REPLAYS_CASE,
    OUTPUT = CLV_IS_OUTPUT | CLV_NAMES_A_FILE,
    CASES = CLV_NAMES_A_FILE | CLV_REPLAYS_RUN | CLV_MAY_REPEAT,
    MOST_THREADS = 1024
};

/* clang-format off */
const struct clv_option clv_option_table[] = {
    { FLAG("cases", "FILE", "also the cases in this list; may be repeated"),
      .roles = CASES, AS(list, cases), HEADING("Cases") },
    { FLAG("skips", "FILE", "skip what these regular expressions match; may be repeated"),
      .roles = CASES, AS(list, skips) },
    { FLAG("shard", "I/N", "only part I, from 1, of N parts of about equal cost"),
      .roles = CLV_REPLAYS_RUN | OUTPUT, AS(shard, shard_count) },

    { FLAG("level", "LEVEL", "smoke, quick, standard (the default) or exhaustive"),
      .roles = RESULTS | CLV_REPLAYS_INPUT, CHOICE(level, "the level"), HEADING("Inputs") },
    { FLAG("samples", "N", "use at most N inputs a case"), .roles = INPUTS, AS(count, samples) },
    { FLAG("seed", "N|random", "the seed of the samples; 0 by default"),
      .roles = RESULTS | CLV_REPLAYS_CASE, AS(seed, seed) },
    { FLAG("widths", "LIST", "the vector widths; 1,2,3,4,8,16 by default"),
      .roles = RESULTS, AS(widths, widths) },
    { FLAG("range", "FIRST[:COUNT]", "only the inputs at these indices"),
      .roles = INPUTS, AS(range, first_index) },
    { FLAG("input", "HEX[,HEX...]", "only these operand bits; HEX:HEX gives lanes; may be repeated"),
      .roles = INPUTS | CLV_MAY_REPEAT, AS(input, inputs) },
    { FLAG("no-double", NULL, "skip the cases that use double"), .roles = RESULTS, BIT(CLV_NO_DOUBLE) },
    { FLAG("no-half", NULL, "skip the cases that use half"), .roles = RESULTS, BIT(CLV_NO_HALF) },
    { FLAG("without", "FEATURE,...", "leave these out of random kernels, such as vectors,switch"),
      .roles = KERNELS, AS(text, without), .is_given_once = true },
    { FLAG("time", "DURATION", "the best check that fits into 90, 90s, 2m or 1h; or how long to fuzz"),
      .roles = RESULTS | CLV_NAMES_A_FILE, AS(duration, time_ms) },

    { FLAG("device", "DEVICE", "an index, a type (gpu, cpu, ...) or part of a name"),
      .roles = CLV_REPLAYS_INPUT, AT(text, context.device), HEADING("Device") },
    { FLAG("opencl-library", "PATH", "take OpenCL from this library or bare ICD, not the loader"),
      .roles = CLV_REPLAYS_INPUT, AT(text, context.opencl_library) },
    { FLAG("threads", "N", "one for each CPU by default; 1 uses no other thread"),
      .roles = SPEED, AS(count, threads), RANGE("the thread count", 1, MOST_THREADS) },
    { FLAG("driver-threads", "N", "how many of them may call the driver"),
      .roles = SPEED, AS(count, driver_threads), RANGE("the count of driver threads", 1, MOST_THREADS) },
    { FLAG("workers", "N", "processes that share the cases; one for each thread, as memory allows"),
      .roles = CLV_IS_OUTPUT, AS(count, workers), RANGE("the count of workers", 1, MOST_THREADS) },
    { FLAG("digests", "FILE", "keep what was judged legal, so that a later run need not judge it again"),
      .roles = OUTPUT, AS(text, digests), .is_given_once = true },
    { FLAG("verify", "PATH", "auto, digest, in-place or readback"),
      .roles = SPEED, CHOICE(verify, "the verify path") },
    { FLAG("transfer", "MODE", "auto, copy, map, host-ptr, sub-buffer or event"),
      .roles = KERNELS | CAP, CHOICE(transfer, "the transfer mode") },
    { FLAG("fill", "WHO", "who poisons the outputs: auto, host or device"),
      .roles = KERNELS | CAP, CHOICE(fill, "the way of filling") },
    { FLAG("max-memory", "BYTES", "cap the device buffers"),
      .roles = CAP, AS(count, max_memory), RANGE("the memory cap", CLV_LEAST_MEMORY_CAP, UINT64_MAX) },
    { FLAG("max-launch", "N", "cap the work-items in a launch; at least 48"),
      .roles = CAP, AS(count, max_launch), RANGE("the launch cap", CLV_LANE_PERIOD, UINT64_MAX) },
    { FLAG("max-work-group", "N", "cap the work-items in a group"), .roles = CAP, AS(count, max_work_group) },
    { FLAG("timeout", "SECONDS", "give up on a case after so long without progress; 600 by default"),
      .roles = CLV_REPLAYS_CASE, AT(timeout, context.timeout_ms) },
    { FLAG("in-process", NULL, "use no worker process, so that a debugger sees the driver"),
      .roles = 0, AT(in_process, context.isolated) },

    { FLAG("build-options", "TEXT", "more options for the OpenCL compiler"),
      .roles = KERNELS, AS(text, build_options), HEADING("Building") },
    { FLAG("implementation", "FILE:FUNCTION", "judge this function in place of the built-in"),
      .roles = KERNELS | CLV_NAMES_A_FILE, AS(text, implementation), .is_given_once = true },
    { FLAG("cl-std", "VERSION", "the version of OpenCL C, such as 3.0"),
      .roles = KERNELS, AS(language, language) },
    { FLAG("denorms-are-zero", NULL, "build with -cl-denorms-are-zero"),
      .roles = KERNELS, BIT(CLV_DENORMS_ARE_ZERO) },
    { FLAG("relaxed-math", NULL, "build with -cl-fast-relaxed-math"), .roles = KERNELS, BIT(CLV_RELAXED_MATH) },
    { FLAG("batch-size", "N", "cases in a program, or else by their cost; 1 turns batching and fusing off"),
      .roles = CLV_REPLAYS_INPUT, AS(count, batch_size) },
    { FLAG("build-only", NULL, "build the kernels, and run none"),
      .roles = RESULTS | CLV_REPLAYS_INPUT, BIT(CLV_BUILD_ONLY) },

    { FLAG("compile", "FORM", "what the driver is given: source (the default), spir-v or binary"),
      .roles = KERNELS, CHOICE(compile, "the form of the programs"), HEADING("Offline compilers") },
    { FLAG("compilation-program", "PROGRAM", "one that follows the Khronos suite's convention; else Clang"),
      .roles = RESULTS | CLV_REPLAYS_INPUT, AS(text, compilation_program) },
    { FLAG("compilation-cache-path", "DIR", "keep each case's program there"),
      .roles = CLV_REPLAYS_INPUT, AS(text, compilation_cache_path) },
    { FLAG("compilation-cache-mode", "MODE", "compile-if-absent, force-read, overwrite or dump-cl-files"),
      .roles = RESULTS | CLV_REPLAYS_INPUT, CHOICE(compilation_cache_mode, "the cache mode") },
    { FLAG("spirv-validator", "PROGRAM", "checks each module; spirv-val by default, if it is installed"),
      .roles = CLV_REPLAYS_INPUT, AS(text, spirv_validator) },
    { FLAG("disable-spirv-validation", NULL, "use no validator"),
      .roles = CLV_REPLAYS_INPUT, BIT(CLV_DISABLE_SPIRV_VALIDATION) },

    { FLAG("flush", "MODE", "whether subnormals may act as zero: auto, allow or forbid"),
      .roles = KERNELS, CHOICE(flush, "the flushing mode"), HEADING("Judging") },
    { FLAG("not-derived", NULL, "hold relaxed math to 8192 ULP, and allow no derived function"),
      .roles = KERNELS, BIT(CLV_NOT_DERIVED) },
    { FLAG("waive", "RULE[:PATTERN]", "count a rule's mismatches as notes; or beyond-cts; may be repeated"),
      .roles = RESULTS | CLV_REPLAYS_CASE | CLV_MAY_REPEAT, AS(list, waivers), FOR_REPORTS },
    { FLAG("baseline", "FILE", "the known failures and skips; any other outcome fails the run"),
      .roles = CLV_NAMES_A_FILE, AS(text, baseline), .is_given_once = true, FOR_REPORTS },
    { FLAG("flakes", "FILE", "let what these regular expressions match fail; may be repeated"),
      .roles = CLV_NAMES_A_FILE | CLV_MAY_REPEAT, AS(list, flakes), FOR_REPORTS },
    { FLAG("stop-at-failure", NULL, "end the run at the first failure"),
      .roles = 0, BIT(CLV_STOP_AT_FAILURE) },
    { FLAG("keep", "N", "mismatches to keep for each width and rule; 4 by default"),
      .roles = 0, AS(count, keep), RANGE("the count of mismatches to keep", 1, 1000) },

    { FLAG("results", "FILE", "write the results as JSON Lines"),
      .roles = OUTPUT, AS(text, results), HEADING("Output") },
    { FLAG("resume", NULL, "go on with the run in that file, if there is one"),
      .roles = OUTPUT, BIT(CLV_RESUME) },
    { FLAG("write-baseline", "FILE", "write or correct a baseline, so that this run would meet it"),
      .roles = OUTPUT, AS(text, write_baseline), FOR_REPORTS },
    { FLAG("label", "TEXT", "a note for the results file, such as a commit"),
      .roles = OUTPUT, AS(text, label) },
    { FLAG("reproducers", "DIR", "write a stand-alone C file for each probable bug"),
      .roles = CLV_NAMES_A_FILE, AS(text, reproducers), FOR_REPORTS },
    { FLAG("all-reproducers", NULL, "there, write one for each kept mismatch"),
      .roles = CLV_NAMES_A_FILE, BIT(CLV_ALL_REPRODUCERS), FOR_REPORTS },
    { FLAG("dump", "DIR", "save every program's source, options and build log"), .roles = CLV_NAMES_A_FILE, AS(text, dump) },
    { FLAG("timing", NULL, "report each kernel's best and mean time an element"),
      .roles = RESULTS, BIT(CLV_TIME_KERNELS) },

    { FLAG("junit", "FILE", "write JUnit XML"), .roles = OUTPUT, REPORT(junit),
      HEADING("Reports (report and triage also take the flags for baselines, waivers and reproducers)") },
    { FLAG("html", "FILE", "write one self-contained page"), .roles = OUTPUT, REPORT(html) },
    { FLAG("cts-json", "FILE", "write the Khronos suite's JSON"),
      .roles = OUTPUT, REPORT(cts_json) },
    { FLAG("csv", "FILE", "write a row for each case"), .roles = OUTPUT, REPORT(csv) },
    { FLAG("json", "FILE", "write the probable bugs, or for diff the changes"),
      .roles = OUTPUT, REPORT(json) },
    { FLAG("markdown", "FILE", "write the probable bugs for a tracker"),
      .roles = OUTPUT, REPORT(markdown) },
    { .roles = 0 },
};
/* clang-format on */

const char *clv_level_name(uint32_t level)
{
    return level_names[level];
}

uint32_t clv_level_named(const char *name)
{
    uint32_t level = CLV_EXHAUSTIVE;

    while (level && strcmp(level_names[level], name) != 0)
        level--;
    return level;
}

const clv_flag_info *clv_flag_at(size_t index)
{
    return index < CLV_COUNT_OF(clv_option_table) - 1 ? &clv_option_table[index].info : NULL;
}

bool clv_option_write(const struct clv_option *option, const struct clv_flags *flags, size_t index,
                      struct clv_text *text)
{
    return (!index || option->roles & CLV_MAY_REPEAT) &&
           option->type->write(option, flags, index, text);
}

static clv_status refuse_value(const struct clv_option *option, const char *value)
{
    struct clv_text wanted = { 0 };

    clv_text_put(&wanted, option->type->wanted);
    for (const char *const *choice = option->choices; choice && *choice; choice++)
        clv_text_add(&wanted, "%s%s", *choice,
                     !**choice || !choice[1] ? ""
                     : choice[2]             ? ", "
                                             : " or ");
    clv_set_error("--%s cannot be \"%.200s\"; give %s", option->info.name, value,
                  clv_text_string(&wanted));
    clv_text_free(&wanted);
    return CLV_EINVAL;
}

clv_status clv_flags_apply(struct clv_flags *flags, const char *name, const char *value)
{
    const char *nearest = NULL;
    size_t least = strlen(name) / 2 + 1;

    CLV_EACH_OPTION (option) {
        size_t distance = clv_edit_distance(name, option->info.name);

        nearest = distance < least ? option->info.name : nearest;
        least = (size_t)clv_min(least, distance);
        if (distance)
            continue;
        if (!option->info.value_name && value)
            return clv_fail(CLV_EINVAL, "--%s takes no value", name);
        if (option->info.value_name && !value)
            return clv_fail(CLV_EINVAL, "--%s needs a value, %s: %s", name, option->info.value_name,
                            option->info.help);
        if (option->is_given_once && FIELD_AS(const char *))
            return clv_fail(CLV_EINVAL, "--%s is given twice", name);
        if (option->type->read(option, value, flags))
            return CLV_OK;
        return clv_take_shortage() ? clv_out_of_memory() : refuse_value(option, value);
    }
    return clv_fail(CLV_EINVAL,
                    nearest ? "there is no flag --%.200s; did you mean --%s?"
                            : "there is no flag --%.200s",
                    name, nearest);
}

static clv_status check_lists(const clv_options *options)
{
    for (uint32_t i = 0; i < options->waiver_count; i++)
        if (!options->waivers || !options->waivers[i])
            return clv_fail(CLV_EINVAL, "waiver %u of %u is NULL", i + 1, options->waiver_count);
    for (const clv_input *input = options->inputs;
         input && input < options->inputs + options->input_count; input++) {
        if (!input->operand_count || input->operand_count > CLV_MAX_OPERANDS)
            return clv_fail(CLV_EINVAL, "an input has %u operands; give 1 to %d",
                            input->operand_count, CLV_MAX_OPERANDS);
        if (input->width && !clv_is_width(input->width))
            return clv_fail(CLV_EINVAL, "an input has %u lanes; give 1, 2, 3, 4, 8 or 16",
                            input->width);
    }
    return CLV_OK;
}

static clv_status check_option_ranges(const clv_options *options)
{
    const struct clv_flags flags = { .options = *options };
    uint32_t unknown =
        options->flags & ~(uint32_t)(CLV_RANDOM_SEED | CLV_CLOSE_DEVICE | CLV_JOIN_PLANS);

    CLV_EACH_OPTION (option) {
        uint64_t value = option->noun ? number_of(option, &flags) : 0;
        bool is_low = value < option->least;

        unknown &= ~option->bit;
        if (value && (is_low || value > option->most))
            return clv_fail(CLV_EINVAL, "%s cannot be %" PRIu64 "; the %s is %" PRIu64,
                            option->noun, value, is_low ? "least" : "most",
                            is_low ? option->least : option->most);
    }
    if (unknown)
        return clv_fail(CLV_ENOTSUP,
                        "the flags 0x%x are unknown to this release; use a newer libclverify",
                        unknown);
    if (options->widths & ~(uint32_t)CLV_ALL_WIDTHS)
        return clv_fail(CLV_EINVAL, "the widths must be CLV_WIDTH() of 1, 2, 3, 4, 8 or 16");
    if (options->shard_index > options->shard_count ||
        !options->shard_index != !options->shard_count)
        return clv_fail(CLV_EINVAL, "there is no shard %u of %u; they count from 1",
                        options->shard_index, options->shard_count);
    return check_lists(options);
}

bool clv_option_is_text(const struct clv_option *option)
{
    return option->type == &as_text || option->type == &as_list;
}

void clv_flags_forget_pointers(struct clv_flags *flags)
{
    flags->options.input_count = flags->options.waiver_count = 0;
    flags->options.inputs = NULL;
    flags->context =
        (clv_context_options){ sizeof flags->context, .isolated = flags->context.isolated,
                               .timeout_ms = flags->context.timeout_ms };
    CLV_EACH_OPTION (option)
        if (clv_option_is_text(option))
            FIELD_AS(const void *) = NULL;
}

clv_status clv_flags_copy(struct clv_flags *flags, const clv_options *options,
                          const clv_context_options *context)
{
    const struct clv_flags given = { *options, context ? *context : flags->context, { 0 }, { 0 } };
    struct clv_text value = { 0 };
    bool is_copied = true;

    CLV_TRY(check_option_ranges(options));
    *flags = given;
    clv_flags_forget_pointers(flags);
    for (uint32_t i = 0; i < options->input_count; i++)
        is_copied = is_copied && clv_flags_add_input(flags, &options->inputs[i]);
    CLV_EACH_OPTION (option) {
        for (size_t i = 0;
             is_copied && clv_option_is_text(option) && clv_option_write(option, &given, i, &value);
             i++) {
            is_copied = !value.failed && option->type->read(option, clv_text_string(&value), flags);
            clv_text_clear(&value);
        }
    }
    clv_text_free(&value);
    return is_copied ? CLV_OK : clv_out_of_memory();
}

const struct clv_option *clv_first_given(const struct clv_flags *flags, uint32_t roles)
{
    const struct clv_option *given = NULL;
    struct clv_text value = { 0 };

    CLV_EACH_OPTION (option)
        if (!given && option->roles & roles && clv_option_write(option, flags, 0, &value))
            given = option;
    clv_text_free(&value);
    return given;
}

/* Those of release 1.0 come in the order that it had. */
static uint64_t hash_first_options(const clv_options *options)
{
    const uint64_t numbers[] = { options->level ? options->level : CLV_STANDARD,
                                 options->samples,
                                 options->seed,
                                 options->first_index,
                                 options->index_count,
                                 options->widths,
                                 options->flush,
                                 options->language,
                                 options->transfer,
                                 options->fill };
    uint64_t hash = 1, bits = 0;

    for (size_t i = 0; i < CLV_COUNT_OF(numbers); i++)
        hash = clv_file_hash_number(hash, numbers[i]);
    CLV_EACH_OPTION (option)
        bits |= option->roles & CLV_DECIDES_RESULTS ? option->bit : 0;
    hash = clv_file_hash_number(hash, options->flags & bits);
    for (const clv_input *input = options->inputs;
         input && input < options->inputs + options->input_count; input++) {
        for (size_t k = 0; k < input->operand_count; k++)
            for (size_t lane = 0; lane < CLV_MAX_LANES; lane++)
                hash = clv_file_hash_number(hash, input->bits[k][lane]);
        hash = clv_file_hash_number(hash, input->width);
    }
    hash = clv_file_hash_text(hash, options->build_options);
    for (size_t i = 0; i < options->waiver_count; i++)
        hash = clv_file_hash_text(hash, options->waivers[i]);
    return hash;
}

uint64_t clv_hash_options(const struct clv_flags *flags)
{
    uint64_t hash = hash_first_options(&flags->options);
    struct clv_text value = { 0 };

    CLV_EACH_OPTION (option)
        for (size_t i = 0; option->roles & CLV_DECIDES_RESULTS &&
                           option->offset > offsetof(clv_options, reserved) &&
                           clv_option_write(option, flags, i, &value);
             i++)
            hash = clv_file_hash_text(clv_file_hash_text(hash, option->info.name),
                                      clv_text_string(&value));
    clv_text_free(&value);
    return hash;
}

static void write_flags(struct clv_text *text, const struct clv_flags *flags, uint32_t roles,
                        uint32_t widths)
{
    struct clv_text value = { 0 };

    CLV_EACH_OPTION (option) {
        for (size_t i = 0; option->roles & roles && clv_option_write(option, flags, i, &value);
             i++) {
            clv_text_add(text, " --%s", option->info.name);
            if (option->info.value_name)
                clv_text_add_word(text, clv_text_string(&value));
            clv_text_clear(&value);
        }
    }
    if (widths) {
        clv_write_widths(&value, widths, ",");
        clv_text_put(text, " --widths");
        clv_text_add_word(text, clv_text_string(&value));
    }
    text->failed |= value.failed;
    clv_text_free(&value);
}

void clv_write_run_replay(struct clv_text *text, const struct clv_flags *flags,
                          const char *const *patterns)
{
    clv_text_put(text, "clverify run");
    for (; *patterns; patterns++)
        clv_text_add_word(text, *patterns);
    write_flags(text, flags, CLV_REPLAYS_RUN | CLV_REPLAYS_CASE | CLV_REPLAYS_INPUT,
                flags->options.widths);
}

void clv_write_replay(struct clv_text *text, const struct clv_flags *flags, const char *name,
                      const clv_mismatch *mismatch)
{
    /* A kernel may hold its inputs, and a cache has only the one for the case's own. */
    bool by_input = mismatch && mismatch->is_replayable && !clv_has_program_cache(&flags->options);
    struct clv_text lanes = { 0 };
    uint32_t transfer;

    clv_text_put(text, "clverify run");
    clv_text_add_word(text, name);
    write_flags(text, flags, CLV_REPLAYS_INPUT | (by_input ? 0 : CLV_REPLAYS_CASE),
                mismatch && mismatch->width ? CLV_WIDTH(mismatch->width) : flags->options.widths);
    if (!by_input)
        return;
    if (clv_read_choice(mismatch->variant, transfer_names, &transfer))
        clv_text_add(text, " --transfer %s", mismatch->variant);
    if (!strcmp(mismatch->variant, CLV_DEVICE_FILL_VARIANT))
        clv_text_put(text, " --fill device");
    clv_text_put(text, " --input");
    write_lanes(&lanes, mismatch->vector, mismatch->operand_types, mismatch->operand_count,
                mismatch->width);
    clv_text_add_word(text, clv_text_string(&lanes));
    text->failed |= lanes.failed;
    clv_text_free(&lanes);
}
