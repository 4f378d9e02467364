"""Verifies that an OpenCL driver computes what the specification demands.

with clverify.Context() as context:
    for result in context.run("conversion.int_*_float", level="quick"):
        print(result)
"""

from ._arrays import reference, ulp_error
from ._catalogue import CaseTraits, case_traits, cases, is_waived, rule_sections, rules, version
from ._context import Context
from ._custom import Custom
from ._devices import Device, devices
from ._errors import (
    BuildError,
    BusyError,
    CancelledError,
    Error,
    FileError,
    InvalidArgumentError,
    LibraryError,
    NoDeviceError,
    NotSupportedError,
    OpenCLError,
    OutOfMemoryError,
)
from ._fuzz import Fuzz, FuzzTotals
from ._hooks import Hooks, Program, Progress
from ._options import Options, ReportOptions
from ._reference import UNDEFINED, ReferenceBlock
from ._reports import Bug, Diff, Results, Summary, diff, read_results, report, triage
from ._result import Accuracy, Binade, Breach, Mismatch, Outcome, Result, Timing
from ._run import Run
from ._value import Value, type_size

__all__ = [
    "Accuracy",
    "Binade",
    "Breach",
    "Bug",
    "BuildError",
    "BusyError",
    "CancelledError",
    "CaseTraits",
    "Context",
    "Custom",
    "Device",
    "Diff",
    "Error",
    "FileError",
    "Fuzz",
    "FuzzTotals",
    "Hooks",
    "InvalidArgumentError",
    "LibraryError",
    "Mismatch",
    "NoDeviceError",
    "NotSupportedError",
    "OpenCLError",
    "Options",
    "OutOfMemoryError",
    "Outcome",
    "Program",
    "Progress",
    "ReferenceBlock",
    "ReportOptions",
    "Result",
    "Results",
    "Run",
    "Summary",
    "Timing",
    "UNDEFINED",
    "Value",
    "case_traits",
    "cases",
    "devices",
    "diff",
    "is_waived",
    "read_results",
    "reference",
    "report",
    "rule_sections",
    "rules",
    "triage",
    "type_size",
    "ulp_error",
    "version",
]

# Tracebacks then give the public names.
for _name in __all__:
    if isinstance(globals()[_name], type) and issubclass(globals()[_name], Error):
        globals()[_name].__module__ = __name__
