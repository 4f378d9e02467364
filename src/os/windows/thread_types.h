/* Each of Windows's types is one pointer. <windows.h> would take names such as `near` and `small`
 * from the rest of the library. */
#ifndef CLV_OS_WINDOWS_THREAD_TYPES_H
#define CLV_OS_WINDOWS_THREAD_TYPES_H

#include <stdint.h>

typedef void *clv_thread, *clv_mutex, *clv_condition;

struct clv_thread_modes {
    uint32_t sse;
    uint16_t x87;
};

#endif
