#include "flags.h"

#include "values.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static const char *const level_names[] = { "", "smoke", "quick", "standard", "exhaustive", NULL };
const char *const transfer_names[] = { "auto",       "copy",  "map", "host-ptr",
                                       "sub-buffer", "event", NULL };
static const char *const verify_names[] = { "auto", "digest", "in-place", "readback", NULL };
static const char *const fill_names[] = { "auto", "host", "device", NULL };
static const char *const flush_names[] = { "auto", "allow", "forbid", NULL };

static void *field_of(const struct flag *flag, struct request *request)
{
    return (char *)request + flag->offset;
}

static bool refuse(const struct flag *flag, const char *value, const char *wanted)
{
    return complain("--%s cannot be \"%s\"; give %s", flag->name, value, wanted);
}

static bool set_switch(const struct flag *flag, const char *value, struct request *request)
{
    (void)value;
    *(uint32_t *)field_of(flag, request) |= flag->bit;
    return true;
}

static bool set_text(const struct flag *flag, const char *value, struct request *request)
{
    *(const char **)field_of(flag, request) = value;
    return true;
}

static bool set_count(const struct flag *flag, const char *value, struct request *request)
{
    bool is_narrow = flag->size == sizeof(uint32_t);
    uint64_t count;

    if (!read_number(value, &count) || !count || (is_narrow && count > UINT32_MAX))
        return refuse(flag, value,
                      is_narrow ? "a whole number from 1 to 2^32 - 1"
                                : "a whole number from 1 to 2^64 - 1, such as 4096 or 2^20");
    if (is_narrow)
        *(uint32_t *)field_of(flag, request) = (uint32_t)count;
    else
        *(uint64_t *)field_of(flag, request) = count;
    return true;
}

static bool set_choice(const struct flag *flag, const char *value, struct request *request)
{
    struct string wanted;

    if (read_choice(value, flag->choices, field_of(flag, request)))
        return true;
    string_open(&wanted);
    for (const char *const *choice = flag->choices; *choice; choice++)
        if (**choice)
            fprintf(wanted.file, "%s%s", *choice, !choice[1] ? "" : choice[2] ? ", " : " or ");
    refuse(flag, value, string_close(&wanted));
    free(wanted.chars);
    return false;
}

static bool set_seed(const struct flag *flag, const char *value, struct request *request)
{
    struct timespec now;

    request->switches &= ~(uint32_t)SWITCH_RANDOM_SEED;
    if (strcmp(value, "random") != 0)
        return read_number(value, &request->options.seed) ||
               refuse(flag, value, "a whole number below 2^64, or random");
    request->switches |= SWITCH_RANDOM_SEED;
    /* Short enough to type, and for any JSON reader to keep whole. */
    clock_gettime(CLOCK_REALTIME, &now);
    request->options.seed =
        ((uint64_t)now.tv_sec * 1000000007 + (uint64_t)now.tv_nsec + ((uint64_t)getpid() << 20)) *
            UINT64_C(0x9e3779b97f4a7c15) >>
        24;
    return true;
}

static bool set_timeout(const struct flag *flag, const char *value, struct request *request)
{
    return read_seconds(value, &request->timeout) ||
           refuse(flag, value, "a number of seconds, such as 30 or 0.5, or 0 for no limit");
}

static bool set_widths(const struct flag *flag, const char *value, struct request *request)
{
    return read_widths(value, &request->options.widths) ||
           refuse(flag, value, "some of 1,2,3,4,8,16");
}

static bool set_range(const struct flag *flag, const char *value, struct request *request)
{
    return read_range(value, &request->options.first_index, &request->options.index_count) ||
           refuse(flag, value, "a first index and a count above 0, such as 1000:48");
}

static bool set_shard(const struct flag *flag, const char *value, struct request *request)
{
    return read_shard(value, &request->shard_index, &request->shard_count) ||
           refuse(flag, value, "I/N with I from 1 to N, such as 3/16");
}

static bool set_baseline(const struct flag *flag, const char *value, struct request *request)
{
    return request->baseline ? complain("--baseline is given twice; join the files into one")
                             : set_text(flag, value, request);
}

