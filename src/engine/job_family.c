#include "engine/job_family.h"
#include "base/random.h"
#include "engine/job_check.h"
#include "engine/language.h"
#include "engine/reproducer.h"

#include <string.h>

/* A variant's form is the number of its first job. */
enum { MOST_JOBS = 1 << 20 };

static const struct clv_job_family *family_of(const struct clv_family *family)
{
    return (const struct clv_job_family *)family;
}

static const void *row_at(const struct clv_family *family, size_t place)
{
    return (const char *)family_of(family)->rows + place * family_of(family)->row_size;
}

static uint32_t types_at(const struct clv_family *family, size_t place)
{
    return family_of(family)->has_types
               ? ((const struct clv_typed_row *)row_at(family, place))->types
               : 0;
}

static size_t cases_at(const struct clv_family *family, size_t place)
{
    return (size_t)clv_max(clv_count_types(types_at(family, place)), 1);
}

const void *clv_job_row(const struct clv_family *family, size_t row, clv_type *type)
{
    size_t place = family_of(family)->has_types ? 0 : row;

    for (row -= place; row >= cases_at(family, place); place++)
        row -= cases_at(family, place);
    *type = types_at(family, place) ? clv_type_among(types_at(family, place), row) : 0;
    return row_at(family, place);
}

size_t clv_count_job_cases(const struct clv_family *family)
{
    size_t count = 0;

    for (size_t place = 0; place < family_of(family)->row_count; place++)
        count += cases_at(family, place);
    return count;
}

void clv_name_job_case(const struct clv_family *family, size_t row, struct clv_text *name)
{
    clv_type type;

    clv_text_put(name, *(const char *const *)clv_job_row(family, row, &type));
    if (type)
        clv_text_add(name, "_%s", clv_type_name(type));
}

static void free_request(struct clv_job_request *request)
{
    clv_text_free(&request->preamble);
    clv_text_free(&request->parameters);
    clv_text_free(&request->body);
}

/* The variant that a job runs in; NULL for one that comes before them all. */
static struct clv_variant *variant_of_job(const struct clv_case *subject, uint64_t number)
{
    size_t count = subject->variant_count;

    while (count && subject->variants[count - 1].form > number)
        count--;
    return count ? &subject->variants[count - 1] : NULL;
}

static size_t largest_group(const struct clv_settings *settings, uint64_t of_kernel)
{
    const clv_options *options = &settings->options;

    return (size_t)clv_max(
        clv_min(of_kernel, clv_min(options->max_work_group, options->max_launch)), 1);
}

/* The job has no dimensions past the case's last one. `request` is zero, or an earlier one. Without
 * a `group`, only the texts and the sizes are wanted. */
static clv_status make_job(const struct clv_case *subject, uint64_t number, size_t group,
                           struct clv_job_request *request, struct clv_job *job)
{
    free_request(request);
    *request = (struct clv_job_request){ .subject = (struct clv_case *)subject,
                                         .number = number,
                                         .key = clv_random(subject->key, number),
                                         .largest_group = group ? group : 1,
                                         .needs_contents = group,
                                         .variant = "plain" };
    request->row = clv_job_row(subject->id.family, subject->id.row, &request->type);
    if (request->type)
        clv_write_type_pragma(&request->preamble, subject->settings->device, request->type);
    clv_job_begin(job, NULL, (struct clv_range){ 0 });
    if (number == MOST_JOBS)
        return clv_fail(CLV_ENOTSUP, "a case has more than %d jobs", MOST_JOBS);
    CLV_TRY(family_of(subject->id.family)->make_job(request, job));
    job->variant = job->code ? NULL : variant_of_job(subject, number);
    if (request->preamble.failed || request->parameters.failed || request->body.failed)
        return clv_out_of_memory();
    return clv_job_status(job);
}

