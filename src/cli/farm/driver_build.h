/* What tells one build of a driver from the next, which its version string seldom does. */
#ifndef CLI_FARM_DRIVER_BUILD_H
#define CLI_FARM_DRIVER_BUILD_H

#include "json.h"

/* A hash of each library that this process has loaded, by its name without the folder. Those of the
 * C runtime and of clverify are left out. */
json_t *driver_build_record(void);

/* The name of a library in which two headers' builds differ, or NULL. One may have more libraries,
 * as a host with a second driver has. */
const char *differing_library(const json_t *header, const json_t *other);

#endif
