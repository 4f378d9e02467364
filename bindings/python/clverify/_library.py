"""Finds libclverify and declares its functions. Nothing is loaded until it is first needed."""

from __future__ import annotations

import functools
import os
import re
import sys
from ctypes import (
    CDLL,
    POINTER,
    Structure,
    c_char_p,
    c_double,
    c_int,
    c_int32,
    c_size_t,
    c_uint,
    c_uint8,
    c_uint32,
    c_uint64,
    c_void_p,
    sizeof,
)
from pathlib import Path
from typing import Any, TypeVar

from . import _structs as c
from ._errors import BY_STATUS, Error, LibraryError

PACKAGE = Path(__file__).parent
BUNDLED = PACKAGE / ("bin/libclverify.dll" if sys.platform == "win32" else "lib/libclverify.so.1")


class Status(c_int):
    """A clv_status that is returned; any but CLV_OK is raised."""


_handle = c_void_p
_out = POINTER(_handle)
_options = POINTER(c.clv_options)
_hooks = POINTER(c.clv_hooks)
_summary = POINTER(POINTER(c.clv_summary))
_context_options = POINTER(c.clv_context_options)

# By name: the type that it returns, then those of its arguments.
PROTOTYPES: dict[str, tuple[Any, ...]] = {
    "clv_version": (c_char_p,),
    "clv_last_error": (c_char_p,),
    "clv_status_name": (c_char_p, c_int32),
    "clv_type_name": (c_char_p, c_uint32),
    "clv_type_size": (c_uint32, c_uint32),
    "clv_value_format": (Status, c_char_p, c_size_t, c_uint32, c_uint64),
    "clv_rule_name": (c_char_p, c_size_t),
    "clv_rule_section": (c_char_p, c_size_t),
    "clv_rule_summary": (c_char_p, c_size_t),
    "clv_options_is_waived": (c_int, _options, c_char_p, c_char_p),
    "clv_case_list_create": (Status, _out, c.strings, c_size_t),
    "clv_case_list_create_in": (Status, _out, _handle, c.strings, c_size_t),
    "clv_case_list_destroy": (None, _handle),
    "clv_case_list_count": (c_size_t, _handle),
    "clv_case_list_name": (c_char_p, _handle, c_size_t),
    "clv_case_list_traits": (POINTER(c.clv_case_traits), _handle, c_size_t),
    "clv_device_list_create": (Status, _out),
    "clv_device_list_create_with": (Status, _out, _context_options),
    "clv_device_list_destroy": (None, _handle),
    "clv_device_list_count": (c_size_t, _handle),
    "clv_device_list_at": (POINTER(c.clv_device_info), _handle, c_size_t),
    "clv_context_create": (Status, _out, _context_options),
    "clv_context_destroy": (None, _handle),
    "clv_context_device": (POINTER(c.clv_device_info), _handle),
    "clv_context_set_hooks": (Status, _handle, _hooks),
    "clv_context_add_custom": (Status, _handle, POINTER(c.clv_custom)),
    "clv_cancel": (None, _handle),
    "clv_run_create": (Status, _out, _handle, c.strings, c_size_t, _options),
    "clv_run_next": (Status, _handle, _out),
    "clv_run_count": (c_size_t, _handle),
    "clv_run_destroy": (None, _handle),
    "clv_fuzz_create": (Status, _out, _handle, c.strings, c_size_t, _options),
    "clv_fuzz_next": (Status, _handle, c_uint32, _out),
    "clv_fuzz_totals_of": (POINTER(c.clv_fuzz_totals), _handle),
    "clv_fuzz_finding_count": (c_uint64, _handle, c_size_t),
    "clv_fuzz_destroy": (None, _handle),
    "clv_test_case": (Status, _handle, c_char_p, _options, _out),
    "clv_result_destroy": (None, _handle),
    "clv_result_write": (Status, c.strings, _handle, c_uint32),
    "clv_result_read": (Status, c_char_p, _out),
    "clv_result_final_status": (c_uint, _handle),
    "clv_result_is_resumed": (c_int, _handle),
    "clv_free": (None, c_char_p),
    "clv_run_summary": (Status, _summary, _handle),
    "clv_case_list_create_planned": (Status, _out, c.strings, c_size_t, _options, _hooks),
    "clv_results_read": (Status, _out, c.strings, c_size_t, _options, _hooks),
    "clv_results_destroy": (None, _handle),
    "clv_results_write": (Status, _handle),
    "clv_results_at": (Status, _handle, c_size_t, _out),
    "clv_results_summary": (Status, _summary, _handle),
    "clv_result_built_in": (c_void_p, _handle),
    "clv_results_triage": (Status, c.strings, _handle, c_uint32),
    "clv_run_triage": (Status, c.strings, _handle, c_uint32),
    "clv_diff": (
        Status,
        c.strings,
        POINTER(c_uint32),
        c.strings,
        c_size_t,
        c_double,
        _options,
        _hooks,
    ),
    "clv_case_signature": (Status, c_char_p, POINTER(c.clv_signature)),
    "clv_compute_references": (Status, c_char_p, _out, _out, POINTER(c_uint8), c_size_t),
    "clv_measure_errors": (Status, c_char_p, _out, _out, POINTER(c_double), c_size_t),
}