/* Adds one of the texts of the variant's first job. */
static void write_part(const struct clv_case *subject, const struct clv_variant *variant,
                       size_t offset, struct clv_text *text)
{
    struct clv_job_request request = { 0 };
    struct clv_job job = { 0 };
    const char *part;

    text->failed |= make_job(subject, variant->form, 0, &request, &job) != CLV_OK;
    part =
        clv_text_string((const struct clv_text *)(const void *)((const char *)&request + offset));
    if (offset != offsetof(struct clv_job_request, preamble) ||
        !strstr(clv_text_string(text), part))
        clv_text_put(text, part);
    free_request(&request);
    clv_job_free(&job);
}

static void write_preamble(const struct clv_case *subject, struct clv_text *text)
{
    for (size_t i = 0; i < subject->variant_count; i++)
        write_part(subject, &subject->variants[i], offsetof(struct clv_job_request, preamble),
                   text);
}

static void write_head(const struct clv_case *subject, const struct clv_variant *variant,
                       bool fused, struct clv_text *text)
{
    (void)fused;
    write_part(subject, variant, offsetof(struct clv_job_request, parameters), text);
    clv_text_put(text, ")\n{\n");
}

static void write_body(const struct clv_case *subject, const struct clv_variant *variant,
                       bool fused, struct clv_text *text)
{
    (void)fused;
    write_part(subject, variant, offsetof(struct clv_job_request, body), text);
}

static void write_call(const struct clv_case *subject, const struct clv_variant *variant,
                       struct clv_text *text)
{
    (void)variant;
    subject->id.family->name_case(subject->id.family, subject->id.row, text);
}

/* What leaves no room for the job, if anything does. */
static clv_skip_cause find_obstacle(const struct clv_settings *settings, const struct clv_job *job,
                                    uint64_t kernels_group)
{
    const struct clv_device *device = settings->device;
    uint64_t items = 1, group = 1, bytes = 0, local_bytes = 0;

    for (size_t i = 0; i < job->range.dimensions; i++) {
        items *= job->range.items[i];
        group *= clv_max(job->range.group[i], 1);
        if (job->range.group[i] > device->max_work_items[i])
            return CLV_SKIPPED_BY_DEVICE;
    }
    for (size_t i = 0; i < job->argument_count; i++) {
        const struct clv_argument *argument = &job->arguments[i];

        if (argument->kind == CLV_BUFFER &&
            argument->size + CLV_GUARD_BYTES > device->info.max_allocation)
            return CLV_SKIPPED_BY_DEVICE;
        bytes += argument->kind == CLV_BUFFER || argument->kind == CLV_IMAGE
                     ? argument->size + CLV_GUARD_BYTES
                     : 0;
        local_bytes += argument->kind == CLV_LOCAL_MEMORY ? argument->size : 0;
    }
    if (group > kernels_group || local_bytes > device->info.local_memory)
        return CLV_SKIPPED_BY_DEVICE;
    return items > settings->options.max_launch || group > settings->options.max_work_group ||
                   bytes > settings->options.max_memory
               ? CLV_SKIPPED_BY_OPTIONS
               : CLV_NOT_SKIPPED;
}

static clv_status check_job(struct clv_job_check *check, struct clv_engine *engine)
{
    clv_status status = clv_run_job_twice(engine, &check->job);

    if (status == CLV_EBUILD) {
        clv_report_job_fault(check, CLV_RULE_BUILD, (clv_mismatch){ .detail = clv_last_error() },
                             0);
        return check->status;
    }
    CLV_TRY(status);
    if (check->job.is_overrun)
        clv_report_job_fault(check, CLV_RULE_OVERRUN,
                             (clv_mismatch){ .detail = "the bytes after a buffer changed" }, 0);
    family_of(check->subject->id.family)->check(&check->request, &check->job, check);
    clv_arena_free(&check->arena);
    atomic_store(&engine->inputs_done, check->subject->result->input_count);
    return check->status;
}

