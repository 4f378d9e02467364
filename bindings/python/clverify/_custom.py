"""A vendor's own built-ins."""

from __future__ import annotations

from collections.abc import Sequence
from ctypes import c_uint64
from dataclasses import dataclass
from typing import Any, Callable

from ._arguments import chars, listed, unsigned
from ._constants import CUSTOM_FLAGS, MAX_OPERANDS, TYPE
from ._errors import InvalidArgumentError
from ._gate import Gate
from ._library import new
from ._options import language_number, width_bits
from ._reference import ReferenceBlock, answer_block, one_at_a_time
from ._structs import clv_custom, field_type


@dataclass(frozen=True)
class Custom:
    """An expression in x, y and z, each lane of which depends on that lane's operands alone.

    It needs one of the two references, which may be called from several threads at once.
    """

    name: str
    expression: str
    """OpenCL C. "$N" stands for the width's suffix, as in "convert_int$N(x)"."""
    operand_types: str | Sequence[str]
    output_type: str
    reference: Callable[..., object] | None = None
    """Takes the operands as numbers, and gives the true result or UNDEFINED."""
    block_reference: Callable[[ReferenceBlock], object] | None = None
    """Answers many inputs at once."""
    max_ulp: float = 0
    """0: the results must be exact."""
    binades: tuple[int, int] = (0, 0)
    """The lowest and highest exponents of most floating samples; by default -32 and 32."""
    widths: int | Sequence[int] | None = None
    language: str | int | None = None
    edges: Sequence[int | Sequence[int]] = ()
    """Inputs to test first, each with the bits of every operand."""
    preamble: str = ""
    extensions: str | Sequence[str] = ()
    bitwise: bool = False
    """Floating values are only bits, for the judge and for `reference`."""
    any_zero_sign: bool = False


def _edges(custom: Custom, operand_count: int) -> list[int]:
    rows = [listed(row) for row in listed(custom.edges)]
    if any(len(row) != operand_count for row in rows):
        raise InvalidArgumentError(f"each of edges must have {operand_count} operands")
    return [unsigned(bits, "an edge's bit pattern") for row in rows for bits in row]


def _reference(gate: Gate, custom: Custom, operands: list[str], output: str) -> Any:
    if custom.block_reference and not custom.reference:
        answer = custom.block_reference
    elif custom.reference and not custom.block_reference:
        answer = one_at_a_time(custom.reference, operands, output, custom.bitwise)
    else:
        raise InvalidArgumentError("a custom case needs either reference or block_reference")

    def callback(_user: object, block: Any) -> Any:
        stop = gate.run_here(lambda: answer_block(block.contents, operands, output, answer), True)
        return bool(stop)

    return field_type(clv_custom, "reference")(callback)


def c_custom(gate: Gate, custom: Custom) -> clv_custom:
    """The struct keeps the reference alive, so it must be kept as long as the case can run."""
    operands = [TYPE.number(name, "operand_types") for name in listed(custom.operand_types)]
    if not 1 <= len(operands) <= MAX_OPERANDS:
        raise InvalidArgumentError(f"operand_types must have 1 to {MAX_OPERANDS} types")
    output = TYPE.number(custom.output_type, "output_type")
    edges = _edges(custom, len(operands))
    lowest, highest = custom.binades
    if max(abs(lowest), abs(highest)) >= 1 << 31:
        raise InvalidArgumentError(f"binades cannot be {custom.binades}; give two exponents")
    return new(
        clv_custom,
        flags=sum(bit for name, bit in CUSTOM_FLAGS.items() if getattr(custom, name)),
        operand_types=tuple(operands),
        output_type=output,
        widths=0 if custom.widths is None else width_bits(custom.widths),
        language=language_number(custom.language or 0),
        max_ulp=custom.max_ulp,
        lowest_binade=lowest,
        highest_binade=highest,
        edge_count=len(edges) // len(operands),
        edges=(c_uint64 * len(edges))(*edges),
        name=chars(custom.name, "name"),
        expression=chars(custom.expression, "expression"),
        preamble=chars(custom.preamble, "preamble") or None,
        extensions=chars(" ".join(listed(custom.extensions)), "extensions") or None,
        reference=_reference(gate, custom, list(map(TYPE.name, operands)), TYPE.name(output)),
    )
