/* The executor and the writer of reproducers, through a family that uses every kind of argument. */
#include "api/api.h"
#include "base/random.h"
#include "engine/job_family.h"
#include "support/harness.h"

#include <stdlib.h>
#include <string.h>

enum { WIDTH = 6, HEIGHT = 4, PITCH = 8, OFFSET = 100, SIZES = 3 };
enum { GRID, IMAGES, BINARY, ROWS };

static const struct row {
    const char *name, *parameters, *body;
} rows[ROWS] = {
    [GRID] = { "grid",
               "__global uint *out, __global const uint *in, __local uint *shared, uint salt",
               "size_t at = (get_global_id(1) - 100) * get_global_size(0) + get_global_id(0);\n"
               "size_t own = get_local_id(1) * get_local_size(0) + get_local_id(0);\n"
               "shared[own] = in[at];\nbarrier(CLK_LOCAL_MEM_FENCE);\nout[at] = shared[own] ^ "
               "salt;\n" },
    [IMAGES] = { "images",
                 "__write_only image2d_t out, __read_only image2d_t in, sampler_t sampler",
                 "int2 at = (int2)(get_global_id(0), get_global_id(1));\n"
                 "write_imageui(out, at, read_imageui(in, sampler, at + (int2)(1, 0)));\n" },
    [BINARY] = { "binary", "", "" },
};

static struct clv_program_code binary;

static uint32_t input(const struct clv_job_request *request, size_t index)
{
    return (uint32_t)clv_random(request->key, index);
}

static clv_status make_job(struct clv_job_request *request, struct clv_job *job)
{
    const struct clv_image image = { { CL_RGBA, CL_UNSIGNED_INT8 },
                                     { .image_type = CL_MEM_OBJECT_IMAGE2D,
                                       .image_width = WIDTH,
                                       .image_height = HEIGHT,
                                       .image_row_pitch = PITCH * sizeof(cl_uint) } };
    const struct row *row = request->row;

    if (request->number == (row == &rows[GRID] ? SIZES : 1))
        return CLV_OK;
    clv_text_put(&request->parameters, row->parameters);
    clv_text_put(&request->body, row->body);
    if (row == &rows[BINARY]) {
        clv_job_begin(job, NULL, clv_linear_range(WIDTH, 0));
        clv_job_add_buffer(job, CLV_OUT, CLV_UINT, WIDTH);
        job->code = &binary;
        job->kernel_name = "count";
        return CLV_OK;
    }
    if (row == &rows[GRID]) {
        clv_job_begin(
            job, NULL,
            (struct clv_range){ 2, { WIDTH, HEIGHT }, { request->number + 1, 2 }, { 0, OFFSET } });
        clv_job_add_buffer(job, CLV_OUT, CLV_UINT, (size_t)WIDTH * HEIGHT);
        clv_job_add_buffer(job, CLV_IN, CLV_UINT, (size_t)PITCH * HEIGHT);
        clv_job_add_local_memory(job, sizeof(cl_uint) * 2 * SIZES);
        clv_job_add_uint(job, (uint32_t)request->number);
    } else {
        clv_job_begin(job, NULL, (struct clv_range){ 2, .items = { WIDTH, HEIGHT } });
        clv_job_add_image(job, CLV_OUT, CLV_UINT, (size_t)PITCH * HEIGHT, image);
        clv_job_add_image(job, CLV_IN, CLV_UINT, (size_t)PITCH * HEIGHT, image);
        clv_job_add_sampler(
            job, (struct clv_sampling){ CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST });
    }
    CLV_TRY(clv_job_status(job));
    for (size_t i = 0; i < (size_t)PITCH * HEIGHT; i++)
        ((uint32_t *)clv_job_contents(job, 1))[i] = input(request, i);
    return CLV_OK;
}

static void check_job(const struct clv_job_request *request, const struct clv_job *job,
                      struct clv_job_check *check)
{
    for (size_t y = 0; y < clv_max(job->range.items[1], 1); y++) {
        for (size_t x = 0; x < WIDTH; x++) {
            if (request->row == &rows[GRID])
                clv_expect(check, 0, y * WIDTH + x,
                           input(request, y * WIDTH + x) ^ request->number);
            else if (request->row == &rows[IMAGES])
                clv_expect(check, 0, y * PITCH + x,
                           input(request, y * PITCH + clv_min(x + 1, WIDTH - 1)));
            else
                clv_expect(check, 0, x, x);
        }
    }
}

static const struct clv_job_family family = { CLV_JOB_FAMILY("jobs", rows), .make_job = make_job,
                                              .check = check_job };

static clv_result *run_row(clv_context *context, size_t row, const clv_options *options)
{
    clv_result *result;

    ASSERT_OK(clv_test_one(context, (struct clv_case_id){ &family.base, row }, options, &result));
    return result;
}

