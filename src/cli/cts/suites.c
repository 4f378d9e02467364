/* The suite's programs, their tests, and the cases that stand in for each test. */
#include "cli/cts/cts.h"

#include "base/parse.h"

#include <math.h>
#include <string.h>

/* Gives how many cases the pattern has, and adds them unless `cases` is NULL. */
CLV_PRINTF(3, 4)
static size_t add_cases(const struct cts_args *args, json_t *cases, const char *format, ...)
{
    va_list arguments;
    char pattern[256];
    size_t count = 0;

    va_start(arguments, format);
    vsnprintf(pattern, sizeof pattern, format, arguments);
    va_end(arguments);
    for (size_t i = 0; i < clv_case_list_count(args->catalogue); i++) {
        const char *name = clv_case_list_name(args->catalogue, i);

        if (!clv_glob(pattern, name))
            continue;
        if (cases)
            clv_push(cases, clv_json_text(name));
        count++;
    }
    return count;
}

static const char *const conversion_tests[] = { "conversions", NULL };

/* The suite numbers them by destination, source, saturation and rounding, in these orders. */
static void add_numbered_conversions(json_t *cases, const struct cts_args *args)
{
    static const struct {
        const char *name;
        size_t saturations;
    } types[] = { { "uchar", 2 },  { "char", 2 },  { "ushort", 2 }, { "short", 2 },
                  { "uint", 2 },   { "int", 2 },   { "half", 1 },   { "float", 1 },
                  { "double", 1 }, { "ulong", 2 }, { "long", 2 } };
    static const char *const roundings[] = { "", "_rte", "_rtp", "_rtn", "_rtz" };
    uint64_t number = 0;

    for (size_t to = 0; to < CLV_COUNT_OF(types); to++)
        for (size_t from = 0; from < CLV_COUNT_OF(types); from++)
            for (size_t form = 0; form < types[to].saturations * CLV_COUNT_OF(roundings);
                 form++, number++)
                if (number >= args->start && number - args->start < args->count)
                    clv_push(cases, json_sprintf("conversion.%s%s%s_%s", types[to].name,
                                                 form < CLV_COUNT_OF(roundings) ? "" : "_sat",
                                                 roundings[form % CLV_COUNT_OF(roundings)],
                                                 types[from].name));
}

static bool choose_conversions(struct cts_work *work, const struct cts_args *args, size_t test)
{
    for (size_t i = 0; i < json_array_size(args->names); i++) {
        const char *name = clv_string_of(json_array_get(args->names, i));

        if (strcmp(name, conversion_tests[test]) != 0 &&
            !add_cases(args, work->plain, "conversion.%s", name))
            return refuse_test_name(name);
    }
    if (!json_array_size(work->plain))
        add_numbered_conversions(work->plain, args);
    return json_array_size(work->plain) ||
           complain("no conversion has a number in that range; they go from 0 to %zu",
                    add_cases(args, NULL, "conversion.*") - 1);
}

/* After the first, in the order of the suite's numbers, from 0. */
/* clang-format off */
static const char *const math_tests[] = {
    "math_edge_cases",
    "acos", "acosh", "acospi", "asin", "asinh", "asinpi", "atan", "atanh", "atanpi", "atan2",
    "atan2pi", "cbrt", "ceil", "copysign", "cos", "cosh", "cospi", "erfc", "erf", "exp", "exp2",
    "exp10", "expm1", "fabs", "fdim", "floor", "fma", "fmax", "fmin", "fmod", "fract", "frexp",
    "hypot", "ilogb", "isequal", "isfinite", "isgreater", "isgreaterequal", "isinf", "isless",
    "islessequal", "islessgreater", "isnan", "isnormal", "isnotequal", "isordered", "isunordered",
    "ldexp", "lgamma", "lgamma_r", "log", "log2", "log10", "log1p", "logb", "mad", "maxmag",
    "minmag", "modf", "nan", "nextafter", "pow", "pown", "powr", "remainder", "remquo", "rint",
    "rootn", "round", "rsqrt", "signbit", "sin", "sincos", "sinh", "sinpi", "sqrt", "sqrt_cr",
    "tan", "tanh", "tanpi", "tgamma", "trunc", "half_cos", "half_divide", "half_exp", "half_exp2",
    "half_exp10", "half_log", "half_log2", "half_log10", "half_powr", "half_recip", "half_rsqrt",
    "half_sin", "half_sqrt", "half_tan", "add", "subtract", "negation", "reciprocal", "divide",
    "divide_cr", "multiply", "assignment", "not", NULL
};
/* clang-format on */

