/* The names of the cases, which are the same on every device.
 *
 * A pattern is a shell glob over "family.name". One without a dot also matches a name in any
 * family, or a whole family. No patterns select every case; one that matches nothing is CLV_EINVAL.
 */
#ifndef CLVERIFY_CATALOGUE_H
#define CLVERIFY_CATALOGUE_H

#include <clverify/context.h>
#include <clverify/options.h>

CLV_BEGIN_DECLS

typedef struct clv_case_list clv_case_list;

/* Lists each matching case once, in catalogue order. Needs no driver. The caller destroys the list,
 * which never changes. `patterns` may be NULL if there are none. Any thread. */
CLV_API clv_status clv_case_list_create(clv_case_list **list, const char *const *patterns,
                                        size_t pattern_count);

/* The same, with the context's custom cases too. The caller destroys the list, which may outlive
 * the context. A call on the context. */
CLV_API clv_status clv_case_list_create_in(clv_case_list **list, clv_context *context,
                                           const char *const *patterns, size_t pattern_count);

/* Ends the life of its names too. Any thread. */
CLV_API void clv_case_list_destroy(clv_case_list *list);

/* The names are owned by the list; NULL past the end. Any thread. */
CLV_API size_t clv_case_list_count(const clv_case_list *list);
CLV_API const char *clv_case_list_name(const clv_case_list *list, size_t index);

/* What is known of a case without a device. */
typedef struct clv_case_traits {
    uint32_t size;
    uint32_t
        types; /* 1 << type for each of CLV_HALF and CLV_DOUBLE that it needs, and perhaps others */
    /* A rough cost on one core, by clv_level from smoke, which is the same on every machine. */
    uint32_t milliseconds[CLV_EXHAUSTIVE];

    /* Its cell, if its family is a grid of pairs of clv_type; else 0 and "". */
    uint32_t grid_from;
    uint32_t grid_to;
    const char *grid_title;
    const char *cell_pattern; /* matches the cases of that cell */
} clv_case_traits;

/* Owned by the list; NULL past the end. Any thread. */
CLV_API const clv_case_traits *clv_case_list_traits(const clv_case_list *list, size_t index);

CLV_END_DECLS

#endif
