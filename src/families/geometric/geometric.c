/* The geometric functions: their bounds, their inputs, and their names by function and type. */
#include "families/geometric/geometric.h"

#include "numeric/ulp.h"
#include "sweep/surroundings.h"

#include <float.h>
#include <math.h>

static const struct clv_geometric_row rows[] = {
    [CLV_GEOMETRIC_DOT] = { "dot", CLV_GEOMETRIC_DOT, { { -1, 2 }, { -1, 2 }, { -1, 2 } } },
    [CLV_GEOMETRIC_CROSS] = { "cross", CLV_GEOMETRIC_CROSS, { { 3, 0 }, { 3, 0 }, { 3, 0 } } },
    [CLV_GEOMETRIC_LENGTH] = { "length",
                               CLV_GEOMETRIC_LENGTH,
                               { { 0.25, 0.5 }, { 2.75, 0.5 }, { 5.5, 1 } } },
    [CLV_GEOMETRIC_DISTANCE] = { "distance",
                                 CLV_GEOMETRIC_DISTANCE,
                                 { { 0, 2 }, { 2.5, 2 }, { 5.5, 2 } } },
    [CLV_GEOMETRIC_NORMALIZE] = { "normalize",
                                  CLV_GEOMETRIC_NORMALIZE,
                                  { { 1, 1 }, { 2, 1 }, { 4.5, 1 } } },
    [CLV_GEOMETRIC_FAST_LENGTH] = { "fast_length", CLV_GEOMETRIC_LENGTH, { [1] = { 8191.5, 1 } } },
    [CLV_GEOMETRIC_FAST_DISTANCE] = { "fast_distance",
                                      CLV_GEOMETRIC_DISTANCE,
                                      { [1] = { 8191.5, 2 } } },
    [CLV_GEOMETRIC_FAST_NORMALIZE] = { "fast_normalize",
                                       CLV_GEOMETRIC_NORMALIZE,
                                       { [1] = { 8192, 1 } } },
};

static const struct clv_geometric_case *case_of(const struct clv_sweep *sweep)
{
    return (const struct clv_geometric_case *)sweep;
}

static void write_call(const struct clv_sweep *sweep, const struct clv_variant *variant,
                       struct clv_text *text)
{
    (void)variant;
    clv_text_add(text, "%s(%s)", case_of(sweep)->row->name,
                 sweep->operand_count > 1 ? "x, y" : "x");
}

/* Edges come in runs that make whole vectors at every width. In a run, each fifth lane has the
 * special value, so that it visits every lane; or all of them have it. */
enum { RUN = 12, SPECIAL_COUNT = 14 };

enum filling { ALL_SPECIAL, AMONG_ORDINARY, AMONG_ZEROS, AMONG_SIMILAR };

/* The most telling first. */
static double special_value(const struct clv_geometric_case *subject, size_t number)
{
    const struct clv_type_info *type = subject->type;
    int top = subject->is_fast ? CLV_FAST_BINADES - 1 : clv_bias(type);
    int least = subject->is_fast ? -CLV_FAST_BINADES : 1 - clv_bias(type);
    const double values[SPECIAL_COUNT] = {
        0,
        NAN,
        ldexp(1.25, top - 2),    /* whose square overflows */
        -ldexp(1.25, least + 2), /* or underflows */
        -INFINITY,
        -3,
        -0.0,
        ldexp(3, clv_least_exponent(type)),
        INFINITY,
        ldexp(1.5, top / 2), /* whose square just does */
        ldexp(1.5, least / 2 - 1),
        ldexp(2 - ldexp(1, -(int)type->fraction_bits), top),
        ldexp(1, least),
        ldexp(1.75, least - 2),
    };

    return values[number];
}

static void add_run(const struct clv_geometric_case *subject, size_t number, enum filling filling,
                    struct clv_values *edges)
{
    static const double ordinary[RUN + 1] = { 3, -4, 12, 0.5, -7, 1, 2, -0.1, 100, 5, -1, 0.3, 9 };
    double special = special_value(subject, number);

    for (size_t lane = 0; lane < RUN; lane++) {
        double x = filling == ALL_SPECIAL || lane % 5 == 0 ? special
                   : filling == AMONG_ZEROS                ? 0
                   : filling == AMONG_SIMILAR              ? special / (1 + fabs(ordinary[lane]))
                                                           : ordinary[lane];
        double y = filling == AMONG_ORDINARY ? ordinary[lane + 1]
                   : filling == AMONG_ZEROS  ? 0
                   : lane < RUN / 2          ? x * -0.5
                                             : x;

        for (size_t k = 0; k < subject->sweep.operand_count; k++)
            clv_values_add(edges, clv_round_real(subject->type,
                                                 (struct clv_real){ .high = k ? y : x }, CLV_RTE));
    }
}

