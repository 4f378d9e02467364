/* A user's own function, in place of a built-in. */
#ifndef CLV_ENGINE_IMPLEMENTATION_H
#define CLV_ENGINE_IMPLEMENTATION_H

#include "base/text.h"

struct clv_case;
struct clv_engine;

/* Zero is none. */
struct clv_implementation {
    const char *function;   /* within the option */
    struct clv_text source; /* after a #line that names its file */
};

/* `option` is NULL, or "FILE:FUNCTION". The caller frees the source, after a failure too. */
clv_status clv_implementation_read(struct clv_implementation *implementation, const char *option);

/* CLV_EINVAL unless the case makes a call that a function can stand in for. */
clv_status clv_check_replaceable(struct clv_case *subject);

/* Builds trial kernels to find the function's overloads, and has the case call them. CLV_EINVAL if
 * it has none; the case's result then has the compiler's message. */
clv_status clv_adopt_implementation(struct clv_engine *engine, struct clv_case *subject);

#endif
