/* What one driver thread owns: a queue, kernels, buffers and working memory. */
#ifndef CLV_ENGINE_STATION_H
#define CLV_ENGINE_STATION_H

#include "base/memory.h"
#include "device/buffer.h"
#include "engine/case.h"

enum { CLV_STATION_BUFFERS = 64 };

struct clv_station_kernel {
    cl_program program;
    char name[CLV_KERNEL_NAME_SIZE];
    struct clv_kernel kernel;
};

/* Zero is a closed one. Buffers and memory stay from case to case, since making them is slow. */
struct clv_station {
    struct clv_queue queue;
    struct clv_station_kernel *kernels;
    size_t kernel_count;
    struct clv_buffer buffers[CLV_STATION_BUFFERS]; /* each kind of case has its own use for them */
    struct clv_scratch memory;
    bool times_launches;   /* then each is waited for, */
    double longest_launch; /* and this may grow, in seconds */
};

/* Does nothing to an open one. */
clv_status clv_station_open(struct clv_station *station, const struct clv_link *link,
                            bool profiling);
void clv_station_close(struct clv_station *station);

/* The station keeps the kernel until it is told to forget. */
clv_status clv_station_kernel(struct clv_station *station, cl_program program, const char *name,
                              struct clv_kernel *kernel);
clv_status clv_station_shape_kernel(struct clv_station *station, const struct clv_shape *shape,
                                    struct clv_kernel *kernel);
void clv_station_forget_kernels(struct clv_station *station);
void clv_station_release_buffers(struct clv_station *station);

#endif
