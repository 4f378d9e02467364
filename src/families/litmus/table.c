/* The litmus cases' names and order, and the variants that a device's claims allow. */
#include "families/litmus/litmus.h"

#include "base/match.h"
#include "families/litmus/case.h"
#include "race/atomic_test.h"

#include <stdio.h>

enum { ORDER_COUNT = CLV_LITMUS_SEQ_CST_FENCES, SHAPE_COUNT = CLV_LITMUS_COWW };

static const char no_relaxed_message[] =
    "with a relaxed flag, a message that is not atomic is a data race";

static const struct clv_case_kind kind = {

    .write_head = clv_litmus_write_head,
    .write_body = clv_litmus_write_body,
    .write_tail = clv_litmus_write_tail,
    .write_call = clv_litmus_write_call,
    .make_reproducer = clv_litmus_make_reproducer,
    .run = clv_litmus_run,
};

static const struct {
    const char *variant, *control;
    uint32_t form;
} places[] = {
    { "across-groups", "across-groups-twin", CLV_LITMUS_ACROSS },
    { "within-group", "within-group-twin", 0 },
    { "local-memory", "local-memory-twin", CLV_LITMUS_IN_LOCAL },
};

static size_t place_of(uint32_t shape, uint32_t order)
{
    return (shape - CLV_LITMUS_MP) * ORDER_COUNT + order - CLV_LITMUS_RELAXED;
}

/* The one place in the grid of shapes and orders that is no case. */
static size_t gap(void)
{
    return place_of(CLV_LITMUS_MP_PLAIN, CLV_LITMUS_RELAXED);
}

static clv_litmus litmus_at(size_t row)
{
    uint32_t place = (uint32_t)(row + (row >= gap()));

    return (clv_litmus){ .shape = CLV_LITMUS_MP + place / ORDER_COUNT,
                         .order = CLV_LITMUS_RELAXED + place % ORDER_COUNT };
}

static size_t count_cases(const struct clv_family *family)
{
    (void)family;
    return SHAPE_COUNT * ORDER_COUNT - 1;
}

clv_status clv_find_litmus(const clv_litmus *litmus, struct clv_case_id *id)
{
    size_t place = place_of(litmus->shape, litmus->order);

    if (!litmus->shape || litmus->shape > SHAPE_COUNT)
        return clv_fail(
            CLV_EINVAL,
            "the litmus test's shape is %u; set it to a clv_litmus_shape, such as CLV_LITMUS_MP",
            litmus->shape);
    if (!litmus->order || litmus->order > ORDER_COUNT)
        return clv_fail(CLV_EINVAL,
                        "the litmus test's order is %u; set it to a clv_litmus_order, such as "
                        "CLV_LITMUS_SEQ_CST",
                        litmus->order);
    if (place == gap())
        return clv_fail(CLV_EINVAL, "%s", no_relaxed_message);
    *id = (struct clv_case_id){ &clv_litmus_family, place - (place > gap()) };
    return CLV_OK;
}

static void name_case(const struct clv_family *family, size_t row, struct clv_text *name)
{
    clv_litmus litmus = litmus_at(row);

    (void)family;
    clv_text_add(name, "%s_%s", clv_litmus_test(litmus.shape)->name,
                 clv_litmus_ordering(litmus.order)->name);
}

static bool is_claimed(const struct clv_litmus_case *subject, uint32_t form)
{
    const struct clv_litmus_ordering *ordering = subject->ordering;
    const struct clv_case *base = &subject->base;
    enum clv_scope scope = clv_litmus_scope(form);

    if (form & CLV_LITMUS_IN_LOCAL && !base->settings->device->info.local_memory)
        return false;
    if (!ordering->has_fences)
        return clv_claims_atomics(base, ordering->strength, scope);
    return clv_claims_atomics(base, CLV_RELAXED, scope) &&
           clv_claims_fences(base, ordering->strength, scope);
}

static void describe(const struct clv_family *family, size_t row, struct clv_case *base)
{
    struct clv_litmus_case *subject = (struct clv_litmus_case *)base;
    clv_litmus litmus = litmus_at(row);
    char reason[CLV_MESSAGE_SIZE];

    (void)family;
    base->kind = &kind;
    subject->test = clv_litmus_test(litmus.shape);
    subject->ordering = clv_litmus_ordering(litmus.order);
    clv_require_c11(base);
    for (size_t i = 0; i < CLV_COUNT_OF(places); i++) {
        if (!is_claimed(subject, places[i].form))
            continue;
        clv_case_append_shape(
            base,
            (struct clv_shape){ .variant = places[i].variant, .width = 1, .form = places[i].form });
        if (litmus.order != CLV_LITMUS_RELAXED)
            clv_add_scalar_shape(base, places[i].control, places[i].form | CLV_FORM_CONTROL, NULL);
    }
    snprintf(reason, sizeof reason, "the device does not claim %s for %s",
             clv_order_name(subject->ordering->strength),
             subject->ordering->has_fences ? "fences" : "atomics");
    clv_case_skip(base, CLV_SKIPPED_BY_DEVICE, base->shape_count ? NULL : reason);
}

static const char *explain_absence(const char *name)
{
    return clv_glob("mp_plain_relaxed", name) ? no_relaxed_message : NULL;
}

static const struct clv_rule_info own_rules[] = {
    { "forbidden-outcome", "the memory model forbids what the work-items saw",
      .section = "OpenCL API: Memory Ordering Rules" },
    { 0 },
};

static void get_info(const struct clv_family *family, size_t row, struct clv_case_info *info)
{
    (void)family;
    (void)row;
    clv_set_costs(info, 300, 500, 2000, 20000);
}

const struct clv_family clv_litmus_family = {
    .name = "litmus",
    .case_size = sizeof(struct clv_litmus_case),
    .count = count_cases,
    .name_case = name_case,
    .describe = describe,
    .get_info = get_info,
    .rules = own_rules,
    .explain_absence = explain_absence,
};
