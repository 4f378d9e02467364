"""Clang builds the library, the program and the tests with warnings as errors."""

import subprocess

from conftest import ROOT


def test_its_build_judges_a_driver(clverify):
    folder = ROOT / "build-cross/clang"
    options = "CMAKE_C_COMPILER=clang-15 CMAKE_BUILD_TYPE=None CLVERIFY_TESTS=ON CLVERIFY_WERROR=ON"
    subprocess.run(
        [ROOT / "scripts/build", folder, *[f"-D{option}" for option in options.split()]], check=True
    )
    clverify.path = folder / "clverify"
    done = clverify.run("int_sat_rte_float", "math.exp_double", "--level", "smoke", "--widths", "4")
    assert [case["verdict"] for case in done.cases.values()] == ["pass", "fail"]
