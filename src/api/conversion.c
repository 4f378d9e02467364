#include "families/conversion/conversion.h"

#include "api/import.h"
#include "api/run.h"

static const struct clv_layout layout = CLV_LAYOUT(clv_conversion, CLV_CONVERSION_INIT, rounding);

clv_status clv_conversion_init(clv_conversion *conversion, size_t size)
{
    return clv_initialise(conversion, size, &layout);
}

clv_status clv_test_conversion(clv_context *context, const clv_conversion *conversion,
                               const clv_options *options, clv_result **result)
{
    clv_conversion imported;
    struct clv_case_id id;

    CLV_REQUIRE(result);
    *result = NULL;
    CLV_REQUIRE(context);
    CLV_REQUIRE(conversion);
    CLV_TRY(clv_import(&imported, conversion, &layout));
    CLV_TRY(clv_find_conversion(&imported, &id));
    return clv_test_one(context, id, options, result);
}
