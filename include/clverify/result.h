/* The outcome of one case. A result never changes, and what it owns lives as long as it. Given
 * NULL, or an index past the end, its accessors return 0 or NULL. */
#ifndef CLVERIFY_RESULT_H
#define CLVERIFY_RESULT_H

#include <clverify/types.h>

CLV_BEGIN_DECLS

typedef enum clv_verdict CLV_BASE_UINT32 {
    CLV_PASS = 1,     /* everything judged was legal */
    CLV_FAIL = 2,     /* the driver broke a rule */
    CLV_SKIP = 3,     /* it did not run; see clv_result_skip_cause() */
    CLV_UNJUDGED = 4, /* built or ran, with nothing to judge */
    CLV_ERROR = 5,    /* the check could not be made */
    CLV_CANCELLED = 6,
    CLV_CRASH = 7,  /* in an isolated context: the driver killed its process, */
    CLV_TIMEOUT = 8 /* or made no progress */
} clv_verdict;

typedef enum clv_skip_cause CLV_BASE_UINT32 {
    CLV_NOT_SKIPPED = 0,
    CLV_SKIPPED_BY_DEVICE = 1,  /* it lacks what the case needs */
    CLV_SKIPPED_BY_OPTIONS = 2, /* they leave the case out */
    CLV_SKIPPED_BY_HOST = 3     /* this machine, or this build of the library, cannot run it */
} clv_skip_cause;

/* The driver's results beside those that clv_options.digests has of the same inputs. */
typedef enum clv_bits CLV_BASE_UINT32 {
    CLV_BITS_UNKNOWN = 0, /* there is no such file, or the case has no steady results, as a race */
    CLV_BITS_NEW = 1,     /* the file had none */
    CLV_BITS_SAME = 2,
    CLV_BITS_CHANGED = 3 /* even if within the bound */
} clv_bits;

typedef enum clv_contention CLV_BASE_UINT32 {
    CLV_CONTENTION_NOT_SOUGHT = 0,
    CLV_UNCONTENDED = 1,
    CLV_CONTENDED = 2
} clv_contention;

/* How a case counts in its run: its verdict, seen through the baseline if there is one. They go
 * from the best to the worst, and the last two keep the run from passing. */
typedef enum clv_final_status CLV_BASE_UINT32 {
    CLV_FINAL_SKIPPED = 0,
    CLV_FINAL_UNJUDGED = 1,
    CLV_FINAL_UNCONTENDED = 2, /* it passed, but its work-items were not seen to overlap */
    CLV_FINAL_PASSED = 3,
    CLV_FINAL_GROSS = 4, /* unjudged, with a gross error */
    CLV_FINAL_KNOWN = 5, /* it failed, as the baseline or the list of flakes allows */
    CLV_FINAL_UNCHECKED = 6,
    CLV_FINAL_FAILED = 7
} clv_final_status;

/* What the other fields of a mismatch cannot hold, such as a kernel or its launch. */
typedef struct clv_attachment {
    uint32_t size;
    uint32_t reserved;
    const char *name;
    const char *text;
} clv_attachment;

#define CLV_MAX_EXPECTED 4

/* One breach of a rule. Where no value is at fault (a build, an OpenCL call, a claim) the counts of
 * operands, outputs and expected results are 0, and `detail` tells the story. */
typedef struct clv_mismatch {
    uint32_t size;
    uint32_t width; /* 0 where no kernel is involved */
    uint32_t lane;
    uint32_t operand_count;
    uint32_t output_count;
    uint32_t expected_count;
    uint32_t operand_types[CLV_MAX_OPERANDS]; /* clv_type */
    uint32_t output_types[CLV_MAX_OUTPUTS];
    uint32_t is_replayable; /* 1 if `vector`, as a given input, should bring it back */
    uint64_t index;         /* of the input, for clv_options.first_index */
    uint64_t input[CLV_MAX_OPERANDS];
    uint64_t vector[CLV_MAX_OPERANDS][CLV_MAX_LANES];     /* `width` lanes of each operand */
    uint64_t expected[CLV_MAX_EXPECTED][CLV_MAX_OUTPUTS]; /* legal results; a NaN stands for all */
    uint64_t got[CLV_MAX_OUTPUTS];
    uint64_t work_item;  /* its place in the launch */
    const char *rule;    /* "sat-nan" */
    const char *variant; /* the kernel's shape or the way data moved: "plain", "padded", "map" */
    const char *call;    /* "convert_int4_sat(x)", or "" */
    const char *detail;  /* or "" */

    /* From 1.1 on. */
    const clv_attachment *const *attachments; /* ends with NULL */
    uint64_t is_range; /* 1 if all from the second expected result to the third is legal too */
} clv_mismatch;

