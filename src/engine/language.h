/* The OpenCL C and the types that a case may use, given the device and the options. */
#ifndef CLV_ENGINE_LANGUAGE_H
#define CLV_ENGINE_LANGUAGE_H

#include "device/device.h"
#include "engine/case.h"
#include "engine/settings.h"
#include "numeric/type.h"

/* The OpenCL C that the options or the build options ask for, or 0. */
uint32_t clv_chosen_language(const struct clv_settings *settings);

/* Asks for an OpenCL C in which an unqualified pointer is generic, or skips the case. */
void clv_require_generic_pointers(struct clv_case *subject);

/* Asks for at least this OpenCL C, or skips the case. */
void clv_require_language(struct clv_case *subject, uint32_t least);

bool clv_may_use_type(const struct clv_settings *settings, clv_type type);

/* Skips the case unless it can use the type. */
void clv_require_type(struct clv_case *subject, clv_type type);

/* Enables the extension that the type needs, if any. */
void clv_write_type_pragma(struct clv_text *text, const struct clv_device *device, clv_type type);

/* As people write one, and of exactly that type. */
void clv_write_integer_literal(struct clv_text *text, const struct clv_type_info *type,
                               uint64_t bits);

/* The build options that the specification obliges a device to take. */

/* Whether every one of the options is such. A macro or a folder is not, since it may be at fault
 * itself. */
bool clv_are_standard_options(const struct clv_device *device, const char *options);

#endif
