#include "families/c11/variants.h"

enum { SCOPE_SHIFT = 20, ROW_SHIFT = 24 };

#define ON(access) (1U << (access))
#define WRITES (ON(CLV_STORES) | ON(CLV_CLEARS))
#define READS_AND_WRITES (ON(CLV_MODIFIES) | ON(CLV_SETS))
#define ROW(name, order, failure, accesses)                                                        \
    {                                                                                              \
        { name "-sub_group", name "-work_group", name "-device", name "-all_devices" }, order,     \
            failure, accesses                                                                      \
    }

/* Every legal order, and every legal pair for a compare-exchange. */
static const struct order_row {
    const char *variants[CLV_SCOPE_COUNT];
    enum clv_order order, failure;
    uint32_t accesses; /* those that may have it */
} rows[] = {
    ROW("relaxed", CLV_RELAXED, CLV_RELAXED,
        ON(CLV_LOADS) | WRITES | READS_AND_WRITES | ON(CLV_COMPARES)),
    ROW("acquire", CLV_ACQUIRE, CLV_ACQUIRE, ON(CLV_LOADS) | READS_AND_WRITES | ON(CLV_COMPARES)),
    ROW("release", CLV_RELEASE, CLV_RELAXED, WRITES | READS_AND_WRITES | ON(CLV_COMPARES)),
    ROW("acq_rel", CLV_ACQ_REL, CLV_ACQUIRE, READS_AND_WRITES | ON(CLV_COMPARES)),
    ROW("seq_cst", CLV_SEQ_CST, CLV_SEQ_CST,
        ON(CLV_LOADS) | WRITES | READS_AND_WRITES | ON(CLV_COMPARES)),
    ROW("acquire-relaxed", CLV_ACQUIRE, CLV_RELAXED, ON(CLV_COMPARES)),
    ROW("acq_rel-relaxed", CLV_ACQ_REL, CLV_RELAXED, ON(CLV_COMPARES)),
    ROW("seq_cst-relaxed", CLV_SEQ_CST, CLV_RELAXED, ON(CLV_COMPARES)),
    ROW("seq_cst-acquire", CLV_SEQ_CST, CLV_ACQUIRE, ON(CLV_COMPARES)),
};

#define GLOBAL_EXPECTED(space, strength)                                                           \
    "__kernel void clv_premise_" CLV_TAG "(volatile " space                                        \
    " atomic_int *p, __global int *expected)\n{\n"                                                 \
    "    atomic_compare_exchange_" strength "_explicit(p, expected, 0, memory_order_relaxed,\n"    \
    "        memory_order_relaxed, memory_scope_work_group);\n}\n"

/* Drivers forget these overloads. */
static const char *const global_expected_feature_probes[2][2] = {
    { GLOBAL_EXPECTED("__global", "strong"), GLOBAL_EXPECTED("__global", "weak") },
    { GLOBAL_EXPECTED("__local", "strong"), GLOBAL_EXPECTED("__local", "weak") },
};

struct clv_ordering clv_ordering_of(const struct clv_shape *shape)
{
    const struct order_row *row = &rows[shape->form >> ROW_SHIFT];

    return (struct clv_ordering){
        row->order, row->failure, (enum clv_scope)((shape->form >> SCOPE_SHIFT) % CLV_SCOPE_COUNT)
    };
}

/* What every shape of the function has. */
static uint32_t function_form(const struct clv_c11_case *subject)
{
    switch (subject->function->access) {
    case CLV_INITIALISES:
        return CLV_FORM_READS_BACK | CLV_FORM_ALONE;
    case CLV_STORES:
        return CLV_FORM_READS_BACK;
    case CLV_COMPARES:
        return CLV_FORM_REPORTS |
               (subject->operation == CLV_C11_COMPARE_EXCHANGE_WEAK ? CLV_FORM_MAY_FAIL : 0);
    case CLV_CLEARS:
        return CLV_FORM_DISCARDS;
    default:
        return 0;
    }
}

