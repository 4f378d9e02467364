/* A device that the real one poses as. */
#ifndef FAULTS_POSE_H
#define FAULTS_POSE_H

#include "layer.h"

struct pose {
    const char *name;
    bool is_embedded;
    bool lacks_long;
    bool lacks_double;
    bool rounds_to_zero;
    bool flushes;
    bool is_opencl_1_1;
    bool has_groups_of_one;
    bool has_little_memory;
    bool lacks_compiler;
    bool gives_positive_zeros;
    bool quiets_nans;
    bool lacks_local_float_atomics;
    bool has_watchdog;
    const char *more_extensions; /* each with a space after it */
    bool claims_two_units;       /* whatever it has */

    /* These make it an illegal one. */
    const char *version;
    const char *device_name;
    bool has_unreadable_device;
    bool refuses_options;
    bool refuses_callbacks;
    bool lists_every_scope;
};

/* The least that an embedded device may have. */
enum { LITTLE_BUFFER = 1 << 20, LITTLE_MEMORY = 4 * LITTLE_BUFFER, LITTLE_LOCAL_MEMORY = 1 << 10 };

/* What the device says of itself, and what it does. */
void install_claims(cl_icd_dispatch *table, const struct pose *pose);
void install_conduct(cl_icd_dispatch *table, const struct pose *pose);

void install_watchdog(cl_icd_dispatch *table);
void install_extensions(cl_icd_dispatch *table);

/* Gives `error`, and logs that the program asked for what the device lacks. */
cl_int refuse(const char *what, cl_int error);

#endif
