/* Asking the driver what a program was made from. */
#ifndef CLV_DEVICE_PROGRAM_CODE_H
#define CLV_DEVICE_PROGRAM_CODE_H

#include "device/link.h"

enum clv_code_form { CLV_CODE_SOURCE, CLV_CODE_IL, CLV_CODE_BINARY };

struct clv_program_code {
    enum clv_code_form form;
    char *bytes; /* a zero follows them */
    size_t size;
    char *options;
};

/* The first form that the driver has. The caller frees the code, after a failure too. */
clv_status clv_program_code_read(const struct clv_link *link, cl_program program,
                                 struct clv_program_code *code);
void clv_program_code_free(struct clv_program_code *code);

#endif
