/* What to test and how. Wherever a call takes options, NULL means the defaults. The call copies
 * them and all that they point to, so threads may share one struct. */
#ifndef CLVERIFY_OPTIONS_H
#define CLVERIFY_OPTIONS_H

#include <clverify/types.h>

CLV_BEGIN_DECLS

typedef enum clv_level {
    CLV_SMOKE = 1,     /* about 2^8 inputs a case, edges first */
    CLV_QUICK = 2,     /* the edges and 2^16 samples */
    CLV_STANDARD = 3,  /* the edges and 2^25 samples; the default */
    CLV_EXHAUSTIVE = 4 /* then every input, or 2^32 more samples where there are too many */
} clv_level;

/* How results reach the judge. Every way gives the same verdicts. */
typedef enum clv_verify {
    CLV_VERIFY_AUTO = 0,
    CLV_VERIFY_DIGEST = 1,   /* compare digests, and read back only the blocks that differ */
    CLV_VERIFY_IN_PLACE = 2, /* map the device's buffers */
    CLV_VERIFY_READBACK = 3  /* copy every result to the host */
} clv_verify;

/* How data moves between host and device. */
typedef enum clv_transfer {
    CLV_TRANSFER_AUTO = 0,       /* the fastest way, and each of the others on a small sample */
    CLV_TRANSFER_COPY = 1,       /* write and read */
    CLV_TRANSFER_MAP = 2,        /* map ordinary buffers */
    CLV_TRANSFER_HOST_PTR = 3,   /* map CL_MEM_ALLOC_HOST_PTR buffers */
    CLV_TRANSFER_SUB_BUFFER = 4, /* write and read sub-buffers */
    CLV_TRANSFER_EVENT = 5       /* write behind a user event, read without blocking, then wait */
} clv_transfer;

/* Who poisons an output before its kernel runs. */
typedef enum clv_fill {
    CLV_FILL_AUTO = 0,
    CLV_FILL_HOST = 1,
    CLV_FILL_DEVICE = 2 /* clEnqueueFillBuffer; needs OpenCL 1.2 */
} clv_fill;

/* Whether a subnormal may act as zero. */
typedef enum clv_flush {
    CLV_FLUSH_AUTO = 0, /* as the device's claims and the build options allow */
    CLV_FLUSH_ALLOW = 1,
    CLV_FLUSH_FORBID = 2
} clv_flush;

/* What the driver is given. */
typedef enum clv_compile {
    CLV_COMPILE_SOURCE = 0,
    CLV_COMPILE_SPIR_V = 1, /* a module from an offline compiler; Clang by default */
    CLV_COMPILE_BINARY = 2  /* a binary from the vendor's `compilation_program` */
} clv_compile;

/* How the offline compiler's cache is used. The names are those of the Khronos suite. */
typedef enum clv_cache_mode {
    CLV_CACHE_COMPILE_IF_ABSENT = 0,
    CLV_CACHE_FORCE_READ = 1,   /* compile nothing; a program that is not there is an error */
    CLV_CACHE_OVERWRITE = 2,    /* compile everything again */
    CLV_CACHE_DUMP_CL_FILES = 3 /* only export the programs, to be compiled elsewhere */
} clv_cache_mode;

/* Bits of clv_options.flags. */
enum {
    CLV_DENORMS_ARE_ZERO = 1 << 0, /* build with -cl-denorms-are-zero */
    CLV_RELAXED_MATH = 1 << 1,     /* build with -cl-fast-relaxed-math */
    CLV_NO_DOUBLE = 1 << 2,        /* skip the cases that use double */
    CLV_NO_HALF = 1 << 3,          /* skip the cases that use half */
    CLV_BUILD_ONLY = 1 << 4,       /* build the kernels, and run none */
    CLV_STOP_AT_FAILURE = 1 << 5,  /* end the case, and the run, at the first failure */
    CLV_TIME_KERNELS = 1 << 6,     /* time each width's kernel; see clv_result_timing() */
    CLV_NOT_DERIVED = 1 << 7,      /* in relaxed math, allow no derived implementation */
    CLV_RESUME = 1 << 8,           /* go on with the run in `results`, if there is one */
    CLV_RANDOM_SEED = 1 << 9,      /* draw the seed, or take that of the run that is resumed */
    /* An isolated run ends by closing the device, as one that has a baseline, results or a report
     * always does. A crash or a hang there gives one more result, "device.close". */
    CLV_CLOSE_DEVICE = 1 << 10,
    CLV_ALL_REPRODUCERS = 1 << 11, /* one for each kept mismatch, and not one for each bug */
    CLV_JOIN_PLANS = 1 << 12,      /* clv_results_read() takes any runs of one driver together */
    CLV_DISABLE_SPIRV_VALIDATION = 1 << 13
};

