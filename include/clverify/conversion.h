/* The family "conversion": convert_<dest>[_sat][_<rounding>](src), and implicit conversions. */
#ifndef CLVERIFY_CONVERSION_H
#define CLVERIFY_CONVERSION_H

#include <clverify/run.h>

CLV_BEGIN_DECLS

typedef struct clv_conversion {
    uint32_t size;
    uint32_t dest;     /* a clv_type */
    uint32_t src;      /* a clv_type */
    uint32_t saturate; /* non-zero for _sat, which needs an integer destination */
    uint32_t rounding; /* a clv_rounding */
} clv_conversion;

#define CLV_CONVERSION_INIT                                                                        \
    {                                                                                              \
        sizeof(clv_conversion), 0, 0, 0, 0                                                         \
    }

/* Does what the macro does, for callers without macros. `size` is sizeof *conversion. Any
 * thread. */
CLV_API clv_status clv_conversion_init(clv_conversion *conversion, size_t size);

/* Verifies one conversion. CLV_OK means that there is a result, whatever its verdict; the caller
 * destroys it. A call on the context. */
CLV_API clv_status clv_test_conversion(clv_context *context, const clv_conversion *conversion,
                                       const clv_options *options, clv_result **result);

CLV_END_DECLS

#endif
