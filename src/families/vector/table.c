/* The vector constructs' names and order: by construct, then by type. */
#include "families/vector/vector.h"

#include "engine/language.h"

static const struct construct {
    const char *name, *suffix; /* the type stands between them */
    uint32_t types;
    clv_vector_jobs *jobs;
    uint32_t milliseconds;
} constructs[] = {
    { "vload", "", CLV_EVERY_TYPE, clv_vector_loads, 400 },
    { "vstore", "", CLV_EVERY_TYPE, clv_vector_stores, 400 },
    { "shuffle", "", CLV_EVERY_TYPE, clv_shuffles, 500 },
    { "shuffle2", "", CLV_EVERY_TYPE, clv_shuffles_of_two, 600 },
    { "swizzle", "", CLV_EVERY_TYPE, clv_swizzles, 300 },
    { "literal", "", CLV_EVERY_TYPE, clv_vector_literals, 100 },
    { "as_type", "", CLV_EVERY_TYPE, clv_reinterpretations, 100 },
    { "size", "", CLV_EVERY_TYPE, clv_vector_sizes, 100 },
    { "swizzle", "_rgba", 1 << CLV_INT | 1 << CLV_FLOAT, clv_swizzles, 200 },
    { "vload", "_generic", CLV_EVERY_TYPE, clv_vector_loads, 300 },
    { "vstore", "_generic", CLV_EVERY_TYPE, clv_vector_stores, 400 },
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

static void get_info(const struct clv_family *family, size_t row, struct clv_case_info *info)
{
    clv_type type;
    uint32_t cost = construct_at(row, &type)->milliseconds;

    (void)family;
    clv_set_build_costs(info, cost, cost, cost, cost);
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