static bool set_language(const struct flag *flag, const char *value, struct request *request)
{
    return read_language(value, &request->options.language) ||
           refuse(flag, value, "a version of OpenCL C, such as 1.2");
}

static bool add_input(const struct flag *flag, const char *value, struct request *request)
{
    clv_options *options = &request->options;
    size_t count = options->input_count;
    clv_input input;

    if (!read_input(value, &input))
        return refuse(flag, value,
                      "bits in hex, with commas between up to 3 operands and colons between 2, 3, "
                      "4, 8 or 16 lanes");
    options->inputs = append((void *)options->inputs, &count, &input, sizeof input);
    options->input_count++;
    return true;
}

static bool add_waiver(const struct flag *flag, const char *value, struct request *request)
{
    clv_options *options = &request->options;
    size_t count = options->waiver_count;

    (void)flag;
    options->waivers =
        (const char *const *)append((void *)options->waivers, &count, (void *)&value, sizeof value);
    options->waiver_count++;
    return true;
}

#define FIELD(field)                                                                               \
    .offset = offsetof(struct request, field), .size = sizeof(((struct request *)0)->field)
#define COUNT(field) .apply = set_count, FIELD(field)
#define TEXT(field) .apply = set_text, FIELD(field)
#define CHOICE(field, names) .apply = set_choice, FIELD(field), .choices = (names)
#define OPTION_BIT(mask) .apply = set_switch, FIELD(options.flags), .bit = (mask)
#define SWITCH_BIT(mask) .apply = set_switch, FIELD(switches), .bit = (mask)

