/* The C11 atomics' names and order. */
#include "families/c11/c11.h"

#include "base/parse.h"
#include "families/c11/function.h"

struct entry {
    uint32_t operation;
    const struct clv_c11_type_row *type; /* NULL past the end */
    uint32_t space;
};

static const char no_such_type[] = "the C11 atomics take int, uint, long, ulong, half, float, "
                                   "double, a pointer-sized integer or a flag";
static const char no_float_bits[] = "fetch_and, fetch_or and fetch_xor take integers only";
static const char no_half_function[] =
    "cl_ext_float_atomics has no compare-exchange on half, and no atomic_init";

/* The case at `*row`, which drops by one for each case that is passed. */
static struct entry walk(size_t *row)
{
    struct entry entry;

    for (entry.space = CLV_GLOBAL; entry.space <= CLV_LOCAL; entry.space++)
        for (size_t i = 0; (entry.type = clv_c11_type_at(i)); i++)
            for (entry.operation = CLV_C11_ATOMIC_INIT; entry.operation <= CLV_C11_CLEAR;
                 entry.operation++)
                if (clv_c11_function(entry.operation)->kinds & entry.type->kind && !(*row)--)
                    return entry;
    return (struct entry){ 0 };
}

static struct entry entry_at(size_t row)
{
    return walk(&row);
}

static size_t count_cases(const struct clv_family *family)
{
    size_t left = SIZE_MAX;

    (void)family;
    walk(&left);
    return SIZE_MAX - left;
}

static const char *why_absent(const clv_c11 *c11)
{
    const struct clv_c11_function *function = clv_c11_function(c11->operation);

    if (function->kinds == CLV_ON_FLAG || c11->type == CLV_C11_FLAG)
        return "test_and_set and clear take a flag, and no other operation does";
    if (c11->type == CLV_HALF && function->kinds & CLV_ON_FLOATS)
        return no_half_function;
    return c11->type >= CLV_HALF && c11->type <= CLV_DOUBLE ? no_float_bits : no_such_type;
}

clv_status clv_find_c11(const clv_c11 *c11, struct clv_case_id *id)
{
    clv_c11 wanted = *c11;

    if (wanted.operation < CLV_C11_ATOMIC_INIT || wanted.operation > CLV_C11_CLEAR)
        return clv_fail(CLV_EINVAL,
                        "the atomic's operation is %u; set it to a clv_c11_operation, such as "
                        "CLV_C11_FETCH_ADD",
                        wanted.operation);
    if (wanted.space > CLV_LOCAL)
        return clv_fail(CLV_EINVAL, "the atomic's space is %u; set it to CLV_GLOBAL or CLV_LOCAL",
                        wanted.space);
    if (!wanted.type && clv_c11_function(wanted.operation)->kinds == CLV_ON_FLAG)
        wanted.type = CLV_C11_FLAG;
    id->family = &clv_c11_family;
    for (id->row = 0; entry_at(id->row).type; id->row++) {
        struct entry found = entry_at(id->row);

        if (found.operation == wanted.operation && found.type->id == wanted.type &&
            found.space == wanted.space)
            return CLV_OK;
    }
    return clv_fail(CLV_EINVAL, "the atomic's type is %u, but %s", wanted.type,
                    why_absent(&wanted));
}

static void name_case(const struct clv_family *family, size_t row, struct clv_text *name)
{
    struct entry entry = entry_at(row);

    (void)family;
    clv_text_add(name, "%s_%s_%s", clv_c11_function(entry.operation)->name,
                 entry.space == CLV_LOCAL ? "local" : "global", entry.type->name);
}

static void describe(const struct clv_family *family, size_t row, struct clv_case *subject)
{
    struct entry entry = entry_at(row);

    (void)family;
    clv_describe_c11_function((struct clv_c11_case *)subject, entry.operation, entry.type,
                              entry.space == CLV_LOCAL);
}

static const char *explain_absence(const char *name)
{
    bool is_half = clv_glob("*al_half", name);
    bool is_bitwise = clv_glob("fetch_and_*", name) || clv_glob("fetch_*or_*", name);

    if (is_half && (clv_glob("compare_exchange_*", name) || clv_glob("init_*", name)))
        return no_half_function;
    if (is_bitwise && (is_half || clv_glob("*al_float", name) || clv_glob("*al_double", name)))
        return no_float_bits;
    if (clv_glob("atomic_fetch_*", name))
        return "the C11 atomics' cases leave out atomic_, as in c11.fetch_add_global_int";
    return NULL;
}

static void get_info(const struct clv_family *family, size_t row, struct clv_case_info *info)
{
    const struct entry entry = entry_at(row);

    (void)family;
    clv_set_build_costs(info, 400, 400, 600, 600);
    clv_add_run_costs(info, 100, 300, 900, 9400);
    info->races = true;
    info->types = entry.type ? 1U << entry.type->narrow : 0;
}

const struct clv_family clv_c11_family = {
    .name = "c11",
    .case_size = sizeof(struct clv_c11_case),
    .count = count_cases,
    .name_case = name_case,
    .describe = describe,
    .get_info = get_info,
    .rules = clv_atomic_rules,
    .explain_absence = explain_absence,
};
