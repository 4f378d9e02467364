/* libclverify: verifies that an OpenCL driver computes what the specification demands.
 *
 * Conventions of the whole API:
 * - A clv_status says whether a call could run; a clv_verdict says what the driver did.
 * - Out pointers come first, or last in the clv_test_* calls, and are NULL after an error.
 * - A struct begins with its size. Start one that you fill in from its _INIT macro or its init
 *   function; zero then means "default". The library copies what it keeps from your arguments.
 * - Every *_destroy function accepts NULL.
 */
#ifndef CLVERIFY_CLVERIFY_H
#define CLVERIFY_CLVERIFY_H

#include <clverify/atomic.h>
#include <clverify/c11.h>
#include <clverify/catalogue.h>
#include <clverify/context.h>
#include <clverify/conversion.h>
#include <clverify/device.h>
#include <clverify/hooks.h>
#include <clverify/litmus.h>
#include <clverify/math.h>
#include <clverify/options.h>
#include <clverify/relational.h>
#include <clverify/result.h>
#include <clverify/run.h>
#include <clverify/status.h>
#include <clverify/storage.h>
#include <clverify/types.h>

#endif
