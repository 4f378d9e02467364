"""The outcome of a case. It is a copy, so it outlives its context, and it can be pickled."""

from __future__ import annotations

import json
import math
from collections.abc import Iterable
from ctypes import c_char_p, c_void_p
from dataclasses import dataclass, field
from typing import Any

from ._constants import FINAL_STATUS, RESULT_FORM, TYPE
from ._library import library, take_text
from ._record import Record
from ._value import Value


def _without_empty(record: dict[str, Any], *keys: str) -> dict[str, Any]:
    return {key: value for key, value in record.items() if value or key not in keys}


def _joined(values: Iterable[object]) -> str:
    return ", ".join(map(repr, values))


@dataclass(frozen=True, repr=False)
class Mismatch(Record):
    """One breach of a rule. Where no value is at fault, `detail` tells the story."""

    rule: str
    width: int
    lane: int
    variant: str
    index: int
    call: str
    input_types: tuple[str, ...]
    input: tuple[Value, ...]
    vector: tuple[tuple[Value, ...], ...]
    output_types: tuple[str, ...]
    expected: tuple[Value | tuple[Value, ...], ...]
    """The legal results: each a value, or a pair where there are two outputs."""
    got: tuple[Value, ...]
    detail: str
    work_item: int
    is_replayable: bool
    """Whether `inputs=[mismatch.vector], widths=mismatch.width` should bring it back."""
    reproducer: str | None = field(compare=False)
    """A stand-alone C file. None where there can be none; a file keeps only the first a rule."""
    attachments: dict[str, str] = field(default_factory=dict, compare=False)
    """By name, what the other fields cannot hold, such as a kernel or its launch."""
    replay: str = field(default="", compare=False)
    """The program's command that brings it back; empty for a custom case."""
    is_range: bool = False
    """Whether all from the second expected result to the third is legal too."""

    def to_dict(self) -> dict[str, Any]:
        """As in the results file, and without the reproducer."""
        record = super().to_dict()
        del record["reproducer"]
        return _without_empty(record, "detail", "attachments", "replay", "is_range")

    def __str__(self) -> str:
        place = f" in {self.call}" if self.call else ""
        width = f" at width {self.width}" if self.width else ""
        legal = [repr(one) for one in self.expected]
        if self.is_range:
            legal[1:3] = ["from " + " to ".join(legal[1:3])]
        parts = {
            "input": _joined(self.input),
            "expected": " or ".join(legal),
            "got": _joined(self.got),
        }
        told = [f"{name} {values}" for name, values in parts.items() if values]
        return f"{self.rule}{place}{width}: " + "; ".join(filter(None, [*told, self.detail]))

    def __repr__(self) -> str:
        return f"<Mismatch {str(self).splitlines()[0]}>"


@dataclass(frozen=True)
class Breach(Record):
    """How often one rule was broken at one width."""

    rule: str
    width: int
    count: int
    waived: int
    varying: int = 0
    """Of `count`, those that another run need not repeat, as in a race."""
    level_counts: tuple[int, ...] = ()
    """Of the others, those among each of the result's `level_inputs`."""

    def to_dict(self) -> dict[str, Any]:
        return _without_empty(super().to_dict(), "level_counts")


@dataclass(frozen=True)
class Timing(Record):
    """The time that one width's kernel took; the nanoseconds and clocks are for an element."""

    width: int
    launches: int
    elements: int
    seconds: float
    best_ns: float
    mean_ns: float
    best_clocks: float
    mean_clocks: float


@dataclass(frozen=True)
class Accuracy(Record):
    """The largest error of a case's floating-point results, and where it was met."""

    worst_ulp: float
    bound_ulp: float
    """Infinite if there is no bound, or if it varies."""
    input_types: tuple[str, ...]
    input: tuple[Value, ...]
    output_type: str
    got: Value

    def to_dict(self) -> dict[str, Any]:
        record = super().to_dict()
        if math.isinf(self.bound_ulp):
            del record["bound_ulp"]
        return record


@dataclass(frozen=True)
class Binade(Record):
    """The largest error where the first operand has one sign and one exponent."""

    is_negative: bool
    exponent: int
    worst_ulp: float


@dataclass(frozen=True)
class Outcome(Record):
    """How often a litmus test ended one way."""

    name: str
    variant: str
    count: int
    is_forbidden: bool

    def to_dict(self) -> dict[str, Any]:
        record = super().to_dict()
        record["forbidden"] = record.pop("is_forbidden")
        return record


