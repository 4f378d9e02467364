/* The vector constructs' names and order: by construct, then by type. */
#include "families/vector/vector.h"

#include "base/random.h"
#include "engine/language.h"

enum { EVERY_TYPE = (2 << CLV_DOUBLE) - (1 << CLV_CHAR) };

static const struct construct {
    const char *name, *suffix; /* the type stands between them */
    uint32_t types;
    clv_vector_jobs *jobs;
    uint32_t milliseconds;
} constructs[] = {
    { "vload", "", EVERY_TYPE, clv_vector_loads, 400 },
    { "vstore", "", EVERY_TYPE, clv_vector_stores, 400 },
    { "shuffle", "", EVERY_TYPE, clv_shuffles, 500 },
    { "shuffle2", "", EVERY_TYPE, clv_shuffles_of_two, 600 },
    { "swizzle", "", EVERY_TYPE, clv_swizzles, 300 },
    { "literal", "", EVERY_TYPE, clv_vector_literals, 100 },
    { "as_type", "", EVERY_TYPE, clv_reinterpretations, 100 },
    { "size", "", EVERY_TYPE, clv_vector_sizes, 100 },
    { "swizzle", "_rgba", 1 << CLV_INT | 1 << CLV_FLOAT, clv_swizzles, 200 },
    { "vload", "_generic", EVERY_TYPE, clv_vector_loads, 300 },
    { "vstore", "_generic", EVERY_TYPE, clv_vector_stores, 400 },
};

static const struct construct *construct_at(size_t row, clv_type *type)
{
    const struct construct *construct = constructs;

    for (; row >= clv_count_types(construct->types); construct++)
        row -= clv_count_types(construct->types);
    *type = clv_type_among(construct->types, row);
    return construct;
}

static size_t count_cases(const struct clv_family *family)
{
    size_t count = 0;

    (void)family;
    for (size_t i = 0; i < CLV_COUNT_OF(constructs); i++)
        count += clv_count_types(constructs[i].types);
    return count;
}

static void name_case(const struct clv_family *family, size_t row, struct clv_text *name)
{
    clv_type type;
    const struct construct *construct = construct_at(row, &type);

    (void)family;
    clv_text_add(name, "%s_%s%s", construct->name, clv_type_name(type), construct->suffix);
}

static void describe(const struct clv_family *family, size_t row, struct clv_case *subject)
{
    clv_type type;
    const struct construct *construct = construct_at(row, &type);

    clv_require_type(subject, type);
    if (*construct->suffix && construct->jobs == clv_swizzles)
        clv_require_language(subject, 300);
    else if (*construct->suffix)
        clv_require_generic_pointers(subject);
    if (clv_case_is_skipped(subject))
        return;
    clv_describe_job_case(family, row, subject);
    if (!subject->variant_count)
        clv_case_skip(subject, CLV_SKIPPED_BY_OPTIONS, "its widths were left out");
}

static clv_status make_or_check(struct clv_job_request *request, struct clv_job *job,
                                struct clv_job_check *check)
{
    struct clv_vector_job own = { .request = request, .job = job, .check = check };
    const struct construct *construct = construct_at(request->subject->id.row, &own.type);

    own.is_special = *construct->suffix;
    if (!check)
        clv_write_type_pragma(&request->preamble, request->subject->settings->device, own.type);
    return construct->jobs(&own);
}

static clv_status make_job(struct clv_job_request *request, struct clv_job *job)
{
    return make_or_check(request, job, NULL);
}

static void check_job(const struct clv_job_request *request, const struct clv_job *job,
                      struct clv_job_check *check)
{
    make_or_check((struct clv_job_request *)request, (struct clv_job *)job, check);
}

clv_status clv_add_random_buffer(const struct clv_vector_job *own, clv_type type, size_t count)
{
    uint32_t size = clv_type_size(type);
    const struct clv_type_info *as_float =
        clv_type_info(size < 2 ? type : CLV_HALF + (uint32_t)__builtin_ctz(size) - 1);
    const struct clv_fp_mode mode = clv_fp_mode_for(own->request->subject->settings, CLV_FLOAT);
    size_t argument = own->job->argument_count;

    clv_job_add_buffer(own->job, CLV_IN, type, count);
    CLV_TRY(clv_job_status(own->job));
    for (size_t i = 0; i < count; i++) {
        uint64_t bits =
            clv_random(own->request->key + argument, i) & clv_all_bits(clv_type_info(type));

        if (clv_is_inf_or_nan(as_float, bits))
            bits = mode.finite_only ? bits ^ clv_least_normal(as_float)
                                    : bits | clv_quiet_nan(as_float);
        clv_store(clv_job_contents(own->job, argument), size, i, bits);
    }
    return CLV_OK;
}

static void get_info(const struct clv_family *family, size_t row, struct clv_case_info *info)
{
    clv_type type;
    uint32_t cost = construct_at(row, &type)->milliseconds;

    (void)family;
    clv_set_costs(info, cost, cost, cost, cost);
    info->types = 1U << type;
    info->variants_beyond_cts = "computed-mask";
}

static const struct clv_rule_info rules[] = {
    { "stray-store", "a store changed an element beside its own",
      .section = "OpenCL C: Vector Data Load and Store Functions" },
    { 0 },
};

const struct clv_job_family clv_vector_family = {
    .base = { .name = "vector",
              .rules = rules,
              .case_size = sizeof(struct clv_case),
              .count = count_cases,
              .name_case = name_case,
              .describe = describe,
              .get_info = get_info },
    .rows = constructs,
    .make_job = make_job,
    .check = check_job,
};
