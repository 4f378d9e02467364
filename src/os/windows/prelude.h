/* Comes before every source file, and stands in for what Windows's C library does otherwise. */
#ifndef CLV_OS_WINDOWS_PRELUDE_H
#define CLV_OS_WINDOWS_PRELUDE_H

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define getc_unlocked _fgetc_nolock
#define EDQUOT ENOSPC

/* In UTF-8. The value is never freed. */
char *clv_get_variable(const char *name);
#define getenv clv_get_variable

/* mingw's call a function for each width, and draw a warning for the narrower ones. */
#undef isfinite
#undef isinf
#undef isnan
#undef isnormal
#undef signbit
#define isfinite __builtin_isfinite
#define isinf __builtin_isinf
#define isnan __builtin_isnan
#define isnormal __builtin_isnormal
#define signbit __builtin_signbit

#endif
