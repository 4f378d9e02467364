/* The operators' names and order: by form, then by operator, then by type. */
#include "families/operator/operator.h"

#include "engine/language.h"
#include "families/integer/integer.h"

/* Those that are sweeps come first, in the order of clv_spelling. */
static const struct form {
    const char *prefix, *infix, *suffix; /* of the name; the type stands before the suffix */
    uint32_t needs, excludes;            /* traits */
    clv_operator_jobs *jobs;
    const char *variants_beyond_cts;
} forms[] = {
    [CLV_PLAIN_CALL] = { "", "", "", .excludes = CLV_TRAIT_STEPS | CLV_TRAIT_COMPARES },
    [CLV_COMPOUND] = { "", "_assign", "", .needs = CLV_TRAIT_ASSIGNS },
    [CLV_PREFIX] = { "pre_", "", "", .needs = CLV_TRAIT_STEPS },
    [CLV_POSTFIX] = { "post_", "", "", .needs = CLV_TRAIT_STEPS },
    { "", "", "_by_literal", CLV_TRAIT_DIVIDES, 0, clv_divide_by_literals, "literal" },
    { "", "", "_by_zero", CLV_TRAIT_DIVIDES, 0, clv_divide_by_zero, "literal" },
    { "", "", "_constant", 0, CLV_TRAIT_STEPS, clv_initialise_constants,
      "initialiser vector-initialiser" },
};

struct operator_case {
    const struct form *form;
    struct clv_integer_call call;
};

static bool takes_every_type(const struct form *form)
{
    return form->jobs == clv_initialise_constants;
}

static uint32_t types_of(const struct form *form, enum clv_integer_operation operation)
{
    const struct clv_integer_row *row = &clv_integer_rows[operation];

    /* Only of a division does the specification say that it causes no exception. */
    if (form->needs & ~row->traits || form->excludes & row->traits ||
        (form->jobs == clv_divide_by_zero && operation != CLV_OPERATION_DIVIDE))
        return 0;
    return takes_every_type(form) ? CLV_TYPES_INT : row->types;
}

/* Gives how many cases the first forms have, and finds the one in `row` if it is among them. */
static size_t walk(size_t form_count, size_t row, struct operator_case *found)
{
    size_t rows = 0;

    for (const struct form *form = forms; form < forms + form_count; form++) {
        for (uint32_t operation = CLV_FIRST_OPERATOR; operation < CLV_OPERATION_END; operation++) {
            uint32_t types = types_of(form, operation);

            if (row - rows < clv_count_types(types)) {
                *found = (struct operator_case){
                    form, { .operation = operation, .type = clv_type_among(types, row - rows) }
                };
                return row;
            }
            rows += clv_count_types(types);
        }
    }
    return rows;
}

static struct operator_case case_at(size_t row)
{
    struct operator_case found = { .form = forms };

    walk(CLV_COUNT_OF(forms), row, &found);
    return found;
}

static size_t count_cases(const struct clv_family *family)
{
    struct operator_case none;

    return walk(family == &clv_operator_family.base ? CLV_COUNT_OF(forms) : CLV_POSTFIX + 1,
                SIZE_MAX, &none);
}

static void name_case(const struct clv_family *family, size_t row, struct clv_text *name)
{
    const struct operator_case own = case_at(row);

    (void)family;
    clv_text_add(name, "%s%s%s", own.form->prefix, clv_row_of(&own.call)->name, own.form->infix);
    if (!takes_every_type(own.form))
        clv_text_add(name, "_%s", clv_type_name(own.call.type));
    clv_text_put(name, own.form->suffix);
}

static void describe(const struct clv_family *family, size_t row, struct clv_case *subject)
{
    const struct operator_case own = case_at(row);

    if (!own.form->jobs) {
        clv_describe_integer((struct clv_integer_case *)subject, own.call.operation, own.call.type,
                             (enum clv_spelling)(own.form - forms));
        return;
    }
    clv_require_type(subject, own.call.type);
    if (clv_case_is_skipped(subject))
        return;
    clv_describe_job_case(family, row, subject);
    if (!subject->variant_count)
        clv_case_skip(subject, CLV_SKIPPED_BY_OPTIONS, "its widths were left out");
}

static clv_status make_job(struct clv_job_request *request, struct clv_job *job)
{
    const struct operator_case own = case_at(request->subject->id.row);

    return own.form->jobs(own.call, request, job, NULL);
}

static void check_job(const struct clv_job_request *request, const struct clv_job *job,
                      struct clv_job_check *check)
{
    const struct operator_case own = case_at(request->subject->id.row);

    own.form->jobs(own.call, (struct clv_job_request *)request, (struct clv_job *)job, check);
}

static void get_info(const struct clv_family *family, size_t row, struct clv_case_info *info)
{
    const struct operator_case own = case_at(row);

    (void)family;
    clv_set_integer_info(info, own.call.operation, own.call.type);
    if (!own.form->jobs)
        return;
    clv_set_build_costs(info, 300, 400, 500, 800);
    info->variants_beyond_cts = own.form->variants_beyond_cts;
}

static const struct clv_rule_info rules[] = {
    { "zero-divisor", "a lane without a quotient spoilt the other lanes",
      "OpenCL C: Arithmetic Operators", .is_beyond_cts = true, .count_varies = true },
    { 0 },
};

#define OPERATOR_FAMILY                                                                            \
    {                                                                                              \
        .name = "operator", .rules = rules, .case_size = sizeof(struct clv_integer_case),          \
        .count = count_cases, .name_case = name_case, .describe = describe, .get_info = get_info   \
    }

const struct clv_job_family clv_operator_family = {
    .base = OPERATOR_FAMILY, .rows = forms, .make_job = make_job, .check = check_job
};
const struct clv_family clv_foldable_operator_family = OPERATOR_FAMILY;
