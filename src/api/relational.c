#include "families/relational/relational.h"

#include "api/import.h"
#include "api/run.h"

static const struct clv_layout layout = CLV_LAYOUT(clv_relational, CLV_RELATIONAL_INIT, type);

clv_status clv_relational_init(clv_relational *relational, size_t size)
{
    return clv_initialise(relational, size, &layout);
}

clv_status clv_test_relational(clv_context *context, const clv_relational *relational,
                               const clv_options *options, clv_result **result)
{
    clv_relational imported;
    struct clv_case_id id;

    CLV_REQUIRE(result);
    *result = NULL;
    CLV_REQUIRE(context);
    CLV_REQUIRE(relational);
    CLV_TRY(clv_import(&imported, relational, &layout));
    CLV_TRY(clv_find_relational(&imported, &id));
    return clv_test_one(context, id, options, result);
}
