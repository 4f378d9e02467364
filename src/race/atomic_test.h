/* The kind of case in which work-items contend for locations with one read-modify-write operation,
 * and each location's whole history is judged. */
#ifndef CLV_RACE_ATOMIC_TEST_H
#define CLV_RACE_ATOMIC_TEST_H

#include "engine/engine.h"
#include "engine/reproducer.h"
#include "engine/settings.h"
#include "numeric/type.h"
#include "race/history.h"
#include "race/layout.h"
#include "race/runner.h"

/* What the bits in a atomic test's locations stand for: their edges, which of them a driver must
 * keep, and which count as the same. */

enum clv_domain {
    CLV_BITS,
    CLV_NUMBERS, /* of a floating type: all NaNs are one, and so are both zeros */
    CLV_TRUTHS   /* 0 is clear, and anything else is set */
};

enum { CLV_ATOMIC_TEST_EDGES = 12 };

/* One form for all the bits that count as the same. Drops those beyond the type's size. */
uint64_t clv_domain_canonical(enum clv_domain domain, const struct clv_type_info *type,
                              uint64_t bits);

/* For a reproducer: C for canonical(), and for CLV_NUMBERS number() and bits() too, on the type
 * `word`.
 */
void clv_domain_write_functions(enum clv_domain domain, const struct clv_type_info *type,
                                struct clv_text *text);

/* Between a floating type's bits and the host's double. */
double clv_number_of(const struct clv_type_info *type, uint64_t bits);
uint64_t clv_bits_in(const struct clv_type_info *type, double number);

/* Bits of a variant's form. */
enum {
    CLV_FORM_DISCARDS = 1 << 0,       /* the returned value goes unused */
    CLV_FORM_LOCAL_VARIABLE = 1 << 1, /* local memory is a variable, and not an argument */

    CLV_FORM_READS_BACK = 1 << 3,   /* a store, and then a load whose value is the one returned */
    CLV_FORM_REPORTS = 1 << 4,      /* a compare-exchange, which also says whether it succeeded */
    CLV_FORM_MAY_FAIL = 1 << 5,     /* and which may fail for no reason */
    CLV_FORM_WITHIN_GROUP = 1 << 6, /* its scope lets no two work-groups share a location */
    CLV_FORM_ALONE = 1 << 7,        /* nor any two work-items */
    CLV_FORM_BRIEF = 1 << 8,        /* one of many like it, so it gets a share of the calls */
    CLV_FORM_LITERAL_X = 1 << 9,    /* that operand is the variant's literal in every call */
    CLV_FORM_LITERAL_Y = 1 << 10,
    CLV_FORM_USES_RESULT = 1 << 11,
    CLV_FORM_FAMILYS_FIRST = 1 << 12
};

struct clv_operands {
    uint64_t x, y;
};

/* One call's place among those on its location. */
struct clv_turn {
    const struct clv_type_info *type;
    uint64_t key;    /* the location's */
    uint64_t random; /* the call's own */
    uint64_t first;  /* the location's first value */
    uint32_t step;   /* how many calls this work-item has made there */
    uint32_t rank;   /* by step, then by work-item */
    uint32_t crowd;  /* all the calls there */
};

/* Values are bits. The engine drops those beyond the type's size from every answer. */
struct clv_operation {
    uint32_t operand_count;
    uint64_t (*apply)(const struct clv_type_info *type, uint64_t old, struct clv_operands operands);

    /* The same in both C and OpenCL C, from the unsigned old, x and y, and the type `value`. For
     * CLV_NUMBERS it is C alone, with the domain's functions, so no control can have it. */
    const char *formula;

    /* These should keep the value changing, or little is tested. */
    uint64_t (*draw_first)(const struct clv_turn *turn);
    struct clv_operands (*draw_operands)(const struct clv_turn *turn);

    /* The last call decides the final value. Else, with drawn operands, no order changes it. */
    bool overwrites;
    enum clv_domain domain;
};

