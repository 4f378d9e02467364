/* Programs and their kernels. */
#ifndef CLV_DEVICE_PROGRAM_H
#define CLV_DEVICE_PROGRAM_H

#include "device/link.h"

/* CLV_EBUILD if the compiler refuses the source, and CLV_EINVAL if it refuses the options. `log`
 * gets the compiler's output either way. */
clv_status clv_program_build(const struct clv_link *link, const char *source, const char *options,
                             cl_program *program, struct clv_text *log);
void clv_program_release(const struct clv_link *link, cl_program program);

/* Only one thread may use a kernel. */
struct clv_kernel {
    cl_kernel handle;
    uint64_t max_work_group;
};

clv_status clv_kernel_create(const struct clv_link *link, cl_program program, const char *name,
                             struct clv_kernel *kernel);
void clv_kernel_release(const struct clv_link *link, struct clv_kernel *kernel);

#endif
