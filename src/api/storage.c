#include "families/storage/storage.h"

#include "api/import.h"
#include "api/run.h"

static const struct clv_layout layout = CLV_LAYOUT(clv_storage, CLV_STORAGE_INIT, generic);

clv_status clv_storage_init(clv_storage *storage, size_t size)
{
    return clv_initialise(storage, size, &layout);
}

clv_status clv_test_storage(clv_context *context, const clv_storage *storage,
                            const clv_options *options, clv_result **result)
{
    clv_storage imported;
    struct clv_case_id id;

    CLV_REQUIRE(result);
    *result = NULL;
    CLV_REQUIRE(context);
    CLV_REQUIRE(storage);
    CLV_TRY(clv_import(&imported, storage, &layout));
    CLV_TRY(clv_find_storage(&imported, &id));
    return clv_test_one(context, id, options, result);
}
