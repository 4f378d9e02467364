/* The calls that name a case by a struct. */
#include "api/api.h"
#include "families/atomic/atomic.h"
#include "families/c11/c11.h"
#include "families/conversion/conversion.h"
#include "families/litmus/litmus.h"
#include "families/math/math.h"
#include "families/relational/relational.h"
#include "families/storage/storage.h"

/* Defines clv_FAMILY_init() and clv_test_FAMILY(). `last` is as in CLV_LAYOUT(). */
#define TYPED_CALLS(family, FAMILY, last)                                                          \
    static const struct clv_layout family##_layout = { "clv_" #family, "CLV_" #FAMILY "_INIT",     \
                                                       offsetof(clv_##family, last) +              \
                                                           sizeof(uint32_t),                       \
                                                       sizeof(clv_##family) };                     \
                                                                                                   \
    clv_status clv_##family##_init(clv_##family *what, size_t size)                                \
    {                                                                                              \
        return clv_initialise(what, size, &family##_layout);                                       \
    }                                                                                              \
                                                                                                   \
    clv_status clv_test_##family(clv_context *context, const clv_##family *(family),               \
                                 const clv_options *options, clv_result **result)                  \
    {                                                                                              \
        clv_##family imported;                                                                     \
        struct clv_case_id id;                                                                     \
                                                                                                   \
        CLV_REQUIRE(result);                                                                       \
        *result = NULL;                                                                            \
        CLV_REQUIRE(context);                                                                      \
        CLV_REQUIRE(family);                                                                       \
        CLV_TRY(clv_import(&imported, family, &family##_layout));                                  \
        CLV_TRY(clv_find_##family(&imported, &id));                                                \
        return clv_test_one(context, id, options, result);                                         \
    }

TYPED_CALLS(atomic, ATOMIC, spelling)
TYPED_CALLS(c11, C11, space)
TYPED_CALLS(conversion, CONVERSION, rounding)
TYPED_CALLS(litmus, LITMUS, order)
TYPED_CALLS(math, MATH, form)
TYPED_CALLS(relational, RELATIONAL, type)
TYPED_CALLS(storage, STORAGE, generic)
