/* Drives the driver from several threads at once, in ways that the specification calls thread-safe:
 * each thread builds a program, and makes kernels, buffers and launches over and over, from its own
 * program and queue and from shared ones in turn. */
#include "families/device/device.h"

#include "base/random.h"
#include "engine/build.h"

#include <stdio.h>

enum { THREADS = 4, ITEMS = CLV_LANE_PERIOD, SMOKE_ROUNDS = 4, ROUNDS = 200 };

struct stress {
    struct clv_engine *engine;
    struct clv_case *subject;
    struct clv_build builds[THREADS + 1]; /* the last is shared */
    struct clv_queue shared_queue;
    uint32_t rounds;
    struct clv_monitor monitor; /* guards `arrived` and the tally */
    uint32_t arrived;
};

/* What one thread holds during one round. */
struct round {
    const struct clv_queue *queue;
    size_t program;
    uint64_t number;
    struct clv_kernel kernel;
    struct clv_buffer buffer;
};

/* Each program has its own factor, so that a mix-up of programs shows as well as one of buffers. */
static uint32_t factor_of(size_t program)
{
    return 2 * (uint32_t)program + 3;
}

static clv_status blame(struct stress *stress, const struct round *round, size_t item,
                        uint32_t input, uint32_t wanted, uint32_t got)
{
    char call[64];
    clv_mismatch mismatch = {
        .width = 1,
        .operand_count = 1,
        .output_count = 1,
        .expected_count = 1,
        .operand_types = { CLV_UINT },
        .output_types = { CLV_UINT },
        .index = round->number * ITEMS + item,
        .input = { input },
        .vector = { { input } },
        .expected = { { wanted } },
        .got = { got },
        .variant = round->queue == &stress->shared_queue ? "shared-queue" : "own-queue",
        .call = call,
    };
    clv_status status;

    snprintf(call, sizeof call, "x * %uu + %uu", factor_of(round->program),
             (uint32_t)round->number);
    clv_lock(&stress->monitor);
    stress->subject->result->tally.is_racing = true;
    status = clv_tally_add(&stress->subject->result->tally, CLV_RULE_VALUE, &mismatch);
    clv_unlock(&stress->monitor);
    return status;
}

static clv_status play(struct stress *stress, struct round *round)
{
    struct clv_launch launch = { .range = clv_linear_range(ITEMS, 1) };
    cl_uint addend = (cl_uint)round->number;
    const struct clv_build *build = &stress->builds[round->program];
    uint32_t inputs[ITEMS], got[ITEMS];
    char name[CLV_KERNEL_NAME_SIZE];

    for (size_t i = 0; i < ITEMS; i++)
        inputs[i] = (uint32_t)clv_random(stress->subject->key, round->number * ITEMS + i);
    clv_kernel_name(name, "clv_scale", build->tag);
    CLV_TRY(clv_kernel_create(&stress->engine->connection, build->program, name, &round->kernel));
    CLV_TRY(clv_buffer_reserve(round->queue, &round->buffer,
                               round->number & 4 ? CLV_TRANSFER_MAP : CLV_TRANSFER_COPY,
                               sizeof inputs));
    CLV_TRY(clv_buffer_write(round->queue, &round->buffer, 0, inputs, sizeof inputs));
    clv_add_buffer(&launch, &round->buffer);
    CLV_ARGUMENT(&launch, addend);
    CLV_TRY(clv_queue_launch(round->queue, &round->kernel, &launch, NULL));
    CLV_TRY(clv_buffer_read(round->queue, &round->buffer, 0, got, sizeof got));
    for (size_t i = 0; i < ITEMS; i++) {
        uint32_t wanted = inputs[i] * factor_of(round->program) + addend;

        if (got[i] != wanted)
            CLV_TRY(blame(stress, round, i, inputs[i], wanted, got[i]));
    }
    return CLV_OK;
}

/* Bounded, since a thread that fails early never comes. */
static void meet_the_others(struct stress *stress, uint32_t meeting)
{
    double deadline = clv_seconds() + 5;

    clv_lock(&stress->monitor);
    stress->arrived++;
    clv_wake_all(&stress->monitor, 0);
    while (stress->arrived < meeting * THREADS && clv_wait_until(&stress->monitor, 0, deadline))
        continue;
    clv_unlock(&stress->monitor);
}

