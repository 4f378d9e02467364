/* A kernel while it is being written.
 *
 * C leaves the order of a call's arguments open. So that a key gives one kernel under every
 * compiler, no call here has two arguments that draw. */
#ifndef CLV_FAMILIES_RANDOM_DRAFT_H
#define CLV_FAMILIES_RANDOM_DRAFT_H

#include "base/random.h"
#include "families/random/generator/generator.h"

enum { CLV_MOST_SHARED = 3, CLV_MOST_IN_PALETTE = 8, CLV_MOST_HELPERS = 4 };

enum {
    CLV_MAY_WRITE = 1 << 0,
    CLV_MAY_POINT = 1 << 1,    /* an unqualified pointer may point into it */
    CLV_IS_UNIFORM = 1 << 2,   /* the whole group has one value */
    CLV_IS_UNSEEN = 1 << 3,    /* its latest value has gone nowhere yet */
    CLV_IS_EVERYWHERE = 1 << 4 /* at program scope */
};

/* An object that the work-item may use without a race. Its nodes are copied for each use. */
struct clv_object {
    clv_ref place;
    clv_ref offset;  /* may be 0 */
    uint32_t length; /* 0, or `place` is indexed, and so many elements from `offset` on are its */
    uint32_t bound;  /* 0, or an integer's value is below this */
    uint32_t space, flags;
};

/* How the group has used a shared array since the last barrier that fenced it. */
struct clv_phase {
    enum { CLV_UNUSED, CLV_READ_BY_ALL, CLV_OWNED, CLV_UPDATED, CLV_NEEDS_BARRIER } use;
    uint32_t way; /* which element each work-item owns, or the atomic operation */
};

struct clv_phases {
    struct clv_phase of[CLV_MOST_SHARED];
};

/* Where the next statement goes. A nested block starts from a copy. */
struct clv_position {
    clv_ref block;
    size_t first_object; /* of the function */
    uint32_t depth;
    uint32_t rounds;  /* how often it runs, at most */
    bool is_together; /* the whole group gets here, or none of it */
    bool is_dead;     /* nothing gets here, but no compiler can tell */
    bool is_in_loop;  /* that work-items may leave apart */
    bool is_in_helper, is_pure;
    bool wants_uniform, is_in_call; /* these two while an expression is drawn */

    /* The function's variables. */
    clv_ref sum;    /* a hash of the values that it has computed */
    clv_ref result; /* where that goes */
    clv_ref local_id, global_id;
    clv_ref count;                   /* an argument, whose value is the draft's `count` */
    clv_ref arrays[CLV_MOST_SHARED]; /* an element for each of the group's work-items; or 0 */
};

struct clv_draft {
    struct clv_tree *tree;
    const struct clv_kernel_limits *limits;
    uint64_t key, draws;
    uint64_t features;
    uint64_t own_features; /* of the mode, whose statements have twice the weight */
    bool has_newer_language;
    uint32_t count;
    int32_t statements_left;
    uint32_t effort; /* the depth of expressions */

    clv_type_ref int_type, uint_type;
    clv_type_ref numbers[CLV_MOST_IN_PALETTE], aggregates[CLV_MOST_IN_PALETTE];
    uint32_t number_count, aggregate_count;

    struct clv_position here;
    struct clv_object objects[CLV_MOST_VARIABLES];
    size_t object_count;

    uint32_t shared_spaces[CLV_MOST_SHARED];
    struct clv_phases phases;
    uint32_t barrier_count;
    clv_ref bins;
    uint32_t bins_operation;

    clv_ref pure_helpers[CLV_MOST_HELPERS];
    uint32_t helper_count, pure_helper_count, argument_count;
    bool has_long_loop;
};

#define CLV_DREW(draft, feature) (((draft)->features & CLV_HAS(feature)) != 0)
#define CLV_ALLOWS(draft, feature) (((draft)->limits->features & CLV_HAS(feature)) != 0)

static inline uint32_t clv_below(struct clv_draft *draft, uint64_t bound)
{
    return (uint32_t)(clv_random(draft->key, draft->draws++) % bound);
}

static inline bool clv_one_in(struct clv_draft *draft, uint32_t odds)
{
    return !clv_below(draft, odds);
}

#define CLV_ONE_OF(draft, array) ((array)[clv_below(draft, CLV_COUNT_OF(array))])

/* The rest of the tables is for what closes the open blocks. */
static inline bool clv_has_room(const struct clv_draft *draft)
{
    return draft->tree->node_count < CLV_MOST_NODES / 2 &&
           draft->tree->variable_count < CLV_MOST_VARIABLES / 2;
}

/* In nodes.c. A child of 0 is left out. */
clv_ref clv_make(struct clv_draft *draft, enum clv_node_kind kind, clv_type_ref type, uint32_t form,
                 clv_ref first, clv_ref second);
clv_ref clv_make_size(struct clv_draft *draft, int32_t more);
clv_ref clv_make_operation(struct clv_draft *draft, uint32_t operation, clv_ref x, clv_ref y);
clv_ref clv_make_element(struct clv_draft *draft, clv_ref array, clv_ref index);
clv_ref clv_make_address(struct clv_draft *draft, clv_ref place, uint32_t space);
clv_ref clv_make_cast(struct clv_draft *draft, clv_ref node, clv_type_ref type);
clv_type_ref clv_array_type(struct clv_draft *draft, clv_type_ref element, uint32_t length,
                            enum clv_extent extent);

/* From words in prefix order: operators, ?, neg, numbers of the first operand's type, and the
 * letters a to f for copies of the operands. */
