#include "engine/waiver.h"

#include "base/text.h"
#include "engine/pattern.h"

#include <string.h>

#define BEYOND_CTS "beyond-cts"

/* What the Khronos suite leaves unchecked. */
static const char variants_beyond_cts[] = "padded sub-buffer literal";
static const struct {
    const char *pattern;
    enum clv_rule rule;
} rules_beyond_cts[] = {
    { "*", CLV_RULE_OVERRUN },
    { "*", CLV_RULE_BATCH_ONLY },
    { "conversion.*", CLV_RULE_SAT_NAN },
    { "math.*", CLV_RULE_QUIET_NAN },
    { "math.fract_*", CLV_RULE_SIGNED_ZERO },
    { "math.modf_*", CLV_RULE_SIGNED_ZERO },
    { "math.rem*", CLV_RULE_SIGNED_ZERO },
    { "math.sign_*", CLV_RULE_SIGNED_ZERO },
    { "math.lgamma_*", CLV_RULE_SPECIAL_VALUE },
    { "math.lgamma_r_*", CLV_RULE_VALUE },
};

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
            waived.variants_beyond_cts = true;
    }
    for (size_t i = 0; waived.variants_beyond_cts && i < CLV_COUNT_OF(rules_beyond_cts); i++)
        if (clv_case_matches(rules_beyond_cts[i].pattern, case_name))
            waived.rules[rules_beyond_cts[i].rule] = true;
    return waived;
}

bool clv_is_waived(const struct clv_waived *waived, enum clv_rule rule, const char *variant)
{
    return waived->rules[rule] ||
           (waived->variants_beyond_cts && clv_has_word(variants_beyond_cts, variant));
}