/* The bit of clv_options.widths for vectors of `lanes` lanes: 1, 2, 3, 4, 8 or 16. */
#define CLV_WIDTH(lanes) (1u << (lanes))

/* One input to test in place of the level's. */
typedef struct clv_input {
    uint32_t size;
    uint16_t operand_count; /* as many as the case takes; default 1 */
    /* 0: bits[operand][0] fills every lane at every width. Else only this width is tested, with
     * bits[operand][lane]. */
    uint16_t width;
    uint64_t bits[CLV_MAX_OPERANDS][CLV_MAX_LANES];
} clv_input;

#define CLV_INPUT_INIT                                                                             \
    {                                                                                              \
        sizeof(clv_input), 0, 0,                                                                   \
        {                                                                                          \
            {                                                                                      \
                0                                                                                  \
            }                                                                                      \
        }                                                                                          \
    }

typedef struct clv_options {
    uint32_t size;
    uint32_t level;          /* a clv_level */
    uint64_t samples;        /* the most inputs that a case may use */
    uint64_t seed;           /* 0 is a seed like any other, and the default */
    uint64_t first_index;    /* test only the level's inputs from this index on, */
    uint64_t index_count;    /* and only so many indices */
    uint64_t max_memory;     /* bytes of device buffers; at least 16 KiB */
    uint64_t max_launch;     /* work-items in a launch; at least 48 */
    uint32_t max_work_group; /* work-items in a group */
    uint32_t widths;         /* CLV_WIDTH() bits; default: all */
    uint32_t threads; /* default: one for each CPU in the affinity mask; 1: the caller's alone */
    uint32_t driver_threads; /* how many of them may call the driver; default: up to 8 */
    /* Cases in a program; default: by their cost to compile. 1 also ends fusing and building ahead.
     */
    uint32_t batch_size;
    uint32_t verify;   /* a clv_verify */
    uint32_t transfer; /* a clv_transfer */
    uint32_t fill;     /* a clv_fill */
    uint32_t language; /* 120 builds with -cl-std=CL1.2; default: the driver's own choice */
    uint32_t flush;    /* a clv_flush */
    uint32_t flags;    /* CLV_DENORMS_ARE_ZERO and the like */
    uint32_t keep;     /* mismatches to keep for each width and rule, to 1000; default 4 */
    uint32_t input_count;
    uint32_t waiver_count;
    const clv_input *inputs;    /* `input_count` of them, of one size, in place of the level's */
    const char *const *waivers; /* each "RULE", "RULE:PATTERN" or "beyond-cts" */
    const char *build_options;  /* added to the library's own */
    const void *reserved;       /* NULL */

    /* From 1.1 on. Each is like the program's flag of that name, and each list ends with NULL. The
     * baseline and the reports are written when the run is over. */

    uint32_t shard_index; /* from 1 */
    uint32_t shard_count; /* 0: not sharded */
    const char *const *cases;
    const char *const *skips;
    const char *const *flakes;
    const char *baseline;
    const char *write_baseline;
    const char *results;
    const char *label;
    const char *reproducers;
    const char *dump;
    const char *junit;
    const char *html;
    const char *csv;
    const char *cts_json;
    const char *without; /* features that random kernels are not to have: "vectors,switch" */
    uint64_t time_ms;    /* how long a run or fuzzing may take; 0: no limit */
    uint64_t workers; /* of an isolated context; default: one for each thread, as memory allows */
    const char *digests;
    const char *json;
    const char *markdown;
    const char *implementation;      /* "FILE:FUNCTION" */
    uint32_t compile;                /* a clv_compile */
    uint32_t compilation_cache_mode; /* a clv_cache_mode */
    const char *compilation_cache_path;
    const char *compilation_program;
    const char *spirv_validator; /* default: spirv-val, where it is installed */
} clv_options;

#define CLV_OPTIONS_INIT                                                                           \
    {                                                                                              \
        sizeof(clv_options), 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL,  \
            NULL, NULL, NULL, 0, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL,    \
            NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, NULL           \
    }

/* These do what the macros do, for callers without macros. `size` is that of the struct. Any
 * thread. */
CLV_API clv_status clv_options_init(clv_options *options, size_t size);
CLV_API clv_status clv_input_init(clv_input *input, size_t size);

/* 1 if the options waive the rule in the case; for a supervisor that gives verdicts of its own. An
 * unknown rule or a malformed waiver gives 0. Any thread. */
CLV_API int clv_options_is_waived(const clv_options *options, const char *case_name,
                                  const char *rule);

CLV_END_DECLS

#endif
