/* The geometric functions' references and rules. A long double holds the square of every double,
 * and has eleven more bits, so the formulas are worked out as they stand. */
#include "families/geometric/geometric.h"

#include "numeric/ulp.h"

#include <float.h>
#include <math.h>

enum { BEYOND_DBL_EPSILON = 1 };

const char *const clv_geometric_remarks[] = {
    "an error is beyond the bound with DBL_EPSILON; the specification prints FLT_EPSILON there",
    NULL
};

/* In ULP of a double: more than the reference's own error. */
static const double margin = 0x1p-8;

/* One way to read a call's operands, and what follows from it for every lane. */
struct reading {
    const struct clv_geometric_case *subject;
    uint32_t width;
    long double x[CLV_MOST_COMPONENTS], y[CLV_MOST_COMPONENTS]; /* of distance, x is x - y */
    long double largest, sum; /* among the operands that are numbers; of products or squares */
    bool has_nan, has_infinity, is_undefined;
};

/* What one lane's result must be. */
struct target {
    enum { ANYTHING, SOME_NAN, EXACTLY, SOME_ZERO, WITHIN_ULPS, WITHIN_DISTANCE } kind;
    long double value, limit;
};

static long double least_normal(const struct clv_type_info *type)
{
    return clv_two_to(1 - clv_bias(type));
}

/* Bit 4k + lane of `flushed` takes that lane of operand k as zero if it is subnormal; the next bit
 * does so for differences. */
static void read_operands(struct reading *reading, const uint64_t *operands, uint32_t flushed)
{
    const struct clv_geometric_case *subject = reading->subject;

    for (uint32_t k = 0; k < subject->sweep.operand_count; k++) {
        for (uint32_t lane = 0; lane < reading->width; lane++) {
            uint64_t bits = operands[k * reading->width + lane];
            double value;

            if (flushed >> (CLV_MOST_COMPONENTS * k + lane) & 1 &&
                clv_is_subnormal(subject->type, bits))
                bits &= clv_top_bit(subject->type);
            value = clv_value_of(subject->type, bits);
            (k ? reading->y : reading->x)[lane] = value;
            reading->has_nan |= isnan(value);
            reading->has_infinity |= isinf(value) != 0;
            if (isfinite(value) && fabs(value) > reading->largest)
                reading->largest = fabs(value);
        }
    }
}

/* The fast_ forms square their lanes as they are. */
static bool is_beyond_fast_range(long double value)
{
    return value != 0 && !(fabsl(value) >= clv_two_to(-CLV_FAST_BINADES) &&
                           fabsl(value) <= clv_two_to(CLV_FAST_BINADES));
}

static struct reading read_call(const struct clv_geometric_case *subject, uint32_t width,
                                const uint64_t *operands, uint32_t flushed)
{
    struct reading reading = { .subject = subject, .width = width };
    clv_geometric_function formula = subject->row->formula;

    read_operands(&reading, operands, flushed);
    for (uint32_t lane = 0; lane < width; lane++) {
        long double *x = &reading.x[lane];

        if (formula == CLV_GEOMETRIC_DISTANCE) {
            *x -= reading.y[lane];
            if (flushed >> 2 * CLV_MOST_COMPONENTS && fabsl(*x) < least_normal(subject->type))
                *x = 0;
            reading.has_infinity |=
                reading.has_nan &&
                fabsl(*x) > clv_value_of(subject->type, clv_infinity(subject->type) - 1);
        }
        reading.is_undefined |= subject->is_fast && is_beyond_fast_range(*x);
        if (formula == CLV_GEOMETRIC_NORMALIZE && reading.has_infinity && !reading.has_nan)
            *x = isinf(*x) ? copysignl(1, *x) : 0 * *x;
        if (!reading.has_nan)
            reading.sum += *x * (formula == CLV_GEOMETRIC_DOT ? reading.y[lane] : *x);
    }
    reading.is_undefined |= (reading.has_nan || reading.has_infinity) &&
                            (subject->fp_mode.finite_only || subject->fp_mode.lacks_inf_nan);
    return reading;
}

