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

#endif
