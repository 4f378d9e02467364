#include "families/c11/c11.h"

#include "api/import.h"
#include "api/run.h"

static const struct clv_layout layout = CLV_LAYOUT(clv_c11, CLV_C11_INIT, space);

clv_status clv_c11_init(clv_c11 *c11, size_t size)
{
    return clv_initialise(c11, size, &layout);
}

clv_status clv_test_c11(clv_context *context, const clv_c11 *c11, const clv_options *options,
                        clv_result **result)
{
    clv_c11 imported;
    struct clv_case_id id;

    CLV_REQUIRE(result);
    *result = NULL;
    CLV_REQUIRE(context);
    CLV_REQUIRE(c11);
    CLV_TRY(clv_import(&imported, c11, &layout));
    CLV_TRY(clv_find_c11(&imported, &id));
    return clv_test_one(context, id, options, result);
}
