"""The math faults of real drivers: found unprompted, and shown by stand-alone reproducers."""

import re
import subprocess

import pytest
from conftest import IN_MESA_ROOT
from test_baselines import BASELINES, baseline_for_this_cpu

# The first of a level's inputs are its edges, and these faults must not need the rest.
EDGES_OF_STANDARD = ("--level", "standard", "--samples", "2^17")


@pytest.mark.parametrize(
    "name, widths, operand, got, right",
    [
        ("sinpi_float", "1", "0xbf800000", ["0x00000000"], "0x80000000"),
        ("fract_float", "1", "0x80000000", ["0x00000000", "0x80000000"], ["0x80000000"] * 2),
    ],
)
def test_pocl_loses_a_zeros_sign(clverify, name, widths, operand, got, right):
    done = clverify.run(f"math.{name}", *EDGES_OF_STANDARD, "--widths", widths, "--keep", "50")
    found = [m for m in done.cases[name]["mismatches"] if m["input"] == [operand]]
    assert (found[0]["rule"], found[0]["got"], found[0]["expected"]) == (
        "signed-zero",
        got,
        [right],
    )


def test_pocls_sine_is_wrong_only_beside_a_huge_neighbour(clverify):
    case = clverify.run("math.sin_float", *EDGES_OF_STANDARD, "--widths", "1,2").cases["sin_float"]
    assert [(breach["rule"], breach["width"]) for breach in case["breaches"]] == [("ulp", 2)]
    alone = ("--input", case["mismatches"][0]["input"][0], "--widths", "1,2")
    assert clverify.run("math.sin_float", *alone).returncode == 0


@pytest.mark.parametrize(
    "name, operands",
    [("nextafter_float", "0x00000000,0x3f800000"), ("ldexp_float", "0x3f800000,0xffffff7b")],
)
def test_rusticl_may_flush(clverify, name, operands):
    arguments = (f"math.{name}", "--input", operands, "--widths", "1")
    assert clverify.run(*arguments, driver="rusticl").cases[name]["verdict"] == "pass"
    assert clverify.run(*arguments, "--flush", "forbid", driver="rusticl").returncode == 1


def exit_status(clverify, mismatch, environment):
    command = ["cc", "-std=c99", "-Wall", "-Wextra", "-Werror", mismatch["reproducer"], "-lOpenCL"]
    subprocess.run(command, cwd=clverify.folder, check=True)
    return subprocess.run("./a.out", cwd=clverify.folder, env=environment).returncode


@pytest.mark.parametrize("name", ["frexp_double", "pown_double"])
def test_pocls_avx512_code_is_wrong_on_wide_doubles(clverify, pocl_on_avx512, name):
    flags = ("--level", "quick", "--keep", "1", "--reproducers", ".", "--all-reproducers")
    case = clverify.run(f"math.{name}", *flags, env=pocl_on_avx512).cases[name]
    assert {breach["width"] for breach in case["breaches"]} == {8, 16}
    mismatch = case["mismatches"][0]
    assert exit_status(clverify, mismatch, clverify.environment(**pocl_on_avx512)) == 1
    assert exit_status(clverify, mismatch, clverify.environment()) == 0


def kinds_of_failure(baseline):
    """The first case of each group of math failures in a baseline."""
    groups = baseline.read_text().split("\n\n")
    firsts = (re.search(r"^(math\.\w+|folding\.math_\w+),Fail", group, re.M) for group in groups)
    return [first[1] for first in firsts if first]


@pytest.mark.parametrize("driver", [name for name in BASELINES if name not in IN_MESA_ROOT])
def test_a_reproducer_confirms_each_kind_of_failure(clverify, full_check, driver):
    names = kinds_of_failure(baseline_for_this_cpu(clverify, driver))[: None if full_check else 1]
    level = "smoke" if driver == "oclgrind" else "quick"
    done = clverify.run(
        *names,
        "--level",
        level,
        "--keep",
        "1",
        "--reproducers",
        ".",
        "--all-reproducers",
        driver=driver,
    )
    assert len(done.cases) == len(names) > 0
    for name, case in done.cases.items():
        # Stray memory, as Oclgrind's ldexp reads, need not be wrong in every lane.
        statuses = (
            exit_status(clverify, m, clverify.environment(driver)) for m in case["mismatches"]
        )
        assert 1 in statuses, name


@pytest.mark.parametrize(
    "fault, name",
    [
        ("cbrt-is-always-over", "cbrt_float"),
        ("local-modf-stores-nothing", "modf_float"),
        ("acos-gives-signalling-nan", "acos_float"),
        ("copysign-spares-nan", "copysign_float"),
    ],
)
def test_a_reproducer_takes_any_legal_result_once_the_fault_is_gone(clverify, fault, name):
    planted = clverify.planted(fault)
    flags = ("--level", "smoke", "--widths", "4", "--reproducers", ".", "--all-reproducers")
    mismatch = clverify.run(f"math.{name}", *flags, env=planted).cases[name]["mismatches"][-1]
    assert exit_status(clverify, mismatch, clverify.environment(**planted)) == 1
    if name == "cbrt_float":  # a step away from the nearest, which the bound allows
        source = clverify.folder / mismatch["reproducer"]
        source.write_text(
            source.read_text().replace("= cbrt(x)", "= nextafter(cbrt(x), 2 * cbrt(x))")
        )
    assert exit_status(clverify, mismatch, clverify.environment()) == 0
