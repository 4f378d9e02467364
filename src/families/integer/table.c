/* The integer built-ins' names and order: by function, then by type. */
#include "families/integer/integer.h"

#include <string.h>

_Static_assert(CLV_INTEGER_DOT_ACC_SAT_4X8PACKED_SU + 1 == CLV_FIRST_OPERATOR,
               "the public numbers are those of integer.def");

static size_t rows_before(uint32_t function, uint32_t type)
{
    size_t rows = clv_count_types(clv_integer_rows[function].types & ((1U << type) - 1));

    while (--function)
        rows += clv_count_types(clv_integer_rows[function].types);
    return rows;
}

static clv_integer integer_at(size_t row)
{
    uint32_t function = 1;

    for (; row >= clv_count_types(clv_integer_rows[function].types); function++)
        row -= clv_count_types(clv_integer_rows[function].types);
    return (clv_integer){ .function = function,
                          .type = clv_type_among(clv_integer_rows[function].types, row) };
}

static size_t count_cases(const struct clv_family *family)
{
    (void)family;
    return rows_before(CLV_FIRST_OPERATOR, 0);
}

static const char *why_absent(uint32_t function, uint32_t type)
{
    uint32_t types = clv_integer_rows[function].types;

    if (types >> type & 1)
        return NULL;
    if (types == CLV_TYPES_INTEGERS)
        return "it takes only integer types; the family math has those on floating types";
    if (types == CLV_TYPES_BELOW_64_BITS)
        return "upsample takes only integer types of up to 32 bits";
    return clv_count_types(types) > 1
               ? "mul24 and mad24 take only int and uint"
               : "a dot product gives uint where both operands are unsigned, and else int";
}

clv_status clv_find_integer(const clv_integer *integer, struct clv_case_id *id)
{
    if (!integer->function || integer->function >= CLV_FIRST_OPERATOR)
        return clv_fail(CLV_EINVAL,
                        "the integer function is %u; set it to a clv_integer_function, such as "
                        "CLV_INTEGER_MAD_SAT",
                        integer->function);
    if (!clv_type_info(integer->type))
        return clv_fail(CLV_EINVAL,
                        "the integer function's type is %u; set it to a clv_type, such as CLV_INT",
                        integer->type);
    if (why_absent(integer->function, integer->type))
        return clv_fail(CLV_EINVAL, "there is no case of %s on %s: %s",
                        clv_integer_rows[integer->function].name, clv_type_name(integer->type),
                        why_absent(integer->function, integer->type));
    *id =
        (struct clv_case_id){ &clv_integer_family, rows_before(integer->function, integer->type) };
    return CLV_OK;
}

static void name_case(const struct clv_family *family, size_t row, struct clv_text *name)
{
    clv_integer integer = integer_at(row);

    (void)family;
    clv_text_add(name, "%s_%s", clv_integer_rows[integer.function].name,
                 clv_type_name(integer.type));
}

static void describe(const struct clv_family *family, size_t row, struct clv_case *subject)
{
    clv_integer integer = integer_at(row);

    (void)family;
    clv_describe_integer((struct clv_integer_case *)subject, integer.function, integer.type,
                         CLV_PLAIN_CALL);
}

static const char *explain_absence(const char *name)
{
    const char *last = strrchr(name, '_');

    for (uint32_t function = 1; last && function < CLV_FIRST_OPERATOR; function++) {
        const char *own = clv_integer_rows[function].name;

        if (strlen(own) != (size_t)(last - name) || strncmp(name, own, strlen(own)) != 0)
            continue;
        for (uint32_t type = CLV_CHAR; type <= CLV_DOUBLE; type++)
            if (!strcmp(last + 1, clv_type_name(type)))
                return why_absent(function, type);
    }
    return NULL;
}

static void get_info(const struct clv_family *family, size_t row, struct clv_case_info *info)
{
    clv_integer integer = integer_at(row);

    (void)family;
    clv_set_integer_info(info, integer.function, integer.type);
}

const struct clv_family clv_integer_family = {
    .name = "integer",
    .case_size = sizeof(struct clv_integer_case),
    .count = count_cases,
    .name_case = name_case,
    .describe = describe,
    .get_info = get_info,
    .explain_absence = explain_absence,
};