static clv_status find_kernels_group(struct clv_engine *engine, const struct clv_variant *variant,
                                     uint64_t *group)
{
    struct clv_kernel kernel = { .max_work_group = engine->settings.device->info.max_work_group };
    struct clv_thread_state *thread_state;

    CLV_TRY(clv_engine_thread_state(engine, 0, &thread_state));
    if (variant && variant->placement.program)
        CLV_TRY(clv_thread_state_variant_kernel(thread_state, variant, &kernel));
    *group = kernel.max_work_group;
    return CLV_OK;
}

static clv_status check_jobs(struct clv_job_check *check, struct clv_engine *engine)
{
    struct clv_case *subject = check->subject;
    clv_mismatch *site = &subject->result->error_site;
    clv_skip_cause last_cause = CLV_NOT_SKIPPED;
    size_t left_out = 0;

    for (uint64_t number = 0; subject->result->input_count < engine->settings.options.samples &&
                              !clv_stops_at_failure(subject) && !clv_case_is_skipped(subject);
         number++) {
        const struct clv_variant *variant = variant_of_job(subject, number);
        clv_skip_cause cause;
        uint64_t group = 1;

        *site = (clv_mismatch){ .index = number << CLV_JOB_NUMBER_SHIFT,
                                .variant = variant ? variant->name : NULL,
                                .input[CLV_JOB_LARGEST_GROUP] = 1 };
        CLV_TRY(find_kernels_group(engine, variant, &group));
        site->input[CLV_JOB_LARGEST_GROUP] = largest_group(&engine->settings, group);
        CLV_TRY(make_job(subject, number, (size_t)site->input[CLV_JOB_LARGEST_GROUP],
                         &check->request, &check->job));
        if (!check->job.range.dimensions)
            break;
        if (check->request.is_absent ||
            (check->job.variant && !check->job.variant->placement.program))
            continue;
        cause = find_obstacle(&engine->settings, &check->job, group);
        CLV_TRY(cause ? CLV_OK : check_job(check, engine));
        last_cause = cause ? cause : last_cause;
        left_out += cause != CLV_NOT_SKIPPED;
    }
    if (!left_out)
        return CLV_OK;
    if (!subject->result->judged && !subject->result->tally.count)
        clv_case_skip(subject, last_cause,
                      "the device's limits and the caps leave no room for its launches");
    return clv_result_add_note(
        subject->result, "launches that are beyond the device's limits or the caps: %zu", left_out);
}

static clv_status run(struct clv_case *subject, struct clv_engine *engine)
{
    struct clv_job_check check = { .subject = subject };
    clv_status status = check_jobs(&check, engine);

    free_request(&check.request);
    clv_job_free(&check.job);
    return status;
}

static struct clv_variant *find_variant(const struct clv_case *subject,
                                        const clv_mismatch *mismatch)
{
    return variant_of_job(subject, mismatch->index >> CLV_JOB_NUMBER_SHIFT);
}

static clv_status make_reproducer(const struct clv_case *subject, const struct clv_variant *variant,
                                  const clv_mismatch *mismatch, struct clv_job *job,
                                  struct clv_expected *expected)
{
    struct clv_job_request request = { 0 };
    const struct clv_job_family *family = family_of(subject->id.family);
    clv_status status =
        make_job(subject, mismatch->index >> CLV_JOB_NUMBER_SHIFT,
                 (size_t)clv_max(mismatch->input[CLV_JOB_LARGEST_GROUP], 1), &request, job);

    job->variant = job->code ? NULL : variant;
    expected->outputs[0].argument =
        (size_t)((mismatch->index & clv_low_bits(CLV_JOB_NUMBER_SHIFT)) >> CLV_JOB_ARGUMENT_SHIFT);
    expected->outputs[0].first = (uint32_t)mismatch->index;
    if (status == CLV_OK && family->write_check)
        family->write_check(&request, job, expected);
    free_request(&request);
    expected->count = expected->code.length ? 0 : mismatch->output_count;
    expected->ignored_bits = mismatch->input[CLV_JOB_IGNORED_BITS];
    return status;
}

