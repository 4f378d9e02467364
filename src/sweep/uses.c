/* The uses are held to the result that the same work-item stored, so a wrong value is not counted
 * again here. Of a vector they take the first lane, which every input visits. */
#include "engine/language.h"
#include "numeric/ulp.h"
#include "sweep/kernel.h"
#include "sweep/surroundings.h"

#include <string.h>

/* A work-item's elements of `uses`. The first four count the evaluations of x, y, z and i. */
enum use {
    SIZE = CLV_CALL_LETTERS,
    ROUNDS_UP,
    ROUNDS_DOWN,
    STAYS_SUBNORMAL,
    WIDENED,
    HAS_TOP_BIT,
    IS_SPECIAL,
    USE_COUNT
};

enum { MOST_ITEMS = 1024, SAMPLES = 480 };

static const struct clv_type_info *result_type(const struct clv_sweep *sweep,
                                               const struct clv_variant *variant)
{
    return clv_type_info(clv_output_type(sweep, 0, variant->width));
}

static uint32_t stored_lanes(const struct clv_sweep *sweep, const struct clv_variant *variant)
{
    return sweep->by_width == CLV_ONE_RESULT_A_VECTOR ? 1 : variant->width;
}

clv_type clv_use_type(const struct clv_sweep *sweep)
{
    return sweep->base.settings->device->info.has_long ? CLV_LONG : CLV_INT;
}

bool clv_widens_to_double(const struct clv_sweep *sweep)
{
    const struct clv_settings *settings = sweep->base.settings;

    return sweep->outputs[0].lane == CLV_FLOAT && clv_may_use_type(settings, CLV_DOUBLE) &&
           clv_may_use_type(settings, CLV_LONG) && sweep->has_uses;
}

void clv_add_used_variants(struct clv_sweep *sweep)
{
    for (size_t i = 0; i < 2; i++) {
        const struct clv_variant *models[2];

        clv_find_models(sweep, models);
        if (!models[i])
            continue;
        sweep->has_uses = true;
        clv_case_add_variant(&sweep->base,
                             (struct clv_variant){ .name = "used",
                                                   .width = models[i]->width,
                                                   .form = models[i]->form | CLV_FORM_USED });
    }
}

static bool is_of_result(enum use use)
{
    return use == SIZE || use >= WIDENED;
}

static bool has_use(const struct clv_sweep *sweep, const struct clv_variant *variant, enum use use)
{
    const struct clv_type_info *type = result_type(sweep, variant);

    if (!is_of_result(use))
        return true;
    if (variant->form & CLV_FORM_OUTPUT_POINTER)
        return false;
    if (use != WIDENED)
        return true;
    return clv_is_float(type) ? type->size == 2 || clv_widens_to_double(sweep)
                              : type->size < clv_type_size(clv_use_type(sweep));
}

/* An integer result is compared with the one for zeros, which optimisers often think impossible. */
static uint64_t special_result(const struct clv_sweep *sweep, const struct clv_variant *variant)
{
    const uint64_t zeros[CLV_MAX_OPERANDS * CLV_MAX_LANES] = { 0 };
    struct clv_ruling ruling = { 0 };

    sweep->rules->judge(sweep, variant->width, zeros, zeros, &ruling);
    return ruling.legal[0][0];
}

/* `result` is the text of what is used. */
static void write_use_of(const struct clv_sweep *sweep, const struct clv_variant *variant,
                         enum use use, const char *result, struct clv_text *text)
{
    const struct clv_type_info *type = result_type(sweep, variant);
    const char *lane = stored_lanes(sweep, variant) > 1 ? ".s0" : "";

    if (use == WIDENED && clv_is_float(type)) {
        clv_text_add(text, type->size == 2 ? "as_int((float)(%s)%s)" : "as_long((double)(%s)%s)",
                     result, lane);
    } else if (use == WIDENED) {
        clv_text_add(text, "(%s)(%s)%s", clv_type_name(clv_use_type(sweep)), result, lane);
    } else if (clv_is_float(type)) {
        if (use == HAS_TOP_BIT)
            clv_text_add(text, "((%s) < (%s)0)%s", result, type->name, lane);
        else
            clv_text_add(text, "((%s) != (%s))%s", result, result, lane);
    } else {
        clv_text_add(text, "((%s) %s ", result,
                     use == IS_SPECIAL ? "=="
                     : type->is_signed ? "<"
                                       : ">");
        clv_write_integer_literal(text, type,
                                  use == IS_SPECIAL ? special_result(sweep, variant)
                                  : type->is_signed ? 0
                                                    : clv_top_bit(type) - 1);
        clv_text_add(text, ")%s", lane);
    }
}

