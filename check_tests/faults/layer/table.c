/* Every fault. The layer, the tests and the benchmark all read this table. */
#include "fault.h"

#define LIMIT "wrong at a limit"
#define NAN_OR_INF "NaN or infinity mishandled"
#define ROUNDING "rounding suffix ignored"
#define TWICE "double rounding"
#define ZERO "sign of zero lost"
#define SUBNORMAL "subnormal mishandled"
#define SIGNEDNESS "signed for unsigned"
#define TRUTH "-1 for 1"
#define LANE_SIZE "lane of the wrong size"
#define CONSTANT "another type's constant"
#define UNWRITTEN "output never written"
#define PAST_THE_END "past a 3-vector's end"
#define INACCURATE "beyond the bound"
#define SPECIAL "prescribed result inexact"
#define SECOND "second output wrong"
#define ADDRESS "wrong address"
#define WRONG_BITS "wrong bits"
#define RETURNED "wrong value returned"
#define LOST "update lost"
#define SPURIOUS "spurious failure"
#define WRITE_BACK "`expected` not written back"
#define REORDERED "accesses reordered"
#define NO_BUILD "fails to build or link"
#define CRASH "crash"
#define HANG "hang"
#define API_ERROR "API error"
#define HELPER "helper kernel"
#define CARRY "carry lost"
#define WRONG_LANE "wrong lane"
#define RESULT_TYPE "result of the wrong type"
#define EVALUATED "argument evaluated wrongly"
#define MISCOMPILED "construct miscompiled"
#define MODE "floating-point mode left changed"

#define INPUT "one input"
#define RARE "rare inputs"
#define LANES "other lanes"
#define SCALAR "scalar only"
#define WIDTHS "some widths"
#define TYPE "one type"
#define LITERAL "literal argument"
#define OPTION "build option"
#define ITEMS "some work-items"
#define SPACE "one address space"
#define SOMETIMES "now and then"
#define ORDER "one memory order"
#define RACE "a race"
#define USED "result used"
#define CONSTRUCT "one construct"

/* Beside each conversion stand the same built-in on another type, and another built-in. */
#define CONVERSION(dest, src)                                                                      \
    .fails = "conversion." dest "_" src, .builtin = "convert_" dest, .type = src,                  \
    .neighbours = "conversion." dest "_uchar conversion.ushort_rtz_" src

/* A launch is struck by its program, so each case needs its own. */
#define LAUNCHES_OF(dest, src)                                                                     \
    .fails = "conversion." dest "_" src, .builtin = "convert_" dest, .type = src,                  \
    .neighbours = "conversion.ushort_rtz_" src, .options = "--batch-size 1 --threads 1"

#define RELATIONAL(function, operand, other)                                                       \
    .fails = "relational." function "_" operand, .builtin = function, .type = operand,             \
    .neighbours = "relational." function "_" other " relational.less_" operand

#define MATH(function, operand, other)                                                             \
    .fails = "math." function "_" operand, .builtin = function, .type = operand,                   \
    .neighbours = "math." function "_" other " math.floor_" operand

/* A built-in's name is matched without its digits. */
#define INTEGER(function, operand, other)                                                          \
    .fails = "integer." function "_" operand, .builtin = function, .type = operand,                \
    .neighbours = "integer." function "_" other

#define GEOMETRIC(function, operand, other)                                                        \
    .fails = "geometric." function "_" operand, .builtin = function, .type = operand,              \
    .neighbours = "geometric." other

/* The text of an operator, or of another construct, is replaced wherever it stands. */
#define TEXT(name, old, new)                                                                       \
    .fails = name, .from = old, .to = new, .neighbours = "operator.xor_uint"

/* Each kernel depends on the widths. The neighbour lacks the text. */
#define RANDOM(kernel, old, new, neighbour)                                                        \
    .fails = "random." kernel, .from = old, .to = new, .neighbours = "random." neighbour,          \
    .rules = "miscompiled",                                                                        \
    .options = "--widths 1,2,3,4,8,16 --label " kernel /* a run of its own */

/* A macro stands in for the function. What it gets wrong shows only from the level quick up. */
#define SURROUNDED(name, function, parameters, neighbour)                                          \
    .fails = name, .from = function, .call = parameters, .neighbours = neighbour, .level = "quick"
#define ONLY_B_IS_LITERAL "__builtin_constant_p(b) && !__builtin_constant_p(a)"

#define FLOAT_STEPS(count) "r = as_float(as_int((float)r) + " #count ")"
#define DOUBLE_STEPS(count) "r = as_double(as_long((double)r) + " #count ")"

/* Both spellings are one instruction to a driver, so both are struck. */
#define ATOMIC(spelling, operation, space, operand, other)                                         \
    .fails = "atomic." spelling "_" operation "_" space "_" operand,                               \
    .builtin = "atom*_" operation, .type = "__" space " " operand,                                 \
    .neighbours = "atomic." spelling "_" operation "_" other

/* `call` is one width of a load or a store of half. */
#define STORAGE(name, call, space, neighbour)                                                      \
    .fails = "storage." name, .builtin = call, .type = "__" space " half",                         \
    .neighbours = "storage." neighbour

/* `parameters` are those of the macro that stands in for the function. PoCL 3.1 lacks some
 * overloads. */
#define C11(name, function, parameters)                                                            \
    .fails = "c11." name, .from = "atomic_" function "_explicit", .call = parameters,              \
    .neighbours = "c11.fetch_or_global_uint", .options = "--waive build"

#define LITMUS(name, neighbour)                                                                    \
    .fails = "litmus." name, .neighbours = "litmus." neighbour, .rules = "forbidden-outcome"

#define RELAXED(function)                                                                          \
    .fails = "math." function "_relaxed_float", .builtin = function, .type = "float",              \
    .neighbours = "math.floor_relaxed_float", .build_option = "-cl-fast-relaxed-math",             \
    .then = "r = 42", .rules = "ulp"

/* Sampled inputs, scrambled, so that a trigger favours no kind of value. */
#define ONE_FLOAT_IN(bits) "as_uint(x) * 0x9e3779b1u >> (32 - " #bits ") == 5"

