/* The family "storage": half as a storage format. */
#ifndef CLVERIFY_STORAGE_H
#define CLVERIFY_STORAGE_H

#include <clverify/run.h>

#endif
