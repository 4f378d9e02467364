/* A job is one launch as data: a kernel, a range, and arguments with their contents. The executor
 * poisons its outputs, guards them, launches it and reads them back. */
#ifndef CLV_ENGINE_JOB_H
#define CLV_ENGINE_JOB_H

#include "device/buffer.h"
#include "device/image.h"
#include "engine/engine.h"
#include "engine/settings.h"

enum {
    CLV_GUARD_BYTES = 256, /* after each buffer */
    CLV_RUNS = 2           /* each has its own poison */
};

enum clv_argument_kind { CLV_VALUE, CLV_LOCAL_MEMORY, CLV_BUFFER, CLV_IMAGE, CLV_SAMPLER };

/* What the kernel does with a buffer or an image. Nothing is moved for one that is idle. */
enum clv_direction { CLV_IDLE, CLV_IN, CLV_OUT, CLV_IN_OUT };

struct clv_argument {
    enum clv_argument_kind kind;
    enum clv_direction direction;
    clv_type type;                        /* of its elements; CLV_UCHAR for a struct's bytes */
    size_t size;                          /* in bytes, without the guard */
    struct clv_scratch contents;          /* zeros at first; an output has none */
    struct clv_scratch results[CLV_RUNS]; /* what each run left in an output */
    struct clv_image image;
    struct clv_sampling sampling;

    /* The executor's, during a launch. */
    struct clv_image_handle image_handle;
    cl_sampler sampler_handle;
};

/* Zero is an empty one. Its memory serves one job after another. */
struct clv_job {
    /* The kernel is a variant's, which its batch has built, or else is in a program of its own. */
    const struct clv_variant *variant;
    const struct clv_program_code *code;
    const char *kernel_name;

    /* NULL, or the stem of a kernel without arguments in the variant's program. One work-item runs
     * it before each run. */
    const char *earlier_kernel;

    struct clv_range range;
    clv_transfer transfer; /* by default, as the options say */
    bool fills_on_device;
    bool has_exact_buffers; /* none is a larger one that an earlier job left */
    bool prints;            /* then the driver must own its process */
    struct clv_argument *arguments;
    size_t argument_count, argument_room;
    bool is_short_of_memory;

    struct clv_text printed[CLV_RUNS];

    /* Of the latest run. */
    double seconds;
    bool is_overrun;
};

/* Drops the arguments, for a new job. `variant` may be NULL. */
void clv_job_begin(struct clv_job *job, const struct clv_variant *variant, struct clv_range range);
void clv_job_free(struct clv_job *job);

/* Each adds the next argument. Check clv_job_status() before filling in any contents. */
void clv_job_add_uint(struct clv_job *job, uint32_t value);
void clv_job_add_value(struct clv_job *job, clv_type type, size_t count);
void clv_job_add_local_memory(struct clv_job *job, size_t size);
void clv_job_add_buffer(struct clv_job *job, enum clv_direction direction, clv_type type,
                        size_t count);
void clv_job_add_image(struct clv_job *job, enum clv_direction direction, clv_type type,
                       size_t count, struct clv_image image);
void clv_job_add_sampler(struct clv_job *job, struct clv_sampling sampling);

static inline clv_status clv_job_status(const struct clv_job *job)
{
    return job->is_short_of_memory ? clv_out_of_memory() : CLV_OK;
}

static inline void *clv_job_contents(const struct clv_job *job, size_t argument)
{
    return job->arguments[argument].contents.bytes;
}

static inline const void *clv_job_results(const struct clv_job *job, size_t argument, size_t run)
{
    return job->arguments[argument].results[run].bytes;
}

/* What an output's element of `size` bytes holds until it is written. */
static inline uint64_t clv_job_poison(size_t run, uint32_t size)
{
    return clv_low_bits(8 * size) / UINT8_MAX * (run ? 0x58 : 0xa7);
}

static inline clv_transfer clv_job_transfer(const struct clv_job *job, const clv_options *options)
{
    return job->transfer       ? job->transfer
           : options->transfer ? (clv_transfer)options->transfer
                               : CLV_TRANSFER_COPY;
}

static inline size_t clv_count_items(const size_t *sizes, uint32_t dimensions)
{
    size_t count = 1;

    while (dimensions--)
        count *= sizes[dimensions];
    return count;
}

/* How many bytes so many buffers may hold together. */
uint64_t clv_job_room(const struct clv_settings *settings, size_t buffers);

/* The largest power of two, up to `*group`, in which the variant's kernel can run. */
clv_status clv_fit_group(struct clv_engine *engine, const struct clv_variant *variant,
                         size_t *group);

/* Only on the caller's thread. The second makes each run in turn. */
clv_status clv_run_job(struct clv_engine *engine, struct clv_job *job);
clv_status clv_run_job_twice(struct clv_engine *engine, struct clv_job *job);

/* What two runs of one kernel, on the same inputs and different poison, say about a result. */

struct clv_run_finding {
    clv_rule rule; /* that its value breaks */
    bool is_unwritten;
};

/* Gives the run to report, and mends its rule, which is none if both are legal. A waived fault in
 * the first never hides one in the second. */
static inline size_t clv_blame_a_run(struct clv_run_finding runs[2],
                                     const struct clv_case_rules *waived, const char *variant)
{
    bool is_in_both = runs[0].rule && runs[1].rule;

    for (size_t run = 0; run < 2; run++)
        if (runs[run].rule && (runs[run].is_unwritten || !is_in_both))
            runs[run].rule = runs[run].is_unwritten ? CLV_RULE_UNWRITTEN : CLV_RULE_INTERMITTENT;
    return runs[1].rule && (!runs[0].rule || clv_is_waived(waived, runs[0].rule, variant));
}

#endif
