/* msvcrt.dll has one locale for the whole process, and a harness's decimal comma must reach no
 * file. So the linker sends here the calls that mingw's printf() and strtod() make, and Jansson's.
 */
#include <locale.h>
#include <stdio.h>

/* NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp) */
struct lconv *__wrap_localeconv(void);
struct lconv *__wrap_localeconv(void)
{
    static struct lconv plain = { .decimal_point = ".", .thousands_sep = "", .grouping = "" };

    return &plain;
}

struct lconv *(*__wrap___imp_localeconv)(void) = __wrap_localeconv;
int (*__wrap___imp__snprintf)(char *, size_t, const char *, ...) = __mingw_snprintf;
/* NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp) */
