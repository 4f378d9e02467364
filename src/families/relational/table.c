/* The relational cases' names and order: by function, then by type. */
#include "families/relational/relational.h"

#include "families/relational/rules.h"

#include <string.h>

enum {
    LESS = CLV_ORDER_LESS,
    EQUAL = CLV_ORDER_EQUAL,
    GREATER = CLV_ORDER_GREATER,
    UNORDERED = CLV_ORDER_NONE,
    FINITE = CLV_CLASS_ZERO | CLV_CLASS_SUBNORMAL | CLV_CLASS_NORMAL
};

static const struct clv_relational_row functions[] = {
    [CLV_ISEQUAL] = { "isequal", NULL, CLV_RELATION_ORDER, EQUAL },
    [CLV_ISNOTEQUAL] = { "isnotequal", NULL, CLV_RELATION_ORDER, LESS | GREATER | UNORDERED },
    [CLV_ISGREATER] = { "isgreater", NULL, CLV_RELATION_ORDER, GREATER },
    [CLV_ISGREATEREQUAL] = { "isgreaterequal", NULL, CLV_RELATION_ORDER, GREATER | EQUAL },
    [CLV_ISLESS] = { "isless", NULL, CLV_RELATION_ORDER, LESS },
    [CLV_ISLESSEQUAL] = { "islessequal", NULL, CLV_RELATION_ORDER, LESS | EQUAL },
    [CLV_ISLESSGREATER] = { "islessgreater", NULL, CLV_RELATION_ORDER, LESS | GREATER },
    [CLV_ISORDERED] = { "isordered", NULL, CLV_RELATION_ORDER, LESS | EQUAL | GREATER },
    [CLV_ISUNORDERED] = { "isunordered", NULL, CLV_RELATION_ORDER, UNORDERED },
    [CLV_ISFINITE] = { "isfinite", NULL, CLV_RELATION_CLASS, FINITE },
    [CLV_ISINF] = { "isinf", NULL, CLV_RELATION_CLASS, CLV_CLASS_INFINITE },
    [CLV_ISNAN] = { "isnan", NULL, CLV_RELATION_CLASS, CLV_CLASS_NAN },
    [CLV_ISNORMAL] = { "isnormal", NULL, CLV_RELATION_CLASS, CLV_CLASS_NORMAL },
    [CLV_SIGNBIT] = { "signbit", NULL, CLV_RELATION_SIGN, 0 },
    [CLV_EQUAL] = { "equal", "==", CLV_RELATION_ORDER, EQUAL },
    [CLV_NOT_EQUAL] = { "not_equal", "!=", CLV_RELATION_ORDER, LESS | GREATER | UNORDERED },
    [CLV_LESS] = { "less", "<", CLV_RELATION_ORDER, LESS },
    [CLV_LESS_EQUAL] = { "less_equal", "<=", CLV_RELATION_ORDER, LESS | EQUAL },
    [CLV_GREATER] = { "greater", ">", CLV_RELATION_ORDER, GREATER },
    [CLV_GREATER_EQUAL] = { "greater_equal", ">=", CLV_RELATION_ORDER, GREATER | EQUAL },
    [CLV_SELECT] = { "select", NULL, CLV_RELATION_SELECT, 0 },
    [CLV_BITSELECT] = { "bitselect", NULL, CLV_RELATION_BITSELECT, 0 },
    [CLV_ANY] = { "any", NULL, CLV_RELATION_ANY, 0 },
    [CLV_ALL] = { "all", NULL, CLV_RELATION_ALL, 0 },
    [CLV_NOT] = { "not", "!", CLV_RELATION_CLASS, CLV_CLASS_ZERO },
};

/* Each function with each type, whether or not OpenCL C has that overload. */
enum { PAIRINGS = (CLV_COUNT_OF(functions) - 1) * CLV_TYPE_COUNT };

static clv_relational pairing_at(uint32_t number)
{
    return (clv_relational){ .function = 1 + number / CLV_TYPE_COUNT,
                             .type = CLV_CHAR + number % CLV_TYPE_COUNT };
}

