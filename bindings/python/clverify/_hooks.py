"""Turns callables into a clv_hooks."""

from __future__ import annotations

import logging
import sys
from ctypes import CDLL, c_void_p
from dataclasses import dataclass, field
from typing import Any, Callable, TypedDict

from ._arguments import address, chars, refuse_unknown
from ._constants import LOG_LEVEL, STAGE
from ._errors import Error
from ._gate import Gate
from ._library import error_for, new, text
from ._record import Record
from ._result import Mismatch, Result, copy_result
from ._structs import clv_hooks, clv_program_info, field_type


@dataclass(frozen=True)
class Progress(Record):
    """What is about to happen, and every case that is in flight."""

    stage: str
    """Either "build" or "launch"."""
    cases_done: int
    case_count: int
    inputs_done: int
    input_count: int
    building: tuple[str, ...]
    running: str | None
    seconds_left: float = 0.0
    """An estimate for the whole run."""


@dataclass(frozen=True)
class Program(Record):
    """A program that the library needs. The OpenCL objects are addresses, lent to the hook.

    In an isolated context they are None.
    """

    hash: int
    cases: tuple[str, ...]
    source: str = field(repr=False)
    build_options: str
    context: int | None = field(repr=False)
    device: int | None = field(repr=False)
    built: int | None = field(repr=False)
    was_supplied: bool


class Hooks(TypedDict, total=False):
    """The keywords of Context() and Context.set_hooks()."""

    log: Callable[[str, str], object] | None
    """Gets the level and the message. Without it, notices go to the logger "clverify"."""
    case_begin: Callable[[str], object] | None
    case_end: Callable[[Result], object] | None
    progress: Callable[[Progress], object] | None
    """Cancels the run by returning True."""
    mismatch: Callable[[str, Mismatch], object] | None
    edit_program: Callable[[Program], Program | str | None] | None
    """May return another source, or a copy with another source or other build options."""
    supply_program: Callable[[Program], object] | None
    """May return a built pyopencl.Program, or a cl_program's address with one reference."""
    program_built: Callable[[Program, Error | None, str], object] | None
    """Gets why the build failed, if it did, and its log. Cancels the run by returning True."""


def _copy_program(raw: clv_program_info) -> Program:
    return Program._copy(raw, cases=tuple(map(text, raw.cases[: raw.case_count])))


def _hand_over(program: object) -> int | None:
    pyopencl = sys.modules.get("pyopencl")
    if not pyopencl or not isinstance(program, pyopencl.Program):
        return address(program, "what supply_program returns")
    handle: int = program.int_ptr
    # PyOpenCL keeps its own reference. Its extension leads to the loader that it uses.
    CDLL(pyopencl._cl.__file__).clRetainProgram(c_void_p(handle))
    return handle


class _Adapters:
    """A method for each hook, which takes the user's callable and then the C arguments."""

    def log(self, hook: Any, level: int, message: bytes) -> None:
        hook(LOG_LEVEL.name(level), text(message))

    def case_begin(self, hook: Any, name: bytes) -> None:
        hook(text(name))

    def case_end(self, hook: Any, result: int) -> None:
        hook(copy_result(result))

    def progress(self, hook: Any, progress: Any) -> bool:
        raw = progress.contents
        building = tuple(map(text, raw.building[: raw.building_count]))
        stage, running = STAGE.name(raw.stage), text(raw.running) or None
        return bool(hook(Progress._copy(raw, stage=stage, building=building, running=running)))

    def edit_program(self, hook: Any, program: Any, source: Any, build_options: Any) -> bool:
        given = _copy_program(program.contents)
        edited = hook(given)
        if edited is None:
            return False
        if isinstance(edited, Program):
            texts = edited.source, edited.build_options
        else:
            texts = edited, given.build_options
        # Kept, since the library copies them only after this returns.
        self._edits = [chars(one, "the text that edit_program returns") for one in texts]
        source[0], build_options[0] = self._edits
        return False

    def supply_program(self, hook: Any, program: Any, built: Any) -> bool:
        built[0] = _hand_over(hook(_copy_program(program.contents)))
        return False

    def program_built(self, hook: Any, program: Any, status: int, log: bytes) -> bool:
        error = error_for(status, text(log)) if status else None
        return bool(hook(_copy_program(program.contents), error, text(log)))


def _callback(gate: Gate, name: str, hook: object) -> Any:
    adapter = getattr(_Adapters(), name)

    def callback(_user: object, *arguments: object) -> Any:
        return gate.run_hook(lambda: adapter(hook, *arguments), stop=True)

    return field_type(clv_hooks, name)(callback)


def _after_mismatches(mismatch: Any, case_end: Any) -> Callable[[Result], None]:
    def hook(result: Result) -> None:
        for one in result.mismatches:
            mismatch(result.name, one)
        if case_end:
            case_end(result)

    return hook


def _log_notice(_user: object, level: int, message: bytes) -> None:
    if LOG_LEVEL.name(level) == "notice":
        logging.getLogger("clverify").warning("%s", text(message))


_log_notices = field_type(clv_hooks, "log")(_log_notice)


def c_hooks(gate: Gate, hooks: Hooks) -> clv_hooks:
    """The struct keeps the callbacks alive, so it must be kept as long as they are set."""
    refuse_unknown(hooks, Hooks.__annotations__, "hook")
    given: dict[str, Any] = {name: hook for name, hook in hooks.items() if hook is not None}
    for name, hook in given.items():
        if not callable(hook):
            raise TypeError(f"the hook {name} must be callable, not {hook!r}")
    if "mismatch" in given:
        given["case_end"] = _after_mismatches(given.pop("mismatch"), given.get("case_end"))
    callbacks = {name: _callback(gate, name, hook) for name, hook in given.items()}
    return new(clv_hooks, **{"log": _log_notices} | callbacks)
