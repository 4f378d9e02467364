/* From an order in the Khronos suite's terms to the flags of `clverify run`. */
#ifndef CLI_CTS_TRANSLATE_H
#define CLI_CTS_TRANSLATE_H

#include "cts/order.h"

/* Sets the variables that choose the device, where a worker will read them. */
void export_device(const struct cts_order *order);

/* A list of words. It may have to ask the device, so it follows export_device(). */
json_t *run_flags(const struct cts_order *order);

#endif
