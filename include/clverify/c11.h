/* The family "c11": OpenCL C 2.0's atomic functions. */
#ifndef CLVERIFY_C11_H
#define CLVERIFY_C11_H

#include <clverify/run.h>

#endif
