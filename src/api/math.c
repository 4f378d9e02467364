#include "families/math/math.h"

#include "api/import.h"
#include "api/run.h"

static const struct clv_layout layout = CLV_LAYOUT(clv_math, CLV_MATH_INIT, form);

clv_status clv_math_init(clv_math *math, size_t size)
{
    return clv_initialise(math, size, &layout);
}

clv_status clv_test_math(clv_context *context, const clv_math *math, const clv_options *options,
                         clv_result **result)
{
    clv_math imported;
    struct clv_case_id id;

    CLV_REQUIRE(result);
    *result = NULL;
    CLV_REQUIRE(context);
    CLV_REQUIRE(math);
    CLV_TRY(clv_import(&imported, math, &layout));
    CLV_TRY(clv_find_math(&imported, &id));
    return clv_test_one(context, id, options, result);
}
