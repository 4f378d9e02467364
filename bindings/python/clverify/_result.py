"""The outcome of a case. It is a copy, so it outlives its context, and it can be pickled."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any, Callable

from ._constants import CONTENTION, LOWER_LEVELS, SKIP_CAUSE
from ._library import library, text
from ._record import Record
from ._structs import clv_accuracy, clv_breach, clv_mismatch
from ._value import Value


def _type_names(numbers: Iterable[int]) -> tuple[str, ...]:
    return tuple(text(library().clv_type_name(number)) for number in numbers)


def _values(bits: Iterable[int], types: Iterable[str]) -> tuple[Value, ...]:
    return tuple(map(Value, bits, types))


def _without_empty(record: dict[str, Any], *keys: str) -> dict[str, Any]:
    return {key: value for key, value in record.items() if value or key not in keys}


def _joined(values: Iterable[object], separator: str = ", ") -> str:
    return separator.join(map(repr, values))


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
    """A stand-alone C file. None where there can be none, and in the mismatch hook."""
    attachments: dict[str, str] = field(default_factory=dict, compare=False)
    """By name, what the other fields cannot hold, such as a kernel or its launch."""

    def to_dict(self) -> dict[str, Any]:
        """As in the results file, and without the reproducer."""
        record = super().to_dict()
        del record["reproducer"]
        return _without_empty(record, "detail", "attachments")

    def __str__(self) -> str:
        place = f" in {self.call}" if self.call else ""
        width = f" at width {self.width}" if self.width else ""
        parts = {
            "input": _joined(self.input),
            "expected": _joined(self.expected, " or "),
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
    """One of "pass", "fail", "skip", "unjudged", "error" and "cancelled"."""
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
        return self.verdict == "fail"

    @property
    def skipped(self) -> bool:
        return self.verdict == "skip"

    def to_dict(self) -> dict[str, Any]:
        """As the case's line in the results file."""
        record = super().to_dict()
        del record["summary"]
        if self.contended is None:
            del record["contended"]
        binades = record.pop("binades")
        if self.accuracy:
            signs: dict[str, list[object]] = {"positive": [], "negative": []}
            record["accuracy"]["binades"] = signs
            for binade in binades:
                pair = [binade["exponent"], float(f"{binade['worst_ulp']:.4g}")]
                signs["negative" if binade["is_negative"] else "positive"].append(pair)
        optional = (
            "message skip_cause gross_error lower_bound level_inputs breaches notes timings "
            "accuracy outcomes"
        )
        return _without_empty({"case": record.pop("name")} | record, *optional.split())

    def __str__(self) -> str:
        return self.summary

    def __repr__(self) -> str:
        return f"<Result {self.summary.splitlines()[0]}>"


def copy_mismatch(raw: clv_mismatch, reproducer: bytes | None = None) -> Mismatch:
    operands = _type_names(raw.operand_types[: raw.operand_count])
    outputs = _type_names(raw.output_types[: raw.output_count])
    legal = [_values(bits, outputs) for bits in raw.expected[: raw.expected_count]]
    return Mismatch._copy(
        raw,
        input_types=operands,
        input=_values(raw.input, operands),
        vector=tuple(_values(row, [type] * raw.width) for row, type in zip(raw.vector, operands)),
        output_types=outputs,
        expected=tuple(values[0] if len(values) == 1 else values for values in legal),
        got=_values(raw.got, outputs),
        reproducer=text(reproducer) or None,
        attachments={
            text(attachment[0].name): text(attachment[0].text)
            for attachment in takewhile(bool, raw.attachments)
        },
    )


def _copy_accuracy(raw: clv_accuracy) -> Accuracy:
    operands = _type_names(raw.operand_types[: raw.operand_count])
    (output,) = _type_names([raw.output_type])
    return Accuracy._copy(
        raw,
        input_types=operands,
        input=_values(raw.input, operands),
        output_type=output,
        got=Value(raw.got, output),
    )


def copy_result(result: int) -> Result:
    lib = library()

    def each(kind: type[Record], count: Callable[..., int], at: Callable[..., Any]) -> Any:
        return tuple(kind._copy(at(result, i).contents) for i in range(count(result)))

    def copy_breach(raw: clv_breach) -> Breach:
        return Breach._copy(raw, level_counts=tuple(raw.at_level[: len(level_inputs)]))

    ends = [lib.clv_result_level_input_count(result, i + 1) for i in range(LOWER_LEVELS)]
    level_inputs = tuple(filter(None, ends)) if lib.clv_result_breach_count(result) else ()
    skip_cause = lib.clv_result_skip_cause(result)
    contention = CONTENTION.name(lib.clv_result_contention(result))
    accuracy = lib.clv_result_accuracy(result)
    return Result(
        name=text(lib.clv_result_name(result)),
        verdict=text(lib.clv_verdict_name(lib.clv_result_verdict(result))),
        message=text(lib.clv_result_message(result)),
        inputs=lib.clv_result_input_count(result),
        exhaustive=bool(lib.clv_result_is_exhaustive(result)),
        contended=None if contention == "not_sought" else contention == "contended",
        mismatch_count=lib.clv_result_mismatch_count(result),
        lower_bound=bool(lib.clv_result_count_is_lower_bound(result)),
        seconds=lib.clv_result_seconds(result),
        mismatches=tuple(
            copy_mismatch(
                lib.clv_result_kept(result, i).contents, lib.clv_result_reproducer(result, i)
            )
            for i in range(lib.clv_result_kept_count(result))
        ),
        breaches=tuple(
            copy_breach(lib.clv_result_breach(result, i).contents)
            for i in range(lib.clv_result_breach_count(result))
        ),
        notes=tuple(
            text(lib.clv_result_note(result, i)) for i in range(lib.clv_result_note_count(result))
        ),
        timings=each(Timing, lib.clv_result_timing_count, lib.clv_result_timing),
        accuracy=_copy_accuracy(accuracy.contents) if accuracy else None,
        binades=each(Binade, lib.clv_result_binade_count, lib.clv_result_binade),
        outcomes=each(Outcome, lib.clv_result_outcome_count, lib.clv_result_outcome),
        summary=text(lib.clv_result_summary(result)),
        skip_cause=SKIP_CAUSE.name(skip_cause) if skip_cause else None,
        gross_error=bool(lib.clv_result_has_gross_error(result)),
        level_inputs=level_inputs,
    )


def take_result(result: int) -> Result:
    """Copies the result, and destroys it."""
    try:
        return copy_result(result)
    finally:
        library().clv_result_destroy(result)
