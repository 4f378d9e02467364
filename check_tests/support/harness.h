/* Running cases on PoCL, with faults planted by rewriting the kernels' text. */
#ifndef SUPPORT_HARNESS_H
#define SUPPORT_HARNESS_H

#include "support/test.h"

#include <clverify/context.h>
#include <clverify/options.h>

/* Each `from` in a program becomes `to`. A kernel's statement sees x, i and out0. */
struct rewrite {
    const char *from;
    const char *to;
    const char *unless; /* NULL, or text that spares a program */
};

/* One context a test. `rewrites` ends with a NULL `from`, and may be NULL. Closing asserts that
 * every rewrite took effect. */
clv_context *open_context(const struct rewrite *rewrites);
void close_context(clv_context *context);

/* The result of the one case that matches. */
clv_result *run_one(clv_context *context, const char *pattern, const clv_options *options);

/* All three of those. */
clv_result *run_rewritten(const char *pattern, const clv_options *options,
                          const struct rewrite *rewrites);

clv_options at_level(clv_level level);

/* Small blocks, so that a short run reaches the digests and uses every thread. */
clv_options on_path(clv_verify path);

void assert_verdict(const clv_result *result, clv_verdict verdict);

/* The case failed, and under this rule alone. */
void assert_breaks_only(const clv_result *result, const char *rule);
void assert_same_mismatches(const clv_result *a, const clv_result *b);

/* Compiles and runs a reproducer, and gives its exit status. */
int run_reproducer(const char *text);

#endif
