/* What a family tells the engine about a case. */
#ifndef CLV_ENGINE_CASE_H
#define CLV_ENGINE_CASE_H

#include "engine/result.h"
#include "engine/settings.h"
#include "engine/source.h"

struct clv_altered_program;
struct clv_case;
struct clv_engine;
struct clv_expected;
struct clv_family;
struct clv_job;

enum { CLV_NAME_SIZE = 64 };

/* A case that has not been described yet. */
struct clv_case_id {
    const struct clv_family *family;
    size_t row;
};

/* Where a variant's code ended up. */
struct clv_placement {
    cl_program program;                  /* NULL if it did not build */
    struct clv_altered_program *altered; /* NULL if the driver got it as it was written */
    uint64_t tag;
    uint32_t kernel;
    uint32_t selector; /* picks it within a fused kernel */
    bool fused;
};

/* One way to write a case's kernel. */
struct clv_variant {
    const char *name; /* a static string */
    uint32_t width;
    bool is_main; /* it sees every input, and from the standard level up has a kernel to itself */
    bool stands_alone;   /* it is never fused */
    uint64_t text_hash;  /* 0, or of its kernel, which then serves all in a program that have it */
    bool is_optional;    /* a compiler need not take it, but must get it right if it does */
    uint32_t form;       /* the kind's or the family's own bits */
    uint64_t literal;    /* the bits of an operand that its form makes a literal */
    uint32_t first_lane; /* where a case's lanes are shared among several kernels */
    /* From 0, in a case so large that one program of it could come near the timeout. */
    uint32_t program_number;
    /* NULL, or a small static program that uses only an optional feature which the variant needs.
     * If that does not build, neither can the variant, and no search is made for it. */
    const char *feature_probe;
    const char *attribute; /* NULL, or one for its kernel; it must stand alone */
    struct clv_placement placement;
};

/* How a kind of case writes its kernels and runs them. Without variants, `run` alone is needed. */
struct clv_case_kind {
    /* Pragmas and functions, in whole lines. Text that is already in the program is not repeated.
     * May be NULL. */
    void (*write_preamble)(const struct clv_case *subject, struct clv_text *text);

    /* From the kernel's first parameter to where the body starts. A fused kernel's body is a switch
     * on its `uint selector`, and only variants with the same head and tail are fused. */
    void (*write_head)(const struct clv_case *subject, const struct clv_variant *variant,
                       bool fused, struct clv_text *text);
    void (*write_body)(const struct clv_case *subject, const struct clv_variant *variant,
                       bool fused, struct clv_text *text);
    void (*write_tail)(const struct clv_case *subject, const struct clv_variant *variant,
                       struct clv_text *text); /* may be NULL */

    /* The call that the variant tests, for messages. */
    void (*write_call)(const struct clv_case *subject, const struct clv_variant *variant,
                       struct clv_text *text);

    /* The variant that a mismatch is from, if its width and variant do not tell. May be NULL. */
    struct clv_variant *(*find_variant)(const struct clv_case *subject,
                                        const clv_mismatch *mismatch);

    /* The job that shows a mismatch, and what a sound driver gives for it. `variant` is NULL if the
     * case has none. May be NULL. */
    clv_status (*make_reproducer)(const struct clv_case *subject, const struct clv_variant *variant,
                                  const clv_mismatch *mismatch, struct clv_job *job,
                                  struct clv_expected *expected);

    /* CLV_EINVAL unless the input suits the case. NULL if it takes no given inputs. */
    clv_status (*check_input)(const struct clv_case *subject, const clv_input *input);

    /* Writes at most `most` of its edges as given inputs, and gives their count. May be NULL. */
    size_t (*list_edges)(const struct clv_case *subject, clv_input *inputs, size_t most);

    /* Adds what `make_reproducer` needs for the variant's first launch, to a mismatch that has only
     * its rule, width, variant and call. May be NULL. */
    void (*aim_at)(const struct clv_case *subject, const struct clv_variant *variant,
                   clv_mismatch *mismatch);

    /* Has its kernels call the user's function, which has overloads of these widths, and drops the
     * variants that cannot. False if none is left. May be NULL. */
    bool (*call_implementation)(struct clv_case *subject, uint32_t own_widths);

    /* Exports the programs that `run` builds beside the variants'. May be NULL. */
    clv_status (*export_programs)(struct clv_case *subject, struct clv_engine *engine);

    /* Fills in subject->result, all but the verdict. */
    clv_status (*run)(struct clv_case *subject, struct clv_engine *engine);

    /* Frees what the description allocated. May be NULL. */
    void (*release)(struct clv_case *subject);
};

/* A family's own struct for a case begins with this. */
struct clv_case {
    struct clv_case_id id;
    char name[CLV_NAME_SIZE];
    const struct clv_settings *settings;
    struct clv_result *result;
    struct clv_failure failure;       /* met before it could run */
    uint64_t key;                     /* from the seed and the name */
    const struct clv_case_kind *kind; /* may be NULL in a skipped case */
    uint32_t language;                /* the OpenCL C that it needs; 0: any */
    const char *build_option;         /* one that it needs, as a static string, or NULL */
    bool has_own_program;             /* it is never batched with another */
    uint32_t own_widths;              /* 0 unless it calls the user's function */
    bool goes_by_lane;                /* a scalar function serves its vectors too */
    struct clv_variant *variants;
    size_t variant_count;
};

