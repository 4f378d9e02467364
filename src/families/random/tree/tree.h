/* A random kernel as a typed tree, with its range and its inputs. It holds no pointer, so a copy of
 * its bytes is a whole one. */
#ifndef CLV_FAMILIES_RANDOM_TREE_H
#define CLV_FAMILIES_RANDOM_TREE_H

#include "base/text.h"
#include "numeric/integer.h"

enum clv_feature {
#define FEATURE(id, ...) CLV_FEATURE_##id,
#include "families/random/tree/features.def"
    CLV_FEATURE_COUNT
};

#define CLV_HAS(feature) (UINT64_C(1) << CLV_FEATURE_##feature)

enum {
    CLV_MOST_NODES = 6000,
    CLV_MOST_TYPES = 250,
    CLV_MOST_VARIABLES = 250,
    CLV_MOST_MEMBERS = 5,
    CLV_MOST_CASES = 6,
    CLV_MOST_IN_GROUP = 64, /* so a word has a bit for each work-item */
    CLV_MOST_ITEMS = 128
};

/* Places in the tree's three tables, where 0 is none. */
typedef uint32_t clv_ref, clv_type_ref, clv_variable_ref;

enum clv_memory_space { CLV_IN_PRIVATE, CLV_IN_LOCAL, CLV_IN_GLOBAL, CLV_IN_CONSTANT, CLV_IN_ANY };
enum clv_type_form { CLV_VOID, CLV_NUMBER, CLV_ARRAY, CLV_STRUCT, CLV_UNION, CLV_POINTER };

/* What an array's length is multiplied by, so that it follows the range. */
enum clv_extent { CLV_FIXED, CLV_PER_GROUP_ITEM, CLV_PER_ITEM };

struct clv_tree_type {
    uint8_t form;
    uint8_t element, width; /* of a number: a clv_type and its lanes */
    uint8_t space;          /* that a pointer points into */
    uint8_t extent;
    uint8_t length;                  /* of an array, or how many members there are */
    uint8_t dropped;                 /* a bit for each member that the reducer took out */
    uint8_t parts[CLV_MOST_MEMBERS]; /* the members' types, or the element's, or the pointee's */
};

enum {
    CLV_IS_CONST = 1 << 0,
    CLV_IS_VOLATILE = 1 << 1,
    CLV_IS_RESTRICT = 1 << 2,
    CLV_IS_ARGUMENT = 1 << 3 /* of the kernel: a value, or an array that comes as a pointer */
};

struct clv_variable {
    uint64_t value; /* of an argument; for a buffer, the key of its contents */
    uint8_t type, space, flags;
    char name[13];
};

/* Each with its children, then what its `form` and its `value` are. */
enum clv_node_kind {
    CLV_NO_NODE,
    CLV_LITERAL,     /* -; -; the bits of a scalar */
    CLV_VARIABLE,    /* -; -; the variable */
    CLV_WORK_ITEM,   /* -; a clv_query; the dimension */
    CLV_SIZE,        /* -; a clv_size_kind; the dimension, or a number to add */
    CLV_OPERATION,   /* operands; a clv_integer_operation */
    CLV_REAL,        /* operands; a row of clv_real_rows */
    CLV_CONVERSION,  /* an operand; a clv_conversion_form; a clv_rounding or 0 */
    CLV_CHOICE,      /* a scalar condition and two values */
    CLV_VECTOR,      /* its pieces, or one scalar for all lanes */
    CLV_SWIZZLE,     /* a vector; 1 to spell it with letters; four bits for each lane */
    CLV_ANY_OR_ALL,  /* a vector; 1 for all */
    CLV_MEMBER,      /* a place; the member */
    CLV_ELEMENT,     /* an array or a pointer, and an index */
    CLV_POINTEE,     /* a pointer */
    CLV_ADDRESS,     /* a place */
    CLV_INITIALISER, /* the first members or elements */
    CLV_CALL,        /* arguments; -; the function */
    CLV_COLLECTIVE,  /* an operand; a row of clv_collective_rows */
    CLV_SUB_GROUP,   /* an operand, which is its value too; a row of clv_sub_group_rows */