/* `r` has lost the call's own type, so one use of an integer makes the call again. */
static bool calls_again(const struct clv_sweep *sweep, const struct clv_variant *variant,
                        enum use use)
{
    return !clv_is_float(result_type(sweep, variant)) &&
           use == (has_use(sweep, variant, WIDENED) ? WIDENED : HAS_TOP_BIT);
}

static void write_use(const struct clv_sweep *sweep, const struct clv_variant *variant,
                      enum use use, bool is_for_kernel, struct clv_text *text)
{
    static const char *const arithmetic[] = { "as_int(one + 0x1.8p-24f)", "as_int(one + 0x1p-25f)",
                                              "as_int(least * 0.5f)" };
    struct clv_text call = { 0 };

    sweep->rules->write_call(sweep, variant, &call);
    if (use < SIZE && is_for_kernel)
        clv_text_add(text, "n%c", CLV_LETTERS[use]);
    else if (use < SIZE)
        clv_text_add(text, "evaluations of %c in %s", CLV_LETTERS[use], clv_text_string(&call));
    else if (use == SIZE)
        clv_text_add(text, "sizeof(%s)", clv_text_string(&call));
    else if (use < WIDENED)
        clv_text_add(text, "%s%s%s", arithmetic[use - ROUNDS_UP], is_for_kernel ? "" : " after ",
                     is_for_kernel ? "" : clv_text_string(&call));
    else
        write_use_of(sweep, variant, use,
                     !is_for_kernel || calls_again(sweep, variant, use) ? clv_text_string(&call)
                                                                        : "r",
                     text);
    text->failed |= call.failed;
    clv_text_free(&call);
}

void clv_declare_uses(const struct clv_sweep *sweep, struct clv_text *text)
{
    clv_text_add(text, "    uint nx = 0, ny = 0, nz = 0, ni = 0;\n    %s use[%d] = { 0 };\n",
                 clv_type_name(clv_use_type(sweep)), USE_COUNT);
}

void clv_write_uses(const struct clv_sweep *sweep, const struct clv_variant *variant,
                    struct clv_text *text)
{
    for (enum use use = 0; use < USE_COUNT; use++) {
        if (!is_of_result(use) || !has_use(sweep, variant, use))
            continue;
        clv_text_add(text, "    use[%d] = ", use);
        write_use(sweep, variant, use, true, text);
        clv_text_put(text, ";\n");
    }
}

void clv_write_last_uses(const struct clv_case *subject, const struct clv_variant *variant,
                         struct clv_text *text)
{
    if (!(variant->form & CLV_FORM_USED))
        return;
    clv_text_put(text, "    volatile float one = 1.0f, least = FLT_MIN;\n");
    for (enum use use = 0; use < USE_COUNT; use++) {
        clv_text_add(text, "    uses[%d * i + %d] = ", USE_COUNT, use);
        if (is_of_result(use))
            clv_text_add(text, "use[%d]", use);
        else
            write_use((const struct clv_sweep *)subject, variant, use, true, text);
        clv_text_put(text, ";\n");
    }
}

struct check {
    const struct clv_inputs *inputs;
    const struct clv_sweep *sweep;
    const struct clv_variant *variant;
    struct clv_job job;
    uint32_t mentions[CLV_CALL_LETTERS]; /* of each letter in the call */
    uint64_t special;
    struct clv_fp_mode float_mode, result_mode;

    /* Of the work-item in hand. */
    uint64_t index;
    uint64_t vector[CLV_MAX_OPERANDS][CLV_MAX_LANES];
    uint64_t stored[CLV_MAX_OUTPUTS];
};

/* Each work-item's first lane takes the next edge, and then the next sample. */
static uint64_t index_at(const struct clv_inputs *inputs, uint64_t item, uint32_t lane)
{
    if (inputs->given)
        return item * CLV_LANE_PERIOD + lane;
    item += lane;
    return item < inputs->edge_count ? item : inputs->edge_end + item - inputs->edge_count;
}

