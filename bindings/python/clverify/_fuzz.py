"""Fuzzing with random kernels."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator
from ctypes import Array, c_char_p, c_void_p
from typing import TYPE_CHECKING

from ._handle import Handle
from ._library import library
from ._record import Record
from ._result import Result, take_result
from ._structs import clv_options

if TYPE_CHECKING:
    from ._context import Context

_WAIT_MS = 250  # between two updates of the totals


@dataclasses.dataclass(frozen=True)
class FuzzTotals(Record):
    """As clv_fuzz_totals. `counts` says how many kernels have shown each finding."""

    is_over: bool
    seed: int
    kernels: int
    failures: int
    unreduced: int
    unconfirmed: int
    findings: int
    statements: int
    statements_run: int
    stores: int
    stores_seen: int
    seconds: float
    host_seconds: float
    counts: tuple[int, ...]


class Fuzz(Iterator[Result]):
    """Yields each distinct finding as it comes, reduced. Context.fuzz() makes one.

    It closes at its end, at an exception, with its context, and when nothing refers to it. The
    files then have all that was found.
    """

    totals: FuzzTotals
    """So far. Another thread may read it for progress."""

    def __init__(self, context: Context, patterns: Array[c_char_p], options: clv_options) -> None:
        self._context = context
        self._handle = Handle(self, library().clv_fuzz_destroy)

        def create(owner: c_void_p) -> None:
            with self._handle.use() as fuzz:
                library().clv_fuzz_create(fuzz, owner, patterns, len(patterns), options)
                self._copy_totals(fuzz)

        context._call(create)

    def _copy_totals(self, fuzz: c_void_p) -> None:
        raw = library().clv_fuzz_totals_of(fuzz).contents
        counts = tuple(library().clv_fuzz_finding_count(fuzz, i) for i in range(raw.findings))
        self.totals = FuzzTotals._copy(raw, counts=counts)

    def _step(self, _context: c_void_p) -> Result | None:
        result = c_void_p()
        with self._handle.use() as fuzz:
            library().clv_fuzz_next(fuzz, _WAIT_MS, result)
            self._copy_totals(fuzz)
        return take_result(result.value) if result.value else None

    def __bool__(self) -> bool:
        """Or `assert not context.fuzz(...)` would mean nothing."""
        raise TypeError("fuzzing is neither true nor false; list(fuzz) gives its findings")

    def __iter__(self) -> Fuzz:
        return self

    def __next__(self) -> Result:
        try:
            while not self.totals.is_over:
                result = self._context._call(self._step)
                if result is not None:
                    return result
        except BaseException:
            self.close()
            raise
        self.close()
        raise StopIteration

    def close(self) -> None:
        """Stops it, and saves what has been found."""
        self._handle.close()

    def __enter__(self) -> Fuzz:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
