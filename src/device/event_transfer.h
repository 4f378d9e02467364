/* Moving data through events. Both calls are done with `data` when they return. */
#ifndef CLV_DEVICE_EVENT_TRANSFER_H
#define CLV_DEVICE_EVENT_TRANSFER_H

#include "device/queue.h"

clv_status clv_write_behind_user_event(const struct clv_queue *queue, cl_mem buffer, size_t offset,
                                       const void *data, size_t size);
clv_status clv_read_with_callback(const struct clv_queue *queue, cl_mem buffer, size_t offset,
                                  void *data, size_t size);

#endif
