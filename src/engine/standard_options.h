/* The build options that the specification obliges a device to take. */
#ifndef CLV_ENGINE_STANDARD_OPTIONS_H
#define CLV_ENGINE_STANDARD_OPTIONS_H

#include "device/device.h"

/* Whether every one of the options is such. A macro or a folder is not, since it may be at fault
 * itself. */
bool clv_are_standard_options(const struct clv_device *device, const char *options);

#endif
