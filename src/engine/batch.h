/* A batch: consecutive cases that share a program. Compiling dominates small runs, and one big
 * program costs far less than many small ones. */
#ifndef CLV_ENGINE_BATCH_H
#define CLV_ENGINE_BATCH_H

#include "engine/build.h"
#include "engine/source.h"

struct clv_batch {
    struct clv_engine *engine;
    struct clv_case **cases;
    size_t case_count;
    struct clv_piece *pieces; /* of the program that is being built */
    size_t piece_count;
    uint32_t last_program; /* the highest number among its variants */
    bool may_fuse;
    struct clv_build build;
    struct clv_failure start_failure;
    bool finished;
    double seconds;       /* that the compiler took for all its programs */
    cl_program *programs; /* more than one if it had to be split */
    size_t program_count;
    struct clv_altered_program *altered;
    struct clv_batch *next;
};

/* In milliseconds. Larger programs save little more, and would leave workers idle at a run's end.
 */
enum { CLV_SLICE_BUILD_COST = 6400, CLV_SLICE_RUN_COST = 25600 };

/* A slice is the cases that cost about as much as one program should. Gives how many of the first
 * make one, which depends on no device. A batch never has cases of two slices. */
size_t clv_slice_length(const struct clv_case_id *ids, size_t count, const clv_options *options);

/* Takes the first cases of `ids`, at least one, and starts to build them. `alone` takes just one,
 * and gives each of its variants a kernel. */
clv_status clv_batch_start(struct clv_batch **batch, struct clv_engine *engine,
                           const struct clv_case_id *ids, size_t count, bool alone);

/* Waits for the first program, and builds any others. What does not build is narrowed down to the
 * guilty variants and recorded in their cases; any other failure is left in each case that it
 * stops. */
void clv_batch_finish(struct clv_batch *batch);

/* The case's part of the time that its batch took to build. */
double clv_build_seconds(const struct clv_batch *batch, const struct clv_case *subject);
void clv_batch_destroy(struct clv_batch *batch);

#endif
