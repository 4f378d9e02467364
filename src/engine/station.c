#include "engine/station.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

clv_status clv_station_open(struct clv_station *station, const struct clv_link *link,
                            bool profiling)
{
    return station->queue.handle ? CLV_OK : clv_queue_open(&station->queue, link, profiling);
}

void clv_station_close(struct clv_station *station)
{
    clv_station_release_buffers(station);
    clv_queue_close(&station->queue);
    clv_station_forget_kernels(station);
    clv_scratch_free(&station->memory);
}

clv_status clv_station_kernel(struct clv_station *station, cl_program program, const char *name,
                              struct clv_kernel *kernel)
{
    struct clv_station_kernel *entry;

    for (size_t i = station->kernel_count; i--;) {
        if (station->kernels[i].program == program && !strcmp(station->kernels[i].name, name)) {
            *kernel = station->kernels[i].kernel;
            return CLV_OK;
        }
    }
    entry = clv_grow(station->kernels, station->kernel_count, sizeof *entry);
    if (!entry)
        return clv_out_of_memory();
    station->kernels = entry;
    CLV_TRY(clv_kernel_create(station->queue.link, program, name, kernel));
    entry += station->kernel_count++;
    entry->program = program;
    entry->kernel = *kernel;
    snprintf(entry->name, sizeof entry->name, "%s", name);
    return CLV_OK;
}

clv_status clv_station_shape_kernel(struct clv_station *station, const struct clv_shape *shape,
                                    struct clv_kernel *kernel)
{
    char name[CLV_KERNEL_NAME_SIZE];

    clv_shape_kernel_name(name, shape->placement.kernel, shape->placement.tag);
    return clv_station_kernel(station, shape->placement.program, name, kernel);
}

void clv_station_forget_kernels(struct clv_station *station)
{
    for (size_t i = 0; i < station->kernel_count; i++)
        clv_kernel_release(station->queue.link, &station->kernels[i].kernel);
    free(station->kernels);
    station->kernels = NULL;
    station->kernel_count = 0;
}

void clv_station_release_buffers(struct clv_station *station)
{
    for (size_t i = 0; i < CLV_STATION_BUFFERS; i++)
        clv_buffer_release(&station->queue, &station->buffers[i]);
}
