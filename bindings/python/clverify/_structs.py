"""The structs and callback types of include/clverify, field for field. Results come as JSON."""

from __future__ import annotations

from ctypes import (
    CFUNCTYPE,
    POINTER,
    Structure,
    c_char_p,
    c_double,
    c_int,
    c_int32,
    c_uint,
    c_uint8,
    c_uint16,
    c_uint32,
    c_uint64,
    c_void_p,
)
from typing import Any

from ._constants import LOWER_LEVELS, MAX_LANES, MAX_OPERANDS, MAX_OUTPUTS

strings = POINTER(c_char_p)


def _sized(*groups: tuple[Any, str]) -> list[tuple[str, Any]]:
    """The fields of a struct that begins with its size; a group is a type and some names."""
    return [("size", c_uint32)] + [(name, kind) for kind, names in groups for name in names.split()]


class clv_device_info(Structure):
    _fields_ = _sized(
        (c_uint32, "index platform_index type opencl_version language_version embedded"),
        (c_uint32, "has_compiler has_long has_half has_double shares_memory"),
        (c_uint32, "compute_units clock_mhz"),
        (c_uint64, "half_config float_config double_config"),
        (c_uint64, "global_memory local_memory max_allocation max_work_group"),
        (c_char_p, "name vendor platform version driver_version extensions failure"),
    )


class clv_input(Structure):
    _fields_ = _sized(
        (c_uint16, "operand_count width"),
        (c_uint64 * MAX_LANES * MAX_OPERANDS, "bits"),
    )


class clv_options(Structure):
    _fields_ = _sized(
        (c_uint32, "level"),
        (c_uint64, "samples seed first_index index_count max_memory max_launch"),
        (c_uint32, "max_work_group widths threads driver_threads batch_size verify transfer fill"),
        (c_uint32, "language flush flags keep input_count waiver_count"),
        (POINTER(clv_input), "inputs"),
        (strings, "waivers"),
        (c_char_p, "build_options"),
        (c_void_p, "reserved"),
        (c_uint32, "shard_index shard_count"),
        (strings, "cases skips flakes"),
        (c_char_p, "baseline write_baseline results label reproducers dump"),
        (c_char_p, "junit html csv cts_json without"),
        (c_uint64, "time_ms workers"),
        (c_char_p, "digests json markdown implementation"),
        (c_uint32, "compile compilation_cache_mode"),
        (c_char_p, "compilation_cache_path compilation_program spirv_validator"),
    )


class clv_case_traits(Structure):
    _fields_ = _sized(
        (c_uint32, "types"),
        (c_uint32 * (LOWER_LEVELS + 1), "milliseconds"),
        (c_uint32, "grid_from grid_to"),
        (c_char_p, "grid_title cell_pattern"),
    )


class clv_signature(Structure):
    _fields_ = [  # noqa: RUF012
        ("operand_count", c_uint32),
        ("operand_types", c_uint32 * MAX_OPERANDS),
        ("result_count", c_uint32),
        ("result_types", c_uint32 * MAX_OUTPUTS),
    ]


class clv_summary(Structure):
    _fields_ = _sized(
        (c_uint32, "exit_status"),
        (c_uint64, "seed case_count finished failed unchecked input_count"),
        (c_char_p, "header heading text"),
        (c_uint64, "left_out"),
        (c_double, "seconds_left"),
    )


class clv_fuzz_totals(Structure):
    _fields_ = _sized(
        (c_uint32, "is_over"),
        (c_uint64, "seed kernels failures unreduced unconfirmed findings"),
        (c_uint64, "statements statements_run stores stores_seen"),
        (c_double, "seconds host_seconds"),
    )


class clv_progress(Structure):
    _fields_ = _sized(
        (c_uint32, "stage"),
        (c_uint64, "cases_done case_count inputs_done input_count building_count"),
        (strings, "building"),
        (c_char_p, "running"),
        (c_double, "seconds_left"),
    )


