"""The whole product on aarch64: Debian's PoCL, under qemu."""

import json
import re
import subprocess

import pytest
from conftest import ROOT

FOLDER = ROOT / "build-cross/arm64/build"
SMALL = ("--level", "smoke", "--widths", "3")
# One of each kind of reference and of runner.
IN_CI = "int_sat_rte_float math.exp_double"
IN_FULL = """integer.mad_sat_long relational.isless_float math.cos_double geometric.length_float
    storage.vstore_half_rtp_float atomic_add_global_int printf.percent workitem.get_work_dim
    random.control_1"""


@pytest.fixture(scope="module", autouse=True)
def build():
    options = ("-DCLVERIFY_WERROR=ON", "-DCMAKE_BUILD_TYPE=None")
    subprocess.run([ROOT / "scripts/cross-build", "arm64", FOLDER, *options], check=True)


def run(clverify, *arguments):
    """The finished process, and the cases of its results file."""
    command = [ROOT / "scripts/root", "arm64", FOLDER / "clverify", "run", *arguments]
    environment = {"PATH": "/usr/bin:/bin", "HOME": clverify.environment()["HOME"]}
    environment["POCL_CACHE_DIR"] = str(clverify.folder)
    done = subprocess.run([*command, "--results=arm.jsonl"], cwd=clverify.folder, env=environment)
    return done, clverify.records("arm.jsonl")[1:]


def test_the_verdicts_and_the_inputs_are_those_of_x86(clverify, full_check):
    names = f"{IN_CI} {IN_FULL * full_check}".split()
    done, cases = run(clverify, *names, *SMALL, "--html", "arm.html")
    native = clverify.run(*names, *SMALL)

    def outcome(case):
        return case["case"], case["verdict"], case["inputs"], case["mismatch_count"]

    assert list(map(outcome, cases)) == list(map(outcome, native.cases.values()))
    assert done.returncode == 1 and "exp_double" in (clverify.folder / "arm.html").read_text()
    assert json.loads(clverify("triage", "arm.jsonl", "--json", "-").stdout)["groups"]


@pytest.mark.parametrize("path", ["digest", "readback"])
def test_a_wrong_result_is_caught(clverify, full_check, path):
    if not full_check:
        pytest.skip("this is left to the full check")
    (clverify.folder / "cut.cl").write_text("int cut(float x) { return convert_int_rtz(x); }")
    flags = ("--level=quick", "--widths=1", f"--verify={path}", "--implementation=cut.cl:cut")
    _, cases = run(clverify, "int_rt[ez]_float", *flags)
    assert [case["verdict"] for case in cases] == ["fail", "pass"]


@pytest.mark.parametrize("loops", "convert digest integer relate sample filter estimate".split())
def test_the_hot_loops_use_neon(loops):
    (file,) = FOLDER.glob(f"src/CMakeFiles/clverify_loops_baseline.dir/**/{loops}.c.o")
    code = subprocess.check_output(["aarch64-linux-gnu-objdump", "-d", file], text=True)
    assert len(re.findall(r"\sv\d+\.(16b|8h|4s|2d)", code)) > 100