clv_ref clv_make_formula(struct clv_draft *draft, const char *formula, const clv_ref *operands);
#define CLV_FORMULA(draft, formula, ...)                                                           \
    clv_make_formula(draft, formula, (const clv_ref[]){ __VA_ARGS__ })

/* Gives a node for it. A name that ends in # gets a number there. */
clv_ref clv_make_variable(struct clv_draft *draft, const char *name, clv_type_ref type,
                          uint32_t space, uint32_t flags);

/* Each adds a statement to the block in hand. The places and the variable are copied. */
clv_ref clv_add_statement(struct clv_draft *draft, enum clv_node_kind kind, uint32_t form,
                          clv_ref first, clv_ref second);
void clv_add_assignment(struct clv_draft *draft, clv_ref place, uint32_t operation, clv_ref value);
clv_ref clv_make_declaration(struct clv_draft *draft, clv_ref variable, clv_ref value);
clv_ref clv_declare(struct clv_draft *draft, const char *name, uint32_t flags, clv_ref value);

/* In objects.c. */
void clv_draw_types(struct clv_draft *draft);
clv_type_ref clv_draw_number_type(struct clv_draft *draft);
void clv_add_object(struct clv_draft *draft, struct clv_object object);

/* One that has all the flags, the newer the likelier; or NULL. */
struct clv_object *clv_draw_object(struct clv_draft *draft, uint32_t flags);

/* A number in it. The second stops at the first part of that type, or gives 0; it enters no union,
 * and with a type of 0 stops at any part but an array. */
clv_ref clv_draw_number_in(struct clv_draft *draft, const struct clv_object *object);
clv_ref clv_draw_part(struct clv_draft *draft, const struct clv_object *object, clv_type_ref type);

/* `odds` are against each number's being computed; 0 for literals alone. */
clv_ref clv_draw_initialiser(struct clv_draft *draft, clv_type_ref type, uint32_t odds);
clv_ref clv_draw_aggregate_value(struct clv_draft *draft, clv_type_ref type);

/* In outputs.c. The first gives 0 if the kernel has arguments enough. The others add what takes a
 * value, or each unseen object from `first` on, to the output. */
clv_ref clv_make_buffer(struct clv_draft *draft, const char *name, clv_type_ref type,
                        uint32_t space, uint32_t flags);
void clv_output_value(struct clv_draft *draft, clv_ref place);
void clv_output_objects(struct clv_draft *draft, size_t first);

/* In expressions.c. */
clv_ref clv_draw_literal(struct clv_draft *draft, clv_type_ref type);
clv_ref clv_draw_value(struct clv_draft *draft, clv_type_ref type, uint32_t depth);
clv_ref clv_draw_uniform_value(struct clv_draft *draft, clv_type_ref type);
clv_ref clv_draw_swizzle(struct clv_draft *draft, clv_ref vector, uint32_t width);
clv_ref clv_draw_condition(struct clv_draft *draft, uint32_t depth);

/* In idioms.c. */
clv_ref clv_draw_idiom(struct clv_draft *draft, clv_type_ref type, uint32_t depth);

/* Adds a statement, or a few; false if none suits the position. */
typedef bool clv_statement_drawer(struct clv_draft *draft);

/* In statements.c. clv_open_block() gives the position that clv_close_block() goes back to. */
struct clv_opened {
    struct clv_position outer;
    size_t object_count;
};

struct clv_opened clv_open_block(struct clv_draft *draft);
clv_ref clv_close_block(struct clv_draft *draft, const struct clv_opened *opened);
void clv_draw_statements(struct clv_draft *draft, uint32_t count);
void clv_declare_object(struct clv_draft *draft, clv_ref value, uint32_t flags);
clv_statement_drawer clv_draw_declaration, clv_draw_assignment, clv_draw_aggregate;

/* In control.c. The first adds a loop that still lacks its block. The second adds
 * `for (uint i = 0; i < end; i++)`, and opens its block. */
clv_ref clv_add_for(struct clv_draft *draft, clv_ref counter, clv_ref start, clv_ref condition,
                    uint32_t operation, clv_ref step);
struct clv_opened clv_open_loop(struct clv_draft *draft, clv_ref end, uint32_t bound,
                                clv_ref *counter);
clv_statement_drawer clv_draw_if, clv_draw_for, clv_draw_while, clv_draw_do, clv_draw_switch,
    clv_draw_jump, clv_draw_return, clv_draw_dead_code, clv_draw_array_loop, clv_draw_long_loop;

/* In helpers.c. The first declares the ids and the sum. */
void clv_begin_function(struct clv_draft *draft);
void clv_add_return(struct clv_draft *draft);
clv_ref clv_draw_pure_call(struct clv_draft *draft);
clv_statement_drawer clv_draw_call;

/* In groups.c. The read is 0 if there would be a race. */
void clv_draw_shared_arrays(struct clv_draft *draft);
clv_ref clv_draw_shared_read(struct clv_draft *draft);
void clv_join_phases(struct clv_phases *phases, const struct clv_phases *other);
void clv_output_shared_arrays(struct clv_draft *draft);

/* Ends a loop's block with a barrier, if its next round could race with this one. */
void clv_fence_round(struct clv_draft *draft, const struct clv_phases *at_start,
                     uint32_t barriers_before);
clv_statement_drawer clv_draw_barrier, clv_draw_shared_write, clv_draw_exchange, clv_draw_pattern,
    clv_draw_collective, clv_draw_sub_group, clv_draw_atomic;

/* In kernel.c: in the kernel, or as its argument. */
clv_ref clv_declare_local(struct clv_draft *draft, const char *name, clv_type_ref type);

/* In repair.c: changes each node that the run found undefined. */
void clv_repair(struct clv_draft *draft, const struct clv_interpretation *run);

#endif