/* In groups of one, for which a CPU driver compiles fastest. */
static void add_buffers(const struct clv_sweep *sweep, const struct clv_variant *variant,
                        size_t items, struct clv_job *job)
{
    clv_job_begin(job, variant, clv_linear_range(items, 1));
    for (size_t k = 0; k < sweep->operand_count; k++)
        clv_job_add_buffer(job, CLV_IN, sweep->operands[k], items * variant->width);
    for (size_t k = 0; k < sweep->output_count; k++)
        clv_job_add_buffer(job, CLV_OUT, clv_output_type(sweep, k, variant->width),
                           items * stored_lanes(sweep, variant));
    clv_job_add_buffer(job, CLV_OUT, clv_use_type(sweep), items * USE_COUNT);
    if (variant->placement.fused)
        clv_job_add_uint(job, (uint32_t)items);
}

static uint64_t extend(const struct clv_type_info *type, uint64_t bits)
{
    return (bits ^ clv_most_negative(type)) - clv_most_negative(type);
}

/* What a use gives for a result. False if the device has a choice. */
static bool use_of_result(const struct check *check, enum use use, uint64_t result, uint64_t *value)
{
    const struct clv_type_info *type = result_type(check->sweep, check->variant);
    const struct clv_fp_mode *mode = &check->result_mode;
    uint64_t truth = stored_lanes(check->sweep, check->variant) > 1 ? UINT64_MAX : 1;
    double number = clv_value_of(type, result);

    if (!clv_is_float(type)) {
        *value = use == WIDENED      ? extend(type, result)
                 : use == IS_SPECIAL ? truth * (result == check->special)
                                     : truth * (result >= clv_top_bit(type));
        return true;
    }
    if (use != WIDENED)
        *value = truth * (use == IS_SPECIAL ? clv_is_nan(type, result) : number < 0);
    else if (type->size == 2)
        *value = extend(
            clv_type_info(CLV_INT),
            clv_round_real(clv_type_info(CLV_FLOAT), (struct clv_real){ .high = number }, CLV_RTE));
    else
        *value = clv_bits_of(number);
    if (clv_is_inf_or_nan(type, result))
        return !mode->finite_only && !mode->lacks_inf_nan &&
               !(use == WIDENED && clv_is_nan(type, result));
    return !mode->ignores_zero_sign &&
           (!mode->may_flush || clv_magnitude(type, result) >= clv_least_normal(type));
}

/* Gives the rule that another value would break, or none if the device has a choice. */
static clv_rule expect(const struct check *check, enum use use, uint64_t *value)
{
    const struct clv_sweep *sweep = check->sweep;
    uint32_t lanes = sweep->repeats_result ? 1 : stored_lanes(sweep, check->variant);
    const uint64_t one = 0x3f800000;

    if (use < SIZE) {
        bool may_skip = use && check->variant->width == 1 && sweep->rules->count_evaluations;

        *value = check->mentions[use];
        return !*value || !may_skip ||
                       sweep->rules->count_evaluations(sweep, check->vector[0][0], use, value)
                   ? CLV_RULE_EVALUATION
                   : CLV_RULE_NONE;
    }
    switch (use) {
    case SIZE:
        *value = result_type(sweep, check->variant)->size * (lanes == 3 ? 4 : lanes);
        return CLV_RULE_RESULT_TYPE;
    case ROUNDS_UP:
        *value = one + 1;
        return check->float_mode.rounding == CLV_RTE ? CLV_RULE_FP_MODE : CLV_RULE_NONE;
    case ROUNDS_DOWN:
        *value = one;
        return CLV_RULE_FP_MODE;
    case STAYS_SUBNORMAL:
        *value = 0x400000;
        return check->float_mode.may_flush ? CLV_RULE_NONE : CLV_RULE_FP_MODE;
    default:
        return use_of_result(check, use, check->stored[0], value) ? CLV_RULE_RESULT_USE
                                                                  : CLV_RULE_NONE;
    }
}

