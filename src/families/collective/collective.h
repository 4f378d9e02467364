/* What the families "workgroup" and "subgroup" share: the ranges, and the jobs of a function that a
 * group calls together. A work-group counts as its own single sub-group. */
#ifndef CLV_FAMILIES_COLLECTIVE_H
#define CLV_FAMILIES_COLLECTIVE_H

#include "engine/job_family.h"
#include "families/collective/reference.h"

enum { CLV_RULE_LAYOUT = CLV_RULE_FAMILY, CLV_RULE_STRAY_COPY };

extern const struct clv_rule_info clv_group_rules[];

enum { CLV_WIDE_TYPES = CLV_EVERY_TYPE & ~((1 << CLV_INT) - 1) };

/* Bits of a function's traits. */
enum { CLV_OF_SUB_GROUP = 1, CLV_MAY_DIVERGE = 2, CLV_TAKES_VECTORS = 4, CLV_CORE_IN_3_1 = 8 };

struct clv_group_function {
    struct clv_typed_row base;
    const char *extension; /* NULL, or one that it needs beside its family's */
    uint32_t traits;
    enum clv_collective_kind kind;
    uint32_t operation;
    const char *statement; /* of a barrier or a fence */

    /* NULL for a collective. The same code makes the job and, given a `check`, judges it. */
    clv_status (*jobs)(struct clv_job_request *request, struct clv_job *job,
                       struct clv_job_check *check);
};

/* A row for each operation of the uniform or non-uniform arithmetic, by kind. */
/* clang-format off */
#define CLV_GROUP_ROW(name, types, ...) { { name, types }, __VA_ARGS__ }
#define CLV_EACH_SUM(ROWS, prefix, ...) \
    ROWS(prefix "reduce_", __VA_ARGS__, .kind = CLV_GROUP_REDUCE), \
    ROWS(prefix "scan_inclusive_", __VA_ARGS__, .kind = CLV_GROUP_SCAN_INCLUSIVE), \
    ROWS(prefix "scan_exclusive_", __VA_ARGS__, .kind = CLV_GROUP_SCAN_EXCLUSIVE)
#define CLV_BASE_OPERATIONS(stem, types, ...) \
    CLV_GROUP_ROW(stem "add", types, __VA_ARGS__, .operation = CLV_GROUP_ADD), \
    CLV_GROUP_ROW(stem "min", types, __VA_ARGS__, .operation = CLV_GROUP_MIN), \
    CLV_GROUP_ROW(stem "max", types, __VA_ARGS__, .operation = CLV_GROUP_MAX)
#define CLV_MORE_OPERATIONS(stem, types, ...) \
    CLV_GROUP_ROW(stem "mul", types, __VA_ARGS__, .operation = CLV_GROUP_MUL), \
    CLV_GROUP_ROW(stem "and", (types) & CLV_EVERY_INTEGER, __VA_ARGS__, .operation = CLV_GROUP_AND), \
    CLV_GROUP_ROW(stem "or", (types) & CLV_EVERY_INTEGER, __VA_ARGS__, .operation = CLV_GROUP_OR), \
    CLV_GROUP_ROW(stem "xor", (types) & CLV_EVERY_INTEGER, __VA_ARGS__, .operation = CLV_GROUP_XOR), \
    CLV_GROUP_ROW(stem "logical_and", 0, __VA_ARGS__, .operation = CLV_GROUP_LOGICAL_AND), \
    CLV_GROUP_ROW(stem "logical_or", 0, __VA_ARGS__, .operation = CLV_GROUP_LOGICAL_OR), \
    CLV_GROUP_ROW(stem "logical_xor", 0, __VA_ARGS__, .operation = CLV_GROUP_LOGICAL_XOR)
/* clang-format on */

/* For a table of clv_group_function. */
clv_status clv_make_group_job(struct clv_job_request *request, struct clv_job *job);
void clv_check_group_job(const struct clv_job_request *request, const struct clv_job *job,
                         struct clv_job_check *check);
void clv_write_group_check(const struct clv_job_request *request, const struct clv_job *job,
                           struct clv_expected *expected);
void clv_get_group_info(const struct clv_family *family, size_t row, struct clv_case_info *info);

#define CLV_GROUP_FAMILY(family_name, table)                                                       \
    CLV_JOB_FAMILY(family_name, table),                                                            \
        .base.rules = clv_group_rules, .base.get_info = clv_get_group_info, .has_types = true,     \
        .make_job = clv_make_group_job, .check = clv_check_group_job,                              \
        .write_check = clv_write_group_check

enum clv_group_shape {
    CLV_GROUPS_OF_7,
    CLV_GROUPS_OF_33,
    CLV_GROUPS_OF_1,
    CLV_GROUPS_OF_128,
    CLV_LARGEST_GROUPS,
    CLV_GROUPS_IN_2D,
    CLV_GROUPS_IN_3D,
    CLV_GROUP_SHAPE_COUNT
};

/* Bits by shape: those that the level has. */
uint32_t clv_group_shapes_at(const struct clv_settings *settings);
struct clv_range clv_group_range(const struct clv_job_request *request, enum clv_group_shape shape);

/* Declares the group's size `n`, the linear local id `l`, and `i`, which counts by work-group and
 * then by `l`. */
extern const char clv_group_prologue[];

/* In operands.c. How a kernel gets its operands and its index. */
enum clv_operand_form {
    CLV_OWN_OPERANDS,
    CLV_DIVERGENT,
    CLV_SHARED_OPERANDS,
    CLV_LITERAL_INDEX,
    CLV_OPERAND_FORM_COUNT
};

/* The second call's operand where the first's is shared: its text, and its first element's bits. */
const char *clv_group_literal(const struct clv_collective_call *call, uint64_t *bits);

/* No sum or product of any of a work-group's operands overflows or is rounded. */
void clv_fill_group_operands(const struct clv_job_request *request,
                             const struct clv_collective_call *call, clv_type type,
                             enum clv_operand_form form, void *in, uint32_t *control);

#endif
