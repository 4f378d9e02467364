/* The family "custom": a vendor's own built-ins, which get the same inputs, widths, threads, hooks,
 * reproducers and results as the library's. */
#ifndef CLVERIFY_CUSTOM_H
#define CLVERIFY_CUSTOM_H

#include <clverify/run.h>

CLV_BEGIN_DECLS

/* Inputs whose true results are wanted. Each array has `count` elements, and is valid until the
 * reference returns. The arrays for answers start as zeros. A half is its 16 bits. */
typedef struct clv_reference_block {
    uint32_t size;
    uint32_t count;                         /* at least 1 */
    const void *operands[CLV_MAX_OPERANDS]; /* x, y and z, in their own types; NULL past the last */

    /* An exact case writes the results, in the output's type. NULL under a bound. */
    void *results;

    /* A bounded case writes them before any rounding, as (high + low) * 2^scale. NULL in an exact
     * case. `high` alone is precise enough for half and float. For double, `low` is the part that
     * `high` cannot hold, and `scale` keeps results near the ends of the range from losing bits. */
    double *high;
    double *low;
    int32_t *scale;

    /* Either may set an element to 1, where any result will do. */
    uint8_t *undefined;
} clv_reference_block;

/* Bits of clv_custom.flags. */
enum {
    /* In an exact case, floating values are only bits: a NaN's sign and payload count, and neither
     * the device's claims nor the build options excuse anything. */
    CLV_CUSTOM_BITWISE = 1 << 0,
    CLV_CUSTOM_ANY_ZERO_SIGN = 1 << 1 /* +0 and -0 are alike in a result */
};

/* The result in each lane must depend on that lane's operands alone, at every width alike. */
typedef struct clv_custom {
    uint32_t size;
    uint32_t flags;
    uint32_t operand_types[CLV_MAX_OPERANDS]; /* the clv_type of x, y and z; 0 past the last */
    uint32_t output_type;
    uint32_t widths;   /* CLV_WIDTH() bits of those that the built-in has; default: all */
    uint32_t language; /* the OpenCL C that it needs, as 200; a device that lacks it skips */

    /* 0: results must equal the reference's, and any NaN stands for all. Else the largest error
     * of a floating result, in ULP; at least 0.5. */
    double max_ulp;

    /* Seven in eight floating samples have magnitudes from 2^lowest up to 2^(highest + 1); the rest
     * roam the whole type. Both 0: -32 and 32. */
    int32_t lowest_binade;
    int32_t highest_binade;

    /* Inputs to test before the types' own edges: `edge_count` rows, each with the bits of every
     * operand in turn. */
    uint64_t edge_count;
    const uint64_t *edges;

    /* Up to 56 letters, digits and underscores. The case is "custom.NAME". */
    const char *name;

    /* OpenCL C in x, y and z. "$N" stands for the width's suffix, as in "convert_int$N(x)". */
    const char *expression;

    /* NULL, or OpenCL C to put before the kernels: pragmas, macros, functions. If it has "$N", it
     * is written once for each width. No other case shares its program. */
    const char *preamble;

    /* NULL, or extensions and OpenCL C features, separated by spaces. A device that lacks one skips
     * the case. Half and double need no mention. */
    const char *extensions;

    /* Answers a block, and returns 0; anything else cancels the run. The same input must always get
     * the same answer. Unlike a hook, it is called from several threads at once, in the default
     * floating-point state, unless clv_options.threads is 1. Of its context, it may call only
     * clv_cancel() and clv_context_device(). */
    int (*reference)(void *user, const clv_reference_block *block);
    void *user;           /* must live as long as the case can run */
    const void *reserved; /* NULL */
} clv_custom;

#define CLV_CUSTOM_INIT                                                                            \
    {                                                                                              \
        sizeof(clv_custom), 0, { 0, 0, 0 }, 0, 0, 0, 0, 0, 0, 0, NULL, NULL, NULL, NULL, NULL,     \
            NULL, NULL, NULL                                                                       \
    }

/* Does what the macro does, for callers without macros. `size` is sizeof *custom. Any thread. */
CLV_API clv_status clv_custom_init(clv_custom *custom, size_t size);

/* Verifies the case once, and does not register it. CLV_OK means that there is a result, whatever
 * its verdict; the caller destroys it. A call on the context. */
CLV_API clv_status clv_test_custom(clv_context *context, const clv_custom *custom,
                                   const clv_options *options, clv_result **result);

/* Adds a copy of the case to the end of the context's catalogue, for as long as the context lives,
 * so that its later runs and patterns reach it. A name that is taken is CLV_EINVAL. A call on the
 * context. */
CLV_API clv_status clv_context_add_custom(clv_context *context, const clv_custom *custom);

CLV_END_DECLS

#endif
