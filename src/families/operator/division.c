/* Division by literals, which compilers turn into multiplications, and by zero. */
#include "families/operator/operator.h"

#include "base/random.h"
#include "engine/language.h"
#include "numeric/loops.h"

#include <inttypes.h>

enum { GROUP = 4, MOST_DIVISORS = 96, MOST_DIVIDENDS = 4096, SEEDED_DIVISORS = 4 };

/* Distinct, and never zero. Beside the small and the usual ones stand those whose multipliers need
 * an extra bit or a last addition, and the factors of 2^32 + 1 and 2^64 + 1. */
static size_t list_divisors(const struct clv_type_info *type, uint64_t key, uint64_t *divisors)
{
    static const int64_t usual[] = {
        3,  7,   10,  2,    1,   5,     6,    9,     11,    12,     13,      14,         19,
        21, 24,  25,  28,   31,  37,    60,   100,   64,    8,      -1,      -2,         -3,
        -5, -7,  -10, -64,  127, 129,   255,  257,   641,   1000,   -8,      95,         97,
        17, 365, 512, 3600, 999, -1000, 8191, 65535, 86400, 274177, 6700417, 1000000007,
    };
    uint64_t top = clv_top_bit(type), half = UINT64_C(1) << clv_bit_count(type) / 2;
    const uint64_t limits[] = { top - 1, top, top + 1, top / 2, top / 3, half + 1, 2 * top - 2 };
    size_t fixed = CLV_COUNT_OF(usual) + CLV_COUNT_OF(limits), count = 0;

    for (size_t i = 0; i < fixed + SEEDED_DIVISORS; i++) {
        uint64_t divisor = i < CLV_COUNT_OF(usual) ? (uint64_t)usual[i]
                           : i < fixed             ? limits[i - CLV_COUNT_OF(usual)]
                                       : clv_random(key, i) >> (64 - clv_bit_count(type) + i % 7);
        size_t at = 0;

        divisors[count] = divisor & clv_all_bits(type);
        while (divisors[at] != divisors[count])
            at++;
        count += at == count && divisors[count];
    }
    return count;
}

/* A wrong multiplier shows first beside the largest multiples. */
static uint64_t choose_dividend(const struct clv_type_info *type, uint64_t divisor, uint64_t key,
                                uint64_t number)
{
    uint64_t size = clv_max(
        divisor & clv_most_negative(type) ? (0 - divisor) & clv_all_bits(type) : divisor, 1);
    uint64_t random = clv_random(key, number), most = clv_largest_integer(type) / size;
    const uint64_t multiples[] = { most, clv_top_bit(type) / size, number / 32,
                                   random % clv_max(most, 1) };
    uint64_t dividend = multiples[number / 8 % 4] * size + number / 2 % 4 - 1;

    if (number / 2 % 4 == 3)
        dividend = number < 32 ? clv_largest_integer(type) - number / 8 : random >> random % 8;
    return type->is_signed && number % 2 ? ~dividend + (random >> 63) : dividend;
}

struct division {
    struct clv_integer_call call;
    const struct clv_type_info *type;
    uint32_t width;
    uint64_t divisors[MOST_DIVISORS];
    size_t divisor_count, dividends; /* the latter for each divisor, in one job */
    uint64_t first;                  /* the number of the job's first dividend */
};

/* At width 8 each lane has a divisor of its own. */
static uint64_t divisor_at(const struct division *division, size_t row, size_t lane)
{
    return division
        ->divisors[(row + (division->width == 8 ? lane % 8 : 0)) % division->divisor_count];
}

static size_t row_step(const struct division *division)
{
    return division->width == 8 ? 8 : 1;
}

/* False past the case's last job. */
static bool plan(struct division *division, const struct clv_job_request *request)
{
    static const uint32_t widths[] = { 1, 4, 8 };
    static const uint32_t by_level[] = {
        [CLV_SMOKE] = 32, [CLV_QUICK] = 4096, [CLV_STANDARD] = 1 << 15, [CLV_EXHAUSTIVE] = 1 << 18
    };
    const clv_options *options = &request->subject->settings->options;
    uint64_t total = options->level > CLV_SMOKE && division->type->size <= 2
                         ? clv_all_bits(division->type) + 1
                         : by_level[options->level];
    uint64_t number = request->number;

    division->divisor_count =
        list_divisors(division->type, request->subject->key, division->divisors);
    division->dividends = (size_t)clv_min(total, MOST_DIVIDENDS);
    /* The widths take turns within a cap, so it must not end the case in the first. */
    total = clv_max(clv_min(total, options->samples / MOST_DIVISORS / CLV_COUNT_OF(widths)), 32);
    division->dividends = (size_t)clv_floor_power_of_two(clv_min(division->dividends, total));
    for (size_t i = 0; i < CLV_COUNT_OF(widths); i++) {
        uint64_t jobs = options->widths & CLV_WIDTH(widths[i]) ? total / division->dividends : 0;

        division->width = widths[i];
        division->call.is_scalar = widths[i] == 1;
        division->first = number * division->dividends;
        if (number < jobs)
            return true;
        number -= jobs;
    }
    return false;
}

