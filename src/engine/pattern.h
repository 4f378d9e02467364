/* Patterns over case names, as catalogue.h describes them. */
#ifndef CLV_ENGINE_PATTERN_H
#define CLV_ENGINE_PATTERN_H

#include "base/common.h"

enum { CLV_NAME_SIZE = 64 };

bool clv_case_matches(const char *pattern, const char *name);

#endif
