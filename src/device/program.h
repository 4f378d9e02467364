/* Programs, the code that they are made from, and their kernels. */
#ifndef CLV_DEVICE_PROGRAM_H
#define CLV_DEVICE_PROGRAM_H

#include "device/driver.h"

enum clv_code_form { CLV_CODE_SOURCE, CLV_CODE_IL, CLV_CODE_BINARY };

struct clv_program_code {
    enum clv_code_form form;
    char *bytes; /* a zero follows them */
    size_t size;
    char *options;
    char *source; /* NULL, or what an offline compiler made the bytes from */
};

/* Asks the driver for the first form that it has. The caller frees the code, after a failure too.
 */
clv_status clv_program_code_read(const struct clv_connection *connection, cl_program program,
                                 struct clv_program_code *code);
void clv_program_code_free(struct clv_program_code *code);

/* CLV_EBUILD if the compiler refuses the source, CLV_EINVAL if it refuses the options, and CLV_EFILE for a foreign binary. `log`
 * gets the compiler's output either way. */
clv_status clv_program_build(const struct clv_connection *connection,
                             const struct clv_program_code *code, cl_program *program,
                             struct clv_text *log);
void clv_program_release(const struct clv_connection *connection, cl_program program);

/* Only one thread may use a kernel. */
struct clv_kernel {
    cl_kernel handle;
    uint64_t max_work_group;
};

clv_status clv_kernel_create(const struct clv_connection *connection, cl_program program,
                             const char *name, struct clv_kernel *kernel);
void clv_kernel_release(const struct clv_connection *connection, struct clv_kernel *kernel);

/* A NULL value is local memory. */
clv_status clv_kernel_set_argument(const struct clv_connection *connection,
                                   const struct clv_kernel *kernel, size_t index, size_t size,
                                   const void *value);

#endif
