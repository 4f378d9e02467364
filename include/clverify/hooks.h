/* Callbacks into the harness.
 *
 * Hooks run one at a time, on the thread that made the call and in its floating-point state. What
 * they are given is valid until they return. A hook that uses its own context gets CLV_EBUSY,
 * except from clv_cancel(), clv_context_device() and clv_context_destroy().
 *
 * In an isolated context they still run in the harness. There `progress` comes at each change of
 * what is in flight and otherwise 20 times a second at most, a clv_program_info has no OpenCL
 * objects, and supply_program is refused. Where several workers share a run, each call of
 * `progress` tells of one worker's cases, and programs come in no fixed order.
 */
#ifndef CLVERIFY_HOOKS_H
#define CLVERIFY_HOOKS_H

#include <clverify/result.h>

/* What cl_context, cl_device_id and cl_program point to; naming them spares you OpenCL's headers.
 */
struct _cl_context;
struct _cl_device_id;
struct _cl_program;

CLV_BEGIN_DECLS

typedef enum clv_log_level CLV_BASE_UINT32 {
    CLV_LOG_DEBUG = 1,
    CLV_LOG_INFO = 2,
    CLV_LOG_WARNING = 3,
    CLV_LOG_DRIVER = 4, /* a message from the driver's context callback */
    CLV_LOG_NOTICE = 5  /* for the user: a line of a file is passed over, an earlier file is kept */
} clv_log_level;

typedef enum clv_stage { CLV_STAGE_BUILD = 1, CLV_STAGE_LAUNCH = 2 } clv_stage;

/* What is about to happen, and every case that is in flight. */
typedef struct clv_progress {
    uint32_t size;
    uint32_t stage;       /* a clv_stage */
    uint64_t cases_done;  /* in this run */
    uint64_t case_count;  /* likewise */
    uint64_t inputs_done; /* in the running case */
    uint64_t input_count; /* likewise; 0 until it is known */
    uint64_t building_count;
    const char *const *building; /* the cases whose programs are being built */
    const char *running;         /* the case whose kernels are being launched, or NULL */
    double seconds_left;         /* an estimate for the whole run; from 1.1 on */
} clv_progress;

/* A program that the library needs. The same cases and options give the same programs on every run,
 * so `hash`, with the device and its driver's version, can key a cache of binaries. The OpenCL
 * objects are lent: retain one to keep it. */
typedef struct clv_program_info {
    uint32_t size;
    uint32_t case_count; /* 0 for the library's own generator and digest kernels */
    uint64_t hash;       /* of `source` and `build_options` */
    const char *const *cases;
    const char *source;
    const char *build_options;
    struct _cl_context *context;
    struct _cl_device_id *device;
    /* These two are for program_built, and zero before it. */
    struct _cl_program *built; /* NULL if the build failed */
    uint32_t was_supplied;     /* 1 if it came from supply_program */
    uint32_t reserved;
} clv_program_info;

/* Any hook may be NULL. One that returns an int returns 0 to go on, and anything else to cancel the
 * run. */
typedef struct clv_hooks {
    uint32_t size;
    uint32_t reserved; /* 0 */
    void *user;        /* given to every hook; must live as long as they are set */

    /* Notes, build logs and the driver's messages. */
    void (*log)(void *user, clv_log_level level, const char *message);

    /* Around each case. The result is the one that the call is about to give; do not destroy it. */
    void (*case_begin)(void *user, const char *name);
    void (*case_end)(void *user, const clv_result *result);

    /* Before each build, and before each launch that the calling thread makes. */
    int (*progress)(void *user, const clv_progress *progress);

    /* For each kept mismatch, just before case_end. */
    void (*mismatch)(void *user, const char *name, const clv_mismatch *mismatch);

    /* May point `*source` or `*build_options` at other text, which stays the hook's; the
     * library copies it before it calls another hook or returns. The rules follow clv_options
     * alone, not what is added here. */
    int (*edit_program)(void *user, const clv_program_info *program, const char **source,
                        const char **build_options);

    /* Sees the program as edited. May set `*built` to a cl_program that is already built for the
     * device, and so hands over one reference; if it does not, the library builds the source. */
    int (*supply_program)(void *user, const clv_program_info *program, struct _cl_program **built);

    /* After each build, with CLV_OK or why it failed, and the compiler's log. */
    int (*program_built)(void *user, const clv_program_info *program, clv_status status,
                         const char *log);
} clv_hooks;

#define CLV_HOOKS_INIT                                                                             \
    {                                                                                              \
        sizeof(clv_hooks), 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL                 \
    }

/* Does what the macro does, for callers without macros. `size` is sizeof *hooks. Any thread. */
CLV_API clv_status clv_hooks_init(clv_hooks *hooks, size_t size);

CLV_END_DECLS

#endif