/* dot and cross promise nothing about overflow or underflow on the way. */
static struct target product_target(const struct reading *reading, long double value)
{
    const struct clv_geometric_case *subject = reading->subject;
    const struct clv_type_info *type = subject->type;
    long double square = reading->largest * reading->largest;
    long double limit = clv_geometric_bound(subject, reading->width) * square *
                        clv_two_to(-(int)type->fraction_bits);

    if (reading->has_infinity)
        return (struct target){ .kind = ANYTHING };
    if (isnan(value))
        return (struct target){ .kind = SOME_NAN };
    if (4 * square > clv_value_of(type, clv_infinity(type) - 1) ||
        (square != 0 && limit < least_normal(type)))
        return (struct target){ .kind = ANYTHING };
    if (subject->fp_mode.may_flush && square != 0)
        limit += 2 * reading->width * least_normal(type) * fmaxl(reading->largest, 1);
    return (struct target){ WITHIN_DISTANCE, value, limit };
}

static struct target find_target(const struct reading *reading, uint32_t lane)
{
    const long double *x = reading->x, *y = reading->y;
    long double ulps = clv_geometric_bound(reading->subject, reading->width);
    uint32_t next = (lane + 1) % 3, last = (lane + 2) % 3;

    if (reading->is_undefined)
        return (struct target){ .kind = ANYTHING };
    switch (reading->subject->row->formula) {
    case CLV_GEOMETRIC_DOT:
        return product_target(reading, reading->has_nan ? NAN : reading->sum);
    case CLV_GEOMETRIC_CROSS:
        return lane == 3 ? (struct target){ .kind = SOME_ZERO }
                         : product_target(reading, x[next] * y[last] - x[last] * y[next]);
    case CLV_GEOMETRIC_NORMALIZE:
        if (reading->has_nan)
            return (struct target){ .kind = SOME_NAN };
        if (reading->sum == 0 && reading->subject->is_fast) /* its bound covers this too */
            return (struct target){ WITHIN_ULPS, x[lane], ulps };
        return reading->sum == 0
                   ? (struct target){ .kind = EXACTLY, .value = x[lane] }
                   : (struct target){ WITHIN_ULPS, x[lane] / sqrtl(reading->sum), ulps };
    default: /* beside an infinity, hypot would drop a NaN */
        if (reading->has_nan || isnan(reading->sum))
            return (struct target){ .kind = reading->has_infinity ? ANYTHING : SOME_NAN };
        return (struct target){ WITHIN_ULPS, sqrtl(reading->sum), ulps };
    }
}

static struct target target_of(const struct reading *reading, uint32_t lane)
{
    struct target target = find_target(reading, lane);

    if (target.kind >= WITHIN_ULPS && !reading->subject->has_bound)
        target.kind = ANYTHING;
    return target;
}

static struct clv_real real_of(long double value)
{
    enum { SHIFT = 1000 };
    int scale = fabsl(value) > 0x1p900 ? SHIFT : fabsl(value) < 0x1p-900 ? -SHIFT : 0;
    long double scaled = value * clv_two_to(-scale);

    /* A lane of normalize can be far below the least double, even so. */
    if (scale < 0 && fabsl(scaled) < 0x1p-900)
        scaled = copysignl(value != 0 ? 0x1p-900 : 0, value);
    if (!isfinite(value))
        return (struct clv_real){ .high = (double)value };
    return (struct clv_real){ (double)scaled, (double)(scaled - (double)scaled), scale };
}

/* The table for double prints FLT_EPSILON, probably by mistake. Only an error beyond that fails. */
static long double widened_limit(const struct clv_type_info *type, struct target target)
{
    return target.limit * (type->size == sizeof(double) ? FLT_EPSILON / DBL_EPSILON : 1 + 0x1p-30);
}

static double ulps_allowed(const struct clv_type_info *type, struct target target)
{
    return (double)target.limit + (type->size == sizeof(double) ? margin : 0x1p-20);
}

