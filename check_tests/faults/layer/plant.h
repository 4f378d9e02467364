/* Planting a fault in a program's source. */
#ifndef FAULTS_PLANT_H
#define FAULTS_PLANT_H

#include "fault.h"

/* In the build log, before the fault's name, where a program used an overload that must not build.
 */
#define PLANTED_ERROR "planted error: "

/* Replaces the source, which is for free(), if the fault has a place in it. */
bool plant(const struct fault *fault, char **source);

/* A macro for the build options: the program is being built with a fault's `build_option`. */
#define HAS_OPTION_MACRO "FAULT_HAS_OPTION"

#endif