static void write_divisions(const struct division *division, struct clv_job_request *request)
{
    const char *suffix = clv_width_suffix(division->width);
    struct clv_text *body = &request->body;

    request->variant = "literal";
    clv_text_add(&request->parameters, "__global const %s%s *x, __global %s%s *r",
                 division->type->name, suffix,
                 clv_type_name(clv_integer_result_type(&division->call)), suffix);
    clv_text_put(body, "    size_t i = get_global_id(0), n = get_global_size(0);\n");
    for (size_t row = 0; row < division->divisor_count; row += row_step(division)) {
        size_t at = row / row_step(division);

        clv_text_add(body, "    r[%zu * n + i] = x[%zu * n + i] %s ", at, at,
                     clv_row_of(&division->call)->call);
        if (row_step(division) > 1)
            clv_text_add(body, "(%s%s)(", division->type->name, suffix);
        for (size_t lane = 0; lane < row_step(division); lane++) {
            clv_text_put(body, lane ? ", " : "");
            clv_write_integer_literal(body, division->type, divisor_at(division, row, lane));
        }
        clv_text_put(body, row_step(division) > 1 ? ");\n" : ";\n");
    }
}

static void fill_dividends(const struct division *division, const struct clv_job_request *request,
                           void *dividends, size_t count)
{
    const struct clv_type_info *type = division->type;
    bool takes_all = type->size <= 2 && request->subject->settings->options.level > CLV_SMOKE;

    for (size_t i = 0; i < count; i++) {
        uint64_t divisor = divisor_at(division, i / division->dividends * row_step(division), i);
        uint64_t number = division->first + i % division->dividends;
        uint64_t x =
            (takes_all ? ~number : choose_dividend(type, divisor, request->subject->key, number)) &
            clv_all_bits(type);
        bool overflows = divisor == clv_all_bits(type) && x == clv_most_negative(type);

        clv_store(dividends, type->size, i, overflows ? 0 : x);
    }
}

static void check_quotients(const struct division *division, const struct clv_job *job, size_t row,
                            struct clv_job_check *check)
{
    const struct clv_type_info *type = division->type;
    uint32_t size = clv_type_size(clv_integer_result_type(&division->call));
    uint64_t divisors[MOST_DIVIDENDS], results[MOST_DIVIDENDS];
    const unsigned char *dividends =
        (const unsigned char *)clv_job_contents(job, 0) + row * division->dividends * type->size;

    for (size_t i = 0; i < division->dividends; i++)
        clv_store(divisors, type->size, i, divisor_at(division, row * row_step(division), i));
    clv_compute_integers(clv_fastest_loops(), &division->call,
                         (const void *[]){ dividends, divisors, NULL }, results,
                         division->dividends);
    for (size_t i = 0; i < division->dividends; i++)
        clv_expect_from(check,
                        (struct clv_expected_element){ .argument = 1,
                                                       .element = row * division->dividends + i,
                                                       .bits = clv_load(results, size, i),
                                                       .width = division->width,
                                                       .lane = (uint32_t)(i % division->width) },
                        "x %s (%s)0x%" PRIx64 " where x is 0x%" PRIx64,
                        clv_row_of(&division->call)->call, type->name,
                        clv_load(divisors, type->size, i), clv_load(dividends, type->size, i));
}

clv_status clv_divide_by_literals(struct clv_integer_call call, struct clv_job_request *request,
                                  struct clv_job *job, struct clv_job_check *check)
{
    struct division division = { .call = call, .type = clv_type_info(call.type) };
    size_t rows;

    if (!plan(&division, request))
        return CLV_OK;
    rows = (size_t)clv_divide_up(division.divisor_count, row_step(&division));
    for (size_t row = 0; check && row < rows; row++)
        check_quotients(&division, job, row, check);
    if (check)
        return CLV_OK;
    write_divisions(&division, request);
    clv_job_begin(job, NULL, clv_linear_range(division.dividends / division.width, GROUP));
    clv_job_add_buffer(job, CLV_IN, call.type, rows * division.dividends);
    clv_job_add_buffer(job, CLV_OUT, clv_integer_result_type(&division.call),
                       rows * division.dividends);
    CLV_TRY(clv_job_status(job));
    fill_dividends(&division, request, clv_job_contents(job, 0), rows * division.dividends);
    return CLV_OK;
}

/* Each width has a vector for each work-item, 16 elements apart. Work-item i has no quotient in
 * lane i % width: the first half divide by zero, and the rest the least value by -1. A literal
 * divisor has its zero in the last lane. */

