/* The option table. The flags, their ranges, replay commands, a results file's header, the plan's
 * hash and the worker's copy of the options all come from it. */
#ifndef CLV_ENGINE_OPTIONS_H
#define CLV_ENGINE_OPTIONS_H

#include "base/memory.h"
#include "base/text.h"

#include <clverify/flags.h>

enum { CLV_MOST_PART_EDGES = 256 };

/* The part of a case to run, where a crash is being narrowed down. Zero is all of it. */
struct clv_part {
    uint32_t variant; /* from 1 */
    uint32_t first_edge, edge_count;
    uint32_t reproduced_verdict; /* if set, nothing runs, and the result has the reproducer */
};

/* Options, and the memory that they point to. */
struct clv_flags {
    clv_options options;
    clv_context_options context;
    struct clv_arena arena;
    struct clv_part part;
};

/* Bits of an option's roles. */
enum {
    CLV_DECIDES_RESULTS = 1 << 0, /* so the plan's hash covers it */
    CLV_CHANGES_RULES = 1 << 1,   /* or kernels, so that counts of mismatches do not compare */
    CLV_CAPS_DEVICE = 1 << 2,     /* a fault may not show under it, */
    CLV_CAPS_INPUTS = 1 << 3,     /* nor under this */
    CLV_IS_OUTPUT = 1 << 4,       /* it does not describe the run */
    CLV_MAY_REPEAT = 1 << 5,
    CLV_NAMES_A_FILE = 1 << 6, /* or needs the rest of a session in another way */
    /* Each replay needs the options of its own kind and of the later ones. */
    CLV_REPLAYS_RUN = 1 << 7, /* for a fault that needs the other cases */
    CLV_REPLAYS_CASE = 1 << 8,
    CLV_REPLAYS_INPUT = 1 << 9
};

struct clv_option {
    clv_flag_info info;
    uint32_t roles;
    bool is_given_once;
    const struct clv_option_type *type;
    size_t offset, size;        /* of its field in a clv_flags */
    uint32_t bit;               /* of a switch */
    const char *const *choices; /* by the field's value */
    const char *noun;           /* for one whose range is checked */
    uint64_t least, most;
};

/* Ends with a NULL name. */
extern const struct clv_option clv_option_table[];

#define CLV_EACH_OPTION(option)                                                                    \
    for (const struct clv_option *option = clv_option_table; option->info.name; option++)

/* Adds its value number `index` as it would be typed, which is nothing for a switch. False if it
 * has no such value, as when it is the default. */
bool clv_option_write(const struct clv_option *option, const struct clv_flags *flags, size_t index,
                      struct clv_text *text);

/* As clv_flags_set(). */
clv_status clv_flags_apply(struct clv_flags *flags, const char *name, const char *value);

/* Makes `flags`, which starts as zero, a copy that owns all that it points to. `context` may be
 * NULL. */
clv_status clv_flags_copy(struct clv_flags *flags, const clv_options *options,
                          const clv_context_options *context);

/* For a copy of the struct itself, in two steps: those that are texts are then applied by name. */
void clv_flags_forget_pointers(struct clv_flags *flags);
bool clv_option_is_text(const struct clv_option *option);
bool clv_flags_add_input(struct clv_flags *flags, const clv_input *input);

/* The first option with one of the roles that is not at its default, or NULL. */
const struct clv_option *clv_first_given(const struct clv_flags *flags, uint32_t roles);

/* Of the options that decide results. Files hold it, so an option that is not set changes nothing.
 */
uint64_t clv_hash_options(const struct clv_flags *flags);

/* The command that brings a mismatch back, or without one the whole case. */
void clv_write_replay(struct clv_text *text, const struct clv_flags *flags, const char *name,
                      const clv_mismatch *mismatch);

/* The command for all of a run's cases. */
void clv_write_run_replay(struct clv_text *text, const struct clv_flags *flags,
                          const char *const *patterns);

/* Then each case has one program, whatever is chosen of it. */
static inline bool clv_has_program_cache(const clv_options *options)
{
    return options->compile && (options->compilation_cache_path || options->compilation_cache_mode);
}

static inline bool clv_only_exports(const clv_options *options)
{
    return options->compile && options->compilation_cache_mode == CLV_CACHE_DUMP_CL_FILES;
}

const char *clv_level_name(uint32_t level);
uint32_t clv_level_named(const char *name); /* 0 if none is */

/* "1,4,16" and CLV_WIDTH() bits. */
bool clv_read_widths(const char *text, uint32_t *widths);
void clv_write_widths(struct clv_text *text, uint32_t widths, const char *separator);

enum { CLV_LEAST_MEMORY_CAP = 1 << 14 };

/* A variant in which data moves another way is named as that value of --transfer is, or thus. */
#define CLV_DEVICE_FILL_VARIANT "device-fill"

#endif
