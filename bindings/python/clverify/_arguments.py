"""Checks Python's values on their way to C, where ctypes would silently wrap or cut them."""

from __future__ import annotations

import operator
import os
from collections.abc import Iterable
from ctypes import Array, c_char_p, c_void_p, sizeof
from typing import Any, Union

from ._errors import InvalidArgumentError

Patterns = Union[str, Iterable[str], None]
Path = Union[str, "os.PathLike[str]"]
Paths = Union[Path, Iterable[Path]]


def unsigned(value: Any, argument: str, bits: int = 64) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{argument} must be an integer, not {value!r}") from None
    if not 0 <= number < 1 << bits:
        raise InvalidArgumentError(f"{argument} cannot be {number}; give 0 to 2^{bits} - 1")
    return number


def address(value: Any, argument: str) -> int | None:
    """Takes an integer or a c_void_p."""
    if isinstance(value, c_void_p):
        return value.value
    return None if value is None else unsigned(value, argument, 8 * sizeof(c_void_p))


def chars(value: object, argument: str) -> bytes:
    if not isinstance(value, str):
        raise TypeError(f"{argument} must be a string, not {value!r}")
    if "\0" in value:
        raise InvalidArgumentError(f"{argument} cannot hold a zero byte")
    return value.encode(errors="surrogateescape")


def path_chars(value: Any, argument: str) -> bytes:
    return chars(os.fspath(value) if isinstance(value, os.PathLike) else value, argument)


def paths(values: Paths, argument: str) -> Array[c_char_p]:
    """With a NULL after them."""
    encoded = [path_chars(value, f"each of {argument}") for value in listed(values)]
    return (c_char_p * (len(encoded) + 1))(*encoded)


def listed(value: Any) -> list[Any]:
    """One string or number is a list of one, and None is an empty one."""
    if isinstance(value, Iterable) and not isinstance(value, (str, bytes)):
        return list(value)
    return [] if value is None else [value]


def strings(values: Patterns, argument: str) -> Array[c_char_p]:
    encoded = [chars(value, f"each of {argument}") for value in listed(values)]
    return (c_char_p * len(encoded))(*encoded)


def refuse_unknown(given: Iterable[str], known: Iterable[str], kind: str) -> None:
    names = sorted(known)
    for name in given:
        if name not in names:
            raise TypeError(f"there is no {kind} {name!r}; give some of: {', '.join(names)}")