# Each of these has a function clv_test_NAME, and like the other settings a function clv_NAME_init.
FAMILIES = (
    c.clv_conversion,
    c.clv_relational,
    c.clv_integer,
    c.clv_geometric,
    c.clv_atomic,
    c.clv_c11,
    c.clv_litmus,
    c.clv_math,
    c.clv_storage,
    c.clv_random_kernel,
    c.clv_custom,
)
SETTINGS = (c.clv_options, c.clv_input, c.clv_hooks, c.clv_context_options, *FAMILIES)


def test_function(family: type[Structure]) -> str:
    return family.__name__.replace("clv_", "clv_test_").removesuffix("_kernel")


PROTOTYPES |= {test_function(f): (Status, _handle, POINTER(f), _options, _out) for f in FAMILIES}
PROTOTYPES |= {f"{s.__name__}_init": (Status, POINTER(s), c_size_t) for s in SETTINGS}


def text(chars: bytes | None) -> str:
    """Drivers promise no encoding."""
    return (chars or b"").decode(errors="replace")


def take_text(chars: c_char_p) -> str:
    """For one that the library has handed over."""
    try:
        return text(chars.value)
    finally:
        library().clv_free(chars)


def plain(name: str) -> str:
    """A driver's text must not steer the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", "?", name)


def error_for(status: int, message: str) -> Error:
    error = BY_STATUS.get(status, Error)(message or text(library().clv_status_name(status)))
    error.status = status
    return error


def _raise_status(status: Any, *_: object) -> Any:
    if status.value:
        raise error_for(status.value, text(library().clv_last_error()))


def _path() -> str:
    return os.environ.get("CLVERIFY_LIBRARY") or str(BUNDLED if BUNDLED.exists() else BUNDLED.name)


class Library:
    """Has each function of PROTOTYPES as an attribute."""

    def __init__(self, path: str) -> None:
        try:
            self._loaded = CDLL(path)
        except OSError as error:
            raise LibraryError(
                f"cannot load libclverify: {error}; install the package with pip, or set "
                "CLVERIFY_LIBRARY to the library's path"
            ) from None

    def __getattr__(self, name: str) -> Any:
        returned, *arguments = PROTOTYPES[name]
        try:
            function = self._loaded[name]
        except AttributeError as error:
            raise LibraryError(f"{error}; this package needs a newer libclverify") from None
        function.restype, function.argtypes = returned, arguments
        if returned is Status:
            function.errcheck = _raise_status
        setattr(self, name, function)
        return function


@functools.cache
def library() -> Library:
    return Library(_path())


Settings = TypeVar("Settings", bound=Structure)


def new(struct: type[Settings], **fields: object) -> Settings:
    made = struct()
    getattr(library(), f"{struct.__name__}_init")(made, sizeof(made))
    for name, value in fields.items():
        setattr(made, name, value)
    return made