const struct flag flags[] = {
    { "cases", "FILE", "also the cases in this list; may be repeated", REACH_COMPANY, TEXT(cases),
      .may_repeat = true, .heading = "Cases" },
    { "skips", "FILE", "skip what these regular expressions match; may be repeated", REACH_COMPANY,
      TEXT(skips), .may_repeat = true },
    { "shard", "I/N", "only part I, from 1, of N parts of about equal cost", REACH_COMPANY,
      .apply = set_shard },

    { "level", "LEVEL", "smoke, quick, standard (the default) or exhaustive", REACH_KERNELS,
      CHOICE(options.level, level_names), .heading = "Inputs" },
    { "samples", "N", "use at most N inputs a case", REACH_INPUTS, COUNT(options.samples) },
    { "seed", "N|random", "the seed of the samples; 0 by default", REACH_NONE, .apply = set_seed },
    { "widths", "LIST", "the vector widths; 1,2,3,4,8,16 by default", REACH_NONE,
      .apply = set_widths },
    { "range", "FIRST[:COUNT]", "only the inputs at these indices", REACH_INPUTS,
      .apply = set_range },
    { "input", "HEX[,HEX...]", "only these operand bits; HEX:HEX gives lanes; may be repeated",
      REACH_INPUTS, .apply = add_input, .may_repeat = true },
    { "no-double", NULL, "skip the cases that use double", REACH_NONE, OPTION_BIT(CLV_NO_DOUBLE) },
    { "no-half", NULL, "skip the cases that use half", REACH_NONE, OPTION_BIT(CLV_NO_HALF) },

    { "device", "DEVICE", "an index, a type (gpu, cpu, ...) or part of a name", REACH_KERNELS,
      TEXT(device), .heading = "Device" },
    { "opencl-library", "PATH", "take OpenCL from this library or bare ICD, not the loader",
      REACH_KERNELS, TEXT(opencl_library) },
    { "threads", "N", "one for each CPU by default; 1 uses no other thread", REACH_INPUTS,
      COUNT(options.threads) },
    { "driver-threads", "N", "how many of them may call the driver", REACH_INPUTS,
      COUNT(options.driver_threads) },
    { "verify", "PATH", "auto, digest, in-place or readback", REACH_INPUTS,
      CHOICE(options.verify, verify_names) },
    { "transfer", "WAY", "auto, copy, map, host-ptr, sub-buffer or event", REACH_KERNELS,
      CHOICE(options.transfer, transfer_names) },
    { "fill", "WHO", "who poisons the outputs: auto, host or device", REACH_KERNELS,
      CHOICE(options.fill, fill_names) },
    { "max-memory", "BYTES", "cap the device buffers", REACH_KERNELS, COUNT(options.max_memory) },
    { "max-launch", "N", "cap the work-items in a launch; at least 48", REACH_KERNELS,
      COUNT(options.max_launch) },
    { "max-work-group", "N", "cap the work-items in a group", REACH_KERNELS,
      COUNT(options.max_work_group) },
    { "timeout", "SECONDS", "give up on a case after so long without progress; 600 by default",
      REACH_INPUTS, .apply = set_timeout },
    { "in-process", NULL, "use no worker process, so that a debugger sees the driver", REACH_NONE,
      SWITCH_BIT(SWITCH_IN_PROCESS) },

    { "build-options", "TEXT", "more options for the OpenCL compiler", REACH_KERNELS,
      TEXT(options.build_options), .heading = "Building" },
    { "cl-std", "VERSION", "the version of OpenCL C, such as 3.0", REACH_KERNELS,
      .apply = set_language },
    { "denorms-are-zero", NULL, "build with -cl-denorms-are-zero", REACH_KERNELS,
      OPTION_BIT(CLV_DENORMS_ARE_ZERO) },
    { "relaxed-math", NULL, "build with -cl-fast-relaxed-math", REACH_KERNELS,
      OPTION_BIT(CLV_RELAXED_MATH) },
    { "batch-size", "N", "cases in a program; 1 turns batching and fusing off", REACH_KERNELS,
      COUNT(options.batch_size) },
    { "build-only", NULL, "build the kernels, and run none", REACH_KERNELS,
      OPTION_BIT(CLV_BUILD_ONLY) },

    { "flush", "MODE", "whether subnormals may act as zero: auto, allow or forbid", REACH_KERNELS,
      CHOICE(options.flush, flush_names), .heading = "Judging" },
    { "not-derived", NULL, "hold relaxed math to 8192 ULP, and allow no derived function",
      REACH_KERNELS, OPTION_BIT(CLV_NOT_DERIVED) },
    { "waive", "RULE[:PATTERN]",
      "count a rule's mismatches as notes; or beyond-cts; may be repeated", REACH_INPUTS,
      .apply = add_waiver, .may_repeat = true },
    { "baseline", "FILE", "the known failures and skips; any other outcome fails the run",
      REACH_NONE, .apply = set_baseline, FIELD(baseline) },
    { "flakes", "FILE", "let what these regular expressions match fail; may be repeated",
      REACH_NONE, TEXT(flakes), .may_repeat = true },
    { "stop-at-failure", NULL, "end the run at the first failure", REACH_NONE,
      SWITCH_BIT(SWITCH_STOP_AT_FAILURE) },
    { "keep", "N", "mismatches to keep for each width and rule; 4 by default", REACH_NONE,
      COUNT(options.keep) },

    { "results", "FILE", "write the results as JSON Lines", REACH_NONE, TEXT(results),
      .heading = "Output" },
    { "resume", NULL, "go on with the run in that file, if there is one", REACH_NONE,
      SWITCH_BIT(SWITCH_RESUME) },
    { "write-baseline", "FILE", "write or correct a baseline, so that this run would meet it",
      REACH_NONE, TEXT(write_baseline) },
    { "label", "TEXT", "a note for the results file, such as a commit", REACH_NONE, TEXT(label) },
    { "reproducers", "DIR", "write a stand-alone C file for each kept mismatch", REACH_NONE,
      TEXT(reproducers) },
    { "dump", "DIR", "save every program's source, options and build log", REACH_NONE, TEXT(dump) },
    { "timing", NULL, "report each kernel's best and mean time an element", REACH_NONE,
      OPTION_BIT(CLV_TIME_KERNELS) },
    { "verbose", NULL, "show every kept mismatch, and the build logs", REACH_NONE,
      SWITCH_BIT(SWITCH_VERBOSE) },
    { 0 },
};

const struct flag *find_flag(const char *name, size_t length)
{
    for (const struct flag *flag = flags; flag->name; flag++)
        if (strlen(flag->name) == length && !strncmp(flag->name, name, length))
            return flag;
    return NULL;
}
