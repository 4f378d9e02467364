#include "families/random/interpreter/interpreter.h"

#include <stdlib.h>

struct measure {
    const struct clv_tree *tree;
    struct clv_shares *shares;
    struct clv_interpretation right, spoilt;
};

static bool stores_a_number(const struct clv_tree *tree, const struct clv_node *node)
{
    return (node->kind == CLV_DECLARATION || node->kind == CLV_ASSIGNMENT ||
            node->kind == CLV_ATOMIC) &&
           clv_type_at(tree, node->first)->form == CLV_NUMBER;
}

static clv_status measure_statement(struct measure *measure, clv_ref ref)
{
    const struct clv_tree *tree = measure->tree;
    const struct clv_node *node = &tree->nodes[ref];

    if (node->kind < CLV_CASE) {
        measure->shares->statements++;
        measure->shares->that_run += measure->right.marks[ref] & CLV_HAS_RUN;
    }
    if (stores_a_number(tree, node)) {
        measure->spoilt.spoilt = ref;
        CLV_TRY(clv_interpret(tree, &measure->spoilt));
        measure->shares->stores++;
        measure->shares->that_reach_output +=
            measure->spoilt.fault ||
            clv_hash_outputs(tree, &measure->spoilt) != clv_hash_outputs(tree, &measure->right);
    }
    CLV_EACH_CHILD (tree, child, ref)
        if (node->kind == CLV_BLOCK || tree->nodes[child].kind == CLV_BLOCK)
            CLV_TRY(measure_statement(measure, child));
    return CLV_OK;
}

static clv_status measure_all(struct measure *measure)
{
    const struct clv_tree *tree = measure->tree;

    CLV_TRY(clv_interpret(tree, &measure->right));
    measure->spoilt.most_steps = 2 * measure->right.steps;
    CLV_EACH_CHILD (tree, child, tree->top)
        if (clv_is_called(tree, &measure->right.usage, child))
            CLV_TRY(measure_statement(measure, child));
    return measure_statement(measure, tree->kernel);
}

clv_status clv_measure_shares(const struct clv_tree *tree, struct clv_shares *shares)
{
    struct measure *measure = calloc(1, sizeof *measure);
    clv_status status;

    if (!measure)
        return clv_out_of_memory();
    measure->tree = tree;
    measure->shares = shares;
    status = measure_all(measure);
    clv_interpretation_free(&measure->right);
    clv_interpretation_free(&measure->spoilt);
    free(measure);
    return status;
}
