/* The atomics' names and order. Neighbours share an address space and a size, and so a kernel. */
#include "families/atomic/atomic.h"

#include "base/match.h"
#include "families/atomic/function.h"
#include "families/atomic/scatter.h"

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
    clv_write_atomic_function(&atomic, name);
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
        clv_describe_atomic_function((struct clv_atomic_case *)subject, atomic);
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
    clv_set_costs(info, 100, 200, 1000, 8000);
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
