"""Intel's Windows driver gets the verdicts that its Linux driver does."""

import sys

import pytest
from conftest import ROOT, Program
from wine import FULL_CHECK, in_full_check, on_windows, unzipped, windows

sys.path.append(str(ROOT / "check_tests/drivers"))
from test_baselines import FAMILIES, baseline_for_this_cpu, threads_for  # noqa: E402

FEW = {
    "device": "*",
    "conversion": "uint_sat_float",
    "math": "sin_double fma_double tanh_float",
    "geometric": "length_double",
    "printf": "scalar_uchar",
}


def run_against_baseline(windows, family, names, **options):
    baseline = on_windows(baseline_for_this_cpu(Program(windows.folder), "intel"))
    patterns = [f"{family}.{name}" for name in names.split()]
    flags = ("--level", FAMILIES[family].level, *threads_for("intel", family))
    return windows.run(*patterns, *flags, "--baseline", baseline, **options)


@pytest.mark.parametrize("family", FAMILIES if FULL_CHECK else FEW)
def test_the_driver_meets_its_linux_baseline(windows, family):
    names = FEW.get(family, "") + " " + (FAMILIES[family].subset if FULL_CHECK else "")
    for name, case in run_against_baseline(windows, family, names).items():
        assert case["expectation"] in ("expected", "flake"), name
        FAMILIES[family].confirm("intel", name.partition(".")[2], case)


@in_full_check
def test_only_on_windows_does_it_misprint_infinities(windows):
    cases = run_against_baseline(windows, "printf", "scalar_* vector_*", status=1)
    failed = {name: case for name, case in cases.items() if case["verdict"] != "pass"}
    assert {name.split("_")[1] for name in failed} == {"half", "float", "double"}
    for case in failed.values():
        assert all("infinity" in mismatch["detail"].lower() for mismatch in case["mismatches"])
