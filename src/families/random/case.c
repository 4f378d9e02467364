/* A tree as a job, and what its interpretation expects of that. */
#include "families/random/random.h"

#include "engine/language.h"
#include "engine/reproducer.h"
#include "numeric/type.h"

#include <inttypes.h>

/* The build embeds check.inc. */
extern const char clv_random_check[];

/* Gives the next of the kernel's arguments after `variable`, or 0. */
static clv_variable_ref next_argument(const struct clv_random_case *own, clv_variable_ref variable)
{
    while (++variable <= own->tree.variable_count)
        if (own->run.usage.is_used[variable] &&
            own->tree.variables[variable].flags & CLV_IS_ARGUMENT)
            return variable;
    return 0;
}

static clv_status add_argument(const struct clv_random_case *own, clv_variable_ref ref,
                               struct clv_job *job)
{
    const struct clv_tree *tree = &own->tree;
    const struct clv_variable *variable = &tree->variables[ref];
    clv_type type = clv_scalar_type_of(tree, ref);
    uint32_t count = clv_count_elements(tree, ref);

    if (variable->space == CLV_IN_PRIVATE)
        clv_job_add_uint(job, (uint32_t)variable->value);
    else if (variable->space == CLV_IN_LOCAL)
        clv_job_add_local_memory(job, clv_size_of(tree, variable->type));
    else
        clv_job_add_buffer(job, own->run.usage.is_written[ref] ? CLV_IN_OUT : CLV_IN, type, count);
    CLV_TRY(clv_job_status(job));
    for (uint32_t i = 0; variable->space >= CLV_IN_GLOBAL && i < count; i++)
        clv_store(clv_job_contents(job, job->argument_count - 1), clv_type_size(type), i,
                  clv_first_element(tree, ref, i));
    return CLV_OK;
}

static clv_status fill_job(const struct clv_random_case *own, struct clv_job *job)
{
    const struct clv_tree *tree = &own->tree;
    struct clv_range range = { .dimensions = tree->dimensions };

    for (size_t i = 0; i < tree->dimensions; i++) {
        range.group[i] = tree->group[i];
        range.items[i] = (size_t)tree->group[i] * tree->groups[i];
    }
    clv_job_begin(job, own->base.variants, range);
    for (clv_variable_ref ref = 0; (ref = next_argument(own, ref));)
        CLV_TRY(add_argument(own, ref, job));
    return CLV_OK;
}

clv_status clv_make_random_job(struct clv_job_request *request, struct clv_job *job)
{
    const struct clv_random_case *own = (const struct clv_random_case *)request->subject;

    if (request->number)
        return CLV_OK;
    if (own->run.usage.features & CLV_HAS(SUB_GROUPS))
        clv_write_extension_pragma(&request->preamble, own->base.settings->device,
                                   "cl_khr_subgroups");
    clv_print_preamble(&own->tree, &request->preamble);
    clv_print_parameters(&own->tree, &request->parameters);
    clv_print_body(&own->tree, &request->body);
    return fill_job(own, job);
}

void clv_check_random_job(const struct clv_job_request *request, const struct clv_job *job,
                          struct clv_job_check *check)
{
    const struct clv_random_case *own = (const struct clv_random_case *)request->subject;
    const struct clv_tree *tree = &own->tree;
    struct clv_expected_element expectation = { .rule = CLV_RULE_MISCOMPILED };

    (void)job;
    for (clv_variable_ref ref = 0; (ref = next_argument(own, ref)); expectation.argument++) {
        uint32_t count = clv_is_output(tree, &own->run, ref) ? clv_count_elements(tree, ref) : 0;
        const struct clv_tree_type *element =
            &tree->types[tree->types[tree->variables[ref].type].parts[0]];
        uint32_t lanes = element->width == 3 ? 4 : element->width;

        for (uint32_t i = 0; i < count; i++) {
            expectation.element = i;
            if (clv_last_element(tree, &own->run, ref, i, &expectation.bits))
                clv_expect_from(check, expectation, lanes > 1 ? "%s[%u].s%x" : "%s[%u]",
                                tree->variables[ref].name, i / lanes, i % lanes);
        }
    }
}

static void write_expected(const struct clv_random_case *own, clv_variable_ref ref, size_t argument,
                           struct clv_text *code)
{
    const struct clv_tree *tree = &own->tree;
    const struct clv_tree_type *element =
        &tree->types[tree->types[tree->variables[ref].type].parts[0]];
    uint32_t count = clv_count_elements(tree, ref);

    clv_text_add(code,
                 "    wrong += compare(\"%s\", arg%zu, sizeof *arg%zu, %u, %u, (const unsigned "
                 "long long[]){",
                 tree->variables[ref].name, argument, argument, element->width, count);
    for (uint32_t i = 0; i < count; i++) {
        uint64_t bits;

        clv_last_element(tree, &own->run, ref, i, &bits);
        clv_text_add(code, "%s0x%" PRIx64 "u,", i % 8 ? " " : "\n        ", bits);
    }
    clv_text_put(code, " });\n");
}

/* It checks every output, and outlives a driver that crashes or hangs. */
static clv_status make_reproducer(const struct clv_case *subject, const struct clv_variant *variant,
                                  const clv_mismatch *mismatch, struct clv_job *job,
                                  struct clv_expected *expected)
{
    const struct clv_random_case *own = (const struct clv_random_case *)subject;
    size_t argument = 0;

    (void)variant, (void)mismatch;
    expected->prepares = true;
    expected->patience = clv_case_info(subject->id).launch_seconds;
    clv_text_add(&expected->code, "%s\n", clv_random_check);
    clv_text_put(&expected->code, "static int is_wrong(void)\n{\n    int wrong = 0;\n\n");
    for (clv_variable_ref ref = 0; (ref = next_argument(own, ref)); argument++)
        if (clv_is_output(&own->tree, &own->run, ref))
            write_expected(own, ref, argument, &expected->code);
    clv_text_put(&expected->code, "    return wrong != 0;\n}\n");
    return fill_job(own, job);
}

static void release(struct clv_case *subject)
{
    clv_interpretation_free(&((struct clv_random_case *)subject)->run);
}

void clv_describe_kernel(struct clv_random_case *own, const struct clv_kernel_limits *limits)
{
    struct clv_case *subject = &own->base;

    subject->has_own_program = true;
    subject->language = clv_language_for(limits, &own->run.usage);
    subject->build_option = own->tree.is_unoptimised ? "-cl-opt-disable" : NULL;
    clv_describe_job_case(subject->id.family, subject->id.row, subject);
    own->kind = *subject->kind;
    own->kind.make_reproducer = make_reproducer;
    own->kind.release = release;
    subject->kind = &own->kind;
}
