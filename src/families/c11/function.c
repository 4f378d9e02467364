#include "families/c11/function.h"

#include "engine/language.h"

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
                                                const struct clv_shape *shape)
{
    return clv_c11_model(shape->form & CLV_FORM_RETRIES ? CLV_C11_FETCH_ADD
                                                        : case_of(atomic_test)->operation,
                         atomic_test->type, shape->form & CLV_FORM_CONTROL);
}

/* What follows the pointer. The pointer-sized types add and subtract a ptrdiff_t. */
static const char *operands_of(const struct clv_c11_case *subject, const struct clv_shape *shape)
{
    bool is_pointer =
        subject->type->id == CLV_C11_INTPTR_T || subject->type->id == CLV_C11_UINTPTR_T;

    if (subject->function->access == CLV_COMPARES)
        return shape->form & CLV_FORM_RETRIES ? ", expected, sum" : ", expected, y";
    if (subject->function->access == CLV_LOADS || subject->type->kind == CLV_ON_FLAG)
        return "";
    return is_pointer && subject->function->fp_claim == CLV_FP_ADD ? ", (ptrdiff_t)x" : ", x";
}

static void write_call(const struct clv_atomic_test *atomic_test, const struct clv_shape *shape,
                       struct clv_text *text)
{
    const struct clv_c11_case *subject = case_of(atomic_test);
    struct clv_ordering ordering = clv_ordering_of(shape);
    bool is_explicit =
        !(shape->form & CLV_FORM_NO_ORDER) && subject->function->access != CLV_INITIALISES;

    clv_text_add(text, "atomic_%s%s%s(%s%s", subject->type->kind == CLV_ON_FLAG ? "flag_" : "",
                 subject->function->name, is_explicit ? "_explicit" : "",
                 shape->form & CLV_FORM_GENERIC ? "generic_p" : "p", operands_of(subject, shape));
    if (is_explicit)
        clv_text_add(text, ", %s", clv_order_name(ordering.order));
    if (is_explicit && subject->function->access == CLV_COMPARES)
        clv_text_add(text, ", %s", clv_order_name(ordering.failure));
    if (is_explicit && !(shape->form & CLV_FORM_NO_SCOPE))
        clv_text_add(text, ", %s", clv_scope_name(&atomic_test->base, ordering.scope));
    clv_text_add(text, ")");
}

static void write_line(const struct clv_atomic_test *atomic_test, const struct clv_shape *shape,
                       const char *start, struct clv_text *text)
{
    clv_text_add(text, "        %s", start);
    write_call(atomic_test, shape, text);
    clv_text_add(text, ";\n");
}

/* A relaxed call of another function, without which the case's own would show nothing. */
static void write_companion(const struct clv_atomic_test *atomic_test,
                            const struct clv_shape *shape, const char *start, struct clv_text *text)
{
    clv_text_add(text, "        %s, %s, %s);\n", start, clv_order_name(CLV_RELAXED),
                 clv_scope_name(&atomic_test->base, clv_ordering_of(shape).scope));
}

/* The loop adds x. After its first guess, each failure of a strong call means that another call
 * succeeded, so the bound stops only a faulty driver. A weak one may run out, and then says so. */
static void write_compare_exchange(const struct clv_atomic_test *atomic_test,
                                   const struct clv_shape *shape, struct clv_text *text)
{
    const char *word = clv_type_name(clv_integer_type(clv_type_size(atomic_test->type), false));

    if (shape->form & CLV_FORM_GLOBAL_EXPECTED)
        clv_text_add(text, "        __global value *expected = (__global value *)(olds + n);\n");
    else
        clv_text_add(text, "        %svalue *expected = &old;\n",
                     shape->form & CLV_FORM_GENERIC ? "" : "__private ");
    clv_text_add(text, "        *expected = %s;\n", shape->form & CLV_FORM_RETRIES ? "y" : "x");
    if (shape->form & CLV_FORM_RETRIES) {
        clv_text_add(text,
                     "        succeeded = false;\n"
                     "        for (uint tries = 0; !succeeded && tries <= crowd; tries++) {\n"
                     "            value sum = as_%s(as_%s(old) + as_%s(x));\n    ",
                     clv_type_name(atomic_test->type), word, word);
    }
    write_line(atomic_test, shape, shape->form & CLV_FORM_REPORTS ? "succeeded = " : "", text);
    clv_text_add(text, "        %s\n", shape->form & CLV_FORM_RETRIES ? "}" : "old = *expected;");
}

static void write_statements(const struct clv_atomic_test *atomic_test,
                             const struct clv_shape *shape, struct clv_text *text)
{
    if (shape->form & CLV_FORM_GENERIC)
        clv_text_add(text, "        volatile %s *generic_p = p;\n", atomic_test->atomic_type);
    switch (case_of(atomic_test)->function->access) {
    case CLV_INITIALISES:
    case CLV_STORES:
        write_line(atomic_test, shape, "", text);
        if (shape->form & CLV_FORM_READS_BACK)
            write_companion(atomic_test, shape, "old = atomic_load_explicit(p", text);
        break;
    case CLV_LOADS:
        write_companion(atomic_test, shape, "if (second & 1) old = atomic_exchange_explicit(p, x",
                        text);
        write_line(atomic_test, shape, "else old = ", text);
        break;
    case CLV_COMPARES:
        write_compare_exchange(atomic_test, shape, text);
        break;
    case CLV_CLEARS:
        write_companion(atomic_test, shape, "old = atomic_flag_test_and_set_explicit(p", text);
        write_line(atomic_test, shape, "if (!old) ", text);
        break;
    default:
        write_line(atomic_test, shape, shape->form & CLV_FORM_DISCARDS ? "" : "old = ", text);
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
    clv_add_c11_variants(subject);
    /* A kernel to itself is dear, and would repeat that of the integer type of the same size. */
    if (type->narrow != type->wide)
        atomic_test->base.shapes[0].is_main = false;
}
