#include "engine/waiver.h"

#include "base/text.h"
#include "engine/pattern.h"

#include <stdio.h>
#include <string.h>

#define BEYOND_CTS "beyond-cts"

/* What the Khronos suite leaves unchecked. */
#define VARIANTS_BEYOND_CTS "padded sub-buffer literal"
static const struct {
    const char *pattern;
    enum clv_rule rule;
} rules_beyond_cts[] = {
    { "*", CLV_RULE_OVERRUN },
    { "*", CLV_RULE_BATCH_ONLY },
    { "conversion.*", CLV_RULE_SAT_NAN },
    { "math.*", CLV_RULE_QUIET_NAN },
    { "math.lgamma_*", CLV_RULE_SPECIAL_VALUE },
    { "math.lgamma_r_*", CLV_RULE_VALUE },
};

/* Its program for math looks at the sign of a zero only in these functions. */
static const char with_cts_edge_cases[] =
    "acospi asinpi atan2pi atanpi ceil cospi exp10 fdim fmod "
    "nextafter pow pown powr rint rootn round sinpi tanpi trunc";

static bool has_cts_edge_cases(const char *math_case)
{
    const char *start = strchr(math_case, '.') + 1, *type = strrchr(start, '_');
    char function[32];

    snprintf(function, sizeof function, "%.*s", type ? (int)(type - start) : 0, start);
    return clv_has_word(with_cts_edge_cases, function);
}

static void waive_beyond_cts(struct clv_waived *waived, const char *case_name)
{
    for (size_t i = 0; i < CLV_COUNT_OF(rules_beyond_cts); i++)
        if (clv_case_matches(rules_beyond_cts[i].pattern, case_name))
            waived->rules[rules_beyond_cts[i].rule] = true;
    if (clv_case_matches("math.*", case_name)) {
        waived->has_cts_edge_cases = has_cts_edge_cases(case_name);
        waived->rules[CLV_RULE_SIGNED_ZERO] |= !waived->has_cts_edge_cases;
    }
    waived->variants = clv_case_matches("math.ldexp_*", case_name) ? VARIANTS_BEYOND_CTS
                           " scalar-operand"
                                                                   : VARIANTS_BEYOND_CTS;
}

static clv_status unknown_rule(const char *text, size_t length)
{
    struct clv_text known = { 0 };

    for (int rule = CLV_RULE_NONE + 1; rule < CLV_RULE_COUNT; rule++)
        clv_text_add(&known, "%s, ", clv_rules[rule].name);
    clv_set_error("there is no rule \"%.*s\" to waive; choose from %sor " BEYOND_CTS,
                  (int)clv_min(length, 100), text, clv_text_string(&known));
    clv_text_free(&known);
    return CLV_EINVAL;
}

clv_status clv_waiver_parse(struct clv_waiver *waiver, const char *text)
{
    size_t length = strcspn(text, ":");

    *waiver = (struct clv_waiver){ .rule = clv_rule_named(text, length) };
    if (!waiver->rule && (length != strlen(BEYOND_CTS) || strncmp(text, BEYOND_CTS, length) != 0))
        return unknown_rule(text, length);
    waiver->pattern = clv_copy_string(text[length] ? text + length + 1 : "*");
    return waiver->pattern ? CLV_OK : clv_out_of_memory();
}

struct clv_waived clv_waived_in(const char *case_name, const struct clv_waiver *waivers,
                                size_t count)
{
    struct clv_waived waived = { 0 };

    for (size_t i = 0; i < count; i++) {
        if (!clv_case_matches(waivers[i].pattern, case_name))
            continue;
        if (waivers[i].rule)
            waived.rules[waivers[i].rule] = true;
        else
            waive_beyond_cts(&waived, case_name);
    }
    return waived;
}

bool clv_is_waived(const struct clv_waived *waived, enum clv_rule rule, const char *variant)
{
    return rule == CLV_RULE_SPECIAL_BEYOND_CTS || waived->rules[rule] ||
           (waived->variants && clv_has_word(waived->variants, variant));
}