static void list_edges(const struct clv_sweep *sweep, struct clv_values *edges)
{
    add_run(case_of(sweep), 5, AMONG_ORDINARY, edges);
    for (size_t number = 0; number < SPECIAL_COUNT; number++) {
        add_run(case_of(sweep), number, number % 3 == 1 ? AMONG_ORDINARY : ALL_SPECIAL, edges);
        if (number > 3)
            add_run(case_of(sweep), number - 2, AMONG_SIMILAR, edges);
    }
    for (size_t number = 0; number < SPECIAL_COUNT; number++) {
        add_run(case_of(sweep), number, number % 3 == 1 ? ALL_SPECIAL : AMONG_ORDINARY, edges);
        add_run(case_of(sweep), number, AMONG_ZEROS, edges);
    }
}

/* Most lanes are of a size, so that each counts. */
static struct clv_sampler sampler_for(const struct clv_geometric_case *subject, size_t operand)
{
    struct clv_sampler sampler = clv_sampler_for(subject->type, -4, 5, true);

    if (subject->is_fast) {
        const struct clv_sampler wild =
            clv_sampler_for(subject->type, -CLV_FAST_BINADES, CLV_FAST_BINADES - 2, true);

        sampler.wild_low = wild.low;
        sampler.wild_span = wild.span;
    }
    if (operand)
        sampler.mode = CLV_SAMPLE_PARTNER;
    return sampler;
}

/* The judge's only inexact call is sqrtl(), which some C libraries work out in double. */
static bool has_wide_arithmetic(void)
{
    volatile long double two = 2;

    return LDBL_MANT_DIG >= 64 && sqrtl(two) == 1.41421356237309504880168872420969807857L;
}

static const struct clv_sweep_rules rules = {
    .write_call = write_call,
    .list_edges = list_edges,
    .screen = clv_geometric_screen,
    .judge = clv_geometric_judge,
    .remarks = clv_geometric_remarks,
};

static void describe_geometric(struct clv_geometric_case *subject, clv_geometric what)
{
    struct clv_sweep *sweep = &subject->sweep;
    const struct clv_settings *settings = sweep->base.settings;
    clv_geometric_function formula = rows[what.function].formula;
    bool is_cross = formula == CLV_GEOMETRIC_CROSS;

    subject->row = &rows[what.function];
    subject->type = clv_type_info(what.type);
    subject->is_fast = formula != what.function;
    sweep->base.build_option = what.ftz ? "-cl-denorms-are-zero" : NULL;
    subject->fp_mode = clv_fp_mode_under(settings, what.type, sweep->base.build_option);
    subject->has_bound = (what.type == CLV_DOUBLE || !settings->device->info.embedded) &&
                         !clv_is_built_with(settings, NULL, "-cl-unsafe-math-optimizations") &&
                         !clv_is_built_with(settings, NULL, "-cl-fast-relaxed-math");
    sweep->rules = &rules;
    sweep->operand_count =
        formula == CLV_GEOMETRIC_LENGTH || formula == CLV_GEOMETRIC_NORMALIZE ? 1 : 2;
    for (size_t k = 0; k < sweep->operand_count; k++) {
        sweep->operands[k] = what.type;
        sweep->samplers[k] = sampler_for(subject, k);
    }
    sweep->output_count = 1;
    sweep->outputs[0].scalar = sweep->outputs[0].lane = what.type;
    sweep->by_width = CLV_LANES_INTERACT;
    sweep->repeats_result = !is_cross && formula != CLV_GEOMETRIC_NORMALIZE;
    sweep->is_brief = what.ftz;
    sweep->bound_ulp = clv_geometric_bound(subject, CLV_MOST_COMPONENTS);
    if (what.type == CLV_DOUBLE && !has_wide_arithmetic())
        clv_case_skip(&sweep->base, CLV_SKIPPED_BY_HOST, "the host's long double is too narrow");
    clv_sweep_complete(sweep);
    clv_case_keep_widths(&sweep->base,
                         (is_cross ? 0 : CLV_WIDTH(1) | CLV_WIDTH(2)) | CLV_WIDTH(3) | CLV_WIDTH(4),
                         is_cross ? "cross takes only 3 or 4 lanes" : "it takes at most 4 lanes");
    if (!what.ftz)
        clv_add_used_variants(sweep);
}

