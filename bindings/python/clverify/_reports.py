"""A run's totals, and results files: reading, reports and comparing. None of it needs a driver."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import POINTER, c_char_p, c_uint32, c_void_p
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Callable, cast

from ._arguments import Path, Paths, paths, refuse_unknown
from ._constants import RESULT_FORM
from ._gate import Gate
from ._hooks import c_hooks
from ._library import library, take_text
from ._options import Options, ReportOptions, c_options
from ._record import Record
from ._result import Result, take_result
from ._structs import clv_summary

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class Summary(Record):
    """The totals of a run. It is true only if `exit_status` is 0."""

    exit_status: int
    """The program's: 1 if a case failed, 2 if one was not checked, 77 if all were skipped."""
    seed: int
    case_count: int
    finished: int
    failed: int
    unchecked: int
    input_count: int
    header: dict[str, Any] = field(repr=False)
    """The first line of its results file."""
    heading: str = field(repr=False)
    text: str = field(repr=False)
    left_out: int
    """The cases that were skipped since the time was up."""
    seconds_left: float = field(compare=False)

    def __bool__(self) -> bool:
        return self.exit_status == 0

    def __str__(self) -> str:
        return self.text.strip()


@dataclass(frozen=True)
class Diff:
    """What changed between two runs."""

    exit_status: int
    """1 if something got worse, else 2 if not all could be compared, else 0."""
    text: str

    def __bool__(self) -> bool:
        raise TypeError("a diff is neither true nor false; see its exit_status")

    def __str__(self) -> str:
        return self.text.rstrip()


@dataclass(frozen=True)
class Bug:
    """A probable bug, with the fields of its entry in triage's JSON."""

    title: str
    cases: tuple[str, ...]
    rules: tuple[str, ...] = field(repr=False)
    shared: tuple[str, ...] = field(repr=False)
    passes: tuple[str, ...] = field(repr=False)
    section: str = field(repr=False)
    checked_by_cts: bool
    known: bool
    example: str = field(repr=False)
    evidence: str = field(repr=False)
    replay: str = field(repr=False)
    markdown: str = field(repr=False)
    caveat: str | None = field(default=None, repr=False)
    reproducer: str | None = field(default=None, repr=False)
    """The path of its C file, if one was written."""
    reproducer_text: str | None = field(default=None, repr=False)

    def __str__(self) -> str:
        return self.title


class Results(list[Result]):
    """The cases of one run, in catalogue order. Its summary says whether any are missing."""

    summary: Summary


def copy_summary(function: Callable[..., None], owner: c_void_p) -> Summary:
    raw = POINTER(clv_summary)()
    function(raw, owner)
    return Summary._copy(raw.contents, header=json.loads(raw.contents.header))


@contextmanager
def _opened(files: Paths, options: ReportOptions) -> Iterator[c_void_p]:
    refuse_unknown(options, ReportOptions.__annotations__, "option")
    lib, results, given = library(), c_void_p(), paths(files, "paths")
    made = c_options(cast(Options, options))
    lib.clv_results_read(results, given, len(given) - 1, made, c_hooks(Gate(), {}))
    try:
        yield results
    finally:
        lib.clv_results_destroy(results)


def read_results(
    path: Paths, *, baseline: Path | None = None, flakes: Paths | None = None
) -> Results:
    """Reads a results file, a folder of shards or a list of them, and may judge it anew."""
    lib, found, result = library(), Results(), c_void_p()
    with _opened(path, {"baseline": baseline, "flakes": flakes}) as results:
        found.summary = copy_summary(lib.clv_results_summary, results)
        lib.clv_results_at(results, 0, result)
        while result.value:
            found.append(take_result(result.value))
            lib.clv_results_at(results, len(found), result)
    return found


def report(paths: Paths, **options: Unpack[ReportOptions]) -> Summary:
    """Merges a run's results files, and writes each report or baseline that is named."""
    with _opened(paths, options) as results:
        library().clv_results_write(results)
        return copy_summary(library().clv_results_summary, results)


def take_bugs(function: Callable[..., None], owner: c_void_p) -> list[Bug]:
    written = c_char_p()
    function(written, owner, RESULT_FORM.numbers["json"])
    return [
        Bug(
            **{
                key: tuple(value) if isinstance(value, list) else value
                for key, value in group.items()
            }
        )
        for group in json.loads(take_text(written))["groups"]
    ]


def triage(paths: Paths, **options: Unpack[ReportOptions]) -> list[Bug]:
    """Ranks the probable bugs in any runs of one driver, and writes each file that is named."""
    options.setdefault("join_plans", True)
    with _opened(paths, options) as results:
        library().clv_results_write(results)
        return take_bugs(library().clv_results_triage, results)


def diff(
    *runs: Path, max_slowdown: float = 0, json: Path | None = None, html: Path | None = None
) -> Diff:
    """Compares the last two runs, each a results file or a folder of shards. The page has all."""
    written, status, given = c_char_p(), c_uint32(), paths(runs, "runs")
    files = c_options({"json": json, "html": html})
    library().clv_diff(written, status, given, len(runs), max_slowdown, files, c_hooks(Gate(), {}))
    return Diff(status.value, take_text(written))
