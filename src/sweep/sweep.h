/* The sweep: the kind of case that applies a built-in to a long run of inputs at each vector width,
 * and judges every result. A family describes the built-in; the engine does the rest. */
#ifndef CLV_SWEEP_SWEEP_H
#define CLV_SWEEP_SWEEP_H

#include "engine/case.h"
#include "numeric/loops.h"

struct clv_sweep;

/* Bits of a variant's form. */
enum {
    CLV_FORM_PADDED = 1 << 0,         /* 3-vectors lie four elements apart, not three */
    CLV_FORM_SCALAR_OPERAND = 1 << 1, /* << k: operand k is a scalar beside the vectors */
    CLV_FORM_OPERAND_POINTER =
        1 << 4, /* << k: the call itself reads operand k, from `ink` and `i` */
    CLV_FORM_OUTPUT_POINTER = 1 << 7, /* << k: the call itself writes output k, to `outk` and `i` */
    /* These five are not for main variants. */
    CLV_FORM_LOCAL = 1 << 9, /* `room` points to 128 aligned __local bytes of the work-item's own */
    CLV_FORM_CONSTANT = 1 << 10, /* the operands lie in __constant memory */
    CLV_FORM_SHIFTED = 1 << 11,  /* what goes by pointer starts one element into its buffer */
    CLV_FORM_LITERAL = 1 << 12,  /* << k: operand k is the variant's literal, in every lane */
    CLV_FORM_USED = 1 << 15,     /* the result is used in the kernel too */
    CLV_FORM_FAMILY = 1 << 16    /* this bit and those above are the family's */
};

static inline bool clv_is_scalar_operand(const struct clv_variant *variant, size_t operand)
{
    return variant->form & (uint32_t)CLV_FORM_SCALAR_OPERAND << operand;
}

/* The verdict on one result. */
struct clv_ruling {
    uint32_t lane; /* of the result in its vector, where lanes interact; given to the judge */
    clv_rule rule; /* none if it is legal */
    bool is_undefined;
    uint32_t legal_count;
    uint64_t legal[CLV_MAX_EXPECTED][CLV_MAX_OUTPUTS];

    /* These are for bounded sweeps. */
    bool has_range; /* each output may be anything from legal[1] up to legal[2] */
    bool has_error;
    double error; /* in ULP, of the worst output */
    uint32_t worst_output;
    uint32_t remarks; /* a bit for each of the rules' remarks that applies */
};

/* A remark that any sweep may make: the result is legal only because nothing bounds its error. */
#define CLV_GROSS_ERROR (UINT32_C(1) << 31)

/* Adds a legal result of a one-output case, unless it is there already. True if it equals `got`. */
bool clv_ruling_allow(struct clv_ruling *ruling, uint64_t legal, uint64_t got);

/* A stretch of lanes whose results are wanted. */
struct clv_lanes {
    const struct clv_loops *loops;
    uint32_t width;
    bool flushed; /* as a device gives them that flushes wherever it may */

    size_t count; /* a multiple of the width */
    const void *operands[CLV_MAX_OPERANDS];
    void *outputs[CLV_MAX_OUTPUTS];
    uint64_t first;   /* the index of their first input; only a screen is told */
    bool is_long_run; /* they are among the 2^32 that the exhaustive level adds */
    size_t following; /* lanes after these, in the same arrays, that this thread will screen next */
};

enum {
    CLV_CHUNK = 32 * CLV_LANE_PERIOD, /* lanes that are worked on at once, within the first cache */
    CLV_UNSURE = 31                   /* in place of a rule: only the judge can tell */
};

#define CLV_NO_ERROR (-1.0F)

/* What a screen finds in each lane. */
struct clv_findings {
    uint8_t rules[CLV_CHUNK]; /* as the judge would give them, or CLV_UNSURE */
    float errors[CLV_CHUNK];  /* in ULP and finite, or CLV_NO_ERROR */
    uint32_t remarks;         /* starts as zero */
};

struct clv_sweep_rules {
    /* An expression in x, y and z, whose value is the first output. The second output is s. */
    void (*write_call)(const struct clv_sweep *sweep, const struct clv_variant *variant,
                       struct clv_text *text);

    /* One value for each operand of each edge case, the most telling first. */
    void (*list_edges)(const struct clv_sweep *sweep, struct clv_values *edges);

    /* Writes a legal result for each lane, in its canonical form. It is only a filter: a result
     * that differs goes to `judge`. Runs on any thread. */
    void (*expect)(const struct clv_sweep *sweep, const struct clv_lanes *lanes);

    /* In place of `expect`, where so many results are legal that none can be foreseen. It looks at
     * the results that `lanes` holds, a chunk at most; the judge confirms each kind of fault that
     * it finds, and audits its passes. Every width must have the same types. Runs on any thread. */
    void (*screen)(const struct clv_sweep *sweep, const struct clv_lanes *lanes,
                   struct clv_findings *findings);

