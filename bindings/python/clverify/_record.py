"""What the dataclasses that are copied from the library's structs and JSON have in common."""

from __future__ import annotations

import dataclasses
import sys
from collections.abc import Mapping
from ctypes import Structure
from typing import Any, TypeVar

from ._library import text
from ._value import Value

Copy = TypeVar("Copy", bound="Record")


def _plain(value: object) -> object:
    if isinstance(value, Record):
        return value.to_dict()
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if isinstance(value, float):
        return min(value, sys.float_info.max / 2)  # JSON has no infinity
    return value.hex if isinstance(value, Value) else value


@dataclasses.dataclass(frozen=True)
class Record:
    @classmethod
    def _copy(cls: type[Copy], raw: Structure, **given: object) -> Copy:
        """Takes each field that is not given from the struct's field of the same name."""
        converters: dict[object, Any] = {"str": text, "bool": bool}
        for field in dataclasses.fields(cls):
            if field.name not in given:
                value = getattr(raw, field.name)
                given[field.name] = converters.get(field.type, lambda same: same)(value)
        return cls(**given)

    @classmethod
    def _read(cls: type[Copy], record: Mapping[str, Any], **given: object) -> Copy:
        """Takes each field that is not given from the key of the same name, if that is there."""
        empty: dict[object, object] = {"str": "", "int": 0, "float": 0.0, "bool": False}
        for field in dataclasses.fields(cls):
            given.setdefault(field.name, record.get(field.name, empty.get(field.type)))
        return cls(**given)

    def to_dict(self) -> dict[str, Any]:
        """Plain data, ready for JSON. Bit patterns are hex strings."""
        return {field.name: _plain(getattr(self, field.name)) for field in dataclasses.fields(self)}