TABLE_TEST(a_sound_job_passes_by_each_mode_of_transfer, CLV_TRANSFER_EVENT + 1)
{
    clv_context *context = open_context(NULL);
    clv_options options = at_level(CLV_SMOKE);

    options.transfer = row;
    for (size_t i = GRID; i <= IMAGES; i++) {
        clv_result *result = run_row(context, i, &options);

        assert_verdict(result, CLV_PASS);
        ck_assert_uint_eq(clv_result_input_count(result),
                          (i == GRID ? SIZES : 1) * (size_t)WIDTH * HEIGHT);
        clv_result_destroy(result);
    }
    close_context(context);
}

static const struct {
    size_t row;
    struct rewrite fault;
    const char *rule;
} faults[] = {
    { GRID, { "^ salt", "^ salt ^ (at == 7 && salt == 2)", NULL }, "value" },
    { GRID, { "out[at] =", "if (at != 5) out[at] =", NULL }, "unwritten" },
    { GRID, { "barrier(", "out[30] = 0; barrier(", NULL }, "overrun" },
    { GRID, { "shared[own] = in", "shared[own] = unknown", NULL }, "build" },
    { IMAGES, { "(int2)(1, 0)", "(int2)(at.y != 3, 0)", NULL }, "value" },
};

TABLE_TEST(a_faulty_job_fails_and_so_does_its_reproducer_until_it_is_mended, CLV_COUNT_OF(faults))
{
    const struct rewrite *fault = &faults[row].fault, rewrites[] = { *fault, { 0 } };
    clv_context *context = open_context(rewrites);
    clv_result *result = run_row(context, faults[row].row, NULL);
    const char *text = clv_result_reproducer(result, 0), *at = strstr(text, fault->to);
    struct clv_text mended = { 0 };

    assert_breaks_only(result, faults[row].rule);
    ck_assert_int_eq(run_reproducer(text), 1);
    clv_text_add(&mended, "%.*s%s%s", (int)(at - text), text, fault->from, at + strlen(fault->to));
    ck_assert_int_eq(run_reproducer(clv_text_string(&mended)), 0);
    if (!row) {
        const clv_attachment *launch = clv_result_kept(result, 0)->attachments[0];

        ck_assert_uint_eq(clv_result_mismatch_count(result), 1);
        ck_assert_str_eq(launch->name, "launch");
        ck_assert_str_eq(launch->text, "global size 6 x 4, local size 3 x 2, offset 0 x 100");
    }
    clv_text_free(&mended);
    clv_result_destroy(result);
    close_context(context);
}

TEST(a_job_beyond_a_cap_is_left_out_and_said_to_be)
{
    clv_context *context = open_context(NULL);
    clv_options options = at_level(CLV_SMOKE);
    clv_result *some, *none;

    options.max_work_group = 4;
    some = run_row(context, GRID, &options);
    options.max_work_group = 1;
    none = run_row(context, GRID, &options);
    assert_verdict(some, CLV_PASS);
    ASSERT_CONTAINS(clv_result_note(some, 0), "the caps: 1");
    ck_assert_int_eq(clv_result_skip_cause(none), CLV_SKIPPED_BY_OPTIONS);
    clv_result_destroy(some);
    clv_result_destroy(none);
    close_context(context);
}

TABLE_TEST(a_job_may_bring_a_binary_of_its_own, 2)
{
    char source[] =
        "__kernel void count(__global uint *out) { out[get_global_id(0)] = get_global_id(0) + 0; }";
    clv_context *context = open_context(NULL);
    struct clv_connection connection;
    struct clv_text log = { 0 };
    cl_program program;
    clv_result *result;

    *strrchr(source, '0') = row ? '1' : '0';
    clv_connection_init(&connection, &context->driver);
    ASSERT_OK(clv_program_build(
        &connection,
        &(struct clv_program_code){ CLV_CODE_SOURCE, source, strlen(source), "", NULL }, &program,
        &log));
    binary = (struct clv_program_code){ CLV_CODE_BINARY, .options = clv_copy_string("") };
    clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof binary.size, &binary.size, NULL);
    binary.bytes = malloc(binary.size);
    clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary.bytes, (void *)&binary.bytes,
                     NULL);
    result = run_row(context, BINARY, NULL);
    assert_verdict(result, row ? CLV_FAIL : CLV_PASS);
    if (row)
        ck_assert_int_eq(run_reproducer(clv_result_reproducer(result, 0)), 1);
    clv_result_destroy(result);
    clv_program_code_free(&binary);
    clv_program_release(&connection, program);
    clv_text_free(&log);
    close_context(context);
}
