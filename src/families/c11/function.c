/* One C11 atomic function as a race: its operation, its variants and their kernels. */
#include "families/c11/function.h"

#include "engine/language.h"
#include "families/atomic/operations.h"

#include <math.h>

#define ON_VALUES (CLV_ON_INTEGERS | CLV_ON_FLOATS | CLV_ON_HALF)

static const struct clv_c11_function functions[] = {
    [CLV_C11_ATOMIC_INIT] = { "init", CLV_INITIALISES, CLV_ON_INTEGERS | CLV_ON_FLOATS,
                              CLV_ATOMIC_XCHG, CLV_FP_LOAD_STORE },
    [CLV_C11_LOAD] = { "load", CLV_LOADS, ON_VALUES, 0, CLV_FP_LOAD_STORE },
    [CLV_C11_STORE] = { "store", CLV_STORES, ON_VALUES, CLV_ATOMIC_XCHG, CLV_FP_LOAD_STORE },
    [CLV_C11_EXCHANGE] = { "exchange", CLV_MODIFIES, ON_VALUES, CLV_ATOMIC_XCHG,
                           CLV_FP_LOAD_STORE },
    [CLV_C11_COMPARE_EXCHANGE_STRONG] = { "compare_exchange_strong", CLV_COMPARES,
                                          CLV_ON_INTEGERS | CLV_ON_FLOATS, CLV_ATOMIC_CMPXCHG,
                                          CLV_FP_LOAD_STORE },
    [CLV_C11_COMPARE_EXCHANGE_WEAK] = { "compare_exchange_weak", CLV_COMPARES,
                                        CLV_ON_INTEGERS | CLV_ON_FLOATS, CLV_ATOMIC_CMPXCHG,
                                        CLV_FP_LOAD_STORE },
    [CLV_C11_FETCH_ADD] = { "fetch_add", CLV_MODIFIES, ON_VALUES, CLV_ATOMIC_ADD, CLV_FP_ADD },
    [CLV_C11_FETCH_SUB] = { "fetch_sub", CLV_MODIFIES, ON_VALUES, CLV_ATOMIC_SUB, CLV_FP_ADD },
    [CLV_C11_FETCH_MIN] = { "fetch_min", CLV_MODIFIES, ON_VALUES, CLV_ATOMIC_MIN, CLV_FP_MIN_MAX },
    [CLV_C11_FETCH_MAX] = { "fetch_max", CLV_MODIFIES, ON_VALUES, CLV_ATOMIC_MAX, CLV_FP_MIN_MAX },
    [CLV_C11_FETCH_AND] = { "fetch_and", CLV_MODIFIES, CLV_ON_INTEGERS, CLV_ATOMIC_AND, 0 },
    [CLV_C11_FETCH_OR] = { "fetch_or", CLV_MODIFIES, CLV_ON_INTEGERS, CLV_ATOMIC_OR, 0 },
    [CLV_C11_FETCH_XOR] = { "fetch_xor", CLV_MODIFIES, CLV_ON_INTEGERS, CLV_ATOMIC_XOR, 0 },
    [CLV_C11_TEST_AND_SET] = { "test_and_set", CLV_SETS, CLV_ON_FLAG, 0, 0 },
    [CLV_C11_CLEAR] = { "clear", CLV_CLEARS, CLV_ON_FLAG, 0, 0 },
};

#define TYPE(name, id, kind, narrow, wide)                                                         \
    {                                                                                              \
        name, "atomic_" name, id, kind, narrow, wide                                               \
    }

