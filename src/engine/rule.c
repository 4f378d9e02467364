#include "engine/rule.h"

#include <string.h>

const struct clv_rule_info clv_rules[CLV_RULE_COUNT] = {
    [CLV_RULE_OVERRUN] = { "overrun", "the kernel wrote past the end of its output", true },
    [CLV_RULE_UNWRITTEN] = { "unwritten", "the kernel left an output unwritten", false },
    [CLV_RULE_SAT_NAN] = { "sat-nan", "a saturated conversion of NaN must give 0", false },
    [CLV_RULE_SIGNED_ZERO] = { "signed-zero", "the zero has the wrong sign", false },
    [CLV_RULE_SIGNED_WRAP] = { "signed-wrap",
                               "narrowing to a signed integer did not wrap, as the CTS demands",
                               false },
    [CLV_RULE_OUT_OF_RANGE] = { "out-of-range",
                                "an operand just outside the integer's range did not "
                                "round into it, as the CTS demands",
                                false },
    [CLV_RULE_QUIET_NAN] = { "quiet-nan", "the result is a signalling NaN", false },
    [CLV_RULE_SPECIAL_VALUE] = { "special-value", "the result is not the prescribed one", false },
    [CLV_RULE_ULP] = { "ulp", "the error is beyond the bound", false },
    [CLV_RULE_VALUE] = { "value", "the result is not a legal one", false },
    [CLV_RULE_COMPARE_EXCHANGE] = { "compare-exchange",
                                    "a compare-exchange's answer does not fit "
                                    "what it left in expected",
                                    false },
    [CLV_RULE_LOST_UPDATE] = { "lost-update", "an atomic operation's effect was lost", false },
    [CLV_RULE_DUPLICATE_TICKET] = { "duplicate-ticket", "two atomic operations took the same value",
                                    false },
    [CLV_RULE_IMPOSSIBLE_VALUE] = { "impossible-value",
                                    "an atomic operation returned a value that "
                                    "fits no serial order",
                                    false },
    [CLV_RULE_FINAL_VALUE] = { "final-value", "the atomic operations left the wrong value", false },
    [CLV_RULE_CROSS_GROUP] = { "cross-group",
                               "legacy atomics were not atomic across work-groups, "
                               "as the CTS demands",
                               false },
    [CLV_RULE_FORBIDDEN_OUTCOME] = { "forbidden-outcome",
                                     "the memory model forbids what the work-items saw", false },
    [CLV_RULE_INTERMITTENT] = { "intermittent", "the result was wrong in only one of two runs",
                                true },
    [CLV_RULE_BATCH_ONLY] = { "batch-only", "it fails only in a program shared with other kernels",
                              true },
    [CLV_RULE_BUILD] = { "build", "a legal kernel does not build", false },
    [CLV_RULE_API_ERROR] = { "api-error", "an OpenCL call failed on legal arguments", false },
    [CLV_RULE_CAPABILITY] = { "capability",
                              "the device makes a claim that the specification forbids", false },
};

enum clv_rule clv_rule_named(const char *text, size_t length)
{
    for (int rule = CLV_RULE_NONE + 1; rule < CLV_RULE_COUNT; rule++)
        if (strlen(clv_rules[rule].name) == length && !strncmp(text, clv_rules[rule].name, length))
            return (enum clv_rule)rule;
    return CLV_RULE_NONE;
}
