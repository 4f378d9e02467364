/* Reading the "accuracy" of a case. */
#ifndef CLI_RESULTS_ACCURACY_H
#define CLI_RESULTS_ACCURACY_H

#include "json.h"

/* Wider than any type's exponents, so that nonsense alone is dropped. */
enum { MOST_EXPONENT = 1100 };

struct binade {
    int exponent;
    double ulp;
};

/* A file gives an infinite error as a huge number, since JSON has no infinity. */
double ulp_of(const json_t *value);

/* Infinite where there is none. */
double bound_of(const json_t *accuracy);

const json_t *binades_of(const json_t *accuracy, bool is_negative);

/* False if that element of the list is malformed. */
bool binade_at(const json_t *binades, size_t index, struct binade *binade);

#endif
