"""Builds each example by its own first comment, and runs it on sound and faulty drivers."""

import os
import re
import shutil
import sys

import pytest
from conftest import ROOT
from installed import STRICT

pytest_plugins = ["installed"]
EXAMPLES = ROOT / "examples"


@pytest.fixture
def build(use, tmp_path):
    def run(name):
        shutil.copytree(EXAMPLES, tmp_path, dirs_exist_ok=True)
        command = re.search(r"^ \* +(cc .*)", (EXAMPLES / name).read_text(), re.MULTILINE)[1]
        use(f"{command} {STRICT}")

    return run


def project_command(name, tmp_path):
    shutil.copytree(EXAMPLES / name, tmp_path, dirs_exist_ok=True)
    return re.search(r"^# +(cmake .*)", (tmp_path / "CMakeLists.txt").read_text(), re.MULTILINE)[1]


def test_every_example_is_tested_here():
    text = (ROOT / "check_tests/embedding/test_examples.py").read_text()
    names = [path.name for path in EXAMPLES.iterdir() if path.suffix != ".h"]
    names.remove("ci")  # which the tests in farm/ run
    assert names and [name for name in names if f'"{name}"' not in text] == []


@pytest.mark.parametrize("name, passes", [("convert.c", 1), ("atomics.c", 3), ("custom.c", 2)])
def test_a_plain_example_passes(build, use, name, passes):
    build(name)
    assert use("./" + name.removesuffix(".c")).count(": pass") == passes


@pytest.mark.parametrize("name", ["nightly.c", "nightly.py"])
def test_the_nightly_harness(build, use, clverify, libraries, tmp_path, name):
    build("nightly.c")
    command = "./nightly" if name == "nightly.c" else f"{sys.executable} {name}"
    python = {
        "PYTHONPATH": str(ROOT / "bindings/python"),
        "CLVERIFY_LIBRARY": str(libraries / "libclverify.so"),
    }
    crashing = python | clverify.planted("kernel-crash")
    (tmp_path / "known.csv").write_text("")
    assert "5 passed, 0 failed" in use(command, **python)
    assert "4 passed, 0 failed, 0 skipped, 1 crashed" in use(command, status=1, **crashing)
    report = (tmp_path / "nightly.xml").read_text()
    assert "max_int" in report and report.count("<error") + report.count("<failure") == 1
    (tmp_path / "known.csv").write_text("conversion.int_rtp_float,Crash\n")
    assert "1 crashed" in use(command, **crashing)
    use(command, status=1, **python)  # the known failure is gone


def test_the_harness_hears_from_every_hook(build, use):
    build("harness.c")
    hooks = re.findall(r"\(\*(\w+)\)\(", (ROOT / "include/clverify/hooks.h").read_text())
    assert re.findall(r"hooks\.(\w+) =", (EXAMPLES / "harness.c").read_text()) == ["user", *hooks]
    sound = use("./harness")
    assert sound.count(": pass") == sound.count("begin: ") == 2 and "progress: 0 of 2" in sound
    assert "built: CLV_OK, supplied, with -w -DIN_HOUSE" in sound
    faulty = use("./harness", "oclgrind", status=1)
    assert "mismatch: conversion.int_sat_float breaks sat-nan at width 16" in faulty
    assert "0x7fc00000 (nan) gave 0x80000000 (-2147483648), not 0x00000000 (0)" in faulty


@pytest.mark.parametrize("driver", ["pocl", "rusticl", "oclgrind"])
def test_the_second_run_from_a_cache_compiles_nothing(build, use, tmp_path, driver):
    build("binary_cache.c")
    command = "./binary_cache conversion.int_short"
    first = use(command, driver)
    assert ": pass" in first and first.endswith("1 compiled, 0 from the cache\n")
    second = use(command, driver, POCL_CACHE_DIR=str(tmp_path / "empty"))
    assert second == first.replace("1 compiled, 0", "0 compiled, 1")


@pytest.mark.parametrize("driver", ["pocl7", "intel"])
def test_spirv_from_clang_passes(build, use, tmp_path, driver):
    build("spirv.c")
    output = use("./spirv", driver)
    assert "SPIR-V: the driver answers 0" in output and output.count(": pass") == 2
    # The verdict must come from what clang made, so a wrong module has to fail.
    (tmp_path / "clang-15").write_text(
        f'#!/bin/sh\nsed -i s/_rte/_rtp/ kernels.cl\nexec {shutil.which("clang-15")} "$@"\n'
    )
    output = use('chmod +x clang-15 && PATH="$PWD:$PATH" ./spirv', driver, status=1)
    assert "int_sat_rte_float: fail" in output and "int_sat_rtz_float: pass" in output


def test_a_driver_without_spirv_skips(build, use):
    build("spirv.c")
    assert "takes no SPIR-V" in use("./spirv", "oclgrind", status=77)


def test_the_libcheck_suite(build, use):
    build("check_suite.c")
    sound = use("./check_suite")
    assert "Checks: 4, Failures: 0" in sound and "isnan_half: skip" in sound
    faulty = use("./check_suite", "rusticl", status=1)
    assert "Checks: 4, Failures: 1" in faulty and "sat-nan" in faulty


def test_the_googletest_suite(use, tmp_path):
    sound = use(project_command("gtest", tmp_path), CXXFLAGS="-Wall -Wextra -Werror")
    assert "[  PASSED  ] 3 tests" in sound
    assert "[  SKIPPED ] OpenCL/Driver.Conforms/relational_isnan_half" in sound
    faulty = use("build/suite", "rusticl", status=1)
    assert "1 FAILED TEST" in faulty and "sat-nan" in faulty
    assert "4 FAILED TESTS" in use("build/suite", status=1, OCL_ICD_VENDORS="/nonexistent")


def test_the_ctest_project(use, tmp_path):
    output = use(project_command("ctest", tmp_path))
    assert dict(re.findall(r"Test +#\d+: (\S+) \.*\W+(\w+)", output)) == {
        "relational.isnan_half": "Skipped",
        "relational.isnan_float": "Passed",
        "relational.isnan_double": "Passed",
        "group:conversion.int_*short": "Passed",
        "group:device.threads": "Passed" if len(os.sched_getaffinity(0)) > 1 else "Skipped",
    }
    assert "Total Tests: 2" in use("ctest --test-dir build -N -L '^opencl$'")
