#include "families/atomic/atomic.h"

#include "api/import.h"
#include "api/run.h"

static const struct clv_layout layout = CLV_LAYOUT(clv_atomic, CLV_ATOMIC_INIT, spelling);

clv_status clv_atomic_init(clv_atomic *atomic, size_t size)
{
    return clv_initialise(atomic, size, &layout);
}

clv_status clv_test_atomic(clv_context *context, const clv_atomic *atomic,
                           const clv_options *options, clv_result **result)
{
    clv_atomic imported;
    struct clv_case_id id;

    CLV_REQUIRE(result);
    *result = NULL;
    CLV_REQUIRE(context);
    CLV_REQUIRE(atomic);
    CLV_TRY(clv_import(&imported, atomic, &layout));
    CLV_TRY(clv_find_atomic(&imported, &id));
    return clv_test_one(context, id, options, result);
}
