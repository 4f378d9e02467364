/* libcheck tests that register themselves. Each runs in a process of its own. */
#ifndef SUPPORT_TEST_H
#define SUPPORT_TEST_H

#include "base/common.h"

#include <clverify/clverify.h>

#include <check.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void register_test(const TTest *test, int rows);

/* The body sees `row`, from 0 to rows - 1. */
#define TABLE_TEST(name, rows)                                                                     \
    static void name(int row);                                                                     \
    __attribute__((constructor)) static void register_##name(void)                                 \
    {                                                                                              \
        static const TTest test = { #name, name, __FILE__, __LINE__ };                             \
        register_test(&test, (int)(rows));                                                         \
    }                                                                                              \
    static void name(int row __attribute__((unused)))

#define TEST(name) TABLE_TEST(name, 1)

#define ASSERT_OK(call) ck_assert_msg((call) == CLV_OK, "%s: %s", #call, clv_last_error())

#define ASSERT_CONTAINS(text, part)                                                                \
    ck_assert_msg(strstr(text, part), "\"%s\" is not in \"%s\"", part, text)

#define ASSERT_FAILS(call, status, cause)                                                          \
    do {                                                                                           \
        ck_assert_int_eq(call, status);                                                            \
        ASSERT_CONTAINS(clv_last_error(), cause);                                                  \
    } while (0)

/* For hot loops: a libcheck assertion makes a system call even when it holds. */
#define ASSERT_QUIETLY(condition, ...)                                                             \
    do {                                                                                           \
        if (!(condition))                                                                          \
            ck_abort_msg(__VA_ARGS__);                                                             \
    } while (0)

/* Defined by a program that cannot run everywhere: 0, or the status to exit with. */
int check_preconditions(void) __attribute__((weak));

#endif
