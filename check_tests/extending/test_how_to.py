"""Follows the how-tos of docs/architecture.md, in a copy of the tree."""

import re
import subprocess
import sys

import pytest
from conftest import ROOT, Program
from packages.building import copy_of_tree, shell

GUIDE = (ROOT / "docs/architecture.md").read_text()
BLOCKS = re.findall(r"^```(\w+)\n(.*?)^```", GUIDE[GUIDE.index("## Adding a") :], re.M | re.S)
COMMANDS = [line for kind, code in BLOCKS if kind == "sh" for line in code.splitlines()]
BUILD_COMMAND = "cmake --build build --parallel"

INTEGERS = "char uchar short ushort int uint long ulong".split()


def add_file(tree, code):
    path = tree / re.match(r"/\* (\S+) \*/", code)[1]
    path.parent.mkdir(exist_ok=True)
    path.write_text(code)


def edit_files(tree, diff):
    for name, hunk in re.findall(r"^--- (\S+)\n((?:(?!--- ).*\n)+)", diff, re.M):
        lines = hunk.splitlines(keepends=True)
        old, new = ("".join(line[1:] for line in lines if line[0] != mark) for mark in "+-")
        text = (tree / name).read_text()
        assert text.count(old) == 1, f"{name} does not have just one\n{old}"
        (tree / name).write_text(text.replace(old, new))


@pytest.fixture(scope="module")
def extended(tmp_path_factory):
    """The program of a tree with all the additions."""
    tree = copy_of_tree(tmp_path_factory.mktemp("how_to"))
    program = Program(tree)
    program.path = tree / "build/clverify"
    program.environment()  # skips before the build, if there is no driver
    shell("cmake -B build", tree)  # first, since the build must find new files by itself
    for kind, code in BLOCKS:
        if kind != "sh":
            {"c": add_file, "diff": edit_files}[kind](tree, code)
    # A bare --parallel would start every compiler at once.
    assert "warning:" not in shell(f"{BUILD_COMMAND} $CMAKE_BUILD_PARALLEL_LEVEL", tree)
    return program


def test_the_new_cases_pass_by_the_commands_as_written(extended):
    runs = [command for command in COMMANDS if command != BUILD_COMMAND]
    assert all(command.startswith("build/clverify run ") for command in runs)
    shown = shell("\n".join(runs), extended.folder, extended.environment())
    assert set(re.findall(r"^pass +(\S+)", shown, re.M)) >= {
        *(f"math.nabs_{form}" for form in ("float", "double", "ftz_float", "relaxed_float")),
        "folding.math_nabs_float",
        *(f"bits.clz_{name}" for name in INTEGERS),
        "ids.get_global_id",
        "ids.get_local_id",
    }


def test_they_fail_where_the_built_in_is_wrong(extended):
    wrong = "-D_cl_fabs=_cl_trunc -D_cl_clz=_cl_popcount"  # PoCL's own names for them
    done = extended.run(
        "nabs_float", "bits", "--level", "smoke", "--widths", "1,4", "--build-options", wrong
    )
    assert done.returncode == 1 and len(done.cases) == 1 + len(INTEGERS)
    for name, case in done.cases.items():
        assert {b["width"] for b in case["breaches"] if b["rule"] == "value"} == {1, 4}, name


def test_a_family_of_jobs_is_short_and_reports_a_fault_in_full(extended):
    assert sum(code.count("\n") for kind, code in BLOCKS if re.search(r"\bids\b|_ids_", code)) < 100
    wrong = "-Dget_local_id=get_group_id"
    done = extended.run("ids", "--build-options", wrong, "--reproducers", ".", "--all-reproducers")
    failed = {name: case for name, case in done.cases.items() if case["verdict"] != "pass"}
    assert done.returncode == 1 and list(failed) == ["get_local_id"]
    mismatch = failed["get_local_id"]["mismatches"][0]
    launch = mismatch["attachments"]["launch"]
    assert launch.startswith("global size 6 x 4 x 2") and launch in done.stdout
    shell(f"cc -Wall -Werror {mismatch['reproducer']} -lOpenCL", extended.folder)
    assert subprocess.run(extended.folder / "a.out", env=extended.environment()).returncode == 1


def test_python_reaches_them(extended):
    script = """import clverify
with clverify.Context() as context:
    print(context.test_math("nabs", "float", level="smoke", widths=1).verdict)
    print(context.test_case("bits.clz_int", level="smoke", widths=1).verdict)
    wrong = "-Dget_local_id=get_group_id"
    print(*context.test_case("ids.get_local_id", build_options=wrong).mismatches[0].attachments)
"""
    environment = extended.environment(
        PYTHONPATH=str(extended.folder / "bindings/python"),
        CLVERIFY_LIBRARY=str(extended.folder / "build/libclverify.so"),
    )
    shown = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert shown.split() == ["pass", "pass", "launch", "kernel"]
