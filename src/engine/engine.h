/* What the cases of one run share: settings, threads with their own OpenCL objects, and the report
 * of progress. */
#ifndef CLV_ENGINE_ENGINE_H
#define CLV_ENGINE_ENGINE_H

#include "base/memory.h"
#include "base/pool.h"
#include "device/buffer.h"
#include "engine/case.h"
#include "engine/context.h"
#include "numeric/loops.h"

enum { CLV_THREAD_STATE_BUFFERS = 64 };

struct clv_thread_state_kernel {
    cl_program program;
    char name[CLV_KERNEL_NAME_SIZE];
    struct clv_kernel kernel;
};

/* Zero is a closed one. Buffers and memory stay from case to case, since making them is slow. */
struct clv_thread_state {
    struct clv_queue queue;
    struct clv_thread_state_kernel *kernels;
    size_t kernel_count;
    struct clv_buffer
        buffers[CLV_THREAD_STATE_BUFFERS]; /* each kind of case has its own use for them */
    struct clv_scratch memory;
    bool times_launches;   /* then each is waited for, */
    double longest_launch; /* and this may grow, in seconds */
};

/* The thread state keeps the kernel until it is told to forget. */
clv_status clv_thread_state_kernel(struct clv_thread_state *thread_state, cl_program program,
                                   const char *name, struct clv_kernel *kernel);
clv_status clv_thread_state_variant_kernel(struct clv_thread_state *thread_state,
                                           const struct clv_variant *variant,
                                           struct clv_kernel *kernel);
void clv_thread_state_forget_kernels(struct clv_thread_state *thread_state);
void clv_thread_state_release_buffers(struct clv_thread_state *thread_state);

struct clv_build;

/* A program of the library's own, kept for the whole run. */
struct clv_shared_program {
    uint64_t hash; /* of its source, before that was tagged */
    uint64_t tag;
    cl_program program; /* NULL if it did not build */
};

/* What a run has learnt of pairs of work-groups that wait for each other. */
struct clv_pair_record {
    uint64_t spins_in_time; /* how long a wait fits into a launch */
    bool spreads;           /* whether the next launch calls clv_spread_threads(), */
    double spread_seconds;  /* and how long that may wait */
    bool was_tried;         /* whether the driver lets a loop run long, */
    bool may_be_long;       /* and the answer */
    bool has_missed;        /* the last case that needed a meeting gave up */
};

struct clv_engine {
    struct clv_context *context;
    const clv_hooks *hooks; /* for progress and for programs */
    struct clv_connection connection;
    struct clv_settings settings;
    const struct clv_loops *loops;
    struct clv_pool *pool;
    struct clv_thread_state
        *thread_states; /* one for each driver thread; the first is the caller's */
    struct clv_shared_program *shared_programs;
    size_t shared_program_count;
    struct clv_build *builds; /* those under way */
    struct clv_pair_record pairs;
    /* With options.digests: what the file has of the running case, which replaces that. */
    struct clv_text *digests;
    struct clv_part part;
    clv_input *edges; /* NULL, or those that the part takes its inputs from */
    clv_progress progress;
    _Atomic uint64_t inputs_done;
};

/* The caller closes the engine, after a failure too. */
clv_status clv_engine_open(struct clv_engine *engine, struct clv_context *context,
                           const clv_options *options, const clv_hooks *hooks);
void clv_engine_close(struct clv_engine *engine);

/* Opens thread state `number` if need be. */
clv_status clv_engine_thread_state(struct clv_engine *engine, size_t number,
                                   struct clv_thread_state **thread_state);

/* After a driver error, whatever they hold may be broken. */
void clv_engine_close_thread_states(struct clv_engine *engine);

/* Tells the harness what is about to happen. Only on the caller's thread. */
clv_status clv_engine_announce(struct clv_engine *engine, clv_stage stage);

/* Launches on a thread state, and announces it if that is the caller's. `seconds` is NULL, or gets
 * the kernel's time by the device's own clock. */
clv_status clv_engine_launch(struct clv_engine *engine, struct clv_thread_state *thread_state,
                             const struct clv_kernel *kernel, const struct clv_launch *launch,
                             double *seconds);

/* The largest power of two, up to `wanted`, that the kernel and the options allow for a group. */
size_t clv_engine_group_size(const struct clv_engine *engine, const struct clv_kernel *kernel,
                             size_t wanted);

#endif