    /* The authority. `operands` has clv_lanes_judged_together() values for each operand in turn.
     * `ruling` starts as zero, but for its lane. Runs on any thread. */
    void (*judge)(const struct clv_sweep *sweep, uint32_t width, const uint64_t *operands,
                  const uint64_t *got, struct clv_ruling *ruling);

    /* NULL, or makes the samples on the host in place of the samplers. */
    uint64_t (*sample)(const struct clv_sweep *sweep, size_t operand, uint64_t index);

    /* NULL, or makes a whole input from a random number, for relations between operands that no
     * sampler gives. Half of the first million samples then come from here. */
    void (*craft)(const struct clv_sweep *sweep, uint64_t random, uint64_t *operands);

    /* NULL, or frees what the rules keep for the thread that calls it. */
    void (*leave_thread)(void);

    /* NULL, or may put a more telling value in place of one of an operand's eight literals. */
    void (*choose_literal)(const struct clv_sweep *sweep, size_t operand, size_t number,
                           uint64_t *bits);

    /* NULL, or sets how often a scalar call evaluates a later operand, given the first. False if
     * the device has a choice. */
    bool (*count_evaluations)(const struct clv_sweep *sweep, uint64_t x, size_t operand,
                              uint64_t *count);

    const char *const *remarks; /* notes that a ruling can ask for, by bit */

    /* NULL, or whole lines that stand just before the call, where the operands and s are declared,
     * and just after it, before r and s are stored. The latter see the `count` of work-items. */
    void (*write_before_call)(const struct clv_sweep *sweep, const struct clv_variant *variant,
                              struct clv_text *text);
    void (*write_after_call)(const struct clv_sweep *sweep, const struct clv_variant *variant,
                             struct clv_text *text);
};

/* How the results of a lane vary with the width. */
enum clv_by_width {
    CLV_SAME_AT_EVERY_WIDTH,
    CLV_SCALAR_DIFFERS,
    CLV_LANES_INTERACT, /* each lane has a result, which may depend on any lane */
    CLV_ONE_RESULT_A_VECTOR
};

struct clv_sweep {
    struct clv_case base;
    bool looks_ahead; /* its screen wants lanes that follow */
    const struct clv_sweep_rules *rules;
    uint32_t operand_count;
    uint32_t output_count;
    clv_type operands[CLV_MAX_OPERANDS];
    struct {
        clv_type scalar;
        clv_type lane;
    } outputs[CLV_MAX_OUTPUTS];
    enum clv_by_width by_width;
    struct clv_sampler samplers[CLV_MAX_OPERANDS]; /* by default over the whole type; no keys */
    struct clv_canonical_rule canonical_rule;      /* of the first output */
    bool may_flush;                                /* `flushed` makes a difference */
    double bound_ulp;                              /* to report beside a screen's errors */
    bool is_brief;         /* no level gives it more inputs than quick does */
    bool has_long_code;    /* one lane of it takes drivers hundreds of instructions */
    bool gives_truths;     /* results are 0, 1 or -1, which poison never is */
    bool repeats_result;   /* the call gives a scalar, which the kernel stores in every lane */
    bool has_uses;         /* some variant has CLV_FORM_USED */
    bool only_stores_half; /* its halves go by pointer alone, which needs no extension */
};

/* Ends a family's description: adds a main variant for each width and padded 3-vectors, and skips
 * the case if the device lacks one of its types. More variants may be added afterwards. */
void clv_sweep_complete(struct clv_sweep *sweep);

static inline bool clv_is_bounded(const struct clv_sweep *sweep)
{
    return sweep->rules->screen != NULL;
}

/* Whether the compiler may choose a lane's result, and so discard it or its neighbours. */
bool clv_is_left_to_compiler(const struct clv_sweep *sweep, uint32_t width,
                             const uint64_t *operands);

/* One lane's operands and results, where each lane has a result of the same type. */
void clv_lane_values(const struct clv_sweep *sweep, const struct clv_lanes *lanes, size_t lane,
                     uint64_t *operands, uint64_t *results);

const struct clv_type_info *clv_operand_type(const struct clv_sweep *sweep, size_t operand);
clv_type clv_output_type(const struct clv_sweep *sweep, size_t output, uint32_t width);

/* The variants of every sweep that the CTS lacks. */
#define CLV_SWEEP_VARIANTS_BEYOND_CTS "padded sub-buffer used literal-x literal-y literal-z"

/* For a sweep that goes on to 2^32 inputs, by the seconds that bench/case_costs.c gives for those;
 * 0 for one whose inputs end at the level standard. */
void clv_set_sweep_info(struct clv_case_info *info, uint32_t seconds);

static inline uint32_t clv_lanes_judged_together(const struct clv_sweep *sweep, uint32_t width)
{
    return sweep->by_width >= CLV_LANES_INTERACT ? width : 1;
}

#endif