/* Neighbours share a size, and so a kernel. */
static const struct clv_c11_type_row types[] = {
    TYPE("half", CLV_HALF, CLV_ON_HALF, CLV_HALF, CLV_HALF),
    TYPE("int", CLV_INT, CLV_ON_INTEGERS, CLV_INT, CLV_INT),
    TYPE("uint", CLV_UINT, CLV_ON_INTEGERS, CLV_UINT, CLV_UINT),
    TYPE("float", CLV_FLOAT, CLV_ON_FLOATS, CLV_FLOAT, CLV_FLOAT),
    TYPE("flag", CLV_C11_FLAG, CLV_ON_FLAG, CLV_UINT, CLV_UINT),
    TYPE("long", CLV_LONG, CLV_ON_INTEGERS, CLV_LONG, CLV_LONG),
    TYPE("ulong", CLV_ULONG, CLV_ON_INTEGERS, CLV_ULONG, CLV_ULONG),
    TYPE("double", CLV_DOUBLE, CLV_ON_FLOATS, CLV_DOUBLE, CLV_DOUBLE),
    TYPE("intptr_t", CLV_C11_INTPTR_T, CLV_ON_INTEGERS, CLV_INT, CLV_LONG),
    TYPE("uintptr_t", CLV_C11_UINTPTR_T, CLV_ON_INTEGERS, CLV_UINT, CLV_ULONG),
    TYPE("size_t", CLV_C11_SIZE_T, CLV_ON_INTEGERS, CLV_UINT, CLV_ULONG),
    TYPE("ptrdiff_t", CLV_C11_PTRDIFF_T, CLV_ON_INTEGERS, CLV_INT, CLV_LONG),
};

const struct clv_c11_function *clv_c11_function(uint32_t operation)
{
    return &functions[operation];
}

const struct clv_c11_type_row *clv_c11_type_at(size_t index)
{
    return index < CLV_COUNT_OF(types) ? &types[index] : NULL;
}

#define NUMBER(bits) clv_number_of(type, bits)

CLV_DEFINE_APPLY(load_or_exchange, in.y & 1 ? in.x : old)
CLV_DEFINE_APPLY(set, 1)
CLV_DEFINE_APPLY(clear, 0)
CLV_DEFINE_APPLY(add, clv_bits_in(type, NUMBER(old) + NUMBER(in.x)))
CLV_DEFINE_APPLY(subtract, clv_bits_in(type, NUMBER(old) - NUMBER(in.x)))
CLV_DEFINE_APPLY(least, clv_is_nan(type, old) || NUMBER(in.x) < NUMBER(old) ? in.x : old)
CLV_DEFINE_APPLY(greatest, clv_is_nan(type, old) || NUMBER(in.x) > NUMBER(old) ? in.x : old)

/* A location's numbers are whole multiples of one power of two, and no sum of them needs more bits
 * than the type has. So every order of arrival is exact. */
static uint64_t in_units(const struct clv_turn *turn, int64_t count)
{
    return clv_bits_in(turn->type, ldexp((double)count, (int)((turn->key >> 8) % 12) - 8));
}

static int64_t up_to(const struct clv_turn *turn, uint64_t share)
{
    return (int64_t)(turn->random % (clv_least_normal(turn->type) / share));
}

static uint64_t any_number(const struct clv_turn *turn)
{
    return in_units(turn, up_to(turn, 1) - (int64_t)clv_least_normal(turn->type) / 2);
}

/* One sign for each location, so that it never comes back to a value. */
static struct clv_operands addend(const struct clv_turn *turn)
{
    int64_t count = 1 + up_to(turn, turn->crowd);

    return (struct clv_operands){ .x = in_units(turn, turn->key & 1 ? count : -count) };
}

/* Grows with the rank, but not strictly. */
static double distance(const struct clv_turn *turn)
{
    int64_t stride = (int64_t)(clv_least_normal(turn->type) / turn->crowd / 2);

    return clv_number_of(
        turn->type, in_units(turn, turn->rank * stride + up_to(turn, clv_max(turn->crowd / 2, 2))));
}

static struct clv_operands rising(const struct clv_turn *turn)
{
    return (struct clv_operands){
        .x = clv_bits_in(turn->type, clv_number_of(turn->type, turn->first) + distance(turn))
    };
}

static struct clv_operands falling(const struct clv_turn *turn)
{
    return (struct clv_operands){
        .x = clv_bits_in(turn->type, clv_number_of(turn->type, turn->first) - distance(turn))
    };
}

static uint64_t any_bits(const struct clv_turn *turn)
{
    return turn->random;
}

#define OLD_IS_NAN "number(old) != number(old)"

/* A load alone would see nothing change, so half of its case's calls are exchanges. */
static const struct clv_operation loading = { 2,        load_or_exchange, "y & 1 ? x : old",
                                              any_bits, clv_any_operands, true,
                                              CLV_BITS };
static const struct clv_operation setting = { 0,     set,       "1", any_bits, clv_any_operands,
                                              false, CLV_TRUTHS };

/* Each call takes the flag if it can, and then clears it. */
static const struct clv_operation clearing = { 0,     clear,     "0", any_bits, clv_any_operands,
                                               false, CLV_TRUTHS };

