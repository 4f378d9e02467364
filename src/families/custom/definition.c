#include "families/custom/case.h"
#include "families/custom/custom.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_NAME = CLV_NAME_SIZE - sizeof CLV_CUSTOM_FAMILY ".",
    MOST_EDGES = 1 << 20,
    ALL_FLAGS = CLV_CUSTOM_BITWISE | CLV_CUSTOM_ANY_ZERO_SIGN,
    LARGEST_BINADE = 1074
};

struct definition {
    struct clv_family family;
    bool is_remote;
    clv_custom custom;
    uint64_t edges[]; /* and then the strings */
};

uint32_t clv_custom_operand_count(const clv_custom *custom)
{
    uint32_t count = CLV_MAX_OPERANDS;

    while (count > 1 && !custom->operand_types[count - 1])
        count--;
    return count;
}

static bool has_identifier(const char *text, const char *name)
{
    for (size_t length; text && *text; text += length ? length : 1) {
        length = strspn(text, CLV_CUSTOM_NAME_CHARACTERS ".$");
        if (length == strlen(name) && !strncmp(text, name, length))
            return true;
    }
    return false;
}

/* The kernel would compile, and quietly take its own variable for the preamble's. */
static clv_status check_hidden_names(const clv_custom *custom)
{
    static const char *const own[] = { "i", "r", "count", "selector" };

    for (size_t k = 0; k < CLV_COUNT_OF(own); k++)
        if (has_identifier(custom->expression, own[k]) && has_identifier(custom->preamble, own[k]))
            return clv_fail(CLV_EINVAL,
                            "clv_custom.expression uses the preamble's \"%s\", which a variable of "
                            "the kernel hides; rename it",
                            own[k]);
    return CLV_OK;
}

static clv_status check_texts(const clv_custom *custom)
{
    const char *name = custom->name ? custom->name : "";

    if (!*name || name[strspn(name, CLV_CUSTOM_NAME_CHARACTERS)] || strlen(name) > LONGEST_NAME)
        return clv_fail(CLV_EINVAL,
                        "clv_custom.name is \"%.100s\"; give 1 to %d letters, digits and "
                        "underscores, without \"" CLV_CUSTOM_FAMILY ".\"",
                        name, LONGEST_NAME);
    if (!custom->expression || !custom->expression[strspn(custom->expression, " \t\r\n")])
        return clv_fail(CLV_EINVAL, "clv_custom.expression is empty; give OpenCL C in x, y and z");
    return check_hidden_names(custom);
}

static clv_status check_types(const clv_custom *custom)
{
    for (uint32_t k = 0; k < clv_custom_operand_count(custom); k++)
        if (!clv_type_info(custom->operand_types[k]))
            return clv_fail(CLV_EINVAL, "clv_custom.operand_types[%u] is %u, which is no clv_type",
                            k, custom->operand_types[k]);
    if (!clv_type_info(custom->output_type))
        return clv_fail(CLV_EINVAL, "clv_custom.output_type is %u, which is no clv_type",
                        custom->output_type);
    if (custom->widths & ~(uint32_t)CLV_ALL_WIDTHS)
        return clv_fail(CLV_EINVAL, "clv_custom.widths must be CLV_WIDTH() of 1, 2, 3, 4, 8 or 16");
    if (custom->language && (custom->language < 110 || custom->language % 10))
        return clv_fail(CLV_EINVAL,
                        "clv_custom.language is %u; give 0, or the likes of 120 and 300",
                        custom->language);
    return CLV_OK;
}

static clv_status check_rule(const clv_custom *custom)
{
    if (!custom->reference)
        return clv_fail(CLV_EINVAL, "clv_custom.reference must not be NULL");
    if (custom->flags & ~(uint32_t)ALL_FLAGS)
        return clv_fail(CLV_ENOTSUP, "clv_custom.flags has bits that this release does not know");
    if (custom->flags & CLV_CUSTOM_BITWISE &&
        (custom->flags != CLV_CUSTOM_BITWISE || !clv_is_exact(custom)))
        return clv_fail(CLV_EINVAL, "CLV_CUSTOM_BITWISE goes with no other flag, and no bound");
    if (clv_is_exact(custom))
        return CLV_OK;
    if (!isfinite(custom->max_ulp) || custom->max_ulp < 0.5)
        return clv_fail(CLV_EINVAL, "clv_custom.max_ulp must be 0, or finite and at least 0.5");
    if (!clv_is_float(clv_type_info(custom->output_type)))
        return clv_fail(CLV_EINVAL, "a bound in ULP needs a floating output, not %s",
                        clv_type_info(custom->output_type)->name);
    return CLV_OK;
}