/* Each function on each floating type, plain and then flushing, whether or not that exists. */
enum { TYPES = 3, PER_FORM = (CLV_COUNT_OF(rows) - 1) * TYPES };

static clv_geometric combination_at(uint32_t number)
{
    return (clv_geometric){ .function = 1 + number % PER_FORM / TYPES,
                            .type = CLV_HALF + number % TYPES,
                            .ftz = number / PER_FORM };
}

static const char *why_absent(clv_geometric what)
{
    if (what.type < CLV_HALF)
        return "the geometric functions take only half, float and double";
    if (rows[what.function].formula != what.function && what.type != CLV_FLOAT)
        return "the fast_ forms take only float";
    return what.ftz && what.type == CLV_HALF ? "-cl-denorms-are-zero does not apply to half" : NULL;
}

static size_t rows_before(uint32_t combination)
{
    size_t count = 0;

    for (uint32_t number = 0; number < combination; number++)
        count += !why_absent(combination_at(number));
    return count;
}

static clv_geometric geometric_at(size_t row)
{
    uint32_t number = 0;

    while (why_absent(combination_at(number)) || row--)
        number++;
    return combination_at(number);
}

static size_t count_cases(const struct clv_family *family)
{
    return rows_before(family == &clv_geometric_family ? 2 * PER_FORM : PER_FORM);
}

clv_status clv_find_geometric(const clv_geometric *geometric, struct clv_case_id *id)
{
    if (!geometric->function || geometric->function >= CLV_COUNT_OF(rows))
        return clv_fail(CLV_EINVAL,
                        "the geometric function is %u; set it to a clv_geometric_function, such as "
                        "CLV_GEOMETRIC_NORMALIZE",
                        geometric->function);
    if (!clv_type_info(geometric->type))
        return clv_fail(
            CLV_EINVAL,
            "the geometric function's type is %u; set it to a clv_type, such as CLV_FLOAT",
            geometric->type);
    if (geometric->ftz > 1)
        return clv_fail(CLV_EINVAL, "the geometric function's ftz is %u; set it to 0 or 1",
                        geometric->ftz);
    if (why_absent(*geometric))
        return clv_fail(CLV_EINVAL, "there is no such case of %s on %s: %s",
                        rows[geometric->function].name, clv_type_name(geometric->type),
                        why_absent(*geometric));
    id->family = &clv_geometric_family;
    id->row = rows_before(geometric->ftz * PER_FORM + (geometric->function - 1) * TYPES +
                          geometric->type - CLV_HALF);
    return CLV_OK;
}

static void name_case(const struct clv_family *family, size_t row, struct clv_text *name)
{
    clv_geometric what = geometric_at(row);

    (void)family;
    clv_text_add(name, "%s_%s%s", rows[what.function].name, clv_type_name(what.type),
                 what.ftz ? "_ftz" : "");
}

static void describe(const struct clv_family *family, size_t row, struct clv_case *subject)
{
    (void)family;
    describe_geometric((struct clv_geometric_case *)subject, geometric_at(row));
}

static void get_info(const struct clv_family *family, size_t row, struct clv_case_info *info)
{
    clv_geometric what = geometric_at(row);

    (void)family;
    clv_set_sweep_info(info, what.ftz ? 0 : what.type == CLV_HALF ? 2700 : 500);
    info->types = 1U << what.type;
    info->form = what.ftz ? "under -cl-denorms-are-zero" : NULL;
    info->rules_beyond_cts = 1U << CLV_RULE_SPECIAL_VALUE | 1U << CLV_RULE_SIGNED_ZERO;
    if (what.ftz || what.type == CLV_HALF)
        info->variants_beyond_cts = CLV_SWEEP_VARIANTS_BEYOND_CTS " plain";
}

#define GEOMETRIC_FAMILY                                                                           \
    {                                                                                              \
        .name = "geometric", .case_size = sizeof(struct clv_geometric_case), .count = count_cases, \
        .name_case = name_case, .describe = describe, .get_info = get_info                         \
    }

const struct clv_family clv_geometric_family = GEOMETRIC_FAMILY;
const struct clv_family clv_foldable_geometric_family = GEOMETRIC_FAMILY;