static const struct clv_operation on_numbers[] = {
    { 1, add, "bits(number(old) + number(x))", any_number, addend, false, CLV_NUMBERS },
    { 1, subtract, "bits(number(old) - number(x))", any_number, addend, false, CLV_NUMBERS },
    { 1, least, OLD_IS_NAN " || number(x) < number(old) ? x : old", any_number, falling, false,
      CLV_NUMBERS },
    { 1, greatest, OLD_IS_NAN " || number(x) > number(old) ? x : old", any_number, rising, false,
      CLV_NUMBERS },
};

/* What the judge holds a function's calls to. A control gets one that needs no arithmetic on
 * floats.
 */
static const struct clv_operation *c11_model(uint32_t operation, clv_type type, bool is_control)
{
    const struct clv_c11_function *function = &functions[operation];

    if (function->access == CLV_LOADS)
        return &loading;
    if (function->kinds == CLV_ON_FLAG)
        return function->access == CLV_SETS || is_control ? &setting : &clearing;
    if (!clv_is_float(clv_type_info(type)) || function->fp_claim == CLV_FP_LOAD_STORE)
        return &clv_atomic_row(function->like)->operation;
    return is_control ? &clv_atomic_row(CLV_ATOMIC_XCHG)->operation
                      : &on_numbers[operation - CLV_C11_FETCH_ADD];
}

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

static struct clv_ordering ordering_of(const struct clv_variant *variant)
{
    const struct order_row *row = &rows[variant->form >> ROW_SHIFT];

    return (struct clv_ordering){
        row->order, row->failure, (enum clv_scope)((variant->form >> SCOPE_SHIFT) % CLV_SCOPE_COUNT)
    };
}

/* What every variant of the function has. */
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
static void add_variant(struct clv_case *subject, const char *variant, uint32_t form,
                        enum clv_scope scope)
{
    form |= (uint32_t)scope << SCOPE_SHIFT | (subject->variant_count ? CLV_FORM_BRIEF : 0);
    if (scope < CLV_DEVICE)
        form |= scope == CLV_SUB_GROUP ? CLV_FORM_ALONE : CLV_FORM_WITHIN_GROUP;
    clv_add_scalar_variant(subject, variant, form, clv_scope_feature_probe(subject, scope));
}

static void add_orders(struct clv_c11_case *subject, enum clv_scope scope)
{
    struct clv_case *base = &subject->atomic_test.base;

    for (uint32_t i = 0; i < CLV_COUNT_OF(rows); i++)
        if (rows[i].accesses & ON(subject->function->access) &&
            clv_claims_atomics(base, rows[i].order, scope))
            add_variant(base, rows[i].variants[scope], function_form(subject) | i << ROW_SHIFT,
                        scope);
}

/* These are relaxed, but for the one that has no say. */
static void add_other_variants(struct clv_c11_case *subject, enum clv_scope scope)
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
            add_variant(base, others[i].variant, others[i].form, scope);
        if (others[i].applies && others[i].form & CLV_FORM_GLOBAL_EXPECTED && base->variant_count)
            base->variants[base->variant_count - 1].feature_probe =
                global_expected_feature_probes[subject->atomic_test.is_local]
                                              [!!(form & CLV_FORM_MAY_FAIL)];
    }
    if (has_orders)
        clv_add_scalar_variant(base, "racy-twin", CLV_FORM_CONTROL, NULL);
}

/* Adds a variant for each that the device claims. The main variant is the relaxed one, at the
 * widest scope that one launch can tell apart. */
static void add_c11_variants(struct clv_c11_case *subject)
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
        add_variant(base, "plain", function_form(subject), usual);
    add_orders(subject, usual);
    for (enum clv_scope scope = 0; scope < CLV_SCOPE_COUNT; scope++)
        if (scope != usual)
            add_orders(subject, scope);
    add_other_variants(subject, usual);
    clv_add_atomic_surroundings(&subject->atomic_test);
}

static const char *const int64_extensions[] = { "cl_khr_int64_base_atomics",
                                                "cl_khr_int64_extended_atomics" };

static const struct clv_c11_case *case_of(const struct clv_atomic_test *atomic_test)
{
    return (const struct clv_c11_case *)atomic_test;
}

static bool is_64_bit(const struct clv_atomic_test *atomic_test)
{
    return clv_type_size(atomic_test->type) == sizeof(cl_long);
}

