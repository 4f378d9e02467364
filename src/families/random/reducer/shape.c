#include "families/random/reducer/reducer.h"

#define LOOPS (CLV_HAS(FOR) | CLV_HAS(WHILE) | CLV_HAS(DO))
#define BRANCHES (CLV_HAS(IF) | CLV_HAS(JUMPS) | CLV_HAS(RETURN))

/* Beside a built-in or any other feature, these are mostly there to carry a value. */
#define OF_VALUES                                                                                  \
    (CLV_HAS(VECTORS) | CLV_HAS(LONG) | CLV_HAS(FLOAT) | CLV_HAS(DOUBLE) | CLV_HAS(HALF) |         \
     CLV_HAS(CONVERSIONS) | CLV_HAS(DIVISION))

enum { IN_LOOP = 1, IN_BRANCH = 2 };

static void walk(const struct clv_tree *tree, clv_ref ref, uint32_t within, struct clv_shape *shape)
{
    const struct clv_node *node = &tree->nodes[ref];

    if (node->kind == CLV_BARRIER || node->kind == CLV_COLLECTIVE || node->kind == CLV_SUB_GROUP)
        shape->nestings |= 1U << within;
    if (node->kind == CLV_REAL)
        shape->operations |= UINT64_C(1) << node->form;
    if (node->kind == CLV_CALL)
        walk(tree, (clv_ref)node->value, within, shape);
    within |= node->kind == CLV_IF || node->kind == CLV_SWITCH ? IN_BRANCH
              : node->kind >= CLV_FOR && node->kind <= CLV_DO  ? IN_LOOP
                                                               : 0;
    CLV_EACH_CHILD (tree, child, ref)
        walk(tree, child, within, shape);
}

struct clv_shape clv_shape_of(const struct clv_tree *tree)
{
    struct clv_shape shape;
    struct clv_usage usage;

    clv_find_usage(tree, &usage);
    shape = (struct clv_shape){ .features = (usage.features & ~(LOOPS | BRANCHES)) |
                                            (usage.features & LOOPS ? CLV_HAS(FOR) : 0) |
                                            (usage.features & BRANCHES ? CLV_HAS(IF) : 0),
                                .built_ins = usage.built_ins };
    if (usage.is_well_formed)
        walk(tree, tree->kernel, 0, &shape);
    return shape;
}

/* The part of a reduced kernel's shape that tells of its fault. */
static struct clv_shape essence_of(const struct clv_shape *shape)
{
    struct clv_shape essence = *shape;

    essence.features &= ~(CLV_HAS(LONG) | CLV_HAS(DIMENSIONS));
    if (essence.features & ~(OF_VALUES | CLV_HAS(UNOPTIMISED)))
        essence.features &= ~OF_VALUES;
    return essence;
}

bool clv_contains_shape(const struct clv_shape *whole, const struct clv_shape *reduced)
{
    const struct clv_shape part = essence_of(reduced);

    return !(part.features & ~whole->features) && !(part.built_ins & ~whole->built_ins) &&
           !(part.operations & ~whole->operations) && !(part.nestings & ~whole->nestings);
}

bool clv_is_same_shape(const struct clv_shape *reduced, const struct clv_shape *known)
{
    /* Other built-ins may remain only because they give one its operands. */
    struct clv_shape with_all = *known;

    with_all.built_ins |= known->built_ins ? reduced->built_ins : 0;
    return clv_contains_shape(reduced, known) && clv_contains_shape(&with_all, reduced);
}