static const char also_relaxed[] = " acos asin atan cos cospi divide exp exp2 exp10 log log2 "
                                   "log10 mad pow reciprocal sin sincos sinpi tan ";

/* They are the functions in which the suite checks the sign of a zero. */
static bool has_edge_cases(const char *function)
{
    clv_options options = CLV_OPTIONS_INIT;
    char name[64];

    options.waivers = (const char *[]){ "beyond-cts" };
    options.waiver_count = 1;
    snprintf(name, sizeof name, "math.%s_float", function);
    return !clv_options_is_waived(&options, name, "signed-zero");
}

static size_t add_function(const struct cts_args *args, json_t *cases, const char *function,
                           const char *type)
{
    size_t count = 0;

    if (function == math_tests[0]) {
        for (const char *const *test = math_tests + 1; *test; test++)
            count += has_edge_cases(*test) ? add_function(args, cases, *test, type) : 0;
        return count;
    }
    if (!strcmp(function, "assignment"))
        return add_cases(args, cases, "conversion.%s_%s", type, type);
    count = add_cases(args, cases, "math.%s_%s", function, type);
    return count ? count : add_cases(args, cases, "relational.%s_%s", function, type);
}

/* As in the suite, COUNT is how many follow the one at START. */
static bool choose_math(struct cts_work *work, const struct cts_args *args, size_t test)
{
    static const struct {
        char toggle;
        const char *name;
    } types[] = { { 'f', "float" }, { 'd', "double" }, { 'g', "half" } };
    const char *function = math_tests[test];
    const size_t last_number = CLV_COUNT_OF(math_tests) - 3;
    size_t known = 0;

    if (args->start > last_number)
        return complain("no function has a number in that range; they go from 0 to %zu",
                        last_number);
    if (test && (test - 1 < args->start || test - 1 - args->start > args->count))
        return true;
    for (size_t i = 0; i < CLV_COUNT_OF(types); i++)
        known += add_function(args, is_toggled(args, types[i].toggle) ? NULL : work->plain,
                              function, types[i].name);
    if (clv_has_word(also_relaxed, function) && !is_toggled(args, 'r'))
        add_function(args, work->relaxed, function, "float");
    work->level = test ? NULL : "--level=smoke";
    work->ignores_zero_signs = test && has_edge_cases(function);
    work->is_unsupported = !known || (!test && is_toggled(args, 'l'));
    return true;
}

static const char *const atomic_tests[] = {
    "atomic_add", "atomic_sub",       "atomic_xchg",          "atomic_min", "atomic_max",
    "atomic_inc", "atomic_dec",       "atomic_cmpxchg",       "atomic_and", "atomic_or",
    "atomic_xor", "atomic_add_index", "atomic_add_index_bin", NULL
};

static bool choose_atomics(struct cts_work *work, const struct cts_args *args, size_t test)
{
    const char *operation = atomic_tests[test] + strlen("atomic_");

    if (!add_cases(args, work->plain, "atomic.%s", operation))
        add_cases(args, work->plain, "atomic.atom*_%s_*", operation);
    return true;
}

/* clang-format off */
#define TYPED(quick, type) quick type "_math", quick type "_logic", quick type "_shift", quick type "_compare"
#define BOTH_LENGTHS(type) TYPED("", type), TYPED("quick_", type)

static const char *const integer_tests[] = {
    "integer_abs", "integer_abs_diff", "integer_add_sat", "integer_sub_sat", "integer_clz",
    "integer_ctz", "integer_hadd", "integer_rhadd", "integer_min", "integer_max", "integer_mul_hi",
    "integer_rotate", "integer_clamp", "integer_mad_sat", "integer_mad_hi", "integer_mad24",
    "integer_mul24", "integer_upsample", "integer_dot_product", "popcount",
    "extended_bit_ops_extract", "extended_bit_ops_insert", "extended_bit_ops_reverse",
    "integer_addAssign", "integer_subtractAssign", "integer_multiplyAssign", "integer_divideAssign",
    "integer_moduloAssign", "integer_andAssign", "integer_orAssign", "integer_exclusiveOrAssign",
    "unary_ops_increment", "unary_ops_decrement", "unary_ops_full", "vector_scalar",
    BOTH_LENGTHS("long"), BOTH_LENGTHS("ulong"), BOTH_LENGTHS("int"), BOTH_LENGTHS("uint"),
    BOTH_LENGTHS("short"), BOTH_LENGTHS("ushort"), BOTH_LENGTHS("char"), BOTH_LENGTHS("uchar"), NULL
};

#define MATH "operator.add operator.subtract operator.multiply operator.divide operator.remainder"

