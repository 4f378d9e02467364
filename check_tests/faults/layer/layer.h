/* The layer is a stack of parts. Each saves the table below it, and puts its own entries in. */
#ifndef FAULTS_LAYER_H
#define FAULTS_LAYER_H

#include "control.h"
#include "device/opencl.h"
#include "fault.h"

#include <CL/cl_icd.h>

#include <stdio.h>

enum { MOST_FAULTS = 256 };

void install_reuse(cl_icd_dispatch *table);
void install_faults(cl_icd_dispatch *table, const char *names);
void install_pose(cl_icd_dispatch *table, const char *name);
void install_hold(cl_icd_dispatch *table, const char *stage);
void install_counting(cl_icd_dispatch *table);

/* Appends a line to the file that CLVERIFY_FAULT_LOG names. */
void testify(const char *event, const char *subject);

/* A layer that cannot do as it was asked must not let a run pass. */
_Noreturn void give_up(const char *why, const char *subject);

/* Never NULL. */
void *allocate(size_t size);
FILE *open_text(char **chars, size_t *length);

/* The arguments of clCreateProgramWithSource as one string, for free(). */
char *join_source(cl_uint count, const char **strings, const size_t *lengths);

/* Answers a query in OpenCL's way. */
cl_int answer(const void *value, size_t size, size_t room, void *out, size_t *size_out);

#endif
