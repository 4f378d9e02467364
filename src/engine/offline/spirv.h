/* Finds the faults of a SPIR-V module that a driver would otherwise be blamed for. */
#ifndef CLV_ENGINE_OFFLINE_SPIRV_H
#define CLV_ENGINE_OFFLINE_SPIRV_H

#include "base/status.h"

/* CLV_EBUILD if it is no whole module, imports a function, misplaces a variable, or has no kernel
 * whose name holds `tag`.
 */
clv_status clv_check_module(const void *bytes, size_t size, const char *tag);

#endif
