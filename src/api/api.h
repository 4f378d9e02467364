/* What the exported functions share. Most of it takes in the caller's structs, which may be from an
 * older or a newer release. */
#ifndef CLV_API_API_H
#define CLV_API_API_H

#include "base/status.h"
#include "engine/case.h"

#include <clverify/context.h>
#include <clverify/options.h>
#include <clverify/run.h>

struct clv_layout {
    const char *name;
    const char *initializer; /* its macro */
    size_t first_size;       /* in the first release that had it */
    size_t size;
};

/* `last` is the last field that the struct had in its first release. A struct must grow without
 * holes, since an older release takes any byte past its own size for a field that is set. */
#define CLV_LAYOUT(type, initializer, last)                                                        \
    {                                                                                              \
#type, #initializer, offsetof(type, last) + sizeof(__typeof__(((type *)0)->last)),         \
            sizeof(type)                                                                           \
    }

/* Copies `in` to a struct of this release's size. NULL gives the defaults. */
clv_status clv_import(void *out, const void *in, const struct clv_layout *layout);

/* A reserved field is room for a later release, so a set one is refused as a set tail is. */
clv_status clv_check_reserved(bool is_set, const struct clv_layout *layout);

/* Zeroes `size` bytes, and sets the size. */
clv_status clv_initialise(void *out, size_t size, const struct clv_layout *layout);

#define CLV_REQUIRE(argument)                                                                      \
    do {                                                                                           \
        if (!(argument))                                                                           \
            return clv_fail(CLV_EINVAL, "%s: %s must not be NULL", __func__, #argument);           \
    } while (0)

clv_status clv_import_hooks(clv_hooks *out, const clv_hooks *in);

/* Makes `out`, which starts as zero, a checked copy. The caller frees its arena, after a failure
 * too. */
clv_status clv_import_options(struct clv_flags *out, const clv_options *in);

clv_status clv_test_one(clv_context *context, struct clv_case_id id, const clv_options *options,
                        clv_result **result);

#endif
