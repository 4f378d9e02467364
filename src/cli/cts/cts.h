/* clverify cts, which stands in for the Khronos suite's programs. */
#ifndef CLV_CLI_CTS_CTS_H
#define CLV_CLI_CTS_CTS_H

#include "base/json.h"
#include "cli/program.h"

#define CTS_PROGRAM_PREFIX "test_"

struct cts_args;

/* What to run for one test. Both lists hold names of cases, and may be empty. */
struct cts_work {
    json_t *plain;
    json_t *relaxed;         /* with -cl-fast-relaxed-math */
    const char *level;       /* NULL, or a flag that overrules the others */
    bool ignores_zero_signs; /* under --waive beyond-cts */
    bool is_unsupported;     /* nothing here does what it does */
};

struct cts_suite {
    const char *name;         /* its program is test_NAME */
    const char *letters;      /* its own flags of one letter */
    const char *const *tests; /* ends with NULL */
    bool takes_numbers;       /* START [COUNT], widths and a wimpy factor */
    bool names_cases;         /* its arguments name cases within its one test */
    bool is_exhaustive;       /* by default */
    uint64_t wimpy_inputs;    /* before the factor divides them */
    uint64_t wimpy_factor;
    /* Complains about a command line that names nothing. */
    bool (*choose)(struct cts_work *work, const struct cts_args *args, size_t test);
};

/* NULL if there is none. The name may start with test_. */
const struct cts_suite *find_cts_suite(const char *name);

/* Flags for every run, in scripts that cannot be changed. */
#define CTS_FLAGS_VARIABLE "CLVERIFY_CTS_FLAGS"

/* Gives -t and -a the meaning that they had before 2026. */
#define CTS_OLD_FLAG "--before-2026"

/* The flags of `clverify run` that are passed on. Ends with NULL. */
extern const char *const cts_own_flags[];

struct cts_args {
    const struct cts_suite *suite;
    clv_case_list *catalogue; /* every case */
    json_t *names;
    json_t *own_flags; /* words for `clverify run` */
    json_t *offline_flags; /* their values, by name */
    const char *offline_form; /* NULL for source */
    bool skips_validation;
    json_t *device;    /* values for the variables that choose one */
    json_t *echo;      /* the arguments as the suite's JSON gives them, but unsorted */
    uint64_t start, count;
    size_t number_count;
    uint64_t width;   /* 0: all */
    uint64_t threads; /* 0: the default */
    uint64_t wimpy_factor;
    uint32_t toggles; /* a bit for each letter given an odd number of times */
    bool is_wimpy, is_single_threaded, is_timed, is_random, is_old;
    bool wants_help, wants_list;
};

/* `more` is the text of CTS_FLAGS_VARIABLE, or NULL. Complains about a bad command line. The caller
 * frees `args` either way. */
bool cts_args_parse(struct cts_args *args, const struct cts_suite *suite, const char *more,
                    int count, char **arguments);
void cts_args_free(struct cts_args *args);

bool is_toggled(const struct cts_args *args, char letter);

/* In the suite's words and on standard output, where scripts look. Gives false. */
bool refuse_test_name(const char *name);

/* Puts "pass", "fail" or "skip" in `results` under each test's name. False, after a complaint, if
 * the tests could not start. */
bool run_cts_tests(json_t *results, const struct cts_args *args, bool *has_failed);

/* The second argument names the suite. */
int cts_command(int count, char **arguments);

/* `program` is what the user typed to reach it. */
int cts_program(const struct cts_suite *suite, const char *program, int count, char **arguments);

#endif