static bool is_within_ulps(const struct clv_geometric_case *subject, struct target target,
                           uint64_t got, struct clv_ruling *ruling)
{
    const struct clv_type_info *type = subject->type;
    struct clv_yardstick yardstick = clv_yardstick_for(type, real_of(target.value));
    double ulps = ulps_allowed(type, target);
    uint64_t largest_subnormal =
        (clv_least_normal(type) - 1) | (signbit(target.value) ? clv_top_bit(type) : 0);

    if (subject->fp_mode.may_flush && clv_is_float_zero(type, got) &&
        (fabsl(target.value) < least_normal(type) ||
         clv_ulp_error(&yardstick, largest_subnormal) <= ulps))
        return true;
    if (subject->fp_mode.finite_only &&
        clv_ulp_error(&yardstick, clv_infinity(type)) <= ulps) /* it may overflow */
        return true;
    ruling->has_error = true;
    ruling->error = clv_ulp_error(&yardstick, got);
    return ruling->error < ulps - margin || clv_is_within(&yardstick, got, ulps);
}

static clv_rule rule_on(const struct reading *reading, struct target target, uint64_t got,
                        struct clv_ruling *ruling)
{
    const struct clv_geometric_case *subject = reading->subject;
    const struct clv_type_info *type = subject->type;
    long double value;

    switch (target.kind) {
    case ANYTHING:
        return CLV_RULE_NONE;
    case SOME_NAN:
        return clv_is_nan(type, got) ? CLV_RULE_NONE : CLV_RULE_SPECIAL_VALUE;
    case SOME_ZERO:
        return clv_is_float_zero(type, got) ? CLV_RULE_NONE : CLV_RULE_VALUE;
    case EXACTLY:
        if (!clv_is_float_zero(type, got))
            return CLV_RULE_SPECIAL_VALUE;
        return subject->fp_mode.ignores_zero_sign || !got == !signbit(target.value)
                   ? CLV_RULE_NONE
                   : CLV_RULE_SIGNED_ZERO;
    case WITHIN_ULPS:
        if (is_within_ulps(subject, target, got, ruling))
            return CLV_RULE_NONE;
        return reading->has_infinity ? CLV_RULE_SPECIAL_VALUE : CLV_RULE_ULP;
    default:
        value = clv_value_of(type, got);
        if (!(value >= target.value - widened_limit(type, target) &&
              value <= target.value + widened_limit(type, target)))
            return CLV_RULE_ULP;
        if (fabsl(value - target.value) > target.limit * (1 + margin))
            ruling->remarks |= BEYOND_DBL_EPSILON;
        return CLV_RULE_NONE;
    }
}

/* A vector that is flushed to all zeros may come back as it was, or as zeros of either sign. */
static bool is_legal_if_flushed(const struct clv_geometric_case *subject, uint32_t width,
                                const uint64_t *operands, uint32_t lane, uint64_t got)
{
    uint32_t subnormals =
        subject->row->formula == CLV_GEOMETRIC_DISTANCE ? 1U << 2 * CLV_MOST_COMPONENTS : 0;

    for (uint32_t i = 0; i < subject->sweep.operand_count * width; i++)
        subnormals |= (uint32_t)clv_is_subnormal(subject->type, operands[i])
                      << (i / width * CLV_MOST_COMPONENTS + i % width);
    for (uint32_t flushed = subnormals; flushed; flushed = (flushed - 1) & subnormals) {
        const struct reading reading = read_call(subject, width, operands, flushed);
        struct target target = target_of(&reading, lane);

        if (target.kind == EXACTLY ? got == operands[lane] || clv_is_float_zero(subject->type, got)
                                   : !rule_on(&reading, target, got, &(struct clv_ruling){ 0 }))
            return true;
    }
    return false;
}

/* The value of the type that is nearest to an end of a range, and within it. */
static uint64_t end_of_range(const struct clv_type_info *type, long double middle, long double end)
{
    uint64_t bits = clv_round_real(type, real_of(end), CLV_RTE);

    if (end < middle ? clv_value_of(type, bits) >= end : clv_value_of(type, bits) <= end)
        return bits;
    return fabsl(clv_value_of(type, bits)) > fabsl(end) ? bits - 1 : bits + 1;
}

