"""The constants of include/clverify. An enum's values go by lower-case names."""

from __future__ import annotations

from ._errors import InvalidArgumentError

MAX_OPERANDS = 3
MAX_OUTPUTS = 2
MAX_LANES = 16
LOWER_LEVELS = 3
VALUE_TEXT_SIZE = 32
NO_INDEX = 2**32 - 1
NO_TIMEOUT = 2**32 - 1


class Names:
    """The names of a C enum's values, which are consecutive."""

    def __init__(self, c_name: str, first: int, names: str, also: Names | None = None) -> None:
        self.c_name = c_name
        self.own = {name: first + i for i, name in enumerate(names.split())}
        self.numbers: dict[str, int] = (also.numbers if also else {}) | self.own
        self._names = {number: name for name, number in self.numbers.items()}

    def number(self, name: str | None, argument: str) -> int:
        """None is 0, the default. The program's spellings, with hyphens, are taken too."""
        if name is None:
            return 0
        key = name.lower().replace("-", "_") if isinstance(name, str) else ""
        if key not in self.numbers:
            choices = ", ".join(self.numbers)
            raise InvalidArgumentError(f"{argument} cannot be {name!r}; give one of: {choices}")
        return self.numbers[key]

    def name(self, number: int) -> str:
        """A newer library's value goes by its number."""
        return self._names.get(number, str(number))


TYPE = Names("clv_type", 1, "char uchar short ushort int uint long ulong half float double")
ROUNDING = Names("clv_rounding", 0, "default rte rtp rtn rtz")
LEVEL = Names("clv_level", 1, "smoke quick standard exhaustive")
VERIFY = Names("clv_verify", 0, "auto digest in_place readback")
TRANSFER = Names("clv_transfer", 0, "auto copy map host_ptr sub_buffer event")
FILL = Names("clv_fill", 0, "auto host device")
FLUSH = Names("clv_flush", 0, "auto allow forbid")
COMPILE = Names("clv_compile", 0, "source spir_v binary")
CACHE_MODE = Names("clv_cache_mode", 0, "compile_if_absent force_read overwrite dump_cl_files")
FINAL_STATUS = Names(
    "clv_final_status", 0, "skipped unjudged uncontended passed gross known unchecked failed"
)
RESULT_FORM = Names("clv_result_form", 1, "text full_text json full_json")
LOG_LEVEL = Names("clv_log_level", 1, "debug info warning driver notice")
STAGE = Names("clv_stage", 1, "build launch")

RELATIONAL_FUNCTION = Names(
    "clv_relational_function",
    1,
    "isequal isnotequal isgreater isgreaterequal isless islessequal islessgreater isordered "
    "isunordered isfinite isinf isnan isnormal signbit equal not_equal less less_equal greater "
    "greater_equal select bitselect any all not",
)
INTEGER_FUNCTION = Names(
    "clv_integer_function",
    1,
    "abs abs_diff add_sat sub_sat hadd rhadd min max clamp clz ctz popcount mul_hi mad_hi "
    "mad_sat rotate upsample mul24 mad24 bitfield_insert bitfield_extract_signed "
    "bitfield_extract_unsigned bit_reverse dot_uchar4_uchar4 dot_char4_char4 dot_uchar4_char4 "
    "dot_char4_uchar4 dot_acc_sat_uchar4_uchar4 dot_acc_sat_char4_char4 "
    "dot_acc_sat_uchar4_char4 dot_acc_sat_char4_uchar4 dot_4x8packed_uu dot_4x8packed_ss "
    "dot_4x8packed_us dot_4x8packed_su dot_acc_sat_4x8packed_uu dot_acc_sat_4x8packed_ss "
    "dot_acc_sat_4x8packed_us dot_acc_sat_4x8packed_su",
)
GEOMETRIC_FUNCTION = Names(
    "clv_geometric_function",
    1,
    "dot cross length distance normalize fast_length fast_distance fast_normalize",
)
ATOMIC_OPERATION = Names(
    "clv_atomic_operation",
    1,
    "add sub xchg min max inc dec cmpxchg and or xor add_index add_index_bin",
)
ATOMIC_SPACE = Names("clv_atomic_space", 0, "global local")
ATOMIC_SPELLING = Names("clv_atomic_spelling", 0, "default atomic atom")
C11_OPERATION = Names(
    "clv_c11_operation",
    1,
    "init load store exchange compare_exchange_strong compare_exchange_weak fetch_add fetch_sub "
    "fetch_min fetch_max fetch_and fetch_or fetch_xor test_and_set clear",
)
C11_TYPE = Names("clv_c11_type", 256, "flag intptr_t uintptr_t size_t ptrdiff_t", also=TYPE)
LITMUS_SHAPE = Names("clv_litmus_shape", 1, "mp mp_plain sb lb 2plus2w s r corr corw cowr coww")
LITMUS_ORDER = Names("clv_litmus_order", 1, "relaxed acq_rel seq_cst acq_rel_fences seq_cst_fences")
MATH_FUNCTION = Names(
    "clv_math_function",
    1,
    "add subtract multiply divide reciprocal negation multiply_add acos acosh acospi asin asinh "
    "asinpi atan atan2 atan2pi atanh atanpi cbrt ceil copysign cos cosh cospi erf erfc exp exp2 "
    "exp10 expm1 fabs fdim floor fma fmax fmin fmod fract frexp hypot ilogb ldexp lgamma "
    "lgamma_r log log2 log10 log1p logb mad maxmag minmag modf nan nextafter pow pown powr "
    "remainder remquo rint rootn round rsqrt sin sincos sinh sinpi sqrt tan tanh tanpi tgamma "
    "trunc clamp degrees max min mix radians sign smoothstep step",
)
MATH_FORM = Names("clv_math_form", 0, "plain correctly_rounded half native generic ftz relaxed")
RANDOM_MODE = Names("clv_random_mode", 1, "expression control aggregate barrier group mixed")
STORAGE_FUNCTION = Names(
    "clv_storage_function", 1, "vload_half vloada_half vstore_half vstorea_half"
)


def _bits(names: str) -> dict[str, int]:
    return {name: 1 << i for i, name in enumerate(names.split())}


DEVICE_TYPES = _bits("default cpu gpu accelerator custom")
FLAGS = _bits(
    "denorms_are_zero relaxed_math no_double no_half build_only stop_at_failure time_kernels "
    "not_derived resume random_seed close_device all_reproducers join_plans "
    "disable_spirv_validation"
)
CUSTOM_FLAGS = _bits("bitwise any_zero_sign")
