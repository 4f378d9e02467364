#include "engine/pattern.h"

#include "base/match.h"

#include <string.h>

bool clv_case_matches(const char *pattern, const char *name)
{
    size_t family_length = strcspn(name, ".");

    if (clv_glob(pattern, name))
        return true;
    if (strchr(pattern, '.') || !name[family_length])
        return false;
    return clv_glob(pattern, name + family_length + 1) ||
           (strlen(pattern) == family_length && !strncmp(pattern, name, family_length));
}
