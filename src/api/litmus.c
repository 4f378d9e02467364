#include "families/litmus/litmus.h"

#include "api/import.h"
#include "api/run.h"

static const struct clv_layout layout = CLV_LAYOUT(clv_litmus, CLV_LITMUS_INIT, order);

clv_status clv_litmus_init(clv_litmus *litmus, size_t size)
{
    return clv_initialise(litmus, size, &layout);
}

clv_status clv_test_litmus(clv_context *context, const clv_litmus *litmus,
                           const clv_options *options, clv_result **result)
{
    clv_litmus imported;
    struct clv_case_id id;

    CLV_REQUIRE(result);
    *result = NULL;
    CLV_REQUIRE(context);
    CLV_REQUIRE(litmus);
    CLV_TRY(clv_import(&imported, litmus, &layout));
    CLV_TRY(clv_find_litmus(&imported, &id));
    return clv_test_one(context, id, options, result);
}
