"""What the library knows without a driver."""

from __future__ import annotations

from ctypes import c_void_p
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ._arguments import Patterns, chars, strings
from ._gate import Gate
from ._hooks import c_hooks
from ._library import library, text
from ._options import Options, c_options
from ._structs import clv_case_traits

if TYPE_CHECKING:
    from typing_extensions import Unpack


def version() -> str:
    """That of the library that is loaded, as "MAJOR.MINOR.PATCH"."""
    return text(library().clv_version())


def cases(patterns: Patterns = None, **options: Unpack[Options]) -> list[str]:
    """The names of the matching cases, in catalogue order. No pattern means every case.

    With options, such as `shard`, they are those that such a run would try.
    """
    found, given = c_void_p(), strings(patterns, "patterns")
    made, hooks = c_options(options), c_hooks(Gate(), {})
    library().clv_case_list_create_planned(found, given, len(given), made, hooks)
    return _take_names(found)


def cases_in(context: c_void_p, patterns: Patterns) -> list[str]:
    found, given = c_void_p(), strings(patterns, "patterns")
    library().clv_case_list_create_in(found, context, given, len(given))
    return _take_names(found)


def _take_names(found: c_void_p) -> list[str]:
    lib = library()
    try:
        places = range(lib.clv_case_list_count(found))
        return [text(lib.clv_case_list_name(found, i)) for i in places]
    finally:
        lib.clv_case_list_destroy(found)


@dataclass(frozen=True)
class CaseTraits:
    """What is known of a case without a device."""

    types: tuple[str, ...]
    """Those of half and double that it needs, and perhaps others."""
    milliseconds: tuple[int, ...]
    """A rough cost on one core, by level from smoke."""
    grid_from: str | None
    grid_to: str | None
    """Its cell, if its family is a grid of pairs of types."""
    grid_title: str
    cell_pattern: str


def _traits(raw: clv_case_traits) -> CaseTraits:
    def name(number: int) -> str:
        return text(library().clv_type_name(number))

    return CaseTraits(
        types=tuple(name(bit) for bit in range(raw.types.bit_length()) if raw.types >> bit & 1),
        milliseconds=tuple(raw.milliseconds),
        grid_from=name(raw.grid_from) if raw.grid_from else None,
        grid_to=name(raw.grid_to) if raw.grid_to else None,
        grid_title=text(raw.grid_title),
        cell_pattern=text(raw.cell_pattern),
    )


def case_traits(patterns: Patterns = None) -> dict[str, CaseTraits]:
    """Those of the matching cases, by name."""
    lib, found = library(), c_void_p()
    given = strings(patterns, "patterns")
    lib.clv_case_list_create(found, given, len(given))
    try:
        return {
            text(lib.clv_case_list_name(found, i)): _traits(lib.clv_case_list_traits(found, i)[0])
            for i in range(lib.clv_case_list_count(found))
        }
    finally:
        lib.clv_case_list_destroy(found)


def rule_sections() -> dict[str, str]:
    """For each rule, the heading in the specification that makes the demand."""
    return {name: text(library().clv_rule_section(i)) for i, name in enumerate(rules())}


def rules() -> dict[str, str]:
    """What each rule forbids, in order of precedence."""
    lib = library()
    found: dict[str, str] = {}
    while name := lib.clv_rule_name(len(found)):
        found[text(name)] = text(lib.clv_rule_summary(len(found)))
    return found


def is_waived(waivers: Patterns, case: str, rule: str) -> bool:
    """Whether the waivers cover the rule in the case, which is named as "family.name"."""
    options = c_options({"waivers": waivers})
    return bool(library().clv_options_is_waived(options, chars(case, "case"), chars(rule, "rule")))