    CLV_DECLARATION, /* perhaps a value; -; the variable */
    CLV_ASSIGNMENT,  /* a place, and a value unless it steps; 0 or a clv_integer_operation */
    CLV_ATOMIC,      /* a place and a value; a clv_integer_operation; 1 for one call a sub-group */
    CLV_BARRIER,     /* -; a bit for each clv_memory_space */
    CLV_BREAK,
    CLV_CONTINUE,
    CLV_RETURN, /* perhaps a value */
    CLV_IF,     /* a condition, and one or two blocks */
    CLV_FOR,    /* a declaration, a condition, an assignment and a block; 1 if it is very long */
    CLV_WHILE,  /* a condition and a block */
    CLV_DO,     /* the same */
    CLV_SWITCH, /* a value, and a block of cases */
    CLV_CASE,   /* a block; 1 for the default; its value */
    CLV_BLOCK,
    CLV_FUNCTION /* its parameters' declarations, and a block; its number */
};

enum clv_query { CLV_GLOBAL_ID, CLV_LOCAL_ID, CLV_GROUP_ID, CLV_LOCAL_SIZE, CLV_GROUP_COUNT };

/* These are written as literals. */
enum clv_size_kind { CLV_ITEMS_IN_GROUP, CLV_ITEMS_IN_RANGE };

enum clv_conversion_form {
    CLV_CASTS,
    CLV_SATURATES,
    CLV_WRAPS, /* to a signed type, through the unsigned one */
    CLV_REINTERPRETS
};

struct clv_node {
    uint64_t value;
    uint16_t first, next; /* its first child, and its parent's next */
    uint8_t kind, form, type;
};

struct clv_tree {
    uint32_t group[3], groups[3]; /* 1 beyond the dimensions */
    uint32_t dimensions;
    bool is_unoptimised, requires_group_size;
    bool is_full;   /* a table has overflowed, so the tree is of no use */
    clv_ref top;    /* a block of program-scope declarations and helpers */
    clv_ref kernel; /* its block */
    uint32_t node_count, type_count, variable_count;
    struct clv_tree_type types[CLV_MOST_TYPES];
    struct clv_variable variables[CLV_MOST_VARIABLES];
    struct clv_node nodes[CLV_MOST_NODES];
};

#define CLV_EACH_CHILD(tree, child, parent)                                                        \
    for (clv_ref child = (tree)->nodes[parent].first; child; child = (tree)->nodes[child].next)

/* Operations on floating types that have one right result. */
enum clv_real_operation {
    CLV_REAL_ADD,
    CLV_REAL_SUBTRACT,
    CLV_REAL_MULTIPLY,
    CLV_REAL_NEGATE,
    CLV_REAL_FABS,
    CLV_REAL_FLOOR,
    CLV_REAL_CEIL,
    CLV_REAL_TRUNC,
    CLV_REAL_RINT,
    CLV_REAL_COPYSIGN,
    CLV_REAL_FMIN,
    CLV_REAL_FMAX,
    CLV_REAL_FMA,    /* not on half */
    CLV_REAL_DIVIDE, /* on double alone */
    CLV_REAL_LESS,
    CLV_REAL_AT_LEAST,
    CLV_REAL_EQUAL,
    CLV_REAL_COUNT
};

extern const struct clv_real_row {
    const char *spelling;
    uint32_t operand_count;
} clv_real_rows[CLV_REAL_COUNT];

enum clv_collective_span {
    CLV_WHOLE_GROUP,
    CLV_UP_TO_ITSELF,
    CLV_BEFORE_ITSELF,
    CLV_LAST_ITEM /* a broadcast */
};

enum { CLV_COLLECTIVE_COUNT = 12, CLV_SUB_GROUP_COUNT = 5 };

extern const struct clv_collective_row {
    const char *name;
    enum clv_collective_span span;
    enum clv_integer_operation operation;
} clv_collective_rows[CLV_COLLECTIVE_COUNT];

/* Uses of sub-groups whose value is x, whichever work-items share one. The last needs an x that the
 * whole group shares. */
extern const char *const clv_sub_group_rows[CLV_SUB_GROUP_COUNT];

/* Each gives 0, and marks the tree as full, if there is no room. */
clv_type_ref clv_add_type(struct clv_tree *tree, struct clv_tree_type type);
clv_type_ref clv_number_type(struct clv_tree *tree, clv_type element, uint32_t width);
clv_ref clv_add_node(struct clv_tree *tree, enum clv_node_kind kind, clv_type_ref type,
                     uint32_t form, uint64_t value);
