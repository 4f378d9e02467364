/* The litmus cases' names and order, and the variants that a device's claims allow. */
#include "base/parse.h"
#include "families/litmus/case.h"
#include "families/litmus/litmus.h"
#include "race/atomic_test.h"

#include <stdio.h>

/* clang-format off */
#define STORE(location, value) { location, 0, value }
#define LOAD(into, location) { location, into, 0 }

#define NAMES(u, i, v) #u "=" #i " " #v "=0", #u "=" #i " " #v "=1", #u "=" #i " " #v "=2"
#define OBSERVE(u, v) #u #v, { NAMES(u, 0, v), NAMES(u, 1, v), NAMES(u, 2, v), "other" }

#define CAN(u, v) (1U << CLV_OUTCOME(u, v))
#define WEAK(u, v, order) CLV_OUTCOME(u, v), order, CLV_OUTCOME(u, v)
#define INCOHERENT(u, v, telltale) CLV_OUTCOME(u, v), CLV_RELAXED, telltale

static const struct clv_litmus_test tests[] = {
    [CLV_LITMUS_MP] = { "mp",
        { { STORE('x', 1), STORE('y', 1) }, { LOAD('a', 'y'), LOAD('b', 'x') } },
        OBSERVE(a, b), CAN(0, 0) | CAN(0, 1) | CAN(1, 1), WEAK(1, 0, CLV_ACQ_REL), false },
    [CLV_LITMUS_MP_PLAIN] = { "mp_plain",
        { { STORE('x', 1), STORE('y', 1) }, { LOAD('a', 'y'), LOAD('b', 'x') } },
        OBSERVE(a, b), CAN(0, 0) | CAN(1, 1), WEAK(1, 0, CLV_ACQ_REL), true },
    [CLV_LITMUS_SB] = { "sb",
        { { STORE('x', 1), LOAD('a', 'y') }, { STORE('y', 1), LOAD('b', 'x') } },
        OBSERVE(a, b), CAN(0, 1) | CAN(1, 0) | CAN(1, 1), WEAK(0, 0, CLV_SEQ_CST), false },
    [CLV_LITMUS_LB] = { "lb",
        { { LOAD('a', 'x'), STORE('y', 1) }, { LOAD('b', 'y'), STORE('x', 1) } },
        OBSERVE(a, b), CAN(0, 0) | CAN(0, 1) | CAN(1, 0), WEAK(1, 1, CLV_ACQ_REL), false },
    [CLV_LITMUS_2PLUS2W] = { "2plus2w",
        { { STORE('x', 1), STORE('y', 2) }, { STORE('y', 1), STORE('x', 2) } },
        OBSERVE(x, y), CAN(1, 2) | CAN(2, 1) | CAN(2, 2), WEAK(1, 1, CLV_SEQ_CST), false },
    [CLV_LITMUS_S] = { "s",
        { { STORE('x', 2), STORE('y', 1) }, { LOAD('a', 'y'), STORE('x', 1) } },
        OBSERVE(a, x), CAN(0, 1) | CAN(0, 2) | CAN(1, 1), WEAK(1, 2, CLV_ACQ_REL), false },
    [CLV_LITMUS_R] = { "r",
        { { STORE('x', 1), STORE('y', 1) }, { STORE('y', 2), LOAD('a', 'x') } },
        OBSERVE(a, y), CAN(0, 1) | CAN(1, 1) | CAN(1, 2), WEAK(0, 2, CLV_SEQ_CST), false },
    [CLV_LITMUS_CORR] = { "corr",
        { { STORE('x', 1) }, { LOAD('a', 'x'), LOAD('b', 'x') } },
        OBSERVE(a, b), CAN(0, 0) | CAN(0, 1) | CAN(1, 1), INCOHERENT(1, 0, CLV_OUTCOME(0, 1)), false },
    [CLV_LITMUS_CORW] = { "corw",
        { { LOAD('a', 'x'), STORE('x', 1) }, { STORE('x', 2) } },
        OBSERVE(a, x), CAN(0, 1) | CAN(0, 2) | CAN(2, 1), INCOHERENT(2, 2, CLV_OUTCOME(0, 1)), false },
    [CLV_LITMUS_COWR] = { "cowr",
        { { STORE('x', 1), LOAD('a', 'x') }, { STORE('x', 2) } },
        OBSERVE(a, x), CAN(1, 1) | CAN(1, 2) | CAN(2, 2), INCOHERENT(2, 1, CLV_OUTCOME(2, 2)), false },
    [CLV_LITMUS_COWW] = { "coww",
        { { STORE('x', 1), STORE('x', 2) }, { LOAD('a', 'x') } },
        OBSERVE(a, x), CAN(0, 2) | CAN(1, 2) | CAN(2, 2), INCOHERENT(2, 1, CLV_OUTCOME(1, 2)), false },
};
/* clang-format on */

static const struct clv_litmus_ordering orderings[] = {
    [CLV_LITMUS_RELAXED] = { "relaxed", CLV_RELAXED, false },
    [CLV_LITMUS_ACQ_REL] = { "acq_rel", CLV_ACQ_REL, false },
    [CLV_LITMUS_SEQ_CST] = { "seq_cst", CLV_SEQ_CST, false },
    [CLV_LITMUS_ACQ_REL_FENCES] = { "acq_rel_fences", CLV_ACQ_REL, true },
    [CLV_LITMUS_SEQ_CST_FENCES] = { "seq_cst_fences", CLV_SEQ_CST, true },
};

const struct clv_litmus_test *clv_litmus_test(uint32_t shape)
{
    return &tests[shape];
}

const struct clv_litmus_ordering *clv_litmus_ordering(uint32_t order)
{
    return &orderings[order];
}

uint32_t clv_legal_outcomes(const struct clv_litmus_test *test,
                            const struct clv_litmus_ordering *ordering)
{
    return test->consistent | (ordering->strength < test->forbidden_by ? 1U << test->weak : 0);
}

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
        clv_case_append_variant(
            base,
            (struct clv_variant){ .name = places[i].variant, .width = 1, .form = places[i].form });
        if (litmus.order != CLV_LITMUS_RELAXED)
            clv_add_scalar_variant(base, places[i].control, places[i].form | CLV_FORM_CONTROL,
                                   NULL);
    }
    snprintf(reason, sizeof reason, "the device does not claim %s for %s",
             clv_order_name(subject->ordering->strength),
             subject->ordering->has_fences ? "fences" : "atomics");
    clv_case_skip(base, CLV_SKIPPED_BY_DEVICE, base->variant_count ? NULL : reason);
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
    clv_set_build_costs(info, 200, 200, 200, 200);
    clv_add_run_costs(info, 100, 300, 1800, 19800);
    info->races = true;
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
