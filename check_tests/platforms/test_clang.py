"""Clang builds the library, the program and the tests with warnings as errors."""

import subprocess

from conftest import ROOT


def test_its_build_judges_a_driver(clverify):
    folder = ROOT / "build-cross/clang"
    options = "-DCMAKE_C_COMPILER=clang-15 -DCMAKE_BUILD_TYPE=None -DCLVERIFY_TESTS=ON -DCLVERIFY_WERROR=ON"
    subprocess.run([ROOT / "scripts/build", folder, *options.split()], check=True)
    clverify.path = folder / "clverify"
    done = clverify.run("int_sat_rte_float", "math.exp_double", "--level", "smoke", "--widths", "4")
    assert [case["verdict"] for case in done.cases.values()] == ["pass", "fail"]
