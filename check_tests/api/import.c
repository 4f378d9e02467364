/* No public struct has grown yet, so this one stands for a struct that has. */
#include "api/api.h"

#include "support/test.h"

typedef struct grown {
    uint32_t size;
    uint32_t first;
    uint64_t added;
} grown;

TEST(an_older_callers_struct_gets_defaults_for_what_it_lacks)
{
    static const struct clv_layout layout = CLV_LAYOUT(grown, GROWN_INIT, first);
    grown older = { offsetof(grown, added), 7, UINT64_MAX }, imported;

    ASSERT_OK(clv_import(&imported, &older, &layout));
    ck_assert(imported.size == sizeof imported && imported.first == 7 && imported.added == 0);
    ASSERT_OK(clv_initialise(&older, offsetof(grown, added), &layout));
    ck_assert(older.size == offsetof(grown, added) && !older.first && older.added == UINT64_MAX);
}