/* A use may differ from a stored result that is wrong or undefined, or be of another legal one. */
static bool is_excused(const struct check *check, enum use use, uint64_t got)
{
    const struct clv_sweep *sweep = check->sweep;
    uint32_t width = check->variant->width, lanes = clv_lanes_judged_together(sweep, width);
    uint64_t operands[CLV_MAX_OPERANDS * CLV_MAX_LANES], value;
    struct clv_ruling ruling = { 0 };

    for (size_t i = 0; i < sweep->operand_count * lanes; i++)
        operands[i] = check->vector[i / lanes][i % lanes];
    sweep->rules->judge(sweep, width, operands, check->stored, &ruling);
    for (size_t i = 0; calls_again(sweep, check->variant, use) && i < ruling.legal_count; i++)
        if (use_of_result(check, use, ruling.legal[i][0], &value) &&
            (value & clv_all_bits(clv_type_info(clv_use_type(sweep)))) == got)
            return true;
    return ruling.rule || ruling.is_undefined ||
           (lanes == 1 && clv_is_left_to_compiler(sweep, width, operands));
}

static clv_status report(const struct check *check, enum use use, clv_rule rule, uint64_t value,
                         uint64_t got)
{
    const struct clv_sweep *sweep = check->sweep;
    struct clv_tally *tally = &sweep->base.result->tally;
    struct clv_text call = { 0 };
    clv_mismatch mismatch = {
        .index = check->inputs->given ? check->index / CLV_LANE_PERIOD : check->index,
        .width = check->variant->width,
        .variant = check->variant->name,
        .is_replayable = true,
        .operand_count = sweep->operand_count,
        .output_count = 1,
        .output_types = { clv_use_type(sweep) },
        .expected_count = 1,
        .expected = { { value } },
        .got = { got },
    };
    clv_status status;

    /* The level smoke has these inputs, but not this variant. */
    if (!clv_tally_count(tally, rule, mismatch.width, mismatch.variant,
                         clv_max(mismatch.index, tally->level_ends[0])))
        return CLV_OK;
    memcpy(mismatch.vector, check->vector, sizeof mismatch.vector);
    for (size_t k = 0; k < sweep->operand_count; k++) {
        mismatch.operand_types[k] = sweep->operands[k];
        mismatch.input[k] = check->vector[k][0];
    }
    write_use(sweep, check->variant, use, false, &call);
    mismatch.call = clv_text_string(&call);
    status = clv_tally_keep(tally, rule, &mismatch);
    clv_text_free(&call);
    return status;
}

static clv_status judge_item(struct check *check, size_t item)
{
    const struct clv_sweep *sweep = check->sweep;
    const struct clv_type_info *type = clv_type_info(clv_use_type(sweep));
    uint32_t width = check->variant->width;

    for (size_t k = 0; k < sweep->operand_count; k++)
        for (size_t lane = 0; lane < width; lane++)
            check->vector[k][lane] =
                clv_load(clv_job_contents(&check->job, k), clv_operand_type(sweep, k)->size,
                         item * width + (clv_is_scalar_operand(check->variant, k) ? 0 : lane));
    for (size_t k = 0; k < sweep->output_count && k < CLV_MAX_OUTPUTS; k++)
        check->stored[k] = clv_load(clv_job_results(&check->job, sweep->operand_count + k, 0),
                                    clv_type_size(clv_output_type(sweep, k, width)),
                                    item * stored_lanes(sweep, check->variant));
    for (enum use use = 0; use < USE_COUNT; use++) {
        uint64_t value = 0;
        uint64_t got =
            clv_load(clv_job_results(&check->job, sweep->operand_count + sweep->output_count, 0),
                     type->size, item * USE_COUNT + use);
        clv_rule rule =
            has_use(sweep, check->variant, use) ? expect(check, use, &value) : CLV_RULE_NONE;

        value &= clv_all_bits(type);
        if (!use && got == clv_job_poison(0, type->size))
            return report(check, use, CLV_RULE_UNWRITTEN, value, got);
        if (rule && got != value && !(use >= WIDENED && is_excused(check, use, got)))
            CLV_TRY(report(check, use, rule, value, got));
    }
    return CLV_OK;
}

static bool is_chosen(const struct clv_inputs *inputs, uint64_t index)
{
    return index >= inputs->chosen[0].first && index < inputs->chosen[0].end;
}

