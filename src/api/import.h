/* Taking in the caller's structs, which may be from an older or a newer release. */
#ifndef CLV_API_IMPORT_H
#define CLV_API_IMPORT_H

#include "base/status.h"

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

#endif