class clv_program_info(Structure):
    _fields_ = _sized(
        (c_uint32, "case_count"),
        (c_uint64, "hash"),
        (strings, "cases"),
        (c_char_p, "source build_options"),
        (c_void_p, "context device built"),
        (c_uint32, "was_supplied reserved"),
    )


_program = POINTER(clv_program_info)


class clv_hooks(Structure):
    _fields_ = _sized(
        (c_uint32, "reserved"),
        (c_void_p, "user"),
        (CFUNCTYPE(None, c_void_p, c_uint, c_char_p), "log"),
        (CFUNCTYPE(None, c_void_p, c_char_p), "case_begin"),
        (CFUNCTYPE(None, c_void_p, c_void_p), "case_end"),
        (CFUNCTYPE(c_int, c_void_p, POINTER(clv_progress)), "progress"),
        (CFUNCTYPE(None, c_void_p, c_char_p, c_void_p), "mismatch"),
        (CFUNCTYPE(c_int, c_void_p, _program, strings, strings), "edit_program"),
        (CFUNCTYPE(c_int, c_void_p, _program, POINTER(c_void_p)), "supply_program"),
        (CFUNCTYPE(c_int, c_void_p, _program, c_int, c_char_p), "program_built"),
    )


class clv_context_options(Structure):
    _fields_ = _sized(
        (c_uint32, "reserved"),
        (c_char_p, "device"),
        (POINTER(clv_hooks), "hooks"),
        (c_char_p, "opencl_library"),
        (c_void_p, "dispatch"),
        (CFUNCTYPE(c_void_p, c_void_p, c_char_p), "look_up"),
        (c_void_p, "look_up_user opencl_context opencl_device opencl_queue"),
        (c_uint32, "isolated timeout_ms"),
        (c_char_p, "worker_path"),
        (CFUNCTYPE(c_int, c_void_p), "should_stop"),
        (c_void_p, "should_stop_user"),
    )


class clv_conversion(Structure):
    _fields_ = _sized((c_uint32, "dest src saturate rounding"))


class clv_relational(Structure):
    _fields_ = _sized((c_uint32, "function type"))


class clv_integer(Structure):
    _fields_ = _sized((c_uint32, "function type"))


class clv_geometric(Structure):
    _fields_ = _sized((c_uint32, "function type ftz"))


class clv_random_kernel(Structure):
    _fields_ = _sized((c_uint32, "mode number"))


class clv_atomic(Structure):
    _fields_ = _sized((c_uint32, "operation type space spelling"))


class clv_c11(Structure):
    _fields_ = _sized((c_uint32, "operation type space"))


class clv_litmus(Structure):
    _fields_ = _sized((c_uint32, "shape order"))


class clv_math(Structure):
    _fields_ = _sized((c_uint32, "function type form"))


class clv_storage(Structure):
    _fields_ = _sized((c_uint32, "function type rounding generic"))


class clv_reference_block(Structure):
    _fields_ = _sized(
        (c_uint32, "count"),
        (c_void_p * MAX_OPERANDS, "operands"),
        (c_void_p, "results"),
        (POINTER(c_double), "high low"),
        (POINTER(c_int32), "scale"),
        (POINTER(c_uint8), "undefined"),
    )


class clv_custom(Structure):
    _fields_ = _sized(
        (c_uint32, "flags"),
        (c_uint32 * MAX_OPERANDS, "operand_types"),
        (c_uint32, "output_type widths language"),
        (c_double, "max_ulp"),
        (c_int32, "lowest_binade highest_binade"),
        (c_uint64, "edge_count"),
        (POINTER(c_uint64), "edges"),
        (c_char_p, "name expression preamble extensions"),
        (CFUNCTYPE(c_int, c_void_p, POINTER(clv_reference_block)), "reference"),
        (c_void_p, "user reserved"),
    )


def field_type(struct: type[Structure], name: str) -> Any:
    return next(field[1] for field in struct._fields_ if field[0] == name)
