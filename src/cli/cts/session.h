/* Running the chosen tests, and telling of them in the Khronos suite's lines. */
#ifndef CLI_CTS_SESSION_H
#define CLI_CTS_SESSION_H

#include "cts/order.h"

/* Puts "pass", "fail" or "skip" in `results` under each test's name. False, after a complaint, if
 * the tests could not start. */
bool run_cts_tests(json_t *results, const struct cts_order *order, bool *has_failed);

#endif
