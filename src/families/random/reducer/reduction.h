/* A reduction under way. A pass changes `tree`, and then calls clv_try_change(). */
#ifndef CLV_FAMILIES_RANDOM_REDUCTION_H
#define CLV_FAMILIES_RANDOM_REDUCTION_H

#include "families/random/reducer/reducer.h"

struct clv_reduction {
    struct clv_tree *best;
    struct clv_tree tree;
    struct clv_interpretation run;
    uint64_t values[CLV_MOST_NODES]; /* that the best one's expressions had first, or 0 */
    clv_symptom_test *test;
    void *user;

    uint64_t *tried; /* hashes */
    size_t tried_count;
    uint64_t best_hash;
    bool tidies; /* the symptom does not need dead variables */
    bool has_shrunk, has_stopped;
    clv_status status;
};

/* True if it is the best one now. Otherwise `tree` is put back. */
bool clv_try_change(struct clv_reduction *reduction);

/* In statements.c. */
void clv_delete_statements(struct clv_reduction *reduction, clv_ref block);
void clv_unwrap_statements(struct clv_reduction *reduction, clv_ref block);
void clv_replace_statements(struct clv_reduction *reduction, clv_ref block);
void clv_inline_variables(struct clv_reduction *reduction, clv_ref block);

/* In expressions.c. */
void clv_simplify_expressions(struct clv_reduction *reduction, clv_ref node);

#endif