/* The kernel's own limit is not known without building it, and few are below this. */
static void aim_at(const struct clv_case *subject, const struct clv_variant *variant,
                   clv_mismatch *mismatch)
{
    mismatch->index = (uint64_t)variant->form << CLV_JOB_NUMBER_SHIFT;
    mismatch->input[CLV_JOB_LARGEST_GROUP] = largest_group(subject->settings, 256);
}

static const struct clv_case_kind job_kind = {
    .write_preamble = write_preamble,
    .write_head = write_head,
    .write_body = write_body,
    .write_call = write_call,
    .find_variant = find_variant,
    .make_reproducer = make_reproducer,
    .aim_at = aim_at,
    .run = run,
};

uint64_t clv_movable_bits(const struct clv_settings *settings, clv_type type, uint64_t bits)
{
    /* An integer may be reinterpreted as a float of its size. */
    uint32_t size = clv_type_size(type);
    const struct clv_type_info *as_float =
        clv_type_info(size < 2 ? type : CLV_HALF + (uint32_t)__builtin_ctz(size) - 1);

    bits &= clv_all_bits(as_float);
    if (!clv_is_inf_or_nan(as_float, bits))
        return bits;
    return clv_fp_mode_for(settings, CLV_FLOAT).finite_only ? bits ^ clv_least_normal(as_float)
                                                            : bits | clv_quiet_nan(as_float);
}

clv_status clv_add_random_elements(const struct clv_job_request *request, struct clv_job *job,
                                   enum clv_direction direction, clv_type type, size_t count)
{
    size_t argument = job->argument_count;

    clv_job_add_buffer(job, direction, type, count);
    CLV_TRY(clv_job_status(job));
    for (size_t i = 0; request->needs_contents && i < count; i++)
        clv_store(clv_job_contents(job, argument), clv_type_size(type), i,
                  clv_movable_bits(request->subject->settings, type,
                                   clv_random(request->key + argument, i)));
    return CLV_OK;
}

static uint64_t hash_kernel(const struct clv_job_request *request)
{
    uint64_t hash = clv_hash_text(0, request->attribute ? request->attribute : "");

    hash = clv_hash_text(hash, clv_text_string(&request->preamble));
    hash = clv_hash_text(hash, clv_text_string(&request->parameters));
    return clv_hash_text(hash, clv_text_string(&request->body));
}

void clv_describe_job_case(const struct clv_family *family, size_t row, struct clv_case *subject)
{
    struct clv_job_request request = { 0 };
    struct clv_job job = { 0 };
    const char *name = NULL;
    uint64_t latest = 0;
    clv_type type;
    const void *own_row = clv_job_row(family, row, &type);

    subject->kind = &job_kind;
    if (type)
        clv_require_type(subject, type);
    if (family_of(family)->require)
        family_of(family)->require(subject, own_row, type);
    for (uint32_t number = 0;
         !clv_case_is_skipped(subject) &&
         clv_first_failure(&subject->failure, make_job(subject, number, 0, &request, &job)) ==
             CLV_OK &&
         job.range.dimensions;
         number++) {
        uint64_t hash = hash_kernel(&request);

        if (job.code || request.is_absent || (hash == latest && request.variant == name))
            continue;
        latest = hash;
        name = request.variant;
        clv_case_append_variant(
            subject, (struct clv_variant){ .name = request.variant,
                                           .width = 1,
                                           .stands_alone = true,
                                           .text_hash = latest,
                                           .attribute = request.attribute,
                                           .is_optional = request.optional_feature_probe,
                                           .feature_probe = request.optional_feature_probe,
                                           .form = number });
    }
    free_request(&request);
    clv_job_free(&job);
}
