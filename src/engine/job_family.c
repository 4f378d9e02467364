#include "engine/job_family.h"
#include "base/random.h"
#include "engine/reproducer.h"

#include <string.h>

/* A mismatch's index holds the job's number, the argument and the element. A variant's form is the
 * number of its first job. */
enum { ARGUMENT_SHIFT = 32, NUMBER_SHIFT = 42, MOST_JOBS = 1 << 20 };

struct clv_job_check {
    struct clv_case *subject;
    struct clv_job_request request;
    struct clv_job job;
    clv_status status;
};

static const struct clv_job_family *family_of(const struct clv_family *family)
{
    return (const struct clv_job_family *)family;
}

static const void *row_at(const struct clv_family *family, size_t row)
{
    return (const char *)family_of(family)->rows + row * family_of(family)->row_size;
}

size_t clv_count_job_cases(const struct clv_family *family)
{
    return family_of(family)->row_count;
}

void clv_name_job_case(const struct clv_family *family, size_t row, struct clv_text *name)
{
    clv_text_put(name, *(const char *const *)row_at(family, row));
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

/* The job has no dimensions past the case's last one. `request` is zero, or an earlier one. */
static clv_status make_job(const struct clv_case *subject, uint64_t number,
                           struct clv_job_request *request, struct clv_job *job)
{
    free_request(request);
    *request = (struct clv_job_request){ .subject = (struct clv_case *)subject,
                                         .row = row_at(subject->id.family, subject->id.row),
                                         .number = number,
                                         .key = clv_random(subject->key, number),
                                         .variant = "plain" };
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

    text->failed |= make_job(subject, variant->form, &request, &job) != CLV_OK;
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

static void write_sizes(struct clv_text *text, const char *lead, const size_t *sizes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        clv_text_add(text, "%s%zu", i ? " x " : lead, sizes[i]);
}

static void report(struct clv_job_check *check, clv_rule rule, clv_mismatch mismatch,
                   size_t argument, size_t element)
{
    const struct clv_range *range = &check->job.range;
    struct clv_tally *tally = &check->subject->result->tally;
    struct clv_text detail = { 0 }, launch = { 0 };
    clv_attachment attachments[] = { { .name = "launch" }, { .name = "kernel" } };

    mismatch.index =
        check->request.number << NUMBER_SHIFT | (uint64_t)argument << ARGUMENT_SHIFT | element;
    mismatch.width = (uint32_t)clv_max(mismatch.width, 1);
    mismatch.variant = check->request.variant;
    if (check->status != CLV_OK ||
        !clv_tally_count(tally, rule, mismatch.width, mismatch.variant, mismatch.index))
        return;
    write_sizes(&launch, "global size ", range->items, range->dimensions);
    write_sizes(&launch, ", local size ", range->group, range->group[0] ? range->dimensions : 0);
    write_sizes(&launch, ", offset ", range->offset, clv_has_offset(range) ? range->dimensions : 0);
    if (mismatch.output_count)
        clv_text_add(&detail, "element %zu of argument %zu", element, argument);
    else
        clv_text_put(&detail, rule == CLV_RULE_BUILD ? clv_last_error()
                                                     : "the bytes after a buffer changed");
    attachments[0].text = clv_text_string(&launch);
    attachments[1].text = clv_text_string(&check->request.body);
    mismatch.attachments =
        (const clv_attachment *const[]){ attachments, check->job.code ? NULL : attachments + 1,
                                         NULL };
    mismatch.detail = clv_text_string(&detail);
    check->status = clv_tally_keep(tally, rule, &mismatch);
    clv_text_free(&detail);
    clv_text_free(&launch);
}

void clv_expect_from(struct clv_job_check *check, struct clv_expected_element expectation,
                     const char *format, ...)
{
    const struct clv_argument *output = &check->job.arguments[expectation.argument];
    const struct clv_type_info *type = clv_type_info(output->type);
    struct clv_result *result = check->subject->result;
    uint64_t legal = expectation.bits & clv_all_bits(type), got[CLV_RUNS];
    struct clv_run_finding runs[CLV_RUNS] = { { 0 } };
    struct clv_text call = { 0 };
    va_list arguments;
    size_t blamed;

    for (size_t run = 0; run < CLV_RUNS; run++) {
        got[run] = clv_load(output->results[run].bytes, type->size, expectation.element);
        if (got[run] != legal && !(clv_is_nan(type, got[run]) && clv_is_nan(type, legal)))
            runs[run].rule = CLV_RULE_VALUE;
    }
    runs[0].is_unwritten = runs[1].is_unwritten =
        got[0] == clv_job_poison(0, type->size) && got[1] == clv_job_poison(1, type->size);
    blamed = clv_blame_a_run(runs, &result->rules, check->request.variant);
    result->input_count++;
    result->judged = true;
    if (!runs[blamed].rule)
        return;
    va_start(arguments, format);
    clv_text_add_list(&call, format, arguments);
    va_end(arguments);
    report(check, expectation.rule ? expectation.rule : runs[blamed].rule,
           (clv_mismatch){ .width = expectation.width,
                           .lane = expectation.lane,
                           .call = clv_text_string(&call),
                           .output_count = 1,
                           .output_types = { output->type },
                           .expected_count = 1,
                           .expected = { { legal } },
                           .got = { got[blamed] } },
           expectation.argument, expectation.element);
    clv_text_free(&call);
}

void clv_expect(struct clv_job_check *check, size_t argument, size_t element, uint64_t bits)
{
    clv_expect_from(
        check,
        (struct clv_expected_element){ .argument = argument, .element = element, .bits = bits },
        "%s", "");
}

/* Sets what leaves no room for the job, if anything does. */
static clv_status find_obstacle(struct clv_engine *engine, const struct clv_job *job,
                                clv_skip_cause *cause)
{
    const struct clv_settings *settings = &engine->settings;
    struct clv_kernel kernel = { .max_work_group = settings->device->info.max_work_group };
    uint64_t items = 1, group = 1, bytes = 0;
    struct clv_thread_state *thread_state;

    for (size_t i = 0; i < job->range.dimensions; i++) {
        items *= job->range.items[i];
        group *= clv_max(job->range.group[i], 1);
    }
    for (size_t i = 0; i < job->argument_count; i++)
        bytes +=
            job->arguments[i].kind == CLV_BUFFER ? job->arguments[i].size + CLV_GUARD_BYTES : 0;
    CLV_TRY(clv_engine_thread_state(engine, 0, &thread_state));
    if (job->variant)
        CLV_TRY(clv_thread_state_variant_kernel(thread_state, job->variant, &kernel));
    if (group > kernel.max_work_group)
        *cause = CLV_SKIPPED_BY_DEVICE;
    else if (items > settings->options.max_launch || group > settings->options.max_work_group ||
             bytes > settings->options.max_memory)
        *cause = CLV_SKIPPED_BY_OPTIONS;
    return CLV_OK;
}

static clv_status check_job(struct clv_job_check *check, struct clv_engine *engine)
{
    clv_status status = clv_run_job_twice(engine, &check->job);

    if (status == CLV_EBUILD) {
        report(check, CLV_RULE_BUILD, (clv_mismatch){ 0 }, 0, 0);
        return check->status;
    }
    CLV_TRY(status);
    if (check->job.is_overrun)
        report(check, CLV_RULE_OVERRUN, (clv_mismatch){ 0 }, 0, 0);
    family_of(check->subject->id.family)->check(&check->request, &check->job, check);
    atomic_store(&engine->inputs_done, check->subject->result->input_count);
    return check->status;
}

static clv_status check_jobs(struct clv_job_check *check, struct clv_engine *engine)
{
    struct clv_case *subject = check->subject;
    clv_skip_cause last_cause = CLV_NOT_SKIPPED;
    size_t left_out = 0;

    for (uint64_t number = 0; subject->result->input_count < engine->settings.options.samples &&
                              !clv_stops_at_failure(subject);
         number++) {
        clv_skip_cause cause = CLV_NOT_SKIPPED;

        CLV_TRY(make_job(subject, number, &check->request, &check->job));
        if (!check->job.range.dimensions)
            break;
        if (check->job.variant && !check->job.variant->placement.program)
            continue;
        CLV_TRY(find_obstacle(engine, &check->job, &cause));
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
    return variant_of_job(subject, mismatch->index >> NUMBER_SHIFT);
}

static clv_status make_reproducer(const struct clv_case *subject, const struct clv_variant *variant,
                                  const clv_mismatch *mismatch, struct clv_job *job,
                                  struct clv_expected *expected)
{
    struct clv_job_request request = { 0 };
    clv_status status = make_job(subject, mismatch->index >> NUMBER_SHIFT, &request, job);

    (void)variant;
    free_request(&request);
    expected->outputs[0].argument =
        (size_t)((mismatch->index & clv_low_bits(NUMBER_SHIFT)) >> ARGUMENT_SHIFT);
    expected->outputs[0].first = (uint32_t)mismatch->index;
    expected->count = mismatch->output_count;
    return status;
}

static const struct clv_case_kind job_kind = {
    .write_preamble = write_preamble,
    .write_head = write_head,
    .write_body = write_body,
    .write_call = write_call,
    .find_variant = find_variant,
    .make_reproducer = make_reproducer,
    .run = run,
};

static uint64_t hash_kernel(const struct clv_job_request *request)
{
    uint64_t hash = clv_hash_text(0, request->variant);

    hash = clv_hash_text(hash, clv_text_string(&request->preamble));
    hash = clv_hash_text(hash, clv_text_string(&request->parameters));
    return clv_hash_text(hash, clv_text_string(&request->body));
}

void clv_describe_job_case(const struct clv_family *family, size_t row, struct clv_case *subject)
{
    struct clv_job_request request = { 0 };
    struct clv_job job = { 0 };
    uint64_t latest = 0;

    (void)family, (void)row;
    subject->kind = &job_kind;
    for (uint32_t number = 0;
         clv_first_failure(&subject->failure, make_job(subject, number, &request, &job)) ==
             CLV_OK &&
         job.range.dimensions;
         number++) {
        if (job.code || hash_kernel(&request) == latest)
            continue;
        latest = hash_kernel(&request);
        clv_case_append_variant(
            subject, (struct clv_variant){ .name = request.variant,
                                           .width = 1,
                                           .stands_alone = true,
                                           .is_optional = request.optional_feature_probe,
                                           .feature_probe = request.optional_feature_probe,
                                           .form = number });
    }
    free_request(&request);
    clv_job_free(&job);
}