@dataclass(frozen=True, repr=False)
class Result(Record):
    """The outcome of one case. It is true only if the case passed."""

    name: str
    verdict: str
    """One of "pass", "fail", "skip", "unjudged", "error", "cancelled", "crash" and "timeout"."""
    message: str
    inputs: int
    exhaustive: bool
    contended: bool | None
    """None in a case that needs no race."""
    mismatch_count: int
    lower_bound: bool
    seconds: float
    mismatches: tuple[Mismatch, ...]
    breaches: tuple[Breach, ...]
    notes: tuple[str, ...]
    timings: tuple[Timing, ...]
    accuracy: Accuracy | None
    binades: tuple[Binade, ...]
    outcomes: tuple[Outcome, ...]
    summary: str = field(compare=False)
    """A headline, then the first mismatch under each rule. Its wording may change."""
    skip_cause: str | None = None
    """One of "device", "options" and "host", if the case was skipped."""
    gross_error: bool = False
    """Nothing bounds the error, and an ordinary input's result is nowhere near the truth."""
    level_inputs: tuple[int, ...] = ()
    """Where there are breaches: how many of the first inputs are each lower level's."""
    final_status: str = "unchecked"
    """The verdict, seen through the baseline if there is one; see `is_accepted`."""
    expectation: str | None = None
    surprise: str | None = None
    caveat: str | None = None
    signal: str | None = None
    replay: str | None = field(default=None, compare=False)
    bits: str | None = None
    recalled_blocks: int = 0
    level: str | None = None
    left_out: bool = False
    stage: str | None = None
    frames: tuple[str, ...] = ()
    """These eleven are as in the results file."""
    built_in: Result | None = field(default=None, compare=False)
    """With `implementation`, the result of the driver's own function."""
    resumed: bool = field(default=False, compare=False)
    _json: str = field(default="", compare=False)

    def __bool__(self) -> bool:
        return self.passed

    @property
    def case(self) -> str:
        """The name, as the results file calls it."""
        return self.name

    @property
    def passed(self) -> bool:
        return self.verdict == "pass"

    @property
    def failed(self) -> bool:
        """Whether the driver was at fault."""
        return self.verdict in ("fail", "crash", "timeout")

    @property
    def is_accepted(self) -> bool:
        """Whether it lets its run pass, as a skip or a known failure does."""
        return self.final_status not in ("unchecked", "failed")

    @property
    def skipped(self) -> bool:
        return self.verdict == "skip"

    def to_dict(self) -> dict[str, Any]:
        """The case's line in the results file."""
        record: dict[str, Any] = json.loads(self._written("json"))
        return record

    def to_text(self, verbose: bool = False) -> str:
        """As the program shows it."""
        return self._written("full_text" if verbose else "text")

    def _written(self, form: str) -> str:
        result = c_void_p()
        library().clv_result_read(self._json.encode(), result)
        try:
            return _write(result.value or 0, form)
        finally:
            library().clv_result_destroy(result)

    def __str__(self) -> str:
        return self.summary

    def __repr__(self) -> str:
        return f"<Result {self.summary.splitlines()[0]}>"


def _write(result: int, form: str) -> str:
    written = c_char_p()
    library().clv_result_write(written, result, RESULT_FORM.numbers[form])
    return take_text(written)


def _values(texts: Iterable[str], types: Iterable[str]) -> tuple[Value, ...]:
    """A later release's type is left out."""
    return tuple(Value(int(bits, 16), to) for bits, to in zip(texts, types) if to in TYPE.numbers)


def _ulp(number: float) -> float:
    return math.inf if number > 1e307 else number


def _mismatch(record: dict[str, Any]) -> Mismatch:
    operands, outputs = (tuple(record.get(key, ())) for key in ("input_types", "output_types"))
    legal = [
        _values([one] if isinstance(one, str) else one, outputs)
        for one in record.get("expected", ())
    ]
    lanes = zip(record.get("vector", ()), operands)
    return Mismatch._read(
        record,
        input_types=operands,
        input=_values(record.get("input", ()), operands),
        vector=tuple(_values(row, [type] * len(row)) for row, type in lanes),
        output_types=outputs,
        expected=tuple(values[0] if len(values) == 1 else values for values in legal),
        got=_values(record.get("got", ()), outputs),
        reproducer=record.get("reproducer_text"),
        attachments=record.get("attachments", {}),
    )


def _accuracy(record: dict[str, Any]) -> Accuracy:
    return Accuracy._read(
        record,
        worst_ulp=_ulp(record["worst_ulp"]),
        bound_ulp=record.get("bound_ulp", math.inf),
        input_types=tuple(record["input_types"]),
        input=_values(record["input"], record["input_types"]),
        got=Value(int(record["got"], 16), record["output_type"]),
    )


def copy_result(result: int) -> Result:
    whole = _write(result, "full_json")
    record = json.loads(whole)
    built_in = library().clv_result_built_in(result)
    signs = record.get("accuracy", {}).get("binades", {})
    return Result._read(
        record,
        name=record["case"],
        mismatches=tuple(map(_mismatch, record.get("mismatches", ()))),
        breaches=tuple(
            Breach._read(breach, level_counts=tuple(breach.get("level_counts", ())))
            for breach in record.get("breaches", ())
        ),
        level_inputs=tuple(record.get("level_inputs", ()) if "breaches" in record else ()),
        notes=tuple(record.get("notes", ())),
        timings=tuple(map(Timing._read, record.get("timings", ()))),
        accuracy=_accuracy(record["accuracy"]) if "accuracy" in record else None,
        binades=tuple(
            Binade(sign == "negative", exponent, _ulp(ulp))
            for sign in ("positive", "negative")
            for exponent, ulp in signs.get(sign, ())
        ),
        outcomes=tuple(
            Outcome._read(outcome, is_forbidden=outcome.get("forbidden", False))
            for outcome in record.get("outcomes", ())
        ),
        final_status=FINAL_STATUS.name(library().clv_result_final_status(result)),
        resumed=bool(library().clv_result_is_resumed(result)),
        frames=tuple(record.get("frames", ())),
        built_in=copy_result(built_in) if built_in else None,
        _json=whole,
    )


def take_result(result: int) -> Result:
    """Copies the result, and destroys it."""
    try:
        return copy_result(result)
    finally:
        library().clv_result_destroy(result)
