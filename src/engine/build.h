/* Getting one program: through the harness's hooks, then from the compiler, in the background where
 * the driver allows it. */
#ifndef CLV_ENGINE_BUILD_H
#define CLV_ENGINE_BUILD_H

#include "engine/engine.h"

/* Start from zero, set `engine` and write `source` and `options`. It must not move once started. */
struct clv_build {
    struct clv_engine *engine;
    const char **cases;
    size_t case_count;
    struct clv_text source;
    struct clv_text options;
    struct clv_text log;
    cl_program program; /* released with the build, unless it is taken */
    struct clv_program_code offline; /* what an offline compiler made of it */
    uint64_t tag;
    double seconds; /* in the compiler */
    atomic_bool done;
    bool started;
    bool was_edited;
    bool was_supplied;
    bool is_offline_fault; /* it failed, and the driver is not to blame */
    struct clv_work work;
    struct clv_build *next;
};

/* The name must outlive the build. Naming the last one again does nothing. */
clv_status clv_build_add_case(struct clv_build *build, const char *name);

/* Tags the source and calls the hooks, which may supply the program. Only on the caller's thread.
 */
clv_status clv_build_consult_hooks(struct clv_build *build);

/* Builds it unless it was supplied. One that is only exported stays NULL. Any driver thread. */
clv_status clv_build_compile(struct clv_build *build);

/* Tells the hooks how that went, and gives `status` back. Only on the caller's thread. */
clv_status clv_build_report(struct clv_build *build, clv_status status);

/* Those three steps, the second in the background. The rest are for the caller's thread. */
clv_status clv_build_start(struct clv_build *build);
clv_status clv_build_finish(struct clv_build *build);
void clv_build_free(struct clv_build *build);

/* Builds a program of the library's own, once a run. */
clv_status clv_build_shared(struct clv_engine *engine, const char *source,
                            struct clv_shared_program *shared);

/* A program that the harness edited or supplied, or that was compiled offline. The library's own text may lack its fault, so a
 * reproducer must hold this one. */
struct clv_altered_program {
    const struct clv_connection *connection;
    cl_program supplied;          /* borrowed; NULL unless it was supplied */
    struct clv_program_code code; /* of a supplied one, empty until it is needed */
    struct clv_altered_program *next;
};

/* Adds the build's program to a list. `*altered` is NULL if the driver got it as it was written. */
clv_status clv_keep_if_altered(struct clv_altered_program **list, struct clv_build *build,
                               struct clv_altered_program **altered);
void clv_altered_programs_free(struct clv_altered_program *list);

#endif
