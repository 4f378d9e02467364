"""What the library knows without a driver."""

from __future__ import annotations

from ctypes import c_void_p

from ._arguments import Patterns, chars, strings
from ._library import library, text
from ._options import c_options


def version() -> str:
    """That of the library that is loaded, as "MAJOR.MINOR.PATCH"."""
    return text(library().clv_version())


def cases(patterns: Patterns = None) -> list[str]:
    """The names of the matching cases, in catalogue order. No pattern means every case."""
    return cases_in(None, patterns)


def cases_in(context: c_void_p | None, patterns: Patterns) -> list[str]:
    lib, found = library(), c_void_p()
    given = strings(patterns, "patterns")
    if context:
        lib.clv_case_list_create_in(found, context, given, len(given))
    else:
        lib.clv_case_list_create(found, given, len(given))
    try:
        places = range(lib.clv_case_list_count(found))
        return [text(lib.clv_case_list_name(found, i)) for i in places]
    finally:
        lib.clv_case_list_destroy(found)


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
