/* The legacy atomics: a case for each function, and their names and order. */
#include "families/atomic/atomic.h"

#include "base/parse.h"
#include "families/atomic/operations.h"
#include "families/atomic/scatter.h"
#include "race/atomic_test.h"

#include <clverify/atomic.h>

struct clv_atomic_case {
    struct clv_atomic_test atomic_test;
    clv_atomic what;
};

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

/* "atom_min". The spelling must not be the default one. */
static void write_atomic_function(const clv_atomic *what, struct clv_text *text)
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
                                                const struct clv_variant *variant)
{
    uint32_t operation =
        variant->form & FORM_RETRY_LOOP ? CLV_ATOMIC_ADD : what_of(atomic_test)->operation;

    return &clv_atomic_row(operation)->operation;
}

static void write_call(const struct clv_atomic_test *atomic_test, const struct clv_variant *variant,
                       struct clv_text *text)
{
    static const char *const arguments[] = { "(p)", "(p, x)", "(p, x, y)" };

    write_atomic_function(what_of(atomic_test), text);
    clv_text_add(text, "%s",
                 variant->form & FORM_RETRY_LOOP
                     ? "(p, guess, sum)"
                     : arguments[operation_of(atomic_test, variant)->operand_count]);
}

/* The retry loop adds x. After its first guess, each failure means that another call succeeded, so
 * the bound stops only a faulty driver. */
