#include "api/import.h"

#include <string.h>

/* No struct will grow this big, so such a size is rubbish, and must not be read. */
enum { LARGEST_STRUCT = 4096 };

static clv_status check_size(size_t size, const struct clv_layout *layout)
{
    if (size < layout->first_size || size > LARGEST_STRUCT)
        return clv_fail(CLV_EINVAL, "a %s cannot have the size %zu; start it from %s", layout->name,
                        size, layout->initializer);
    return CLV_OK;
}

static void set_size(void *out, size_t size)
{
    uint32_t narrow = (uint32_t)size;

    memcpy(out, &narrow, sizeof narrow);
}

clv_status clv_import(void *out, const void *in, const struct clv_layout *layout)
{
    uint32_t size = 0;

    memset(out, 0, layout->size);
    if (in) {
        memcpy(&size, in, sizeof size);
        CLV_TRY(check_size(size, layout));
        /* A newer caller is welcome until it sets a field that this release does not know. */
        for (size_t i = layout->size; i < size; i++)
            if (((const unsigned char *)in)[i])
                return clv_fail(CLV_ENOTSUP,
                                "byte %zu of a %s is set, but this release knows only %zu; use a "
                                "newer libclverify",
                                i, layout->name, layout->size);
        memcpy(out, in, (size_t)clv_min(size, layout->size));
    }
    set_size(out, layout->size);
    return CLV_OK;
}

clv_status clv_check_reserved(bool is_set, const struct clv_layout *layout)
{
    if (is_set)
        return clv_fail(CLV_ENOTSUP,
                        "%s.reserved is set, but this release has no use for it; start from %s, or "
                        "use a newer libclverify",
                        layout->name, layout->initializer);
    return CLV_OK;
}

clv_status clv_initialise(void *out, size_t size, const struct clv_layout *layout)
{
    if (!out)
        return clv_fail(CLV_EINVAL, "the %s to initialise must not be NULL", layout->name);
    CLV_TRY(check_size(size, layout));
    memset(out, 0, size);
    set_size(out, size);
    return CLV_OK;
}
