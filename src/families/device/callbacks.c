/* The only case that sets an event's callback, so that a driver without them fails no other. */
#include "families/device/device.h"

#include <string.h>

clv_status clv_check_callbacks(struct clv_case *subject, struct clv_engine *engine)
{
    /* The callback is set while some of these reads are under way, and after others have ended. */
    static const size_t sizes[] = { 4, 1 << 10, 1 << 18 };
    const size_t largest = sizes[CLV_COUNT_OF(sizes) - 1];
    struct clv_scratch data = { 0 };
    struct clv_buffer buffer = { 0 };
    struct clv_queue queue = { 0 };
    clv_status status = clv_engine_announce(engine, CLV_STAGE_LAUNCH);

    if (status == CLV_OK)
        status = clv_scratch_reserve(&data, largest);
    if (status == CLV_OK)
        status = clv_queue_open(&queue, &engine->connection, false);
    if (status == CLV_OK)
        status = clv_buffer_reserve(&queue, &buffer, CLV_TRANSFER_COPY, largest);
    if (status == CLV_OK)
        status = clv_buffer_write(&queue, &buffer, 0, memset(data.bytes, 0, largest), largest);
    for (size_t i = 0; status == CLV_OK && i < CLV_COUNT_OF(sizes); i++) {
        status = clv_buffer_read_with_callback(&queue, &buffer, data.bytes, sizes[i]);
        subject->result->input_count += status == CLV_OK;
    }
    subject->result->judged = status == CLV_OK;
    clv_buffer_release(&queue, &buffer);
    clv_queue_close(&queue);
    clv_scratch_free(&data);
    return status;
}