enum { TYPED_ROWS = 4 }; /* for tests that are named after a type */

/* The first row that matches a test has its cases, less their types. Without one, it is the built-in
 * that it is named after. */
static const struct {
    const char *test, *stems;
} integer_cases[] = {
    { "*_math", MATH },
    { "*_logic", "operator.and operator.or operator.xor operator.complement operator.logical_*" },
    { "*_shift", "operator.shift_left operator.shift_right" },
    { "*_compare", "operator.ternary relational.less relational.less_equal relational.greater "
                   "relational.greater_equal relational.equal relational.not_equal" },
    { "popcount", "integer.popcount" },
    { "*_dot_product", "integer.dot_*" },
    { "*_extract", "integer.bitfield_extract_*" },
    { "*_insert", "integer.bitfield_insert" },
    { "*_reverse", "integer.bit_reverse" },
    { "*_addAssign", "operator.add_assign" },
    { "*_subtractAssign", "operator.subtract_assign" },
    { "*_multiplyAssign", "operator.multiply_assign" },
    { "*_divideAssign", "operator.divide_assign" },
    { "*_moduloAssign", "operator.remainder_assign" },
    { "*_andAssign", "operator.and_assign" },
    { "*_orAssign", "operator.or_assign" },
    { "*_exclusiveOrAssign", "operator.xor_assign" },
    { "*_increment", "operator.p*_increment" },
    { "*_decrement", "operator.p*_decrement" },
    { "*_full", "operator.p*crement" },
    { "vector_scalar", MATH " operator.and operator.or operator.xor" },
};
/* clang-format on */

static bool choose_integers(struct cts_work *work, const struct cts_args *args, size_t test)
{
    static const char quick[] = "quick_";
    const char *name = integer_tests[test];
    bool is_quick = !strncmp(name, quick, strlen(quick));
    size_t row = 0;

    name += is_quick ? strlen(quick) : 0;
    while (row < CLV_COUNT_OF(integer_cases) && !clv_glob(integer_cases[row].test, name))
        row++;
    for (uint32_t type = CLV_CHAR; type <= CLV_ULONG; type++) {
        const char *own = clv_type_name(type);

        if (row == CLV_COUNT_OF(integer_cases))
            add_cases(args, work->plain, "integer.%s_%s", strchr(name, '_') + 1, own);
        else if (row >= TYPED_ROWS ||
                 (!strncmp(name, own, strlen(own)) && name[strlen(own)] == '_'))
            for (const char *stem = integer_cases[row].stems; *stem;) {
                int length = (int)strcspn(stem, " ");

                add_cases(args, work->plain, "%.*s_%s", length, stem, own);
                stem += length + (stem[length] == ' ');
            }
    }
    work->level = is_quick || !strcmp(name, "vector_scalar") ? "--level=quick" : NULL;
    return true;
}

static const char *const geometric_tests[] = {
    "geom_cross",  "geom_dot",         "geom_distance",  "geom_fast_distance",
    "geom_length", "geom_fast_length", "geom_normalize", "geom_fast_normalize",
    NULL
};

static bool choose_geometrics(struct cts_work *work, const struct cts_args *args, size_t test)
{
    const char *function = geometric_tests[test] + strlen("geom_");

    add_cases(args, work->plain, "geometric.%s_float", function);
    add_cases(args, work->plain, "geometric.%s_double", function);
    return true;
}

static const struct cts_suite suites[] = {
    { "conversions", "adlz", conversion_tests, .takes_numbers = true, .names_cases = true,
      .wimpy_inputs = UINT64_C(1) << 25, .wimpy_factor = 128, .choose = choose_conversions },
    { "bruteforce", "bdefglrsvz", math_tests, .takes_numbers = true, .is_exhaustive = true,
      .wimpy_inputs = UINT64_C(1) << 29, .wimpy_factor = 32, .choose = choose_math },
    { "atomics", "", atomic_tests, .wimpy_factor = 1, .choose = choose_atomics },
    { "integer_ops", "", integer_tests, .wimpy_factor = 1, .choose = choose_integers },
    { "geometrics", "", geometric_tests, .wimpy_factor = 1, .choose = choose_geometrics },
};

const struct cts_suite *find_cts_suite(const char *name)
{
    if (!strncmp(name, CTS_PROGRAM_PREFIX, strlen(CTS_PROGRAM_PREFIX)))
        name += strlen(CTS_PROGRAM_PREFIX);
    for (size_t i = 0; i < CLV_COUNT_OF(suites); i++)
        if (!strcmp(name, suites[i].name))
            return &suites[i];
    return NULL;
}
