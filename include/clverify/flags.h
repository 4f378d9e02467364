/* Options by name and as text, as the program takes them, for a harness with a command line or a
 * configuration file of its own. */
#ifndef CLVERIFY_FLAGS_H
#define CLVERIFY_FLAGS_H

#include <clverify/context.h>
#include <clverify/options.h>

CLV_BEGIN_DECLS

typedef struct clv_flag_info {
    uint32_t size;
    uint32_t is_for_reports; /* 1 if clv_results_read() uses it */
    const char *name;        /* "level" */
    const char *value_name;  /* "LEVEL"; NULL for a switch */
    const char *help;
    const char *heading; /* of the group that starts here, or NULL */
} clv_flag_info;

/* NULL past the end. Owned by the library. Any thread. */
CLV_API const clv_flag_info *clv_flag_at(size_t index);

typedef struct clv_flags clv_flags;

/* Starts from the program's defaults, which are the library's but for `isolated`. The caller
 * destroys it. Each call on one clv_flags may come from any thread, but only one at a time. */
CLV_API clv_status clv_flags_create(clv_flags **flags);
CLV_API void clv_flags_destroy(clv_flags *flags);

/* `value` is NULL for a switch. A flag that may be repeated gains the value; any other takes it.
 * Any thread. */
CLV_API clv_status clv_flags_set(clv_flags *flags, const char *name, const char *value);

/* Owned by `flags`, and valid until it is next set. Any thread. */
CLV_API const clv_options *clv_flags_options(const clv_flags *flags);
CLV_API const clv_context_options *clv_flags_context_options(const clv_flags *flags);

CLV_END_DECLS

#endif
