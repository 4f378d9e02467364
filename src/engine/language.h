/* The OpenCL C and the types that a case may use, given the device and the options. */
#ifndef CLV_ENGINE_LANGUAGE_H
#define CLV_ENGINE_LANGUAGE_H

#include "engine/settings.h"

/* The OpenCL C that the options or the build options ask for, or 0. */
uint32_t clv_chosen_language(const struct clv_settings *settings);

/* The OpenCL C to ask for so that an unqualified pointer is generic, or 0 if the device or the
 * options rule that out. */
uint32_t clv_generic_language(const struct clv_settings *settings);

/* Why a case cannot use the type, or NULL if it can. */
const char *clv_why_no_type(const struct clv_settings *settings, clv_type type);

/* Enables the extension that the type needs, if any. */
void clv_write_type_pragma(struct clv_text *text, const struct clv_device *device, clv_type type);

#endif
