"""Intel's Windows driver gets the verdicts that its Linux driver does."""

import re
import subprocess
import sys

import pytest
from conftest import ROOT, Program
from wine import (
    BUILD,
    FULL_CHECK,
    HERE,
    TOOLS,
    compile_with_mingw,
    in_full_check,
    on_windows,
    unzipped,
    windows,
)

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


@in_full_check
def test_the_math_filter_agrees_with_mpfr_on_mingws_libm_and_without_sleef(windows):
    subprocess.run(["cmake", "--build", BUILD, "--target", "clverify_whole"], check=True)
    sources = [ROOT / "check_tests/families/math_filter.c", HERE / "libcheck/main.c"]
    folders = [HERE / "libcheck", ROOT / "check_tests", ROOT / "src", ROOT / "include"]
    compile_with_mingw(
        *("-O1", "-DCLV_BUILDING_DLL", *sources),
        *(f"-I{folder}" for folder in folders),
        *(BUILD / "src/libclverify_whole.a", f"-L{TOOLS}/libraries/lib"),
        *("-lmpfr", "-lgmp", "-ljansson", "-lpcre2-8", "-o", windows.folder / "a.exe"),
    )
    numbers = dict(
        re.findall(r"CLV_MATH_(\w+) = (\d+)", (ROOT / "include/clverify/math.h").read_text())
    )
    rows = [str(int(numbers[name]) - 1) for name in "FMA LDEXP FMOD RINT SQRT TAN EXP".split()]
    windows.call(
        "cmd",
        "/c",
        "set CLVERIFY_FULL_CHECK=&& a.exe the_filter_agrees_with_mpfr " + " ".join(rows),
    )
