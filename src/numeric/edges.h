/* Lists of edge values, the most telling first. */
#ifndef CLV_NUMERIC_EDGES_H
#define CLV_NUMERIC_EDGES_H

#include "numeric/type.h"

/* Zero is an empty list. Running out of memory is remembered, so check once, at the end. */
struct clv_values {
    uint64_t *bits;
    size_t count;
    bool failed;
};

void clv_values_add(struct clv_values *values, uint64_t bits);
void clv_values_free(struct clv_values *values);

/* Adds `magnitude` with each sign that the type has, if it is within the type's range. */
void clv_add_signed(struct clv_values *values, const struct clv_type_info *type,
                    uint64_t magnitude);

/* The same, and its two neighbours. */
void clv_add_around(struct clv_values *values, const struct clv_type_info *type,
                    uint64_t magnitude);

/* Zeros, ones, limits, and for a floating type infinities, NaNs of each kind and subnormals. */
void clv_add_type_edges(struct clv_values *values, const struct clv_type_info *type);

#endif