/* Fills a launch with the next items that the options leave in, and gives how many there were. */
static size_t fill(struct check *check, uint64_t *next, uint64_t *indices, size_t room)
{
    const struct clv_inputs *inputs = check->inputs;
    uint64_t end = inputs->given ? inputs->given_count : inputs->edge_count + SAMPLES;
    uint32_t width = check->variant->width;
    size_t count = 0;

    for (; count < room && *next < end; ++*next) {
        if (!is_chosen(inputs, indices[count] = index_at(inputs, *next, 0)))
            continue;
        for (size_t k = 0; k < check->sweep->operand_count; k++)
            for (uint32_t lane = 0; lane < width; lane++)
                clv_store(clv_job_contents(&check->job, k), clv_operand_type(check->sweep, k)->size,
                          count * width + lane,
                          clv_input_at(inputs, k, index_at(inputs, *next, lane)));
        count++;
    }
    return count;
}

static clv_status verify_variant(struct check *check, struct clv_engine *engine)
{
    enum { MOST_BUFFERS = CLV_MAX_OPERANDS + CLV_MAX_OUTPUTS + 1 };
    uint32_t width = check->variant->width;
    uint64_t fitting = clv_job_room(&engine->settings, MOST_BUFFERS) / sizeof(uint64_t) /
                       (MOST_BUFFERS * width + USE_COUNT);
    size_t items = (size_t)clv_floor_power_of_two(
        clv_min(clv_min(fitting, MOST_ITEMS), engine->settings.options.max_launch / width));
    size_t count;
    uint64_t indices[MOST_ITEMS], next = 0;

    for (;;) {
        add_buffers(check->sweep, check->variant, items, &check->job);
        CLV_TRY(clv_job_status(&check->job));
        count = fill(check, &next, indices, items);
        if (!count)
            return CLV_OK;
        check->job.range.items[0] = count;
        CLV_TRY(clv_run_job(engine, &check->job));
        for (size_t item = 0; item < count; item++) {
            check->index = indices[item];
            CLV_TRY(judge_item(check, item));
        }
    }
}

clv_status clv_verify_uses(struct clv_engine *engine, const struct clv_inputs *inputs)
{
    const struct clv_sweep *sweep = inputs->sweep;
    const struct clv_case *subject = &sweep->base;
    struct check check = {
        .inputs = inputs,
        .sweep = sweep,
        .float_mode = clv_fp_mode_under(subject->settings, CLV_FLOAT, subject->build_option),
        .result_mode =
            clv_fp_mode_under(subject->settings, sweep->outputs[0].lane, subject->build_option),
    };
    clv_status status = CLV_OK;

    for (size_t i = 0; status == CLV_OK && i < subject->variant_count; i++) {
        struct clv_text call = { 0 };

        check.variant = &subject->variants[i];
        if (!(check.variant->form & CLV_FORM_USED) || !check.variant->placement.program)
            continue;
        sweep->rules->write_call(sweep, check.variant, &call);
        clv_count_letters(clv_text_string(&call), check.mentions);
        if (!clv_is_float(result_type(sweep, check.variant)))
            check.special = special_result(sweep, check.variant);
        status = call.failed ? clv_out_of_memory() : verify_variant(&check, engine);
        clv_text_free(&call);
    }
    clv_job_free(&check.job);
    return status;
}

clv_status clv_make_use_reproducer(const struct clv_sweep *sweep, const struct clv_variant *variant,
                                   const clv_mismatch *mismatch, struct clv_job *job,
                                   struct clv_expected *expected)
{
    struct clv_text call = { 0 };

    add_buffers(sweep, variant, 1, job);
    CLV_TRY(clv_job_status(job));
    for (size_t k = 0; k < sweep->operand_count; k++)
        for (size_t i = 0; i < variant->width; i++)
            clv_store(clv_job_contents(job, k), clv_operand_type(sweep, k)->size, i,
                      mismatch->vector[k][i]);
    expected->outputs[0].argument = sweep->operand_count + sweep->output_count;
    for (enum use use = 0; use < USE_COUNT; use++) {
        clv_text_clear(&call);
        write_use(sweep, variant, use, false, &call);
        if (strcmp(clv_text_string(&call), mismatch->call) != 0)
            continue;
        expected->outputs[0].first = use;
        expected->count = 1;
    }
    clv_text_free(&call);
    return CLV_OK;
}
