/* The family "integer", and the sweep that it shares with the family "operator". */
#ifndef CLV_FAMILIES_INTEGER_H
#define CLV_FAMILIES_INTEGER_H

#include "sweep/sweep.h"

#include <clverify/integer.h>

/* How an operator is written. All but the first change s, which starts as x. */
enum clv_spelling { CLV_PLAIN_CALL, CLV_COMPOUND, CLV_PREFIX, CLV_POSTFIX };

struct clv_integer_case {
    struct clv_sweep sweep;
    struct clv_integer_call call; /* on vectors */
    enum clv_spelling spelling;
    struct clv_fp_mode fp_mode;
};

void clv_describe_integer(struct clv_integer_case *subject, enum clv_integer_operation operation,
                          clv_type type, enum clv_spelling spelling);
void clv_set_integer_info(struct clv_case_info *info, enum clv_integer_operation operation,
                          clv_type type);

/* An operator on x, y and z. */
void clv_write_operator(const struct clv_integer_call *call, struct clv_text *text);

extern const struct clv_family clv_integer_family;

/* CLV_EINVAL for one that OpenCL C does not have. */
clv_status clv_find_integer(const clv_integer *integer, struct clv_case_id *id);

#endif