enum { ZERO_ITEMS = 2 * CLV_MAX_LANES, ZERO_REGION = ZERO_ITEMS * CLV_MAX_LANES };

static void choose_operands(const struct clv_type_info *type, bool is_literal, size_t element,
                            uint64_t *operands)
{
    uint32_t width = clv_width_at(element / ZERO_REGION), lane = element % CLV_MAX_LANES;
    size_t item = element % ZERO_REGION / CLV_MAX_LANES;
    bool overflows = !is_literal && type->is_signed && item >= ZERO_ITEMS / 2;

    operands[0] = 40 + (7 * item + 3 * (size_t)lane) % 80;
    operands[1] = lane + 1;
    if (lane != (is_literal ? width - 1 : item % width))
        return;
    operands[0] = overflows ? clv_top_bit(type) : operands[0];
    operands[1] = overflows ? clv_all_bits(type) : 0;
}

static void write_zero_division(const struct clv_type_info *type, bool is_literal, size_t place,
                                struct clv_text *body)
{
    uint32_t width = clv_width_at(place);
    const char *suffix = clv_width_suffix(width);

    clv_text_add(body,
                 "    at = %zu + 16 * get_global_id(0);\n"
                 "    *(__global %s%s *)(r + at) = *(__global const %s%s *)(x + at) / ",
                 place * ZERO_REGION, type->name, suffix, type->name, suffix);
    clv_text_add(body, is_literal ? "(%s%s)(" : "*(__global const %s%s *)(y + at", type->name,
                 suffix);
    for (uint32_t lane = 1; is_literal && lane < width; lane++)
        clv_text_add(body, "%u, ", lane);
    clv_text_put(body, is_literal ? "0);\n" : ");\n");
    if (width == 1) /* the work-item must go on */
        clv_text_put(body, "    r[at + 1] = x[at + 1] / y[at + 1];\n");
}

static void check_other_lanes(const struct clv_type_info *type, bool is_literal, size_t place,
                              struct clv_job_check *check)
{
    uint32_t width = clv_width_at(place);

    for (size_t i = place * ZERO_REGION; i < (place + 1) * ZERO_REGION; i++) {
        uint64_t operands[2];

        choose_operands(type, is_literal, i, operands);
        if (i % CLV_MAX_LANES < clv_max(width, 2) && operands[1] == i % CLV_MAX_LANES + 1)
            clv_expect_from(
                check,
                (struct clv_expected_element){ .argument = 2,
                                               .element = i,
                                               .bits = operands[0] / operands[1],
                                               .rule = CLV_RULE_ZERO_DIVISOR,
                                               .width = width,
                                               .lane = (uint32_t)(i % CLV_MAX_LANES % width) },
                "%" PRIu64 " / %" PRIu64 " beside a lane that has no quotient", operands[0],
                operands[1]);
    }
}

clv_status clv_divide_by_zero(struct clv_integer_call call, struct clv_job_request *request,
                              struct clv_job *job, struct clv_job_check *check)
{
    const struct clv_type_info *type = clv_type_info(call.type);
    const size_t count = CLV_WIDTH_COUNT * (size_t)ZERO_REGION;
    bool is_literal = request->number == 1;
    uint32_t widths = request->subject->settings->options.widths;

    /* A scalar has no other lanes for a literal zero to spoil. */
    widths &= is_literal ? ~CLV_WIDTH(1) : CLV_ALL_WIDTHS;
    if (request->number > 1 || !widths)
        return CLV_OK;
    if (!check)
        clv_text_put(&request->body, "    size_t at;\n");
    for (size_t place = 0; place < CLV_WIDTH_COUNT; place++) {
        if (widths & CLV_WIDTH(clv_width_at(place)) && check)
            check_other_lanes(type, is_literal, place, check);
        else if (widths & CLV_WIDTH(clv_width_at(place)))
            write_zero_division(type, is_literal, place, &request->body);
    }
    if (check)
        return CLV_OK;
    request->variant = is_literal ? "literal" : "plain";
    clv_text_add(&request->parameters, "__global const %s *x, __global const %s *y, __global %s *r",
                 type->name, type->name, type->name);
    clv_job_begin(job, NULL, clv_linear_range(ZERO_ITEMS, 1));
    for (size_t k = 0; k < 3; k++)
        clv_job_add_buffer(job, k < 2 ? CLV_IN : CLV_OUT, call.type, count);
    CLV_TRY(clv_job_status(job));
    for (size_t i = 0; i < count; i++) {
        uint64_t operands[2];

        choose_operands(type, is_literal, i, operands);
        clv_store(clv_job_contents(job, 0), type->size, i, operands[0]);
        clv_store(clv_job_contents(job, 1), type->size, i, operands[1]);
    }
    return CLV_OK;
}