static clv_status drive(void *argument, size_t thread)
{
    struct stress *stress = argument;
    struct clv_queue own_queue = { 0 };
    clv_status status;

    meet_the_others(stress, 1);
    status = clv_build_compile(&stress->builds[thread]);
    meet_the_others(stress, 2);
    if (status == CLV_OK)
        status = clv_queue_open(&own_queue, &stress->engine->connection, false);
    for (uint32_t i = 0; status == CLV_OK && i < stress->rounds; i++) {
        struct round round = {
            .queue = i & 1 ? &stress->shared_queue : &own_queue,
            .program = i & 2 ? THREADS : thread,
            .number = thread * stress->rounds + i,
        };

        if (thread == 0)
            status = clv_engine_announce(stress->engine, CLV_STAGE_LAUNCH);
        if (status == CLV_OK)
            status = play(stress, &round);
        clv_buffer_release(round.queue, &round.buffer);
        clv_kernel_release(&stress->engine->connection, &round.kernel);
    }
    clv_queue_close(&own_queue);
    return status;
}

static clv_status write_programs(struct stress *stress)
{
    for (size_t i = 0; i < CLV_COUNT_OF(stress->builds); i++) {
        struct clv_build *build = &stress->builds[i];

        build->engine = stress->engine;
        CLV_TRY(clv_build_add_case(build, stress->subject->name));
        clv_text_add(
            &build->source,
            "__kernel void clv_scale_" CLV_TAG "(__global uint *values, uint addend)\n{\n"
            "    size_t i = get_global_id(0);\n    values[i] = values[i] * %uu + addend;\n}\n",
            factor_of(i));
        CLV_TRY(clv_build_consult_hooks(build));
    }
    return CLV_OK;
}

static clv_status stress_driver(struct stress *stress)
{
    struct clv_pool *pool;
    clv_status status;

    CLV_TRY(write_programs(stress));
    CLV_TRY(clv_build_compile(&stress->builds[THREADS]));
    CLV_TRY(clv_queue_open(&stress->shared_queue, &stress->engine->connection, false));
    CLV_TRY(clv_engine_announce(stress->engine, CLV_STAGE_LAUNCH));
    /* A pool of its own, so that the threads overlap even on few cores or while builds go on. */
    CLV_TRY(clv_pool_create(&pool, THREADS));
    status = clv_pool_for(pool, THREADS, drive, stress);
    clv_pool_destroy(pool);
    return status;
}

clv_status clv_export_thread_programs(struct clv_case *subject, struct clv_engine *engine)
{
    struct stress stress = { .engine = engine, .subject = subject };
    clv_status status = write_programs(&stress);

    for (size_t i = 0; i < CLV_COUNT_OF(stress.builds); i++) {
        if (status == CLV_OK)
            status = clv_build_compile(&stress.builds[i]);
        clv_build_free(&stress.builds[i]);
    }
    return status;
}

static bool has_offline_fault(const struct stress *stress)
{
    bool has_one = false;

    for (size_t i = 0; i < CLV_COUNT_OF(stress->builds); i++)
        has_one |= stress->builds[i].is_offline_fault;
    return has_one;
}

clv_status clv_check_threads(struct clv_case *subject, struct clv_engine *engine)
{
    const clv_options *options = &engine->settings.options;
    struct stress stress = { .engine = engine, .subject = subject };
    struct clv_failure outcome;
    clv_status status;

    stress.rounds = (uint32_t)clv_min(options->level == CLV_SMOKE ? SMOKE_ROUNDS : ROUNDS,
                                      options->samples / THREADS / ITEMS);
    if (!stress.rounds) {
        clv_case_skip(subject, CLV_SKIPPED_BY_OPTIONS,
                      "the cap on samples is too low for a round on each thread");
        return CLV_OK;
    }
    clv_monitor_init(&stress.monitor);
    status = stress_driver(&stress);
    if (status == CLV_EBUILD && !has_offline_fault(&stress))
        status = clv_result_add_breach(subject->result, CLV_RULE_BUILD, clv_last_error());
    else if (status == CLV_OK)
        subject->result->input_count = (uint64_t)stress.rounds * THREADS * ITEMS;
    subject->result->judged = subject->result->input_count != 0;
    clv_queue_close(&stress.shared_queue);
    clv_failure_save(&outcome, status);
    for (size_t i = 0; i < CLV_COUNT_OF(stress.builds); i++) {
        if (atomic_load(&stress.builds[i].done))
            clv_build_report(&stress.builds[i], stress.builds[i].program ? CLV_OK : CLV_EBUILD);
        clv_build_free(&stress.builds[i]);
    }
    clv_monitor_destroy(&stress.monitor);
    return clv_failure_raise(&outcome);
}
