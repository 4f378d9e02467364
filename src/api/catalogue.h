/* Every family, and selecting cases from them. */
#ifndef CLV_API_CATALOGUE_H
#define CLV_API_CATALOGUE_H

#include "engine/case.h"

#include <clverify/catalogue.h>

struct clv_case_list {
    struct clv_case_id *ids;
    char (*names)[CLV_NAME_SIZE];
    size_t count;
};

/* `context` is NULL, or has been entered. */
clv_status clv_select_cases(clv_case_list **list, const clv_context *context,
                            const char *const *patterns, size_t pattern_count);

#endif
