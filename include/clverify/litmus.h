/* The family "litmus": the memory model. */
#ifndef CLVERIFY_LITMUS_H
#define CLVERIFY_LITMUS_H

#include <clverify/run.h>

#endif
