/* Writing the program for a list of shapes, fusing them into shared kernels where that is allowed.
 */
#ifndef CLV_ENGINE_SOURCE_H
#define CLV_ENGINE_SOURCE_H

#include "engine/case.h"

/* A shape, and the case that it belongs to. */
struct clv_piece {
    struct clv_case *subject;
    struct clv_shape *shape;
};

/* Also sets each shape's placement, but for what the build adds. */
clv_status clv_write_program(struct clv_text *source, const struct clv_piece *pieces, size_t count,
                             bool may_fuse);
void clv_write_build_options(struct clv_text *options, const struct clv_case *subject);

#endif