#define CLV_LOWER_LEVELS 3 /* smoke, quick and standard */

/* How often one rule was broken at one width. */
typedef struct clv_breach {
    uint32_t size;
    uint32_t width;
    uint64_t count;  /* mismatches that fail the case */
    uint64_t waived; /* and those that do not */
    const char *rule;
    uint64_t varying; /* of `count`, those that another run need not repeat, as in a race */
    /* Of the others, those among each lower level's inputs; see clv_result_level_input_count(). */
    uint64_t at_level[CLV_LOWER_LEVELS];
} clv_breach;

/* The time that one width's kernel took, with nothing else on the device. */
typedef struct clv_timing {
    uint32_t size;
    uint32_t width;
    uint64_t launches;
    uint64_t elements;
    double seconds;     /* all launches together */
    double best_ns;     /* an element, in the fastest launch */
    double mean_ns;     /* an element */
    double best_clocks; /* the same in clocks of one compute unit */
    double mean_clocks;
} clv_timing;

/* The largest error of a case's floating-point results, over all widths and outputs. Results that a
 * flush excuses, and NaNs or infinities where none belongs, have no error to count. */
typedef struct clv_accuracy {
    uint32_t size;
    uint32_t operand_count;
    uint32_t operand_types[CLV_MAX_OPERANDS]; /* clv_type */
    uint32_t output_type;
    double worst_ulp;
    double bound_ulp; /* 0.5 for correct rounding; infinite if there is none, or if it varies */
    uint64_t input[CLV_MAX_OPERANDS]; /* where the worst was met */
    uint64_t got;
} clv_accuracy;

/* The largest error where the first operand has one sign and one exponent. */
typedef struct clv_binade {
    uint32_t size;
    uint32_t is_negative;
    /* From 2^exponent up to 2^(exponent + 1). Zero and the subnormals share the one below the
     * normal numbers; infinity and NaN, the one above. */
    int64_t exponent;
    double worst_ulp;
} clv_binade;

/* How often a litmus test ended one way. */
typedef struct clv_outcome {
    uint32_t size;
    uint32_t is_forbidden;
    uint64_t count;
    const char *name;    /* "a=1 b=0" */
    const char *variant; /* as in a mismatch */
} clv_outcome;

typedef struct clv_result clv_result;

/* Ends the life of all that its accessors gave. Any thread. */
CLV_API void clv_result_destroy(clv_result *result);

/* The case, as "family.name". Owned by the result. Any thread. */
CLV_API const char *clv_result_name(const clv_result *result);

/* What the driver did. Any thread. */
CLV_API clv_verdict clv_result_verdict(const clv_result *result);

/* Why the case was skipped, left unjudged or cut short; else "". Owned by the result. Any
 * thread. */
CLV_API const char *clv_result_message(const clv_result *result);

/* What left the case out. Any thread. */
CLV_API clv_skip_cause clv_result_skip_cause(const clv_result *result);

/* For a log: a line with the name, verdict and counts, then the first mismatch under each rule. It
 * has no final newline, and its wording may change. Owned by the result. Any thread. */
CLV_API const char *clv_result_summary(const clv_result *result);

/* How many inputs ran, each at every chosen width. Any thread. */
CLV_API uint64_t clv_result_input_count(const clv_result *result);

/* How many of them, at their start, are a lower clv_level's. 0 if they do not start with all of
 * that level's, or go no further. Any thread. */
CLV_API uint64_t clv_result_level_input_count(const clv_result *result, uint32_t level);

