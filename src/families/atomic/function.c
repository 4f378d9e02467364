#include "families/atomic/function.h"

#include "families/atomic/operations.h"

enum { FORM_RETRY_LOOP = CLV_FORM_FAMILYS_FIRST };

static const clv_atomic *what_of(const struct clv_atomic_test *atomic_test)
{
    return &((const struct clv_atomic_case *)atomic_test)->what;
}

/* NULL for a function of the core language. */
static const char *extension_for(const clv_atomic *what)
{
    static const char *const extensions[][2] = {
        { "cl_khr_global_int32_base_atomics", "cl_khr_global_int32_extended_atomics" },
        { "cl_khr_local_int32_base_atomics", "cl_khr_local_int32_extended_atomics" },
        { "cl_khr_int64_base_atomics", "cl_khr_int64_extended_atomics" },
    };
    size_t group = clv_type_size(what->type) == sizeof(cl_long) ? 2 : what->space;

    if (what->spelling == CLV_SPELLING_ATOMIC)
        return NULL;
    return extensions[group][clv_atomic_row(what->operation)->is_extended];
}

void clv_write_atomic_function(const clv_atomic *what, struct clv_text *text)
{
    clv_text_add(text, "%s_%s", what->spelling == CLV_SPELLING_ATOM ? "atom" : "atomic",
                 clv_atomic_row(what->operation)->name);
}

static void write_preamble(const struct clv_atomic_test *atomic_test, struct clv_text *text)
{
    const char *extension = extension_for(what_of(atomic_test));

    if (extension)
        clv_text_add(text, "#pragma OPENCL EXTENSION %s : enable\n", extension);
}

static const struct clv_operation *operation_of(const struct clv_atomic_test *atomic_test,
                                                const struct clv_shape *shape)
{
    uint32_t operation =
        shape->form & FORM_RETRY_LOOP ? CLV_ATOMIC_ADD : what_of(atomic_test)->operation;

    return &clv_atomic_row(operation)->operation;
}

static void write_call(const struct clv_atomic_test *atomic_test, const struct clv_shape *shape,
                       struct clv_text *text)
{
    static const char *const arguments[] = { "(p)", "(p, x)", "(p, x, y)" };

    clv_write_atomic_function(what_of(atomic_test), text);
    clv_text_add(text, "%s",
                 shape->form & FORM_RETRY_LOOP
                     ? "(p, guess, sum)"
                     : arguments[operation_of(atomic_test, shape)->operand_count]);
}

/* The retry loop adds x. After its first guess, each failure means that another call succeeded, so
 * the bound stops only a faulty driver. */
static void write_statements(const struct clv_atomic_test *atomic_test,
                             const struct clv_shape *shape, struct clv_text *text)
{
    const char *word = clv_type_name(clv_integer_type(clv_type_size(atomic_test->type), false));
    bool retries = shape->form & FORM_RETRY_LOOP;

    if (retries)
        clv_text_add(text,
                     "        value guess = y;\n"
                     "        for (uint tries = 0; tries <= crowd; tries++, guess = old) {\n"
                     "            value sum = as_%s(as_%s(guess) + as_%s(x));\n    ",
                     clv_type_name(atomic_test->type), word, word);
    clv_text_add(text, "        %s", shape->form & CLV_FORM_DISCARDS ? "" : "old = ");
    write_call(atomic_test, shape, text);
    clv_text_add(text, ";\n");
    if (retries)
        clv_text_add(text, "            if (old == guess)\n                break;\n        }\n");
}

static const struct clv_atomic_test_rules rules = {
    .write_preamble = write_preamble,
    .write_statements = write_statements,
    .write_call = write_call,
    .operation = operation_of,
};

void clv_describe_atomic_function(struct clv_atomic_case *subject, clv_atomic what)
{
    struct clv_atomic_test *atomic_test = &subject->atomic_test;
    const char *extension = extension_for(&what);

    subject->what = what;
    atomic_test->rules = &rules;
    atomic_test->type = (clv_type)what.type;
    atomic_test->is_local = what.space == CLV_LOCAL;
    atomic_test->has_group_scope = true;
    clv_atomic_test_complete(atomic_test);
    clv_add_scalar_shape(&atomic_test->base, "plain", 0, NULL);
    clv_add_scalar_shape(&atomic_test->base, "discarded", CLV_FORM_DISCARDS, NULL);
    if (atomic_test->is_local)
        clv_add_scalar_shape(&atomic_test->base, "local-variable", CLV_FORM_LOCAL_VARIABLE, NULL);
    clv_add_scalar_shape(&atomic_test->base, "racy-twin", CLV_FORM_CONTROL, NULL);
    if (what.operation == CLV_ATOMIC_CMPXCHG)
        clv_add_scalar_shape(&atomic_test->base, "retry-loop", FORM_RETRY_LOOP, NULL);
    if (extension)
        clv_case_require_extension(&atomic_test->base, extension);
}