static void write_statements(const struct clv_atomic_test *atomic_test,
                             const struct clv_variant *variant, struct clv_text *text)
{
    const char *word = clv_type_name(clv_integer_type(clv_type_size(atomic_test->type), false));
    bool retries = variant->form & FORM_RETRY_LOOP;

    if (retries)
        clv_text_add(text,
                     "        value guess = y;\n"
                     "        for (uint tries = 0; tries <= crowd; tries++, guess = old) {\n"
                     "            value sum = as_%s(as_%s(guess) + as_%s(x));\n    ",
                     clv_type_name(atomic_test->type), word, word);
    clv_text_add(text, "        %s", variant->form & CLV_FORM_DISCARDS ? "" : "old = ");
    write_call(atomic_test, variant, text);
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

static void describe_atomic_function(struct clv_atomic_case *subject, clv_atomic what)
{
    struct clv_atomic_test *atomic_test = &subject->atomic_test;
    const char *extension = extension_for(&what);

    subject->what = what;
    atomic_test->rules = &rules;
    atomic_test->type = (clv_type)what.type;
    atomic_test->is_local = what.space == CLV_LOCAL;
    atomic_test->has_group_scope = true;
    clv_atomic_test_complete(atomic_test);
    clv_add_scalar_variant(&atomic_test->base, "plain", 0, NULL);
    clv_add_scalar_variant(&atomic_test->base, "discarded", CLV_FORM_DISCARDS, NULL);
    if (atomic_test->is_local)
        clv_add_scalar_variant(&atomic_test->base, "local-variable", CLV_FORM_LOCAL_VARIABLE, NULL);
    clv_add_scalar_variant(&atomic_test->base, "racy-twin", CLV_FORM_CONTROL, NULL);
    if (what.operation == CLV_ATOMIC_CMPXCHG)
        clv_add_scalar_variant(&atomic_test->base, "retry-loop", FORM_RETRY_LOOP, NULL);
    clv_add_atomic_surroundings(atomic_test);
    if (extension)
        clv_case_require_extension(&atomic_test->base, extension);
}

/* The atomics' names and order. Neighbours share an address space and a size, and so a kernel. */

static const struct {
    uint32_t spelling, type, first, last; /* the last two are operations */
} overloads[] = {
    { CLV_SPELLING_ATOMIC, CLV_INT, CLV_ATOMIC_ADD, CLV_ATOMIC_XOR },
    { CLV_SPELLING_ATOMIC, CLV_UINT, CLV_ATOMIC_ADD, CLV_ATOMIC_XOR },
    { CLV_SPELLING_ATOMIC, CLV_FLOAT, CLV_ATOMIC_XCHG, CLV_ATOMIC_XCHG },
    { CLV_SPELLING_ATOM, CLV_INT, CLV_ATOMIC_ADD, CLV_ATOMIC_XOR },
    { CLV_SPELLING_ATOM, CLV_UINT, CLV_ATOMIC_ADD, CLV_ATOMIC_XOR },
    { CLV_SPELLING_ATOM, CLV_LONG, CLV_ATOMIC_ADD, CLV_ATOMIC_XOR },
    { CLV_SPELLING_ATOM, CLV_ULONG, CLV_ATOMIC_ADD, CLV_ATOMIC_XOR },
};

static const char no_long_atomic[] = "OpenCL C spells the 64-bit atomics atom_, and not atomic_";
static const char one_float_atomic[] = "the only legacy atomic on float is atomic_xchg";

static size_t functions_in_a_space(void)
{
    size_t count = 0;

    for (size_t i = 0; i < CLV_COUNT_OF(overloads); i++)
        count += overloads[i].last - overloads[i].first + 1;
    return count;
}

static size_t count_cases(const struct clv_family *family)
{
    (void)family;
    return 2 * functions_in_a_space() + CLV_ATOMIC_ADD_INDEX_BIN - CLV_ATOMIC_XOR;
}

static clv_atomic atomic_at(size_t row)
{
    uint32_t rest = (uint32_t)row;

    for (uint32_t space = CLV_GLOBAL; space <= CLV_LOCAL; space++) {
        for (size_t i = 0; i < CLV_COUNT_OF(overloads); i++) {
            uint32_t count = overloads[i].last - overloads[i].first + 1;

            if (rest < count)
                return (clv_atomic){ .operation = overloads[i].first + rest,
                                     .type = overloads[i].type,
                                     .space = space,
                                     .spelling = overloads[i].spelling };
            rest -= count;
        }
    }
    return (clv_atomic){ .operation = CLV_ATOMIC_ADD_INDEX + rest,
                         .type = CLV_INT,
                         .spelling = CLV_SPELLING_ATOMIC };
}

static clv_status check_fields(const clv_atomic *atomic)
{
    const struct {
        const char *name;
        uint32_t value, least, most;
        const char *advice;
    } fields[] = {
        { "operation", atomic->operation, CLV_ATOMIC_ADD, CLV_ATOMIC_ADD_INDEX_BIN,
          "a clv_atomic_operation, such as CLV_ATOMIC_ADD" },
        { "type", atomic->type, CLV_CHAR, CLV_TYPE_COUNT, "a clv_type, such as CLV_INT" },
        { "space", atomic->space, CLV_GLOBAL, CLV_LOCAL, "CLV_GLOBAL or CLV_LOCAL" },
        { "spelling", atomic->spelling, 0, CLV_SPELLING_ATOM, "a clv_atomic_spelling, or 0" },
    };

    for (size_t i = 0; i < CLV_COUNT_OF(fields); i++)
        if (fields[i].value < fields[i].least || fields[i].value > fields[i].most)
            return clv_fail(CLV_EINVAL, "the atomic's %s is %u; set it to %s", fields[i].name,
                            fields[i].value, fields[i].advice);
    return CLV_OK;
}

static const char *why_absent(const clv_atomic *atomic)
{
    if (atomic->operation >= CLV_ATOMIC_ADD_INDEX)
        return "add_index and add_index_bin use atomic_add on a global int; leave the type, the "
               "space and the spelling as 0";
    if (atomic->type == CLV_FLOAT)
        return one_float_atomic;
    if (atomic->type == CLV_LONG || atomic->type == CLV_ULONG)
        return no_long_atomic;
    return "the legacy atomics take int, uint, long or ulong, and atomic_xchg takes float too";
}

clv_status clv_find_atomic(const clv_atomic *atomic, struct clv_case_id *id)
{
    clv_atomic wanted = *atomic;

    if (!wanted.type && wanted.operation >= CLV_ATOMIC_ADD_INDEX)
        wanted.type = CLV_INT;
    CLV_TRY(check_fields(&wanted));
    id->family = &clv_atomic_family;
    for (id->row = 0; id->row < count_cases(id->family); id->row++) {
        clv_atomic found = atomic_at(id->row);

        if (found.operation == wanted.operation && found.type == wanted.type &&
            found.space == wanted.space && (!wanted.spelling || found.spelling == wanted.spelling))
            return CLV_OK;
    }
    return clv_fail(CLV_EINVAL, "%s", why_absent(&wanted));
}

static void name_case(const struct clv_family *family, size_t row, struct clv_text *name)
{
    clv_atomic atomic = atomic_at(row);

    (void)family;
    if (atomic.operation >= CLV_ATOMIC_ADD_INDEX) {
        clv_text_add(name, "add_index%s", atomic.operation == CLV_ATOMIC_ADD_INDEX ? "" : "_bin");
        return;
    }
    write_atomic_function(&atomic, name);
    clv_text_add(name, "_%s_%s", atomic.space == CLV_LOCAL ? "local" : "global",
                 clv_type_name(atomic.type));
}

static void describe(const struct clv_family *family, size_t row, struct clv_case *subject)
{
    clv_atomic atomic = atomic_at(row);

    (void)family;
    if (atomic.operation >= CLV_ATOMIC_ADD_INDEX)
        clv_describe_scatter((struct clv_scatter *)subject,
                             atomic.operation == CLV_ATOMIC_ADD_INDEX_BIN);
    else
        describe_atomic_function((struct clv_atomic_case *)subject, atomic);
}

static const char *explain_absence(const char *name)
{
    bool is_fetch = clv_glob("atomic_fetch_*", name); /* not a legacy name at all */

    if (!is_fetch && (clv_glob("atomic_*al_long", name) || clv_glob("atomic_*al_ulong", name)))
        return no_long_atomic;
    if (!is_fetch && clv_glob("atom*al_float", name) && !clv_glob("atomic_xchg_*", name))
        return one_float_atomic;
    return NULL;
}

union any_case {
    struct clv_atomic_case function;
    struct clv_scatter scatter;
};

static void get_info(const struct clv_family *family, size_t row, struct clv_case_info *info)
{
    (void)family;
    (void)row;
    clv_set_build_costs(info, 200, 200, 400, 400);
    clv_add_run_costs(info, 0, 50, 600, 7600);
    info->races = true;
    info->variants_beyond_cts = "used literal-x literal-y";
}

const struct clv_family clv_atomic_family = {
    .name = "atomic",
    .case_size = sizeof(union any_case),
    .count = count_cases,
    .name_case = name_case,
    .describe = describe,
    .get_info = get_info,
    .rules = clv_atomic_rules,
    .explain_absence = explain_absence,
};