clv_ref clv_make_literal(struct clv_tree *tree, clv_type_ref type,
                         uint64_t bits); /* in each lane */
clv_ref clv_copy_node(struct clv_tree *tree, clv_ref node);

/* Gives the parent. A child of 0 is left out. */
clv_ref clv_add_child(struct clv_tree *tree, clv_ref parent, clv_ref child);

/* The child keeps its `next`, so a walk may go on from it. */
void clv_remove_child(struct clv_tree *tree, clv_ref parent, clv_ref child);

/* The node keeps its place in its parent, and becomes what `other` is. */
void clv_replace_node(struct clv_tree *tree, clv_ref node, clv_ref other);

/* 0 past the last. */
clv_ref clv_child(const struct clv_tree *tree, clv_ref parent, uint32_t number);
clv_ref clv_last_child(const struct clv_tree *tree, clv_ref parent);
uint32_t clv_count_nodes(const struct clv_tree *tree, clv_ref node);

static inline const struct clv_tree_type *clv_type_at(const struct clv_tree *tree, clv_ref node)
{
    return &tree->types[tree->nodes[node].type];
}

static inline uint32_t clv_group_items(const struct clv_tree *tree)
{
    return tree->group[0] * tree->group[1] * tree->group[2];
}

static inline uint32_t clv_group_count(const struct clv_tree *tree)
{
    return tree->groups[0] * tree->groups[1] * tree->groups[2];
}

/* As OpenCL C lays them out, with a pointer as 8 bytes. */
uint32_t clv_length_of(const struct clv_tree *tree, const struct clv_tree_type *array);
uint32_t clv_size_of(const struct clv_tree *tree, clv_type_ref type);
uint32_t clv_offset_of(const struct clv_tree *tree, clv_type_ref type, uint32_t member);

/* What a kernel has, in the code that is printed. */
struct clv_usage {
    uint64_t features;
    uint64_t built_ins; /* a bit for each clv_integer_operation that is a function */
    uint32_t statement_count;
    bool is_used[CLV_MOST_VARIABLES], is_read[CLV_MOST_VARIABLES], is_written[CLV_MOST_VARIABLES];
    bool has_type[CLV_MOST_TYPES];
    uint8_t used_members[CLV_MOST_TYPES];
    uint32_t called; /* a bit for each helper's number */
    /* Names are in scope, jumps have targets, and helpers return values and do not recurse. */
    bool is_well_formed;
};

void clv_find_usage(const struct clv_tree *tree, struct clv_usage *usage);

static inline bool clv_is_called(const struct clv_tree *tree, const struct clv_usage *usage,
                                 clv_ref node)
{
    return tree->nodes[node].kind == CLV_FUNCTION && usage->called >> tree->nodes[node].form & 1;
}

/* In tidy.c: variables that nothing reads, with their assignments, and parameters likewise. */
void clv_remove_dead_declarations(struct clv_tree *tree);

/* The variable that a place is in; 0 if a pointer leads to it. */
clv_variable_ref clv_root_of(const struct clv_tree *tree, clv_ref place);

/* Whether a child of an initialiser is for a member that the reducer took out. */
bool clv_is_dropped(const struct clv_tree *tree, clv_ref initialiser, clv_ref child);

/* The name of a feature, by its number. */
const char *clv_feature_name(uint32_t feature);

/* In print.c: what comes before the kernel, its parameters, and its statements. */
void clv_print_preamble(const struct clv_tree *tree, struct clv_text *text);
void clv_print_parameters(const struct clv_tree *tree, struct clv_text *text);
void clv_print_body(const struct clv_tree *tree, struct clv_text *text);

/* All three, with a kernel of that name. */
void clv_print_kernel(const struct clv_tree *tree, const char *name, struct clv_text *text);

/* In print_expression.c. The second is for where the value is converted to its type anyway. */
void clv_print_expression(const struct clv_tree *tree, clv_ref node, struct clv_text *text);
void clv_print_assigned(const struct clv_tree *tree, clv_ref node, struct clv_text *text);
void clv_print_type(const struct clv_tree *tree, clv_type_ref type, struct clv_text *text);

#endif
