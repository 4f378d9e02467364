/* The text of a load or a store, in each address space. */
#ifndef CLV_FAMILIES_STORAGE_KERNEL_H
#define CLV_FAMILIES_STORAGE_KERNEL_H

#include "families/storage/rules.h"

enum { CLV_STORAGE_PRIVATE = CLV_FORM_FAMILY };

/* The built-in's name: "vstorea_half4_rte". */
void clv_write_storage_function(const clv_storage *storage, uint32_t width, struct clv_text *text);

void clv_storage_write_call(const struct clv_sweep *sweep, const struct clv_shape *shape,
                            struct clv_text *text);
void clv_storage_write_before_call(const struct clv_sweep *sweep, const struct clv_shape *shape,
                                   struct clv_text *text);
void clv_storage_write_after_call(const struct clv_sweep *sweep, const struct clv_shape *shape,
                                  struct clv_text *text);

#endif
