/* libclverify: verifies that an OpenCL driver computes what the specification demands.
 *
 * Conventions of the whole API:
 * - A clv_status says whether a call could run; a clv_verdict says what the driver did.
 * - Out pointers come first, except for results, which come last. They are NULL after an error.
 * - A struct begins with its size. Start one that you fill in from its _INIT macro or its init
 *   function; zero then means "default". The library copies what it keeps from your arguments.
 * - Structs grow at the end. A field or a flag that the library is too old to know, or a `reserved`
 *   field, must be zero, or the call gives CLV_ENOTSUP. In a struct that the library hands you, a
 *   field from a later release than 1.0 is there only if `size` reaches it.
 * - Enums gain values, so be ready for an unknown one. Given one, the library gives CLV_EINVAL.
 *   -fshort-enums is safe: no field has an enum's type, and the enums in calls stay within a byte.
 * - Strings end with a zero byte. A pointer argument may be NULL only where its comment says so.
 * - Every *_destroy function accepts NULL. No other call on that object may be in progress or
 *   follow, unless its comment says so.
 * - "A call on the context" may come from any thread, but only one at a time for each context: any
 *   other gets CLV_EBUSY. "Any thread" has no such limit.
 */
#ifndef CLVERIFY_CLVERIFY_H
#define CLVERIFY_CLVERIFY_H

#include <clverify/atomic.h>
#include <clverify/c11.h>
#include <clverify/catalogue.h>
#include <clverify/context.h>
#include <clverify/conversion.h>
#include <clverify/custom.h>
#include <clverify/device.h>
#include <clverify/flags.h>
#include <clverify/fuzz.h>
#include <clverify/geometric.h>
#include <clverify/hooks.h>
#include <clverify/integer.h>
#include <clverify/litmus.h>
#include <clverify/math.h>
#include <clverify/options.h>
#include <clverify/random.h>
#include <clverify/reference.h>
#include <clverify/relational.h>
#include <clverify/reports.h>
#include <clverify/result.h>
#include <clverify/run.h>
#include <clverify/status.h>
#include <clverify/storage.h>
#include <clverify/types.h>

#endif
