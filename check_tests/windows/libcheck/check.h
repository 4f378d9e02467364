/* As much of libcheck as the judges' tests use, since Debian has none for Windows. */
#ifndef WINDOWS_LIBCHECK_CHECK_H
#define WINDOWS_LIBCHECK_CHECK_H

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    const char *name;
    void (*run)(int row);
    const char *file;
    int line;
} TTest;

#define ck_abort_msg(...) (printf("%s:%d: ", __FILE__, __LINE__), printf(__VA_ARGS__), exit(1))
#define ck_assert_msg(condition, ...) ((condition) ? (void)0 : ck_abort_msg(__VA_ARGS__))
#define ck_assert(condition) ck_assert_msg(condition, "%s", #condition)

#endif
