#include "sweep/digest_run.h"

#include "engine/build.h"

enum { WIDE_GROUP = 256, DIGEST_GROUP = 64, WORDS_PER_FILLER = 4 };

/* The build embeds the portable headers and helpers.cl. */
extern const char clv_helper_source[];

static clv_status build_for(struct clv_pass *pass, uint32_t result_size,
                            struct clv_shared_program *program)
{
    uint32_t operand_size = clv_operand_type(pass->sweep, 0)->size;
    struct clv_text source = { 0 };
    clv_status status;

    clv_text_add(&source, "#define OPERAND %s\n#define RESULT %s\n#define FOLD clv_fold_%d\n%s",
                 clv_type_info(clv_integer_type(operand_size, false))->name,
                 clv_type_info(clv_integer_type(result_size, false))->name,
                 operand_size == 8 || result_size == 8 ? 64 : 32, clv_helper_source);
    status = clv_text_status(&source);
    if (status == CLV_OK)
        status = clv_build_shared(pass->engine, source.chars, program);
    clv_text_free(&source);
    return status;
}

clv_status clv_helpers_build(struct clv_pass *pass)
{
    for (uint32_t is_vector = 0; is_vector < 2; is_vector++) {
        for (size_t k = 0; k < pass->sweep->output_count; k++) {
            CLV_TRY(build_for(pass,
                              clv_type_info(clv_output_type(pass->sweep, k, 1 + is_vector))->size,
                              &pass->helpers[is_vector][k]));
            if (!pass->helpers[is_vector][k].program) {
                pass->schedule.path = CLV_VERIFY_READBACK;
                return clv_result_add_note(
                    pass->result,
                    "the helper kernels did not build, so the results were read back");
            }
        }
    }
    return CLV_OK;
}

static clv_status launch_helper(struct clv_block *block, struct clv_shared_program helpers,
                                const char *stem, struct clv_launch *launch, size_t items,
                                size_t group)
{
    struct clv_engine *engine = block->pass->engine;
    char name[CLV_KERNEL_NAME_SIZE];
    struct clv_kernel kernel;

    clv_kernel_name(name, stem, helpers.tag);
    CLV_TRY(clv_thread_state_kernel(block->thread_state, helpers.program, name, &kernel));
    group = clv_engine_group_size(engine, &kernel, group);
    launch->range = clv_linear_range((size_t)clv_round_up(items, group), group);
    return clv_engine_launch(engine, block->thread_state, &kernel, launch, NULL);
}

clv_status clv_helper_generate(struct clv_block *block, size_t operand, struct clv_buffer *values)
{
    for (cl_uint offset = 0, count; offset < block->extent.count; offset += count) {
        size_t lanes = block->extent.count - offset;
        const struct clv_section *section =
            clv_section_at(&block->pass->inputs, block->extent.first + offset, &lanes);
        struct clv_sampler sampler = section->samplers[operand];
        cl_ulong first = block->extent.first + offset - section->span.first;
        struct clv_launch launch = { 0 };

        count = (cl_uint)lanes;
        sampler.bits = clv_bit_count(clv_operand_type(block->sweep, operand));
        clv_add_buffer(&launch, values);
        CLV_ARGUMENT(&launch, sampler);
        CLV_ARGUMENT(&launch, first);
        CLV_ARGUMENT(&launch, offset);
        CLV_ARGUMENT(&launch, count);
        CLV_TRY(launch_helper(block, block->pass->helpers[0][0], "clv_generate", &launch, count,
                              WIDE_GROUP));
    }
    return CLV_OK;
}

clv_status clv_helper_fill(struct clv_block *block, struct clv_buffer *buffer, uint64_t pattern,
                           size_t bytes)
{
    cl_uint words = (cl_uint)(bytes / sizeof pattern);
    struct clv_launch launch = { 0 };

    clv_add_buffer(&launch, buffer);
    CLV_ARGUMENT(&launch, pattern);
    CLV_ARGUMENT(&launch, words);
    return launch_helper(block, block->pass->helpers[0][0], "clv_fill", &launch,
                         (size_t)clv_divide_up(words, WORDS_PER_FILLER), WIDE_GROUP);
}

clv_status clv_helper_digest(struct clv_block *block, struct clv_digest_request request)
{
    struct clv_fold fold = request.folds ? block->sweep->fold : (struct clv_fold){ 0 };
    struct clv_launch launch = { 0 };

    request.job.key = block->key;
    request.job.columns = request.bytes / CLV_TILE_BYTES * CLV_TILE_COLUMNS;
    request.job.poisons_next = request.next != NULL;
    clv_add_buffer(&launch, request.data);
    clv_add_buffer(&launch, &request.operands[0]);
    clv_add_buffer(&launch, &request.operands[fold.operands > 1]);
    clv_add_buffer(&launch,
                   request.next ? request.next : request.totals); /* some drivers refuse NULL */
    clv_add_buffer(&launch, request.totals);
    CLV_ARGUMENT(&launch, request.job);
    CLV_ARGUMENT(&launch, fold);
    return launch_helper(block, block->pass->helpers[block->shape->width > 1][request.output],
                         "clv_digest", &launch, (size_t)request.job.columns, DIGEST_GROUP);
}