/* Which work-items share a sub-group is the driver's choice, so that scope runs alone. */
static void add_shape(struct clv_case *subject, const char *variant, uint32_t form,
                      enum clv_scope scope)
{
    form |= (uint32_t)scope << SCOPE_SHIFT | (subject->shape_count ? CLV_FORM_BRIEF : 0);
    if (scope < CLV_DEVICE)
        form |= scope == CLV_SUB_GROUP ? CLV_FORM_ALONE : CLV_FORM_WITHIN_GROUP;
    clv_add_scalar_shape(subject, variant, form, clv_scope_feature_probe(subject, scope));
}

static void add_orders(struct clv_c11_case *subject, enum clv_scope scope)
{
    struct clv_case *base = &subject->atomic_test.base;

    for (uint32_t i = 0; i < CLV_COUNT_OF(rows); i++)
        if (rows[i].accesses & ON(subject->function->access) &&
            clv_claims_atomics(base, rows[i].order, scope))
            add_shape(base, rows[i].variants[scope], function_form(subject) | i << ROW_SHIFT,
                      scope);
}

/* These are relaxed, but for the one that has no say. */
static void add_other_shapes(struct clv_c11_case *subject, enum clv_scope scope)
{
    struct clv_case *base = &subject->atomic_test.base;
    enum clv_access access = subject->function->access;
    bool has_orders = access != CLV_INITIALISES,
         is_integer = subject->type->kind == CLV_ON_INTEGERS;
    uint32_t form = function_form(subject);
    const struct {
        const char *variant;
        uint32_t form;
        bool applies;
    } others[] = {
        { "default-scope", form | CLV_FORM_NO_SCOPE, has_orders && scope == CLV_DEVICE },
        { "default-order", form | CLV_FORM_NO_SCOPE | CLV_FORM_NO_ORDER,
          has_orders && clv_claims_atomics(base, CLV_SEQ_CST, CLV_DEVICE) },
        { "discarded", CLV_FORM_DISCARDS,
          ON(access) & (READS_AND_WRITES | ON(CLV_STORES)) ||
              (subject->operation == CLV_C11_COMPARE_EXCHANGE_STRONG && is_integer) },
        { "generic-pointer", form | CLV_FORM_GENERIC,
          clv_claims_feature(base, "__opencl_c_generic_address_space") && !subject->has_one_space },
        { "local-variable", form | CLV_FORM_LOCAL_VARIABLE, subject->atomic_test.is_local },
        { "global-expected", form | CLV_FORM_GLOBAL_EXPECTED,
          access == CLV_COMPARES && subject->type->id == CLV_INT },
        { "retry-loop", form | CLV_FORM_RETRIES, access == CLV_COMPARES && is_integer },
    };

    for (size_t i = 0; i < CLV_COUNT_OF(others); i++) {
        if (others[i].applies)
            add_shape(base, others[i].variant, others[i].form, scope);
        if (others[i].applies && others[i].form & CLV_FORM_GLOBAL_EXPECTED && base->shape_count)
            base->shapes[base->shape_count - 1].feature_probe =
                global_expected_feature_probes[subject->atomic_test.is_local]
                                              [!!(form & CLV_FORM_MAY_FAIL)];
    }
    if (has_orders)
        clv_add_scalar_shape(base, "racy-twin", CLV_FORM_CONTROL, NULL);
}

/* The main shape is the relaxed one, at the widest scope that one launch can tell apart. */
void clv_add_c11_variants(struct clv_c11_case *subject)
{
    struct clv_case *base = &subject->atomic_test.base;
    enum clv_scope usual =
        clv_claims_atomics(base, CLV_RELAXED, CLV_DEVICE) ? CLV_DEVICE : CLV_WORK_GROUP;

    if (!clv_claims_atomics(base, CLV_RELAXED, usual)) {
        clv_case_skip(base, CLV_SKIPPED_BY_DEVICE,
                      "the device claims no memory order, or no scope");
        return;
    }
    if (subject->function->access == CLV_INITIALISES)
        add_shape(base, "plain", function_form(subject), usual);
    add_orders(subject, usual);
    for (enum clv_scope scope = 0; scope < CLV_SCOPE_COUNT; scope++)
        if (scope != usual)
            add_orders(subject, scope);
    add_other_shapes(subject, usual);
}