struct clv_atomic_test;

struct clv_atomic_test_rules {
    void (*write_preamble)(const struct clv_atomic_test *atomic_test, struct clv_text *text);

    /* Statements that set `old` from `p`, `x` and `y`, which have the type `value`. They may use
     * `crowd`, the count of all calls on the location, to bound a loop. Under CLV_FORM_REPORTS they
     * set `succeeded` too. */
    void (*write_statements)(const struct clv_atomic_test *atomic_test,
                             const struct clv_variant *variant, struct clv_text *text);
    void (*write_call)(const struct clv_atomic_test *atomic_test, const struct clv_variant *variant,
                       struct clv_text *text);
    const struct clv_operation *(*operation)(const struct clv_atomic_test *atomic_test,
                                             const struct clv_variant *variant);
};

struct clv_atomic_test {
    struct clv_case base;
    const struct clv_atomic_test_rules *rules;
    clv_type type;
    const char *atomic_type; /* what `p` points to; NULL for `value` */
    bool is_local;
    bool has_group_scope; /* so what breaks only across groups comes under a rule of its own */
};

/* Sets the kind, and skips the case if the device lacks its type or its memory. */
void clv_atomic_test_complete(struct clv_atomic_test *atomic_test);

/* From the level quick up, adds variants like the first: "used", and those in which an integer
 * operand is a literal. */
void clv_add_atomic_surroundings(struct clv_atomic_test *atomic_test);

extern const struct clv_rule_info clv_atomic_rules[];

/* A round, with the arrangement that its limits give. */
struct clv_atomic_round {
    const struct clv_atomic_test *atomic_test;
    struct clv_round round;
    const struct clv_operation *operation;
    struct clv_arrangement plan;
};

struct clv_atomic_round clv_atomic_round(const struct clv_case *subject,
                                         const struct clv_round *round);

/* A location's first value and operands: a function of the seed, the case and the location. */
struct clv_script {
    uint64_t first;
    uint64_t last; /* canonical, after the calls in order of rank */
    struct clv_operands operands[CLV_LARGEST_CROWD];
};

void clv_draw_script(const struct clv_atomic_round *launch, uint32_t cell,
                     struct clv_script *script);

/* The kind's parts from atomic_run.c. */
clv_status clv_atomic_test_run(struct clv_case *subject, struct clv_engine *engine);
clv_status clv_atomic_test_make_reproducer(const struct clv_case *subject,
                                           const struct clv_variant *variant,
                                           const clv_mismatch *mismatch, struct clv_job *job,
                                           struct clv_expected *expected);

enum { CLV_ATOMIC_OLDS = 2 /* the argument */, CLV_ATOMIC_USES = 9 };

/* The words that each call leaves in `olds`: all the returned values, any reports, any uses. */
static inline uint32_t clv_outputs_a_call(const struct clv_variant *variant)
{
    return (variant->form & CLV_FORM_REPORTS ? 2U : 1U) +
           (variant->form & CLV_FORM_USES_RESULT ? CLV_ATOMIC_USES : 0U);
}

/* In atomic_uses.c. The first writes the family's statements too. */
void clv_write_atomic_uses(const struct clv_atomic_test *test, const struct clv_variant *variant,
                           struct clv_text *text);
clv_status clv_check_atomic_uses(struct clv_race *race, const struct clv_atomic_round *launch);

/* False if the mismatch is not that of a use. */
bool clv_expect_atomic_use(const struct clv_atomic_round *launch, uint32_t location,
                           const clv_mismatch *mismatch, struct clv_expected *expected);

/* Whether the kernel has a parameter for local memory, after its numbers. */
static inline bool clv_takes_local_memory(const struct clv_atomic_test *atomic_test,
                                          const struct clv_variant *variant)
{
    return atomic_test->is_local && !(variant->form & CLV_FORM_LOCAL_VARIABLE);
}

#endif
