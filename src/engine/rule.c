#include "engine/rule.h"
#include "base/text.h"

#include <string.h>

#define EDGE_CASES "OpenCL C: Edge Case Behavior"
#define BUILT_INS "OpenCL C: Built-in Functions"
#define EXECUTION "OpenCL API: Execution Model"

const struct clv_rule_info clv_rules[CLV_RULE_COUNT] = {
    [CLV_RULE_OVERRUN] = { "overrun", "the kernel wrote past the end of its output", EXECUTION,
                           .is_beyond_cts = true, .count_varies = true },
    [CLV_RULE_UNWRITTEN] = { "unwritten", "the kernel left an output unwritten",
                             .section = EXECUTION },
    [CLV_RULE_SIGNED_ZERO] = { "signed-zero", "the zero has the wrong sign",
                               .section = EDGE_CASES },
    [CLV_RULE_QUIET_NAN] = { "quiet-nan", "the result is a signalling NaN", EDGE_CASES,
                             .is_beyond_cts = true },
    [CLV_RULE_SPECIAL_VALUE] = { "special-value", "the result is not the prescribed one",
                                 .section = EDGE_CASES },
    [CLV_RULE_ULP] = { "ulp", "the error is beyond the bound",
                       .section = "OpenCL C: Relative Error as ULPs" },
    [CLV_RULE_VALUE] = { "value", "the result is not a legal one", .section = BUILT_INS },
    [CLV_RULE_RESULT_TYPE] = { "result-type", "the result's type has the wrong size", BUILT_INS,
                               .is_beyond_cts = true },
    [CLV_RULE_RESULT_USE] = { "result-use", "the result is right when stored, but wrong when used",
                              BUILT_INS, .is_beyond_cts = true },
    [CLV_RULE_EVALUATION] = { "evaluation", "an argument is evaluated too often or too seldom",
                              "OpenCL C: Operators", .is_beyond_cts = true },
    [CLV_RULE_FP_MODE] = { "fp-mode", "arithmetic after the call rounds or flushes differently",
                           "OpenCL C: Rounding Modes", .is_beyond_cts = true },
    [CLV_RULE_INTERMITTENT] = { "intermittent", "the result was wrong in only one of two runs",
                                BUILT_INS, .count_varies = true },
    [CLV_RULE_BATCH_ONLY] = { "batch-only", "it fails only in a program shared with other kernels",
                              "OpenCL API: Program Objects", .is_beyond_cts = true,
                              .count_varies = true },
    [CLV_RULE_BUILD] = { "build", "a legal kernel does not build",
                         .section = "OpenCL API: Building Program Executables" },
    [CLV_RULE_API_ERROR] = { "api-error", "an OpenCL call failed on legal arguments",
                             .section = "OpenCL API: The OpenCL Runtime" },
};

const struct clv_rule_info *clv_rule_info(const struct clv_case_rules *rules, clv_rule rule)
{
    if (clv_rules[rule].name)
        return &clv_rules[rule];
    for (clv_rule own = 0; rules->own && rules->own[own].name; own++)
        if (CLV_RULE_FAMILY + own == rule)
            return &rules->own[own];
    return NULL;
}

clv_rule clv_rule_named(const struct clv_case_rules *rules, const char *name, size_t length)
{
    for (clv_rule rule = 0; rule < CLV_RULE_COUNT; rule++) {
        const struct clv_rule_info *info = clv_rule_info(rules, rule);

        if (info && !info->waived_as && strlen(info->name) == length &&
            !strncmp(name, info->name, length))
            return rule;
    }
    return CLV_RULE_NONE;
}

bool clv_is_waived(const struct clv_case_rules *rules, clv_rule rule, const char *variant)
{
    return rules->waived >> rule & 1 ||
           (rules->waived_variants && clv_has_word(rules->waived_variants, variant));
}