/* What is known of a case without a device. */
struct clv_case_info {
    /* Of one core with a CPU's driver, by level from smoke; and the part that is compiling. */
    uint32_t milliseconds[CLV_EXHAUSTIVE], build_milliseconds[CLV_EXHAUSTIVE];
    bool races; /* so it needs the device to itself */
    bool is_sweep;
    bool has_foreign_rules; /* the harness's */
    /* 0, or a launch that takes longer hangs, unless the user gave a timeout. */
    uint32_t launch_seconds;
    bool compiles_slowly; /* so that limit holds only where no compiler can be at work */
    uint32_t types;       /* a bit for each clv_type that it needs */
    const struct clv_rule_info *rules; /* the family's, unless it takes another's */
    uint32_t rules_beyond_cts;         /* a bit for each that the CTS leaves unchecked here alone */
    const char *variants_beyond_cts;   /* NULL, or separated by spaces */
    clv_type from, to;                 /* its cell in the family's grid, if that has one */
    char cell_pattern[CLV_NAME_SIZE];  /* matches the cases of that cell */

    /* For triage. */
    const char *built_in;      /* NULL if that is the part of the name before the type */
    const char *form;          /* NULL, or how it differs from its plain case: "on literals" */
    struct clv_case_id origin; /* zero, or another family's case whose call it makes */
    bool is_beyond_cts;        /* as a whole */
    clv_rule disputed_rule;
    const char *dispute;
};

struct clv_family {
    const char *name;
    const struct clv_rule_info *rules; /* its own, from CLV_RULE_FAMILY on; may be NULL */
    const char *grid_title;            /* NULL, or that of a grid of type pairs in the report */

    size_t case_size; /* of the family's struct */
    size_t (*count)(const struct clv_family *family);

    /* The part after the dot. */
    void (*name_case)(const struct clv_family *family, size_t row, struct clv_text *name);

    /* Sets the kind and adds the variants, or skips. The rest of the struct starts as zero. */
    void (*describe)(const struct clv_family *family, size_t row, struct clv_case *subject);

    /* The row, past those that `count` lists, of a case that is made from its name, as from a seed
     * in it. False if there is none. May be NULL. */
    bool (*find_unlisted)(const struct clv_family *family, const char *name, size_t *row);

    /* Why a name that looks like one of its cases is not one, or NULL. May be NULL. */
    const char *(*explain_absence)(const char *name);

    /* Changes what differs from the defaults. May be NULL. */
    void (*get_info)(const struct clv_family *family, size_t row, struct clv_case_info *info);
};

struct clv_case_info clv_case_info(struct clv_case_id id);

/* In milliseconds. The first sets the cost of compiling, and the second adds that of running. */
void clv_set_build_costs(struct clv_case_info *info, uint32_t smoke, uint32_t quick,
                         uint32_t standard, uint32_t exhaustive);
void clv_add_run_costs(struct clv_case_info *info, uint32_t smoke, uint32_t quick,
                       uint32_t standard, uint32_t exhaustive);
void clv_scale_build_costs(struct clv_case_info *info, uint32_t factor);

struct clv_cost {
    uint32_t build, run; /* in milliseconds */
};

/* The level that the options amount to, since a cap on the inputs makes one act as a lower one. */
uint32_t clv_level_in_effect(const clv_options *options);
struct clv_cost clv_case_cost(struct clv_case_id id, const clv_options *options);

/* The family may be NULL. */
struct clv_case_rules clv_rules_of(struct clv_case_id id, const char *name,
                                   const clv_options *options);

/* Patterns are as catalogue.h describes them. */
bool clv_case_matches(const char *pattern, const char *name);

uint64_t clv_case_key(uint64_t seed, const char *name);
clv_status clv_case_name(struct clv_case_id id, char name[CLV_NAME_SIZE]);
clv_status clv_case_create(struct clv_case **subject, struct clv_case_id id,
                           const struct clv_settings *settings);
void clv_case_destroy(struct clv_case *subject);

/* Leaves out a vector width that the options do not ask for. Width 0 is always in. */
void clv_case_add_variant(struct clv_case *subject, struct clv_variant variant);

/* Adds it whatever its width. If memory is short, the case becomes an error. */
void clv_case_append_variant(struct clv_case *subject, struct clv_variant variant);

/* Drops the variants of any other width. If none is left, the options have skipped the case. */
void clv_case_keep_widths(struct clv_case *subject, uint32_t widths, const char *reason);

/* Does nothing if `reason` is NULL. Of several causes the device's counts, since no other options
 * or host would change it; else the first. */
void clv_case_skip(struct clv_case *subject, clv_skip_cause cause, const char *reason);
void clv_case_require_extension(struct clv_case *subject, const char *name);
bool clv_case_is_skipped(const struct clv_case *subject);

/* CLV_EINVAL unless the given input suits the case. */
clv_status clv_case_check_input(const struct clv_case *subject, const clv_input *input);

/* True, with the result marked as cut short, if the options end the case here. */
bool clv_stops_at_failure(struct clv_case *subject);

#endif