static clv_status check_inputs(const clv_custom *custom)
{
    uint32_t operand_count = clv_custom_operand_count(custom);

    if (custom->lowest_binade > custom->highest_binade || custom->lowest_binade < -LARGEST_BINADE ||
        custom->highest_binade > LARGEST_BINADE)
        return clv_fail(CLV_EINVAL, "clv_custom's binades, %d to %d, must rise and lie within +-%d",
                        custom->lowest_binade, custom->highest_binade, LARGEST_BINADE);
    if (custom->edge_count > MOST_EDGES)
        return clv_fail(CLV_EINVAL, "clv_custom.edge_count is %" PRIu64 "; the most is %d",
                        custom->edge_count, MOST_EDGES);
    if (custom->edge_count && !custom->edges)
        return clv_fail(CLV_EINVAL, "clv_custom.edge_count is %" PRIu64 ", but edges is NULL",
                        custom->edge_count);
    for (size_t i = 0; i < custom->edge_count * operand_count; i++) {
        const struct clv_type_info *type = clv_type_info(custom->operand_types[i % operand_count]);

        if (custom->edges[i] > clv_all_bits(type))
            return clv_fail(CLV_EINVAL,
                            "clv_custom.edges[%zu] is 0x%" PRIx64
                            ", which has more bits than the type %s",
                            i, custom->edges[i], type->name);
    }
    return CLV_OK;
}

static size_t count_cases(const struct clv_family *family)
{
    (void)family;
    return 1;
}

const clv_custom *clv_custom_of(const struct clv_family *family)
{
    return family->count == count_cases ? &((const struct definition *)family)->custom : NULL;
}

static void name_case(const struct clv_family *family, size_t row, struct clv_text *name)
{
    (void)row;
    clv_text_add(name, "%s", clv_custom_of(family)->name);
}

static void describe(const struct clv_family *family, size_t row, struct clv_case *subject)
{
    (void)row;
    clv_describe_custom((struct clv_custom_case *)subject, clv_custom_of(family));
    ((struct clv_sweep *)subject)->looks_ahead = ((const struct definition *)family)->is_remote;
}

static void get_info(const struct clv_family *family, size_t row, struct clv_case_info *info)
{
    (void)family;
    (void)row;
    clv_set_sweep_info(info, 150);
    info->has_foreign_rules = true;
}

static struct definition *copy_of(clv_custom custom)
{
    const char **strings[] = { &custom.name, &custom.expression, &custom.preamble,
                               &custom.extensions };
    size_t edge_bytes =
        (size_t)custom.edge_count * clv_custom_operand_count(&custom) * sizeof *custom.edges;
    size_t size = sizeof(struct definition) + edge_bytes;
    struct definition *copy;
    char *next;

    for (size_t i = 0; i < CLV_COUNT_OF(strings); i++) {
        *strings[i] = *strings[i] ? *strings[i] : "";
        size += strlen(*strings[i]) + 1;
    }
    copy = calloc(1, size);
    if (!copy)
        return NULL;
    if (edge_bytes)
        custom.edges = memcpy(copy->edges, custom.edges, edge_bytes);
    next = (char *)copy->edges + edge_bytes;
    for (size_t i = 0; i < CLV_COUNT_OF(strings); i++) {
        size_t bytes = strlen(*strings[i]) + 1;

        *strings[i] = memcpy(next, *strings[i], bytes);
        next += bytes;
    }
    copy->custom = custom;
    return copy;
}

clv_status clv_custom_family_create(struct clv_family **family, const clv_custom *custom)
{
    struct definition *definition;

    *family = NULL;
    CLV_TRY(check_texts(custom));
    CLV_TRY(check_types(custom));
    CLV_TRY(check_rule(custom));
    CLV_TRY(check_inputs(custom));
    definition = copy_of(*custom);
    if (!definition)
        return clv_out_of_memory();
    definition->family = (struct clv_family){ .name = CLV_CUSTOM_FAMILY,
                                              .get_info = get_info,
                                              .case_size = sizeof(struct clv_custom_case),
                                              .count = count_cases,
                                              .name_case = name_case,
                                              .describe = describe };
    *family = &definition->family;
    return CLV_OK;
}

void clv_custom_set_remote(struct clv_family *family)
{
    ((struct definition *)family)->is_remote = true;
}
