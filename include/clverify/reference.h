/* The library's references and its measure of error, on arrays. They need no driver, and are those
 * of a device with the full profile, subnormals and rounding to nearest.
 *
 * `name` is a whole case that makes one call on scalars, such as "math.exp_float". `operands` and
 * `results` have an array of `count` values for each that the signature lists. */
#ifndef CLVERIFY_REFERENCE_H
#define CLVERIFY_REFERENCE_H

#include <clverify/result.h>

CLV_BEGIN_DECLS

typedef struct clv_signature {
    uint32_t operand_count;
    uint32_t operand_types[CLV_MAX_OPERANDS]; /* clv_type */
    uint32_t result_count;
    uint32_t result_types[CLV_MAX_OUTPUTS];
} clv_signature;

/* Any thread. */
CLV_API clv_status clv_case_signature(const char *name, clv_signature *signature);

/* Writes the exact or the correctly rounded results. Where the specification defines none, they are
 * zero, and so is that byte of `is_defined`, which may be NULL. Any thread. */
CLV_API clv_status clv_compute_references(const char *name, const void *const *operands,
                                          void *const *results, uint8_t *is_defined, size_t count);

/* Writes each result's distance from the true value in ULP; of two results, the larger. It is
 * infinite where an exact or a prescribed result is missed, and NaN where none is defined. Any
 * thread. */
CLV_API clv_status clv_measure_errors(const char *name, const void *const *operands,
                                      const void *const *results, double *errors, size_t count);

CLV_END_DECLS

#endif