static void list_legal(const struct clv_type_info *type, struct target target,
                       struct clv_ruling *ruling)
{
    struct clv_yardstick yardstick = clv_yardstick_for(type, real_of(target.value));
    uint64_t nearest = clv_round_real(type, real_of(target.value), CLV_RTE);

    ruling->legal[ruling->legal_count++][0] =
        target.kind == SOME_NAN ? clv_quiet_nan(type) : nearest;
    if (target.kind == SOME_ZERO)
        ruling->legal[ruling->legal_count++][0] = clv_top_bit(type);
    if (target.kind < WITHIN_ULPS || isinf(target.value))
        return;
    ruling->has_range = true;
    for (int is_upper = 0; is_upper < 2; is_upper++)
        ruling->legal[ruling->legal_count++][0] =
            target.kind == WITHIN_ULPS
                ? clv_furthest_within(&yardstick, nearest, ulps_allowed(type, target), is_upper)
            : target.limit == 0
                ? clv_top_bit(type) * !is_upper
                : end_of_range(type, target.value,
                               target.value + (2 * is_upper - 1) * widened_limit(type, target));
}

/* Adds what a device gives that flushes wherever it may. */
static void list_flushed(const struct clv_geometric_case *subject, uint32_t width,
                         const uint64_t *operands, struct clv_ruling *ruling)
{
    const struct reading reading = read_call(subject, width, operands, UINT32_MAX);
    struct target target = target_of(&reading, ruling->lane);
    uint64_t bits = clv_round_real(subject->type, real_of(target.value), CLV_RTE);

    if (target.kind >= EXACTLY)
        clv_ruling_allow(
            ruling,
            clv_is_subnormal(subject->type, bits) ? bits & clv_top_bit(subject->type) : bits, 0);
}

void clv_geometric_judge(const struct clv_sweep *sweep, uint32_t width, const uint64_t *operands,
                         const uint64_t *got, struct clv_ruling *ruling)
{
    const struct clv_geometric_case *subject = (const struct clv_geometric_case *)sweep;
    const struct reading reading = read_call(subject, width, operands, 0);
    struct target target = target_of(&reading, ruling->lane);

    ruling->is_undefined = target.kind == ANYTHING;
    ruling->rule = rule_on(&reading, target, got[0], ruling);
    if (ruling->rule && subject->fp_mode.may_flush &&
        is_legal_if_flushed(subject, width, operands, ruling->lane, got[0])) {
        ruling->rule = CLV_RULE_NONE;
        ruling->has_error = false;
    }
    if (!ruling->rule)
        return;
    list_legal(subject->type, target, ruling);
    if (subject->fp_mode.may_flush)
        list_flushed(subject, width, operands, ruling);
}

void clv_screen_geometric_vector(const struct clv_geometric_case *subject,
                                 const struct clv_lanes *lanes, size_t first,
                                 struct clv_findings *findings)
{
    uint32_t width = lanes->width, size = subject->type->size;
    uint64_t operands[2 * CLV_MOST_COMPONENTS] = { 0 }, latest = 0;
    struct reading reading;
    struct clv_ruling ruling;

    for (size_t k = 0; k < subject->sweep.operand_count; k++)
        for (size_t lane = 0; lane < width; lane++)
            operands[k * width + lane] = clv_load(lanes->operands[k], size, first + lane);
    reading = read_call(subject, width, operands, 0);
    for (uint32_t lane = 0; lane < width; lane++) {
        uint64_t got = clv_load(lanes->outputs[0], size, first + lane);

        if (!lane || !subject->sweep.repeats_result || got != latest) {
            ruling.has_error = false;
            ruling.remarks = 0;
            ruling.rule = rule_on(&reading, target_of(&reading, lane), got, &ruling);
        }
        if (ruling.rule && subject->fp_mode.may_flush &&
            is_legal_if_flushed(subject, width, operands, lane, got)) {
            ruling.rule = CLV_RULE_NONE;
            ruling.has_error = false;
        }
        latest = got;
        findings->rules[first + lane] = (uint8_t)ruling.rule;
        findings->errors[first + lane] =
            ruling.has_error && ruling.error <= FLT_MAX ? (float)ruling.error : CLV_NO_ERROR;
        findings->remarks |= ruling.remarks;
    }
}
