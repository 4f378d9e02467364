"""Turns keywords into a clv_options."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Sequence
from ctypes import c_char_p, sizeof
from typing import Any, TypedDict, Union

from ._arguments import (
    Path,
    Paths,
    listed,
    path_chars,
    paths,
    refuse_unknown,
    strings,
    unsigned,
)
from ._constants import CACHE_MODE, COMPILE, FILL, FLAGS, FLUSH, LEVEL, MAX_LANES, MAX_OPERANDS, TRANSFER, VERIFY
from ._errors import InvalidArgumentError
from ._library import new
from ._structs import clv_input, clv_options, field_type

Input = Union[int, Sequence[Union[int, Sequence[int]]]]
"""The bits of one operand, or an entry for each operand: its bits, or those of each lane."""


class ReportOptions(TypedDict, total=False):
    """The keywords of report(), which a run takes too."""

    baseline: Path | None
    flakes: Paths | None
    write_baseline: Path | None
    junit: Path | None
    html: Path | None
    csv: Path | None
    cts_json: Path | None
    json: Path | None
    markdown: Path | None
    waivers: str | Iterable[str] | None
    reproducers: Path | None
    all_reproducers: bool
    join_plans: bool


class Options(ReportOptions, total=False):
    """The keywords of Context.run() and Context.test_*(). None means the default."""

    level: str | None
    samples: int | None
    seed: int | None
    first_index: int | None
    index_count: int | None
    inputs: Iterable[Input] | None
    widths: int | Iterable[int] | None
    max_memory: int | None
    max_launch: int | None
    max_work_group: int | None
    threads: int | None
    driver_threads: int | None
    batch_size: int | None
    verify: str | None
    transfer: str | None
    fill: str | None
    language: str | int | None
    build_options: str | None
    flush: str | None
    keep: int | None
    denorms_are_zero: bool
    relaxed_math: bool
    no_double: bool
    no_half: bool
    build_only: bool
    stop_at_failure: bool
    time_kernels: bool
    not_derived: bool
    random_seed: bool
    close_device: bool
    shard: str | tuple[int, int] | None
    cases: Paths | None
    skips: Paths | None
    results: Path | None
    resume: bool
    label: str | None
    dump: Path | None
    without: str | Iterable[str] | None
    time: float | str | None
    workers: int | None
    digests: Path | None
    implementation: str | None
    compile: str | None
    compilation_program: Path | None
    compilation_cache_path: Path | None
    compilation_cache_mode: str | None
    spirv_validator: Path | None
    disable_spirv_validation: bool


_CHOICES = {"level": LEVEL, "verify": VERIFY, "transfer": TRANSFER, "fill": FILL, "flush": FLUSH, "compile": COMPILE, "compilation_cache_mode": CACHE_MODE}
_WIDTHS = (1, 2, 3, 4, 8, 16)


def width_bits(value: Any) -> int:
    widths = {unsigned(width, "each of widths") for width in listed(value)}
    if not widths or not widths.issubset(_WIDTHS):
        raise InvalidArgumentError(f"widths cannot be {value!r}; give some of {_WIDTHS}")
    return sum(1 << width for width in widths)


def language_number(value: Any) -> int:
    if isinstance(value, int):
        return unsigned(value, "language", 32)
    version = re.fullmatch(r"(?:CL)?([1-9])\.([0-9])", str(value))
    if not version:
        raise InvalidArgumentError(f'language cannot be {value!r}; give a version, such as "1.2"')
    return 100 * int(version[1]) + 10 * int(version[2])


def _input(value: Any) -> clv_input:
    operands = [listed(operand) for operand in listed(value)]
    widths = {len(lanes) for lanes in operands} - {1}
    if not 1 <= len(operands) <= MAX_OPERANDS or len(widths) > 1 or not widths.issubset(_WIDTHS):
        raise InvalidArgumentError(
            f"an input cannot be {value!r}; give 1 to {MAX_OPERANDS} operands, each as its bits or "
            "as a list of 2, 3, 4, 8 or 16 lanes, with as many in each list"
        )
    made = new(clv_input, operand_count=len(operands), width=max(widths, default=0))
    for row, lanes in zip(made.bits, operands):
        bits = [unsigned(lane, "an input's bit pattern") for lane in lanes]
        if len(bits) == 1:
            bits *= MAX_LANES
        row[: len(bits)] = bits
    return made


def _shard(value: Any) -> list[int]:
    typed = re.fullmatch(r"(\d+)/(\d+)", value) if isinstance(value, str) else None
    parts = [int(part) for part in typed.groups()] if typed else listed(value)
    if len(parts) != 2 or not 1 <= unsigned(parts[0], "shard") <= unsigned(parts[1], "shard", 32):
        raise InvalidArgumentError(f'shard cannot be {value!r}; give (3, 16) or "3/16", from 1')
    return parts


def _milliseconds(value: Any) -> int:
    typed = re.fullmatch(r"(\d+\.?\d*|\.\d+)([smh]?)", str(value).lower())
    seconds = float(typed[1]) * {"m": 60, "h": 3600}.get(typed[2], 1) if typed else 0
    if not 0 < seconds < 1e12:
        raise InvalidArgumentError(f'time cannot be {value!r}; give seconds, or "2m" or "1h"')
    return math.ceil(1000 * seconds)


def _set(made: clv_options, name: str, value: Any) -> None:
    if name in FLAGS:
        made.flags |= FLAGS[name] if value else 0
    elif name in _CHOICES:
        setattr(made, name, _CHOICES[name].number(value, name))
    elif name == "widths":
        made.widths = width_bits(value)
    elif name == "language":
        made.language = language_number(value)
    elif name == "shard":
        made.shard_index, made.shard_count = _shard(value)
    elif name == "time":
        made.time_ms = _milliseconds(value)
    elif name == "without":
        made.without = b",".join(strings(value, name))
    elif field_type(clv_options, name) is c_char_p:
        setattr(made, name, path_chars(value, name))
    elif name in ("cases", "skips", "flakes"):
        setattr(made, name, paths(value, name))
    elif name == "waivers":
        waivers = strings(value, name)
        made.waivers, made.waiver_count = waivers, len(waivers)
    elif name == "inputs":
        inputs = [_input(one) for one in listed(value)]
        if not inputs:
            raise InvalidArgumentError("inputs is empty; leave it out to test the level's inputs")
        made.inputs, made.input_count = (clv_input * len(inputs))(*inputs), len(inputs)
    else:
        setattr(made, name, unsigned(value, name, 8 * sizeof(field_type(clv_options, name))))


def c_options(options: Options) -> clv_options:
    """The struct keeps alive all that it points to."""
    refuse_unknown(options, Options.__annotations__, "option")
    made = new(clv_options)
    for name, value in options.items():
        if value is not None:
            _set(made, name, value)
    return made
