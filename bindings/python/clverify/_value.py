"""Values of OpenCL C's types, which cross the API as bit patterns."""

from __future__ import annotations

import struct
from ctypes import create_string_buffer

from ._arguments import unsigned
from ._constants import TYPE, VALUE_TEXT_SIZE
from ._library import library, text

STRUCT_CODES = dict(zip(TYPE.numbers, "bBhHiIqQefd"))


def type_size(type: str) -> int:
    """In bytes."""
    return int(library().clv_type_size(TYPE.number(type, "type")))


class Value(int):
    """A bit pattern that knows its type. It compares and computes as the plain integer."""

    type: str

    def __new__(cls, bits: int, type: str) -> Value:
        value = super().__new__(cls, unsigned(bits, f"the bits of a {type}", 8 * type_size(type)))
        value.type = type.lower()
        return value

    def __reduce__(self) -> tuple[object, ...]:
        return Value, (int(self), self.type)

    @property
    def hex(self) -> str:
        """As in the results file: "0x7fc00000"."""
        return f"0x{self:0{2 * type_size(self.type)}x}"

    @property
    def text(self) -> str:
        """In decimal, with the digits needed to identify it: "-7", "0.100000001", "nan"."""
        room = create_string_buffer(VALUE_TEXT_SIZE)
        library().clv_value_format(room, len(room), TYPE.numbers[self.type], self)
        return text(room.value)

    @property
    def number(self) -> int | float:
        """What the bits stand for."""
        packed = self.to_bytes(type_size(self.type), "little")
        number: int | float = struct.unpack("<" + STRUCT_CODES[self.type], packed)[0]
        return number

    def __repr__(self) -> str:
        return f"{self.hex} ({self.text})"

    def __str__(self) -> str:
        return int.__repr__(self)