/* NULL if the overload exists. */
static const char *why_absent(clv_relational relational)
{
    const struct clv_relational_row *function = &functions[relational.function];
    const struct clv_relation relation = { .kind = function->kind };
    const struct clv_type_info *type = clv_type_info(relational.type);

    if (clv_relation_reduces(&relation))
        return type->is_signed && !clv_is_float(type)
                   ? NULL
                   : "any and all take only char, short, int and long";
    if ((function->symbol && function->kind == CLV_RELATION_ORDER) ||
        clv_relation_selects(&relation) || clv_is_float(type))
        return NULL;
    return "the predicates take only half, float and double; integers have operators such as less";
}

static size_t rows_before(uint32_t pairing)
{
    size_t rows = 0;

    for (uint32_t number = 0; number < pairing; number++)
        rows += !why_absent(pairing_at(number));
    return rows;
}

static clv_relational relational_at(size_t row)
{
    uint32_t number = 0;

    while (why_absent(pairing_at(number)) || row--)
        number++;
    return pairing_at(number);
}

static size_t count_cases(const struct clv_family *family)
{
    (void)family;
    return rows_before(PAIRINGS);
}

clv_status clv_find_relational(const clv_relational *relational, struct clv_case_id *id)
{
    if (!relational->function || relational->function >= CLV_COUNT_OF(functions))
        return clv_fail(CLV_EINVAL,
                        "the relational's function is %u; set it to a clv_relational_function, "
                        "such as CLV_ISNAN",
                        relational->function);
    if (!clv_type_info(relational->type))
        return clv_fail(CLV_EINVAL,
                        "the relational's type is %u; set it to a clv_type, such as CLV_FLOAT",
                        relational->type);
    if (why_absent(*relational))
        return clv_fail(CLV_EINVAL, "OpenCL C has no %s of %s: %s",
                        functions[relational->function].name, clv_type_info(relational->type)->name,
                        why_absent(*relational));
    id->family = &clv_relational_family;
    id->row =
        rows_before((relational->function - 1) * CLV_TYPE_COUNT + relational->type - CLV_CHAR);
    return CLV_OK;
}

static void name_case(const struct clv_family *family, size_t row, struct clv_text *name)
{
    clv_relational relational = relational_at(row);

    (void)family;
    clv_text_add(name, "%s_%s", functions[relational.function].name,
                 clv_type_info(relational.type)->name);
}

static void describe(const struct clv_family *family, size_t row, struct clv_case *subject)
{
    clv_relational relational = relational_at(row);

    (void)family;
    clv_describe_relational((struct clv_relational_case *)subject, &functions[relational.function],
                            (clv_type)relational.type);
}

static const char *explain_absence(const char *name)
{
    for (uint32_t number = 0; number < PAIRINGS; number++) {
        clv_relational relational = pairing_at(number);
        const char *function = functions[relational.function].name;
        size_t length = strlen(function);

        if (!strncmp(name, function, length) && name[length] == '_' &&
            !strcmp(name + length + 1, clv_type_info(relational.type)->name))
            return why_absent(relational);
    }
    return NULL;
}

static void get_info(const struct clv_family *family, size_t row, struct clv_case_info *info)
{
    clv_relational what = relational_at(row);
    const struct clv_relation relation = { .kind = functions[what.function].kind };
    uint32_t bytes = clv_type_size(what.type) * (relation.kind == CLV_RELATION_ORDER ? 2 : 1);
    uint32_t seconds = what.function == CLV_SELECT || what.type == CLV_HALF ? 120 : 70;

    (void)family;
    if (clv_relation_reduces(&relation))
        seconds = 500;
    else if (bytes <= 2 && !clv_relation_selects(&relation))
        seconds = 0;
    clv_set_sweep_info(info, seconds);
    info->types = 1U << what.type;
}

const struct clv_family clv_relational_family = {
    .name = "relational",
    .case_size = sizeof(struct clv_relational_case),
    .count = count_cases,
    .name_case = name_case,
    .describe = describe,
    .get_info = get_info,
    .explain_absence = explain_absence,
};
