/* A program that the harness edited or supplied. The library's own text may lack its fault, so a
 * reproducer must hold this one. */
#ifndef CLV_ENGINE_ALTERED_H
#define CLV_ENGINE_ALTERED_H

#include "engine/build.h"

struct clv_altered_program {
    const struct clv_link *link;
    struct clv_text source;
    struct clv_text options;
    cl_program supplied; /* borrowed; NULL if the library built `source` */
    struct clv_text c_text;
    struct clv_altered_program *next;
};

/* Adds the build's program to a list. `*altered` is NULL if the hooks left it as it was written. */
clv_status clv_keep_if_altered(struct clv_altered_program **list, const struct clv_build *build,
                               struct clv_altered_program **altered);
void clv_altered_programs_free(struct clv_altered_program *list);

/* What clv_write_program_in_c() writes, for the program as it was really made. It owns the text. */
clv_status clv_altered_program_in_c(struct clv_altered_program *altered, const char **text);

#endif
