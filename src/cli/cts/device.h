/* The environment variables with which the Khronos suite chooses its device. */
#ifndef CLI_CTS_DEVICE_H
#define CLI_CTS_DEVICE_H

#include "program.h"

enum { DEVICE_INDEX_SIZE = 16 };

/* Writes the chosen device's index as text, or "" if no variable is set. Complains about a bad one.
 */
bool choose_cts_device(char index[DEVICE_INDEX_SIZE], const clv_context_options *options);

#endif
