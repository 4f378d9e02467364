#include "families/argument/argument.h"

#include "engine/language.h"

enum need { NOTHING, OWN_PROGRAM, VARIABLES, GENERIC };

static const struct row {
    struct clv_typed_row base;
    clv_argument_jobs *jobs;
    uint32_t form;
    enum need need;
} rows[] = {
    { { "value", CLV_EVERY_TYPE }, clv_values_by_value, 0, NOTHING },
    { { "many_arguments", 0 }, clv_many_arguments, 0, NOTHING },
    { { "struct_by_value", 0 }, clv_struct_arguments, 0, NOTHING },
    { { "struct_by_value_nested", 0 }, clv_struct_arguments, CLV_NESTED, NOTHING },
    { { "struct_by_value_packed", 0 }, clv_struct_arguments, CLV_NESTED | CLV_PACKED, NOTHING },
    { { "struct_by_value_aligned", 0 }, clv_struct_arguments, CLV_ALIGNED, NOTHING },
    { { "struct_by_value_modified", 0 }, clv_struct_arguments, CLV_MODIFIED, NOTHING },
    { { "union_by_value", 0 }, clv_struct_arguments, CLV_NESTED | CLV_UNIONS, NOTHING },
    { { "struct_in_global", 0 },
      clv_struct_arguments,
      CLV_NESTED | CLV_PACKED | CLV_IN_GLOBAL_BUFFER,
      NOTHING },
    { { "struct_in_constant", 0 },
      clv_struct_arguments,
      CLV_NESTED | CLV_ALIGNED | CLV_IN_CONSTANT_BUFFER,
      NOTHING },
    { { "local_pointer", 0 }, clv_local_pointers, 0, NOTHING },
    { { "constant_pointer", 0 }, clv_constant_pointers, 0, OWN_PROGRAM },
    { { "null_pointer", 0 }, clv_null_pointers, 0, NOTHING },
    { { "program_scope_constants", 0 }, clv_program_constants, 0, OWN_PROGRAM },
    { { "program_scope_pointers", 0 }, clv_program_pointers, 0, OWN_PROGRAM },
    { { "program_scope_variables", 0 }, clv_program_variables, 0, VARIABLES },
    { { "generic_pointer", 0 }, clv_generic_pointers, CLV_ANY_SPACE, GENERIC },
    { { "to_global", 0 }, clv_generic_pointers, CLV_TO_GLOBAL, GENERIC },
    { { "to_local", 0 }, clv_generic_pointers, CLV_TO_LOCAL, GENERIC },
    { { "to_private", 0 }, clv_generic_pointers, CLV_TO_PRIVATE, GENERIC },
    { { "get_fence", 0 }, clv_generic_pointers, CLV_GET_FENCE, GENERIC },
};

static void require(struct clv_case *subject, const void *own_row, clv_type type)
{
    const struct row *row = own_row;

    (void)type;
    /* The data at program scope would burden its neighbours, or theirs would burden it. */
    subject->has_own_program = row->need == OWN_PROGRAM || row->need == VARIABLES;
    if (row->need == GENERIC)
        clv_require_generic_pointers(subject);
    if (row->need == VARIABLES)
        clv_require_feature(subject, "__opencl_c_program_scope_global_variables",
                            "program-scope variables");
}

static clv_status make_job(struct clv_job_request *request, struct clv_job *job)
{
    const struct row *row = request->row;
    struct clv_argument_job own = { request, job, .form = row->form };

    clv_job_begin(job, NULL,
                  clv_linear_range(CLV_ARGUMENT_ITEMS, (size_t)clv_min(request->largest_group, 2)));
    job->has_exact_buffers = true; /* some drivers limit the sum of a kernel's constant ones */
    clv_add_line(&own, "uint i = get_global_id(0);\n");
    row->jobs(&own);
    clv_text_put(&request->parameters, "__global uint *out");
    clv_job_add_buffer(job, CLV_OUT, CLV_UINT, own.words * CLV_ARGUMENT_ITEMS);
    job->range.dimensions = own.words != 0;
    return CLV_OK;
}

static void check_job(const struct clv_job_request *request, const struct clv_job *job,
                      struct clv_job_check *check)
{
    const struct row *row = request->row;

    row->jobs(&(struct clv_argument_job){ (struct clv_job_request *)request, (struct clv_job *)job,
                                          check, .form = row->form });
}

static void get_info(const struct clv_family *family, size_t row, struct clv_case_info *info)
{
    clv_type type;
    uint32_t kernels =
        ((const struct row *)clv_job_row(family, row, &type))->jobs == clv_struct_arguments ? 4 : 1;

    clv_set_build_costs(info, 150, 200 * kernels, 200 * kernels * kernels, 200 * kernels * kernels);
    info->types = type ? 1U << type : 0;
}

const struct clv_job_family clv_argument_family = {
    CLV_JOB_FAMILY("argument", rows),
    .base.get_info = get_info,
    .has_types = true,
    .require = require,
    .make_job = make_job,
    .check = check_job,
};
