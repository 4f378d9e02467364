/* The variant "used" of an atomic test. The history checker judges its values as in any other. */
#include "race/atomic_test.h"

#include "engine/language.h"

#include <string.h>

/* What a call leaves in `olds`, after its other outputs. */
enum use { CALLS, P_COUNT, X_COUNT, Y_COUNT, SIZE, IS_SIGNED, KEEPS_VALUE, ROUNDS_UP, ROUNDS_DOWN };
_Static_assert(ROUNDS_DOWN + 1 == CLV_ATOMIC_USES, "each use has its output");

static const struct {
    const char *before, *after; /* the call; without an `after` it is not written */
    const char *name;
    clv_rule rule;
} uses[CLV_ATOMIC_USES] = {
    [CALLS] = { .before = "calls" },
    [P_COUNT] = { "np", NULL, "evaluations of p", CLV_RULE_EVALUATION },
    [X_COUNT] = { "nx", NULL, "evaluations of x", CLV_RULE_EVALUATION },
    [Y_COUNT] = { "ny", NULL, "evaluations of y", CLV_RULE_EVALUATION },
    [SIZE] = { "sizeof(", ")", "the result's size", CLV_RULE_RESULT_TYPE },
    [IS_SIGNED] = { "(0 ? ", " : 0) - 1 < 0", "whether the result is signed", CLV_RULE_RESULT_USE },
    [KEEPS_VALUE] = { "!calls || wide == old", NULL, "whether the widened result is the stored one",
                      CLV_RULE_RESULT_USE },
    [ROUNDS_UP] = { "one + 0x1.8p-24f > one", NULL, "1 + 0x1.8p-24f > 1", CLV_RULE_FP_MODE },
    [ROUNDS_DOWN] = { "one + 0x1p-25f == one", NULL, "1 + 0x1p-25f == 1", CLV_RULE_FP_MODE },
};

/* The others give a bool, whose size is the driver's choice, or nothing. */
static bool gives_value(const struct clv_atomic_test *test, const struct clv_variant *variant)
{
    return !(variant->form & (CLV_FORM_DISCARDS | CLV_FORM_READS_BACK | CLV_FORM_REPORTS)) &&
           test->rules->operation(test, variant)->domain != CLV_TRUTHS;
}

static bool has_use(const struct clv_atomic_test *test, const struct clv_variant *variant,
                    enum use use)
{
    if (use == IS_SIGNED || use == KEEPS_VALUE)
        return gives_value(test, variant) && !clv_is_float(clv_type_info(test->type));
    return use != SIZE || gives_value(test, variant);
}

static size_t first_use(const struct clv_variant *variant)
{
    return clv_outputs_a_call(variant) - CLV_ATOMIC_USES;
}

void clv_write_atomic_uses(const struct clv_atomic_test *test, const struct clv_variant *variant,
                           struct clv_text *text)
{
    bool widens = has_use(test, variant, KEEPS_VALUE);
    struct clv_text call = { 0 }, statements = { 0 };
    const char *start, *pointer;

    test->rules->write_call(test, variant, &call);
    test->rules->write_statements(test, variant, &statements);
    text->failed |= call.failed || statements.failed;
    if (!text->failed) {
        start = strstr(statements.chars, call.chars);
        pointer = strchr(call.chars, '(') + 1;
        clv_text_add(text,
                     "        uint calls = 0, np = 0, nx = 0, ny = 0;\n        %s wide = 0;\n"
                     "%.*s(calls++, %s%.*s(np++, p)",
                     test->base.settings->device->info.has_long ? "long" : "value",
                     (int)(start - statements.chars), statements.chars, widens ? "wide = " : "",
                     (int)(pointer - call.chars), call.chars);
        clv_write_replacing(text, pointer + 1,
                            (const char *[]){ "(nx++, x)", "(ny++, y)", NULL, NULL });
        clv_text_add(text, ")%s", start + call.length);
    }
    for (enum use use = 0; use <= ROUNDS_DOWN; use++)
        if (has_use(test, variant, use))
            clv_text_add(text, "        olds[%zu * steps * items + n] = %s%s%s;\n",
                         first_use(variant) + use, uses[use].before,
                         uses[use].after ? clv_text_string(&call) : "",
                         uses[use].after ? uses[use].after : "");
    clv_text_free(&call);
    clv_text_free(&statements);
}

static size_t element_of(const struct clv_atomic_round *launch, uint32_t cell, enum use use)
{
    return (first_use(launch->round.variant) + use) * clv_call_count(&launch->plan) +
           clv_first_call(&launch->plan, cell);
}

static clv_status check_call(struct clv_race *race, const struct clv_atomic_round *launch,
                             uint32_t cell, const uint32_t *mentions)
{
    const struct clv_atomic_test *test = launch->atomic_test;
    const struct clv_type_info *type = clv_type_info(test->type);
    const void *olds = clv_job_results(&race->job, CLV_ATOMIC_OLDS, 0);
    uint64_t calls = clv_load(olds, type->size, element_of(launch, cell, CALLS));
    const uint64_t legal[CLV_ATOMIC_USES] = {
        calls, calls, calls * mentions[0], calls * mentions[1], type->size, type->is_signed, 1, 1, 1
    };
    bool rounds_to_nearest = clv_fp_mode_for(test->base.settings, CLV_FLOAT).rounding == CLV_RTE;

    /* The history checker tells of a kernel that wrote nothing. */
    for (enum use use = 0; calls <= 1 && use <= ROUNDS_DOWN; use++) {
        clv_mismatch mismatch = {
            .output_count = 1,
            .expected_count = 1,
            .output_types = { clv_integer_type(type->size, false) },
            .expected = { { legal[use] } },
            .got = { clv_load(olds, type->size, element_of(launch, cell, use)) },
        };
        struct clv_text detail = { 0 };

        if (!has_use(test, launch->round.variant, use) || mismatch.got[0] == legal[use] ||
            (use == ROUNDS_UP && !rounds_to_nearest) ||
            !clv_race_count(race, &launch->round, cell * CLV_ATOMIC_USES + use, uses[use].rule,
                            &mismatch))
            continue;
        clv_text_put(&detail, uses[use].name);
        CLV_TRY(clv_race_keep(race, &launch->round, uses[use].rule, &mismatch, &detail));
    }
    return CLV_OK;
}

clv_status clv_check_atomic_uses(struct clv_race *race, const struct clv_atomic_round *launch)
{
    uint32_t mentions[CLV_CALL_LETTERS];
    struct clv_text call = { 0 };
    clv_status status;

    launch->atomic_test->rules->write_call(launch->atomic_test, launch->round.variant, &call);
    clv_count_letters(clv_text_string(&call), mentions);
    status = call.failed ? clv_out_of_memory() : CLV_OK;
    clv_text_free(&call);
    for (uint32_t cell = 0; status == CLV_OK && cell < clv_cell_count(&launch->plan); cell++)
        status = check_call(race, launch, cell, mentions);
    return status;
}

bool clv_expect_atomic_use(const struct clv_atomic_round *launch, uint32_t location,
                           const clv_mismatch *mismatch, struct clv_expected *expected)
{
    enum use use = location % CLV_ATOMIC_USES;

    if (!uses[use].rule || strcmp(mismatch->rule, clv_rules[uses[use].rule].name) != 0)
        return false;
    expected->count = 1;
    expected->outputs[0].argument = CLV_ATOMIC_OLDS;
    expected->outputs[0].first = element_of(launch, location / CLV_ATOMIC_USES, use);
    return true;
}
