"""Many cases in one go."""

from __future__ import annotations

from collections.abc import Iterator
from ctypes import Array, c_char_p, c_void_p
from typing import TYPE_CHECKING

from ._errors import BusyError, InvalidArgumentError
from ._handle import Handle
from ._library import library
from ._reports import Bug, Summary, copy_summary, take_bugs
from ._result import Result, take_result
from ._structs import clv_options

if TYPE_CHECKING:
    from ._context import Context


class Run(Iterator[Result]):
    """Yields each case's result as it comes, in catalogue order. Context.run() makes one.

    It closes at its end, at an exception, with its context, and when nothing refers to it.
    """

    case_count: int
    """How many cases it was planned with."""

    def __init__(self, context: Context, patterns: Array[c_char_p], options: clv_options) -> None:
        lib = library()
        self._context = context
        self._handle = Handle(self, lib.clv_run_destroy)
        self._is_over = False
        self._summary: Summary | None = None
        self._bugs: list[Bug] | None = None

        def create(owner: c_void_p) -> int:
            with self._handle.use() as run:
                lib.clv_run_create(run, owner, patterns, len(patterns), options)
                return int(lib.clv_run_count(run))

        self.case_count = context._call(create)

    def __bool__(self) -> bool:
        """Or `assert context.run(...)` would pass, with nothing run."""
        raise TypeError("a run is neither true nor false; all(run) says whether each case passed")

    def __iter__(self) -> Run:
        return self

    def __next__(self) -> Result:
        if self._is_over:
            raise StopIteration
        if self._handle.is_closed:  # to stop here would pass for a whole run
            raise InvalidArgumentError("the run's context was closed before the run was over")
        has_begun = False

        def step(_context: c_void_p) -> Result | None:
            nonlocal has_begun
            has_begun, result = True, c_void_p()
            with self._handle.use() as run:
                library().clv_run_next(run, result)
                if not result.value:
                    self._summary = copy_summary(library().clv_run_summary, run)
                    self._bugs = take_bugs(library().clv_run_triage, run)
            return take_result(result.value) if result.value else None

        try:
            result = self._context._call(step)
        except BaseException as error:
            if has_begun or not isinstance(error, BusyError):
                self.close()
            raise
        if result is None:
            self.close()
            raise StopIteration
        return result

    @property
    def summary(self) -> Summary:
        """The totals so far."""

        def ask(_context: c_void_p) -> Summary:
            with self._handle.use() as run:
                return copy_summary(library().clv_run_summary, run)

        return self._context._call(ask) if self._summary is None else self._summary

    @property
    def bugs(self) -> list[Bug]:
        """The probable bugs so far, ranked."""

        def ask(_context: c_void_p) -> list[Bug]:
            with self._handle.use() as run:
                return take_bugs(library().clv_run_triage, run)

        return self._context._call(ask) if self._bugs is None else self._bugs

    def finish(self) -> Summary:
        """Runs the cases that are left, and gives the totals."""
        for _ in self:
            pass
        return self.summary

    def close(self) -> None:
        """Ends the run. The reports of one that is not over say that it is incomplete."""
        self._is_over = True
        self._handle.close()

    def __enter__(self) -> Run:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Run of {self.case_count} cases{', closed' * self._handle.is_closed}>"
