/* The OpenCL C and the types that a case may use, given the device and the options. */
#ifndef CLV_ENGINE_LANGUAGE_H
#define CLV_ENGINE_LANGUAGE_H

#include "device/device.h"
#include "engine/case.h"
#include "engine/settings.h"

/* The OpenCL C that the options or the build options ask for, or 0. */
uint32_t clv_chosen_language(const struct clv_settings *settings);

/* Asks for an OpenCL C in which an unqualified pointer is generic, or skips the case. */
void clv_require_generic_pointers(struct clv_case *subject);

/* Skips the case unless it can use the type. */
void clv_require_type(struct clv_case *subject, clv_type type);

/* Enables the extension that the type needs, if any. */
void clv_write_type_pragma(struct clv_text *text, const struct clv_device *device, clv_type type);

/* The build options that the specification obliges a device to take. */

/* Whether every one of the options is such. A macro or a folder is not, since it may be at fault
 * itself. */
bool clv_are_standard_options(const struct clv_device *device, const char *options);

#endif
