#include "engine/job_check.h"

static void write_sizes(struct clv_text *text, const char *lead, const size_t *sizes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        clv_text_add(text, "%s%zu", i ? " x " : lead, sizes[i]);
}

static uint64_t index_of(const struct clv_job_check *check, size_t argument, size_t element)
{
    return check->request.number << CLV_JOB_NUMBER_SHIFT |
           (uint64_t)argument << CLV_JOB_ARGUMENT_SHIFT | element;
}

/* True if the mismatch is worth describing to keep(). */
static bool count_mismatch(struct clv_job_check *check, clv_rule rule, uint32_t width,
                           uint64_t index)
{
    return check->status == CLV_OK &&
           clv_tally_count(&check->subject->result->tally, rule, (uint32_t)clv_max(width, 1),
                           check->request.variant, index);
}

static void keep(struct clv_job_check *check, clv_rule rule, clv_mismatch mismatch, size_t argument,
                 size_t element)
{
    const struct clv_range *range = &check->job.range;
    struct clv_tally *tally = &check->subject->result->tally;
    struct clv_text detail = { 0 }, launch = { 0 };
    clv_attachment attachments[] = { { .name = "launch" }, { .name = "kernel" } };

    mismatch.index = index_of(check, argument, element);
    mismatch.width = (uint32_t)clv_max(mismatch.width, 1);
    mismatch.variant = check->request.variant;
    mismatch.input[CLV_JOB_LARGEST_GROUP] = check->request.largest_group;
    write_sizes(&launch, "global size ", range->items, range->dimensions);
    write_sizes(&launch, ", local size ", range->group, range->group[0] ? range->dimensions : 0);
    write_sizes(&launch, ", offset ", range->offset, clv_has_offset(range) ? range->dimensions : 0);
    if (mismatch.output_count)
        clv_text_add(&detail, "element %zu of argument %zu", element, argument);
    else
        clv_text_put(&detail, mismatch.detail);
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

void clv_report_job_fault(struct clv_job_check *check, clv_rule rule, clv_mismatch mismatch,
                          size_t place)
{
    if (count_mismatch(check, rule, 1, index_of(check, 0, place)))
        keep(check, rule, mismatch, 0, place);
}

static bool is_same(const struct clv_type_info *type, uint64_t one, uint64_t other)
{
    return one == (other & clv_all_bits(type)) ||
           (clv_is_nan(type, one) && clv_is_nan(type, other));
}

/* Orders a float's bits as its values. */
static uint64_t rank(const struct clv_type_info *type, uint64_t bits)
{
    return bits & clv_top_bit(type) ? clv_magnitude(type, ~bits) : bits | clv_top_bit(type);
}

static bool is_legal(const struct clv_type_info *type,
                     const struct clv_expected_element *expectation, uint64_t got)
{
    const uint64_t *others = expectation->others;

    for (size_t i = 0; i < expectation->other_count; i++)
        if (is_same(type, got, others[i]))
            return true;
    return is_same(type, got, expectation->bits) ||
           (expectation->is_range && rank(type, got) >= rank(type, others[0]) &&
            rank(type, got) <= rank(type, others[1]));
}

static void count_judged(struct clv_job_check *check)
{
    check->subject->result->input_count++;
    check->subject->result->judged = true;
}

void clv_expect_from(struct clv_job_check *check, struct clv_expected_element expectation,
                     const char *format, ...)
{
    const struct clv_argument *output = &check->job.arguments[expectation.argument];
    const struct clv_type_info *type = clv_type_info(output->type);
    struct clv_run_finding runs[CLV_RUNS] = { { 0 } };
    struct clv_text call = { 0 };
    uint64_t got[CLV_RUNS];
    clv_mismatch mismatch;
    va_list arguments;
    size_t blamed;
    clv_rule rule;

    for (size_t run = 0; run < CLV_RUNS; run++) {
        size_t judged = expectation.only_run ? expectation.only_run - 1 : run;

        got[run] = clv_load(output->results[judged].bytes, type->size, expectation.element);
        if (!is_legal(type, &expectation, got[run] & ~expectation.ignored_bits))
            runs[run].rule = CLV_RULE_VALUE;
    }
    clv_result_add_bits(check->subject->result,
                        index_of(check, expectation.argument, expectation.element),
                        got[0] & ~expectation.ignored_bits);
    runs[0].is_unwritten = runs[1].is_unwritten =
        got[0] == clv_job_poison(0, type->size) && got[1] == clv_job_poison(1, type->size);
    blamed = clv_blame_a_run(runs, &check->subject->result->rules, check->request.variant);
    if (expectation.only_run < 2)
        count_judged(check);
    rule = expectation.rule ? expectation.rule : runs[blamed].rule;
    if (!runs[blamed].rule ||
        !count_mismatch(check, rule, expectation.width,
                        index_of(check, expectation.argument, expectation.element)))
        return;
    va_start(arguments, format);
    clv_text_add_list(&call, format, arguments);
    va_end(arguments);
    mismatch = (clv_mismatch){ .width = expectation.width,
                               .lane = expectation.lane,
                               .call = clv_text_string(&call),
                               .is_range = expectation.is_range,
                               .input = { [CLV_JOB_IGNORED_BITS] = expectation.ignored_bits },
                               .output_count = 1,
                               .output_types = { output->type },
                               .expected_count = 1 + expectation.other_count,
                               .got = { got[blamed] } };
    for (size_t i = 0; i < mismatch.expected_count; i++)
        mismatch.expected[i][0] =
            (i ? expectation.others[i - 1] : expectation.bits) & clv_all_bits(type);
    keep(check, rule, mismatch, expectation.argument, expectation.element);
    clv_text_free(&call);
}

bool clv_has_bits(struct clv_job_check *check, size_t argument, size_t element, uint64_t bits)
{
    const struct clv_argument *output = &check->job.arguments[argument];
    uint32_t size = clv_type_info(output->type)->size;

    for (size_t run = 0; run < CLV_RUNS; run++)
        if (clv_load(output->results[run].bytes, size, element) != bits)
            return false;
    clv_result_add_bits(check->subject->result, index_of(check, argument, element), bits);
    count_judged(check);
    return true;
}

void clv_judge(struct clv_job_check *check, clv_rule rule, size_t place, const char *call,
               const char *detail)
{
    count_judged(check);
    if (detail)
        clv_report_job_fault(check, rule, (clv_mismatch){ .call = call, .detail = detail }, place);
}

void *clv_check_allocate(struct clv_job_check *check, size_t count, size_t size)
{
    void *zeros = clv_arena_allocate(&check->arena, count, size);

    if (!zeros)
        clv_check_lacks_memory(check);
    return zeros;
}

void clv_check_lacks_memory(struct clv_job_check *check)
{
    check->status = clv_out_of_memory();
}

void clv_expect(struct clv_job_check *check, size_t argument, size_t element, uint64_t bits)
{
    clv_expect_from(
        check,
        (struct clv_expected_element){ .argument = argument, .element = element, .bits = bits },
        "%s", "");
}
