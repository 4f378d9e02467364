"""Compiles and runs the code of docs/guide.md, docs/embedding.md and docs/api.md."""

import re
import subprocess
from pathlib import Path

import pytest
from conftest import DRIVERS, ROOT
from installed import STRICT

pytest_plugins = ["installed"]
COMPILE = f"cc {STRICT} guide.c $(pkg-config --cflags --libs clverify OpenCL) -lm"
NO_ICD = {"OCL_ICD_VENDORS": "/nonexistent"}


def code(page, language):
    text = (ROOT / "docs" / page).read_text()
    blocks = re.findall(r"^```(\w+)\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    assert {kind for kind, _ in blocks} <= {"c", "sh", "cmake"}
    return "".join(block for kind, block in blocks if kind == language)


@pytest.fixture
def guide(use, tmp_path):
    main = (Path(__file__).parent / "guide_main.inc").read_text()
    (tmp_path / "guide.c").write_text(code("embedding.md", "c") + main)
    use(COMPILE)


def library_of(driver):
    place = DRIVERS[driver]
    icd = next(place.glob("*.icd")) if place.is_dir() else place
    return icd.read_text().strip() if icd.suffix == ".icd" else str(icd)


def test_a_custom_case_on_the_harnesss_queue(guide, use):
    assert "custom.cube_root: pass" in use("./a.out")


@pytest.mark.parametrize(
    "driver, platform",
    [
        ("pocl", "Portable"),
        ("rusticl", "rusticl"),
        ("oclgrind", "Oclgrind"),
        ("pocl7", "Portable"),
        ("intel", "Intel"),
    ],
)
def test_each_driver_works_unregistered(clverify, guide, use, driver, platform):
    clverify.environment(driver)
    output = use(f"./a.out '{library_of(driver)}'", driver, **NO_ICD)
    assert platform in output and "conversion.char_char: " in output


def test_a_driver_that_calls_its_own_exports_does_not_reach_the_loader(use):
    library = DRIVERS["oclgrind"].with_name("liboclgrind-rt.so")
    flags = f"--level smoke --widths 1 --timeout 60 --opencl-library {library}"
    assert "Oclgrind" in use(f"clverify run conversion.int_short {flags}", "oclgrind", **NO_ICD)


def test_the_commands(use, prefix):
    command = f'PATH="{prefix}/bin:$PATH"; set -e\n' + code("embedding.md", "sh")
    assert "conversion.int_short" in use(command, **NO_ICD)


def test_the_cmake_code(use, tmp_path):
    head = "cmake_minimum_required(VERSION 3.16)\nproject(user NONE)\n"
    (tmp_path / "CMakeLists.txt").write_text(head + code("embedding.md", "cmake"))
    assert "0 tests failed out of 5" in use("cmake -B build && ctest --test-dir build")


def test_the_api_page(use, tmp_path):
    head = "#include <clverify/clverify.h>\n#include <stdio.h>\n"
    (tmp_path / "guide.c").write_text(f"{head}int main(void)\n{{\n{code('api.md', 'c')}}}\n")
    output = use(f"{COMPILE} && ./a.out")
    assert "conversion.int_sat_rte_float: pass" in output and "skip relational.isnan_half" in output


def test_the_way_from_a_first_run_to_a_nightly_job(clverify):
    """On one case that rusticl fails, and on a few random kernels."""
    statuses = []
    for command in code("guide.md", "sh").splitlines():
        command = command.replace("clverify run", "clverify run int_sat_float --samples 288")
        command = command.replace("--time 10m", "expression --samples 8 --seed 1")
        done = subprocess.run(
            command, shell=True, cwd=clverify.folder, env=clverify.environment("rusticl")
        )
        statuses.append(done.returncode)
    assert statuses[:-1] == [0, 1, 1, 1, 1, 0, 0] and statuses[-1] in (0, 1)
    assert "convert_int_sat" in (clverify.folder / "bugs.md").read_text()
