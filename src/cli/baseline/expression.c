#include "baseline/expression.h"

#include "program.h"

enum { MATCH_LIMIT = 1 << 20, STEPS_AN_ITEM = 4 };

/* The match limit holds for one place in one name, so this counts the work over all of them. */
static int count_item(pcre2_callout_block *block, void *expression)
{
    (void)block;
    ((struct expression *)expression)->steps += STEPS_AN_ITEM;
    return 0;
}

const char *expression_compile(struct expression *expression, const char *text)
{
    PCRE2_SIZE offset;
    int error;

    if (!expression->context) {
        expression->context = need(pcre2_match_context_create(NULL));
        expression->match = need(pcre2_match_data_create(1, NULL));
        pcre2_set_match_limit(expression->context, MATCH_LIMIT);
        pcre2_set_callout(expression->context, count_item, expression);
    }
    pcre2_code_free(expression->code);
    expression->has_given_up = false;
    expression->code = pcre2_compile((PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED,
                                     PCRE2_CASELESS | PCRE2_AUTO_CALLOUT, &error, &offset, NULL);
    if (expression->code)
        return NULL;
    if (error == PCRE2_ERROR_QUANTIFIER_INVALID)
        return "it repeats nothing; in a regular expression, any text is .*";
    pcre2_get_error_message(error, (PCRE2_UCHAR *)expression->error, sizeof expression->error);
    return expression->error;
}

bool expression_matches(struct expression *expression, const char *name)
{
    int outcome = expression->has_given_up
                      ? PCRE2_ERROR_MATCHLIMIT
                      : pcre2_match(expression->code, (PCRE2_SPTR)name, PCRE2_ZERO_TERMINATED, 0, 0,
                                    expression->match, expression->context);

    expression->steps += STEPS_AN_ITEM;
    expression->has_given_up = outcome < PCRE2_ERROR_NOMATCH;
    return outcome >= 0;
}

void expression_free(struct expression *expression)
{
    pcre2_code_free(expression->code);
    pcre2_match_data_free(expression->match);
    pcre2_match_context_free(expression->context);
}
