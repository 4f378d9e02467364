/* The family "math": the math and common built-ins, and the arithmetic operators. */
#ifndef CLVERIFY_MATH_H
#define CLVERIFY_MATH_H

#include <clverify/run.h>

#endif