static void write_preamble(const struct clv_atomic_test *atomic_test, struct clv_text *text)
{
    clv_write_type_pragma(text, atomic_test->base.settings->device, atomic_test->type);
    for (size_t i = 0; is_64_bit(atomic_test) && i < CLV_COUNT_OF(int64_extensions); i++)
        clv_text_add(text, "#pragma OPENCL EXTENSION %s : enable\n", int64_extensions[i]);
}

static const struct clv_operation *operation_of(const struct clv_atomic_test *atomic_test,
                                                const struct clv_variant *variant)
{
    return c11_model(variant->form & CLV_FORM_RETRIES ? CLV_C11_FETCH_ADD
                                                      : case_of(atomic_test)->operation,
                     atomic_test->type, variant->form & CLV_FORM_CONTROL);
}

/* What follows the pointer. The pointer-sized types add and subtract a ptrdiff_t. */
static const char *operands_of(const struct clv_c11_case *subject,
                               const struct clv_variant *variant)
{
    bool is_pointer =
        subject->type->id == CLV_C11_INTPTR_T || subject->type->id == CLV_C11_UINTPTR_T;

    if (subject->function->access == CLV_COMPARES)
        return variant->form & CLV_FORM_RETRIES ? ", expected, sum" : ", expected, y";
    if (subject->function->access == CLV_LOADS || subject->type->kind == CLV_ON_FLAG)
        return "";
    return is_pointer && subject->function->fp_claim == CLV_FP_ADD ? ", (ptrdiff_t)x" : ", x";
}

static void write_call(const struct clv_atomic_test *atomic_test, const struct clv_variant *variant,
                       struct clv_text *text)
{
    const struct clv_c11_case *subject = case_of(atomic_test);
    struct clv_ordering ordering = ordering_of(variant);
    bool is_explicit =
        !(variant->form & CLV_FORM_NO_ORDER) && subject->function->access != CLV_INITIALISES;

    clv_text_add(text, "atomic_%s%s%s(%s%s", subject->type->kind == CLV_ON_FLAG ? "flag_" : "",
                 subject->function->name, is_explicit ? "_explicit" : "",
                 variant->form & CLV_FORM_GENERIC ? "generic_p" : "p",
                 operands_of(subject, variant));
    if (is_explicit)
        clv_text_add(text, ", %s", clv_order_name(ordering.order));
    if (is_explicit && subject->function->access == CLV_COMPARES)
        clv_text_add(text, ", %s", clv_order_name(ordering.failure));
    if (is_explicit && !(variant->form & CLV_FORM_NO_SCOPE))
        clv_text_add(text, ", %s", clv_scope_name(&atomic_test->base, ordering.scope));
    clv_text_add(text, ")");
}

static void write_line(const struct clv_atomic_test *atomic_test, const struct clv_variant *variant,
                       const char *start, struct clv_text *text)
{
    clv_text_add(text, "        %s", start);
    write_call(atomic_test, variant, text);
    clv_text_add(text, ";\n");
}

/* A relaxed call of another function, without which the case's own would show nothing. */
static void write_companion(const struct clv_atomic_test *atomic_test,
                            const struct clv_variant *variant, const char *start,
                            struct clv_text *text)
{
    clv_text_add(text, "        %s, %s, %s);\n", start, clv_order_name(CLV_RELAXED),
                 clv_scope_name(&atomic_test->base, ordering_of(variant).scope));
}

/* The loop adds x. After its first guess, each failure of a strong call means that another call
 * succeeded, so the bound stops only a faulty driver. A weak one may run out, and then says so. */
static void write_compare_exchange(const struct clv_atomic_test *atomic_test,
                                   const struct clv_variant *variant, struct clv_text *text)
{
    const char *word = clv_type_name(clv_integer_type(clv_type_size(atomic_test->type), false));

    if (variant->form & CLV_FORM_GLOBAL_EXPECTED)
        clv_text_add(text, "        __global value *expected = (__global value *)(olds + n);\n");
    else
        clv_text_add(text, "        %svalue *expected = &old;\n",
                     variant->form & CLV_FORM_GENERIC ? "" : "__private ");
    clv_text_add(text, "        *expected = %s;\n", variant->form & CLV_FORM_RETRIES ? "y" : "x");
    if (variant->form & CLV_FORM_RETRIES) {
        clv_text_add(text,
                     "        succeeded = false;\n"
                     "        for (uint tries = 0; !succeeded && tries <= crowd; tries++) {\n"
                     "            value sum = as_%s(as_%s(old) + as_%s(x));\n    ",
                     clv_type_name(atomic_test->type), word, word);
    }
    write_line(atomic_test, variant, variant->form & CLV_FORM_REPORTS ? "succeeded = " : "", text);
    clv_text_add(text, "        %s\n", variant->form & CLV_FORM_RETRIES ? "}" : "old = *expected;");
}

