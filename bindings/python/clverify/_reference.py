"""Calls a custom case's reference."""

from __future__ import annotations

import enum
import math
import operator
import struct
from collections.abc import Sequence
from ctypes import memmove, string_at
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Callable

from ._structs import clv_reference_block
from ._value import STRUCT_CODES, Value


class _Undefined(enum.Enum):
    UNDEFINED = enum.auto()


UNDEFINED = _Undefined.UNDEFINED
"""What a reference gives where any result will do."""

_BITS_CODES = {"e": "H", "f": "I", "d": "Q"}


@dataclass(frozen=True)
class ReferenceBlock:
    """Inputs whose true results are wanted, as typed buffers that NumPy can wrap. A half is its 16
    bits. The answers start as zeros; those that the case does not use are empty."""

    count: int
    operands: tuple[memoryview, ...]
    results: memoryview
    """An exact case writes these."""
    high: memoryview
    """A bounded case writes (high + low) * 2**scale; `high` is enough for half and float."""
    low: memoryview
    scale: memoryview
    undefined: memoryview
    """Set to 1 where any result will do."""


def _view(address: Any, count: int, code: str) -> memoryview:
    """Of a copy, which stays valid if the reference keeps it."""
    copy = bytearray(string_at(address, count * struct.calcsize(code)) if address else b"")
    return memoryview(copy).cast("H" if code == "e" else code)


def answer_block(
    raw: clv_reference_block,
    operands: Sequence[str],
    output: str,
    reference: Callable[[ReferenceBlock], object],
) -> None:
    codes = dict(results=STRUCT_CODES[output], high="d", low="d", scale="i", undefined="B")
    answers = {name: _view(getattr(raw, name), raw.count, code) for name, code in codes.items()}
    given = (_view(at, raw.count, STRUCT_CODES[type]) for at, type in zip(raw.operands, operands))
    reference(ReferenceBlock(raw.count, tuple(given), **answers))
    for name, view in answers.items():
        if view:
            memmove(getattr(raw, name), view.tobytes(), view.nbytes)


def _exact_bytes(answer: Any, code: str) -> bytes:
    """As C would store it: an integer wraps, and a float rounds to nearest."""
    if code in _BITS_CODES and not isinstance(answer, Value):
        try:
            return struct.pack(code, answer)
        except OverflowError:
            return struct.pack(code, math.copysign(math.inf, answer))
    bits = operator.index(answer) % (1 << 8 * struct.calcsize(code))
    return struct.pack(_BITS_CODES.get(code, code.upper()), bits)


def _unrounded(answer: Any) -> tuple[float, float, int]:
    if isinstance(answer, Value):
        answer = answer.number
    if isinstance(answer, float) or not answer or answer != answer or abs(answer) == math.inf:
        return float(answer), 0.0, 0
    exact = Fraction(*answer.as_integer_ratio())
    scale = exact.numerator.bit_length() - exact.denominator.bit_length()
    exact /= Fraction(2) ** scale
    return float(exact), float(exact - Fraction(float(exact))), scale


def one_at_a_time(
    reference: Callable[..., object], operands: Sequence[str], output: str, as_bits: bool
) -> Callable[[ReferenceBlock], None]:
    """Makes a block reference of one that takes numbers."""
    *codes, output_code = (
        _BITS_CODES.get(code, code) if as_bits else code
        for code in (STRUCT_CODES[type] for type in (*operands, output))
    )
    size = struct.calcsize(output_code)

    def answer_each(block: ReferenceBlock) -> None:
        columns = [struct.unpack(f"{block.count}{c}", v) for c, v in zip(codes, block.operands)]
        results = block.results.cast("B") if block.results else None
        for i, numbers in enumerate(zip(*columns)):
            answer = reference(*numbers)
            if answer is None:
                raise TypeError(
                    f"the reference gave None for {numbers}; give a number or UNDEFINED"
                )
            if answer is UNDEFINED:
                block.undefined[i] = 1
            elif results:
                results[i * size : (i + 1) * size] = _exact_bytes(answer, output_code)
            else:
                parts: Any = _unrounded(answer)
                block.high[i], block.low[i], block.scale[i] = parts

    return answer_each
