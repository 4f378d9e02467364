"""The library's references and its measure of error, on arrays. Neither needs a driver."""

from __future__ import annotations

import struct
import sys
from collections.abc import Sequence
from ctypes import Array, c_char, c_double, c_uint8, c_void_p, cast, create_string_buffer
from typing import Any

from ._constants import TYPE
from ._errors import InvalidArgumentError
from ._library import library
from ._structs import clv_signature

# The letters of the struct module, which NumPy shares.
_LETTERS = dict(
    zip("char uchar short ushort int uint long ulong half float double".split(), "bBhHiIqQefd")
)


def _letters(case: str) -> tuple[list[str], list[str]]:
    """Of the operands, and of the results."""
    made = clv_signature()
    library().clv_case_signature(case.encode(), made)
    operands = made.operand_types[: made.operand_count]
    results = made.result_types[: made.result_count]
    return [_LETTERS[TYPE.name(t)] for t in operands], [_LETTERS[TYPE.name(t)] for t in results]


def _is_numpy(values: Any) -> bool:
    return "numpy" in sys.modules and isinstance(values, sys.modules["numpy"].ndarray)


def _packed(values: Any, letter: str) -> bytes:
    """A NumPy array must have the very type, or its values would be rounded unseen."""
    if _is_numpy(values):
        wanted = sys.modules["numpy"].dtype(letter)
        if values.dtype != wanted:
            raise InvalidArgumentError(f"an array holds {values.dtype}; give one of {wanted}")
        return bytes(values.tobytes())
    try:
        return struct.pack(f"={len(values)}{letter}", *values)
    except (struct.error, OverflowError, TypeError) as error:
        raise InvalidArgumentError(f"give a sequence of values of the type: {error}") from None


def _buffers(
    case: str, arrays: Sequence[Any], letters: list[str]
) -> tuple[list[Array[c_char]], int]:
    """And how many values each has."""
    if len(arrays) != len(letters):
        raise InvalidArgumentError(f"{case} needs {len(letters)} arrays here, not {len(arrays)}")
    packed = [_packed(values, letter) for values, letter in zip(arrays, letters)]
    counts = {len(data) // struct.calcsize(letter) for data, letter in zip(packed, letters)}
    if len(counts) > 1:
        raise InvalidArgumentError(f"the arrays differ in length: {sorted(counts)}")
    return [create_string_buffer(data, len(data)) for data in packed], counts.pop()


def _pointers(buffers: Sequence[Array[c_char]]) -> Array[c_void_p]:
    return (c_void_p * len(buffers))(*(cast(buffer, c_void_p) for buffer in buffers))


def _unpacked(buffer: Array[Any], letter: str, like: Any) -> Any:
    if _is_numpy(like):
        return sys.modules["numpy"].frombuffer(buffer, letter).reshape(like.shape)
    return [value for (value,) in struct.iter_unpack("=" + letter, bytes(buffer))]


def reference(case: str, *operands: Any) -> Any:
    """The exact or correctly rounded results: a list, or an array for NumPy's; a pair for two.

    Where the specification defines none, a list has None, and NumPy's array is masked.
    """
    takes, gives = _letters(case)
    given, count = _buffers(case, operands, takes)
    results = [create_string_buffer(count * struct.calcsize(letter)) for letter in gives]
    defined = (c_uint8 * count)()
    library().clv_compute_references(
        case.encode(), _pointers(given), _pointers(results), defined, count
    )
    made = [_unpacked(result, letter, operands[0]) for result, letter in zip(results, gives)]
    if 0 in bytes(defined) and _is_numpy(operands[0]):
        mask = _unpacked(defined, "B", operands[0]) == 0
        made = [sys.modules["numpy"].ma.masked_array(array, mask) for array in made]
    elif 0 in bytes(defined):
        made = [[v if is_set else None for v, is_set in zip(one, bytes(defined))] for one in made]
    return made[0] if len(made) == 1 else tuple(made)


def ulp_error(case: str, *arrays: Any) -> Any:
    """The error of each result, given the operands and then the results.

    It is infinite where an exact or a prescribed result is missed, and NaN where none is defined.
    """
    takes, gives = _letters(case)
    given, count = _buffers(case, arrays, takes + gives)
    errors = (c_double * count)()
    operands, results = _pointers(given[: len(takes)]), _pointers(given[len(takes) :])
    library().clv_measure_errors(case.encode(), operands, results, errors, count)
    return _unpacked(errors, "d", arrays[0])