/* 1 if they included every possible input. Any thread. */
CLV_API int clv_result_is_exhaustive(const clv_result *result);

/* How long the case took, by the clock. Any thread. */
CLV_API double clv_result_seconds(const clv_result *result);

/* Whether work-items were seen to race in a case that needs them to. A pass without contention
 * shows that the operation computes rightly, but not that it is atomic. Any thread. */
CLV_API clv_contention clv_result_contention(const clv_result *result);

/* 1 if the specification sets no bound, as for native_sin, and an ordinary input's result was a NaN
 * or far from the truth. That is legal, but no pass. Any thread. */
CLV_API int clv_result_has_gross_error(const clv_result *result);

/* The second counts the blocks of inputs that the digest file spared a reference. Any thread. */
CLV_API clv_bits clv_result_bits(const clv_result *result);
CLV_API uint64_t clv_result_recalled_blocks(const clv_result *result);

/* Under a time limit, the clv_level that the case reached, or 0 if it was left out or did not run.
 * 0 in any other run. Any thread. */
CLV_API uint32_t clv_result_level(const clv_result *result);

/* All mismatches but the waived ones, which may be billions; clv_result_kept() gives a few. Any
 * thread. */
CLV_API uint64_t clv_result_mismatch_count(const clv_result *result);

/* 1 if the case was cut short, so that there may be more. Any thread. */
CLV_API int clv_result_count_is_lower_bound(const clv_result *result);

/* The first few mismatches by index for each rule and width, ordered by rule, width and index.
 * Owned by the result. Any thread. */
CLV_API size_t clv_result_kept_count(const clv_result *result);
CLV_API const clv_mismatch *clv_result_kept(const clv_result *result, size_t index);

/* A stand-alone C99 file for clv_result_kept(result, index), with its kernel, which needs only
 * OpenCL and exits with 1 while the fault is there. NULL where no single kernel on one thread shows
 * the fault: under the rule "batch-only", and in device.threads. A program that a hook edited or
 * supplied goes into it whole. Owned by the result. Any thread. */
CLV_API const char *clv_result_reproducer(const clv_result *result, size_t index);

/* The counts by rule and width, waived mismatches included. Owned by the result. Any thread. */
CLV_API size_t clv_result_breach_count(const clv_result *result);
CLV_API const clv_breach *clv_result_breach(const clv_result *result, size_t index);

/* Remarks that do not change the verdict. Owned by the result. Any thread. */
CLV_API size_t clv_result_note_count(const clv_result *result);
CLV_API const char *clv_result_note(const clv_result *result, size_t index);

/* One for each width under CLV_TIME_KERNELS, else none. Owned by the result. Any thread. */
CLV_API size_t clv_result_timing_count(const clv_result *result);
CLV_API const clv_timing *clv_result_timing(const clv_result *result, size_t index);

/* NULL unless errors were measured, as they are under a bound in ULP. Owned by the result. Any
 * thread. */
CLV_API const clv_accuracy *clv_result_accuracy(const clv_result *result);

/* Those in which an error was measured: the positive ones first, each sign by rising exponent.
 * Owned by the result. Any thread. */
CLV_API size_t clv_result_binade_count(const clv_result *result);
CLV_API const clv_binade *clv_result_binade(const clv_result *result, size_t index);

/* A litmus test's histogram; none in any other case. Owned by the result. Any thread. */
CLV_API size_t clv_result_outcome_count(const clv_result *result);
CLV_API const clv_outcome *clv_result_outcome(const clv_result *result, size_t index);

/* "pass", "fail", ..., or NULL for any other number. A static string; any thread. */
CLV_API const char *clv_verdict_name(uint32_t verdict);

/* The rules in order of precedence, and what each forbids; NULL past the end. Static strings; any
 * thread. A later release may put new rules anywhere in the order, so store names, not indices. */
CLV_API const char *clv_rule_name(size_t index);
CLV_API const char *clv_rule_summary(size_t index);

/* The heading in the specification that makes the demand. A static string; any thread. */
CLV_API const char *clv_rule_section(size_t index);

CLV_END_DECLS

#endif