/* clang-format off */
const struct fault faults[] = {
    { "int-max-is-a-float", LIMIT, TYPE, CONVERSION("int_sat", "float"),
      .when = "r == INT_MAX", .then = "r = 0x7fffff80" },
    { "two-to-31-wraps", LIMIT, INPUT, CONVERSION("int_sat_rte", "float"),
      .when = "x == 0x1p31f", .then = "r = INT_MIN" },
    { "two-to-64-wraps", LIMIT, INPUT, CONVERSION("ulong_sat", "double"),
      .when = "x == 0x1p64", .then = "r = 0" },
    { "long-min-missed", LIMIT, INPUT, CONVERSION("long_rtz", "double"),
      .when = "x == -0x1p63", .then = "r += 1" },
    { "uchar-clamp-off-by-one", LIMIT, INPUT, CONVERSION("uchar_sat", "int"),
      .when = "x == 256", .then = "r = 0" },
    { "limit-before-rounding", LIMIT, RARE, CONVERSION("uchar_sat_rtp", "float"),
      .when = "x > 255 && x < 256", .then = "r = 0" },
    { "narrowing-clamps", LIMIT, TYPE, CONVERSION("char_rte", "int"),
      .then = "r = clamp(x, -128, 127)", .rules = "signed-wrap" },
    { "small-negative-wraps", LIMIT, RARE, CONVERSION("uchar_rtp", "float"),
      .when = "x < 0 && x > -1", .then = "r = 255", .rules = "out-of-range" },
    { "rtz-overflows", LIMIT, TYPE, CONVERSION("float_rtz", "double"),
      .when = "x > FLT_MAX", .then = "r = INFINITY" },

    { "nan-is-int-min", NAN_OR_INF, TYPE, CONVERSION("int_sat_rtz", "float"),
      .when = "x != x", .then = "r = INT_MIN", .rules = "sat-nan" },
    { "signalling-nan-saturates", NAN_OR_INF, RARE, CONVERSION("uint_sat", "float"),
      .when = "x != x && !(as_uint(x) & 0x400000)", .then = "r = UINT_MAX", .rules = "sat-nan" },
    { "short-nan-is-infinity", NAN_OR_INF, RARE, CONVERSION("float_rte", "double"),
      .when = "x != x && !(as_ulong(x) << 12 >> 41)", .then = "r = INFINITY" },
    { "infinity-is-finite", NAN_OR_INF, INPUT, CONVERSION("float_rtn", "double"),
      .when = "x == INFINITY", .then = "r = FLT_MAX" },
    { "scalar-minus-infinity", NAN_OR_INF, INPUT, CONVERSION("int_sat_rtn", "float"),
      .when = "width == 1 && x == -INFINITY", .then = "r = 0", .widths = "1" },
    { "nan-spreads", NAN_OR_INF, LANES, CONVERSION("uint_sat_rtz", "float"),
      .then = "for (int k = 0; k < width; k++) r = xs[k] != xs[k] ? 0 : r", .widths = "2 3 4 8 16" },

    { "rtp-truncates", ROUNDING, TYPE, CONVERSION("uint_rtp", "float"),
      .before = "x = trunc(x)" },
    { "ties-go-away", ROUNDING, RARE, CONVERSION("int_rte", "float"),
      .before = "x = round(x)" },
    { "vector-rtn-is-rte", ROUNDING, WIDTHS, CONVERSION("float_rtn", "int"),
      .when = "width > 1", .then = "r = x", .widths = "2 3 4 8 16" },
    { "scalar-rtz-is-rte", ROUNDING, SCALAR, CONVERSION("double_rtz", "ulong"),
      .when = "width == 1", .then = "r = x", .widths = "1" },
    { "fast-path-truncates", ROUNDING, LANES, CONVERSION("uint_sat_rte", "float"),
      .then = "bool fast = width == 16; for (int k = 0; k < width; k++) "
              "fast = fast && xs[k] >= 0 && xs[k] < 0x1p23f; if (fast) r = x",
      .level = "quick", .widths = "16", .options = "--widths 8,16" },
    { "mad-enable-truncates", ROUNDING, OPTION, CONVERSION("uint_sat_rtp", "float"),
      .build_option = "-cl-mad-enable", .before = "x = trunc(x)",
      .options = "--build-options=-cl-mad-enable" },
    { "literal-truncates", ROUNDING, LITERAL, .fails = "folding.conversion_int_sat_rte_float",
      .neighbours = "conversion.int_sat_rte_float", .builtin = "convert_int_sat_rte",
      .type = "float", .needs_literals = true, .before = "x = trunc(x)", .options = "--widths 4" },

    { "long-through-double", TWICE, RARE, CONVERSION("float_rte", "long"),
      .then = "volatile double wide = x; r = wide" },
    { "double-through-float", TWICE, TYPE, CONVERSION("int_rte", "double"),
      .when = "fabs(x) < 0x1p23", .before = "x = (float)x" },
    { "adds-a-half", TWICE, INPUT, CONVERSION("uint_rte", "float"),
      .when = "x == 0x1.fffffep-2f", .then = "r = 1" },
    { "sticky-bit-lost", TWICE, RARE, CONVERSION("float_rtp", "ulong"),
      .when = "x >> 63", .before = "x &= ~1ul" },

    { "minus-zero-widens-to-plus", ZERO, INPUT, CONVERSION("double_rte", "float"),
      .when = "x == 0", .then = "r = 0", .rules = "signed-zero" },
    { "underflow-loses-sign", ZERO, RARE, CONVERSION("float_rtp", "double"),
      .when = "r == 0 && x != 0", .then = "r = 0", .rules = "signed-zero" },
    { "rtn-gives-minus-zero", ZERO, INPUT, CONVERSION("float_rtn", "uint"),
      .when = "x == 0", .then = "r = -0.0f", .rules = "signed-zero" },

    { "subnormal-source-flushed", SUBNORMAL, TYPE, CONVERSION("int_rtn", "float"),
      .when = "fabs(x) < FLT_MIN", .before = "x = 0" },
    { "vector-subnormal-flushed", SUBNORMAL, WIDTHS, CONVERSION("double_rtz", "float"),
      .when = "width == 4 && fabs(x) < FLT_MIN", .before = "x *= 0", .widths = "4" },
    { "subnormal-result-truncated", SUBNORMAL, RARE, CONVERSION("float", "double"),
      .when = "fabs(r) < FLT_MIN && fabs(r) > fabs(x)", .then = "r = as_float(as_uint(r) - 1)" },

    { "uint-read-as-int", SIGNEDNESS, TYPE, CONVERSION("float_rte", "uint"),
      .then = "r = (int)x" },
    { "uint-sign-extended", SIGNEDNESS, WIDTHS, CONVERSION("long_rte", "uint"),
      .when = "width > 1", .then = "r = (int)x", .widths = "2 3 4 8 16" },
    { "signed-clamp", SIGNEDNESS, SCALAR, CONVERSION("int_sat", "uint"),
      .when = "width == 1", .then = "r = x", .widths = "1" },

    { "long-lane-has-32-bits", LANE_SIZE, WIDTHS, CONVERSION("long_rtp", "int"),
      .when = "lane == 3", .then = "r = (uint)x", .widths = "4 8 16" },
    { "upper-half-repeats-lower", LANE_SIZE, WIDTHS, CONVERSION("uint_rtz", "int"),
      .when = "lane >= 8", .then = "r = rs[lane - 8]", .widths = "16", .options = "--widths 8,16" },
    { "uint-clamps-as-int", CONSTANT, TYPE, CONVERSION("uint_sat_rtn", "float"),
      .when = "r > INT_MAX", .then = "r = INT_MAX" },
    { "double-clamps-as-float", CONSTANT, RARE, CONVERSION("long_sat_rte", "double"),
      .when = "x > 0x1.fffffep62 && x < 0x1p63", .then = "r = LONG_MAX" },

    { "huge-neighbour", WRONG_BITS, LANES, CONVERSION("int_sat_rtp", "float"),
      .when = "fabs(x) < 1 && fabs(xs[(lane + 1) % width]) > 0x1p31f", .then = "r ^= 1",
      .widths = "2 3 4 8 16" },
    { "every-64th-item", WRONG_BITS, ITEMS, CONVERSION("float_rtz", "int"),
      .when = "item % 64 == 63", .then = "r += 1024 + fabs(r)" },
    { "one-short", WRONG_BITS, INPUT, CONVERSION("int_rtz", "short"),
      .when = "x == 12345", .then = "r ^= 4", .level = "quick" },
    { "one-float-in-2-to-12", WRONG_BITS, RARE, CONVERSION("float_rtp", "float"),
      .when = "x == x && " ONE_FLOAT_IN(12), .then = "r = -r", .level = "quick" },
    { "one-float-in-2-to-21", WRONG_BITS, RARE, CONVERSION("float_rtz", "float"),
      .when = "x == x && " ONE_FLOAT_IN(21), .then = "r = -r", .level = "standard" },
    { "one-int", WRONG_BITS, INPUT, CONVERSION("uint_rtn", "int"),
      .when = "x == 0x0badf00d", .then = "r ^= 1", .level = "exhaustive",
      .options = "--widths 4 --stop-at-failure" },
    { "strikes-once", WRONG_BITS, SOMETIMES, LAUNCHES_OF("uint_rte", "int"),
      .action = ARM_LAUNCH, .launch = 3, .when = "armed && item == 5", .then = "r ^= 0x100",
      .rules = "intermittent" },

    { "nan-leaves-output-alone", UNWRITTEN, SCALAR, CONVERSION("short_sat", "float"),
      .when = "width == 1 && x != x", .then = "return", .rules = "unwritten", .widths = "1" },
    { "zero-leaves-output-alone", UNWRITTEN, INPUT, CONVERSION("int_rtn", "uint"),
      .when = "width == 1 && x == 0", .then = "return", .rules = "unwritten", .widths = "1" },
    { "item-never-runs", UNWRITTEN, ITEMS, CONVERSION("int_rtz", "uint"),
      .when = "item == 7", .then = "return", .rules = "unwritten" },
    { "later-width-never-runs", UNWRITTEN, WIDTHS, CONVERSION("int_rte", "uint"),
      .when = "width == 4", .then = "return", .rules = "unwritten", .widths = "4" },
    { "kernel-never-runs", UNWRITTEN, TYPE, LAUNCHES_OF("uint_rtp", "int"),
      .action = DROP_LAUNCH, .rules = "unwritten" },
    { "one-launch-dropped", UNWRITTEN, SOMETIMES, LAUNCHES_OF("int_rte", "int"),
      .action = DROP_LAUNCH, .launch = 3, .rules = "unwritten" },

    { "vstore3-writes-four", PAST_THE_END, ITEMS, .fails = "conversion.uint_uint",
      .neighbours = "conversion.int_uint", .builtin = "vstore3", .type = "__global uint",
      .then = "uint next = p[3 * y + 3]; p[3 * y] = x.s0; p[3 * y + 1] = x.s1; "
              "p[3 * y + 2] = x.s2; if (item + 1 == get_global_size(0)) p[3 * y + 3] = ~next",
      .rules = "overrun", .widths = "3", .options = "--widths 3,4 --batch-size 1" },
    { "vload3-reads-the-fourth", PAST_THE_END, WIDTHS, .fails = "conversion.int_int",
      .neighbours = "conversion.int_uint", .builtin = "vload3", .type = "__global int",
      .then = "r.s0 = p[3 * x]; r.s1 = p[3 * x + 1]; r.s2 = p[3 * x + 3]",
      .when = "item % 16 != 15", .widths = "3", .options = "--widths 3,4 --batch-size 1" },

    { "scalar-true-is-minus-one", TRUTH, SCALAR, RELATIONAL("isequal", "float", "double"),
      .when = "width == 1", .then = "r = -r", .widths = "1" },
    { "vector-true-is-one", TRUTH, WIDTHS, RELATIONAL("isless", "float", "double"),
      .when = "width == 4", .then = "r = -r", .widths = "4" },
    { "any-gives-minus-one", TRUTH, WIDTHS, RELATIONAL("any", "int", "short"),
      .when = "width > 1 && lane == 0", .then = "r = -r", .widths = "2 3 4 8 16" },
    { "double-truth-has-32-bits", LANE_SIZE, TYPE, RELATIONAL("isgreater", "double", "float"),
      .when = "width > 1", .then = "r = (uint)r", .widths = "2 3 4 8 16" },
    { "select-tests-bit-31", LANE_SIZE, TYPE, RELATIONAL("select", "long", "int"),
      .when = "width > 1", .then = "r = (int)z < 0 ? y : x", .widths = "2 3 4 8 16" },
    { "scalar-select-tests-sign", WRONG_BITS, SCALAR, RELATIONAL("select", "uint", "int"),
      .when = "width == 1", .then = "r = (int)z < 0 ? y : x", .widths = "1" },
    { "all-ignores-last-lane", WRONG_BITS, LANES, RELATIONAL("all", "int", "short"),
      .when = "lane == 3", .before = "x = -1", .widths = "4 8 16" },
    { "nan-equals-nan", NAN_OR_INF, TYPE, RELATIONAL("isnotequal", "float", "double"),
      .when = "x != x && y != y", .then = "r = 0" },
    { "second-nan-is-ordered", NAN_OR_INF, RARE, RELATIONAL("isunordered", "float", "double"),
      .when = "x == x", .then = "r = 0" },
    { "isnan-reads-high-word", NAN_OR_INF, RARE, RELATIONAL("isnan", "double", "float"),
      .when = "!(as_ulong(x) << 12 >> 44)", .then = "r = 0" },
    { "bitselect-quiets-nan", NAN_OR_INF, TYPE, RELATIONAL("bitselect", "float", "int"),
      .when = "r != r", .then = "r = as_float(as_uint((float)r) | 0x400000)" },
    { "signbit-misses-minus-zero", ZERO, INPUT, RELATIONAL("signbit", "float", "double"),
      .when = "x == 0", .then = "r = 0" },
    { "zeros-are-ordered", ZERO, INPUT, RELATIONAL("islessequal", "float", "double"),
      .when = "as_uint(x) == 0 && as_uint((float)y) == 0x80000000", .then = "r = 0" },
    { "subnormal-is-normal", SUBNORMAL, TYPE, RELATIONAL("isnormal", "float", "double"),
      .when = "x != 0 && fabs(x) < FLT_MIN", .before = "x = 1" },
    { "double-finite-as-float", CONSTANT, TYPE, RELATIONAL("isfinite", "double", "float"),
      .when = "fabs(x) > FLT_MAX", .then = "r = 0" },
    { "largest-float-is-infinite", LIMIT, INPUT, RELATIONAL("isinf", "float", "double"),
      .when = "x == FLT_MAX", .before = "x = INFINITY" },

    { "vload-half-flushes", SUBNORMAL, WIDTHS, STORAGE("vloada_half", "vloada_half4", "global", "vstore_half_rte_float"),
      .then = "r = vloada_half4(x, p); r = select(r, 0 * r, fabs(r) < 0x1p-14f)", .widths = "4" },
    { "vstore-half-flushes-its-source", SUBNORMAL, SCALAR, STORAGE("vstore_half_rtp_float", "vstore_half_rtp", "global", "vstore_half_rte_float"),
      .when = "x > 0 && x < FLT_MIN", .then = "vstore_half_rtp(0.0f, y, p)", .widths = "1" },
    { "vstore-half-through-float", TWICE, TYPE, STORAGE("vstore_half_rte_double", "vstore_half_rte", "global", "vstore_half_rte_float"),
      .then = "volatile float narrow = x; vstore_half_rte(narrow, y, p)", .widths = "1" },
    { "private-rtn-is-rte", ROUNDING, SPACE, STORAGE("vstorea_half_rtn_float", "vstorea_half4_rtn", "private", "vstore_half_rte_float"),
      .then = "vstorea_half4_rte(x, y, p)", .widths = "4" },
    { "vload-half-assumes-alignment", ADDRESS, WIDTHS, STORAGE("vload_half", "vload_half4", "global", "vstore_half_rte_float"),
      .then = "r = vload_half4(x, p - (size_t)p / 2 % 4)", .rules = "signed-zero value", .widths = "4" },
    { "vstore-half-assumes-alignment", ADDRESS, WIDTHS, STORAGE("vstore_half_rtz_float", "vstore_half4_rtz", "global", "vstore_half_rte_float"),
      .then = "vstore_half4_rtz(x, y, p - (size_t)p / 2 % 4)", .rules = "unwritten signed-zero value", .widths = "4" },
    { "constant-vloada-half3-is-packed", ADDRESS, SPACE, STORAGE("vloada_half", "vloada_half3", "constant", "vload_half"),
      .then = "r = vload_half3(x, p)", .widths = "3", .options = "--widths 3" },
    { "local-vstore-half3-writes-four", PAST_THE_END, SPACE, STORAGE("vstore_half_float", "vstore_half3", "local", "vload_half"),
      .then = "vstore_half4(x.xyzz, 0, p + 3 * y)", .rules = "overrun", .widths = "3", .options = "--widths 3" },

    { "sub-returns-new-value", RETURNED, TYPE, ATOMIC("atomic", "sub", "global", "int", "global_uint"),
      .then = "r = atomic_sub(p, x) - x", .rules = "impossible-value" },
    { "local-or-returns-new-value", RETURNED, SPACE, ATOMIC("atomic", "or", "local", "uint", "global_uint"),
      .then = "r = atomic_or(p, x) | x", .rules = "impossible-value" },
    { "long-xchg-returns-32-bits", LANE_SIZE, TYPE, ATOMIC("atom", "xchg", "global", "ulong", "global_uint"),
      .then = "r = (uint)atom_xchg(p, x)", .rules = "impossible-value" },
    { "long-add-drops-carry", LANE_SIZE, TYPE, ATOMIC("atom", "add", "global", "long", "global_ulong"),
      .then = "r = atom_add(p, x); if ((uint)(r + x) < (uint)x) atom_sub(p, 1L << 32)",
      .rules = "final-value" },
    { "uint-min-is-signed", SIGNEDNESS, TYPE, ATOMIC("atomic", "min", "global", "uint", "global_int"),
      .then = "r = atomic_min((__global int *)p, (int)x)", .rules = "final-value" },
    { "local-max-is-unsigned", SIGNEDNESS, SPACE, ATOMIC("atomic", "max", "local", "int", "global_int"),
      .then = "r = atomic_max((__local uint *)p, (uint)x)", .rules = "final-value" },
    { "dec-stops-at-zero", LIMIT, INPUT, ATOMIC("atomic", "dec", "local", "uint", "local_int"),
      .when = "*p == 0", .then = "r = 0", .rules = "final-value" },
    { "one-item-loses-its-update", LOST, ITEMS, ATOMIC("atomic", "xor", "global", "int", "global_uint"),
      .when = "item == 5", .then = "r = *p", .rules = "lost-update" },
    { "local-inc-loses-updates", LOST, SPACE, ATOMIC("atomic", "inc", "local", "int", "global_int"),
      .when = "get_local_id(0) % 2", .then = "r = *p", .rules = "lost-update" },
    { "add-is-not-atomic", LOST, RACE, ATOMIC("atomic", "add", "global", "int", "local_int"),
      .then = "volatile __global int *q = p; r = *q; *q = r + x", .rules = "cross-group" },
    { "inc-is-not-atomic", LOST, RACE, ATOMIC("atomic", "inc", "global", "int", "local_int"),
      .then = "volatile __global int *q = p; r = *q; *q = r + 1", .rules = "cross-group" },
    { "ticket-is-not-atomic", LOST, RACE, .fails = "atomic.add_index_bin", .neighbours = "atomic.atomic_sub_global_int",
      .from = "atomic_add(counts + bin, 1)", .to = "counts[bin]++", .rules = "cross-group" },
    { "cmpxchg-fails-spuriously", SPURIOUS, ITEMS, ATOMIC("atomic", "cmpxchg", "global", "int", "global_uint"),
      .when = "item % 4 == 3", .then = "r = *p", .rules = "lost-update" },
    { "float-xchg-flushes", SUBNORMAL, TYPE, ATOMIC("atomic", "xchg", "global", "float", "global_int"),
      .when = "x != 0 && fabs((float)x) < FLT_MIN", .then = "r = atomic_xchg(p, 0.0f)",
      .rules = "final-value" },

    { "strong-fails-spuriously", SPURIOUS, ITEMS, C11("compare_exchange_strong_global_uint", "compare_exchange_strong", "(p, ...)"),
      .to = "(get_global_id(0) % 4 != 3 && atomic_compare_exchange_strong_explicit(p, __VA_ARGS__))",
      .rules = "compare-exchange" },
    { "expected-not-written-back", WRITE_BACK, TYPE, C11("compare_exchange_weak_global_uint", "compare_exchange_weak", "(p, expected, ...)"),
      .to = "({ __auto_type copy = *(expected); atomic_compare_exchange_weak_explicit(p, &copy, __VA_ARGS__); })",
      .rules = "compare-exchange" },
    { "weak-never-succeeds", SPURIOUS, TYPE, C11("compare_exchange_weak_global_uint", "compare_exchange_weak", "(p, expected, ...)"),
      .to = "({ __auto_type at = p; *(expected) = atomic_load_explicit(at, memory_order_relaxed, memory_scope_device); false; })",
      .verdict = "unjudged" },
    { "acquire-add-returns-new-value", RETURNED, ORDER, C11("fetch_add_global_int", "fetch_add", "(p, x, order, ...)"),
      .to = "(atomic_fetch_add_explicit(p, x, order, ##__VA_ARGS__) + (order == memory_order_acquire ? x : 0))",
      .rules = "impossible-value" },
    { "release-store-is-dropped", LOST, ORDER, C11("store_global_float", "store", "(p, x, order, ...)"),
      .to = "(order == memory_order_release ? (void)0 : atomic_store_explicit(p, x, order, ##__VA_ARGS__))",
      .rules = "impossible-value" },
    { "flag-is-never-cleared", LOST, TYPE, C11("clear_global_flag", "flag_clear", "(...)"),
      .to = "(void)0", .rules = "final-value" },
    { "float-add-loses-updates", LOST, ITEMS, C11("fetch_add_global_float", "fetch_add", "(p, x, ...)"),
      .to = "atomic_fetch_add_explicit(p, get_global_id(0) == 5 ? 0 : x, __VA_ARGS__)",
      .rules = "lost-update", .driver = "pocl7" },
    { "float-max-takes-nan", NAN_OR_INF, INPUT, C11("fetch_max_global_float", "fetch_max", "(p, x, ...)"),
      .to = "(x != x ? atomic_exchange_explicit(p, x, __VA_ARGS__) : atomic_fetch_max_explicit(p, x, __VA_ARGS__))",
      .rules = "final-value", .driver = "pocl7" },

    { "load-misses-own-store", REORDERED, SPACE, LITMUS("cowr_relaxed", "2plus2w_relaxed"),
      .from = "atomic_load_explicit", .call = "(p, ...)", .options = "--threads 1",
      .to = "_Generic(p, volatile __local atomic_uint *: 0, default: atomic_load_explicit(p, __VA_ARGS__))" },
    { "seq-cst-is-relaxed", REORDERED, RACE, LITMUS("sb_seq_cst", "sb_acq_rel"),
      .from = "memory_order_seq_cst", .to = "memory_order_relaxed", .level = "standard" },
    { "fence-does-nothing", REORDERED, RACE, LITMUS("sb_seq_cst_fences", "sb_seq_cst"),
      .from = "atomic_work_item_fence", .call = "(...)", .to = "(void)0", .level = "standard" },

    { "log-is-just-over", INACCURATE, RARE, MATH("log", "float", "double"), .level = "quick",
      .when = "x > 2 && x < 1e30f && (as_uint((float)x) & 0xfff) == 0x9a7",
      .then = "r = log((double)x); " FLOAT_STEPS(4), .rules = "ulp" },
    { "double-log2-is-just-over", INACCURATE, RARE, MATH("log2", "double", "float"), .level = "quick",
      .when = "x > 4 && x < 1e300 && (as_ulong((double)x) >> 22 & 0xff) == 0x5a",
      .then = DOUBLE_STEPS(5), .rules = "ulp" },
    { "cbrt-is-always-over", INACCURATE, TYPE, MATH("cbrt", "float", "double"),
      .when = "isnormal(x)", .then = FLOAT_STEPS(5), .rules = "ulp" },
    { "radians-is-scaled", CONSTANT, TYPE, .fails = "math.radians_float", .neighbours = "math.floor_float",
      .from = "= radians(x)", .to = "= 1.001f * radians(x)", .rules = "ulp" },
    { "double-erf-is-float", INACCURATE, WIDTHS, MATH("erf", "double", "float"),
      .when = "width == 4", .then = "r = (float)r", .rules = "ulp", .widths = "4" },
    { "cos-reduces-in-long-double", INACCURATE, RARE, .fails = "math.cos_double", .builtin = "cos",
      .type = "double", .neighbours = "math.floor_double", .level = "quick",
      .when = "fabs((double)x) > 1e15 && fabs((double)r) < 1e-15", .then = "r += 1e-19", .rules = "ulp" },
    { "exp2-overflows-early", LIMIT, INPUT, MATH("exp2", "float", "double"),
      .when = "x > 127.9999f", .then = "r = INFINITY", .rules = "ulp" },
    { "exp10-flushes", SUBNORMAL, TYPE, MATH("exp10", "float", "double"),
      .when = "r < FLT_MIN", .then = "r = 0", .rules = "ulp" },
    { "hypot-overflows-midway", LIMIT, TYPE, MATH("hypot", "float", "double"),
      .when = "fabs((float)x) > 2e19f && x != 0 && y != 0 && isfinite(r)", .then = "r = INFINITY", .rules = "ulp" },
    { "asinh-trusts-lane-0", INACCURATE, LANES, MATH("asinh", "float", "double"),
      .when = "fabs(xs[0]) < 1e-3f && x > 0.25f && x < 4", .then = "r = x", .rules = "ulp", .widths = "4" },
    { "exp-of-zero-is-near-one", SPECIAL, INPUT, .fails = "math.exp_float", .builtin = "exp",
      .type = "float", .neighbours = "math.floor_float",
      .when = "x == 0", .then = FLOAT_STEPS(1), .rules = "special-value" },
    { "pow-of-one-is-nan", NAN_OR_INF, INPUT, MATH("pow", "float", "double"),
      .when = "x == 1 && y != y && as_uint((float)y) & 0x400000", .then = "r = NAN", .rules = "special-value" },
    { "lgamma-misses-its-zero", SPECIAL, INPUT, MATH("lgamma", "float", "double"),
      .when = "x == 2", .then = "r = 1e-8f", .rules = "special-value" },
    { "lgamma-gives-nan", NAN_OR_INF, TYPE, MATH("lgamma", "float", "double"),
      .when = "isfinite(r) && r != 0", .then = "r = NAN" },
    { "lgamma-is-42", INACCURATE, TYPE, MATH("lgamma", "float", "double"),
      .when = "isfinite(r) && r != 0", .then = "r = 42", .verdict = "unjudged" },
    { "native-exp-is-42", INACCURATE, TYPE, .fails = "math.native_exp_float", .builtin = "native_exp",
      .type = "float", .neighbours = "math.floor_float", .then = "r = 42", .verdict = "unjudged" },
    { "vector-cbrt-is-42", INACCURATE, WIDTHS, MATH("cbrt", "float", "double"),
      .when = "width > 1 && isnormal(x)", .then = "r = 42", .rules = "ulp", .widths = "4" },
    { "relaxed-pow-is-42", INACCURATE, OPTION, RELAXED("pow") },
    { "relaxed-tan-is-42", INACCURATE, OPTION, RELAXED("tan") },
    { "relaxed-exp10-is-42", INACCURATE, OPTION, RELAXED("exp10") },
    { "sqrt-loses-minus-zero", ZERO, SCALAR, MATH("sqrt", "double", "float"),
      .when = "width == 1 && x == 0", .then = "r = 0", .rules = "signed-zero", .widths = "1" },
    { "ceil-loses-minus-zero", ZERO, TYPE, MATH("ceil", "float", "double"),
      .when = "r == 0", .then = "r = 0", .rules = "signed-zero" },
    { "acos-gives-signalling-nan", NAN_OR_INF, TYPE, MATH("acos", "float", "double"),
      .when = "x > 1", .then = "r = as_float(0x7f800001)", .rules = "quiet-nan" },
    { "copysign-spares-nan", NAN_OR_INF, INPUT, MATH("copysign", "float", "double"),
      .when = "x != x", .then = "r = x", .rules = "special-value" },
    { "atanh-leaves-nan-unwritten", UNWRITTEN, SCALAR, MATH("atanh", "float", "double"),
      .when = "width == 1 && r != r", .then = "return", .rules = "unwritten", .widths = "1" },
    { "round-ties-to-even", ROUNDING, INPUT, MATH("round", "double", "float"),
      .when = "x == 2.5", .then = "r = 2" },
    { "fma-rounds-twice", TWICE, RARE, MATH("fma", "float", "double"), .level = "quick",
      .when = "isnormal(r)", .then = "r = (double)x * y + z" },
    { "mad-truncates-its-product", INACCURATE, TYPE, .fails = "math.mad_float", .builtin = "mad",
      .type = "float", .neighbours = "math.floor_float", .level = "quick",
      .when = "isnormal(x) && isnormal(y) && isnormal(z) && isnormal(r) && fabs((float)z) > 1 && fabs((float)z) < 2",
      .then = "r = convert_float_rtz((double)x * y) + z" },
    { "rootn-narrows-its-degree", LANE_SIZE, RARE, MATH("rootn", "float", "double"),
      .when = "y > 65536 && x > 2 && isfinite(x)", .then = "r = pow((double)x, 1.0 / (ushort)y)", .rules = "ulp" },
    { "remquo-keeps-three-bits", SECOND, TYPE, MATH("remquo", "float", "double"),
      .when = "r == r && x != 0 && isfinite(y)", .then = "*fault_operand2 %= 8" },
    { "frexp-of-infinity-counts", SECOND, SCALAR, MATH("frexp", "float", "double"),
      .when = "width == 1 && isinf(x)", .then = "*fault_operand1 = 129", .rules = "special-value", .widths = "1" },
    { "local-modf-stores-nothing", SECOND, SPACE, .fails = "math.modf_float", .neighbours = "math.floor_float",
      .from = "modf", .call = "(x, p)", .rules = "special-value value",
      .to = "({ __auto_type whole = x; _Generic(p, __local float4 *: modf(x, &whole), default: modf(x, p)); })",
      .widths = "4" },
    { "smoothstep-gives-nan", NAN_OR_INF, RARE, .fails = "math.smoothstep_float", .builtin = "smoothstep",
      .type = "float", .neighbours = "math.floor_float", .when = "z > x && z < y", .then = "r = NAN" },
    { "relaxed-asin-is-too-coarse", INACCURATE, OPTION, .fails = "math.asin_relaxed_float", .builtin = "asin",
      .type = "float", .neighbours = "math.asin_float", .build_option = "-cl-fast-relaxed-math",
      .when = "fabs((float)x) > 0.25f", .then = FLOAT_STEPS(4200), .rules = "ulp" },
    { "ftz-atan-flushes-normals", SUBNORMAL, OPTION, .fails = "math.atan_ftz_float", .builtin = "atan",
      .type = "float", .neighbours = "math.atan_float", .build_option = "-cl-denorms-are-zero",
      .when = "fabs((float)x) < 1e-9f", .then = "r *= 0", .rules = "ulp" },
    { "literal-log10-is-coarse", INACCURATE, LITERAL, .fails = "folding.math_log10_float",
      .neighbours = "math.log10_float", .builtin = "log10", .type = "float", .needs_literals = true,
      .when = "x == 3", .then = "r = 0.477f", .rules = "ulp", .options = "--widths 1" },

    { "abs-diff-wraps", LIMIT, RARE, INTEGER("abs_diff", "int", "uint"),
      .when = "r > INT_MAX", .then = "r = -r" },
    { "add-sat-misses-two-minima", LIMIT, INPUT, INTEGER("add_sat", "long", "ulong"),
      .when = "x == LONG_MIN && y == LONG_MIN", .then = "r = 0" },
    { "sub-sat-negates-first", LIMIT, RARE, INTEGER("sub_sat", "int", "uint"),
      .when = "y == INT_MIN && x < 0", .then = "r -= 1" },
    { "hadd-truncates", ROUNDING, RARE, INTEGER("hadd", "short", "ushort"),
      .then = "r = (x + y) / 2" },
    { "mul-hi-drops-a-carry", CARRY, RARE, INTEGER("mul_hi", "ulong", "long"),
      .when = "(uint)x == UINT_MAX && (uint)y == UINT_MAX && x >> 16 >> 16 == 1",
      .then = "r -= 1", .level = "quick" },
    { "mad-sat-clamps-twice", LIMIT, RARE, INTEGER("mad_sat", "int", "uint"),
      .then = "r = add_sat(convert_int_sat((long)x * (long)y), (int)z)" },
    { "clz-of-zero-is-short", LIMIT, INPUT, INTEGER("clz", "ushort", "short"),
      .when = "x == 0", .then = "r = 15" },
    { "popcount-extends-the-sign", SIGNEDNESS, SCALAR, INTEGER("popcount", "char", "uchar"),
      .when = "width == 1 && x < 0", .then = "r += 24", .widths = "1" },
    { "rotate-by-the-width-clears", LIMIT, RARE, INTEGER("rotate", "uint", "int"),
      .when = "y == 32", .then = "r = 0" },
    { "upsample-extends-the-low-half", SIGNEDNESS, TYPE, INTEGER("upsample", "short", "ushort"),
      .then = "r |= (short)y" },
    { "mul24-has-23-bits", LIMIT, RARE, .fails = "integer.mul24_uint", .builtin = "mul",
      .type = "uint", .neighbours = "integer.mul24_int", .before = "x &= 0x7fffff" },
    { "scalar-bound-is-unsigned", SIGNEDNESS, WIDTHS, INTEGER("min", "char", "uchar"),
      .when = "width > 1 && vec_step(fault_operand1) == 1 && x < 0", .then = "r = x ^ 1",
      .widths = "2 3 4 8 16" },

    { "scalar-shift-is-not-promoted", LANE_SIZE, SCALAR,
      TEXT("operator.shift_left_uchar", "x << y", "x << (y & (uchar)7)"), .widths = "1" },
    { "shift-count-saturates", LIMIT, RARE,
      TEXT("operator.shift_right_uint", "x >> y", "x >> min(y, (__typeof__(y))31)") },
    { "remainder-is-never-negative", SIGNEDNESS, RARE,
      TEXT("operator.remainder_int", "x % y", "(x % y < 0 ? -(x % y) : x % y)") },
    { "vector-truth-is-the-top-bit", TRUTH, WIDTHS,
      TEXT("operator.logical_or_int", "x || y", "(vec_step(x | y) > 1 ? x < 0 || y < 0 : x || y)"),
      .widths = "2 3 4 8 16" },
    { "vector-condition-is-non-zero", TRUTH, WIDTHS,
      TEXT("operator.ternary_int", "x ? y : z", "x != 0 ? y : z"), .widths = "2 3 4 8 16" },
    { "post-increment-comes-first", RETURNED, TYPE, TEXT("operator.post_increment_uint", ", s++", ", ++s") },
    { "compound-stores-nothing", SECOND, TYPE, TEXT("operator.subtract_assign_uint", "s -= y", "s - y") },
    { "multiplier-for-seven-is-short", LIMIT, LITERAL,
      TEXT("operator.divide_uint_by_literal", " / 7u;", " * 613566757UL >> 32;"),
      .options = "--widths 1" },
    { "constant-complement-negates", WRONG_BITS, LITERAL,
      TEXT("operator.complement_constant", "~(uint4)", "-(uint4)"), .widths = "4" },

    { "length-overflows", LIMIT, RARE, GEOMETRIC("length", "float", "length_double"),
      .when = "width > 1 && fabs((float)x) > 0x1p64f && isfinite(x)", .then = "r = INFINITY",
      .rules = "ulp", .widths = "2 3 4" },
    { "distance-underflows", SUBNORMAL, RARE, GEOMETRIC("distance", "double", "distance_float"),
      .when = "r < 0x1p-540", .then = "r = 0", .rules = "ulp" },
    { "dot-drops-a-nan", NAN_OR_INF, TYPE, GEOMETRIC("dot", "float", "dot_double"),
      .when = "r != r", .then = "r = 0", .rules = "special-value" },
    { "cross-keeps-w", WRONG_LANE, WIDTHS, GEOMETRIC("cross", "float", "cross_double"),
      .when = "lane == 3", .then = "r = 1", .widths = "4" },
    { "fast-normalize-of-zero-is-nan", NAN_OR_INF, INPUT,
      GEOMETRIC("fast_normalize", "float", "fast_length_float"),
      .when = "width == 1 && x == 0", .then = "r = NAN", .rules = "ulp", .widths = "1" },

    { "shuffle-keeps-a-high-bit", WRONG_LANE, RARE,
      TEXT("vector.shuffle_int", "shuffle(x4, m4)", "shuffle(x4, m4 ^ m4 >> 31)"), .widths = "4" },
    { "shuffle2-swaps-its-operands", WRONG_LANE, WIDTHS,
      TEXT("vector.shuffle2_uchar", "shuffle2(x16, y16", "shuffle2(y16, x16") },
    { "odd-lanes-are-assigned-for-even", WRONG_LANE, TYPE,
      TEXT("vector.swizzle_float", "v.even =", "v.odd ="), .widths = "2 3 4 8 16" },
    { "local-vload-is-aligned", ADDRESS, SPACE, .fails = "vector.vload_short", .builtin = "vload4",
      .type = "__local short", .neighbours = "vector.vload_uchar",
      .then = "for (int k = 0; k < 4; k++) r[k] = (p - (size_t)p / 2 % 4)[4 * x + k]", .widths = "4" },
    { "private-vstore3-writes-four", PAST_THE_END, SPACE, .fails = "vector.vstore_int",
      .builtin = "vstore3", .type = "__private int", .neighbours = "vector.vstore_uchar",
      .then = "for (int k = 0; k < 4; k++) p[3 * y + k] = x[k % 3]", .rules = "stray-store",
      .options = "--widths 3" },
    { "three-vector-has-no-padding", LANE_SIZE, WIDTHS,
      TEXT("vector.size_short", "vec_step(short3)", "3"), .options = "--widths 3" },

    { "scalar-clz-gives-an-int", RESULT_TYPE, USED,
      SURROUNDED("integer.clz_uchar", "clz", "(a)", "integer.clz_int"),
      .to = "((int)clz(a))", .rules = "result-type", .options = "--widths 1" },
    { "conversion-gives-a-signed-type", RESULT_TYPE, USED,
      SURROUNDED("conversion.ushort_sat_rtn_int", "convert_ushort_sat_rtn", "(a)", "conversion.ushort_sat_rtp_int"),
      .to = "((short)convert_ushort_sat_rtn(a))", .rules = "result-use", .options = "--widths 1" },
    { "fmax-evaluates-twice", EVALUATED, TYPE,
      SURROUNDED("math.fmax_float", "fmax", "(a, b)", "math.fmin_float"),
      .to = "((void)(b), fmax(a, b))", .rules = "evaluation", .options = "--widths 1" },
    { "atomic-max-evaluates-twice", EVALUATED, TYPE,
      SURROUNDED("atomic.atomic_max_global_int", "atomic_max", "(a, b)", "atomic.atomic_min_global_int"),
      .to = "((void)(b), atomic_max(a, b))", .rules = "evaluation" },
    { "atomic-or-gives-a-signed-type", RESULT_TYPE, USED,
      SURROUNDED("atomic.atomic_or_local_uint", "atomic_or", "(a, b)", "atomic.atomic_and_local_uint"),
      .to = "((int)atomic_or(a, b))", .rules = "result-use" },
    { "scalar-and-evaluates-both", EVALUATED, SCALAR,
      TEXT("operator.logical_and_int", " && ", " != 0 & 0 != "),
      .level = "quick", .rules = "evaluation", .options = "--widths 1 --keep 1" /* a run of its own */ },
    { "rhadd-leaves-rounding-to-zero", MODE, TYPE,
      SURROUNDED("integer.rhadd_int", "rhadd", "(a, b)", "integer.max_int"),
      .to = "(__builtin_ia32_ldmxcsr(0x7f80), rhadd(a, b))", .rules = "fp-mode", .options = "--widths 1" },
    { "rotate-by-a-literal-shifts", WRONG_BITS, LITERAL,
      SURROUNDED("folding.integer_rotate_uint", "rotate", "(a, b)", "integer.rotate_uint"),
      .to = "(" ONLY_B_IS_LITERAL " && b == 8 ? a << b : rotate(a, b))", .options = "--widths 1" },
    { "fmin-with-a-literal-keeps-nan", NAN_OR_INF, LITERAL,
      SURROUNDED("folding.math_fmin_double", "fmin", "(a, b)", "math.fmin_double"),
      .to = "(" ONLY_B_IS_LITERAL " && a != a ? a : fmin(a, b))", .rules = "special-value",
      .options = "--widths 1" },
    { "atomic-add-of-one-returns-the-sum", RETURNED, LITERAL,
      SURROUNDED("atomic.atomic_add_global_int", "atomic_add", "(a, b)", "atomic.atomic_sub_global_int"),
      .to = "(atomic_add(a, b) + (__builtin_constant_p(b) && b == 1))", .rules = "impossible-value",
      .options = "--widths 1" },

    { "complement-negates", MISCOMPILED, CONSTRUCT, RANDOM("expression_0", "~", "-", "control_0") },
    { "saturated-sum-is-halved", MISCOMPILED, CONSTRUCT, RANDOM("expression_1", "add_sat(", "hadd(", "expression_0") },
    { "case-does-not-fall-through", MISCOMPILED, CONSTRUCT, RANDOM("control_0", "case ", "break; case ", "control_1") },
    { "loop-loses-its-last-round", MISCOMPILED, CONSTRUCT, RANDOM("control_1", " <= ", " < ", "control_0") },
    { "members-overlap", MISCOMPILED, CONSTRUCT, RANDOM("aggregate_0", "struct S", "union S", "control_0") },
    { "literal-index-is-lost", MISCOMPILED, CONSTRUCT, RANDOM("aggregate_3", "[1]", "[0]", "aggregate_0") },
    { "barrier-is-only-a-fence", MISCOMPILED, CONSTRUCT, RANDOM("barrier_0", "barrier(", "mem_fence(", "control_0") },
    { "atomic-sum-does-not-carry", MISCOMPILED, CONSTRUCT, RANDOM("group_0", "atomic_add(", "atomic_or(", "group_2") },
    { "both-branches-run", MISCOMPILED, CONSTRUCT, RANDOM("mixed_3", " else {", " if (1) {", "mixed_1") },
    { "remainder-is-a-mask", MISCOMPILED, CONSTRUCT, RANDOM("mixed_0", " % ", " & ", "mixed_3") },

    { "large-dimension-wraps", ADDRESS, RARE, .fails = "workitem.get_group_id",
      .from = "get_group_id(given[", .to = "get_group_id(3 & given[",
      .neighbours = "workitem.get_local_linear_id", .rules = "absent-dimension" },
    { "global-id-has-32-bits", LIMIT, RARE, .fails = "workitem.get_global_id",
      .from = "answer = get_global_id(", .to = "answer = (uint)get_global_id(",
      .neighbours = "workitem.get_local_linear_id", .rules = "high-half" },
    { "linear-id-keeps-the-offset", WRONG_BITS, RARE, .fails = "workitem.get_global_linear_id",
      .from = "get_global_linear_id();", .to = "get_global_linear_id() + (ushort)get_global_offset(0);",
      .neighbours = "workitem.get_local_linear_id" },
    { "work-dim-is-never-2", WRONG_BITS, RARE, .fails = "workitem.get_work_dim",
      .from = "answer = get_work_dim()", .to = "answer = get_work_dim() | 1",
      .neighbours = "workitem.get_local_linear_id" },
    { "local-id-is-hoisted-from-a-loop", MISCOMPILED, CONSTRUCT, .fails = "workitem.get_local_id",
      .from = "answer = get_local_id(d)", .to = "answer = get_local_id(d == 1 ? 0 : d)",
      .neighbours = "workitem.get_local_linear_id", .rules = "value absent-dimension" },

    { "barrier-in-a-helper-is-a-fence", MISCOMPILED, CONSTRUCT, .fails = "workgroup.barrier_global",
      .from = "{\n    barrier(CLK_GLOBAL", .to = "{\n    mem_fence(CLK_GLOBAL",
      .neighbours = "workgroup.mem_fence_local" },
    { "barrier-in-a-loop-is-dropped", MISCOMPILED, CONSTRUCT, .fails = "workgroup.barrier_local",
      .from = "barrier(CLK_LOCAL_MEM_FENCE);\n    other = (2 * n - 1 - l + r)", .to = "other = (2 * n - 1 - l + r)",
      .neighbours = "workgroup.mem_fence_local" },
    { "copy-ignores-its-stride", ADDRESS, TYPE, .fails = "workgroup.async_work_group_strided_copy_short",
      .from = "count, given[0], 0)", .to = "count, 1, 0)",
      .neighbours = "workgroup.mem_fence_local", .rules = "value stray-copy" },
    { "copy-of-nothing-copies-one", LIMIT, INPUT, .fails = "workgroup.async_work_group_copy_int",
      .from = "copy(to + 2, from + 1, count, 0)", .to = "copy(to + 2, from + 1, max(count, 1u), 0)",
      .neighbours = "workgroup.mem_fence_local", .rules = "stray-copy" },
    { "copy-on-a-shared-event-is-short", UNWRITTEN, RARE, .fails = "workgroup.wait_group_events_shared",
      .from = "count - count / 2, events[0]", .to = "count / 2, events[0]",
      .neighbours = "workgroup.mem_fence_local" },
    { "group-sum-drops-a-carry", CARRY, TYPE, .fails = "workgroup.work_group_reduce_add_ulong",
      .from = "work_group_reduce_add(in[i])", .to = "(work_group_reduce_add(in[i] >> 32) << 32 | (uint)work_group_reduce_add(in[i]))",
      .neighbours = "subgroup.sub_group_any", .driver = "pocl7" },
    { "group-any-looks-at-one-bit", TRUTH, RARE, .fails = "workgroup.work_group_any",
      .from = "work_group_any(in[i])", .to = "work_group_any(in[i] & 1)",
      .neighbours = "subgroup.sub_group_any", .driver = "pocl7" },
    { "minimum-starts-from-flt-max", CONSTANT, TYPE, .fails = "workgroup.work_group_scan_exclusive_min_float",
      .from = "work_group_scan_exclusive_min(in[i])", .to = "fmin(work_group_scan_exclusive_min(in[i]), FLT_MAX)",
      .neighbours = "subgroup.sub_group_any", .driver = "pocl7" },
    { "sub-group-max-is-signed", SIGNEDNESS, TYPE, .fails = "subgroup.sub_group_reduce_max_uint",
      .from = "sub_group_reduce_max(in[i])", .to = "sub_group_reduce_max((int)in[i])",
      .neighbours = "subgroup.sub_group_any", .driver = "pocl7" },
    { "second-scan-repeats-the-first", MISCOMPILED, CONSTRUCT, .fails = "subgroup.sub_group_scan_inclusive_add_int",
      .from = "sub_group_scan_inclusive_add(in[items + i])", .to = "sub_group_scan_inclusive_add(in[i])",
      .neighbours = "subgroup.sub_group_any", .driver = "pocl7" },
    { "broadcast-index-has-4-bits", WRONG_LANE, RARE, .fails = "subgroup.sub_group_broadcast_long",
      .from = "shared_pick % size)", .to = "shared_pick % size % 16)",
      .neighbours = "subgroup.sub_group_any", .driver = "pocl7" },
    { "sub-group-size-is-even", WRONG_BITS, RARE, .fails = "subgroup.get_sub_group_size",
      .from = "size = get_sub_group_size()", .to = "size = get_sub_group_size() & ~1",
      .neighbours = "workgroup.work_group_all", .driver = "pocl7", .rules = "sub-group-layout", .options = "--label layout" },

    { "char-argument-is-unsigned", SIGNEDNESS, TYPE, .fails = "argument.value_char",
      .from = "(int)(a1)", .to = "(int)(uchar)(a1)",
      .neighbours = "argument.null_pointer" },
    { "packed-is-ignored", ADDRESS, CONSTRUCT, .fails = "argument.struct_in_global",
      .from = " __attribute__((packed))", .to = "",
      .neighbours = "argument.null_pointer", .rules = "value unwritten" },
    { "member-alignment-is-ignored", ADDRESS, CONSTRUCT, .fails = "argument.struct_in_constant",
      .from = "__attribute__((aligned(", .to = "__attribute__((annotate(\"\", ",
      .neighbours = "argument.null_pointer" },
    { "local-arguments-overlap", ADDRESS, SPACE, .fails = "argument.local_pointer",
      .from = "(((__local uchar *)p4)[0])", .to = "(((__local uchar *)p0)[0])",
      .neighbours = "argument.null_pointer" },
    { "last-constant-buffer-is-another", ADDRESS, SPACE, .fails = "argument.constant_pointer",
      .from = "(p7[0])", .to = "(p6[0])",
      .neighbours = "argument.null_pointer" },
    { "late-argument-is-another", ADDRESS, RARE, .fails = "argument.many_arguments",
      .from = "(a120)", .to = "(a113)",
      .neighbours = "argument.null_pointer" },
    { "designated-initialiser-is-lost", MISCOMPILED, CONSTRUCT, .fails = "argument.program_scope_constants",
      .from = ".tail = { 9 }", .to = "",
      .neighbours = "argument.null_pointer" },
    { "static-variable-is-reset", LOST, SPACE, .fails = "argument.program_scope_variables",
      .from = "own_to_file = 99;", .to = "",
      .neighbours = "argument.null_pointer", .driver = "pocl7" },
    { "to-local-gives-null", ADDRESS, SPACE, .fails = "argument.to_local",
      .from = "to_local(spaces[zero + 1])", .to = "(__local uint *)0",
      .neighbours = "argument.null_pointer", .driver = "pocl7" },

    { "unorm-divides-by-256", CONSTANT, TYPE, .fails = "image.read_imagef_2d_rgba_unorm_int8",
      .from = "read_imagef(image, at[i].xy)", .to = "255 / 256.0f * read_imagef(image, at[i].xy)",
      .neighbours = "image.get_image_width_2d" },
    { "one-code-reads-wrongly", WRONG_BITS, INPUT, .fails = "image.read_imagei_2d_rgba_signed_int16",
      .from = "read_imagei(image, at[i].xy);", .to = "read_imagei(image, at[i].xy); out[i].y += out[i].y == 12345;",
      .neighbours = "image.get_image_width_2d", .level = "quick" },
    { "border-is-opaque", CONSTANT, RARE, .fails = "image.read_imageui_3d_rgba_unsigned_int8",
      .from = "read_imageui(image, sampler, at[i]);", .to = "read_imageui(image, sampler, at[i]); out[i].w += at[i].x == -0x100000 && !any(out[i] != 0);",
      .neighbours = "image.get_image_width_2d", .rules = "border" },
    { "image-write-truncates", ROUNDING, TYPE, .fails = "image.write_imagef_2d_rgba_unorm_int8",
      .from = "write_imagef(image, at[i].xy, colours[i]", .to = "write_imagef(image, at[i].xy, colours[i] - 0.5f / 255",
      .neighbours = "image.get_image_width_2d" },
    { "image-write-wraps", LIMIT, TYPE, .fails = "image.write_imagei_2d_rgba_signed_int8",
      .from = "write_imagei(image, at[i].xy, colours[i]", .to = "write_imagei(image, at[i].xy, colours[i] << 24 >> 24",
      .neighbours = "image.get_image_width_2d" },
    { "nan-is-written-as-1", NAN_OR_INF, INPUT, .fails = "image.write_imagef_3d_rgba_unorm_int16",
      .from = "write_imagef(image, at[i], colours[i]", .to = "write_imagef(image, at[i], fmin(colours[i], 1)",
      .neighbours = "image.get_image_width_2d", .rules = "nan-write" },
    { "linear-filter-is-nearest", INACCURATE, LITERAL, .fails = "image.read_imagef_1d_rgba_float",
      .from = "REPEAT | CLK_FILTER_LINEAR", .to = "REPEAT | CLK_FILTER_NEAREST",
      .neighbours = "image.get_image_width_2d", .rules = "sampling", .options = "--label filter" },
    { "height-is-the-width", WRONG_LANE, TYPE, .fails = "image.get_image_height_2d",
      .from = "get_image_height(image)", .to = "get_image_width(image)",
      .neighbours = "image.get_image_width_2d" },

    { "percent-is-printed-twice", WRONG_BITS, LITERAL, .fails = "printf.percent",
      .from = "%d%%\\n", .to = "%d%%%%\\n",
      .neighbours = "printf.text", .rules = "printed-text" },
    { "printf-returns-a-length", RETURNED, LITERAL, .fails = "printf.return_value",
      .from = "out[1] = printf(", .to = "out[1] = 5 + printf(",
      .neighbours = "printf.text", .rules = "return-value" },
    { "character-has-no-width", WRONG_BITS, TYPE, .fails = "printf.character",
      .from = "[%4c]", .to = "[%c]",
      .neighbours = "printf.text", .rules = "printed-text" },
    { "surplus-argument-is-not-evaluated", EVALUATED, CONSTRUCT, .fails = "printf.surplus_arguments",
      .from = "count++, 2.5f", .to = "count, 2.5f",
      .neighbours = "printf.text", .rules = "printed-text" },
    { "one-work-item-prints-nothing", UNWRITTEN, ITEMS, .fails = "printf.work_items",
      .from = "count < i % 3;", .to = "count < i % 3 && i != 7;",
      .neighbours = "printf.text", .rules = "printed-text" },

    { "overload-fails-to-build", NO_BUILD, WIDTHS, CONVERSION("short_rtn", "float"),
      .action = FAIL_TO_BUILD, .when = "width == 4", .rules = "build", .widths = "4",
      .options = "--widths 1,4" },
    { "overload-fails-to-link", NO_BUILD, SCALAR, CONVERSION("short_rtp", "float"),
      .then = "if (width == 1) fault_missing_from_library()", .rules = "build", .widths = "1",
      .options = "--widths 1,4" },
    { "launch-refused", API_ERROR, SOMETIMES, LAUNCHES_OF("int_rtp", "int"),
      .action = REFUSE_LAUNCH, .launch = 2, .rules = "api-error" },
    { "launch-out-of-resources", API_ERROR, SOMETIMES, LAUNCHES_OF("int_rtn", "int"),
      .action = STARVE_LAUNCH, .launch = 2, .verdict = "error" },
    { "compiler-abort", CRASH, TYPE, CONVERSION("int_rtp", "float"),
      .action = ABORT_COMPILER, .verdict = "crash" },
    { "compiler-hang", HANG, TYPE, CONVERSION("int_rtp", "float"),
      .action = HANG_COMPILER, .verdict = "timeout" },
    { "kernel-crash", CRASH, TYPE, CONVERSION("int_rtp", "float"),
      .then = "*(volatile __global int *)(size_t)16 = 0", .verdict = "crash" },
    { "kernel-hang", HANG, TYPE, CONVERSION("int_rtp", "float"),
      .then = "for (volatile int spins = 1; spins;)", .verdict = "timeout" },

    /* These belong to no case. */
    { "loop-never-ends", HANG, CONSTRUCT, .from = "++) {", .to = " += 0) {", .verdict = "timeout" },
    { "required-size-is-ignored", WRONG_LANE, CONSTRUCT, .from = "sub_group_size(64)", .to = "sub_group_size(32)" },
    { "kernel-loses-context", API_ERROR, TYPE, .from = "isinf(", .to = "isinf (", .action = LOSE_CONTEXT },
    { "exp-moves-within-bound", INACCURATE, RARE, .builtin = "exp", .type = "float", .verdict = "pass",
      .when = "x >= 0x1.1p0f && x < 0x1.1001p0f", .then = FLOAT_STEPS(2) },
    { "crashes-on-nan", CRASH, RARE, .builtin = "exp", .type = "float", .verdict = "crash",
      .when = "x != x", .then = "*(volatile __global int *)(size_t)16 = 0" },
    { "printf-is-refused", API_ERROR, TYPE, .from = "printf(", .to = "printf (", .action = REFUSE_LAUNCH, .launch = 1 },
    { "crashes-in-company", CRASH, TYPE, .from = "convert_int_rtz(", .to = "convert_int_rtz (", .action = ABORT_IN_COMPANY, .verdict = "crash" },
    { "close-aborts", CRASH, TYPE, .action = ABORT_CLOSING, .verdict = "crash" },
    { "close-hangs", HANG, TYPE, .action = HANG_CLOSING, .verdict = "timeout" },

    /* These strike what the pose more-extensions supplies. */
    { "copy-has-one-line-length", ADDRESS, TYPE, .from = "y * to_line", .to = "y * from_line" },
    { "copy-fence-is-last", REORDERED, TYPE, .from = "(to + 2, from + 1, count, 0)", .to = "(to + 2, from, count, 0)" },
    { "product-ignores-signs", SIGNEDNESS, TYPE, .from = "sum * v", .to = "sum * (v < 0 ? -v : v)" },
    { "srgb-has-a-plain-gamma", CONSTANT, TYPE, .from = "1 / 2.4f", .to = "1 / 2.2f" },

    /* The library's own kernels are the driver's work too, and no verdict may rest on them. */
    { "generator-flips-a-bit", HELPER, ITEMS, .verdict = "pass",
      .from = "clv_sample_next(sampler, first + i, &sample, !use)", .to = "clv_sample_next(sampler, first + i, &sample, !use) ^ (i == 77)" },
    { "generator-gives-zeros", HELPER, TYPE, .verdict = "pass",
      .from = "clv_sample_next(sampler, first + i, &sample, !use)", .to = "0" },
    { "generator-never-runs", HELPER, TYPE, .verdict = "pass",
      .action = DROP_LAUNCH, .kernel = "clv_generate" },
    { "filler-never-runs", HELPER, TYPE, .verdict = "pass",
      .action = DROP_LAUNCH, .kernel = "clv_fill" },
    { "digest-never-runs", HELPER, TYPE, .verdict = "pass",
      .action = DROP_LAUNCH, .kernel = "clv_digest" },
    { "digest-dropped-once", HELPER, SOMETIMES, .verdict = "pass",
      .action = DROP_LAUNCH, .kernel = "clv_digest", .launch = 2 },
    { "digest-is-blind", HELPER, TYPE, .verdict = "pass",
      .from = "word[r] = words[at + r * CLV_TILE_COLUMNS]", .to = "word[r] = 0" },
    { "digest-skips-a-column", HELPER, ITEMS, .verdict = "pass",
      .from = "if (column >= job.columns)", .to = "if (column >= job.columns || column == 9)" },
    { "digest-multiplies-wrongly", HELPER, TYPE, .verdict = "pass",
      .from = "(uint)word[r] * key", .to = "(int)word[r] * key" },
    { "helpers-fail-to-build", HELPER, TYPE, .verdict = "pass",
      .from = "__kernel void clv_fill", .to = "__kernel int clv_fill" },
};
/* clang-format on */

const size_t fault_count = CLV_COUNT_OF(faults);
