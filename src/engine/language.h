/* The OpenCL C and the types that a case may use, given the device and the options. */
#ifndef CLV_ENGINE_LANGUAGE_H
#define CLV_ENGINE_LANGUAGE_H

#include "device/device.h"
#include "engine/case.h"
#include "engine/settings.h"
#include "numeric/type.h"

/* The OpenCL C that the options or the build options ask for, or 0. */
uint32_t clv_chosen_language(const struct clv_settings *settings);

/* For a part of OpenCL C 2.0 that from 3.0 on is claimed by its macro. The first gives an OpenCL C
 * that has it, or 0. The second asks for that, or skips the case. */
uint32_t clv_language_with(const struct clv_settings *settings, const char *macro);
void clv_require_feature(struct clv_case *subject, const char *macro, const char *noun);

/* Skips the case if the answer is 0. A query that fails is the case's failure. */
void clv_require_claim(struct clv_case *subject, cl_device_info query, const char *reason);

/* Asks for an OpenCL C in which an unqualified pointer is generic, or skips the case. */
void clv_require_generic_pointers(struct clv_case *subject);

/* Asks for at least this OpenCL C, or skips the case. */
void clv_require_language(struct clv_case *subject, uint32_t least);

/* A bit for each that the device lacks or the options leave out. */
uint32_t clv_unusable_types(const clv_device_info *device, const clv_options *options);
bool clv_may_use_type(const struct clv_settings *settings, clv_type type);

/* Skips the case unless it can use the type. */
void clv_require_type(struct clv_case *subject, clv_type type);

/* Does nothing for NULL, or for an extension that the device does not list. */
void clv_write_extension_pragma(struct clv_text *text, const struct clv_device *device,
                                const char *extension);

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