static void write_statements(const struct clv_atomic_test *atomic_test,
                             const struct clv_variant *variant, struct clv_text *text)
{
    if (variant->form & CLV_FORM_GENERIC)
        clv_text_add(text, "        volatile %s *generic_p = p;\n", atomic_test->atomic_type);
    switch (case_of(atomic_test)->function->access) {
    case CLV_INITIALISES:
    case CLV_STORES:
        write_line(atomic_test, variant, "", text);
        if (variant->form & CLV_FORM_READS_BACK)
            write_companion(atomic_test, variant, "old = atomic_load_explicit(p", text);
        break;
    case CLV_LOADS:
        write_companion(atomic_test, variant, "if (second & 1) old = atomic_exchange_explicit(p, x",
                        text);
        write_line(atomic_test, variant, "else old = ", text);
        break;
    case CLV_COMPARES:
        write_compare_exchange(atomic_test, variant, text);
        break;
    case CLV_CLEARS:
        write_companion(atomic_test, variant, "old = atomic_flag_test_and_set_explicit(p", text);
        write_line(atomic_test, variant, "if (!old) ", text);
        break;
    default:
        write_line(atomic_test, variant, variant->form & CLV_FORM_DISCARDS ? "" : "old = ", text);
    }
}

static const struct clv_atomic_test_rules rules = {
    .write_preamble = write_preamble,
    .write_statements = write_statements,
    .write_call = write_call,
    .operation = operation_of,
};

/* Float and double can be loaded, stored and exchanged without the extension. */
static void require_float_atomics(struct clv_c11_case *subject)
{
    struct clv_atomic_test *atomic_test = &subject->atomic_test;
    const struct clv_device *device = atomic_test->base.settings->device;
    uint64_t claimed = atomic_test->type == CLV_HALF    ? device->half_atomics
                       : atomic_test->type == CLV_FLOAT ? device->float_atomics
                                                        : device->double_atomics;
    uint32_t needed = subject->function->fp_claim;

    if (needed == CLV_FP_LOAD_STORE && atomic_test->type != CLV_HALF)
        return;
    clv_case_require_extension(&atomic_test->base, "cl_ext_float_atomics");
    subject->has_one_space = !(claimed & claimed >> CLV_FP_LOCAL_SHIFT & needed);
    if (!(claimed >> (atomic_test->is_local ? CLV_FP_LOCAL_SHIFT : 0) & needed))
        clv_case_skip(&atomic_test->base, CLV_SKIPPED_BY_DEVICE,
                      "the device's cl_ext_float_atomics does not claim this");
}

void clv_describe_c11_function(struct clv_c11_case *subject, uint32_t operation,
                               const struct clv_c11_type_row *type, bool is_local)
{
    struct clv_atomic_test *atomic_test = &subject->atomic_test;

    subject->operation = operation;
    subject->function = clv_c11_function(operation);
    subject->type = type;
    atomic_test->rules = &rules;
    atomic_test->type =
        atomic_test->base.settings->device->address_bits == 64 ? type->wide : type->narrow;
    atomic_test->atomic_type = type->atomic_name;
    atomic_test->is_local = is_local;
    clv_require_c11(&atomic_test->base);
    clv_atomic_test_complete(atomic_test);
    for (size_t i = 0; is_64_bit(atomic_test) && i < CLV_COUNT_OF(int64_extensions); i++)
        clv_case_require_extension(&atomic_test->base, int64_extensions[i]);
    if (clv_is_float(clv_type_info(atomic_test->type)))
        require_float_atomics(subject);
    add_c11_variants(subject);
    /* A kernel to itself is dear, and would repeat that of the integer type of the same size. */
    if (type->narrow != type->wide)
        atomic_test->base.variants[0].is_main = false;
}
